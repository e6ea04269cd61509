//! The Play view: the table at which a game is set up and raced.
//!
//! A `Host` runs the match, or else a server does. The panels read only the view that a `Race` has got from its `Feed`, and
//! answer with `Request`s.

mod callouts;
mod chase;
mod controls;
mod dashboard;
mod feed;
mod felt;
mod form;
mod hand;
mod host;
mod how_to_play;
mod keep;
mod keys;
mod landings;
mod lap_lines;
mod log;
mod lookup;
mod notes;
mod online;
mod options;
mod outlook;
mod overview;
mod pieces;
mod podium;
mod question;
mod race;
mod referee;
mod remote_seat;
mod request;
mod results;
mod settings;
mod setup;
mod sources;
mod spread;
mod squares;
mod stage;
mod standings;
mod tray;
mod visit;
mod ways;

use std::path::Path;
use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Diagnostics, Source};
use chicane::files::FileKind;
use chicane::link::LinkKind;
use chicane::play::{self, Action, Match};
use chicane::random::fresh_seed;
use chicane::record::{Game, SAVE_EXTENSION};
use chicane::track::Track;
use egui::{CentralPanel, Context, Margin, Panel, Ui};

use crate::board::BoardView;
use crate::command::{Command, PathRequest, Purpose, View, Work};
use crate::document::next_revision;
use crate::look::Icon;
use crate::look::messages::banner;
use crate::look::widgets::{is_narrow, panel_frame};
use crate::platform::{Chore, files};
use crate::workshop::Workshop;
use chase::Chase;
use form::Form;
pub use keys::LISTED as KEYS;
use online::Online;
use race::Race;
use request::Request;
use settings::TableSettings;
use visit::Visit;
pub use ways::as_listed;

/// A saved game, and what was wrong with it if it opened all the same.
type Loaded = Result<(Match, Option<Diagnostic>), Diagnostics>;

#[derive(Default)]
pub struct PlayView {
    pub board: BoardView,
    chase: Chase,
    form: Form,
    visit: Option<Visit>,
    settings: TableSettings,
    race: Option<Race>,
    online: Online,
    /// The race before this one, so that a stray click loses nothing.
    previous: Option<Race>,
    /// The next race, while the user is asked about the one that it would replace.
    waiting: Option<Race>,
    /// Whether the set-up is shown although there is a race to go back to.
    is_setting_up: bool,
    /// The game and the track that were open when the table last looked.
    openings: [u64; 2],
    loading: Option<Chore<Loaded>>,
    /// Whether what is loading is an autosave, which no file of the user's holds.
    is_restoring: bool,
    /// The title of the test that is being kept, while its dialog is open.
    test_title: Option<String>,
    /// Whether the standings and the log stand in place of the board, on a screen with no room for both.
    shows_standings: bool,
    /// Whether the page that teaches the game lies over the table.
    is_teaching: bool,
    requests: Vec<Request>,
}

impl PlayView {
    /// Called when the user asks to race the current game on the current track, just before the view is shown.
    pub fn race(&mut self) {
        self.requests.push(Request::Race);
    }

    /// Puts any game on the table, with its own rules and track. One that has begun waits to be played on.
    pub fn watch(&mut self, game: Game, workshop: &mut Workshop) {
        self.online.step_back();
        self.bring(self.guest(game.into(), workshop), workshop);
    }

    fn guest(&self, play: Match, workshop: &Workshop) -> Race {
        let mut race = Race::new(play, self.settings, workshop);
        race.is_guest = true;
        if race.view.moves_made > 0 {
            race.feed.pause();
        }
        race
    }

    /// Opens the page that teaches the game, over whatever the table shows next.
    pub fn show_how_to_play(&mut self) {
        self.requests.push(Request::HowToPlay);
    }

    /// Starts the race that was waiting for the table.
    pub fn seat_the_waiting(&mut self, workshop: &Workshop) {
        self.waiting.take().into_iter().for_each(|race| self.sit_down(race, workshop));
    }

    /// Replays a saved game, and then puts it on the table.
    pub fn open_save(&mut self, ctx: &Context, source: Arc<Source>) {
        self.loading = Some(Chore::start(ctx, move || Match::load(&source)));
        self.is_restoring = false;
        self.online.step_back();
    }

