//! Opening and saving, and every way in which work could be lost.

use std::fs;

use chicane::files::FileKind;
use chicane_editor::command::View;
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::session::{GAME, OVAL, Session, png};

/// A session with one change that is not saved.
fn changed() -> Session {
    let mut session = Session::drawing(OVAL);
    session.fill_in("Track name", "Mine");
    session
}

fn mine() -> String {
    OVAL.replace("Plain Oval", "Mine")
}

fn listing(session: &Session) -> Vec<String> {
    let entries = fs::read_dir(session.folder.path()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_track_brings_the_game_of_its_project() {
    let mut session = Session::with(&[]);
    for folder in ["rules", "tracks"] {
        fs::create_dir(session.path(folder)).unwrap();
    }
    fs::write(session.path("rules/turbo.rules"), "language 1\ngame \"Turbo\" extends \"sprint-cup\"")
        .unwrap();
    session.drop_file("tracks/ring.toml", OVAL.as_bytes());
    let titles = [FileKind::Rules, FileKind::Track].map(|kind| session.editor().workshop.title(kind));
    assert_eq!(titles, ["Turbo", "Plain Oval"]);
}

#[test]
fn saving_keeps_comments_and_windows_line_ends() {
    let mut session = Session::drawing(&OVAL.replace('\n', "\r\n"));
    session.fill_in("Track name", "Mine");
    session.shortcut(Key::S);
    assert_eq!(session.read("track.toml"), mine().replace('\n', "\r\n"));
    assert!(!session.editor().workshop.track.document.is_unsaved());
}

#[test]
fn an_unchanged_file_in_another_encoding_stays_byte_for_byte() {
    let mut session = Session::with(&[]);
    let bytes: Vec<u8> = format!("\u{feff}{OVAL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    session.drop_file("Notepad.toml.txt", &bytes);
    assert_eq!(session.track().name(), "Plain Oval");
    session.shortcut(Key::S);
    assert_eq!(fs::read(session.path("Notepad.toml.txt")).unwrap(), bytes);
}

#[test]
fn opening_and_editing_write_nothing_beside_the_file() {
    let mut session = changed();
    session.wait(5.0);
    assert_eq!(listing(&session), ["cup.rules", "home", "track.toml"]);
    assert_eq!(session.read("track.toml"), OVAL);
}

#[test]
fn a_built_in_opens_as_a_copy_and_is_then_a_recent_file() {
    let mut session = Session::with(&[]);
    session.press("Draw");
    session.press("Track");
    session.press("Canyon");
    assert!(session.track().is_map() && session.editor().workshop.track.document.path().is_none());
    session.shortcut(Key::S);
    session.choose_file("gorge");
    assert!(session.read("gorge.toml").contains("name = \"Canyon\""));

    session.press("Track");
    session.press("Monza");
    session.shortcut(Key::H);
    let mut again = Session::in_folder(&session.folder, &[]);
    again.press_containing("gorge.toml");
    assert_eq!((again.editor().view, again.track().name()), (View::Draw, "Canyon"));
}

#[test]
fn an_unfinished_drawing_is_saved_reopened_and_finished() {
    let mut session = Session::with(&[("cup.rules", GAME)]);
    session.shortcut(Key::N);
    for (x, y) in [(100.0, 600.0), (900.0, 600.0), (900.0, 100.0)] {
        session.click(session.at(x, y));
    }
    session.shortcut(Key::S);
    session.choose_file("half.toml");

    let mut again = Session::in_folder(&session.folder, &["cup.rules", "half.toml"]);
    again.click(again.at(100.0, 100.0));
    again.key(Key::Enter);
    assert!(again.track().is_closed());
    assert!(again.board().layout.bounds().width() > 700.0);
}

#[test]
fn unsaved_work_is_only_closed_after_a_question() {
    let mut session = changed();
    session.shortcut(Key::N);
    session.press("Cancel");
    assert_eq!(session.track_text(), mine());
    session.shortcut(Key::N);
    session.press("Save");
    assert_eq!(session.read("track.toml"), mine());
    assert!(session.editor().workshop.track.is_blank());

    let mut session = changed();
    session.shortcut(Key::N);
    session.press("Discard");
    assert_eq!(session.read("track.toml"), OVAL);
    assert!(session.editor().workshop.track.is_blank());
}

#[test]
fn quitting_asks_about_both_documents_and_cancel_keeps_both() {
    let mut session = changed();
    session
        .harness
        .state_mut()
        .workshop
        .document_mut(FileKind::Rules)
        .change("Typing", &format!("{GAME}# note"));
    session.shortcut(Key::Q);
    session.press("Discard");
    assert!(session.shows("“Test Cup” has changes"));
    session.press("Cancel");
    assert_eq!(session.track_text(), mine());
    session.shortcut(Key::Q);
    assert!(session.shows("“Mine” has changes"));
    session.press("Discard");
    session.press("Discard");

    let folder = session.folder.clone();
    drop(session);
    assert!(!Session::in_folder(&folder, &[]).shows("Restore unsaved work?"));
}

#[test]
fn work_is_offered_after_a_crash_but_not_while_its_window_lives() {
    let mut session = changed();
    session.wait(3.0);
    assert!(!Session::in_folder(&session.folder, &[]).shows("Restore unsaved work?"));

    // What a killed program leaves behind: its autosave, with no lock held.
    let crashed = Session::with(&[]);
    fs::create_dir_all(crashed.path("home/autosave")).unwrap();
    for entry in fs::read_dir(session.path("home/autosave")).unwrap().flatten() {
        fs::write(
            crashed.path("home/autosave").join(entry.file_name()),
            fs::read(entry.path()).unwrap_or_default(),
        )
        .unwrap();
    }
    let mut again = Session::in_folder(&crashed.folder, &[]);
    again.press("Restore");
    assert_eq!(again.track_text(), mine());
    again.shortcut(Key::S);
    assert_eq!(session.read("track.toml"), mine());
    assert_eq!(fs::read_dir(crashed.path("home/autosave")).unwrap().count(), 0);
}

#[test]
fn a_file_that_cannot_be_written_gets_a_message_and_loses_nothing() {
    let mut session = changed();
    let mut permissions = fs::metadata(session.path("track.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(session.path("track.toml"), permissions).unwrap();
    session.shortcut(Key::N);
    session.press("Save");
    assert!(session.shows("permission was refused. Your work is still here"));
    assert_eq!((session.track_text(), session.read("track.toml")), (mine(), OVAL.to_owned()));
    assert!(session.editor().workshop.track.document.is_unsaved());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gets_a_message_and_loses_nothing() {
    let mut session = changed();
    std::os::unix::fs::symlink("/dev/full", session.path("full.toml")).unwrap();
    session.press("File");
    session.press_containing("Save as");
    session.choose_file("full.toml");
    session.press("Replace");
    assert!(session.shows("the disk is full"));
    let document = &session.editor().workshop.track.document;
    assert!(document.is_unsaved() && document.text() == mine() && document.file_name() == "track.toml");
}

#[test]
fn replacing_another_file_takes_a_second_yes() {
    let mut session = Session::with(&[("track.toml", OVAL)]);
    session.shortcut(Key::N);
    session.shortcut(Key::S);
    session.choose_file("track");
    assert_eq!(session.read("track.toml"), OVAL);
    session.press("Replace");
    assert!(session.read("track.toml").contains("New track"));
}

#[test]
fn a_file_changed_elsewhere_reloads() {
    let mut session = Session::drawing(OVAL);
    fs::write(session.path("track.toml"), mine()).unwrap();
    session.wait_until("the reload", |session| session.track_text() == mine());
    assert!(!session.editor().workshop.track.document.is_unsaved());
}

#[test]
fn a_file_changed_elsewhere_under_unsaved_work_loses_neither_version() {
    let theirs = OVAL.replace("Plain Oval", "Theirs");
    for (answer, kept, other) in
        [("Keep mine", mine(), theirs.clone()), ("Load theirs", theirs.clone(), mine())]
    {
        let mut session = changed();
        fs::write(session.path("track.toml"), &theirs).unwrap();
        session.shortcut(Key::S);
        session.wait(1.0);
        session.press(answer);
        assert_eq!((session.track_text(), session.read("track.toml")), (kept, theirs.clone()));
        session.shortcut(Key::Z);
        assert_eq!(session.track_text(), other);
    }
}

#[test]
fn a_broken_track_opens_at_its_text_to_be_mended() {
    let mut session = Session::drawing(&OVAL.replace("lane_width", "lane_widht"));
    session.press_containing("Did you mean lane_width?");
    session.type_text("lane_width");
    assert_eq!(session.track_text(), OVAL);
    assert_eq!(session.track().length(), 44);
    assert!(session.editor().draw.view.camera().screen.contains(session.square("West:6a")));
}

#[cfg(all(unix, not(target_os = "macos")))]
#[test]
fn with_no_display_the_program_points_to_the_terminal() {
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_chicane-editor")).env_clear().output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("there is no display") && message.contains("`chicane play`"), "{message}");
}

#[test]
fn a_game_s_card_leads_to_its_rules_and_its_variants_and_brings_its_track() {
    let mut session = Session::with(&[]);
    session.press("Rules of Gear Race");
    session.wait(0.2);
    assert!(session.shows("How to play Gear Race"));
    session.harness.get_all_by_label("Show the rules file").next_back().unwrap().click_accesskit();
    session.wait(0.2);
    assert_eq!((session.editor().view, session.track().name()), (View::Rules, "Harbour Park"));
    session.shortcut(Key::H);
    session.press("Variants of Gear Race");
    session.press("Gear Race with fuel");
    assert_eq!(session.editor().view, View::Play);
    assert_eq!(session.editor().workshop.title(FileKind::Rules), "Gear Race with fuel");
}

#[test]
fn files_that_come_together_open_in_their_order() {
    let first = Session::drawing(OVAL);
    fs::write(first.path("plan.png"), png(50, 20)).unwrap();
    let session = Session::in_folder(&first.folder, &["track.toml", "plan.png"]);
    assert_eq!(session.track().name(), "Plain Oval");
    assert_eq!(session.track().file().background.as_ref().unwrap().path, "plan.png");
}
