//! What a designer should know, in plain words.
//!
//! A report makes dozens of comparisons, so at 95% each some would come up by luck. Each is made with a wider
//! interval, such that a whole report errs less than once in a hundred; and it must be large enough to matter.

use super::statistics::{width_for, wilson};
use super::totals::Totals;
use super::{Estimate, Figure, Measure, Report, Subject};
use crate::diagnostic::words;

const CHANCE_OF_A_FALSE_FINDING: f64 = 0.01;
/// Nothing is concluded from fewer games, and from no seat that would fairly win fewer than `FEWEST_WINS`.
const FEWEST_GAMES: u64 = 50;
const FEWEST_WINS: f64 = 8.0;
/// An edge of less than this part of a fair share is not worth a designer's time.
const SMALLEST_EDGE: f64 = 0.1;
/// A branch is as good as unused below this many visits a game.
const RARE_VISITS: f64 = 0.02;
/// A section is a trouble spot if it has this part of the trouble, and twice its part of the squares.
const TROUBLE_SPOT: f64 = 1.0 / 3.0;

/// Shares that are remarkable above a level, with the words before and after them.
const TOO_HIGH: [(Measure, f64, &str, &str); 4] = [
    (Measure::NoWinner, 0.1, "There is no winner in", "of games"),
    (Measure::Retiring, 1.0 / 3.0, "Retirements take", "of the starters"),
    (Measure::Blocked, 0.15, "Traffic cuts short", "of moves"),
    (Measure::HalfwayLeaderWins, 0.8, "Races are settled early: the halfway leader wins", "of them"),
];

/// Something that a playtest has shown and a designer should know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// A word for scripts, such as `grid`.
    pub kind: &'static str,
    /// A sentence for people. Its wording may change.
    pub text: String,
}

#[doc(hidden)]
impl Finding {
    /// How the last version differs from the first.
    pub fn differences(reports: &[Report]) -> impl Iterator<Item = &Self> {
        reports.last().into_iter().flat_map(|last| &last.findings).filter(|found| found.kind == "difference")
    }

    /// Those about a version in itself.
    pub fn own(report: &Report) -> impl Iterator<Item = &Self> {
        report.findings.iter().filter(|found| found.kind != "difference")
    }

    /// What to say when there are none.
    pub fn none_in(report: &Report) -> &'static str {
        if report.finished() < FEWEST_GAMES {
            "Too few games to conclude anything."
        } else {
            "Nothing stands out."
        }
    }
}

struct Finder<'a> {
    report: &'a Report,
    totals: &'a Totals,
    /// Standard errors that a difference must reach.
    width: f64,
    found: Vec<Finding>,
}

