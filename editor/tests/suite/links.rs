//! Share, and opening what it gives.

use std::fs;

use chicane::link::{Link, LinkKind};
use chicane::{BuiltIns, Driver, Match, Rules, Setup, Source, Status, Track};
use chicane_editor::command::{Command, View};
use egui::{Event, Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, OVAL, Session};

const THEIRS: &str = "language 2\ngame \"Their Cup\" extends \"sprint-cup-wet\"\n";

fn their_game() -> String {
    let rules = Rules::load(Source::new("cup.rules", THEIRS), &BuiltIns).unwrap();
    let track = Track::parse(&Source::new("track.toml", OVAL.replace("Plain Oval", "Their Oval"))).unwrap();
    let mut setup = Setup::new(3, Driver::Random);
    setup.seats[0].driver = Driver::Human;
    setup.settings.insert("laps".to_owned(), 3);
    Link::to_game(&rules, &[track.into()], &setup).unwrap().link.address(None)
}

fn race_of(name: &str, steps: usize) -> Match {
    let rules = Rules::open(name, &BuiltIns).unwrap();
    let track = rules.default_track(&BuiltIns).unwrap();
    let mut play = Match::new(&rules, track, &Setup::new(2, Driver::Random)).unwrap();
    (0..steps).for_each(|_| _ = play.step().unwrap());
    play
}

impl Session {
    fn paste_link(&mut self, link: &str) {
        self.harness.event(Event::Paste(link.to_owned()));
        self.wait_until("the link", |session| session.editor().table.linked().is_some());
    }

    fn shown_link(&self) -> String {
        self.harness.get_by_label("Link").value().unwrap()
    }

    /// Presses the button, and gives what reached the clipboard.
    fn copy_link(&mut self) -> String {
        self.harness.get_by_label("Copy the link").click_accesskit();
        self.harness.step();
        let copied =
            self.harness.output().platform_output.commands.iter().find_map(|command| match command {
                OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            });
        self.settle();
        copied.unwrap()
    }
}

#[test]
fn share_gives_the_work_as_it_stands_and_asks_for_the_site_once() {
    let mut session = Session::drawing(OVAL);
    let unsaved = OVAL.replace("Plain Oval", "Newer Oval");
    session.harness.state_mut().workshop.track.document.change("Rename", &unsaved);
    session.press("Share");
    assert!(session.shows("Test Cup at Newer Oval") && session.shown_link().starts_with("chicane#game1."));
    session.press("Address of the site");
    session.type_text("my site");
    assert!(session.shows("Write the address of a Chicane site"));
    session.shortcut(Key::A);
    session.type_text("example.org/chicane/");
    let link = session.copy_link();
    assert!(link.starts_with("https://example.org/chicane/#game1."), "{link}");
    let (play, _) = Link::read(&link).unwrap().open().unwrap();
    assert_eq!(play.game().rules().sources()[0].text(), GAME);
    assert_eq!(play.game().track().unwrap().source().text(), unsaved);

    let mut later = Session::in_folder(&session.folder, &["cup.rules"]);
    later.press("Share");
    assert!(later.shown_link().starts_with("https://example.org/chicane/#game1."));
}

#[test]
fn rules_with_errors_are_not_shared() {
    let mut session = Session::drawing(OVAL);
    session.harness.state_mut().workshop.game.document.change("Type", &GAME.replace("roll d6", "roll d7"));
    session.press("Share");
    assert!(session.shows("d7"), "{:?}", session.labels());
    assert!(session.harness.query_by_label("Link").is_none());
}

