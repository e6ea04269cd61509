//! The Play view: the table at which a game is set up and raced.
//!
//! A `Sitting` holds one game and moves it on. The panels only read it, and answer with `Request`s.

mod chase;
mod controls;
mod dashboard;
mod felt;
mod form;
mod hand;
mod keep;
mod lineage;
mod log;
mod options;
mod pace;
mod pieces;
mod question;
mod referee;
mod request;
mod results;
mod season;
mod setup;
mod sitting;
mod spread;
mod squares;
mod stage;
mod standings;
mod tray;

use std::path::Path;
use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Diagnostics, Source};
use chicane::files::{FileKind, disk};
use chicane::record::{Game, SAVE_EXTENSION};
use chicane::track::Track;
use egui::{CentralPanel, Context, Margin, Panel, Ui};

use crate::board::BoardView;
use crate::command::{Command, PathRequest, Purpose, View, Work};
use crate::job::Job;
use crate::look::Icon;
use crate::look::messages::banner;
use crate::look::widgets::panel_frame;
use crate::workshop::Workshop;
use chase::Chase;
use form::Form;
use pace::Manner;
use request::Request;
use season::Season;
use sitting::Sitting;

/// A saved game, and what was wrong with it if it opened all the same.
type Loaded = Result<(Game, Option<Diagnostic>), Diagnostics>;

#[derive(Default)]
pub struct PlayView {
    pub board: BoardView,
    chase: Chase,
    form: Form,
    manner: Manner,
    sitting: Option<Sitting>,
    /// The race before this one, so that a stray click loses nothing.
    previous: Option<Sitting>,
    /// The next race, while the user is asked about the one that it would replace.
    waiting: Option<Sitting>,
    /// Whether the set-up is shown although there is a race to go back to.
    is_setting_up: bool,
    /// The game and the track that were open when the table last looked.
    openings: [u64; 2],
    loading: Option<Job<Loaded>>,
    /// The title of the test that is being kept, while its dialog is open.
    test_title: Option<String>,
    requests: Vec<Request>,
}

impl PlayView {
    /// Called when the user asks to race the current game on the current track, just before the view is shown.
    pub fn race(&mut self) {
        self.requests.push(Request::Race);
    }

    /// Puts any game on the table, with its own rules and track. One that has begun waits to be played on.
    pub fn watch(&mut self, game: Game, workshop: &mut Workshop) {
        let mut sitting = Sitting::new(game, None, workshop);
        sitting.is_guest = true;
        if sitting.game.moves_made() > 0 {
            sitting.pause();
        }
        self.bring(sitting, workshop);
    }

    /// Starts the race that was waiting for the table.
    pub fn seat_the_waiting(&mut self, workshop: &Workshop) {
        self.waiting.take().into_iter().for_each(|sitting| self.sit_down(sitting, workshop));
    }

    /// Replays a saved game, and then puts it on the table.
    pub fn open_save(&mut self, ctx: &Context, source: Arc<Source>) {
        self.loading = Some(Job::start(ctx, move || Game::load(&source)));
    }

    /// Adds the track in a file to the championship that is being set up.
    pub fn add_race(&mut self, path: &Path, workshop: &mut Workshop) {
        let source = disk::read(path, FileKind::Track.byte_limit()).map_err(Diagnostics::from);
        match source.and_then(|source| Track::parse(&source)) {
            Ok(track) => self.form.later_tracks.push(Arc::new(track)),
            Err(failures) => workshop.complain(failures),
        }
    }

    /// The game on the table, unless the next one is being set up.
    pub fn game(&self) -> Option<&Game> {
        self.sitting.as_ref().filter(|_| !self.is_setting_up).map(|sitting| &sitting.game)
    }

    /// Whether all has been shown, and nothing more will happen until a person acts.
    pub fn is_at_rest(&self) -> bool {
        self.loading.is_none() && self.sitting.as_ref().is_none_or(|sitting| sitting.is_at_rest(self.manner))
    }

    /// The revision of a race that is not over, if people have made moves in it that no file holds.
    pub fn unsaved_race(&self) -> Option<u64> {
        self.sitting.as_ref()?.unsaved
    }

