//! The work of the table: bots and dice playing on, and what an option may lead to.

use serde::{Deserialize, Serialize};

use super::{Environment, Task};
use crate::bots::Bots;
use crate::compile::Driver;
use crate::diagnostic::Diagnostic;
use crate::odds::Odds;
use crate::play::{Action, Command, Match, Preview, Waiting};
use crate::record::{Status, Viewer};

/// However fast the bots go, the table is shown again after this long.
const LONGEST_SPELL_SECONDS: f64 = 0.12;

/// Lets bots and dice play for one spell. Its progress is the share of their training that the bots have done.
#[derive(Serialize, Deserialize)]
pub struct PlayOn {
    #[serde(with = "crate::wire")]
    pub play: Match,
    /// Whether they go on after as much as can be taken in at a glance.
    pub is_hurried: bool,
    /// The seats whose people have left their qualifying runs to a bot.
    pub left_to_bot: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Played {
    #[serde(with = "crate::wire")]
    pub play: Match,
    /// What stopped them.
    pub fault: Option<Diagnostic>,
}

impl PlayOn {
    /// Whether qualifying can go on, with a bot choosing for these seats.
    pub fn has_work_for_stand_in(play: &Match, seats: &[usize]) -> bool {
        let is_asked = matches!(play.game().status(), Status::Decision { seat } if seats.contains(&seat));
        !seats.is_empty()
            && (is_asked || play.waiting() == Waiting::Step)
            && play.game().view(Viewer::Onlooker).is_qualifying
    }

    /// Plays for the seats that are left to a bot, and for the bots and the dice.
    fn stand_in(&mut self, has_time: impl Fn() -> bool) -> Result<(), Diagnostic> {
        let mut bots = Bots::default();
        while has_time() && Self::has_work_for_stand_in(&self.play, &self.left_to_bot) {
            if let (false, Status::Decision { seat }) = (self.play.step()?, self.play.game().status()) {
                let option = bots.choose(self.play.game(), Driver::Quick).unwrap_or(0);
                let choice = Command::by_seat(seat, Action::Choose(option));
                self.play.apply(choice).map_err(|mut faults| faults.0.swap_remove(0))?;
            }
        }
        Ok(())
    }

    fn play_a_spell(&mut self, has_time: impl Fn() -> bool) -> Result<(), Diagnostic> {
        self.play.play_a_glance(&has_time)?;
        while self.is_hurried && self.play.waiting() == Waiting::Step && has_time() {
            self.play.play_a_glance(&has_time)?;
        }
        Ok(())
    }
}

impl Task for PlayOn {
    type Progress = f32;
    type Output = Played;

    fn run(mut self, environment: &Environment<'_, f32>) -> Played {
        Bots::train_table(self.play.game(), environment.tell);
        let end = (environment.seconds)() + LONGEST_SPELL_SECONDS;
        let has_time = || (environment.seconds)() < end;
        let played = match Self::has_work_for_stand_in(&self.play, &self.left_to_bot) {
            true => self.stand_in(has_time),
            false => self.play_a_spell(has_time),
        };
        Played { play: self.play, fault: played.err() }
    }
}

/// The odds of an option of the question that a seat has in hand.
#[derive(Serialize, Deserialize)]
pub struct CountOdds {
    #[serde(with = "crate::wire")]
    pub play: Match,
    pub seat: usize,
    pub option: usize,
}

impl Task for CountOdds {
    type Progress = ();
    type Output = Option<Odds>;

    fn run(self, _: &Environment<'_, ()>) -> Option<Odds> {
        self.play.odds(self.seat, self.option)
    }
}

/// Where such an option may lead on the board.
#[derive(Serialize, Deserialize)]
pub struct FindPreview {
    #[serde(with = "crate::wire")]
    pub play: Match,
    pub seat: usize,
    pub option: usize,
}

impl Task for FindPreview {
    type Progress = ();
    type Output = Option<Preview>;

    fn run(self, _: &Environment<'_, ()>) -> Option<Preview> {
        self.play.preview(self.seat, self.option)
    }
}
