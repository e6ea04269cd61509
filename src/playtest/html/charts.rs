//! The charts of the web page, as SVG.

use super::element;
use crate::playtest::{Estimate, Figure, Measure, Report};

const WIDTH: f64 = 480.0;

fn svg(width: f64, height: f64, name: &str, shapes: &str) -> String {
    format!(
        "<svg class=\"chart\" role=\"img\" viewBox=\"0 0 {width} {height}\">{}{shapes}</svg>",
        element("desc", name)
    )
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\">{}</text>",
        y + 4.0,
        element("tspan", words)
    )
}

fn line(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> String {
    format!("<path class=\"{class}\" d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\"/>")
}

fn bar([x, y, width, height]: [f64; 4], colour: Option<[u8; 3]>, tip: &str) -> String {
    let fill = colour.map(|[red, green, blue]| format!(" style=\"fill:rgb({red},{green},{blue})\""));
    let (fill, tip) = (fill.unwrap_or_default(), element("title", tip));
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"2\"{fill}>{tip}</rect>"
    )
}

/// A bar for each seat or place, with its interval, and a line at the fair share.
pub(super) fn wins(rivals: &[&Figure], report: &Report) -> String {
    const ROW: f64 = 28.0;
    let (left, right) = (115.0, WIDTH - 52.0);
    let most = rivals.iter().map(|figure| figure.estimate.high).fold(0.01, f64::max);
    let x = |share: f64| left + (right - left) * share / most;
    let mut shapes = String::new();
    for (row, Figure { measure, label, estimate, .. }) in rivals.iter().enumerate() {
        let y = ROW * (row as f64 + 0.5);
        let tip = format!("{label}: {}", measure.show_interval(*estimate));
        shapes += &text(left - 8.0, y, "end", label);
        shapes += &bar([left, y - 9.0, x(estimate.value) - left, 18.0], report.colour(*measure), &tip);
        shapes += &line("interval", (x(estimate.low), y), (x(estimate.high), y));
        shapes += &text(WIDTH, y, "end", &measure.show(estimate.value));
    }
    let (fair, height) = (x(Figure::fair_share(rivals)), ROW * rivals.len() as f64);
    svg(WIDTH, height, "Shares of the wins", &(shapes + &line("fair", (fair, 0.0), (fair, height))))
}

pub(super) fn lengths(report: &Report) -> String {
    const FLOOR: f64 = 215.0;
    let Some(words) = report.lengths_in_words() else { return String::new() };
    let bins = report.length_bins();
    let most = bins.iter().map(|(_, games)| *games).max().unwrap_or(1) as f64;
    let step = (WIDTH / bins.len() as f64).min(48.0);
    let left = (WIDTH - step * bins.len() as f64) / 2.0;
    let mut shapes = line("axis", (0.0, FLOOR), (WIDTH, FLOOR));
    for (index, (rounds, games)) in bins.iter().enumerate() {
        let (x, height) = (left + step * index as f64, (FLOOR - 5.0) * *games as f64 / most);
        let tip = format!("{} to {} rounds: {games} games", rounds.start(), rounds.end());
        shapes += &bar([x + 1.0, FLOOR - height, step - 2.0, height], None, &tip);
        if index % bins.len().div_ceil(10) == 0 {
            shapes += &text(x + step / 2.0, FLOOR + 12.0, "middle", &rounds.start().to_string());
        }
    }
    svg(WIDTH, FLOOR + 22.0, "Games by their length", &shapes) + &super::note(&words)
}

/// One measure over the values of an option, with its intervals.
pub(super) fn sweep(reports: &[Report], measure: Measure) -> String {
    let (left, right, top, floor) = (50.0, 310.0, 10.0, 135.0);
    let figures = reports.iter().filter_map(|report| report.figure(measure));
    let points: Vec<Estimate> = figures.map(|figure| figure.estimate).collect();
    let highest = |it: &Estimate| if it.high.is_finite() { it.high } else { it.value };
    let most = round_number_above(points.iter().map(highest).fold(0.01, f64::max));
    let x = |index: usize| left + (right - left) * (index as f64 + 0.5) / points.len() as f64;
    let y = |value: f64| floor - (floor - top) * (value / most).min(1.0);
    let mut shapes = String::new();
    for level in [0.0, most / 2.0, most] {
        shapes += &line("axis", (left, y(level)), (right, y(level)));
        shapes += &text(left - 6.0, y(level), "end", &measure.show(level));
    }
    for (index, (point, report)) in points.iter().zip(reports).enumerate() {
        let (at, tip) =
            ((x(index), y(point.value)), format!("{}: {}", report.label, measure.show(point.value)));
        shapes.extend(points.get(index + 1).map(|next| line("trend", at, (x(index + 1), y(next.value)))));
        shapes += &line("interval", (at.0, y(point.low)), (at.0, y(point.high)));
        shapes += &format!(
            "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3\">{}</circle>",
            at.0,
            at.1,
            element("title", &tip)
        );
        if index % points.len().div_ceil(8) == 0 {
            shapes += &text(at.0, floor + 12.0, "middle", report.short_label());
        }
    }
    let option = reports.first().map(Report::swept_option).unwrap_or_default();
    svg(
        right + 5.0,
        floor + 36.0,
        option,
        &(shapes + &text((left + right) / 2.0, floor + 28.0, "middle", option)),
    )
}

/// A top for an axis, whose half is a round number too.
fn round_number_above(value: f64) -> f64 {
    let unit = 10f64.powf(value.log10().floor());
    [1.0, 1.2, 1.6, 2.0, 3.0, 4.0, 6.0, 8.0]
        .map(|top| top * unit)
        .into_iter()
        .find(|top| *top >= value)
        .unwrap_or(10.0 * unit)
}