    /// The command that asks where to save the latest race, and goes on with `then` once it is saved.
    pub fn save_command(&self, then: Option<Command>) -> Option<Command> {
        let game = &self.sitting.as_ref()?.game;
        let track = game.track().map_or("", |track| track.name());
        let name = format!("{} {track} {}", game.rules().title(), game.setup().seed);
        let purpose = Purpose::Save(Work::Race, then.map(Box::new));
        Some(Command::AskPath(PathRequest::to_write("Save the game", &name, SAVE_EXTENSION, purpose)))
    }

    pub fn save_at(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let Some(sitting) = &mut self.sitting else { return Ok(()) };
        disk::write(path, sitting.game.save().as_bytes()).inspect(|()| sitting.unsaved = None)
    }

    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let ctx = &ui.ctx().clone();
        self.catch_up(ctx, workshop);
        self.warn_of_errors(ui, workshop);
        if self.game().is_some() {
            self.show_sitting(ui, workshop);
            self.ask_for_test_title(ctx, workshop);
        } else {
            self.show_form(ui, workshop);
        }
        if !self.requests.is_empty() {
            ctx.request_repaint();
        }
    }

    /// Nobody must take a race by older rules for a trial of what they have just typed.
    fn warn_of_errors(&self, ui: &mut Ui, workshop: &mut Workshop) {
        let sitting = self.sitting.as_ref().filter(|_| !self.is_setting_up);
        let is_about_these = sitting.is_none_or(|sitting| sitting.lineage.has_same_rules(workshop));
        if is_about_these && workshop.game.is_broken() && workshop.game.rules().is_some() {
            let text = "The rules have errors, so this is the last version that had none.";
            if banner(ui, Icon::WARNING, text, "Show the errors") {
                workshop.send(Command::Show(View::Rules));
            }
        }
    }

    fn catch_up(&mut self, ctx: &Context, workshop: &mut Workshop) {
        if std::mem::replace(&mut self.openings, workshop.openings()) != self.openings {
            self.is_setting_up = true;
            self.board.fit();
        }
        self.form.suit(ctx, workshop);
        match Job::finish(&mut self.loading).map(|loaded| loaded?) {
            Some(Ok((game, damage))) => {
                self.watch(game, workshop);
                damage.into_iter().for_each(|damage| workshop.complain(damage));
            }
            Some(Err(failures)) => workshop.complain(failures),
            None => {}
        }
        for request in std::mem::take(&mut self.requests) {
            if let Err(failures) = self.carry_out(ctx, request, workshop) {
                workshop.complain(failures);
            }
        }
    }

    fn show_sitting(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let Self { sitting: Some(sitting), requests, manner, board, chase, previous, .. } = self else {
            return;
        };
        sitting.run(ui.ctx(), *manner);
        let frame = panel_frame(ui);
        let side = Panel::right("race").frame(frame.inner_margin(0)).default_size(330.0);
        side.size_range(250.0..=520.0).show(ui, |ui| {
            let most = ui.available_height() * 0.6;
            frame.show(ui, |ui| standings::show(ui, sitting, most));
            log::show(ui, sitting, requests);
        });
        let bar = Panel::bottom("timeline").frame(frame.inner_margin(Margin::symmetric(10, 5)));
        bar.resizable(false).show(ui, |ui| controls::show(ui, sitting, manner, previous.is_some(), requests));
        Panel::bottom("tray").frame(frame).resizable(false).exact_size(tray::HEIGHT).show(ui, |ui| {
            tray::show(ui, sitting, *manner, requests);
        });
        if let Some(change) = sitting.lineage.change(workshop)
            && banner(
                ui,
                Icon::PEN,
                &format!("{change} since this race began."),
                "Race again with the same seed",
            )
        {
            requests.push(Request::RaceAgain);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let room = ui.max_rect();
            match sitting.board.clone() {
                Some(shown) => {
                    let canvas = board.show(ui, Some(&shown));
                    squares::light(&canvas, &shown, sitting);
                    pieces::paint(&canvas, &shown, sitting, ui.time());
                    squares::answer(ui, &canvas, &shown, sitting, requests);
                    chase.show(ui, board, &canvas, &shown, sitting);
                }
                None => felt::show(ui, sitting),
            }
            results::show(ui, room, sitting);
        });
    }

    fn carry_out(
        &mut self,
        ctx: &Context,
        request: Request,
        workshop: &mut Workshop,
    ) -> Result<(), Diagnostics> {
        match (request, &mut self.sitting) {
            (Request::ShowRule(location), _) => workshop.send(Command::ShowLocation(location)),
            (Request::Race, Some(sitting))
                if !self.is_setting_up && !sitting.is_guest && sitting.lineage.is_of(workshop) =>
            {
                if sitting.lineage.change(workshop).is_some() {
                    self.carry_out(ctx, Request::RaceAgain, workshop)?;
                } else if sitting.is_over() {
                    self.carry_out(ctx, Request::RaceWithNewSeed, workshop)?;
                }
            }
            (Request::Race | Request::Start, _) => {
                match self.form.game(workshop) {
                    Ok(game) => {
                        let season = Season::new(&game, &self.form.later_tracks);
                        self.bring(Sitting::new(game, season, workshop), workshop);
                    }
                    // The form says what stands in the way.
                    Err(_) => self.is_setting_up = true,
                }
            }
            (_, None) => {}
            (Request::Move(made), Some(sitting)) => sitting.make(made, ctx.time(), self.manner),
            (request @ (Request::RaceAgain | Request::RaceWithNewSeed), Some(sitting)) => {
                let (rules, track) = sitting.lineage.latest(&sitting.game, workshop)?;
                let mut setup = sitting.game.setup().clone();
                form::fit_to(&mut setup, &rules);
                let is_repeat = matches!(request, Request::RaceAgain);
                if !is_repeat {
                    setup.seed = form::fresh_seed(ctx);
                }
                let next = Sitting::new(Game::new(&rules, track, &setup)?, sitting.season.clone(), workshop);
                // Trying an edit must stay one click, and the race before is kept to compare with.
                if is_repeat { self.sit_down(next, workshop) } else { self.bring(next, workshop) }
            }
            (Request::NextRace, Some(sitting)) => {
                let Some(season) = &sitting.season else { return Ok(()) };
                let season = season.after(&sitting.game)?;
                let game = Game::new(sitting.game.rules(), season.track(), &season.setup())?;
                self.sit_down(Sitting::new(game, Some(season), workshop), workshop);
            }
            (Request::SetUp, _) => {
                self.form.setup.seed = form::fresh_seed(ctx);
                self.is_setting_up = true;
            }
            (Request::BackToRace, _) => self.is_setting_up = false,
            (Request::PreviousRace, Some(sitting)) => {
                self.previous.iter_mut().for_each(|previous| std::mem::swap(previous, sitting));
                self.board.fit();
            }
            (Request::Save, _) => {
                self.save_command(None).into_iter().for_each(|command| workshop.send(command))
            }
            (Request::KeepAsTest, Some(sitting)) => {
                keep::track_name(sitting, workshop)?;
                self.test_title = Some(keep::usual_title(sitting));
            }
        }
        Ok(())
    }

    /// Puts a race on the table, after asking about an unsaved one that is there.
    fn bring(&mut self, sitting: Sitting, workshop: &mut Workshop) {
        if self.unsaved_race().is_none() {
            return self.sit_down(sitting, workshop);
        }
        self.waiting = Some(sitting);
        workshop.send(Command::ClearTable);
    }

    fn sit_down(&mut self, sitting: Sitting, workshop: &Workshop) {
        let track_name = |game: &Game| game.track().map(|track| track.name().to_owned());
        if self.game().map(track_name) != Some(track_name(&sitting.game)) {
            self.board.fit();
        }
        self.chase = Chase::default();
        (self.openings, self.is_setting_up) = (workshop.openings(), false);
        self.previous = self.sitting.replace(sitting);
    }
}
