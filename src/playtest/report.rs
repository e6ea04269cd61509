//! What a playtest of one version has shown, as plain data.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::batch::seed_of_game;
use super::counts::RuleCounts;
use super::statistics::USUAL_WIDTH;
use super::totals::{DISTINCTIONS, Pairing, Totals};
use super::trial::Trial;
use super::{
    ChoiceCount, Estimate, FactorWins, Finding, GameResult, HeatMap, Measure, People, PeopleBeside, Skill,
    Subject, choices,
};
use crate::check::RuleSummary;
use crate::compile::Program;
use crate::diagnostic::{Diagnostic, words};
use crate::track::SquareId;
use crate::wire::Word;

/// The figures cover the games that finished. The counts of rules, choices and squares cover all games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub label: String,
    #[serde(with = "crate::wire")]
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
    /// What the players begin with that differs, with the wins that go with it.
    pub factors: Vec<FactorWins>,
    /// Those in force.
    pub rules: Vec<RuleCount>,
    pub choices: Vec<ChoiceCount>,
    /// Those on which anything happened.
    pub heat_maps: Vec<HeatMap>,
    pub notable: Vec<Notable>,
    pub findings: Vec<Finding>,
    pub skill: Skill,
    /// Whether the other of two versions is measured from this one, though that came first.
    pub is_baseline: bool,
    /// What saved games of the same version have shown, if any have been read.
    pub people: Option<People>,
}

/// A measure with its 95% interval.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    pub measure: Measure,
    /// Its name in JSON, if it is about the game as a whole.
    pub key: Option<String>,
    pub label: String,
    pub estimate: Estimate,
    /// From the version that it is compared with.
    pub difference: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleCount {
    pub rule: RuleSummary,
    pub fired: u64,
    /// The choices that it narrowed.
    pub forbade: u64,
    /// The games in which it did either.
    pub games: u64,
    /// Such a rule holds all the time, and never fires.
    pub changes_a_mark: bool,
}

/// A game that is worth a look.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notable {
    /// Such as "Longest".
    #[serde(with = "crate::wire")]
    pub distinction: Word,
    pub game: GameResult,
}

/// The reports in the order in which to show them: what is measured from comes first.
pub fn baseline_first(reports: &[Report]) -> Cow<'_, [Report]> {
    match reports {
        [mine, baseline] if baseline.is_baseline => Cow::Owned(vec![baseline.clone(), mine.clone()]),
        _ => Cow::Borrowed(reports),
    }
}

