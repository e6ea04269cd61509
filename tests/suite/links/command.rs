//! `chicane link`, `chicane unpack`, and links given to the other commands.

use std::fs;
use std::path::Path;

use super::copies::a_stranger_s_link;
use crate::command::chicane;

#[track_caller]
fn succeeding(folder: &Path, line: &str) -> String {
    let ran = chicane(folder, line, "");
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

#[test]
fn a_project_goes_into_a_link_and_plays_the_same_from_there_and_unpacked() {
    let (author, visitor) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (author, visitor) = (author.path(), visitor.path());
    succeeding(author, "new ours --from sprint-cup-wet");
    let table = "--players 3 --set laps=1 --set aquaplaning=true";
    let link = succeeding(author, &format!("link ours {table} --site example.org/chicane/"));
    let link = link.trim();
    assert!(link.starts_with("https://example.org/chicane/#game1."));

    let race = succeeding(author, &format!("play ours {table} --seats random --seed 3"));
    assert_eq!(succeeding(visitor, &format!("play {link} --seats random --seed 3")), race);
    assert!(succeeding(visitor, &format!("check {link}")).starts_with("Ours at "));
    assert!(succeeding(visitor, &format!("test {link}")).ends_with("1 passed, 0 failed\n"));
    let report =
        |folder, game: &str| succeeding(folder, &format!("simulate {game} --games 5 --seed 1 --json"));
    assert_eq!(report(visitor, link), report(author, &format!("ours {table}")));
    succeeding(visitor, &format!("export {link} -o board.svg"));

    fs::write(visitor.join("message.txt"), format!("Here it is:\n{link}.\n")).unwrap();
    let said = succeeding(visitor, "unpack message.txt theirs");
    let next = "play ours ours --players 3 --set aquaplaning=1 --set laps=1";
    assert!(said.ends_with(&format!("  cd theirs\n  chicane {next}\n")), "{said}");
    assert_eq!(succeeding(&visitor.join("theirs"), &format!("{next} --seats random --seed 3")), race);
    for file in ["rules/ours.rules", "tracks/ours.toml"] {
        let read = |project: &Path| fs::read_to_string(project.join(file)).unwrap();
        assert_eq!(read(&visitor.join("theirs")), read(&author.join("ours")));
    }
    assert!(succeeding(visitor, &format!("new theirs --from {link}")).contains("ours-2.rules"));
}

#[test]
fn a_save_goes_into_a_link_and_comes_out_again() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // These are named as the fragments of links are.
    succeeding(folder, "play sprint-cup --set laps=1 --seats random --seed 2 --save race1.chicane");
    let made = chicane(folder, "link race1.chicane", "");
    assert!(made.out.starts_with("chicane#race1.") && made.err.contains("With no --site"), "{}", made.err);
    let link = made.out.trim();
    assert_eq!(succeeding(folder, &format!("replay {link}")), succeeding(folder, "replay race1.chicane"));

    succeeding(folder, &format!("unpack {link} out"));
    let read = |path: &str| fs::read_to_string(folder.join(path)).unwrap();
    assert_eq!(read("out/sprint-cup-2.chicane"), read("race1.chicane"));
    assert_eq!(chicane(folder, "link race1.chicane --set laps=2", "").status, 2);

    let cut = chicane(folder, &format!("replay {}", &link[..link.len() - 9]), "");
    assert!(cut.status == 1 && cut.err.contains("cut short by 9 letters"), "{}", cut.err);
    assert!(chicane(folder, "play https://example.org/chicane/", "").err.contains("holds no game"));
}

#[test]
fn a_stranger_s_link_reads_nothing_and_writes_only_into_the_folder() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("here");
    fs::create_dir(&folder).unwrap();
    fs::write(home.path().join("private.rules"), "language 2\ngame \"SECRET\" SECRET\n").unwrap();
    fs::write(home.path().join("private.toml"), "[[section]]\nSECRET\n").unwrap();
    image::RgbImage::new(4, 4).save(home.path().join("logo.png")).unwrap();
    let link = a_stranger_s_link();
    let lines =
        ["check LINK", "test LINK", "play LINK --seats random", "export LINK -o b.svg", "unpack LINK ."];
    for line in lines.into_iter().chain(["check escaped--2J", "test ."]) {
        let ran = chicane(&folder, &line.replace("LINK", &link), "");
        let said = ran.out + &ran.err;
        assert!(!said.contains("SECRET") && !said.contains(['\u{1b}', '\u{202e}']), "{line}: {said}");
        // Its example names a track that it does not hold.
        assert_eq!(ran.status, i32::from(line.starts_with("test")), "{line}: {said}");
    }
    assert!(!fs::read_to_string(folder.join("b.svg")).unwrap().contains("<image"));
    assert_eq!(home.path().read_dir().unwrap().count(), 4);
}
