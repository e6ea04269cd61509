//! Previews and odds. The thinkers find them, one at a time for each connection.

use chicane::Match;
use chicane_protocol::{Refusal, RefusalKind, Reply};

use super::{ConnectionId, Event, Table, unavailable};
use crate::outbox::answer;

#[derive(Clone, Copy)]
pub struct Lookup {
    /// That of its request.
    pub id: u32,
    pub question: usize,
    pub option: usize,
    pub wanted: Wanted,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Preview,
    Odds,
}

impl Lookup {
    fn find(self, play: &Match, seat: usize) -> Reply {
        let Self { question, option, .. } = self;
        match self.wanted {
            Wanted::Preview => Reply::Preview { question, option, preview: play.preview(seat, option) },
            Wanted::Odds => Reply::Odds { question, option, odds: play.odds(seat, option) },
        }
    }
}

impl Table {
    pub(super) fn look_up(&mut self, from: ConnectionId, lookup: Lookup) -> Result<(), Refusal> {
        self.seat_asked(from, lookup.question, lookup.option)?;
        let Some(client) = self.clients.get_mut(&from) else { return Ok(()) };
        if client.lookups.len() >= self.services.limits.lookups {
            return Err(Refusal::new(
                RefusalKind::TooFast,
                "The server is still working out what you asked before.",
            ));
        }
        client.lookups.push_back(lookup);
        if client.lookups.len() == 1 {
            self.begin_lookup(from);
        }
        Ok(())
    }

    /// The first of a connection's lookups stays in its queue while a thinker has it.
    fn begin_lookup(&mut self, to: ConnectionId) {
        let Some(&lookup @ Lookup { id, question, option, .. }) = self.clients[&to].lookups.front() else {
            return;
        };
        match self.seat_asked(to, question, option) {
            Ok(seat) => {
                let (play, table) = (self.play.clone(), self.events.clone());
                let hand_in = move |reply| drop(table.send(Event::LookedUp { to, id, reply }));
                self.services.lookups.run(move || lookup.find(&play, seat), hand_in);
            }
            Err(refusal) => self.answer_lookup(to, id, Err(refusal)),
        }
    }

    pub(super) fn finish_lookup(&mut self, to: ConnectionId, id: u32, reply: Option<Reply>) {
        self.answer_lookup(to, id, reply.ok_or_else(unavailable));
    }

    fn answer_lookup(&mut self, to: ConnectionId, id: u32, outcome: Result<Reply, Refusal>) {
        let Some(client) = self.clients.get_mut(&to) else { return };
        client.outbox.send(&[answer(id, outcome)]);
        client.lookups.pop_front();
        self.begin_lookup(to);
    }
}
