//! The one game loop: a [`Match`] takes commands from its seats, and gives each a view of all that it may know.
//!
//! It holds no thread, clock or file, so that a terminal, a window, a browser and a server can all drive it.

mod command;
mod first_move;
mod growing_save;
mod hosting;
mod menu;
mod places;
mod preview;
mod series;
mod story;
mod together;
mod view;
mod wire;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use command::{Action, Command};
pub use growing_save::{GrowingSave, SaveEdit, SaveUpdate};
pub use hosting::Unsaved;
pub use menu::Menu;
pub use places::{exact_place, with_plain_places};
pub use preview::{Landing, Preview};
pub use story::{MOST_CARDS_PLAYED, Passage, Voice, story};
pub use view::{Bookmark, Citation, MatchView, Question, Waiting};

use self::series::Series;
use self::together::Parts;
use crate::bots::Bots;
use crate::check::Rules;
use crate::compile::{Driver, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::odds::Odds;
use crate::record::{Detail, Game, Line, LineKind, Mover, Note, Status, Viewer};
use crate::track::Track;

/// A race or a championship, with people and bots at the table.
///
/// Whoever runs it [applies](Match::apply) people's commands, lets it [play on](Match::play_on), and hands each seat its
/// [view](Match::view). The match itself holds every secret, and so stays with them.
///
/// ```
/// use chicane::{BuiltIns, Driver, Match, Rules, Setup, Viewer, Waiting};
///
/// let mut setup = Setup::new(2, Driver::Random);
/// setup.seats[0].driver = Driver::Human;
/// let rules = Rules::open("sprint-cup", &BuiltIns)?;
/// let mut race = Match::new(&rules, rules.default_track(&BuiltIns)?, &setup)?;
/// race.play_on()?;
/// while let Some(question) = race.view(Viewer::Seat(0)).question {
///     race.apply(question.answer(0))?;
///     race.play_on()?;
/// }
/// assert_eq!(race.waiting(), Waiting::Nothing);
/// # Ok::<(), chicane::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    game: Game,
    series: Series,
    bots: Bots,
    /// Who decides for each seat just now. The game's set-up says who did at the start.
    drivers: Vec<Driver>,
    arrangement: Arrangement,
    /// Whether a server runs it, where seats can change hands.
    has_distant_seats: bool,
    /// The seat that has said that it holds the shared screen.
    uncovered: Option<usize>,
    parts: Parts,
    /// Seats and options that go back into the parts as soon as those are open again.
    answers_to_restore: Vec<(usize, usize)>,
    notes: Vec<Note>,
    /// Each time that the match went back, or began another race.
    rewinds: Vec<Rewind>,
    /// How many questions each seat has answered, or has had withdrawn.
    questions_behind: Vec<usize>,
}

/// How the people at a match sit and play. It can be changed at any time, and is not saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrangement {
    /// Whether people share a screen, which they hand over between secrets. In `together` they then answer in seat order.
    pub one_screen: bool,
    /// Whether people roll real dice, and say what they show.
    pub real_dice: bool,
    /// The same for cards and lots.
    pub real_cards: bool,
}

/// What still stood after the match went back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Rewind {
    moves: usize,
    /// The lines of the log before this move.
    log_before: usize,
}

impl From<Game> for Match {
    /// A single race, from wherever the game has got.
    fn from(game: Game) -> Self {
        Self::within(Series::new(game.setup().seed, Vec::new()), game)
    }
}

impl Match {
    /// Sets out a race on each of `tracks` in turn; with none, one game without a board. Several make a championship.
    pub fn new(
        rules: &Rules,
        tracks: impl IntoIterator<Item = Arc<Track>>,
        setup: &Setup,
    ) -> Result<Self, Diagnostics> {
        let mut tracks = tracks.into_iter();
        let game = Game::new(rules, tracks.next(), setup)?;
        let series = Series::new(setup.seed, tracks.collect());
        series.check(&game)?;
        Ok(Self::within(series, game))
    }

