//! What a designer should know, in plain words.
//!
//! A report makes dozens of comparisons, so at 95% each some would come up by luck. Each is made with a wider
//! interval, such that a whole report errs less than once in a hundred; and it must be large enough to matter.

mod balance;
mod unused;

use serde::{Deserialize, Serialize};

use super::statistics::width_for;
use super::totals::Pairing;
use super::trial::Trial;
use super::{Estimate, Report};
use crate::diagnostic::words;
use crate::wire::Word;

const CHANCE_OF_A_FALSE_FINDING: f64 = 0.01;
/// Nothing is concluded from fewer games.
const FEWEST_GAMES: u64 = 50;
/// The standard errors by which other bots must bear a finding out, or go against it: 95%, on one side.
const CHECKING_WIDTH: f64 = 1.645;

/// Something that a playtest has shown and a designer should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// A word for scripts, such as `grid`.
    #[serde(with = "crate::wire")]
    pub kind: Word,
    /// A sentence for people. Its wording may change.
    pub text: String,
    /// What weaker and then stronger bots made of it, if they have played.
    #[doc(hidden)]
    pub verdicts: [Option<Verdict>; 2],
    /// What it says, in a form that is the same in another playtest which says so too.
    claims: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Holds,
    Unclear,
    Fails,
}

/// How much a playtest must show for something to be said.
#[derive(Clone, Copy, PartialEq)]
enum Standard {
    /// Enough to tell the designer, with an interval of this many standard errors.
    Strict(f64),
    /// Enough to bear out what was found with other bots.
    Likely,
    /// Only that it is not ruled out.
    Possible,
}

/// One version's games, as they are searched.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub report: &'a Report,
    pub trial: &'a Trial,
    pub base: Option<&'a Pairing<'a>>,
}

struct Finder<'a> {
    report: &'a Report,
    trial: &'a Trial,
    standard: Standard,
    found: Vec<Finding>,
}

impl Finding {
    /// The sentence, followed by whether it holds with weaker and stronger bots where that has been tried.
    pub fn in_full(&self) -> String {
        let remark = match self.verdicts {
            [Some(Verdict::Holds), Some(Verdict::Holds)] => "Holds with weaker and stronger bots".to_owned(),
            [Some(weaker), Some(stronger)] => {
                format!("With weaker bots: {}; with stronger: {}", weaker.in_words(), stronger.in_words())
            }
            [None, _] | [_, None] => return self.text.clone(),
        };
        format!("{} ({remark}.)", self.text)
    }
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

    /// Whether other bots could bear it out. That two versions do not differ is not such a claim.
    pub(super) fn can_be_checked(&self) -> bool {
        !self.claims.is_empty()
    }
}

impl Verdict {
    /// For scripts.
    pub fn word(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Unclear => "unclear",
            Self::Fails => "fails",
        }
    }

    fn in_words(self) -> &'static str {
        if self == Self::Fails { "does not hold" } else { self.word() }
    }
}

impl Evidence<'_> {
    /// `versions` is how many the playtest has, all of which are searched.
    pub fn findings(self, versions: usize) -> Vec<Finding> {
        let sections = self.report.program.track().map_or(0, |track| track.sections().len());
        let starts: usize = self.report.factors.iter().map(|factor| factor.values.len()).sum();
        let comparisons = versions * 2 * (self.report.figures.len() + sections + starts);
        self.search(Standard::Strict(width_for(CHANCE_OF_A_FALSE_FINDING / comparisons.max(1) as f64)))
    }

    /// What these games say of each of the findings of others.
    pub fn verdicts(self, findings: &[Finding]) -> Vec<Option<Verdict>> {
        let [likely, possible] = [Standard::Likely, Standard::Possible].map(|standard| self.search(standard));
        let verdict = |finding: &Finding| {
            let is_among = |others: &[Finding]| {
                let alike = || others.iter().filter(|other| other.kind == finding.kind);
                finding.claims.iter().all(|claim| alike().any(|other| other.claims.contains(claim)))
            };
            if is_among(&likely) {
                Verdict::Holds
            } else if is_among(&possible) || self.report.finished() < FEWEST_GAMES {
                Verdict::Unclear
            } else {
                Verdict::Fails
            }
        };
        findings.iter().map(|finding| finding.can_be_checked().then(|| verdict(finding))).collect()
    }

    fn search(self, standard: Standard) -> Vec<Finding> {
        let Self { report, trial, base } = self;
        let mut finder = Finder { report, trial, standard, found: Vec::new() };
        finder.failures();
        if report.finished() >= FEWEST_GAMES {
            base.into_iter().for_each(|base| finder.differences(base));
            finder.edges();
            finder.levels();
            finder.trouble_spots();
            finder.unused_branches();
            finder.unused_rules_and_options();
        }
        finder.found
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Finder<'_> {
    fn say(&mut self, kind: &'static str, claims: impl IntoIterator<Item = String>, text: String) {
        self.found.push(Finding { kind, text, verdicts: [None; 2], claims: claims.into_iter().collect() });
    }

    fn is_strict(&self) -> bool {
        matches!(self.standard, Standard::Strict(_))
    }

    /// The interval whose `low` must be above a level, or whose `high` below it, for that to be said.
    fn bounds(&self, with_width: impl FnOnce(f64) -> Option<Estimate>) -> Option<Estimate> {
        match self.standard {
            Standard::Strict(width) => with_width(width),
            Standard::Likely => with_width(CHECKING_WIDTH),
            Standard::Possible => {
                with_width(CHECKING_WIDTH).map(|it| Estimate { low: it.high, high: it.low, ..it })
            }
        }
    }

    fn failures(&mut self) {
        let Report { stalled, faulted, games, .. } = self.report;
        for (kind, failed, what) in
            [("stalled", stalled, "never ended"), ("faulted", faulted, "ran into a fault")]
        {
            if !failed.is_empty() {
                let all = words::count(*games as usize, "game");
                self.say(
                    kind,
                    [String::new()],
                    format!("{} of {all} {what}.", words::thousands(failed.len())),
                );
            }
        }
    }

    fn differences(&mut self, base: &Pairing) {
        let (label, base_label, before) = (&self.report.label, base.base_label, self.found.len());
        for figure in &self.report.figures {
            let measure = figure.measure;
            let sums = [base.base, base.own]
                .map(|totals| totals.sums(measure).filter(|sums| sums.games >= FEWEST_GAMES));
            let ([Some(from), Some(to)], Some(difference)) =
                (sums, self.bounds(|width| base.difference(measure, width)))
            else {
                continue;
            };
            let (from, to) = (measure.show(from.ratio()), measure.show(to.ratio()));
            for (is_so, way) in [(difference.low > 0.0, "up"), (difference.high < 0.0, "down")] {
                if is_so && (from != to || !self.is_strict()) {
                    let what = figure.full_label();
                    let text = format!("{what}: from {from} ({base_label}) to {to} ({label}).");
                    self.say("difference", [format!("{measure:?} {way}")], text);
                }
            }
        }
        if self.found.len() == before {
            self.say("difference", [], format!("No clear difference between {base_label} and {label}."));
        }
    }
}
