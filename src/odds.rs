//! The exact chances of what follows a choice, up to the next decision.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use crate::check::types::{NONE, RuleId, Type};
use crate::compile::Program;
use crate::diagnostic::words;
use crate::engine::{Chance, Event, Nobody, Pause, Position, State, View, Watcher};
use crate::random::Stream;
use crate::record::{Game, Status};
use crate::syntax::tree::Holder;

/// How much may be done for exact odds, counted in numbers of state copied and in the engine's own work.
const EXACT_EFFORT: usize = 60_000_000;
/// How many times the choice is played out when the exact odds are too large to work out.
const TRIALS: usize = 2_000;
/// How many deals of the unseen cards must agree for the odds to count as independent of them.
const DEALS: u64 = 4;

/// What may follow a choice. `Display` gives a line for each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// In a fixed order: pieces, players, rules, and what the seat is asked next.
    pub chances: Vec<Consequence>,
    /// How far they can be trusted.
    pub precision: Precision,
}

/// One thing that may follow a choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Consequence {
    /// Above 0, and at most 1.
    pub probability: f64,
    /// Words that follow the percentage, such as "to lose strength".
    pub text: String,
}

/// How some odds were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Every outcome was counted.
    Exact,
    /// There are too many outcomes to count, so these are estimates.
    TooLarge,
    /// The rules look at cards that the seat cannot see, so these are estimates.
    UnseenCards,
}

/// The odds of an option of the decision in hand, from what its seat may know; nothing if there is no such option.
pub fn odds(game: &Game, option: usize) -> Option<Odds> {
    let Status::Decision { seat } = game.status() else { return None };
    let view = View::new(&game.program, &game.state, seat);
    if option >= view.option_count() {
        return None;
    }
    let deals = if (0..game.program.tables.piles.len()).any(|pile| view.is_unseen(pile)) { DEALS } else { 1 };
    let counter = Counter { view, option };
    let counted: Option<Vec<Totals>> =
        (0..deals).map(|deal| counter.count(&mut Stream::new(deal), EXACT_EFFORT / deals as usize)).collect();
    let agree = |one: &Totals, other: &Totals| {
        one.keys().eq(other.keys()) && one.values().zip(other.values()).all(|(a, b)| (a - b).abs() < 1e-9)
    };
    let (totals, precision) = match counted {
        Some(mut all) if all.iter().all(|totals| agree(totals, &all[0])) => {
            (all.swap_remove(0), Precision::Exact)
        }
        Some(_) => (counter.estimate(), Precision::UnseenCards),
        None => (counter.estimate(), Precision::TooLarge),
    };
    let (position, piece) = (game.state.position(&game.program), game.state.choice(&game.program)?.piece);
    let piece = piece.map(|piece| position.get(piece) as usize);
    // That the same question always comes next is no news.
    let news = totals
        .into_iter()
        .filter(|(fact, probability)| !matches!(fact, Fact::Asked(_)) || *probability < 1.0 - 1e-9);
    let chances = news.map(|(fact, probability)| Consequence {
        probability: probability.min(1.0),
        text: fact.words(position, seat, piece),
    });
    Some(Odds { chances: chances.collect(), precision })
}

/// Something that has happened by the next decision.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Fact {
    Won(usize),
    Left { piece: usize, finished: bool },
    Changed { field: usize, of: usize, rose: bool },
    Fired(RuleId),
    Asked(String),
    Fault,
}

type Totals = BTreeMap<Fact, f64>;

/// One way that things can have gone so far.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Future {
    state: State,
    seen: Seen,
    /// Cards drawn into unseen piles. They are no longer among those that the next draw could give.
    drawn: Vec<(usize, i32)>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Seen {
    facts: BTreeSet<Fact>,
    /// A new race resets the pieces' fields, which is no loss or gain.
    new_race: bool,
}

impl Watcher for Seen {
    fn see(&mut self, event: Event, _: Position<'_>) {
        match event {
            Event::Fired { rule, quoted: true } => self.facts.extend([Fact::Fired(rule)]),
            Event::Left { piece, finished, .. } => self.facts.extend([Fact::Left { piece, finished }]),
            Event::NextRace => self.new_race = true,
            _ => {}
        }
    }
}

struct Counter<'a> {
    view: View<'a>,
    option: usize,
}