    /// The same for an autosave, which leaves the race unsaved.
    pub fn restore(&mut self, ctx: &Context, source: Arc<Source>) {
        self.open_save(ctx, source);
        self.is_restoring = true;
    }

    /// Adds the track in a file to the championship that is being set up.
    pub fn add_race(&mut self, path: &Path, workshop: &mut Workshop) {
        let source = files::read_text(path, FileKind::Track.byte_limit()).map_err(Diagnostics::from);
        match source.and_then(|source| Track::parse(&source)) {
            Ok(track) => self.form.later_tracks.push(Arc::new(track)),
            Err(failures) => workshop.complain(failures),
        }
    }

    /// The game on the table, unless the next one is being set up or an online table is in front.
    pub fn game(&self) -> Option<&Game> {
        Some(
            self.race
                .as_ref()
                .filter(|_| !self.is_setting_up && !self.is_online())?
                .feed
                .whole_match()?
                .game(),
        )
    }

    /// Whether Play shows the set-up of the game that is open in the workshop.
    pub fn sets_up_own_game(&self) -> bool {
        self.game().is_none() && self.linked().is_none() && !self.is_online()
    }

    /// Whether all has been shown, and nothing more will happen until a person acts.
    pub fn is_at_rest(&self) -> bool {
        self.loading.is_none() && self.race.as_ref().is_none_or(|race| race.is_at_rest(self.settings))
    }

    /// The revision of a race that is not over, if people have made moves in it that no file holds.
    pub fn unsaved_race(&self) -> Option<u64> {
        self.race.as_ref()?.unsaved
    }

    /// The command that asks where to save the latest race, and goes on with `then` once it is saved.
    pub fn save_command(&self, then: Option<Command>) -> Option<Command> {
        let race = self.race.as_ref()?;
        let track = race.board.as_ref().map_or("", |board| board.track.name());
        let seed = race.seed().map(|seed| seed.to_string()).unwrap_or_default();
        let name = format!("{} {track} {seed}", race.rules.title());
        let purpose = Purpose::Save(Work::Race, then.map(Box::new));
        Some(Command::AskPath(PathRequest::to_write("Save the game", &name, SAVE_EXTENSION, purpose)))
    }

    /// The latest race as a saved game, with the rest of its championship.
    pub fn save_text(&self) -> Option<String> {
        Some(self.race.as_ref()?.feed.whole_match()?.save())
    }