/// `base` is the label and the totals of the first of the `versions`, if this is another.
pub(super) fn find(
    report: &Report,
    totals: &Totals,
    base: Option<(&str, &Totals)>,
    versions: usize,
) -> Vec<Finding> {
    let sections = report.program.track().map_or(0, |track| track.sections().len());
    let comparisons = versions * 2 * (report.figures.len() + sections);
    let width = width_for(CHANCE_OF_A_FALSE_FINDING / comparisons.max(1) as f64);
    let mut finder = Finder { report, totals, width, found: Vec::new() };
    finder.failures();
    if report.finished() >= FEWEST_GAMES {
        base.into_iter().for_each(|(label, base)| finder.differences(label, base));
        finder.edges("grid", &report.grid());
        finder.edges("seat", &report.seats());
        finder.levels();
        finder.trouble_spot(&Subject::Retirements, "retirements");
        finder.trouble_spot(&Subject::Blocks, "blocked moves");
        finder.unused_branches();
        finder.unused_rules_and_options();
    }
    finder.found
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Finder<'_> {
    fn say(&mut self, kind: &'static str, text: String) {
        self.found.push(Finding { kind, text });
    }

    fn strictly(&self, measure: Measure) -> Option<Estimate> {
        let sums = self.totals.sums(measure).filter(|sums| sums.games >= FEWEST_GAMES)?;
        Some(measure.estimate(sums, self.width))
    }

    fn failures(&mut self) {
        let Report { stalled, faulted, games, .. } = self.report;
        for (kind, failed, what) in
            [("stalled", stalled, "never ended"), ("faulted", faulted, "ran into a fault")]
        {
            if !failed.is_empty() {
                let all = words::count(*games as usize, "game");
                self.say(kind, format!("{} of {all} {what}.", words::thousands(failed.len())));
            }
        }
    }

    /// The best and the worst of the seats, or of the places on the grid.
    fn edges(&mut self, kind: &'static str, rivals: &[&Figure]) {
        let fair = Figure::fair_share(rivals);
        if rivals.len() < 2 || fair * (self.report.finished() as f64) < FEWEST_WINS {
            return;
        }
        let mut rivals: Vec<(&Figure, Estimate)> =
            rivals.iter().filter_map(|figure| Some((*figure, self.strictly(figure.measure)?))).collect();
        rivals.sort_by(|(_, left), (_, right)| right.value.total_cmp(&left.value));
        let is_large = |estimate: &Estimate| (estimate.value - fair).abs() >= SMALLEST_EDGE * fair;
        let best = rivals.first().filter(|(_, wins)| wins.low > fair && is_large(wins));
        // Of two, the loser's share is no news.
        let is_news = rivals.len() > 2 || best.is_none();
        let worst = rivals.last().filter(|(_, wins)| wins.high < fair && is_large(wins) && is_news);
        for (edge, only) in [(best, ""), (worst, "only ")] {
            let Some((figure, wins)) = edge else { continue };
            let (who, what) = match figure.measure {
                Measure::Seat(seat) => (format!("Seat {}, {},", seat + 1, figure.label), "games"),
                _ => (figure.label.clone(), "races"),
            };
            let (wins, fair) = match percent(wins.value) == percent(fair) {
                true => (figure.measure.show(wins.value), figure.measure.show(fair)),
                false => (percent(wins.value), percent(fair)),
            };
            self.say(kind, format!("{who} wins {only}{wins} of {what}; a fair share is {fair}."));
        }
    }

    fn levels(&mut self) {
        for (measure, level, before, after) in TOO_HIGH {
            if let Some(share) = self.strictly(measure).filter(|share| share.low > level) {
                self.say(
                    measure.key().unwrap_or_default(),
                    format!("{before} {} {after}.", percent(share.value)),
                );
            }
        }
        let is_long = self.strictly(Measure::Rounds).is_some_and(|rounds| rounds.value >= 5.0);
        if let Some(changes) =
            self.strictly(Measure::LeadChanges).filter(|changes| is_long && changes.high < 0.5)
        {
            self.say("lead_changes", format!("The lead seldom changes: {:.2} times a race.", changes.value));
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
        let worst = track.sections().iter().zip(sections).max_by_key(|(_, (count, _))| *count);
        let Some((section, (count, squares))) = worst.filter(|_| total >= FEWEST_GAMES) else { return };
        // Mishaps in one game go together, so a game is worth one observation at most.
        let share = wilson(count as f64 / total as f64, total.min(self.report.games) as f64, self.width);
        if share.low > TROUBLE_SPOT.max(2.0 * f64::from(squares) / map.counts.len() as f64) {
            self.say(
                "trouble_spot",
                format!("{} sees {} of all {what}.", section.name, percent(share.value)),
            );
        }
    }

    fn unused_branches(&mut self) {
        let (Some(track), Some(traffic)) =
            (self.report.program.track(), self.report.heat_map(&Subject::Traffic))
        else {
            return;
        };
        let games = self.report.games as f64;
        for branch in track.sections().iter().filter(|section| section.is_branch) {
            let busiest = |lane: &Vec<_>| lane.iter().map(|square| traffic.count(*square)).max().unwrap_or(0);
            let visits: u64 = branch.lanes.iter().map(busiest).sum();
            let name = &branch.name;
            if visits == 0 {
                self.say("unused_branch", format!("Nobody uses the branch \"{name}\"."));
            } else if wilson((visits as f64 / games).min(1.0), games, self.width).high < RARE_VISITS {
                let visits = words::count(visits as usize, "visit");
                self.say(
                    "unused_branch",
                    format!("Hardly anybody uses the branch \"{name}\": {visits} in all."),
                );
            }
        }
    }

    fn unused_rules_and_options(&mut self) {
        let idle = self.report.rules.iter().filter(|rule| rule.total() == 0);
        let idle: Vec<String> = idle.map(|rule| format!("`{}`", rule.rule.name)).collect();
        if !idle.is_empty() {
            let noun = if idle.len() == 1 { "rule" } else { "rules" };
            self.say(
                "unused_rule",
                format!("The {noun} {} never came into play.", words::join_some(&idle, "and")),
            );
        }
        for choice in self.report.choices.iter().filter(|choice| choice.total() >= FEWEST_GAMES) {
            let unused = choice.options.iter().filter(|(_, count)| *count == 0);
            let unused: Vec<String> = unused.map(|(label, _)| format!("\"{label}\"")).collect();
            if !unused.is_empty() {
                let unused = words::join_some(&unused, "or");
                self.say("unused_option", format!("Nobody picks {unused} at `{}`.", choice.name));
            }
        }
    }

    fn differences(&mut self, base_label: &str, base: &Totals) {
        let (label, before) = (&self.report.label, self.found.len());
        for (measure, sums, products) in &self.totals.measures {
            let other = base.sums(*measure).filter(|other| other.games.min(sums.games) >= FEWEST_GAMES);
            let (Some(other), Some(figure)) = (other, self.report.figure(*measure)) else { continue };
            let difference = measure.difference(sums, other, products, self.width);
            let (from, to) = (measure.show(other.ratio()), measure.show(sums.ratio()));
            if (difference.low > 0.0 || difference.high < 0.0) && from != to {
                let what = figure.full_label();
                self.say("difference", format!("{what}: from {from} ({base_label}) to {to} ({label})."));
            }
        }
        if self.found.len() == before {
            self.say("difference", format!("No clear difference between {base_label} and {label}."));
        }
    }
}
