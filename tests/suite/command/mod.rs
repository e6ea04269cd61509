//! The `chicane` command, as people and scripts run it.

mod fmt;
mod golden;
mod outputs;
mod play;
mod project;
mod saves;
mod strangers;
mod tutorial;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// `line` is split at spaces.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
    command
        .current_dir(folder)
        .args(line.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn chicane(folder: &Path, line: &str, input: &str) -> Ran {
    let mut child = command(folder, line).spawn().unwrap();
    // The command may well end before it has read everything.
    let _unread = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
