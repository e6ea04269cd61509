//! What a tuning is to bring about, and how a report measures up to it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, words};
use crate::playtest::{Estimate, Figure, Measure, Report};

/// Other words for figures, and what the JSON calls them.
const SYNONYMS: [(&str, &str); 5] = [
    ("length", "rounds"),
    ("retirements", "retiring"),
    ("seat", "seats"),
    ("pole", "grid1"),
    ("first_mover", "first"),
];
/// An aim for even chances whose upper end is from 1 to this is taken for multiples of a fair share.
const GREATEST_MULTIPLE: f64 = 5.0;

/// Such as `rounds=20..30`, `retiring=..10%` or `grid=0.5x..2x`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub figure: String,
    ends: [f64; 2],
    scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Scale {
    Plain,
    Percent,
    FairShares,
}

/// One figure of one playtest, beside its aim.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    /// The aim's word for it.
    pub figure: String,
    pub label: String,
    /// Says how to show it.
    pub measure: Measure,
    pub estimate: Estimate,
    /// Either may be infinite.
    pub aim: [f64; 2],
}

impl FromStr for Aim {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || "write an aim like `rounds=20..30`, `retiring=0..10%` or `grid=0.5x..2x`".to_owned();
        let (figure, range) = text.split_once('=').ok_or_else(wrong)?;
        let (low, high) = range.split_once("..").ok_or_else(wrong)?;
        let end = |text: &str, open: f64| match text.trim().trim_end_matches(['%', 'x', ' ']) {
            "" => Ok(open),
            number => number.parse().ok().filter(|it: &f64| it.is_finite()).ok_or_else(wrong),
        };
        let ends = [end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?];
        if ends[0] > ends[1] || ends.iter().all(|end| end.is_infinite()) {
            return Err(
                "an aim needs a lower and an upper end, the lower first, as in `rounds=20..30`".to_owned()
            );
        }
        let scale = match (range.contains('%'), range.contains('x')) {
            (true, true) => return Err(wrong()),
            (true, false) => Scale::Percent,
            (false, true) => Scale::FairShares,
            (false, false) => Scale::Plain,
        };
        Ok(Self { figure: figure.trim().to_owned(), ends, scale })
    }
}

impl Aim {
    /// What can be aimed at in a game with this report: a name, a label, and whether it is about even chances.
    pub fn offered(report: &Report) -> Vec<(String, String, bool)> {
        let general =
            report.general().into_iter().filter_map(|it| Some((it.key.clone()?, it.label.clone(), false)));
        let places = [
            ("seats", "Wins of each seat", report.seats()),
            ("grid", "Wins from each place on the grid", report.grid()),
        ];
        let places = places.into_iter().filter(|(.., figures)| figures.len() > 1);
        let factors = report
            .factors
            .iter()
            .map(|it| (it.name.clone(), format!("Wins by {}", words::within_sentence(&it.label)), true));
        general
            .chain(places.map(|(name, label, _)| (name.to_owned(), label.to_owned(), true)))
            .chain(factors)
            .collect()
    }