impl Counter<'_> {
    /// A deal of the unseen cards before the choice, and the same just after it.
    fn start(&self, stream: &mut Stream) -> (State, Future) {
        let mut before = State::default();
        self.view.sample(&mut before, stream);
        let mut state = before.clone();
        state.choose(self.view.program(), self.option, &mut Nobody);
        (before, Future { state, seen: Seen::default(), drawn: Vec::new() })
    }

    /// Follows every outcome, a chance event at a time, merging futures that have become the same.
    fn count(&self, stream: &mut Stream, mut effort: usize) -> Option<Totals> {
        let (program, (before, first)) = (self.view.program(), self.start(stream));
        let (mut totals, mut open) = (Totals::new(), vec![(first, 1.0)]);
        while !open.is_empty() {
            let mut waiting: HashMap<Future, (usize, f64)> = HashMap::new();
            for (mut future, probability) in open {
                let (work, waits) =
                    (future.state.work_left(), self.run(&before, &mut future, probability, &mut totals));
                effort = effort.checked_sub(10 * work.saturating_sub(future.state.work_left()))?;
                if waits {
                    let order = waiting.len();
                    waiting.entry(future).or_insert((order, 0.0)).1 += probability;
                }
            }
            let mut waiting: Vec<_> = waiting.into_iter().collect();
            waiting.sort_by_key(|(_, (order, _))| *order);
            open = Vec::new();
            for (future, (_, probability)) in waiting {
                let outcomes = self.outcomes(&future);
                let total: f64 = outcomes.iter().map(|(_, weight)| f64::from(*weight)).sum();
                effort = effort.checked_sub(outcomes.len() * (program.slots.len() + 100))?;
                open.extend(outcomes.into_iter().map(|(outcome, weight)| {
                    (self.after(&future, outcome), probability * f64::from(weight) / total)
                }));
            }
        }
        Some(totals)
    }

    fn estimate(&self) -> Totals {
        let (program, mut stream, mut totals) = (self.view.program(), Stream::new(0), Totals::new());
        let (mut trials, mut effort) = (0, 0);
        while trials < TRIALS && effort < EXACT_EFFORT / 10 {
            let (before, mut future) = self.start(&mut stream);
            let work = future.state.work_left();
            while self.run(&before, &mut future, 1.0, &mut totals) {
                future.state.settle(program, future.state.random_outcome(program, &mut stream), &mut Nobody);
            }
            (trials, effort) = (trials + 1, effort + work - future.state.work_left());
        }
        totals.values_mut().for_each(|count| *count /= trials as f64);
        totals
    }

    /// Runs on, and says whether a chance event is waiting. If none is, adds what has happened to the totals.
    fn run(&self, before: &State, future: &mut Future, probability: f64, totals: &mut Totals) -> bool {
        let (program, Future { state, seen, .. }) = (self.view.program(), future);
        let last = loop {
            match state.advance(program, seen) {
                Ok(Pause::Round) => {}
                Ok(Pause::Chance) => return true,
                last => break last,
            }
        };
        let (position, mut facts) = (state.position(program), std::mem::take(&mut seen.facts));
        match (last, state.choice(program)) {
            (Err(_), _) => facts.extend([Fact::Fault]),
            (Ok(Pause::Decision { seat }), Some(choice)) if seat == self.view.seat() => {
                facts.insert(Fact::Asked(position.message(choice.prompt)));
            }
            _ => facts.extend((0..program.seats()).filter(|seat| position.has_won(*seat)).map(Fact::Won)),
        }
        let after = state.as_known_to(program, Some(self.view.seat()));
        facts.extend(changes(program, before.position(program), after.position(program), seen.new_race));
        facts.into_iter().for_each(|fact| *totals.entry(fact).or_default() += probability);
        false
    }

    /// A card from an unseen pile could be any of those that the seat cannot tell apart.
    fn outcomes(&self, future: &Future) -> Vec<(i32, u32)> {
        let program = self.view.program();
        match future.state.chance(program) {
            Some(Chance::Draw { from, .. }) if self.view.is_unseen(from) => {
                let known = View::new(program, &future.state, self.view.seat());
                let cards = 0..program.tables.piles[from].counts.len() as i32;
                let weights = cards.map(|card| {
                    (card, known.pool_of(from).map(|pile| unknown_copies(program, future, pile, card)).sum())
                });
                let weights: Vec<_> = weights.filter(|(_, weight)| *weight > 0).collect();
                if weights.is_empty() { future.state.outcomes(program) } else { weights }
            }
            _ => future.state.outcomes(program),
        }
    }

    fn after(&self, future: &Future, outcome: i32) -> Future {
        let (program, mut next) = (self.view.program(), future.clone());
        if let Some(Chance::Draw { from, into }) = future.state.chance(program) {
            let known = View::new(program, &future.state, self.view.seat());
            if future.state.position(program).counts(from)[outcome as usize] == 0
                && let Some(holder) =
                    known.pool_of(from).find(|pile| unknown_copies(program, future, *pile, outcome) > 0)
            {
                next.state.exchange(program, outcome, holder, from);
            }
            next.drawn.extend(
                into.filter(|into| self.view.is_unseen(*into) && *into != from).map(|into| (into, outcome)),
            );
            next.drawn.sort_unstable();
        }
        next.state.settle(program, outcome, &mut Nobody);
        next
    }
}

