//! What a playtest of one version has shown, as plain data.

use std::sync::Arc;

use super::counts::{Counter, Counts, option_at, option_index};
use super::run::seed_of_game;
use super::statistics::USUAL_WIDTH;
use super::totals::{DISTINCTIONS, Totals};
use super::{Estimate, Measure, Outcome, Version};
use crate::check::RuleSummary;
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::program::Choice;
use crate::diagnostic::{Diagnostic, words};
use crate::engine::{Position, State};

/// The figures cover the games that finished. The counts of rules, choices and squares cover all games.
#[derive(Clone, Debug)]
pub struct Report {
    pub label: String,
    pub program: Arc<Program>,
    pub seed: u64,
    pub games: u64,
    pub no_winner: u64,
    pub decisions: u64,
    /// The numbers of the games, from 1.
    pub stalled: Vec<u64>,
    pub faulted: Vec<u64>,
    /// The first game that stalled or faulted, and why.
    pub first_failure: Option<(u64, Diagnostic)>,
    /// How many games took each number of rounds, from 0.
    pub lengths: Vec<u64>,
    /// Those that apply to the game: the general ones, then the seats, then the grid.
    pub figures: Vec<Figure>,
    /// Those in force.
    pub rules: Vec<RuleCount>,
    pub choices: Vec<ChoiceCount>,
    /// Those on which anything happened.
    pub heat_maps: Vec<HeatMap>,
    pub notable: Vec<Notable>,
}

/// A measure with its 95% interval.
#[derive(Clone, Debug)]
pub struct Figure {
    pub measure: Measure,
    pub label: String,
    pub estimate: Estimate,
    /// From the first version, if this is another.
    pub difference: Option<Estimate>,
}

#[derive(Clone, Debug)]
pub struct RuleCount {
    pub rule: RuleSummary,
    pub fired: u64,
    /// The choices that it narrowed.
    pub forbade: u64,
    /// The games in which it did either.
    pub games: u64,
}

/// How often each option of a `chooses` was taken, whether or not there was another.
#[derive(Clone, Debug)]
pub struct ChoiceCount {
    /// Such as "gear in turn".
    pub name: String,
    pub options: Vec<(String, u64)>,
}

/// How often something happened on each square.
#[derive(Clone, Debug)]
pub struct HeatMap {
    pub subject: Subject,
    /// One for each square of the track.
    pub counts: Vec<u64>,
}

/// What a heat map counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    #[default]
    Stops,
    Traffic,
    Blocks,
    Overtakes,
    Retirements,
    /// The rule of this name.
    Rule(String),
}

/// A game that is worth a look.
#[derive(Clone, Debug)]
pub struct Notable {
    /// Such as "Longest".
    pub distinction: &'static str,
    pub game: Outcome,
}

impl Report {
    pub(super) fn new(
        version: &Version,
        seed: u64,
        totals: &Totals,
        counts: &Counts,
        base: Option<&Totals>,
    ) -> Self {
        let program = &*version.program;
        let rules = program.rule_summaries().into_iter().zip(&counts.rules);
        let rules = rules.filter(|((_, is_in_force), _)| *is_in_force).map(|((rule, _), counts)| RuleCount {
            rule,
            fired: counts.fired,
            forbade: counts.forbade,
            games: counts.games,
        });
        let notable = DISTINCTIONS.iter().zip(&totals.notable);
        let notable =
            notable.filter_map(|((distinction, _), game)| Some(Notable { distinction, game: game.clone()? }));
        Self {
            label: version.label.clone(),
            program: Arc::clone(&version.program),
            seed,
            games: totals.games,
            no_winner: totals.no_winner,
            decisions: totals.decisions,
            stalled: totals.stalled.clone(),
            faulted: totals.faulted.clone(),
            first_failure: None,
            lengths: totals.lengths.0.clone(),
            figures: figures(program, totals, base),
            rules: rules.collect(),
            choices: choices(program, counts),
            heat_maps: heat_maps(program, counts),
            notable: notable.collect(),
        }
    }

    pub fn finished(&self) -> u64 {
        self.games - (self.stalled.len() + self.faulted.len()) as u64
    }

    /// The seed of the game with this number, from 1.
    pub fn seed_of_game(&self, number: u64) -> u64 {
        seed_of_game(self.seed, number)
    }

    pub fn figure(&self, measure: Measure) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.measure == measure)
    }

    pub fn general(&self) -> Vec<&Figure> {
        self.figures.iter().filter(|figure| figure.measure.is_general()).collect()
    }

    pub fn seats(&self) -> Vec<&Figure> {
        self.figures.iter().filter(|figure| matches!(figure.measure, Measure::Seat(_))).collect()
    }

    pub fn grid(&self) -> Vec<&Figure> {
        self.figures.iter().filter(|figure| matches!(figure.measure, Measure::Grid(_))).collect()
    }

    pub fn heat_map(&self, subject: &Subject) -> Option<&HeatMap> {
        self.heat_maps.iter().find(|map| map.subject == *subject)
    }

    /// The rounds of the shortest game, the middle one and the longest.
    pub fn length_range(&self) -> Option<[usize; 3]> {
        let reached = |games: u64| {
            let mut so_far = 0;
            self.lengths.iter().position(|count| {
                so_far += count;
                so_far >= games
            })
        };
        Some([reached(1)?, reached(self.finished().div_ceil(2))?, reached(self.finished())?])
    }

    /// A count for each game, such as "0.25"; never "0.00" for something that happened.
    pub fn per_game(&self, count: u64) -> String {
        match count as f64 / self.games.max(1) as f64 {
            _ if count == 0 => "never".to_owned(),
            ..0.005 => "<0.01".to_owned(),
            rate => format!("{rate:.2}"),
        }
    }

    /// Such as "Gear Race at Monza".
    pub fn title(&self) -> String {
        let place = self.program.track().map(|track| format!(" at {}", track.name())).unwrap_or_default();
        format!("{}{place}", self.program.rules().title())
    }

    /// Such as "1,000 games, 4 quick bots, seed 7".
    pub fn conditions(&self) -> String {
        let drivers: Vec<String> =
            self.program.setup().seats.iter().map(|seat| seat.driver.to_string()).collect();
        let seats = match drivers.iter().all(|driver| *driver == drivers[0]) {
            true => words::count(drivers.len(), &format!("{} bot", drivers[0])),
            false => format!("{} bots", words::join(&drivers, "and")),
        };
        format!("{}, {seats}, seed {}", words::count(self.games as usize, "game"), self.seed)
    }
}

