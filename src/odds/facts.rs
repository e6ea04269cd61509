//! The things whose chances are told, and their words.

use super::Topic;
use super::future::Seen;
use crate::check::types::{FieldId, NONE, RuleId, Type};
use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::Position;
use crate::syntax::tree::Holder;

/// Something that happens after a choice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Fact {
    Won(usize),
    Left { piece: usize, finished: bool },
    Changed { field: usize, of: usize, rose: bool, by: u32 },
    Fired(RuleId),
    Asked(String),
    Fault,
}

/// The numbers on the dashboard that have gone up or down: the fields with labels, or all if none has one.
/// A rival's count only if the chooser's turn has had a hand in them.
pub(super) fn changes(
    program: &Program,
    before: Position<'_>,
    after: Position<'_>,
    seen: &Seen,
) -> Vec<Fact> {
    let seat = seen.seat;
    let (fields, mut facts) = (&program.model().fields, Vec::new());
    let all = fields.iter().all(|field| field.label.is_none());
    for (index, field) in fields
        .iter()
        .enumerate()
        .filter(|(_, field)| field.ty == Type::Number && (all || field.label.is_some()))
    {
        let owners = match field.holder {
            Holder::Piece if !seen.new_race => before.piece_count(),
            Holder::Player => program.seats(),
            Holder::State => 1,
            _ => 0,
        };
        let sees =
            |position: Position<'_>, of: usize| position.field_keeper(FieldId::at(index), of).includes(seat);
        let is_concerned = |of: usize| {
            let owner = if field.holder == Holder::Piece { before.owner(of) } else { Some(of) };
            field.holder == Holder::State
                || owner == Some(seat)
                || seen.turn.has_written(program.layout.fields[index].plus(of))
        };
        for of in (0..owners).filter(|of| sees(before, *of) && sees(after, *of) && is_concerned(*of)) {
            let slot = program.layout.fields[index].plus(of);
            let (old, new) =
                (before.get(slot), seen.turn.as_the_round_ended(slot).unwrap_or(after.get(slot)));
            facts.extend((old != new && old != NONE && new != NONE).then_some(Fact::Changed {
                field: index,
                of,
                rose: new > old,
                by: new.abs_diff(old),
            }));
        }
    }
    facts
}

impl Fact {
    /// Whether the two are told as one. They then differ at most in an amount.
    pub fn is_like(&self, other: &Self) -> bool {
        let without_amount = |fact: &Self| match *fact {
            Fact::Changed { field, of, rose, .. } => Some((field, of, rose)),
            _ => None,
        };
        without_amount(self).is_some() && without_amount(self) == without_amount(other)
    }

    /// From this change to a `greatest` that is like it, such as "−1 to −3". Nothing for a number that is only set.
    pub fn amounts(&self, greatest: &Self, position: Position<'_>) -> Option<String> {
        let amount = |fact: &Self| {
            let Fact::Changed { field, rose, by, .. } = *fact else { return None };
            let unit = position.program.model().fields[field].unit;
            let by = position.show(by.try_into().ok()?, &Type::Number, unit);
            (fact.topic(position.program) == Topic::Number)
                .then(|| format!("{}{by}", if rose { '+' } else { '−' }))
        };
        let (least, most) = (amount(self)?, amount(greatest)?);
        Some(if least == most { least } else { format!("{least} to {most}") })
    }

    pub fn topic(&self, program: &Program) -> Topic {
        match self {
            Fact::Won(_) | Fact::Left { .. } | Fact::Fault => Topic::Result,
            Fact::Changed { field, .. } if program.tables.assignments.is_setting(*field) => Topic::Setting,
            Fact::Changed { .. } => Topic::Number,
            Fact::Fired(_) => Topic::Rule,
            Fact::Asked(_) => Topic::NextQuestion,
        }
    }

    /// "to ..." of the chooser, and "for Blue to ..." of anyone else.
    pub fn words(&self, position: Position<'_>, seat: usize, piece: Option<usize>) -> String {
        let program = position.program;
        let subject = |is_chooser: bool, name: &str| {
            if is_chooser { "to".to_owned() } else { format!("for {name} to") }
        };
        let of_piece = |other: usize| subject(Some(other) == piece, &program.tables.pieces[other].name);
        match self {
            Fact::Won(winner) if *winner == seat => "to win".to_owned(),
            Fact::Won(winner) => format!("for the game to end, won by {}", program.setup.seats[*winner].name),
            Fact::Left { piece, finished } => {
                format!("{} {}", of_piece(*piece), if *finished { "finish" } else { "be out" })
            }
            Fact::Changed { field, of, rose, .. } => {
                let is_setting = program.tables.assignments.is_setting(*field);
                let field = &program.model().fields[*field];
                let label = words::within_sentence(
                    &field.label.clone().unwrap_or_else(|| field.name.replace('_', " ")),
                );
                let rival = match field.holder {
                    Holder::Piece if Some(*of) != piece => Some(&program.tables.pieces[*of].name),
                    Holder::Player if *of != seat => Some(&program.setup.seats[*of].name),
                    _ => None,
                };
                // "To lose strength" reads well, but neither "to gain gear" nor "to lose turns to miss" does.
                if !rose && field.holder != Holder::State && !is_setting && !label.contains(' ') {
                    return format!(
                        "{} lose {label}",
                        subject(rival.is_none(), rival.map_or("", |name| name))
                    );
                }
                let whose = rival.map(|name| format!("{name}'s ")).unwrap_or_default();
                format!("for {whose}{label} to go {}", if *rose { "up" } else { "down" })
            }
            Fact::Fired(rule) => {
                format!(
                    "for the rule: {}",
                    words::in_singular(&program.rule_summaries()[rule.index()].0.sentence)
                )
            }
            Fact::Asked(prompt) => format!("to be asked: {prompt}"),
            Fact::Fault => "to run into a fault in the rules".to_owned(),
        }
    }
}
