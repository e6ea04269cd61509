//! Findings of uneven chances, and of figures that are out of the ordinary.

use super::{FEWEST_GAMES, Finder, percent};
use crate::playtest::starts::Factor;
use crate::playtest::statistics::{Sums, wilson};
use crate::playtest::{Estimate, Figure, Measure, Subject};

/// Nothing is concluded of a seat, a car or the like that would fairly win fewer games than this.
const FEWEST_WINS: f64 = 8.0;
/// An edge of less than this part of a fair share is not worth a designer's time.
const SMALLEST_EDGE: f64 = 0.1;
/// A section is a trouble spot if it has this part of the trouble, and twice its part of the squares.
const TROUBLE_SPOT: f64 = 1.0 / 3.0;
/// Where fewer moves than this are blocked, it does not matter where.
const FEWEST_BLOCKED: f64 = 0.02;
/// Where this share of the games has the very same number of retirements, it is the rules that call for them.
const BY_THE_RULES: f64 = 0.8;

/// Shares that are remarkable above a level, with the words before and after them.
const TOO_HIGH: [(Measure, f64, &str, &str); 4] = [
    (Measure::NoWinner, 0.1, "There is no winner in", "of games"),
    (Measure::Retiring, 1.0 / 3.0, "Retirements take", "of the starters"),
    (Measure::Blocked, 0.15, "Traffic cuts short", "of moves"),
    (Measure::HalfwayLeaderWins, 0.8, "Races are settled early: the halfway leader wins", "of them"),
];

/// A seat, a place on the grid, a car or the like.
struct Contender<'a> {
    /// What it is called in any playtest of the game.
    claim: String,
    /// The words before "wins", and after the share.
    who: String,
    what: String,
    sums: &'a Sums,
}

