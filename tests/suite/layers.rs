//! The modules of the library, and those of the editor, import one way only.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LIBRARY: [&str; 16] = [
    "limits",
    "random",
    "diagnostic",
    "files",
    "syntax",
    "track",
    "check",
    "compile",
    "engine",
    "record",
    "bots",
    "odds",
    "picture",
    "import",
    "playtest",
    "cli",
];

const EDITOR: [&str; 18] = [
    "timer", "job", "paths", "document", "look", "settings", "command", "actions", "board", "workshop",
    "storage", "text", "lab", "draw", "rules", "table", "dialogs", "shell",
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
