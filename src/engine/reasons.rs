//! "Why not?": runs a choice again on a copy, with rules waived, and sees what they had forbidden.

use std::collections::{BTreeMap, BTreeSet};

use super::{Event, Position, Price, Spelling, State, Watcher};
use crate::check::types::{RuleId, Type};
use crate::compile::Program;
use crate::compile::op::PER_WORK;
use crate::compile::program::Choice;
use crate::diagnostic::words;
use crate::limits;
use crate::track::SquareId;

/// What the rules have taken out of the decision in hand.
#[derive(Debug, Default)]
pub(crate) struct Reasons {
    pub options: Vec<Forbidden>,
    /// Squares where no way ends, but one would without these rules.
    pub squares: BTreeMap<SquareId, Vec<RuleId>>,
}

#[derive(Debug)]
pub(crate) struct Forbidden {
    pub label: String,
    pub spelling: Spelling,
    /// Where it ends, if it is a way.
    pub square: Option<SquareId>,
    /// How many legal options would come before it.
    pub after: usize,
    pub rules: Vec<RuleId>,
}

/// Lets every option through, and some routes' steps, and notes what would have been forbidden.
struct Recorder<'a> {
    waived_in_routes: &'a [RuleId],
    waiving: bool,
    options: Vec<(i32, RuleId)>,
    in_routes: BTreeSet<RuleId>,
}

impl Watcher for Recorder<'_> {
    fn see(&mut self, event: Event, _: Position<'_>) {
        let Event::Forbade { rule, option, in_route } = event else { return };
        self.waiving = !in_route || self.waived_in_routes.contains(&rule);
        if in_route {
            self.in_routes.insert(rule);
        } else if self.options.len() < limits::LIST_ITEMS {
            self.options.push((option, rule));
        }
    }

    fn waives(&self, _: RuleId) -> bool {
        self.waiving
    }
}

impl Reasons {
    pub fn of(program: &Program, state: &State) -> Self {
        let mut reasons = Self::default();
        let Some(choice) = state.choice(program) else { return reasons };
        // However many rules there are to waive, all the reruns share the work of one decision.
        let mut work = program.rules.budgets.work_between_decisions;
        let (copy, recorder) = rerun(program, state, choice, &[], &mut work);
        let mut rules_of: BTreeMap<i32, Vec<RuleId>> = BTreeMap::new();
        recorder.options.iter().for_each(|(option, rule)| rules_of.entry(*option).or_default().push(*rule));
        let position = copy.position(program);
        let end = |position: Position<'_>, option: i32| {
            (matches!(choice.ty, Type::Way(_)) && option >= 0).then(|| position.way(option).end())
        };
        for (index, &option) in copy.options.iter().enumerate() {
            let Some(rules) = rules_of.remove(&option) else { continue };
            let after = index - reasons.options.len();
            let price = position.price(choice, option, &mut work);
            let label = Price::after(price.as_ref(), position.show_option(choice, option));
            let spelling = position.spell_option(choice, option);
            reasons.options.push(Forbidden { label, spelling, square: end(position, option), after, rules });
        }

        let ends = |state: &State| -> BTreeSet<SquareId> {
            state.options.iter().filter_map(|option| end(state.position(program), *option)).collect()
        };
        let legal = ends(state);
        for forbidden in &reasons.options {
            if let Some(square) = forbidden.square.filter(|square| !legal.contains(square)) {
                reasons.squares.entry(square).or_insert_with(|| forbidden.rules.clone());
            }
        }
        if matches!(choice.ty, Type::Way(_)) {
            // Each rule on its own first; what only their sum forbids is laid at the door of them all.
            let all: Vec<RuleId> = recorder.in_routes.into_iter().collect();
            for waived in all.chunks(1).chain((all.len() > 1).then_some(&all[..])) {
                if work == 0 {
                    break;
                }
                for square in ends(&rerun(program, state, choice, waived, &mut work).0).difference(&legal) {
                    reasons.squares.entry(*square).or_insert_with(|| waived.to_vec());
                }
            }
        }
        reasons
    }

    /// A line for each rule, naming what it forbade.
    pub fn in_words(&self, program: &Program, state: &State) -> Vec<String> {
        let position = state.position(program);
        let options = self
            .options
            .iter()
            .filter(|option| option.square.is_none())
            .map(|option| (option.label.clone(), &option.rules));
        let squares = self
            .squares
            .iter()
            .map(|(square, rules)| (position.show(square.0 as i32, &Type::Square, None), rules));
        let mut by_rule: BTreeMap<RuleId, Vec<String>> = BTreeMap::new();
        for (label, rules) in options.chain(squares) {
            rules.iter().for_each(|rule| by_rule.entry(*rule).or_default().push(label.clone()));
        }
        let lines = by_rule.into_iter().map(|(rule, labels)| {
            format!(
                "the rule `{}` forbids {}",
                program.model().rules[rule].name,
                words::join_some(&labels, "and")
            )
        });
        lines.collect()
    }
}

/// The copy holds the options that were found, all of them unless a waived rule had kept a formula from faulting.
fn rerun<'a>(
    program: &Program,
    state: &State,
    choice: &Choice,
    waived_in_routes: &'a [RuleId],
    work: &mut usize,
) -> (State, Recorder<'a>) {
    let mut recorder =
        Recorder { waived_in_routes, waiving: false, options: Vec::new(), in_routes: BTreeSet::new() };
    let mut copy = state.clone();
    copy.options.clear();
    copy.next = program.at(choice.start);
    copy.work = *work;
    // A seat that nobody has makes the `Choose` stop whatever is on offer, even if it is a single option.
    copy.write(program.layout.branch, i32::MAX);
    let _stopped = copy.advance(program, &mut recorder);
    *work = copy.work.saturating_sub(copy.size() / PER_WORK);
    (copy, recorder)
}