    /// One for a figure of the game, and one for each seat, place or car where it is about even chances.
    pub(super) fn readings(&self, report: &Report) -> Result<Vec<Reading>, Diagnostic> {
        let wanted = self.figure.to_lowercase();
        let factor = report
            .factors
            .iter()
            .find(|it| it.name.to_lowercase() == wanted || it.label.to_lowercase() == wanted);
        let name = SYNONYMS.iter().find(|(word, _)| *word == wanted).map_or(&*wanted, |(_, name)| name);
        let factor = factor.or_else(|| report.factors.iter().find(|it| it.name == name));
        let of_figure = |it: &Figure| (it.full_label(), it.measure, it.estimate);
        let among = |word: &str, all: &str, figures: Vec<&Figure>| {
            let place = name.strip_prefix(word).and_then(|number| number.parse::<usize>().ok());
            let chosen = (1..).zip(&figures).filter(|(number, _)| name == all || Some(*number) == place);
            let chosen: Vec<_> = chosen.map(|(_, figure)| of_figure(figure)).collect();
            (!chosen.is_empty()).then(|| (chosen, Some(Figure::fair_share(&figures))))
        };
        let general =
            report.figures.iter().find(|it| it.key.as_ref().is_some_and(|key| key.to_lowercase() == name));
        let found = general.map(|figure| (vec![of_figure(figure)], None));
        let found = found
            .or_else(|| among("seat", "seats", report.seats()))
            .or_else(|| among("grid", "grid", report.grid()));
        let found = found.or_else(|| {
            let values =
                factor?.values.iter().map(|it| (format!("Wins of {}", it.label), Measure::Seat(0), it.wins));
            Some((values.collect(), Some(factor?.fair_share)))
        });
        let Some((figures, fair)) = found else {
            let names: Vec<String> = Self::offered(report).into_iter().map(|(name, ..)| name).collect();
            let error = Diagnostic::error(format!(
                "{} has no figure `{}`",
                report.program.rules().title(),
                self.figure
            ));
            return Err(error
                .hint(format!("it has {}", words::join(&names, "and")))
                .suggest(&self.figure, &names));
        };
        let unit = self.unit(figures[0].1.is_share(), fair)?;
        let aim = self.ends.map(|end| if end.is_finite() { end * unit } else { end });
        let reading = |(label, measure, estimate)| Reading {
            figure: self.figure.clone(),
            label,
            measure,
            estimate,
            aim,
        };
        Ok(figures.into_iter().map(reading).collect())
    }

    /// What 1 stands for in the aim. No share is above 1, so a bare number that is must mean something else.
    fn unit(&self, is_share: bool, fair: Option<f64>) -> Result<f64, Diagnostic> {
        let greatest = self.ends.into_iter().filter(|end| end.is_finite()).fold(0.0, f64::max);
        let refusal = |what: &str| {
            Diagnostic::error(format!("`{}` is not {what}", self.figure))
                .hint(format!("give plain numbers, as in `{}=2..5`", self.figure))
        };
        match (self.scale, fair) {
            (Scale::FairShares, _) => {
                fair.ok_or_else(|| refusal("about even chances, so it has no fair share"))
            }
            (Scale::Percent, _) if !is_share => Err(refusal("a percentage")),
            (Scale::Plain, _) if !is_share || greatest <= 1.0 => Ok(1.0),
            (Scale::Plain, Some(fair)) if greatest <= GREATEST_MULTIPLE => Ok(fair),
            (Scale::Plain | Scale::Percent, _) => Ok(0.01),
        }
    }
}

impl Reading {
    pub fn is_met(&self) -> bool {
        (self.aim[0]..=self.aim[1]).contains(&self.estimate.value)
    }

    /// Whether all of its interval meets the aim.
    pub fn is_surely_met(&self) -> bool {
        self.estimate.low >= self.aim[0] && self.estimate.high <= self.aim[1]
    }

    /// By half as much again as its interval, since a search looks at many.
    pub(super) fn is_surely_missed(&self) -> bool {
        let Estimate { value, low, high } = self.estimate;
        value + 1.5 * (high - value) < self.aim[0] || value - 1.5 * (value - low) > self.aim[1]
    }

    /// How far `value` is outside the aim, in widths of the aim, once that is narrowed at each end by `margin` of them.
    pub(super) fn miss(&self, value: f64, margin: f64) -> f64 {
        let [low, high] = self.aim;
        let size = if low.is_finite() { low } else { high }.abs();
        let width = if (high - low).is_finite() { (high - low).max(size / 100.0) } else { size };
        let width = if width > 0.0 { width } else { 1.0 };
        ((low - value) / width + margin).max((value - high) / width + margin).max(0.0)
    }

    /// Such as "20.0 to 30.0" or "up to 10.0%".
    pub fn aim_in_words(&self) -> String {
        match self.aim.map(|end| end.is_finite().then(|| self.measure.show(end))) {
            [Some(low), Some(high)] => format!("{low} to {high}"),
            [Some(low), None] => format!("{low} or more"),
            [None, high] => format!("up to {}", high.unwrap_or_default()),
        }
    }
}
