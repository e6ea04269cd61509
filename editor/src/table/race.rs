//! One race on the table: what the panels show of it, and how it answers them.

use std::sync::Arc;

use chicane::picture::{CardFace, DieLook};
use chicane::track::{Colour, MarkChange, Track};
use chicane::{Diagnostic, Match, MatchView, Note, PieceView, Rules, Waiting};
use egui::{Color32, Context, Pos2};

use super::feed::{Feed, News};
use super::host::Host;
use super::how_to_play::Page;
use super::log::LogView;
use super::question::OpenQuestion;
use super::request::Control;
use super::settings::TableSettings;
use super::sources::Sources;
use super::stage::Stage;
use crate::board::Board;
use crate::document::next_revision;
use crate::look::props::{self, CardFaces, Token};
use crate::look::theme::seat_colour;
use crate::picture_files;
use crate::timer;
use crate::workshop::Workshop;

pub struct Race {
    pub feed: Feed,
    pub rules: Rules,
    pub board: Option<Arc<Board>>,
    /// The track as its file has it, and the changes of the rules that `board` shows.
    painted: Option<(Arc<Track>, Vec<MarkChange>)>,
    card_faces: CardFaces,
    die_looks: props::DieLooks,
    pub sources: Sources,
    /// All that the screen may show.
    pub view: MatchView,
    /// What is acted out stays on the table when the screen is handed over, so it comes from this view.
    /// A screen that nobody shares has none, and acts out its own.
    public: Option<MatchView>,
    /// The question of `view`, with what has been pointed at and raised.
    pub question: Option<OpenQuestion>,
    pub stage: Stage,
    pub log: LogView,
    pub notes: Vec<Note>,
    pub how_to_play: Page,
    /// Why the last move could not be made.
    pub fault: Option<Diagnostic>,
    /// The seed, if the user typed it and so knows it anyway.
    pub chosen_seed: Option<u64>,
    /// Whether it came from a save or the lab, and not from the set-up.
    pub is_guest: bool,
    /// The revision that a person's latest move made, until the match is saved or over.
    pub unsaved: Option<u64>,
    pub is_result_hidden: bool,
    /// Where the pointer last clicked while the race was on.
    pub last_click: Option<Pos2>,
}

impl Race {
    pub fn new(play: Match, settings: TableSettings, workshop: &Workshop) -> Self {
        let host = Host::new(play.clone(), settings);
        let (view, public) = (host.view(), host.public_view());
        Self::fed_by(host.into(), &play, view, Some(public), workshop)
    }

    /// Of `play`, only what is no secret is used: the rules, the track and the options.
    pub fn fed_by(
        feed: Feed,
        play: &Match,
        view: MatchView,
        public: Option<MatchView>,
        workshop: &Workshop,
    ) -> Self {
        let game = play.game();
        let board = game.track().map(|track| Board::for_play(Arc::clone(track), game.rules().marks()));
        let (rules, sources) = (game.rules().clone(), Sources::new(game, workshop));
        let painted = game.track().map(|track| (Arc::clone(track), Vec::new()));
        // Of two cards with one label, the first is shown.
        let faces = CardFace::all(game.program(), &picture_files::open).into_iter().rev();
        let die_looks = DieLook::of_all(game.program()).into();
        let card_faces = Arc::new(faces.map(|face| (face.label.clone(), face)).collect());
        let how_to_play = Page::of(play);
        let acted_out = public.as_ref().unwrap_or(&view);
        Self {
            feed,
            rules,
            painted,
            card_faces,
            die_looks,
            sources,
            how_to_play,
            log: LogView::default(),
            notes: play.notes().to_vec(),
            question: OpenQuestion::of(&view, board.as_ref().map(|board| &*board.track)),
            board,
            stage: Stage::after(&acted_out.log, &acted_out.table),
            view,
            public,
            fault: None,
            chosen_seed: None,
            is_guest: false,
            unsaved: None,
            is_result_hidden: false,
            last_click: None,
        }
    }

