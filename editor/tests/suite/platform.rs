//! A window that is hidden or ended from outside, the editor's own folder, and files that others are saving.

use std::fs;

use chicane_editor::command::{Command, PathRequest, Purpose, View};
use egui::{Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};

use crate::session::{OVAL, Session, png};

/// What eframe does in place of a frame while the window is minimised. Gives what the editor asked of the window.
fn while_minimised(session: &mut Session, events: Vec<ViewportEvent>) -> Vec<ViewportCommand> {
    let mut input = RawInput::default();
    let window = input.viewports.entry(ViewportId::ROOT).or_default();
    window.minimized = Some(true);
    window.events = events;
    let ctx = session.harness.ctx.clone();
    let mut output = ctx.run_logic(&input, |ctx| session.harness.state_mut().between_frames(ctx));
    output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
}

fn autosaves(session: &Session) -> String {
    let entries = fs::read_dir(session.path("home/autosave")).into_iter().flatten().flatten();
    entries.filter_map(|entry| fs::read_to_string(entry.path()).ok()).collect()
}

#[test]
fn a_minimised_editor_autosaves_and_comes_back_to_ask_before_it_closes() {
    let mut session = Session::drawing(OVAL);
    session.fill_in("Track name", "Mine");
    assert_eq!(autosaves(&session), "");
    while_minimised(&mut session, Vec::new());
    assert!(autosaves(&session).contains("Mine"));

    let asked = while_minimised(&mut session, vec![ViewportEvent::Close]);
    assert!(
        asked.contains(&ViewportCommand::CancelClose) && asked.contains(&ViewportCommand::Minimized(false))
    );
    session.settle();
    assert!(session.shows("Save your changes?"));
}

#[test]
fn a_minimised_editor_with_nothing_to_lose_just_closes() {
    let asked = while_minimised(&mut Session::drawing(OVAL), vec![ViewportEvent::Close]);
    assert!(!asked.contains(&ViewportCommand::CancelClose));
}

#[test]
fn an_editor_that_the_system_ends_keeps_the_last_change() {
    let mut session = Session::drawing(OVAL);
    session.fill_in("Track name", "Mine");
    eframe::App::on_exit(session.harness.state_mut(), None);
    assert!(autosaves(&session).contains("Mine"));
}

#[test]
fn a_race_is_offered_after_a_crash_until_it_is_saved() {
    let mut session = Session::setting_up(crate::table::DASH);
    session.play("Start the race");
    session.play("Gamble");
    let (folder, moves) = (session.folder.clone(), session.game().moves_made());
    drop(session);
    for is_last in [false, true] {
        let mut again = Session::in_folder(&folder, &[]);
        again.press("Restore");
        again.wait_for_table();
        assert_eq!(again.game().moves_made(), moves);
        if is_last {
            again.shortcut(Key::S);
            again.choose_file("race");
            assert_eq!(autosaves(&again), "");
        }
    }
}

#[test]
fn a_file_that_is_gone_for_a_moment_raises_no_alarm_but_one_that_stays_away_does() {
    let mut session = Session::drawing(OVAL);
    let look = |session: &mut Session, seconds| {
        session.harness.event(egui::Event::WindowFocused(true));
        session.wait(seconds);
        (session.shows("is still open here"), session.track_text())
    };
    fs::rename(session.path("track.toml"), session.path("track.toml~")).unwrap();
    assert_eq!(look(&mut session, 0.5), (false, OVAL.to_owned()));
    fs::write(session.path("track.toml"), "").unwrap();
    assert_eq!(look(&mut session, 0.5), (false, OVAL.to_owned()));
    let theirs = OVAL.replace("Plain Oval", "Theirs");
    fs::write(session.path("track.toml"), &theirs).unwrap();
    assert_eq!(look(&mut session, 0.5), (false, theirs.clone()));

    fs::remove_file(session.path("track.toml")).unwrap();
    assert_eq!(look(&mut session, 3.8), (true, theirs));
}

