//! One game on the table: it moves the game on, and keeps what the panels show of it.

use std::sync::Arc;

use chicane::bots::Bots;
use chicane::compile::Driver;
use chicane::diagnostic::Diagnostic;
use chicane::record::{Championship, Game, Line, Status, TableView, Viewer};
use egui::{Color32, Context};

use super::lineage::Lineage;
use super::pace::{self, Manner, Speed};
use super::question::Question;
use super::request::Move;
use super::season::Season;
use super::stage::Stage;
use crate::board::Board;
use crate::document::next_revision;
use crate::job::Job;
use crate::look::props::Token;
use crate::look::theme::seat_colour;
use crate::timer;
use crate::workshop::Workshop;

/// Bots are stopped each time that they have made this many moves, in case their game has no end.
const MOVES_BETWEEN_PAUSES: usize = 50_000;

pub struct Sitting {
    pub game: Game,
    pub board: Option<Arc<Board>>,
    pub lineage: Lineage,
    pub season: Option<Season>,
    /// Whose secrets are on screen. `view` and `log` hold no others.
    pub viewer: Viewer,
    pub view: TableView,
    pub log: Vec<Line>,
    /// The decision in hand, if it is a person's and they may be shown it.
    pub question: Option<Question>,
    /// The championship with this race counted, once it is over.
    pub points: Option<Championship>,
    pub stage: Stage,
    /// Why the last move could not be made.
    pub fault: Option<Diagnostic>,
    /// Whether it came from a save or the lab, and not from the set-up.
    pub is_guest: bool,
    /// The revision that a person's latest move made, until the race is saved or over.
    pub unsaved: Option<u64>,
    pub is_paused: bool,
    pub is_result_hidden: bool,
    /// Whether the next beat is played even step by step.
    owes_a_beat: bool,
    /// The seat that has lifted the cover.
    uncovered: Option<usize>,
    /// How far the game's log has been read.
    read: usize,
    bots: Bots,
    beat: Option<Job<(Game, Option<Diagnostic>)>>,
}

impl Sitting {
    pub fn new(game: Game, season: Option<Season>, workshop: &Workshop) -> Self {
        let board = game.track().map(|track| Board::for_play(Arc::clone(track), game.rules().marks()));
        let mut sitting = Self {
            board,
            lineage: Lineage::new(&game, workshop),
            season,
            viewer: Viewer::Onlooker,
            view: game.view(Viewer::Onlooker),
            log: Vec::new(),
            question: None,
            points: None,
            stage: Stage::default(),
            fault: None,
            is_guest: false,
            unsaved: None,
            is_paused: false,
            is_result_hidden: false,
            owes_a_beat: true,
            uncovered: None,
            read: 0,
            bots: Bots::default(),
            beat: None,
            game,
        };
        sitting.catch_up(0.0, 0.0);
        sitting
    }

    /// Takes in what the bots have played, and sets them going again when it has been shown.
    pub fn run(&mut self, ctx: &Context, manner: Manner) {
        let now = ctx.time();
        match Job::finish(&mut self.beat) {
            Some(Ok((game, fault))) => {
                let spell = |game: &Game| game.moves_made() / MOVES_BETWEEN_PAUSES;
                self.is_paused |= fault.is_some() || spell(&game) > spell(&self.game);
                (self.game, self.fault) = (game, fault);
                self.catch_up(now, manner.speed.slowness());
            }
            Some(Err(fault)) => (self.fault, self.is_paused) = (Some(fault), true),
            None => {}
        }
        timer::has_rung(ctx, &mut self.stage.busy_until);
        if self.stage.is_moving(now) {
            ctx.request_repaint();
        }
        if !self.is_busy() && self.wants_a_beat(manner) {
            self.owes_a_beat = false;
            // Clones of the bots share what they learn.
            let (mut game, mut bots) = (self.game.clone(), self.bots.clone());
            self.beat = Some(Job::start(ctx, move || {
                let fault = pace::play_a_beat(&mut game, &mut bots, manner).err();
                (game, fault)
            }));
        }
        if let Some(question) = &mut self.question {
            question.begin_frame(ctx, &self.game);
        }
    }

    fn wants_a_beat(&self, manner: Manner) -> bool {
        let is_let_go = self.owes_a_beat || !self.is_paused && manner.speed != Speed::StepByStep;
        is_let_go && !self.is_over() && !manner.needs_a_person(&self.game)
    }

    /// Whether a bot is thinking, or a move is still being shown.
    pub fn is_busy(&self) -> bool {
        self.beat.is_some() || self.stage.busy_until.is_some()
    }

    pub fn is_at_rest(&self, manner: Manner) -> bool {
        !self.is_busy() && !self.wants_a_beat(manner)
    }

    pub fn is_over(&self) -> bool {
        self.game.status() == Status::Over
    }

    /// Stops the game where it stands.
    pub fn pause(&mut self) {
        (self.is_paused, self.owes_a_beat, self.beat) = (true, false, None);
    }

    pub fn make(&mut self, made: Move, now: f64, manner: Manner) {
        let before = self.game.moves_made();
        self.fault = None;
        match made {
            Move::Choose(option) => self.answer(|game| game.choose(option)),
            Move::Enter(outcome) => self.answer(|game| game.enter(outcome)),
            Move::Roll => self.answer(Game::roll),
            Move::Uncover => self.uncovered = self.person_to_choose(),
            Move::Undo => self.travel(|game| undo(game, manner)),
            Move::Redo => self.travel(|game| _ = game.redo()),
            Move::GoTo(moves) => self.travel(|game| game.go_to(moves)),
            Move::StepBack => {
                let earlier =
                    self.log.iter().rfind(|line| line.moves_made < before && pace::is_landmark(line));
                let moves = earlier.map_or(0, |line| line.moves_made);
                self.travel(|game| game.go_to(moves));
            }
            Move::Step if before < self.game.moves_known() => self.travel(replay_to_a_landmark),
            Move::Step => return self.owes_a_beat = true,
            Move::Pause => return self.pause(),
            Move::PlayOn => return (self.is_paused, self.owes_a_beat) = (false, true),
        }
        let is_jump = matches!(made, Move::Undo | Move::Redo | Move::GoTo(_) | Move::StepBack);
        if is_jump {
            (self.read, self.stage, self.is_result_hidden) = (0, Stage::default(), false);
            self.log.clear();
        }
        self.catch_up(now, if is_jump { 0.0 } else { manner.speed.slowness() });
    }

