//! The library's modules import one way only.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const STAGES: [&str; 16] = [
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

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => [path.with_extension("rs")].into_iter().filter(|file| file.is_file()).collect(),
    }
}

#[test]
fn no_stage_uses_a_later_one() {
    for (index, stage) in STAGES.iter().enumerate() {
        let files = rust_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(stage));
        assert!(!files.is_empty(), "{stage}");
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for used in code.flat_map(|line| line.split("crate::").skip(1)) {
                assert!(
                    STAGES[..=index].iter().any(|earlier| used.starts_with(earlier)),
                    "{file:?} uses crate::{used}"
                );
            }
        }
    }
}
