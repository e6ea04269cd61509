//! The Lab's charts and tables.

use chicane::playtest::{ChoiceCount, Figure, Measure, Report, Table};
use egui::{Align, Color32, Grid, Label, Layout, RichText, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, GridInput, GridMark, HLine, Line, LineStyle, Plot, PlotUi, Points};

use crate::look::Palette;
use crate::look::theme::seat_colour;

const MOST_OPTIONS: usize = 16;

/// A plot that stays still, so that the wheel scrolls the report. `ticks` label the whole numbers from 0 along it.
fn plot<'a>(
    ui: &mut Ui,
    name: &str,
    ticks: Vec<String>,
    is_share: bool,
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) {
    let (count, every) = (ticks.len(), ticks.len().div_ceil(12).max(1));
    let marks = move |_| {
        (0..count).step_by(every).map(|at| GridMark { value: at as f64, step_size: 1000.0 }).collect()
    };
    let plot =
        Plot::new(name).height(140.0).sense(Sense::hover()).show_background(false).show_grid([false, true]);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.show_x(false).show_y(false).show_crosshair(false).y_axis_min_width(36.0);
    let plot = plot.include_x(-0.5).include_x(count as f64 - 0.5).x_grid_spacer(marks);
    let plot =
        plot.x_axis_formatter(move |mark, _| ticks.get(mark.value as usize).cloned().unwrap_or_default());
    let plot = plot.y_axis_formatter(move |mark, _| match is_share {
        true => format!("{}%", (mark.value * 1e4).round() / 100.0),
        false => ((mark.value * 100.0).round() / 100.0).to_string(),
    });
    plot.y_grid_spacer(levels).show(ui, contents).response.accessible_name(name);
}

/// Up to five round levels. The plot's own are too close together to be labelled at this height.
fn levels(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let unit = 10f64.powf((high - low).log10().floor());
    let mut steps = [0.2, 0.5, 1.0].map(|step| step * unit).into_iter();
    let step = steps.find(|step| (high - low) / step < 5.0).unwrap_or(2.0 * unit);
    let values = (0..5).map(|index| ((low / step).ceil() + f64::from(index)) * step + 0.0);
    values.filter(|value| *value <= high).map(|value| GridMark { value, step_size: 2.0 * step }).collect()
}

fn interval(plot: &mut PlotUi, at: usize, figure: &Figure, colour: Color32) {
    let ends = [figure.estimate.low, figure.estimate.high];
    if ends[1].is_finite() {
        plot.line(Line::new("", ends.map(|end| [at as f64, end]).to_vec()).color(colour).width(1.5));
    }
}

/// A bar for each seat or place, with its interval, and a line at the fair share.
pub fn wins(ui: &mut Ui, name: &str, rivals: &[&Figure], report: &Report) {
    let (palette, fair) = (Palette::of(ui), Figure::fair_share(rivals));
    let bars = rivals.iter().enumerate().map(|(at, figure)| {
        let colour = report.colour(figure.measure).map(seat_colour);
        Bar::new(at as f64, figure.estimate.value).width(0.6).fill(colour.unwrap_or(palette.accent))
    });
    let bars = BarChart::new("", bars.collect()).color(Color32::TRANSPARENT);
    let ticks = rivals.iter().map(|figure| figure.label.split(' ').next().unwrap_or_default().to_owned());
    plot(ui, name, ticks.collect(), true, |plot| {
        plot.bar_chart(bars);
        plot.hline(HLine::new("", fair).color(palette.faint).style(LineStyle::dashed_dense()));
        rivals.iter().enumerate().for_each(|(at, figure)| interval(plot, at, figure, palette.text));
    });
}

pub fn lengths(ui: &mut Ui, report: &Report) {
    let (bins, finished, accent) = (report.length_bins(), report.finished() as f64, Palette::of(ui).accent);
    let bar =
        |(at, (_, games)): (usize, &(_, u64))| Bar::new(at as f64, *games as f64 / finished).fill(accent);
    let bars =
        BarChart::new("", bins.iter().enumerate().map(bar).collect()).width(0.85).color(Color32::TRANSPARENT);
    let ticks = bins.iter().map(|(rounds, _)| rounds.start().to_string());
    plot(ui, "Games by their rounds", ticks.collect(), true, |plot| plot.bar_chart(bars));
}

