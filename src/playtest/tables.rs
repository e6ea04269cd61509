//! The tables of a report, in words, for the terminal, the web page and the editor alike.

use super::{FactorWins, Figure, Measure, Report};
use crate::diagnostic::words;

/// The first column names each row, and the others hold figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self {
            headings: headings.iter().map(ToString::to_string).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub fn of_figures(heading: &str, figures: &[&Figure]) -> Self {
        let row = |Figure { label, measure, estimate, .. }: &Figure| {
            vec![label.clone(), measure.show(estimate.value), measure.show_interval(*estimate)]
        };
        Self::new(&[heading, "mean", "95% interval"], figures.iter().copied().map(row))
    }

    pub fn of_factor(factor: &FactorWins) -> Self {
        let wins = Measure::Seat(0);
        let rows = factor.values.iter().map(|it| {
            let starts = words::thousands(it.starts as usize);
            vec![it.label.clone(), starts, wins.show(it.wins.value), wins.show_interval(it.wins)]
        });
        Self::new(&[&factor.heading(), "starts", "wins", "95% interval"], rows)
    }

    /// One row for each of the report's `rules`.
    pub fn of_rules(report: &Report) -> Self {
        let per_game = |count| if count == 0 { String::new() } else { report.per_game(count) };
        let rows = report.rules.iter().map(|rule| {
            let games = Self::share(rule.games, report.games);
            vec![rule.rule.name.clone(), per_game(rule.fired), per_game(rule.forbade), games]
        });
        Self::new(&["Rules", "fires a game", "forbids a game", "in games"], rows)
    }

    /// The hottest square of each heat map.
    pub fn of_heat_maps(report: &Report) -> Self {
        let rows = report.heat_maps.iter().filter_map(|map| {
            let square = report.program.track()?.square(map.hottest).name.clone();
            Some(vec![map.subject.label(), square, report.per_game(map.count(map.hottest))])
        });
        Self::new(&["On the board", "most of all on", "times a game"], rows)
    }

    /// Two versions side by side with their difference; or more, each in a column.
    pub fn of_comparison(reports: &[Report]) -> Self {
        let row = |figure: &Figure| {
            let measure = figure.measure;
            let shown = |report: &Report| report.figure(measure).map(|it| measure.show(it.estimate.value));
            let mut row = vec![figure.full_label()];
            row.extend(reports.iter().filter_map(shown));
            if let [_, other] = reports {
                let difference = other.figure(measure).and_then(|figure| figure.difference);
                row.push(difference.map(|it| measure.show_difference(it.value)).unwrap_or_default());
                row.push(difference.map(|it| measure.show_difference_interval(it)).unwrap_or_default());
            }
            row
        };
        let mut headings = vec!["On the same seeds"];
        if reports.len() == 2 {
            headings
                .extend(reports.iter().map(|report| &*report.label).chain(["difference", "95% interval"]));
        } else {
            headings[0] = reports.first().map(Report::swept_option).unwrap_or_default();
            headings.extend(reports.iter().map(Report::short_label));
        }
        Self::new(&headings, shared_figures(reports).into_iter().map(row))
    }

    /// Such as "12%". It is "never" for nothing, and "100%" only for all.
    pub fn share(count: u64, total: u64) -> String {
        match 100.0 * count as f64 / total.max(1) as f64 {
            _ if count == 0 => "never".to_owned(),
            ..1.0 => "<1%".to_owned(),
            99.0.. if count < total => ">99%".to_owned(),
            percent => format!("{percent:.0}%"),
        }
    }

    /// The games that are worth a look: all that failed, then the notable ones. Each has its number first.
    pub fn games(report: &Report) -> impl Iterator<Item = (u64, String)> {
        let stalled = report.stalled.iter().map(|number| (*number, "Never ended".to_owned()));
        let faulted = report.faulted.iter().map(|number| (*number, "Ran into a fault".to_owned()));
        let notable = report.notable.iter().map(|notable| {
            let rounds = words::count(notable.game.rounds as usize, "round");
            (notable.game.number, format!("{} ({rounds})", notable.distinction))
        });
        faulted.chain(stalled).chain(notable)
    }

    /// Those of [`Table::games`], with their seeds.
    pub fn of_games(report: &Report) -> Self {
        let row = |(number, what): (u64, String)| {
            vec![what, number.to_string(), report.seed_of_game(number).to_string()]
        };
        Self::new(&["Games to look at", "game", "seed"], Self::games(report).map(row))
    }
}

/// The first version's figures that all the others have too.
pub fn shared_figures(reports: &[Report]) -> Vec<&Figure> {
    let is_shared = |figure: &&Figure| {
        reports.iter().all(|report| report.figure(figure.measure).is_some_and(|it| it.key == figure.key))
    };
    reports.iter().take(1).flat_map(|first| &first.figures).filter(is_shared).collect()
}