#[test]
fn a_link_opens_ready_to_race_on_a_phone_and_leaves_the_visitor_s_work_alone() {
    let mut session = Session::drawing(OVAL);
    let unsaved = OVAL.replace("Plain Oval", "My unsaved oval");
    session.harness.state_mut().workshop.track.document.change("Rename", &unsaved);
    session.harness.set_size(egui::vec2(390.0, 760.0));
    session.paste_link(&format!("Try this: {}.", their_game()));
    for button in ["Make my own copy", "Start the race"] {
        let place = session.harness.get_by_label(button).rect();
        assert!(place.left() >= 0.0 && place.right() <= 390.0 && place.bottom() <= 760.0, "{button}");
    }
    session.press("Start the race");
    let game = session.editor().table.game().unwrap();
    assert_eq!((game.rules().title(), game.track().unwrap().name()), ("Their Cup", "Their Oval"));
    assert_eq!((game.setup().seats.len(), game.setup().settings["laps"]), (3, 3));

    session.wait(3.0);
    assert_eq!((session.rules_text(), session.track_text()), (GAME.to_owned(), unsaved));
    assert_eq!((session.read("cup.rules"), session.read("track.toml")), (GAME.to_owned(), OVAL.to_owned()));

    // From one's own work, Race! is about that again.
    session.shortcut(Key::Num1);
    session.shortcut(Key::R);
    assert!(session.editor().table.linked().is_none());
    assert_eq!(session.editor().table.game().unwrap().track().unwrap().name(), "My unsaved oval");
}

#[test]
fn a_copy_replaces_no_file_and_keeps_the_link_s_options() {
    let mut session = Session::drawing(OVAL);
    session.press("File");
    session.press("Open a link…");
    session.type_text(&their_game());
    session.key(Key::Enter);
    session.wait_until("the link", |session| session.shows("Their Cup at Their Oval came by link"));
    session.press("Make my own copy");
    session.choose_file("mine.rules");
    assert_eq!((session.editor().view, session.editor().table.linked().is_none()), (View::Rules, true));
    assert_eq!((session.read("mine.rules"), session.rules_text()), (THEIRS.to_owned(), THEIRS.to_owned()));
    assert_eq!(
        (session.read("track.toml"), session.read("track-2.toml")),
        (OVAL.to_owned(), session.track_text())
    );
    assert_eq!(session.track().name(), "Their Oval");
    session.press("Race!");
    assert_eq!(session.editor().table.game().unwrap().setup().settings["laps"], 3);
}

#[test]
fn a_link_as_an_argument_keeps_what_was_open_last_time() {
    let first = Session::drawing(OVAL);
    let settings = chicane_editor::Settings {
        home: Some(first.path("home")),
        files: vec![their_game().into()],
        system_dialogs: false,
    };
    let harness = egui_kittest::Harness::builder().with_size([1280.0, 720.0]);
    let harness = harness.build_eframe(|creation| chicane_editor::Editor::new(&creation.egui_ctx, settings));
    let mut session = Session { harness, folder: first.folder.clone() };
    session.wait_until("the link", |session| session.shows("came by link"));
    session.press("Close the link");
    assert_eq!(session.rules_text(), GAME);
    assert!(session.shows("Test Cup") && !session.shows("Their Cup"), "{:?}", session.labels());
    assert_eq!(fs::read_dir(first.folder.path()).unwrap().count(), 3);
}

#[test]
fn a_position_warns_of_its_secrets_and_a_finished_race_opens_on_its_result() {
    let mut session = Session::drawing(OVAL);
    let position = race_of("peloton", 12);
    session.harness.state_mut().workshop.send(Command::Watch(Box::new(position.game().clone())));
    session.settle();
    session.press("This race");
    session.press("Share this race…");
    assert!(session.shows("gives away every secret"));
    let link = Link::read(&session.shown_link()).unwrap();
    assert_eq!((link.kind, link.save().unwrap().text()), (LinkKind::Race, &*position.save()));
    session.press("The game");
    assert!(!session.shows("gives away every secret") && session.shown_link().contains("#game1."));
    session.key(Key::Escape);

    let finished = race_of("sprint-cup", 10_000);
    session.paste_link(&Link::to_race(&finished).unwrap().link.address(None));
    let game = session.editor().table.game().unwrap();
    assert_eq!((game.status(), game.transcript()), (Status::Over, finished.game().transcript()));
    session.press("Share");
    assert!(session.shows("This finished race"));
}

#[test]
fn a_link_that_is_cut_short_says_so_and_changes_nothing() {
    let mut session = Session::drawing(OVAL);
    let link = their_game();
    session.harness.event(Event::Paste(link[..link.len() - 40].to_owned()));
    session.settle();
    assert!(session.shows("This link is cut short by 40 letters."), "{:?}", session.labels());
    assert_eq!(session.editor().view, View::Draw);
}
