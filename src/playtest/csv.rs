//! One line of CSV for each game, written as the games come in.

use std::io::{self, Write};

use super::game_result::RaceResult;
use super::{GameResult, Version};

type Column = (&'static str, fn(&RaceResult) -> Option<String>);

const GAME_COLUMNS: [&str; 7] = ["game", "version", "seed", "ending", "rounds", "decisions", "winners"];
const RACE_COLUMNS: [Column; 10] = [
    ("winning_grid", |race| Some(from_one(race.winning_grid.iter().copied()))),
    ("starters", |race| Some(race.starters.to_string())),
    ("finishers", |race| Some(race.finishers.to_string())),
    ("retirements", |race| Some(race.retirements.to_string())),
    ("moves", |race| Some(race.moves.to_string())),
    ("blocked", |race| Some(race.blocked.to_string())),
    ("overtakes", |race| Some(race.overtakes?.to_string())),
    ("lead_changes", |race| Some(race.lead_changes?.to_string())),
    ("margin", |race| Some(race.margin?.to_string())),
    ("halfway_leader_won", |race| Some(u8::from(race.halfway_leader_won?).to_string())),
];

pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    labels: Vec<String>,
}

impl<W: Write> CsvWriter<W> {
    /// Writes the headings.
    pub fn new(out: W, versions: &[Version]) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(GAME_COLUMNS.into_iter().chain(RACE_COLUMNS.map(|(name, _)| name)))?;
        Ok(Self { writer, labels: versions.iter().map(|version| as_text(&version.label)).collect() })
    }

    /// Writes a line for each version's game.
    pub fn write(&mut self, games: &[GameResult]) -> io::Result<()> {
        for (game, label) in games.iter().zip(&self.labels) {
            let general = [
                game.number.to_string(),
                label.clone(),
                game.seed.to_string(),
                game.ending.word().to_owned(),
                game.rounds.to_string(),
                game.decisions.to_string(),
                from_one(game.winners()),
            ];
            let race = RACE_COLUMNS.map(|(_, cell)| game.race.as_ref().and_then(cell).unwrap_or_default());
            self.writer.write_record(general.iter().chain(&race))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn from_one(indexes: impl Iterator<Item = usize>) -> String {
    indexes.map(|index| (index + 1).to_string()).collect::<Vec<_>>().join(" ")
}

/// A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first.
fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() }
}
