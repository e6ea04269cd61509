//! Follows `docs/tutorial.md` block by block, as a new user would.

use std::fs;

use tempfile::TempDir;

use super::chicane;

#[test]
fn every_step_of_the_tutorial_works() {
    let home = TempDir::new().unwrap();
    let mut folder = home.path().to_owned();
    for block in include_str!("../../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        let rules = folder.join("rules/turbo.rules");
        match block.split_once('\n').unwrap() {
            ("rules", text) => fs::write(&rules, fs::read_to_string(&rules).unwrap() + text).unwrap(),
            ("toml", text) => fs::write(folder.join("tracks/turbo.toml"), text).unwrap(),
            (_, commands) => {
                for line in commands.lines() {
                    let (program, arguments) = line.split_once(' ').unwrap();
                    if program == "cd" {
                        folder.push(arguments);
                        continue;
                    }
                    let fewer = if arguments.starts_with("simulate") { " --games 20" } else { "" };
                    let ran = chicane(&folder, &format!("{arguments}{fewer}"), "1\nquit\n");
                    assert_eq!(ran.status, 0, "{line}\n{}{}", ran.out, ran.err);
                    assert!(!ran.err.contains("warning"), "{line}\n{}", ran.err);
                }
            }
        }
    }
    assert!(fs::read(folder.join("turbo.pdf")).unwrap().starts_with(b"%PDF"));
}
