//! Opens the workshop's window.

#![cfg_attr(all(windows, not(debug_assertions)), windows_subsystem = "windows")]

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use chicane::diagnostic::Diagnostic;
use chicane_editor::platform::{open_window, usual_home};
use chicane_editor::{Editor, Settings};

const USAGE: &str = "\
The Chicane workshop in a window: draw circuits, write rules, play and playtest.

Usage: chicane-editor [FILE | LINK]...

FILE is a track, a rules file, a saved game, an outline to import or an image to trace.
LINK is one that Share, Invite friends or `chicane link` has made, in quotes.";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let option = arguments.iter().filter_map(|argument| argument.to_str()).find(|word| word.starts_with('-'));
    // A closed pipe is no reason to panic, so failures to print are ignored.
    let (printed, status) = match option {
        Some("-h" | "--help") => (writeln!(io::stdout(), "{}", help()), 0),
        Some("-V" | "--version") => {
            (writeln!(io::stdout(), "chicane-editor {}", env!("CARGO_PKG_VERSION")), 0)
        }
        Some(other) => (writeln!(io::stderr(), "error: there is no option `{other}`\n\n{USAGE}"), 2),
        None => match start(arguments) {
            Ok(()) => (Ok(()), 0),
            Err(failure) => (writeln!(io::stderr(), "{failure}"), 1),
        },
    };
    printed.ok();
    ExitCode::from(status)
}

fn start(files: Vec<OsString>) -> Result<(), Diagnostic> {
    chicane::bots::cache_on_disk();
    let files = files.into_iter().map(Into::into).collect();
    let settings = Settings { home: usual_home(), system_dialogs: true, files };
    open_window(|ctx| Editor::new(ctx, settings))
}

fn help() -> String {
    let home = usual_home().map_or("no folder".to_owned(), |home| home.display().to_string());
    format!(
        "{USAGE}\nPreferences and autosaves are kept in {home}; set CHICANE_HOME to choose another folder."
    )
}
