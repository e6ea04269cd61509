//! A game's examples and advice may stand in a second file.

use std::fs;
use std::path::Path;

use chicane::record::examples::run_examples;
use chicane::{Disk, Driver, Game, Rules, Source};

use crate::command::chicane;
use crate::table::{play_out, setup, start};

const GAME: &str = "language 2
game \"Guess\"
companion \"guess.companion\"
players 1
state { kept = 0 }
action round {
  first(players) chooses number from 1 to 50
  kept = number
  if round_number == 3 { end }
}
";

const COMPANION: &str = "language 2
companion of \"guess\"
define lucky = 37
prefer number in round: 0 - abs(number - lucky)
example \"It keeps the number\" { picks 4; expect kept == 4 }
";

fn project(game: &str, companion: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("guess.rules"), game).unwrap();
    fs::write(folder.path().join("guess.companion.rules"), companion).unwrap();
    folder
}

fn open(folder: &Path, name: &str) -> Result<Rules, String> {
    Rules::open(folder.join(name).to_str().unwrap(), &Disk).map_err(|errors| errors.to_string())
}

#[test]
fn a_variant_takes_the_advice_but_not_the_examples_and_a_save_holds_it() {
    let folder = project(GAME, COMPANION);
    fs::write(
        folder.path().join("more.rules"),
        "language 1\ngame \"More\" extends \"guess\"\nreplace define lucky = 12",
    )
    .unwrap();
    let rules = open(folder.path(), "more.rules").unwrap();
    assert_eq!((rules.sources().len(), run_examples(&rules, &Disk).len()), (2, 0));

    let saved = start(&rules, &setup(1, Driver::Quick, 1, &[])).save();
    drop(folder);
    let (opened, _) = Game::load(&Source::new("saved", saved)).unwrap();
    assert_eq!(play_out(opened).transcript().matches("12").count(), 3);
}

#[test]
fn its_examples_run_once_whichever_file_is_named() {
    let folder = project(GAME, COMPANION);
    for line in ["test .", "test guess", "test guess.companion.rules"] {
        let ran = chicane(folder.path(), line, "");
        assert!(ran.out.ends_with("1 passed, 0 failed\n"), "{line}: {}{}", ran.out, ran.err);
    }
    assert!(!chicane(folder.path(), "list", "").out.contains("companion"));
}

#[test]
fn a_mistake_about_a_companion_says_what_to_do() {
    let refusal =
        |game: &str, companion: &str, opened| open(project(game, companion).path(), opened).unwrap_err();
    let of_game = |game: &str, companion: &str| refusal(game, companion, "guess.rules");
    assert!(
        of_game(GAME, &format!("{COMPANION}die d6 = 1 to 6")).contains("move this to the game's own file")
    );
    assert!(of_game(GAME, &COMPANION.replace("companion of \"guess\"\n", "")).contains("add `companion of"));
    assert!(
        of_game(&GAME.replace("guess.companion", "lost"), COMPANION)
            .contains("there is no companion called `lost`")
    );
    assert!(of_game(&GAME.replace("kept", "held"), COMPANION).contains("take the `companion` line out"));
    let unnamed =
        refusal(&GAME.replace("companion \"guess.companion\"\n", ""), COMPANION, "guess.companion.rules");
    assert!(unnamed.contains("add `companion \"guess.companion\"`"), "{unnamed}");
}