    fn within(series: Series, game: Game) -> Self {
        let mut play = Self {
            questions_behind: vec![0; game.setup().seats.len()],
            drivers: game.setup().seats.iter().map(|seat| seat.driver).collect(),
            game,
            series,
            bots: Bots::default(),
            arrangement: Arrangement::default(),
            has_distant_seats: false,
            uncovered: None,
            parts: Parts::default(),
            answers_to_restore: Vec::new(),
            notes: Vec::new(),
            rewinds: Vec::new(),
        };
        play.settle();
        play
    }

    /// The race in hand, secrets included. Its rules and its track are for everybody.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What players have remarked, in the order in which they did.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Pins a note to its moment. It is saved with the match.
    pub fn add_note(&mut self, note: Note) {
        self.notes.push(note);
    }

    /// How the people sit and play.
    pub fn arrangement(&self) -> Arrangement {
        self.arrangement
    }

    /// Changes how the people sit and play. Those who have answered a `together` that is still open are asked again.
    pub fn arrange(&mut self, arrangement: Arrangement) {
        if self.arrangement != arrangement {
            self.arrangement = arrangement;
            self.withdraw_questions();
            self.settle();
        }
    }

    /// What it needs next.
    pub fn waiting(&self) -> Waiting {
        if self.parts.are_open() {
            let seats = self.parts.seats_asked();
            return if seats.is_empty() { Waiting::Step } else { Waiting::People(seats) };
        }
        match self.next_mover() {
            None if self.series.has_another_race() => Waiting::NextRace,
            None => Waiting::Nothing,
            Some(mover) if !self.is_for_people(mover) => Waiting::Step,
            Some(Mover::Seat(seat)) => Waiting::People(vec![seat]),
            Some(Mover::Die | Mover::Draw) => Waiting::Entry,
        }
    }

    fn next_mover(&self) -> Option<Mover> {
        match self.game.status() {
            Status::Decision { seat } => Some(Mover::Seat(seat)),
            Status::Chance if self.game.is_rolling() => Some(Mover::Die),
            Status::Chance => Some(Mover::Draw),
            Status::Over => None,
        }
    }

    /// Whether people are asked for such a move, so that undo stops there too.
    fn is_for_people(&self, mover: Mover) -> bool {
        match mover {
            Mover::Seat(seat) => self.drivers[seat] == Driver::Human,
            Mover::Die => self.arrangement.real_dice,
            Mover::Draw => self.arrangement.real_cards,
        }
    }

    fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.game.setup().seats.len()).filter(|seat| self.is_for_people(Mover::Seat(*seat)))
    }

    /// Makes one move that needs no person: a bot's choice, or a die or a card by the seed. Says whether there was one.
    ///
    /// A fault in the rules leaves the match just before it.
    pub fn step(&mut self) -> Result<bool, Diagnostic> {
        if self.waiting() != Waiting::Step {
            return Ok(false);
        }
        let made = match self.game.status() {
            Status::Decision { seat } => match self.bots.choose(&self.game, self.drivers[seat]) {
                Some(option) => self.game.choose(option),
                None => self.play_held_answer(seat),
            },
            Status::Chance if self.plays_parts_apart() => self.game.roll_apart(),
            Status::Chance | Status::Over => self.game.roll(),
        };
        self.settle();
        made.map(|()| true)
    }

    /// Takes [steps](Match::step) until people are needed, or the race is over.
    pub fn play_on(&mut self) -> Result<(), Diagnostic> {
        while self.step()? {}
        Ok(())
    }

    /// Takes [steps](Match::step) until as much has happened as can be taken in at a glance: a throw of the dice, a move,
    /// or one seat's choices. It takes at least one, and stops early once `has_time` says no.
    pub fn play_a_glance(&mut self, mut has_time: impl FnMut() -> bool) -> Result<(), Diagnostic> {
        let mut read = self.end_of_log();
        let mut has_rolled = false;
        let mut chooser = None;
        while self.step()? && has_time() {
            let (lines, end) = self.game.log_from(Viewer::Onlooker, read);
            read = end;
            has_rolled |= lines.iter().any(|line| line.kind == LineKind::Roll);
            chooser =
                lines.iter().rfind(|line| line.kind == LineKind::Choice).map_or(chooser, |line| line.seat);
            let is_another_s_choice = matches!(self.next_mover(), Some(Mover::Seat(seat)) if chooser.is_some_and(|chooser| chooser != seat));
            // Dice that are thrown together are shown together.
            if lines.iter().any(Line::is_journey)
                || has_rolled && !self.game.is_rolling()
                || is_another_s_choice
            {
                break;
            }
        }
        Ok(())
    }

    fn end_of_log(&self) -> usize {
        self.game.log_from(Viewer::Onlooker, usize::MAX).1
    }

    /// Brings all that depends on the game's pause up to date.
    fn settle(&mut self) {
        self.settle_parts();
        if let Waiting::People(seats) = self.waiting() {
            self.uncovered = self.uncovered.filter(|seat| seats.contains(seat));
        }
    }

    /// The game in which `seat` has a question to answer.
    fn asking(&self, seat: usize) -> Option<&Game> {
        if self.parts.are_open() {
            return self.parts.asking(seat);
        }
        let is_asked =
            self.game.status() == Status::Decision { seat } && self.is_for_people(Mover::Seat(seat));
        is_asked.then_some(&self.game)
    }

    /// Whose view a screen shows that everybody shares.
    ///
    /// That is everything if only bots play. Of several people with secrets, it is the one who is choosing, once they have
    /// said with [`Action::Uncover`] that the screen is theirs, and otherwise nobody's.
    pub fn screen(&self) -> Viewer {
        match (self.audience(), self.first_asked()) {
            (Viewer::Onlooker, Some(seat)) if self.hand_over_to().is_none() => Viewer::Seat(seat),
            (audience, _) => audience,
        }
    }

    /// Whose log may stay on a shared screen: the referee's if only bots play, and an onlooker's if several people do.
    pub fn audience(&self) -> Viewer {
        let mut people = self.people();
        match (people.next(), people.next()) {
            (None, _) => Viewer::Referee,
            (Some(seat), None) => Viewer::Seat(seat),
            (Some(_), Some(_)) => Viewer::Onlooker,
        }
    }

    fn first_asked(&self) -> Option<usize> {
        self.people().find(|seat| self.asking(*seat).is_some())
    }

    fn hand_over_to(&self) -> Option<usize> {
        let is_shared = self.arrangement.one_screen && self.audience() == Viewer::Onlooker;
        self.first_asked()
            .filter(|seat| is_shared && self.game.has_secrets() && self.uncovered != Some(*seat))
    }

    /// The odds of an option of the question that `seat` has in hand, from what that seat may know.
    pub fn odds(&self, seat: usize, option: usize) -> Option<Odds> {
        crate::odds::odds(self.asking(seat)?, option)
    }

    /// The sentence of each rule that is in force.
    pub fn rules_in_force(&self) -> Vec<String> {
        let rules = self.game.program().rule_summaries().into_iter();
        rules.filter(|(_, in_force)| *in_force).map(|(rule, _)| rule.sentence).collect()
    }
}

impl<Place> Line<Place> {
    /// Whether a piece travels in this line, rather than being put down.
    #[doc(hidden)]
    pub fn is_journey(&self) -> bool {
        matches!(&self.detail, Detail::Path(path) if path.len() > 1)
    }

    /// Whether stepping through a game stops at this line.
    #[doc(hidden)]
    pub fn is_landmark(&self) -> bool {
        self.is_journey() || matches!(self.kind, LineKind::Roll | LineKind::Choice)
    }
}
