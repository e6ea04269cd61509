//! The part of a report that is promised to programs.

use super::{Estimate, Finding, Measure, Report, to_html, to_json, to_text};
use crate::diagnostic::Diagnostic;

/// What a [`Playtest`](super::Playtest) has shown.
#[derive(Clone, Debug)]
pub struct Summary {
    reports: [Report; 1],
}

impl Summary {
    pub(super) fn of(report: Report) -> Self {
        Self { reports: [report] }
    }

    fn report(&self) -> &Report {
        &self.reports[0]
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.report().games
    }

    /// How many of them neither stalled nor ran into a fault. The figures cover these.
    pub fn finished(&self) -> u64 {
        self.report().finished()
    }

    /// The seed of the first game that did not finish, and why it did not.
    pub fn first_failure(&self) -> Option<(u64, &Diagnostic)> {
        let (number, why) = self.report().first_failure.as_ref()?;
        Some((self.report().seed_of_game(*number), why))
    }

    /// A figure by its name in the JSON, such as `rounds` or `retiring`, if it applies to the game.
    pub fn figure(&self, name: &str) -> Option<Estimate> {
        let figure = self.report().figures.iter().find(|figure| figure.key.as_deref() == Some(name))?;
        Some(figure.estimate)
    }

    /// The share of games that a seat wins, counting seats from 0.
    pub fn wins(&self, seat: usize) -> Option<Estimate> {
        Some(self.report().figure(Measure::Seat(seat))?.estimate)
    }

    /// What a designer should know.
    pub fn findings(&self) -> &[Finding] {
        &self.report().findings
    }

    /// Everything, as `chicane simulate` prints it.
    pub fn to_text(&self) -> String {
        to_text(&self.reports)
    }

    /// Everything, as `chicane simulate --json` prints it.
    pub fn to_json(&self) -> String {
        to_json(&self.reports)
    }

    /// Everything, as one web page.
    pub fn to_html(&self) -> String {
        to_html(&self.reports)
    }
}
