//! The modules of the library, and those of the editor, import one way only.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LIBRARY: [&str; 21] = [
    "limits",
    "random",
    "diagnostic",
    "files",
    "syntax",
    "track",
    "check",
    "recipes",
    "compile",
    "wire",
    "engine",
    "record",
    "bots",
    "odds",
    "play",
    "picture",
    "import",
    "link",
    "playtest",
    "tasks",
    "cli",
];

const EDITOR: [&str; 20] = [
    "timer",
    "paths",
    "document",
    "look",
    "platform",
    "online",
    "picture_files",
    "settings",
    "command",
    "actions",
    "board",
    "workshop",
    "storage",
    "text",
    "lab",
    "draw",
    "rules",
    "table",
    "dialogs",
    "shell",
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => [path.with_extension("rs")].into_iter().filter(|file| file.is_file()).collect(),
    }
}

#[test]
fn no_stage_uses_a_later_one() {
    assert_one_way("src", &LIBRARY);
    assert_one_way("editor/src", &EDITOR);
}

/// What reaches the disk, a thread, a clock, the environment or the system's dialogs.
const THE_COMPUTER: [&str; 27] = [
    "std::fs",
    "fs::",
    "disk::",
    "disk}",
    "Disk",
    "File::open",
    "Output::",
    ".exists(",
    ".is_file(",
    ".is_dir(",
    ".metadata(",
    ".read_dir(",
    ".canonicalize(",
    "absolute(",
    "thread::",
    "std::env",
    "env::",
    "process::",
    "std::net",
    "Instant::",
    "SystemTime",
    "std::time",
    "rfd::",
    "notify::",
    "dirs::",
    "pollster::",
    "image::open",
];

#[test]
fn only_the_editor_s_platform_reaches_the_computer() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("editor/src");
    let files = rust_files(&source).into_iter().filter(|file| {
        // `main` reads the arguments, and a browser would have another.
        !file.starts_with(source.join("platform")) && *file != source.join("main.rs")
    });
    let mut read = 0;
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let reach = THE_COMPUTER.iter().find(|name| {
                let is_whole =
                    |(at, _)| name.starts_with('.') || !line[..at].ends_with(char::is_alphanumeric);
                line.match_indices(**name).any(is_whole)
            });
            assert_eq!(reach, None, "{file:?} should ask `platform`: {line}");
        }
        read += 1;
    }
    assert!(read > 50);
}

fn assert_one_way(folder: &str, stages: &[&str]) {
    for (index, stage) in stages.iter().enumerate() {
        let files = rust_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(stage));
        assert!(!files.is_empty(), "{stage}");
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for used in code.flat_map(|line| line.split("crate::").skip(1)) {
                assert!(
                    stages[..=index].iter().any(|earlier| used.starts_with(earlier)),
                    "{file:?} uses crate::{used}"
                );
            }
        }
    }
}
