//! `chicane fmt`.

use std::fs;

use super::chicane;

#[test]
fn a_folder_is_checked_and_then_tidied_but_a_broken_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 =
        |text: &str| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let files: [(&str, Vec<u8>, &str); 4] = [
        ("notepad.rules", "\u{feff}language   1\r\n".into(), "\u{feff}language 1\r\n"),
        ("wide.rules", utf16("game   \"Nîmes\""), "game \"Nîmes\"\n"),
        ("broken.rules", "  language one".into(), "  language one"),
        ("notes.txt", "  language   1".into(), "  language   1"),
    ];
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    for (name, before, _) in &files {
        fs::write(folder.path().join(name), before).unwrap();
    }

    let ran = chicane(folder.path(), "fmt --check notepad.rules wide.rules", "");
    assert_eq!((ran.status, &*ran.out), (1, "Would format notepad.rules\nWould format wide.rules\n"));
    assert!(files.iter().all(|(name, before, _)| read(name) == *before));

    let ran = chicane(folder.path(), "fmt .", "");
    let news =
        "Left broken.rules as it is\nFormatted notepad.rules\nFormatted wide.rules, and saved it as UTF-8\n";
    assert_eq!((ran.status, &*ran.out), (1, news));
    assert!(ran.err.contains("broken.rules:1:12"), "{}", ran.err);
    assert!(files.iter().all(|(name, _, after)| read(name) == after.as_bytes()));

    let ran = chicane(folder.path(), "fmt --check notepad.rules wide.rules", "");
    assert_eq!((ran.status, &*ran.out), (0, "2 files are tidy already\n"));
}
