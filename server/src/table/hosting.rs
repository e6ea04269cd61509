//! What only the host can do.

use std::collections::BTreeSet;

use chicane::random::fresh_seed;
use chicane::{Action, Command, Driver, Seat, Waiting};
use chicane_protocol::{Design, Holder, PersonId, Phase, Refusal, RefusalKind};

use super::state::{Start, driver};
use super::storing::{json, set_out, try_out};
use super::{ConnectionId, Table, invalid, not_now, unplayable};
use crate::store::Change;

impl Table {
    pub(super) fn for_host(&mut self, from: ConnectionId) -> Result<&mut Self, Refusal> {
        match self.person(from) {
            Ok(PersonId::HOST) => Ok(self),
            _ => Err(Refusal::new(RefusalKind::NotAllowed, "Only the host can do that.")),
        }
    }

    pub(super) fn start(&mut self, bot: Driver) -> Result<(), Refusal> {
        if self.state.phase != Phase::Gathering {
            return Err(Refusal::new(RefusalKind::Stale, "This game has begun already."));
        }
        expect_bot(bot)?;
        let bot = Holder::Bot(bot);
        let holders =
            self.state.holders.iter().map(|holder| if *holder == Holder::Free { bot } else { *holder });
        let holders: Vec<Holder> = holders.collect();
        let start = Start { seed: fresh_seed(), seats: self.named_seats(&holders) };
        self.play = set_out(&self.design, Some(&start), &self.services.limits).map_err(unplayable)?;
        self.state.holders = holders;
        self.state.start = Some(start);
        self.state.phase = Phase::Playing;
        self.play.resume(&self.state.drivers(), &self.state.unsaved);
        self.change_course();
        tracing::info!(table = self.id, game = self.state.game, "begun");
        Ok(())
    }

    /// People's seats take their names. A bot's gives way, since the log must tell all seats apart.
    pub(super) fn named_seats(&self, holders: &[Holder]) -> Vec<Seat> {
        let person = |holder: &Holder| match holder {
            Holder::Person(PersonId(person)) => Some(self.state.people[*person].name.clone()),
            Holder::Free | Holder::Bot(_) => None,
        };
        let mut taken: BTreeSet<String> = holders.iter().filter_map(person).collect();
        let mut seats = self.design.seats.clone();
        for (seat, holder) in seats.iter_mut().zip(holders) {
            seat.driver = driver(*holder);
            let numbered = (2..).map(|number| format!("{} {number}", seat.name));
            let mut names = [seat.name.clone()].into_iter().chain(numbered);
            let name = person(holder).or_else(|| names.find(|name| taken.insert(name.clone())));
            seat.name = name.unwrap_or_default();
        }
        seats
    }

    pub(super) fn hand_seat(&mut self, seat: usize, to: Holder) -> Result<(), Refusal> {
        if self.holder(seat)? == to {
            return Ok(());
        }
        match to {
            Holder::Free => {}
            Holder::Bot(bot) => expect_bot(bot)?,
            Holder::Person(person) => {
                let member = self
                    .state
                    .people
                    .get(person.0)
                    .ok_or_else(|| invalid("There is no such person here."))?;
                if self.state.seat_of(person).is_some() {
                    return Err(invalid(format!("{} has a seat already.", member.name)));
                }
            }
        }
        self.give_seat(seat, to);
        Ok(())
    }

    pub(super) fn begin_race(&mut self, race: usize) -> Result<(), Refusal> {
        self.expect_playing()?;
        if race <= self.play.race() {
            return Err(Refusal::new(RefusalKind::Stale, "That race has begun already."));
        }
        if race != self.play.race() + 1 || self.play.waiting() != Waiting::NextRace {
            return Err(not_now("That race is not waiting to begin."));
        }
        if let Err(errors) = self.play.apply(Command::by_host(Action::NextRace)) {
            return Err(self.refusal_for_fault(&errors));
        }
        self.begin_record_again_at(0);
        Ok(())
    }

    pub(super) fn end(&mut self, game: u32) -> Result<(), Refusal> {
        self.expect_game(game)?;
        if !self.state.is_finished() {
            self.expect_playing()?;
            self.state.phase = Phase::Ended;
            self.state.vote = None;
            self.thinking.discard();
            self.views_have_changed();
            tracing::info!(table = self.id, game, "ended by its host");
        }
        Ok(())
    }

    pub(super) fn restart(&mut self, game: u32, design: Design) -> Result<(), Refusal> {
        self.expect_game(game)?;
        if game >= self.services.limits.games {
            return Err(Refusal::new(
                RefusalKind::Full,
                format!("This table has had its {game} games. Open another."),
            ));
        }
        let play = try_out(&design, &self.services)?;
        if self.state.start.is_some() {
            self.changes.push(Change::Save { game, text: self.save_with_notes() });
        }
        self.state = self.state.before_next_game(&design);
        self.changes.push(Change::Game { number: self.state.game, design: json(&design) });
        self.design = design;
        self.play = play;
        self.notes.clear();
        self.begin_record_again_at(0);
        Ok(())
    }

    pub(super) fn save(&self, game: u32) -> Result<String, Refusal> {
        if !self.state.saves().contains(&game) {
            return Err(not_now(
                "A save shows every hand and the dice to come, so the game must be over or ended first.",
            ));
        }
        if game == self.state.game {
            Ok(self.save_with_notes())
        } else {
            Ok(self.services.store.save(self.id, game)?)
        }
    }

    fn save_with_notes(&self) -> String {
        let mut play = self.play.clone();
        self.notes.iter().for_each(|pinned| play.add_note(pinned.note.clone()));
        play.save()
    }

    fn expect_game(&self, game: u32) -> Result<(), Refusal> {
        let stale = || Refusal::new(RefusalKind::Stale, "That game is no longer on the table.");
        (game == self.state.game).then_some(()).ok_or_else(stale)
    }
}

fn expect_bot(driver: Driver) -> Result<(), Refusal> {
    if driver == Driver::Human { Err(invalid("Say which bot is to play.")) } else { Ok(()) }
}
