//! People's choices, and taking them back.

use chicane::{Action, Command, Diagnostics, Waiting};
use chicane_protocol::{Fault, Holder, Phase, Refusal, RefusalKind};

use super::state::Vote;
use super::{ConnectionId, Table, invalid, not_now};

impl Table {
    pub(super) fn expect_playing(&self) -> Result<(), Refusal> {
        match self.state.phase {
            Phase::Playing => Ok(()),
            Phase::Gathering => Err(not_now("The game has not begun yet.")),
            Phase::Over | Phase::Ended => Err(not_now("The game is over.")),
        }
    }

    /// The sender's seat, if it is being asked this question and that has such an option.
    pub(super) fn seat_asked(
        &self,
        from: ConnectionId,
        question: usize,
        option: usize,
    ) -> Result<usize, Refusal> {
        let seat = self.seat(from)?;
        // Each screen is brought up to date after every change, so it has the question in hand.
        let asked = self.clients[&from].screen.as_ref().and_then(|screen| screen.question());
        match asked.filter(|asked| asked.id == question) {
            None => Err(Refusal::new(RefusalKind::Stale, "That question is no longer being asked.")),
            Some(asked) if option >= asked.decision.options.len() => Err(invalid("There is no such option.")),
            Some(_) => Ok(seat),
        }
    }

    pub(super) fn choose(
        &mut self,
        from: ConnectionId,
        question: usize,
        option: usize,
    ) -> Result<(), Refusal> {
        let seat = self.seat_asked(from, question, option)?;
        if let Err(errors) = self.play.apply(Command::by_seat(seat, Action::Choose(option))) {
            return Err(self.refusal_for_fault(&errors));
        }
        self.change_course();
        Ok(())
    }

    /// A person has changed the match, so what the bots were thinking, a vote and a halt no longer apply.
    pub(super) fn change_course(&mut self) {
        self.thinking.discard();
        self.state.vote = None;
        self.state.is_halted = false;
        self.views_have_changed();
    }

    /// The match no longer has the moves from this one on, or is in another race.
    pub(super) fn begin_record_again_at(&mut self, moves: usize) {
        self.stored.keep_only(moves);
        self.clients.values_mut().for_each(|client| client.screen = None);
        self.change_course();
    }

    pub(super) fn ask_to_take_back(&mut self, from: ConnectionId) -> Result<(), Refusal> {
        let seat = self.seat(from)?;
        self.expect_playing()?;
        if self.state.vote.is_some() {
            return Err(not_now("Somebody has asked to take a move back already."));
        }
        if !self.can_take_back(seat) {
            return Err(not_now("You have nothing to take back just now."));
        }
        let is_another_person =
            |other: &usize| *other != seat && matches!(self.state.holders[*other], Holder::Person(_));
        let awaited = (0..self.state.holders.len()).filter(is_another_person).collect();
        self.state.votes_held += 1;
        self.state.vote = Some(Vote { seat, awaited });
        self.count_the_votes();
        Ok(())
    }

    pub(super) fn consent(&mut self, from: ConnectionId, number: u32, agrees: bool) -> Result<(), Refusal> {
        let seat = self.seat(from)?;
        let Some(vote) = self.state.vote.as_mut().filter(|_| number == self.state.votes_held) else {
            return Err(Refusal::new(
                RefusalKind::Stale,
                "Nobody is asking to take that move back any more.",
            ));
        };
        if agrees {
            vote.awaited.retain(|awaited| *awaited != seat);
            self.count_the_votes();
        } else {
            self.state.vote = None;
        }
        Ok(())
    }

    /// Not while bots are playing, since the choice that is meant could pass from a `together` into the game meanwhile.
    pub(super) fn can_take_back(&self, seat: usize) -> bool {
        let is_at_rest = self.play.waiting() != Waiting::Step || self.state.is_halted;
        self.state.phase == Phase::Playing
            && is_at_rest
            && (self.holds_answer(seat) || self.last_move(seat).is_some())
    }

    fn holds_answer(&self, seat: usize) -> bool {
        self.play.unsaved().answers.iter().any(|(answerer, _)| *answerer == seat)
    }

    fn last_move(&self, seat: usize) -> Option<usize> {
        let game = self.play.game();
        (0..game.moves_made()).rev().find(|index| game.mover(*index) == Some(seat))
    }

    fn count_the_votes(&mut self) {
        let Some(Vote { seat, .. }) = self.state.vote.take_if(|vote| vote.awaited.is_empty()) else { return };
        let mut unsaved = self.play.unsaved();
        if let Some(held) = unsaved.answers.iter().rposition(|(answerer, _)| *answerer == seat) {
            unsaved.answers.remove(held);
            unsaved.questions[seat] += 1;
            self.play.resume(&self.state.drivers(), &unsaved);
            self.change_course();
        } else if let Some(moves) = self.last_move(seat) {
            self.play.apply(Command::by_host(Action::GoTo(moves))).expect("the host can always go back");
            self.begin_record_again_at(moves);
            let race = self.play.race();
            for pinned in self.notes.iter_mut().filter(|pinned| pinned.note.race == race) {
                pinned.note.moves_made = pinned.note.moves_made.min(moves);
            }
            self.notes_have_changed();
        }
    }

    /// Keeps a fault for when the game is over.
    pub(super) fn note_fault(&mut self, errors: &Diagnostics) {
        let first = errors.0.first().map_or("", |error| &error.message);
        let message = format!("The rules have run into a fault: {first}.");
        self.state.fault = Some(Fault { message, details: Some(errors.to_string()) });
    }

    /// As much of the latest fault as may be told.
    pub(super) fn fault(&self) -> Option<Fault> {
        let whole = self.state.fault.as_ref()?;
        if self.state.is_finished() || !self.play.conceals_anything() {
            return Some(whole.clone());
        }
        let message = "The rules have run into a fault. Its message could give a secret away, \
                       so it is shown once the host has ended the game.";
        Some(Fault { message: message.to_owned(), details: None })
    }

    pub(super) fn refusal_for_fault(&mut self, errors: &Diagnostics) -> Refusal {
        self.note_fault(errors);
        let Fault { message, details } = self.fault().expect("one has just been noted");
        Refusal { kind: RefusalKind::Rules, message, details }
    }
}