impl Report {
    /// `base` is the version that differences are taken from.
    pub(super) fn new(trial: &Trial, seed: u64, base: Option<&Pairing>) -> Self {
        let Trial { version, totals, counts, first_failure, .. } = trial;
        let program = &*version.program;
        let rules = program.rule_summaries().into_iter().zip(&counts.rules).zip(&program.model().rules);
        let rules = rules.filter_map(|(((rule, is_in_force), counts), declared)| {
            let RuleCounts { fired, forbade, games, .. } = *counts;
            let changes_a_mark = declared.changes_a_mark;
            let games = if changes_a_mark { totals.games } else { games };
            is_in_force.then_some(RuleCount { rule, fired, forbade, games, changes_a_mark })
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
            first_failure: first_failure.clone(),
            lengths: totals.lengths.0.clone(),
            figures: figures(program, totals, base),
            factors: FactorWins::all(program, totals),
            rules: rules.collect(),
            choices: choices::all(program, counts),
            heat_maps: HeatMap::all(program, counts),
            notable: notable.collect(),
            findings: Vec::new(),
            skill: Skill::of(trial),
            is_baseline: version.is_baseline,
            people: None,
        }
    }

    pub fn people_beside(&self) -> Option<PeopleBeside<'_>> {
        Some(PeopleBeside { people: self.people.as_ref()?, bots: self })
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

    /// The factors that say something new.
    pub fn telling_factors(&self) -> impl Iterator<Item = &FactorWins> {
        self.factors.iter().filter(|factor| !factor.is_repetition)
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

    /// That range as a sentence.
    pub fn lengths_in_words(&self) -> Option<String> {
        let [shortest, middle, longest] = self.length_range()?;
        Some(format!("Games took {shortest} to {longest} rounds, and the middle one {middle}."))
    }

    /// A count for each game, such as "0.25"; never "0.00" for something that happened.
    pub fn per_game(&self, count: u64) -> String {
        match count as f64 / self.games.max(1) as f64 {
            _ if count == 0 => "never".to_owned(),
            ..0.005 => "<0.01".to_owned(),
            rate => format!("{rate:.2}"),
        }
    }

    /// The label of a version in a sweep without the option's name: "2" for "laps=2".
    pub fn short_label(&self) -> &str {
        self.label.rsplit('=').next().unwrap_or_default()
    }

    /// The rest of that label: "laps".
    pub fn swept_option(&self) -> &str {
        self.label.split('=').next().unwrap_or_default()
    }

    /// The colour of the seat that a measure is about.
    pub fn colour(&self, measure: Measure) -> Option<[u8; 3]> {
        let Measure::Seat(seat) = measure else { return None };
        Some(self.program.setup().seats.get(seat)?.colour)
    }

    /// Such as "Hairpin:2a, 0.25 times a game".
    pub fn on_square(&self, map: &HeatMap, square: SquareId) -> String {
        let name = self.program.track().and_then(|track| track.squares().get(square.index()));
        let (name, count) = (name.map_or("", |square| &square.name), map.count(square));
        format!("{name}, {}{}", self.per_game(count), if count == 0 { "" } else { " times a game" })
    }

    /// The lengths in few enough even groups to draw as bars, each with its number of games.
    pub fn length_bins(&self) -> Vec<(RangeInclusive<usize>, u64)> {
        const MOST_BARS: usize = 32;
        let Some([shortest, _, longest]) = self.length_range() else { return Vec::new() };
        let width = (longest - shortest + 1).div_ceil(MOST_BARS);
        let groups = self.lengths[shortest..=longest].chunks(width).zip((shortest..).step_by(width));
        groups.map(|(games, first)| (first..=first + width - 1, games.iter().sum())).collect()
    }

    /// Such as "Gear Race at Monza".
    pub fn title(&self) -> String {
        let place = self.program.track().map(|track| format!(" at {}", track.name())).unwrap_or_default();
        format!("{}{place}", self.program.rules().title())
    }

    /// The bot of each seat, or only one if they are all alike.
    pub fn drivers(&self) -> Vec<String> {
        let seats = &self.program.setup().seats;
        let are_alike = seats.iter().all(|seat| seat.driver == seats[0].driver);
        seats
            .iter()
            .take(if are_alike { 1 } else { seats.len() })
            .map(|seat| seat.driver.to_string())
            .collect()
    }

    /// Such as "1,000 games, 4 quick bots, seed 7".
    pub fn conditions(&self) -> String {
        let seats = match &self.drivers()[..] {
            [only] => words::count(self.program.seats(), &format!("{only} bot")),
            drivers => format!("{} bots", words::join(drivers, "and")),
        };
        format!("{}, {seats}, seed {}", words::count(self.games as usize, "game"), self.seed)
    }

    /// Such as "laps=2" for each option and rule that was set.
    pub fn settings(&self) -> Vec<String> {
        self.program.setup().settings.iter().map(|(name, value)| format!("{name}={value}")).collect()
    }
}

impl Figure {
    /// Its label where no heading says that it counts wins.
    pub fn full_label(&self) -> String {
        match self.measure {
            Measure::Seat(_) => format!("Wins of {}", self.label),
            Measure::Grid(_) => format!("Wins from {}", words::within_sentence(&self.label)),
            _ => self.label.clone(),
        }
    }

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

fn figures(program: &Program, totals: &Totals, base: Option<&Pairing>) -> Vec<Figure> {
    let measured = totals.measures.iter().filter(|(_, sums, _)| sums.games > 0);
    let figures = measured.map(|&(measure, sums, _)| {
        let difference = base.and_then(|base| base.difference(measure, USUAL_WIDTH));
        Figure {
            measure,
            key: measure.key_in(program),
            label: measure.label(program),
            estimate: measure.estimate(&sums, USUAL_WIDTH),
            difference,
        }
    });
    figures.collect()
}
