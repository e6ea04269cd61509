//! Files that a release has stored must open, whole, in every later one. Never edit those in `tests/released`.

use std::fs;
use std::path::Path;

use chicane::record::examples::run_examples;
use chicane::{Disk, Game, Rules, Source, Status};

/// A whole game of each of those that brought `language 2` and companion files, beside its transcript.
#[test]
fn version_2_saves_still_replay() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/2");
    for name in ["caravan", "peloton", "redline", "six-gears", "vector-race"] {
        let read = |ending: &str| fs::read_to_string(folder.join(name).with_extension(ending)).unwrap();
        let (saved, damage) = Game::load(&Source::new("game.chicane", read("chicane"))).unwrap();
        assert_eq!((saved.status(), damage), (Status::Over, None));
        assert_eq!(saved.transcript(), read("txt"), "{name}");
    }
}

/// Each folder holds one game's rules and track as they were, a save of a whole game, and its transcript.
#[test]
fn version_1_files_still_open() {
    let folders: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released/1")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(folders.len(), 5);
    for folder in folders {
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let (saved, damage) = Game::load(&Source::new("game.chicane", read("game.chicane"))).unwrap();
        assert_eq!((saved.status(), damage), (Status::Over, None));
        assert_eq!(saved.transcript(), read("transcript.txt"), "{folder:?}");

        // The same moves must also fit the loose files.
        let rules = Rules::open(folder.join("game.rules").to_str().unwrap(), &Disk).unwrap();
        assert_eq!(rules.sources()[0].text(), saved.rules().sources()[0].text());
        assert_eq!(
            rules.default_track(&Disk).unwrap().unwrap().source().text(),
            saved.track().unwrap().source().text()
        );
        assert!(run_examples(&rules, &Disk).iter().all(|result| result.failure.is_none()), "{folder:?}");
    }
}