    /// Takes in what the bots have played, and sets them going again when it has been shown.
    pub fn run(&mut self, ctx: &Context, settings: TableSettings) {
        props::use_faces(ctx, &self.card_faces);
        props::use_dice(ctx, &self.die_looks);
        self.show_changed_marks();
        let now = ctx.time();
        if !self.view.is_over() {
            let click = ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_click()));
            self.last_click = click.or(self.last_click);
        }
        timer::has_rung(ctx, &mut self.stage.busy_until);
        if let Some(news) = self.feed.news(settings, self.stage.busy_until.is_some()) {
            self.catch_up(now, news);
            ctx.request_repaint();
        }
        if self.stage.is_moving(now) {
            ctx.request_repaint();
        }
        if !self.is_busy() {
            self.feed.play_on(ctx, settings.speed);
        }
        if let Some(question) = &mut self.question {
            question.begin_frame(ctx, &mut self.feed);
        }
    }

    /// Whether a bot is thinking, or a move is still being shown.
    pub fn is_busy(&self) -> bool {
        self.feed.is_playing() || self.stage.busy_until.is_some()
    }

    pub fn may_leave_to_bot(&self) -> bool {
        self.view.table.is_qualifying && !self.feed.is_remote()
    }

    pub fn is_paused(&self) -> bool {
        self.feed.host().is_some_and(|host| host.is_paused)
    }

    pub fn is_at_rest(&self, settings: TableSettings) -> bool {
        !self.is_busy() && !self.feed.wants_to_play(settings.speed)
    }

    pub fn obey(&mut self, control: Control, now: f64, settings: TableSettings) {
        self.fault = None;
        if let Some(news) = self.feed.obey(control, &self.view, settings) {
            self.catch_up(now, news);
        }
    }

    fn show_changed_marks(&mut self) {
        let now = &self.view.table.marks;
        if let Some((track, shown)) = self.painted.as_mut().filter(|(_, shown)| shown != now) {
            shown.clone_from(now);
            self.board = Some(Board::for_play(Arc::new(track.with_changed_marks(now)), self.rules.marks()));
        }
    }

    /// Asks for the views again after the match has changed.
    fn catch_up(&mut self, now: f64, news: News) {
        let (asked, moves_before) = (self.view.question.clone(), self.view.moves_made);
        let first_new = self.feed.refresh(&mut self.view, self.public.as_mut());
        let MatchView { log, table, .. } = self.public.as_ref().unwrap_or(&self.view);
        if news.is_jump || self.view.moves_made < moves_before {
            self.stage = Stage::after(log, table);
            self.is_result_hidden = false;
        } else {
            self.stage.act_out(&log[first_new..], table, now, news.slowness);
        }
        // While others answer at their own screens, the cards that have been raised here stay up.
        if !self.feed.is_remote() || asked != self.view.question {
            self.question = OpenQuestion::of(&self.view, self.board.as_ref().map(|board| &*board.track));
        }
        self.fault = news.fault;
        if news.is_unsaved {
            self.unsaved = Some(next_revision());
        }
        self.unsaved = self.unsaved.filter(|_| self.view.waiting != Waiting::Nothing);
    }

    /// The match with all its secrets, to save it or to begin another like it. No panel looks at this.
    pub fn whole_match(&self) -> Result<&Match, Diagnostic> {
        self.feed.whole_match().ok_or_else(|| {
            Diagnostic::error("the server holds this game").hint("the host can save it, and open the save")
        })
    }

    /// The seed, if it may be shown.
    pub fn seed(&self) -> Option<u64> {
        self.view.seed.or(self.chosen_seed)
    }

    /// The question, once all that led to it has been shown.
    pub fn shown_question(&self) -> Option<&OpenQuestion> {
        self.question.as_ref().filter(|_| !self.is_busy())
    }

    /// The question, while it may be answered.
    pub fn open_question(&mut self) -> Option<&mut OpenQuestion> {
        let is_open = !self.is_busy() && self.fault.is_none();
        self.question.as_mut().filter(|_| is_open)
    }

    pub fn colour(&self, seat: Option<usize>) -> Color32 {
        seat_colour(seat.map_or([0x8a; 3], |seat| self.view.seats[seat].colour))
    }

    /// Whether a piece and its player are as good as one.
    pub fn has_one_piece_each(&self) -> bool {
        self.view.table.pieces.iter().map(|piece| piece.seat).eq((0..self.view.seats.len()).map(Some))
    }

    /// What stands for a piece, or else for a seat. Where a seat has several pieces, the numbers are theirs.
    pub fn token(&self, seat: Option<usize>, piece: Option<usize>) -> Token {
        let pieces = &self.view.table.pieces;
        let is_one_each = pieces.is_empty() || self.has_one_piece_each();
        // Pieces are counted within their owner's and their kind, as their names are.
        let among_its_like = |index: usize| {
            let is_alike =
                |other: &&PieceView| other.seat == pieces[index].seat && other.kind == pieces[index].kind;
            pieces[..index].iter().filter(is_alike).count()
        };
        let number =
            if is_one_each { piece.or(seat) } else { piece.map(among_its_like) }.map(|index| index + 1);
        // A piece that nobody owns has the colour that its name gives, if it gives one.
        let unowned = piece.map(|piece| &pieces[piece]).filter(|piece| piece.seat.is_none());
        let colour = match unowned.and_then(|piece| piece.name.split(' ').find_map(Colour::named)) {
            Some(Colour(red, green, blue)) => seat_colour([red, green, blue]),
            None => self.colour(piece.map_or(seat, |piece| pieces[piece].seat)),
        };
        // If that is all of its name, a number would only be read as its place.
        let is_only_a_colour = unowned.is_some_and(|piece| Colour::named(&piece.name).is_some());
        Token { colour, number: number.filter(|_| !is_only_a_colour) }
    }

    /// The name of a piece, or else of a seat.
    pub fn name(&self, seat: Option<usize>, piece: Option<usize>) -> &str {
        let seat = seat.map_or("", |seat| &self.view.seats[seat].name);
        piece.map_or(seat, |piece| &self.view.table.pieces[piece].name)
    }
}
