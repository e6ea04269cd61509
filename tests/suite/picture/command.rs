//! `chicane export`, as a user runs it.

use std::fs;

use chicane::limits;
use tempfile::TempDir;

use super::export::page_sizes;
use crate::command::chicane;
use crate::track::OVAL;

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
    // The poster, one reference sheet, and 17 cards at 16 to a sheet with their backs.
    assert_eq!(page_sizes(&fs::read(folder.path().join("kit.pdf")).unwrap())[1..], [[216, 279]; 5]);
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
            "export test-oval -o kit.pdf --rules cards --no-backs",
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

#[test]
fn a_reference_sheet_may_take_so_many_pages() {
    let export_with = |rows: usize| {
        let rows: String = (0..rows).map(|row| format!("| r{row} | 1 | 0 |\n")).collect();
        let folder = folder_with(
            &CARD_GAME
                .replace("| five | 5     | 17     |\n", &rows)
                .replace("hidden pile deck of Card by copies", ""),
        );
        chicane(folder.path(), "export test-oval -o kit.pdf --rules cards --poster", "")
    };
    // A page holds 45 rows, but the first has the title too.
    assert!(export_with(45 * limits::PAGES - 20).out.contains(", 201 pages in all"));
    assert!(
        export_with(45 * limits::PAGES).err.contains("the reference sheet would take more than 200 pages")
    );
}

#[test]
fn the_image_behind_a_track_is_never_opened() {
    let folder = folder_with(CARD_GAME);
    let made_with = |background: &str| {
        fs::write(folder.path().join("oval.toml"), format!("{OVAL}\n{background}")).unwrap();
        let exports =
            ["svg", "png --pixels 200", "pdf"].map(|ending| format!("export oval.toml -o made.{ending}"));
        let report = "simulate sprint-cup oval.toml --games 2 --seed 1 --html made.html".to_owned();
        for line in exports.iter().chain([&report]) {
            let ran = chicane(folder.path(), line, "");
            assert!(ran.status == 0 && !ran.err.contains("private"), "{}", ran.err);
        }
        ["svg", "png", "pdf", "html"]
            .map(|ending| fs::read(folder.path().join("made").with_extension(ending)).unwrap())
    };
    let without = made_with("");
    let image = folder.path().join("private.png");
    fs::write(&image, &without[1]).unwrap();
    for path in [&*image.to_string_lossy(), "private.png", "private/missing.png"] {
        assert!(made_with(&format!("[background]\npath = '{path}'")) == without, "{path}");
    }
}
