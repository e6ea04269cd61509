//! A choice or a chance outcome, by name, and how a name finds its option again.

use std::fmt;

use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::{Chance, Spelling, State, Watcher};
use crate::syntax::tree::Feed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub feed: Feed,
    /// Who chose; nobody for chance.
    pub seat: Option<usize>,
    pub spelling: Spelling,
    /// The option's index, or the outcome itself. It holds only for this program, and is never stored.
    answer: i32,
}

/// Why a name finds no move.
pub(super) enum Miss {
    /// With all that could have been named.
    None(Vec<Spelling>),
    Several(Vec<Spelling>),
}

impl Move {
    pub fn pick(program: &Program, state: &State, index: usize) -> Self {
        let (position, choice) =
            (state.position(program), state.choice(program).expect("the game is at a decision"));
        let spelling = position.spell_option(choice, state.options()[index]);
        Self {
            feed: Feed::Picks,
            seat: Some(position.get(choice.seat) as usize),
            spelling,
            answer: index as i32,
        }
    }

    pub fn chance(program: &Program, state: &State, outcome: i32) -> Self {
        let spelling = state.position(program).spell(outcome, &state.outcome_type(program));
        Self { feed: needed(program, state), seat: None, spelling, answer: outcome }
    }

    /// Every move that the pause in hand allows.
    pub fn all<'a>(program: &'a Program, state: &'a State) -> impl Iterator<Item = Self> + 'a {
        let picks = (0..state.option_count()).map(|index| Self::pick(program, state, index));
        picks.chain(
            state.outcomes(program).into_iter().map(|(outcome, _)| Self::chance(program, state, outcome)),
        )
    }

    /// The one move of the pause in hand that `wanted` names.
    pub fn named(program: &Program, state: &State, wanted: &Spelling) -> Result<Self, Miss> {
        let (mut found, others): (Vec<Self>, Vec<Self>) =
            Self::all(program, state).partition(|made| names(wanted, &made.spelling));
        let spellings = |moves: Vec<Self>| moves.into_iter().map(|made| made.spelling).collect();
        match found.iter().position(|made| made.spelling == *wanted) {
            Some(exact) => Ok(found.swap_remove(exact)),
            None if found.len() == 1 => Ok(found.remove(0)),
            None if found.is_empty() => Err(Miss::None(spellings(others))),
            None => Err(Miss::Several(spellings(found))),
        }
    }

    pub fn apply(&self, program: &Program, state: &mut State, watcher: &mut impl Watcher) {
        match self.feed {
            Feed::Picks => state.choose(program, self.answer as usize, watcher),
            Feed::Rolls | Feed::Draws => state.settle(program, self.answer, watcher),
        }
    }
}

/// The kind of move that a game at a decision or a chance event is waiting for.
pub(super) fn needed(program: &Program, state: &State) -> Feed {
    match state.chance(program) {
        None => Feed::Picks,
        Some(Chance::Roll { .. }) => Feed::Rolls,
        Some(_) => Feed::Draws,
    }
}

/// Whether `wanted` fits an option. It may leave tallies out, and give a handful's cards in any order.
pub(super) fn names(wanted: &Spelling, option: &Spelling) -> bool {
    fn sorted(name: &str) -> Option<Vec<&str>> {
        let mut items: Vec<&str> = name.strip_prefix('[')?.strip_suffix(']')?.split(", ").collect();
        items.sort_unstable();
        Some(items)
    }
    let same = wanted.name == option.name
        || sorted(&wanted.name).is_some_and(|items| Some(items) == sorted(&option.name));
    same && wanted.with.iter().all(|tally| option.with.contains(tally))
}

impl Miss {
    /// What could have been written instead.
    pub fn hint(&self) -> String {
        let (Self::None(spellings) | Self::Several(spellings)) = self;
        let spelt: Vec<String> =
            spellings.iter().map(|spelling| format!("`{}`", spelling.among(spellings))).collect();
        format!("write {}", words::join_some(&spelt, "or"))
    }
}

impl Spelling {
    /// With only the tallies that tell it from the others.
    pub(super) fn among(&self, others: &[Spelling]) -> Spelling {
        let differs = |tally: &&(String, String)| {
            others.iter().any(|other| other.name == self.name && !other.with.contains(tally))
        };
        Spelling { name: self.name.clone(), with: self.with.iter().filter(differs).cloned().collect() }
    }
}

/// As an example writes it.
impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&literal(&self.name))?;
        for (index, (tally, value)) in self.with.iter().enumerate() {
            write!(f, " {} {tally} {}", if index == 0 { "with" } else { "and" }, literal(value))?;
        }
        Ok(())
    }
}

fn literal(name: &str) -> String {
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    let is_plain =
        |text: &str| is_word(text) || text.parse::<i32>().is_ok_and(|number| number.to_string() == text);
    let items = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if is_plain(name) || items.is_some_and(|items| items.is_empty() || items.split(", ").all(is_plain)) {
        name.to_owned()
    } else {
        quoted(name)
    }
}

/// Text in quotes, as a rules file writes it.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text
        .chars()
        .flat_map(|letter| "\"“”„{}\\".contains(letter).then_some('\\').into_iter().chain([letter]));
    format!(
        "\"{}\"",
        escaped.map(|letter| if letter.is_control() { ' ' } else { letter }).collect::<String>()
    )
}
