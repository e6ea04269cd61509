//! No command destroys work.

use std::fs;
use std::path::Path;

use chicane::files::{FileKind, built_in};
use tempfile::TempDir;

use super::{chicane, command};

const SHORT: &str = "language 1\ngame \"Short\" extends \"pig\"\nreplace option goal = 4\n";
const DRAWING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M 0 0 L 400 0 L 450 150 L 400 300 L 0 300 Z"/></svg>"#;

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs a command that must succeed, and gives what it told.
    pub fn run(&self, line: &str) -> String {
        let ran = chicane(self.path(), line, "");
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.err
    }

    fn refuses(&self, line: &str) {
        let contents = || self.names().iter().map(|name| self.bytes(name)).collect::<Vec<_>>();
        let before = contents();
        let ran = chicane(self.path(), line, "");
        assert!(ran.status == 2 && ran.err.contains("another name"), "{line}: {}", ran.err);
        assert!(contents() == before, "{line}");
    }
}

fn oval() -> String {
    built_in(FileKind::Track, "test-oval").unwrap().text().to_owned()
}

#[test]
fn a_playtest_never_replaces_what_it_plays() {
    let variant = "language 1\ngame \"Shorter\" extends \"a\"\n";
    let folder = Folder::with(&[("a.rules", SHORT), ("b.rules", variant), ("ring.toml", &oval())]);
    folder.refuses("simulate a.rules --games 2 --csv a.rules");
    folder.refuses("simulate b --games 2 --html a.rules");
    folder.refuses("simulate pig --against b --games 2 --csv b.rules");
    folder.refuses("simulate sprint-cup ring --games 2 --csv ring.toml");
    folder.refuses("simulate a --games 2 --csv both --html ./both");
}

#[test]
fn a_playtest_replaces_its_own_reports_but_keeps_one_with_notes() {
    let folder = Folder::with(&[("a.rules", SHORT)]);
    let simulate =
        |seed| folder.run(&format!("simulate a --games 3 --seed {seed} --csv a.csv --html a.html"));
    simulate(1);
    simulate(2);
    assert_eq!(folder.names(), ["a.csv", "a.html", "a.rules"]);
    let noted = folder.read("a.csv") + "Red always wins\n";
    folder.write("a.csv", &noted);
    assert!(simulate(3).contains("The earlier a.csv is kept as a.csv.bak."));
    assert_eq!((folder.read("a.csv.bak"), folder.read("a.csv").lines().count()), (noted, 4));
}

#[cfg(target_os = "linux")]
#[test]
fn a_playtest_that_is_killed_leaves_the_old_table_and_nothing_else() {
    let folder = Folder::with(&[("a.rules", SHORT)]);
    folder.run("simulate a --games 3 --csv a.csv");
    let before = folder.read("a.csv");
    let mut child =
        command(folder.path(), "simulate a --games 100000000 --threads 1 --csv a.csv").spawn().unwrap();
    let has_written = |id: u32| {
        let open = fs::read_dir(format!("/proc/{id}/fd")).into_iter().flatten().flatten();
        open.filter_map(|file| fs::metadata(file.path()).ok()).any(|file| file.is_file() && file.len() > 4000)
    };
    let is_under_way = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        has_written(child.id())
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_under_way);
    assert_eq!(
        (folder.names(), folder.read("a.csv")),
        (vec!["a.csv".to_owned(), "a.rules".to_owned()], before)
    );
}

#[test]
fn an_import_or_an_export_never_replaces_what_it_is_made_from() {
    let traced = oval().to_owned()
        + "\n[background]\npath = 'plan.png'\n[[decoration]]\npicture = 'logo.png'\nat = [0, 0]";
    let folder = Folder::with(&[
        ("ring.svg", DRAWING),
        ("traced.toml", &traced),
        ("plan.png", "a photo"),
        ("logo.png", "a logo"),
    ]);
    fs::hard_link(folder.path().join("ring.svg"), folder.path().join("same.toml")).unwrap();
    folder.refuses("import ring.svg -o ./ring.svg");
    folder.refuses("import ring.svg -o same.toml");
    folder.refuses("export traced.toml -o plan.png --pixels 200");
    folder.refuses("export traced.toml -o logo.png --pixels 200");
}

#[test]
fn an_import_keeps_the_track_that_it_replaces_and_every_earlier_backup() {
    let folder = Folder::with(&[("ring.svg", DRAWING), ("ring.toml", "# a week's work")]);
    let told = folder.run("import ring.svg -o ring.toml");
    assert!(told.contains("The earlier ring.toml is kept as ring.toml.bak."), "{told}");
    let first = folder.read("ring.toml");
    folder.run("import ring.svg -o ring.toml");
    folder.run("import ring.svg -o ring.toml --lanes 3");
    assert_eq!(folder.names(), ["ring.svg", "ring.toml", "ring.toml.2.bak", "ring.toml.bak"]);
    assert_eq!(folder.read("ring.toml.bak"), "# a week's work");
    assert_eq!(folder.read("ring.toml.2.bak"), first);
}

#[test]
fn an_export_keeps_the_drawing_that_its_track_came_from() {
    let folder = Folder::with(&[("ring.svg", DRAWING)]);
    folder.run("import ring.svg -o ring.toml");
    folder.run("export ring.toml -o ring.svg --look plain");
    assert_eq!(folder.read("ring.svg.bak"), DRAWING);
}

#[test]
fn an_export_replaces_an_earlier_one_unless_somebody_has_worked_on_it() {
    for name in ["board.svg", "board.pdf", "board.png"] {
        let folder = Folder::with(&[]);
        let export = |more| folder.run(&format!("export test-map -o {name} --pixels 200{more}"));
        export("");
        export(" --look plain");
        assert_eq!(folder.names(), [name]);

        let mut retouched = folder.bytes(name);
        retouched[100] ^= 1;
        folder.write(name, &retouched);
        export("");
        assert!(folder.bytes(&format!("{name}.bak")) == retouched, "{name}");
    }
}

#[test]
fn a_failed_test_keeps_its_status_when_nobody_reads_on() {
    let folder =
        Folder::with(&[("a.rules", SHORT), ("z.snap", "chicane play a --seats random --seed 1\n\nNo.")]);
    let status = |line| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        command(folder.path(), line).stdout(writer).output().unwrap().status.code()
    };
    assert_eq!(status("test ."), Some(1));
    assert_eq!(status("test a.rules"), Some(0));
}
