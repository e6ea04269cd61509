//! The files that come out of a link.

use chicane::link::{Link, LinkKind, Project};
use chicane::{Driver, FileKind, Match};
use serde_json::json;

use super::{game_link, opened};
use crate::table::{built_in, built_in_track, setup};

const BASE: &str = "language 2\ngame \"Base\"\nplayers 1 to 2\n\
    table Card {\n| name | picture |\n| ace | \"../logo.png\" |\n}\npile deck of Card\n\
    piece car { }\naction round { end }\n";
const TRACK: &str = "format = 2\nname = \"Theirs\"\nlanes = 1\n\
    [background]\npath = \"/home/visitor/photo.png\"\n\
    [[section]]\nname = \"Road\"\nsquares = 9\n\
    [[decoration]]\npicture = \"../logo.png\"\nat = [0, 0]\n\
    [[decoration]]\ntext = \"Paddock\"\nat = [9, 9]\n";

/// A link that no Chicane would make: every name in it is a path, and its title gives orders to a terminal.
pub fn a_stranger_s_link() -> String {
    let variant = "language 2\ngame \"Theirs\u{202e}\" extends \"../private.rules\"\n\
        companion \"/etc/private\"\ntrack \"..\\\\private.toml\"\n";
    let companion = "language 2\ncompanion of \"../private\"\n\
        example \"Theirs\" { track \"/home/visitor/other.toml\"\n expect true }\n";
    let seat = json!({"name": "Red", "colour": [0, 0, 0], "driver": "random"});
    let lines = [
        json!({"chicane_save": 1, "seed": 0, "seats": [seat], "settings": {}, "rules": 3, "tracks": 1, "moves": 0}),
        json!({"file": "../../escaped\u{1b}[2J.rules", "text": variant}),
        json!({"file": "C:\\Windows\\CON", "text": BASE}),
        json!({"file": "/tmp/.bashrc", "text": companion}),
        json!({"file": "..", "text": TRACK}),
    ];
    let save: String = lines.iter().map(|line| format!("{line}\n")).collect();
    Link::packing(LinkKind::Game, &save).unwrap().address(None)
}

fn names(project: &Project) -> Vec<&str> {
    let files = [FileKind::Rules, FileKind::Track].into_iter().flat_map(|kind| project.files(kind));
    files.map(|file| file.name()).collect()
}

#[test]
fn a_stranger_s_names_become_plain_ones_that_lead_only_to_one_another() {
    let project = Project::copy_of(&opened(&a_stranger_s_link()), None, &|_| false).unwrap();
    assert_eq!(
        names(&project),
        ["escaped--2J.rules", "escaped--2J.companion.rules", "my-CON.rules", "untitled.toml"]
    );
    let rules = project.files(FileKind::Rules);
    assert!(
        rules[0]
            .text()
            .ends_with("extends \"my-CON\"\ncompanion \"escaped--2J.companion\"\ntrack \"untitled\"\n")
    );
    assert!(rules[1].text().contains("companion of \"escaped--2J\"\nexample \"Theirs\" { track \"other\""));
    let track = &project.tracks().unwrap()[0];
    assert_eq!((track.file().pictures().count(), track.file().decorations.len()), (0, 1));
    assert_eq!(project.rules().unwrap().files().len(), 3);
}

#[test]
fn a_link_says_which_pictures_it_leaves_out_and_holds_none_of_the_author_s_folders() {
    let play = opened(&a_stranger_s_link());
    let shared = Link::to_game(play.game().rules(), &play.tracks(), play.game().setup()).unwrap();
    assert_eq!(
        shared.cautions[0].message,
        "a link holds no pictures, so it leaves out the pictures on the cards, `logo.png` and `photo.png`"
    );
    let save = shared.link.save().unwrap();
    assert!(!save.text().contains("/home/") && !save.text().contains("/etc/"), "{}", save.text());
}

#[test]
fn a_copy_stands_in_for_no_built_in_and_for_no_file_that_is_there() {
    let play = opened(&game_link(&built_in("gear-race-fuel"), &[built_in_track("monza")], &[]));
    let alone = Project::copy_of(&play, None, &|_| false).unwrap();
    assert_eq!(names(&alone), ["gear-race-fuel-2.rules", "gear-race-fuel-2.companion.rules", "monza-2.toml"]);

    // The visitor's own `gear-race` would be taken for the base, so the link's is written too.
    let theirs = ["gear-race.rules", "gear-race-fuel-2.companion.rules", "monza-2.toml"];
    let beside = Project::copy_of(&play, None, &|name| theirs.contains(&name)).unwrap();
    let games = ["gear-race-fuel-3", "gear-race-fuel-3.companion", "gear-race-2", "gear-race-2.companion"];
    assert_eq!(names(&beside)[..4], games.map(|stem| format!("{stem}.rules")));
    assert_eq!(names(&beside)[4], "monza-3.toml");

    let race = |project: &Project| {
        let table = setup(2, Driver::Random, 4, &[("laps", 1)]);
        let mut play = Match::new(&project.rules().unwrap(), project.tracks().unwrap(), &table).unwrap();
        play.play_on().unwrap();
        play.game().transcript()
    };
    assert_eq!(race(&alone), race(&Project::of(&play).unwrap()));
    assert_eq!(race(&alone), race(&beside));
}
