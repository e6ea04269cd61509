//! The Play view: the table at which a game is set up and raced.
//!
//! A `Sitting` holds one game and moves it on. The panels only read it, and answer with `Request`s.

mod chase;
mod controls;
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

use chicane::check::Rules;
use chicane::compile::Setup;
use chicane::diagnostic::{Diagnostic, Diagnostics, Source};
use chicane::files::{FileKind, disk};
use chicane::record::{Game, SAVE_EXTENSION};
use chicane::track::Track;
use egui::{CentralPanel, Context, Margin, Panel, Ui};

use crate::board::BoardView;
use crate::command::{Command, PathRequest, Purpose};
use crate::job::Job;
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
    pub fn watch(&mut self, game: Game, workshop: &Workshop) {
        let has_begun = game.moves_made() > 0;
        let sitting = self.sit_down(game, None, workshop);
        sitting.is_guest = true;
        if has_begun {
            sitting.pause();
        }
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

    /// The command that saves the game on the table.
    pub fn save_command(&self) -> Option<Command> {
        let game = self.game()?;
        let track = game.track().map_or("", |track| track.name());
        let name = format!("{} {track} {}", game.rules().title(), game.setup().seed);
        let purpose = Purpose::Write(game.save().into_bytes());
        Some(Command::AskPath(PathRequest::to_write("Save the game", &name, SAVE_EXTENSION, purpose)))
    }

    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let ctx = &ui.ctx().clone();
        self.catch_up(ctx, workshop);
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
        if let Some(change) = sitting.lineage.change(workshop) {
            Panel::top("changed").frame(frame).resizable(false).show(ui, |ui| {
                controls::offer_to_race_again(ui, change, requests);
            });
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
                self.is_setting_up = true;
                // The form says what stands in the way.
                if let Ok(game) = self.form.game(workshop) {
                    let season = Season::new(&game, &self.form.later_tracks);
                    self.sit_down(game, season, workshop);
                }
            }
            (_, None) => {}
            (Request::Move(made), Some(sitting)) => sitting.make(made, ctx.time(), self.manner),
            (request @ (Request::RaceAgain | Request::RaceWithNewSeed), Some(sitting)) => {
                let (rules, track) = sitting.lineage.latest(&sitting.game, workshop)?;
                let mut setup = sitting.game.setup().clone();
                form::fit_to(&mut setup, &rules);
                if matches!(request, Request::RaceWithNewSeed) {
                    setup.seed = form::fresh_seed(ctx);
                }
                let season = sitting.season.clone();
                self.start(&rules, track, &setup, season, workshop)?;
            }
            (Request::NextRace, Some(sitting)) => {
                let Some(season) = &sitting.season else { return Ok(()) };
                let (season, rules) = (season.after(&sitting.game)?, sitting.game.rules().clone());
                self.start(&rules, season.track(), &season.setup(), Some(season), workshop)?;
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
            (Request::Save, _) => self.save_command().into_iter().for_each(|command| workshop.send(command)),
            (Request::KeepAsTest, Some(sitting)) => {
                keep::track_name(sitting, workshop)?;
                self.test_title = Some(keep::usual_title(sitting));
            }
        }
        Ok(())
    }

    fn start(
        &mut self,
        rules: &Rules,
        track: Option<Arc<Track>>,
        setup: &Setup,
        season: Option<Season>,
        workshop: &Workshop,
    ) -> Result<(), Diagnostics> {
        self.sit_down(Game::new(rules, track, setup)?, season, workshop);
        Ok(())
    }

    fn sit_down(&mut self, game: Game, season: Option<Season>, workshop: &Workshop) -> &mut Sitting {
        let track_name = |game: &Game| game.track().map(|track| track.name().to_owned());
        if self.game().map(track_name) != Some(track_name(&game)) {
            self.board.fit();
        }
        self.chase = Chase::default();
        (self.openings, self.is_setting_up) = (workshop.openings(), false);
        self.previous = self.sitting.take();
        self.sitting.insert(Sitting::new(game, season, workshop))
    }
}
