//! What came of a tuning, as data, as text and as JSON.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rewriting::Changes;
use super::{Dial, Reading};
use crate::diagnostic::{Diagnostic, words};
use crate::playtest::json::{estimate, options};
use crate::playtest::{Table, Version, text};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tuned {
    /// The game as it was, and with the change.
    pub version: Version,
    pub result: Version,
    pub dials: Vec<Dial>,
    pub values: Vec<i32>,
    pub before: Vec<Reading>,
    pub after: Vec<Reading>,
    /// Whether every aim was met on fresh seeds. If not, the change is the one that came nearest.
    pub is_met: bool,
    /// Absent if it was stopped before the change was confirmed.
    pub confirming_games: Option<u64>,
    pub tries: usize,
    pub games: u64,
    /// Whether every smaller change was tried, or every change if none meets the aims.
    pub is_exhaustive: bool,
}

impl Tuned {
    fn changes(&self) -> Changes<'_> {
        Changes { program: &self.version.program, dials: &self.dials, values: &self.values }
    }

    pub fn changed(&self) -> impl Iterator<Item = (&Dial, i32)> {
        self.dials.iter().zip(self.values.iter().copied()).filter(|(dial, value)| dial.original != *value)
    }

    /// A rules file that makes the change. `extends` and `track` are what it should call the game and its track.
    pub fn variant(&self, extends: &str, track: Option<&str>) -> String {
        let title = format!("{}, tuned", self.version.program.rules().title());
        self.changes().variant(&title, extends, track)
    }

    /// The game's own file, with the change made in it.
    pub fn rules_text(&self) -> String {
        self.changes().own_file()
    }

    /// The track's file with the change made in it, if it has one.
    pub fn track_text(&self) -> Result<Option<String>, Diagnostic> {
        self.changes().track_text()
    }

    pub fn verdict(&self) -> String {
        let is_changed = self.changed().next().is_some();
        let nearest = if is_changed { " This came nearest." } else { "" };
        let verdict = match (self.confirming_games, self.is_met, self.is_exhaustive) {
            (None, ..) => {
                "The search was stopped. This is the best that it had found, and it is not confirmed."
                    .to_owned()
            }
            (_, true, _) if !is_changed => "The game meets the aims as it is.".to_owned(),
            (_, true, true) => "This change meets the aims, and no smaller one does.".to_owned(),
            (_, true, false) => "This is the smallest change found that meets the aims.".to_owned(),
            (_, false, true) => format!("The aims cannot be met by varying these numbers.{nearest}"),
            (_, false, false) => format!("The aims cannot be met by any change that was tried.{nearest}"),
        };
        let is_close = self.is_met && !self.after.iter().all(Reading::is_surely_met);
        verdict + if is_close { " It is a close call: an interval reaches past its aim." } else { "" }
    }

    /// Such as "12 tries and 9,400 games".
    pub fn effort(&self) -> String {
        let tries = if self.tries == 1 { "1 try".to_owned() } else { format!("{} tries", self.tries) };
        format!("{tries} and {}", words::count(self.games as usize, "game"))
    }

    pub fn table_of_changes(&self) -> Table {
        let rows = self
            .changed()
            .map(|(dial, value)| vec![dial.name.clone(), dial.show(dial.original), dial.show(value)]);
        Table::new(&["Change", "from", "to"], rows)
    }

    pub fn table_of_figures(&self) -> Table {
        let shown = |reading: Option<&Reading>| {
            reading.map_or(String::new(), |it| {
                format!("{} ({})", it.measure.show(it.estimate.value), it.measure.show_interval(it.estimate))
            })
        };
        let rows = self.pairs().map(|(before, after)| {
            let mark = if after.is_met() { "met" } else { "missed" };
            vec![
                after.label.clone(),
                after.aim_in_words(),
                shown(before),
                shown(Some(after)),
                mark.to_owned(),
            ]
        });
        let heading = self.confirming_games.map_or("So far".to_owned(), |games| {
            format!("In {}", words::count(games as usize, "fresh game"))
        });
        Table::new(&[&heading, "aim", "before (95%)", "after (95%)", ""], rows)
    }

    fn pairs(&self) -> impl Iterator<Item = (Option<&Reading>, &Reading)> {
        self.after.iter().map(|after| {
            (self.before.iter().find(|it| (&it.figure, &it.label) == (&after.figure, &after.label)), after)
        })
    }

    pub fn to_text(&self) -> String {
        let tables = [self.table_of_changes(), self.table_of_figures()].map(text::table).concat();
        format!("{}\n{}\n\n{}\n{tables}", self.version.label, self.effort(), self.verdict())
    }

    pub fn to_json(&self) -> String {
        let program = &self.result.program;
        let changes = self
            .changed()
            .map(|(dial, value)| json!({ "name": dial.name, "from": dial.original, "to": value }));
        let aims = self.pairs().map(|(before, after)| {
            json!({
                "figure": after.figure,
                "label": after.label,
                "low": after.aim[0],
                "high": after.aim[1],
                "before": estimate("mean", before.map(|it| it.estimate)),
                "after": estimate("mean", Some(after.estimate)),
                "met": after.is_met(),
            })
        });
        let object = json!({
            "format": 1,
            "game": program.rules().title(),
            "track": program.track().map(|track| track.name()),
            "seed": program.setup().seed,
            "met": self.is_met,
            "confirmed": self.confirming_games.is_some(),
            "options": options(program),
            "changes": changes.collect::<Value>(),
            "aims": aims.collect::<Value>(),
            "tries": self.tries,
            "games": self.games,
            "text": self.verdict(),
        });
        object.to_string()
    }
}
