//! Who sits at the table, and what they have agreed before the game.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::check::Rules;
use crate::diagnostic::{Diagnostic, words};
use crate::limits;
use crate::track::Track;

/// Everything that is settled before a game, apart from its rules and its track.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The players, in seat order.
    pub seats: Vec<Seat>,
    /// Options and rules by name. A switch or a rule is 1 for on and 0 for off.
    pub settings: BTreeMap<String, i32>,
    /// Decides the dice, the cards and the bots' choices.
    pub seed: u64,
}

/// One player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seat {
    /// What the log calls the player.
    pub name: String,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Who decides.
    pub driver: Driver,
}

/// Who makes a seat's decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Driver {
    /// A person, or a program outside Chicane.
    Human,
    /// A bot that takes any legal option.
    Random,
    /// A bot that looks one turn ahead.
    Quick,
    /// A bot that plays out many possible futures.
    Search,
    /// A bot that learns the game by playing against itself, which takes a few seconds the first time.
    Trained,
    /// The trained bot, but careless.
    Easy,
}

const SEATS: [(&str, [u8; 3]); 8] = [
    ("Red", [0xe0, 0x3e, 0x36]),
    ("Blue", [0x2f, 0x7b, 0xe0]),
    ("Green", [0x2e, 0xa0, 0x55]),
    ("Yellow", [0xf4, 0xc4, 0x22]),
    ("Purple", [0x93, 0x57, 0xd1]),
    ("Orange", [0xf2, 0x84, 0x1e]),
    ("Teal", [0x1c, 0xb5, 0xb5]),
    ("Pink", [0xf0, 0x7c, 0xb8]),
];

impl Setup {
    /// A table of `players` seats named after their colours, all driven by `driver`, with seed 0.
    pub fn new(players: usize, driver: Driver) -> Self {
        // One seat too many is enough for the game to refuse, however many were asked for.
        let seats =
            (0..players.min(limits::PLAYERS + 1)).map(|index| Seat::numbered(index, driver)).collect();
        Self { seats, settings: BTreeMap::new(), seed: 0 }
    }

    /// The value of each option, and whether each rule is in force.
    pub(crate) fn resolve(
        &self,
        rules: &Rules,
        track: Option<&Track>,
    ) -> Result<(Vec<i32>, Vec<bool>), Diagnostic> {
        let model = &rules.model;
        if !rules.players().contains(&self.seats.len()) {
            let message = format!("{} is for {}", model.title, words::players(rules.players()));
            return Err(model
                .error(model.players.span, message)
                .hint("change the number of players, or this line"));
        }
        let is_unfit =
            |name: &str| name.chars().nth(limits::NAME_LETTERS).is_some() || name.contains(char::is_control);
        if let Some(seat) = self.seats.iter().position(|seat| is_unfit(&seat.name)) {
            return Err(Diagnostic::error(format!("seat {} cannot have that name", seat + 1))
                .hint(format!("a name is one line of {} letters at most", limits::NAME_LETTERS)));
        }
        let mut options: Vec<i32> = model.options.iter().map(|option| option.default).collect();
        let mut in_force: Vec<bool> = model.rules.iter().map(|rule| !rule.optional).collect();
        for (name, &value) in &self.settings {
            let option = model.options.iter().position(|option| option.name == *name);
            let bounds = option.and_then(|at| model.options[at].bounds);
            match (option, model.rules.iter().position(|rule| rule.name == *name)) {
                (Some(at), _) => options[at] = value,
                (_, Some(at)) => in_force[at] = value != 0,
                _ => {
                    let settings: Vec<String> =
                        rules.settings().into_iter().map(|setting| setting.name).collect();
                    let hint = if settings.is_empty() {
                        "it has no options".to_owned()
                    } else {
                        format!("it has {}", words::join(&settings, "and"))
                    };
                    let known = settings.iter().chain(model.rules.iter().map(|rule| &rule.name));
                    return Err(Diagnostic::error(format!("{} has no option or rule `{name}`", model.title))
                        .hint(hint)
                        .suggest(name, known));
                }
            }
            let (low, high) = bounds.unwrap_or((0, 1));
            if !(low..=high).contains(&value) {
                let hint = if bounds.is_some() {
                    format!("it goes from {low} to {high}")
                } else {
                    "it is `true` or `false`".to_owned()
                };
                return Err(Diagnostic::error(format!("`{name}` cannot be {value}")).hint(hint));
            }
        }
        if track.is_some_and(|track| track.has_an_end()) {
            options
                .iter_mut()
                .zip(&model.options)
                .filter(|(_, option)| option.counts_laps)
                .for_each(|(value, _)| *value = 1);
        }
        Ok((options, in_force))
    }
}

impl Seat {
    /// The usual name and colour for the seat at `index`, counted from 0.
    pub fn numbered(index: usize, driver: Driver) -> Self {
        let (name, colour) = SEATS[index % SEATS.len()];
        let name =
            if index < SEATS.len() { name.to_owned() } else { format!("{name} {}", index / SEATS.len() + 1) };
        Self { name, colour, driver }
    }
}

impl Driver {
    const NAMES: [(&str, Driver); 6] = [
        ("human", Driver::Human),
        ("random", Driver::Random),
        ("quick", Driver::Quick),
        ("easy", Driver::Easy),
        ("trained", Driver::Trained),
        ("search", Driver::Search),
    ];
    /// What the table calls the opponents above `easy`.
    const LEVELS: [(&str, Driver); 2] = [("fair", Driver::Trained), ("strong", Driver::Search)];
}

impl fmt::Display for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::NAMES.iter().filter(|(_, driver)| driver == self).try_for_each(|(name, _)| f.write_str(name))
    }
}

impl FromStr for Driver {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let mut known = Self::NAMES.iter().chain(&Self::LEVELS);
        let found = known.find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        found
            .map(|(_, driver)| *driver)
            .ok_or_else(|| format!("a seat is {}", words::join(Self::NAMES.map(|(name, _)| name), "or")))
    }
}