fn unknown_copies(program: &Program, future: &Future, pile: usize, card: i32) -> u32 {
    let drawn = future.drawn.iter().filter(|drawn| **drawn == (pile, card)).count();
    (future.state.position(program).counts(pile)[card as usize] as u32).saturating_sub(drawn as u32)
}

/// The numbers on the dashboard that have gone up or down: the fields with labels, or all if none has one.
fn changes(program: &Program, before: Position<'_>, after: Position<'_>, new_race: bool) -> Vec<Fact> {
    let (fields, mut facts) = (&program.model().fields, Vec::new());
    let all = fields.iter().all(|field| field.label.is_none());
    for (index, field) in fields
        .iter()
        .enumerate()
        .filter(|(_, field)| field.ty == Type::Number && (all || field.label.is_some()))
    {
        let owners = match field.holder {
            Holder::Piece if !new_race => before.piece_count(),
            Holder::Player => program.seats(),
            Holder::State => 1,
            _ => 0,
        };
        for of in 0..owners {
            let [old, new] =
                [before, after].map(|position| position.get(program.layout.fields[index].plus(of)));
            facts.extend((old != new && old != NONE && new != NONE).then_some(Fact::Changed {
                field: index,
                of,
                rose: new > old,
            }));
        }
    }
    facts
}

impl Fact {
    /// "to ..." of the chooser, and "for Blue to ..." of anyone else.
    fn words(&self, position: Position<'_>, seat: usize, piece: Option<usize>) -> String {
        let program = position.program;
        let subject = |is_chooser: bool, name: &str| {
            if is_chooser { "to".to_owned() } else { format!("for {name} to") }
        };
        let of_seat = |other: usize| subject(other == seat, &program.setup.seats[other].name);
        let of_piece = |other: usize| subject(Some(other) == piece, &program.tables.pieces[other].name);
        match self {
            Fact::Won(winner) => format!("{} win", of_seat(*winner)),
            Fact::Left { piece, finished } => {
                format!("{} {}", of_piece(*piece), if *finished { "finish" } else { "be out" })
            }
            Fact::Changed { field, of, rose } => {
                let field = &program.model().fields[*field];
                let label = words::within_sentence(
                    &field.label.clone().unwrap_or_else(|| field.name.replace('_', " ")),
                );
                match field.holder {
                    Holder::State => format!("for {label} to {}", if *rose { "rise" } else { "fall" }),
                    holder => format!(
                        "{} {} {label}",
                        if holder == Holder::Piece { of_piece(*of) } else { of_seat(*of) },
                        if *rose { "gain" } else { "lose" }
                    ),
                }
            }
            Fact::Fired(rule) => {
                format!("for the rule: {}", program.rule_summaries()[rule.index()].0.sentence)
            }
            Fact::Asked(prompt) => format!("to be asked: {prompt}"),
            Fact::Fault => "to run into a fault in the rules".to_owned(),
        }
    }
}

/// Such as "48% to lose strength". Only what is certain is 100%.
impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.probability {
            tiny if tiny < 0.005 => write!(f, "under 1% {}", self.text),
            nearly if (0.995..1.0 - 1e-9).contains(&nearly) => write!(f, "over 99% {}", self.text),
            probability => write!(f, "{:.0}% {}", 100.0 * probability, self.text),
        }
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chances.iter().try_for_each(|chance| writeln!(f, "{chance}"))?;
        f.write_str(match self.precision {
            Precision::Exact if self.chances.is_empty() => "Nothing is at stake before the next decision.\n",
            Precision::Exact => "",
            Precision::TooLarge => "These are estimates: there are too many outcomes to count exactly.\n",
            Precision::UnseenCards => "These are estimates: they depend on cards that you cannot see.\n",
        })
    }
}
