//! A game that came by link. It gets a set-up of its own, and never enters the workshop, where the user's work is.

use std::path::PathBuf;

use chicane::diagnostic::Diagnostics;
use chicane::link::LinkKind;
use chicane::play::Match;

use super::PlayView;
use super::form::Form;
use crate::workshop::Workshop;

/// What is put aside while a link is open.
pub struct Visit {
    own_form: Form,
    /// The user's own game and track, when the visit began.
    own_openings: [u64; 2],
}

impl PlayView {
    /// What the link that is open holds.
    pub fn linked(&self) -> Option<&Match> {
        self.form.linked.as_ref()
    }

    /// Lays the set-up for a link's game. A race goes onto the table, after asking about an unsaved one that is there.
    pub fn begin_visit(&mut self, kind: LinkKind, play: Match, workshop: &mut Workshop) {
        self.end_visit();
        let own_form = std::mem::replace(&mut self.form, Form::of_link(play.clone()));
        self.visit = Some(Visit { own_form, own_openings: workshop.openings() });
        self.openings = workshop.openings();
        self.is_setting_up = true;
        self.online.step_back();
        self.board.fit();
        match kind {
            LinkKind::Game => {}
            LinkKind::Race => self.bring(self.guest(play, workshop), workshop),
        }
    }

    /// Whether the user has opened a game or a track since the link.
    pub fn has_left_visit(&self, workshop: &Workshop) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.own_openings != workshop.openings())
    }

    /// Brings the user's own set-up back. A race of the link's stays within reach, as the last race.
    pub fn end_visit(&mut self) {
        self.take_linked_form();
    }

    fn take_linked_form(&mut self) -> Option<Form> {
        let visit = self.visit.take()?;
        self.is_setting_up = true;
        self.board.fit();
        Some(std::mem::replace(&mut self.form, visit.own_form))
    }

    /// Ends the visit, and keeps its seats and options for when the copy of its game at `path` is opened.
    pub fn end_visit_for_copy(&mut self, path: PathBuf) {
        self.form.for_copy = self.take_linked_form().map(|linked| (path, Box::new(linked)));
    }

    /// What "the game" is to somebody who is looking at the table, or else at their own work.
    pub fn game_to_share(&mut self, workshop: &Workshop, is_in_view: bool) -> Result<Match, Diagnostics> {
        if let Some(race) = self.race_to_share().filter(|_| is_in_view) {
            return Ok(race);
        }
        let form = match &mut self.visit {
            Some(visit) if !is_in_view => &mut visit.own_form,
            Some(_) | None => &mut self.form,
        };
        if form.linked.is_none() {
            // The last version that worked is not what its author sees.
            workshop.game.sound()?;
        }
        form.suit(workshop);
        form.begin(workshop)
    }

    /// The match on the table, if all of it is here and not on a server.
    pub fn race_to_share(&self) -> Option<Match> {
        self.game()?;
        self.race.as_ref()?.feed.whole_match().cloned()
    }
}
