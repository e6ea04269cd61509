//! What people did with a game, from their saves, in the same figures as a playtest gives for bots.
//!
//! Each save is replayed by the rules as they are now, under the playtest's own observer.

mod comparison;
mod json;
mod likeness;
mod saves;

use serde::{Deserialize, Serialize};

pub use comparison::PeopleBeside;
pub use saves::{LeftOut, SaveFile, Saves, Unfit};

use super::counts::Counts;
use super::measure::WIN;
use super::observer::Observer;
use super::statistics::{Sums, USUAL_WIDTH, wilson};
use super::totals::Totals;
use super::{ChoiceCount, Estimate, GameResult, Measure, choices};
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::Diagnostic;
use crate::engine::{Event, Position, Watcher};
use crate::record::Game;

/// With fewer games than this, the spread between them is a poor guide to that of a share.
const FEWEST_FOR_SPREAD_OF_SHARE: u64 = 50;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct People {
    /// The games in which a person had every seat.
    pub alone: Games,
    /// Those in which bots had some.
    pub with_bots: Games,
    /// In those, for people and for each kind of bot.
    pub wins: Vec<DriverWins>,
    /// Those of people's seats only, in both.
    pub choices: Vec<ChoiceCount>,
    pub left_out: Vec<LeftOut>,
    /// That of most of the saves, if a playtest with it would count more of them than this one does.
    pub better_setup: Option<Setup>,
}

/// Some finished games, summed up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Games {
    pub names: Vec<String>,
    measures: Vec<(Measure, Sums)>,
}

/// How the seats of one kind did at tables of people and bots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DriverWins {
    pub driver: Driver,
    /// Over all the games.
    pub seats: u64,
    sums: Sums,
}

impl People {
    /// Sums up those of `saves` that were set up as `tested` is.
    pub fn of(mut saves: Saves, tested: &Program) -> Self {
        let mut people = Self { better_setup: saves.better_setup(tested).cloned(), ..Self::default() };
        let [mut alone, mut with_bots] = [(); 2].map(|()| Totals::new(tested));
        let mut own_counts = Counts::new(tested);
        saves.narrow_to(tested);
        for (name, game) in saves.games {
            let (result, counts) = match replay(&game, tested) {
                Ok(replayed) => replayed,
                Err(fault) => {
                    let text = format!("it cannot be replayed by the rules as they are: {}", fault.message);
                    saves.left_out.push(LeftOut { name, reason: Unfit::OtherRules, text });
                    continue;
                }
            };
            own_counts.merge(&counts);
            let drivers: Vec<Driver> = game.setup().seats.iter().map(|seat| seat.driver).collect();
            if drivers.iter().all(|driver| *driver == Driver::Human) {
                alone.add(&result, None);
                people.alone.names.push(name);
            } else {
                with_bots.add(&result, None);
                people.with_bots.names.push(name);
                people.count_wins(&drivers, &result);
            }
        }
        people.alone.take_sums(&alone, |_| true);
        // Which seat wins there says more of who sat in it than of the game.
        people.with_bots.take_sums(&with_bots, Measure::is_general);
        people.wins.sort_by_key(|wins| wins.driver != Driver::Human);
        people.choices = choices::all(tested, &own_counts);
        saves.left_out.sort_by(|one, other| one.name.cmp(&other.name));
        people.left_out = saves.left_out;
        people
    }

    /// How many count.
    pub fn games(&self) -> usize {
        self.alone.names.len() + self.with_bots.names.len()
    }

    fn count_wins(&mut self, drivers: &[Driver], result: &GameResult) {
        let one_win = WIN / result.winners().count().max(1) as i64;
        let is_first_of_its_kind = |(seat, driver): &(usize, &Driver)| !drivers[..*seat].contains(driver);
        for (_, &driver) in drivers.iter().enumerate().filter(is_first_of_its_kind) {
            let seats = drivers.iter().filter(|other| **other == driver).count();
            let winners = result.winners().filter(|seat| drivers[*seat] == driver).count();
            let place = self.wins.iter().position(|wins| wins.driver == driver).unwrap_or_else(|| {
                self.wins.push(DriverWins { driver, seats: 0, sums: Sums::default() });
                self.wins.len() - 1
            });
            self.wins[place].seats += seats as u64;
            self.wins[place].sums.add([one_win * winners as i64, WIN * seats as i64]);
        }
    }
}

impl Games {
    fn take_sums(&mut self, totals: &Totals, is_wanted: impl Fn(Measure) -> bool) {
        let measures =
            totals.measures.iter().filter(|(measure, sums, _)| is_wanted(*measure) && sums.games > 0);
        self.measures = measures.map(|(measure, sums, _)| (*measure, *sums)).collect();
    }

    /// With its 95% interval. Nothing if it applies to none of the games.
    pub fn figure(&self, measure: Measure) -> Option<Estimate> {
        self.sums(measure).map(|sums| cautious_estimate(measure, sums, USUAL_WIDTH))
    }

    fn sums(&self, wanted: Measure) -> Option<&Sums> {
        self.measures.iter().find(|(measure, _)| *measure == wanted).map(|(_, sums)| sums)
    }
}

impl DriverWins {
    /// The share of its games that one such seat won, with its 95% interval.
    pub fn share(&self) -> Estimate {
        cautious_estimate(Measure::Seat(0), &self.sums, USUAL_WIDTH)
    }
}

/// A few games can be alike by luck, so each then counts for a share as one toss of a coin, which varies the most.
fn cautious_estimate(measure: Measure, sums: &Sums, width: f64) -> Estimate {
    match measure.is_share() && sums.games < FEWEST_FOR_SPREAD_OF_SHARE {
        true => wilson(sums.ratio(), sums.games as f64, width),
        false => measure.estimate(sums, width),
    }
}

/// Gives the game in figures, and the counts of its people's choices.
fn replay(game: &Game, tested: &Program) -> Result<(GameResult, Counts), Diagnostic> {
    // A move can name a player, so the seats must be called as they were.
    let setup = Setup { seats: game.setup().seats.clone(), ..tested.setup().clone() };
    let program = Program::new(tested.rules(), tested.track().cloned(), &setup)
        .map_err(|mut errors| errors.0.swap_remove(0))?;
    let mut watcher = Watchers { all: Observer::new(&program), people: Observer::new(&program) };
    watcher.all.begin_game();
    watcher.people.begin_game();
    let mut state = game.replay_by(&program, &mut watcher)?;
    let figures = state.figures(&program).map_err(|fault| fault.explain(&program, &state))?;
    Ok((watcher.all.sum_up(figures, state.position(&program)), watcher.people.counts))
}

struct Watchers {
    all: Observer,
    /// It is shown nothing but the choices that people make.
    people: Observer,
}

fn is_a_person_s(choice: usize, position: Position<'_>) -> bool {
    let seat = usize::try_from(position.get(position.program.tables.choices[choice].seat)).ok();
    seat.and_then(|seat| position.program.setup().seats.get(seat))
        .is_some_and(|it| it.driver == Driver::Human)
}

impl Watcher for Watchers {
    fn see(&mut self, event: Event, position: Position<'_>) {
        self.all.see(event, position);
        if matches!(event, Event::Chose { choice, .. } if is_a_person_s(choice, position)) {
            self.people.see(event, position);
        }
    }

    fn offered(&mut self, choice: usize, options: &[i32], position: Position<'_>) {
        self.all.offered(choice, options, position);
        if is_a_person_s(choice, position) {
            self.people.offered(choice, options, position);
        }
    }
}