/// One measure over the values of an option, with its intervals.
pub fn sweep(ui: &mut Ui, reports: &[Report], measure: Measure) {
    let palette = Palette::of(ui);
    let figures =
        || reports.iter().enumerate().filter_map(|(at, report)| Some((at, report.figure(measure)?)));
    let points: Vec<[f64; 2]> = figures().map(|(at, figure)| [at as f64, figure.estimate.value]).collect();
    let ticks = reports.iter().map(|report| report.short_label().to_owned());
    plot(ui, "Sweep", ticks.collect(), measure.is_share(), |plot| {
        plot.line(Line::new("", points.clone()).color(palette.accent).width(2.0));
        plot.points(Points::new("", points).color(palette.accent).radius(3.5));
        figures().for_each(|(at, figure)| interval(plot, at, figure, palette.text));
    });
}

pub fn choice(ui: &mut Ui, choice: &ChoiceCount) {
    let (total, options) = (choice.total(), choice.commonest(MOST_OPTIONS));
    let most = options.iter().map(|(_, count)| *count).max().unwrap_or(1) as f32;
    Grid::new(&choice.name).min_row_height(14.0).show(ui, |ui| {
        for (label, count) in options {
            cell(ui, 130.0, Align::Min, |ui| ui.add(Label::new(label).truncate()));
            let (mut bar, _) = ui.allocate_exact_size(vec2(190.0, 11.0), Sense::hover());
            bar.set_width(bar.width() * count as f32 / most);
            ui.painter().rect_filled(bar, 2, Palette::of(ui).accent);
            cell(ui, 44.0, Align::Max, |ui| ui.label(Table::share(count, total)));
            ui.end_row();
        }
    });
}

fn cell<R>(ui: &mut Ui, width: f32, side: Align, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = match side {
        Align::Max => Layout::right_to_left(Align::Center),
        _ => Layout::left_to_right(Align::Center),
    };
    let sized = |ui: &mut Ui| {
        ui.set_width(width);
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, 16.0), layout, sized).inner
}

/// `name` shows the first cell of a row, given its position.
pub fn table(ui: &mut Ui, table: &Table, mut name: impl FnMut(&mut Ui, usize, &str)) {
    const GAP: f32 = 10.0;
    const WIDEST: f32 = 110.0;
    let measure = |text: &String, size| {
        ui.painter()
            .layout_no_wrap(text.clone(), egui::FontId::proportional(size), Color32::PLACEHOLDER)
            .size()
            .x
    };
    let width = |column: usize| {
        let cells = table.rows.iter().map(|row| measure(&row[column], 13.0));
        cells.fold(measure(&table.headings[column], 11.0).min(WIDEST), f32::max) + 2.0
    };
    let mut widths: Vec<f32> = (0..table.headings.len()).map(width).collect();
    let figures: f32 = widths[1..].iter().map(|width| width + GAP).sum();
    widths[0] = (ui.available_width() - figures - 4.0).max(widths[0].min(170.0));
    egui::ScrollArea::horizontal().id_salt(&table.headings).show(ui, |ui| {
        let grid = Grid::new(&table.headings).striped(true).spacing([GAP, 3.0]).min_row_height(16.0);
        grid.min_col_width(0.0).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            cell(ui, widths[0], Align::Min, |_| {});
            for (heading, width) in table.headings.iter().zip(&widths).skip(1) {
                cell(ui, *width, Align::Max, |ui| ui.label(RichText::new(heading).size(11.0).weak()));
            }
            ui.end_row();
            for (index, row) in table.rows.iter().enumerate() {
                cell(ui, widths[0], Align::Min, |ui| name(ui, index, &row[0]));
                for (text, width) in row.iter().zip(&widths).skip(1) {
                    cell(ui, *width, Align::Max, |ui| ui.label(RichText::new(text).size(13.0)));
                }
                ui.end_row();
            }
        });
    });
}

pub fn plain_table(ui: &mut Ui, contents: &Table) {
    table(ui, contents, |ui, _, name| _ = ui.label(name));
}