#[test]
fn an_export_never_replaces_the_traced_image() {
    let mut session = Session::drawing(OVAL);
    session.drop_file("plan.png", &png(50, 20));
    let request =
        PathRequest::to_write("Save the board", "board", "png", Purpose::Write(b"a board".to_vec()));
    session.harness.state_mut().workshop.send(Command::AskPath(request));
    session.settle();
    session.choose_file("plan.png");
    session.press("Replace");
    assert!(session.shows("it is one of the files that this is made from"));
    assert_eq!(fs::read(session.path("plan.png")).unwrap(), png(50, 20));
}

#[test]
fn a_photo_is_traced_the_right_way_up_in_each_format() {
    use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
    fn encode(mut encoder: impl image::ImageEncoder) {
        // A TIFF header, and one entry: orientation 6, a quarter turn.
        let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder.write_image(&[0; 80 * 20 * 3], 80, 20, image::ExtendedColorType::Rgb8).unwrap();
    }
    let mut files = [("a.jpg", Vec::new()), ("a.png", Vec::new()), ("a.webp", Vec::new())];
    encode(JpegEncoder::new(&mut files[0].1));
    encode(PngEncoder::new(&mut files[1].1));
    encode(WebPEncoder::new_lossless(&mut files[2].1));
    let mut session = Session::drawing("name = \"Blank\"");
    for (name, bytes) in files {
        session.drop_file(name, &bytes);
        let image = session.editor().workshop.track.file().unwrap().background.clone().unwrap();
        // Upright it is 80 high, and fills the blank page's 700.
        assert_eq!((&*image.path, image.scale), (name, 8.75));
    }
}

#[test]
fn a_track_called_con_is_offered_another_file_name() {
    let mut session = Session::drawing(OVAL);
    session.fill_in("Track name", "Con");
    session.press("File");
    session.press_containing("Save as");
    session.key(Key::Enter);
    assert!(session.read("my-con.toml").contains("\"Con\""));
}

#[test]
fn the_folder_of_release_1_opens() {
    let first = Session::with(&[("old.toml", OVAL)]);
    let (folder, old) = (first.folder.clone(), serde_json::to_string(&first.path("old.toml")).unwrap());
    drop(first);
    let home = folder.path().join("home");
    fs::create_dir_all(home.join("autosave")).unwrap();
    fs::write(home.join("preferences.json"), format!(r#"{{"appearance": "Light", "recent": [{old}]}}"#))
        .unwrap();
    let draft =
        r#"[{"is_track": true, "name": "new-track.toml", "path": null, "text": "name = \"Kept\"\n"}]"#;
    fs::write(home.join("autosave/1790000000000000000-7.json"), draft).unwrap();

    let mut session = Session::in_folder(&folder, &[]);
    assert!(session.shows("old.toml"));
    session.press("Restore");
    assert_eq!((session.editor().view, &*session.track_text()), (View::Draw, "name = \"Kept\"\n"));
    session.shortcut(Key::S);
    session.choose_file("kept.toml");
    assert!(
        ["Light", "old.toml", "kept.toml"].map(|word| session.read("home/preferences.json").contains(word))
            == [true; 3]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_folder_is_where_release_1_kept_it() {
    let cases: [(&[(&str, &str)], &str); 3] = [
        (&[], "/home/a/.config/chicane"),
        (&[("XDG_CONFIG_HOME", "/b"), ("CHICANE_HOME", "")], "/b/chicane"),
        (&[("XDG_CONFIG_HOME", "/b"), ("CHICANE_HOME", "/c")], "/c"),
    ];
    for (variables, folder) in cases {
        let mut editor = std::process::Command::new(env!("CARGO_BIN_EXE_chicane-editor"));
        editor.arg("--help").env_clear().env("HOME", "/home/a").envs(variables.iter().copied());
        let help = String::from_utf8(editor.output().unwrap().stdout).unwrap();
        assert!(help.contains(&format!("are kept in {folder};")), "{help}");
    }
}
