//! A choice or a chance outcome, by name, and how a name finds its option again.

use std::collections::BTreeMap;
use std::fmt;

use crate::check::types::Type;
use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::{Chance, Spelling, State, Watcher};
pub(super) use crate::syntax::quoted;
use crate::syntax::tree::Feed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub feed: Feed,
    /// Who chose; nobody for chance.
    pub seat: Option<usize>,
    pub spelling: Spelling,
    /// The option's index, or the outcome itself. It holds only for this program, and is never stored.
    pub answer: i32,
}

/// Why a name finds no move.
pub(super) enum Miss {
    /// With all that could have been named.
    None(Vec<Spelling>),
    Several(Vec<Spelling>),
}

impl Move {
    /// The move that gives `answer` to the pause in hand: the index of an option, or an outcome.
    pub fn answering(program: &Program, state: &State, answer: i32) -> Self {
        let made = Self::unnumbered(program, state, answer);
        if !may_be_spelt_alike(program, state) {
            return made;
        }
        Self::all(program, state).find(|other| other.answer == answer).unwrap_or(made)
    }

    /// Every move that the pause in hand allows.
    ///
    /// Those that would be spelt alike, such as the ways of two pieces to one square, are told apart by number.
    pub fn all<'a>(program: &'a Program, state: &'a State) -> impl Iterator<Item = Self> + 'a {
        let outcomes = state.outcomes(program).into_iter().map(|(outcome, _)| outcome);
        let are_numbered = may_be_spelt_alike(program, state);
        let mut counts = BTreeMap::new();
        (0..state.option_count() as i32).chain(outcomes).map(move |answer| {
            let mut made = Self::unnumbered(program, state, answer);
            if are_numbered {
                let count = *counts.entry(made.spelling.clone()).and_modify(|count| *count += 1).or_insert(1);
                made.spelling.with.extend((count > 1).then(|| ("option".to_owned(), count.to_string())));
            }
            made
        })
    }

    fn unnumbered(program: &Program, state: &State, answer: i32) -> Self {
        let (position, choice) = (state.position(program), state.choice(program));
        let spelling = match choice {
            Some(choice) => position.spell_option(choice, state.options()[answer as usize]),
            None => position.spell(answer, &state.outcome_type(program)),
        };
        let seat = choice.map(|choice| position.get(choice.seat) as usize);
        Self { feed: needed(program, state), seat, spelling, answer }
    }

    /// Whether its name alone does not say which it is.
    pub fn has_particulars(&self) -> bool {
        !self.spelling.with.is_empty()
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

    /// What it counts toward the limit of a record: itself, a copy of the state, and finding it again by name.
    ///
    /// It is more than its line in a save takes, so that whatever can be recorded can also be opened.
    pub fn weight(&self, program: &Program, state: &State) -> usize {
        let letters: usize =
            self.spelling.with.iter().map(|(name, value)| 50 + name.len() + value.len()).sum();
        let others = state.option_count() + state.outcome_count(program);
        let texts = self.spelling.with.iter().map(|(_, value)| value).chain([&self.spelling.name]);
        let escapes =
            texts.flat_map(|text| text.bytes()).filter(|byte| matches!(byte, ..b' ' | b'"' | b'\\'));
        100 + self.spelling.name.len()
            + letters
            + 5 * escapes.count()
            + state.size() / 4
            + (50 + letters) * others
    }

    pub fn apply(&self, program: &Program, state: &mut State, watcher: &mut impl Watcher) {
        match self.feed {
            Feed::Picks => state.choose(program, self.answer as usize, watcher),
            Feed::Rolls | Feed::Draws => state.settle(program, self.answer, watcher),
        }
    }
}

/// Whether two answers to the pause in hand can have one spelling: a way is named by its end, and text can be anything.
fn may_be_spelt_alike(program: &Program, state: &State) -> bool {
    let ty = state.choice(program).map_or_else(|| state.outcome_type(program), |choice| choice.ty.clone());
    matches!(ty, Type::Way(_) | Type::Text) || matches!(ty.item(), Type::Way(_) | Type::Text | Type::Square)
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
        let spelt = spellings.iter().enumerate().map(|(index, spelling)| match index {
            ..words::SOME => format!("`{}`", spelling.among(spellings)),
            _ => String::new(),
        });
        let spelt: Vec<String> = spelt.collect();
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
