//! `chicane export`, as a user runs it.

use std::fs;

use tempfile::TempDir;

use super::export::page_sizes;
use crate::command::chicane;

const CARD_GAME: &str = r#"language 1
game "Cards"
players 2
track "test-oval"
mark limit: number "Top speed"
table Card {
  | name | speed | copies |
  | five | 5     | 17     |
}
hidden pile deck of Card by copies
action round { end }
"#;

fn folder_with(rules: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("cards.rules"), rules).unwrap();
    folder
}

#[test]
fn the_kit_follows_the_board() {
    let folder = folder_with(CARD_GAME);
    assert_eq!(
        chicane(folder.path(), "export test-oval -o kit.pdf --rules cards --poster --paper Letter", "")
            .status,
        0
    );
    // The poster, one reference sheet, and 17 cards at 16 to a sheet.
    assert_eq!(page_sizes(&fs::read(folder.path().join("kit.pdf")).unwrap())[1..], [[216, 279]; 3]);
}

#[test]
fn the_legend_is_the_games_or_else_the_built_in_games() {
    let folder = folder_with(CARD_GAME);
    let has_labels = |arguments: &str| {
        assert_eq!(chicane(folder.path(), &format!("export {arguments}"), "").status, 0);
        let svg = fs::read_to_string(folder.path().join("board.svg")).unwrap();
        ["Top speed", "Corner limit", "Pit box"].map(|label| svg.contains(&format!("aria-label=\"{label}\"")))
    };
    assert_eq!(has_labels("test-oval -o board.svg --rules cards.rules"), [true, false, false]);
    assert_eq!(has_labels("test-oval -o board.svg"), [false, true, true]);
}

#[test]
fn a_refusal_leaves_an_older_file_alone() {
    // 200 sheets hold 3,200 cards.
    assert_eq!(
        chicane(
            folder_with(&CARD_GAME.replace("17", "3200")).path(),
            "export test-oval -o kit.pdf --rules cards",
            ""
        )
        .status,
        0
    );
    let folder = folder_with(&CARD_GAME.replace("17", "3201"));
    fs::write(folder.path().join("kit.pdf"), "older").unwrap();
    let ran = chicane(folder.path(), "export test-oval -o kit.pdf --rules cards --pixels 9", "");
    assert_eq!((ran.status, &*fs::read_to_string(folder.path().join("kit.pdf")).unwrap()), (1, "older"));
    insta::assert_snapshot!(ran.err);
    assert_eq!(chicane(folder.path(), "export test-oval -o kit.pdf --paper a9", "").status, 2);
}
