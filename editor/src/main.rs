//! Opens the workshop's window.

#![cfg_attr(all(windows, not(debug_assertions)), windows_subsystem = "windows")]

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use chicane::diagnostic::Diagnostic;
use chicane_editor::{Editor, Settings, usual_home};

const USAGE: &str = "\
The Chicane workshop in a window: draw circuits, write rules, play and playtest.

Usage: chicane-editor [FILE]...

FILE is a track, a rules file, a saved game, an outline to import or an image to trace.
Preferences and autosaves are kept in the folder CHICANE_HOME, if that is set.";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let option = arguments.iter().filter_map(|argument| argument.to_str()).find(|word| word.starts_with('-'));
    // A closed pipe is no reason to panic, so failures to print are ignored.
    let (printed, status) = match option {
        Some("-h" | "--help") => (writeln!(io::stdout(), "{USAGE}"), 0),
        Some("-V" | "--version") => {
            (writeln!(io::stdout(), "chicane-editor {}", env!("CARGO_PKG_VERSION")), 0)
        }
        Some(other) => (writeln!(io::stderr(), "error: there is no option `{other}`\n\n{USAGE}"), 2),
        None => match open_window(arguments) {
            Ok(()) => (Ok(()), 0),
            Err(failure) => (writeln!(io::stderr(), "{failure}"), 1),
        },
    };
    printed.ok();
    ExitCode::from(status)
}

fn open_window(files: Vec<OsString>) -> Result<(), Diagnostic> {
    let no_window = |why: &str| {
        Diagnostic::error(format!("cannot open a window: {why}"))
            .hint("`chicane play` runs a game in the terminal, and needs no display")
    };
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(no_window("there is no display"));
    }
    let files = files.into_iter().map(Into::into).collect();
    let settings = Settings { home: usual_home(), system_dialogs: true, files };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("chicane")
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../assets/icon.png")).unwrap_or_default(),
        )
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size([900.0, 560.0]);
    eframe::run_native(
        "Chicane",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|creation| Ok(Box::new(Editor::new(&creation.egui_ctx, settings)))),
    )
    .map_err(|error| no_window(&error.to_string()))
}