    pub fn mark_saved(&mut self) {
        self.race.iter_mut().for_each(|race| race.unsaved = None);
    }

    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let ctx = &ui.ctx().clone();
        self.catch_up(ctx, workshop);
        if self.is_online() {
            self.show_online(ui, workshop);
        } else {
            self.show_own_table(ui, workshop);
        }
        if !self.requests.is_empty() {
            ctx.request_repaint();
        }
    }

    fn show_own_table(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let ctx = &ui.ctx().clone();
        self.online.show_way_back(ui);
        self.warn_of_errors(ui, workshop);
        if self.game().is_some() {
            self.show_race(ui, workshop);
            self.ask_for_test_title(ctx, workshop);
        } else {
            self.show_form(ui, workshop);
        }
        if self.is_teaching {
            let page = self.race.as_ref().filter(|_| !self.is_setting_up).map(|race| &race.how_to_play);
            let page = page.or(self.form.how_to_play.as_ref());
            self.is_teaching = page.is_some_and(|page| page.show_as_dialog(ctx, &mut self.requests));
        }
        self.online.show_invite_form(ctx);
    }

    /// Nobody must take a race by older rules for a trial of what they have just typed.
    fn warn_of_errors(&self, ui: &mut Ui, workshop: &mut Workshop) {
        let race = self.race.as_ref().filter(|_| !self.is_setting_up);
        let is_about_these =
            race.map_or(self.linked().is_none(), |race| race.sources.has_same_rules(workshop));
        if is_about_these && workshop.game.is_broken() && workshop.game.rules().is_some() {
            let text = "The rules have errors, so this is the last version that had none.";
            if banner(ui, Icon::WARNING, text, "Show the errors") {
                workshop.send(Command::Show(View::Rules));
            }
        }
    }

    /// Another game or track leads to its set-up.
    fn notice_openings(&mut self, workshop: &Workshop) {
        if std::mem::replace(&mut self.openings, workshop.openings()) != self.openings {
            self.is_setting_up = true;
            self.board.fit();
            self.online.step_back();
        }
    }

    fn catch_up(&mut self, ctx: &Context, workshop: &mut Workshop) {
        self.notice_openings(workshop);
        self.form.suit(workshop);
        match Chore::finish(&mut self.loading).map(|loaded| loaded?) {
            Some(Ok((play, damage))) => {
                let mut race = self.guest(play, workshop);
                race.unsaved = self.is_restoring.then(next_revision);
                self.bring(race, workshop);
                damage.into_iter().for_each(|damage| workshop.complain(damage));
            }
            Some(Err(failures)) => workshop.complain(failures),
            None => {}
        }
        for request in std::mem::take(&mut self.requests) {
            let Some(request) = self.carry_out_online(ctx.time(), request) else { continue };
            if let Err(failures) = self.carry_out(ctx, request, workshop) {
                workshop.complain(failures);
            }
        }
    }

    fn show_race(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let Self { race, online, requests, settings, board, chase, previous, shows_standings, .. } = self;
        let Some(race) = online.shown_race().or(race.as_mut()) else { return };
        let is_local = !race.feed.is_remote();
        requests.extend(keys::at_table(ui.ctx(), race, *settings));
        race.run(ui.ctx(), *settings);
        let frame = panel_frame(ui);
        let is_narrow = is_narrow(ui.ctx());
        let shows_every_line = settings.shows_every_line;
        let standings_and_log = |ui: &mut Ui, race: &mut Race, requests: &mut Vec<Request>| {
            let most = ui.available_height() * 0.6;
            frame.show(ui, |ui| standings::show(ui, race, most));
            log::show(ui, race, shows_every_line, requests);
        };
        if is_narrow {
            let strip = Panel::top("race in brief").frame(frame.inner_margin(Margin::symmetric(10, 5)));
            strip.resizable(false).show(ui, |ui| standings::in_brief(ui, race, shows_standings));
        } else {
            let side = Panel::right("race").frame(frame.inner_margin(0)).default_size(330.0);
            side.size_range(250.0..=520.0).show(ui, |ui| standings_and_log(ui, race, requests));
        }
        if is_local {
            let bar = Panel::bottom("timeline").frame(frame.inner_margin(Margin::symmetric(10, 5)));
            bar.resizable(false)
                .show(ui, |ui| controls::show(ui, race, settings, previous.is_some(), requests));
        }
        Panel::bottom("tray").frame(frame).resizable(false).exact_size(tray::height(ui)).show(ui, |ui| {
            tray::show(ui, race, *settings, requests);
        });
        if let Some(change) = race.sources.change(workshop).filter(|_| is_local)
            && banner(
                ui,
                Icon::PEN,
                &format!("{change} since this race began."),
                "Race again with the same seed",
            )
        {
            requests.push(Request::RaceAgain);
        }
        if is_narrow && *shows_standings {
            CentralPanel::default()
                .frame(frame.inner_margin(0))
                .show(ui, |ui| standings_and_log(ui, race, requests));
            return;
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let room = ui.max_rect();
            let in_question = match race.board.clone() {
                Some(shown) => {
                    let canvas = board.show(ui, Some(&shown));
                    lap_lines::paint(ui, &canvas, &shown, race);
                    squares::light(ui, &canvas, &shown, race);
                    if race.shown_question().is_some_and(|question| !question.by_square.is_empty()) {
                        board.raise_lettering(&canvas);
                    }
                    pieces::paint(&canvas, &shown, race, ui.time());
                    callouts::paint(ui, &canvas, &shown, &race.stage.callouts);
                    squares::answer(ui, &canvas, &shown, race, requests);
                    chase.show(ui, board, &canvas, &shown, race);
                    squares::in_question(&canvas, &shown, race)
                }
                None => {
                    felt::show(ui, race);
                    Vec::new()
                }
            };
            if let Some(question) = race.shown_question() {
                outlook::show(ui, room, question, &in_question);
            }
            results::show(ui, room, race);
        });
    }

    fn carry_out(
        &mut self,
        ctx: &Context,
        request: Request,
        workshop: &mut Workshop,
    ) -> Result<(), Diagnostics> {
        match (request, &mut self.race) {
            (Request::ShowRule(location), _) => workshop.send(Command::ShowLocation(location)),
            (Request::HowToPlay, _) => self.is_teaching = true,
            (Request::Race, Some(race))
                if !self.is_setting_up && !race.is_guest && race.sources.is_of(workshop) =>
            {
                if race.sources.change(workshop).is_some() {
                    self.carry_out(ctx, Request::RaceAgain, workshop)?;
                } else if race.view.is_over() {
                    self.carry_out(ctx, Request::RaceWithNewSeed, workshop)?;
                }
            }
            (Request::Race | Request::Start, _) => {
                match self.form.begin(workshop) {
                    Ok(play) => {
                        let mut race = Race::new(play, self.settings, workshop);
                        race.chosen_seed = self.form.seed;
                        self.bring(race, workshop);
                    }
                    // The form says what stands in the way.
                    Err(_) => self.is_setting_up = true,
                }
            }
            (Request::InviteFriends, _) => self.invite_friends(workshop)?,
            (Request::RestartOnline, _) => self.restart_online_table(workshop)?,
            (Request::PinNote(_), _) | (_, None) => {}
            (Request::ShowCited(citation), Some(race)) => {
                citation
                    .location(&race.rules)
                    .into_iter()
                    .for_each(|at| workshop.send(Command::ShowLocation(at)));
            }
            (Request::Control(control), Some(race)) => race.obey(control, ctx.time(), self.settings),
            // Trying an edit must stay one click, and the race before is kept to compare with.
            (Request::RaceAgain, Some(race)) => {
                let mut next = again(race, None, self.settings, workshop)?;
                next.chosen_seed = race.seed();
                self.sit_down(next, workshop);
            }
            (Request::RaceWithNewSeed, Some(race)) => {
                let next = again(race, Some(fresh_seed()), self.settings, workshop)?;
                self.bring(next, workshop);
            }
            (Request::NextRace, Some(race)) => {
                let mut play = race.whole_match()?.clone();
                play.apply(play::Command::by_host(Action::NextRace))?;
                let mut next = Race::new(play, self.settings, workshop);
                next.unsaved = race.unsaved.map(|_| next_revision());
                self.sit_down(next, workshop);
            }
            (Request::SetUp, _) => {
                self.form.seed = None;
                self.is_setting_up = true;
            }
            (Request::BackToRace, _) => self.is_setting_up = false,
            (Request::PreviousRace, Some(race)) => {
                self.previous.iter_mut().for_each(|previous| std::mem::swap(previous, race));
                self.board.fit();
            }
            (Request::Save, _) => {
                self.save_command(None).into_iter().for_each(|command| workshop.send(command))
            }
            (Request::Share, Some(race)) => {
                race.feed.pause();
                workshop.send(Command::Share(LinkKind::Race));
            }
            (Request::KeepAsTest, Some(race)) => {
                keep::track_name(race, workshop)?;
                self.test_title = Some(keep::usual_title(race));
            }
        }
        Ok(())
    }

    /// Puts a race on the table, after asking about an unsaved one that is there.
    fn bring(&mut self, race: Race, workshop: &mut Workshop) {
        if self.unsaved_race().is_none() {
            return self.sit_down(race, workshop);
        }
        self.waiting = Some(race);
        workshop.send(Command::ClearTable);
    }

    fn sit_down(&mut self, race: Race, workshop: &Workshop) {
        let track_name = |race: &Race| race.board.as_ref().map(|board| board.track.name().to_owned());
        if self.is_setting_up || self.race.as_ref().map(track_name) != Some(track_name(&race)) {
            self.board.fit();
        }
        self.chase = Chase::default();
        self.openings = workshop.openings();
        self.is_setting_up = false;
        self.previous = self.race.replace(race);
    }
}

/// The same race from its start, by the rules and the track as they now are, and with its own seed unless given another.
fn again(
    race: &Race,
    seed: Option<u64>,
    settings: TableSettings,
    workshop: &Workshop,
) -> Result<Race, Diagnostics> {
    let play = race.whole_match()?;
    let (rules, track) = race.sources.latest(play.game(), workshop)?;
    let mut setup = play.game().setup().clone();
    form::fit_to(&mut setup, &rules);
    setup.seed = seed.unwrap_or(setup.seed);
    Ok(Race::new(play.with_race(Game::new(&rules, track, &setup)?), settings, workshop))
}

/// Tells a screen reader of something that is only painted.
fn announce(ui: &Ui, rect: egui::Rect, text: &str) {
    let response = ui.interact(rect, egui::Id::unique(("announced", text)), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, text));
}
