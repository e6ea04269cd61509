//! Findings of what the game offers and nobody uses. What the rules never offer is no news.

use super::{FEWEST_GAMES, Finder};
use crate::diagnostic::words;
use crate::playtest::Subject;
use crate::playtest::statistics::wilson;

/// A branch is as good as unused below this many visits a game.
const RARE_VISITS: f64 = 0.02;

impl Finder<'_> {
    fn is_often(&self, offers: u64) -> bool {
        offers >= if self.is_strict() { FEWEST_GAMES } else { 0 }
    }

    pub fn unused_branches(&mut self) {
        let (Some(track), Some(traffic)) =
            (self.report.program.track(), self.report.heat_map(&Subject::Traffic))
        else {
            return;
        };
        let games = self.report.games as f64;
        for (index, branch) in track.sections().iter().enumerate().filter(|(_, section)| section.is_branch) {
            let busiest = |lane: &Vec<_>| lane.iter().map(|square| traffic.count(*square)).max().unwrap_or(0);
            let visits: u64 = branch.lanes.iter().map(busiest).sum();
            let rate = self.bounds(|width| Some(wilson((visits as f64 / games).min(1.0), games, width)));
            let name = &branch.name;
            let text = match visits {
                _ if !self.is_often(self.trial.counts.invitations.get(index)) => continue,
                0 => format!("Nobody uses the branch \"{name}\"."),
                _ if rate.is_some_and(|rate| rate.high < RARE_VISITS) => {
                    format!(
                        "Hardly anybody uses the branch \"{name}\": {} in all.",
                        words::count(visits as usize, "visit")
                    )
                }
                _ => continue,
            };
            self.say("unused_branch", [name.clone()], text);
        }
    }

    pub fn unused_rules_and_options(&mut self) {
        let idle = self.report.rules.iter().filter(|rule| rule.total() == 0 && !rule.changes_a_mark);
        let idle: Vec<String> = idle.map(|rule| format!("`{}`", rule.rule.name)).collect();
        if !idle.is_empty() {
            let noun = if idle.len() == 1 { "rule" } else { "rules" };
            let text = format!("The {noun} {} never came into play.", words::join_some(&idle, "and"));
            self.say("unused_rule", idle, text);
        }
        for choice in &self.report.choices {
            let unused = choice.shunned.iter().filter(|(_, offers)| self.is_often(*offers));
            let unused: Vec<String> = unused.map(|(label, _)| format!("\"{label}\"")).collect();
            if !unused.is_empty() {
                let text = format!("Nobody picks {} at `{}`.", words::join_some(&unused, "or"), choice.name);
                self.say(
                    "unused_option",
                    unused.iter().map(|label| format!("{label} {}", choice.name)),
                    text,
                );
            }
        }
    }
}