    fn answer(&mut self, answer: impl FnOnce(&mut Game) -> Result<(), Diagnostic>) {
        self.fault = answer(&mut self.game).err();
        self.unsaved = self.fault.is_none().then(next_revision).or(self.unsaved);
        (self.is_paused, self.owes_a_beat, self.beat) = (false, true, None);
    }

    fn travel(&mut self, go: impl FnOnce(&mut Game)) {
        self.pause();
        self.uncovered = None;
        go(&mut self.game);
    }

    /// Reads the game again after it has changed.
    fn catch_up(&mut self, now: f64, slowness: f64) {
        self.unsaved = self.unsaved.filter(|_| !self.is_over());
        let chooser = self.person_to_choose();
        self.uncovered = self.uncovered.filter(|seat| chooser.is_none_or(|chooser| chooser == *seat));
        let viewer = self.rightful_viewer();
        if std::mem::replace(&mut self.viewer, viewer) == viewer {
            self.log.extend(self.game.log_from(viewer, self.read).0);
        } else {
            self.log = self.game.log(viewer);
        }
        let (public, read) = self.game.log_from(Viewer::Onlooker, self.read);
        self.stage.act_out(&public, now, slowness);
        (self.read, self.view) = (read, self.game.view(viewer));
        let is_asked = chooser.is_some() && self.seat_behind_cover().is_none();
        self.question = is_asked.then(|| Question::new(&self.game, &self.view)).flatten();
        let counted = self.season.as_ref().filter(|_| self.is_over()).map(|season| season.after(&self.game));
        self.points = counted.and_then(Result::ok).map(|season| season.points);
    }

    pub fn is_a_person(&self, seat: usize) -> bool {
        self.game.setup().seats[seat].driver == Driver::Human
    }

    fn person_to_choose(&self) -> Option<usize> {
        let Status::Decision { seat } = self.game.status() else { return None };
        self.is_a_person(seat).then_some(seat)
    }

    /// People who share the screen each see their secrets only while they choose.
    fn rightful_viewer(&self) -> Viewer {
        match (self.game.screen_viewer(), self.uncovered) {
            (Viewer::Onlooker, Some(seat)) if self.person_to_choose() == Some(seat) => Viewer::Seat(seat),
            (viewer, _) => viewer,
        }
    }

    /// The person who must choose, if the screen has yet to be passed to them.
    pub fn seat_behind_cover(&self) -> Option<usize> {
        self.person_to_choose().filter(|seat| self.game.has_secrets() && self.viewer != Viewer::Seat(*seat))
    }

    /// The question, once all that led to it has been shown.
    pub fn shown_question(&self) -> Option<&Question> {
        self.question.as_ref().filter(|_| !self.is_busy())
    }

    /// The question, while it may be answered.
    pub fn open_question(&mut self) -> Option<&mut Question> {
        let is_open = !self.is_busy() && self.fault.is_none();
        self.question.as_mut().filter(|_| is_open)
    }

    pub fn colour(&self, seat: Option<usize>) -> Color32 {
        seat_colour(seat.map_or([0x8a; 3], |seat| self.game.setup().seats[seat].colour))
    }

    /// Whether a piece and its player are as good as one.
    pub fn has_one_piece_each(&self) -> bool {
        self.view.pieces.iter().map(|piece| piece.seat).eq((0..self.view.players.len()).map(Some))
    }

    /// What stands for a piece, or else for a seat. Where a seat has several pieces, the numbers are theirs.
    pub fn token(&self, seat: Option<usize>, piece: Option<usize>) -> Token {
        let pieces = &self.view.pieces;
        let is_one_each = pieces.is_empty() || self.has_one_piece_each();
        let number = piece.or(seat.filter(|_| is_one_each)).map(|index| index + 1);
        Token { colour: self.colour(piece.map_or(seat, |piece| pieces[piece].seat)), number }
    }

    /// The name of a piece, or else of a seat.
    pub fn name(&self, seat: Option<usize>, piece: Option<usize>) -> &str {
        let seat = seat.map_or("", |seat| &self.view.players[seat].name);
        piece.map_or(seat, |piece| &self.view.pieces[piece].name)
    }
}

/// Takes back the last thing that a person did, which with real dice may be a mistyped one.
fn undo(game: &mut Game, manner: Manner) {
    let (start, is_typed) = (game.moves_made(), manner.real_dice || manner.real_cards);
    if !is_typed {
        game.undo();
        return;
    }
    // Going back replays the game, so it is searched once from the front.
    let mut last = start;
    for moves in 0..start {
        game.go_to(moves);
        last = if manner.needs_a_person(game) { moves } else { last };
    }
    game.go_to(last);
}

fn replay_to_a_landmark(game: &mut Game) {
    let (_, read) = game.log_from(Viewer::Onlooker, usize::MAX);
    while game.moves_made() < game.moves_known()
        && !game.log_from(Viewer::Onlooker, read).0.iter().any(pace::is_landmark)
    {
        game.go_to(game.moves_made() + 1);
    }
}