impl Figure {
    /// What each of these seats or places would win if none had an edge.
    pub fn fair_share(rivals: &[&Figure]) -> f64 {
        rivals.iter().map(|figure| figure.estimate.value).sum::<f64>() / rivals.len().max(1) as f64
    }
}

impl RuleCount {
    pub fn total(&self) -> u64 {
        self.fired + self.forbade
    }
}

impl ChoiceCount {
    pub fn total(&self) -> u64 {
        self.options.iter().map(|(_, count)| count).sum()
    }
}

impl Subject {
    pub fn label(&self) -> String {
        match self {
            Self::Stops => "Stops".to_owned(),
            Self::Traffic => "Traffic".to_owned(),
            Self::Blocks => "Blocked".to_owned(),
            Self::Overtakes => "Overtakes".to_owned(),
            Self::Retirements => "Retirements".to_owned(),
            Self::Rule(name) => format!("Rule: {}", name.replace('_', " ")),
        }
    }
}

fn figures(program: &Program, totals: &Totals, base: Option<&Totals>) -> Vec<Figure> {
    let measured = totals.measures.iter().filter(|(_, sums, _)| sums.games > 0);
    let figures = measured.map(|&(measure, sums, products)| {
        let mut estimate = if measure.is_share() { sums.share(USUAL_WIDTH) } else { sums.mean(USUAL_WIDTH) };
        estimate.low = estimate.low.max(0.0);
        let base = base.and_then(|base| base.sums(measure));
        let difference = base.map(|base| sums.difference(base, &products, USUAL_WIDTH));
        Figure { measure, label: measure.label(program), estimate, difference }
    });
    figures.collect()
}

fn choices(program: &Program, counts: &Counts) -> Vec<ChoiceCount> {
    let Ok(state) = State::new(program) else { return Vec::new() };
    let mut choices: Vec<ChoiceCount> = Vec::new();
    for ((name, choice), picks) in
        program.choice_names().into_iter().zip(&program.tables.choices).zip(&counts.picks)
    {
        let options = options(choice, picks, state.position(program));
        // An action may ask the same thing in several places.
        let Some(earlier) = choices.iter_mut().find(|earlier| earlier.name == name) else {
            choices.push(ChoiceCount { name, options: added_up(options) });
            continue;
        };
        earlier.options = added_up(earlier.options.drain(..).chain(options));
    }
    choices.retain(|choice| choice.total() > 0);
    choices
}

/// Joins the options that have the same label, and keeps their order.
fn added_up(options: impl IntoIterator<Item = (String, u64)>) -> Vec<(String, u64)> {
    let (mut places, mut joined) = (std::collections::HashMap::new(), Vec::new());
    for (label, count) in options {
        let place = *places.entry(label.clone()).or_insert(joined.len());
        if place == joined.len() {
            joined.push((label, 0));
        }
        joined[place].1 += count;
    }
    joined
}

/// Every entry of a menu and every row of a table, and of other things those that were picked.
fn options(choice: &Choice, picks: &Counter, position: Position<'_>) -> Vec<(String, u64)> {
    let listed = match choice.ty.item() {
        Type::Row(table) => position.program.model().tables[*table].rows.len(),
        _ => choice.entries.len(),
    };
    let count = |index: usize| picks.0.get(index).copied().unwrap_or(0);
    let mut indexes: Vec<usize> = (0..listed as i32).map(option_index).collect();
    indexes.extend((0..picks.0.len()).filter(|index| count(*index) > 0));
    indexes.sort_by_key(|index| option_at(*index).unwrap_or(i32::MAX));
    indexes.dedup();
    let label = |option: i32| match (&choice.ty, choice.entries.get(option as usize)) {
        (_, Some(entry)) => entry.clone(),
        (Type::Way(_), _) if option != NONE => words::count(option as usize, "step"),
        (ty, _) => position.show(option, ty.item(), choice.unit),
    };
    indexes
        .into_iter()
        .map(|index| (option_at(index).map_or("others".to_owned(), label), count(index)))
        .collect()
}

fn heat_maps(program: &Program, counts: &Counts) -> Vec<HeatMap> {
    let Some(track) = program.track() else { return Vec::new() };
    let general = [
        (Subject::Stops, &counts.stops),
        (Subject::Traffic, &counts.traffic),
        (Subject::Blocks, &counts.blocks),
        (Subject::Overtakes, &counts.overtakes),
        (Subject::Retirements, &counts.retirements),
    ];
    let rules = program.model().rules.iter().zip(&counts.rules);
    let rules = rules.map(|(rule, counts)| (Subject::Rule(rule.name.clone()), &counts.squares));
    let maps = general.into_iter().chain(rules).filter(|(_, counter)| !counter.0.is_empty());
    maps.map(|(subject, counter)| {
        let mut counts = counter.0.clone();
        counts.resize(track.squares().len(), 0);
        HeatMap { subject, counts }
    })
    .collect()
}