impl Finder<'_> {
    fn estimate(&self, measure: Measure) -> Option<Estimate> {
        let sums = self.trial.totals.sums(measure).filter(|sums| sums.games >= FEWEST_GAMES)?;
        self.bounds(|width| Some(measure.estimate(sums, width)))
    }

    pub fn edges(&mut self) {
        let (report, totals) = (self.report, &self.trial.totals);
        for (kind, figures) in [("grid", report.grid()), ("seat", report.seats())] {
            let contenders = figures.iter().filter(|_| figures.len() > 1).filter_map(|figure| {
                let (who, what) = match figure.measure {
                    Measure::Seat(seat) => (format!("Seat {}, {},", seat + 1, figure.label), "games"),
                    _ => (figure.label.clone(), "races"),
                };
                let claim = format!("{:?}", figure.measure);
                Some(Contender { claim, who, what: what.to_owned(), sums: totals.sums(figure.measure)? })
            });
            self.edges_among(kind, contenders.collect(), Figure::fair_share(&figures));
        }
        for factor in &report.factors {
            if factor.is_repetition && self.is_strict() {
                continue;
            }
            let is_strict = self.is_strict();
            let contenders =
                factor.values.iter().filter(|value| !(value.is_repetition && is_strict)).map(|value| {
                    let (who, what) = match factor.factor {
                        Factor::FirstMover => (value.label.clone(), "games".to_owned()),
                        Factor::FirstInRace => (value.label.clone(), "the races".to_owned()),
                        _ => (
                            format!("{}: {}", factor.label, value.label),
                            format!(
                                "its {} starts",
                                crate::diagnostic::words::thousands(value.starts as usize)
                            ),
                        ),
                    };
                    Contender { claim: who.clone(), who, what, sums: &value.sums }
                });
            self.edges_among("start", contenders.collect(), factor.fair_share);
        }
    }

    /// The designer is told only of the best and the worst.
    fn edges_among(&mut self, kind: &'static str, mut contenders: Vec<Contender>, fair: f64) {
        let (is_strict, is_pair) = (self.is_strict(), contenders.len() == 2);
        contenders.retain(|it| {
            !is_strict || it.sums.games >= FEWEST_GAMES && fair * it.sums.games as f64 >= FEWEST_WINS
        });
        contenders.sort_by(|one, other| other.sums.ratio().total_cmp(&one.sums.ratio()));
        let before = self.found.len();
        for is_above in [true, false] {
            // Of two, the loser's share is no news.
            if is_strict && is_pair && self.found.len() > before {
                return;
            }
            for Contender { claim, who, what, sums } in &contenders {
                let Some(wins) = self.bounds(|width| Some(sums.share(width))) else { continue };
                let is_clear = if is_above { wins.low > fair } else { wins.high < fair };
                if !is_clear || is_strict && (wins.value - fair).abs() < SMALLEST_EDGE * fair {
                    continue;
                }
                let show = |share| {
                    if percent(wins.value) == percent(fair) {
                        Measure::Seat(0).show(share)
                    } else {
                        percent(share)
                    }
                };
                let only = if is_above { "" } else { "only " };
                let text = format!(
                    "{who} wins {only}{} of {what}; a fair share is {}.",
                    show(wins.value),
                    show(fair)
                );
                self.say(kind, [format!("{only}{claim}")], text);
                if is_strict {
                    break;
                }
            }
            contenders.reverse();
        }
    }

    pub fn levels(&mut self) {
        for (measure, level, before, after) in TOO_HIGH {
            let is_news = measure != Measure::Retiring || !self.is_an_elimination();
            if let Some(share) = self.estimate(measure).filter(|share| share.low > level && is_news) {
                let text = format!("{before} {} {after}.", percent(share.value));
                self.say(measure.key().unwrap_or_default(), [String::new()], text);
            }
        }
        let is_long = self.estimate(Measure::Rounds).is_some_and(|rounds| rounds.value >= 5.0);
        if let Some(changes) =
            self.estimate(Measure::LeadChanges).filter(|changes| is_long && changes.high < 0.5)
        {
            let text = format!("The lead seldom changes: {:.2} times a race.", changes.value);
            self.say("lead_changes", [String::new()], text);
        }
    }

    /// Whether putting pieces out is how the game is decided.
    fn is_an_elimination(&self) -> bool {
        let totals = &self.trial.totals;
        let commonest = totals.retirements.0.iter().skip(1).max().copied().unwrap_or(0);
        commonest as f64 >= BY_THE_RULES * totals.finished() as f64
            && 2 * totals.no_winner < totals.finished()
    }

    pub fn trouble_spots(&mut self) {
        if !self.is_an_elimination() {
            self.trouble_spot(&Subject::Retirements, "retirements");
        }
        if self
            .estimate(Measure::Blocked)
            .is_some_and(|blocked| blocked.value >= FEWEST_BLOCKED || !self.is_strict())
        {
            self.trouble_spot(&Subject::Blocks, "blocked moves");
        }
    }

    fn trouble_spot(&mut self, subject: &Subject, what: &str) {
        let (Some(track), Some(map)) = (self.report.program.track(), self.report.heat_map(subject)) else {
            return;
        };
        let mut sections = vec![(0, 0); track.sections().len()];
        for (square, count) in track.squares().iter().zip(&map.counts) {
            sections[square.section].0 += count;
            sections[square.section].1 += 1;
        }
        let total: u64 = map.counts.iter().sum();
        if self.is_strict() && total < FEWEST_GAMES {
            return;
        }
        for (section, (count, squares)) in track.sections().iter().zip(sections) {
            // Mishaps in one game go together, so a game is worth one observation at most.
            let share = self.bounds(|width| {
                Some(wilson(count as f64 / total as f64, total.min(self.report.games) as f64, width))
            });
            let level = TROUBLE_SPOT.max(2.0 * f64::from(squares) / map.counts.len() as f64);
            if let Some(share) = share.filter(|share| share.low > level) {
                let text = format!("{} sees {} of all {what}.", section.name, percent(share.value));
                self.say("trouble_spot", [format!("{} {what}", section.name)], text);
            }
        }
    }
}
