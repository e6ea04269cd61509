//! Finds a font on this computer for a letter that the embedded one lacks.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, Style};
use ttf_parser::Face;

/// Each letter that no font has costs a look at them all, so after this many the search is given up.
const MOST_MISSES: usize = 64;

/// One face of a font file. It is kept for as long as the program runs.
pub struct SystemFont {
    pub file: &'static [u8],
    /// Of the face within the file.
    pub index: u32,
    pub face: Face<'static>,
}

struct Search {
    installed: Database,
    found: Vec<&'static SystemFont>,
    missed: BTreeSet<char>,
}

/// The first call reads the names of all installed fonts, which may take a second.
pub fn with_letter(letter: char) -> Option<&'static SystemFont> {
    static SEARCH: LazyLock<Mutex<Search>> = LazyLock::new(|| {
        let mut installed = Database::new();
        installed.load_system_fonts();
        Mutex::new(Search { installed, found: Vec::new(), missed: BTreeSet::new() })
    });
    let mut search = SEARCH.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = search.found.iter().find(|font| has_outline(&font.face, letter)) {
        return Some(known);
    }
    if search.missed.contains(&letter) || search.missed.len() >= MOST_MISSES {
        return None;
    }
    let font = load(&search.installed, letter);
    match font {
        Some(font) => search.found.push(font),
        None => _ = search.missed.insert(letter),
    }
    font
}

fn has_outline(face: &Face<'_>, letter: char) -> bool {
    face.glyph_index(letter)
        .is_some_and(|glyph| letter.is_whitespace() || face.glyph_bounding_box(glyph).is_some())
}

/// Of the faces that have the letter, the one most like the embedded font.
fn load(installed: &Database, letter: char) -> Option<&'static SystemFont> {
    let mut faces: Vec<&FaceInfo> = installed.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(400),
            !name.contains("Sans"),
            face.monospaced,
            name,
        )
    });
    faces.into_iter().find_map(|face| {
        let load = |file: &[u8], index: u32| {
            Face::parse(file, index).ok().filter(|face| has_outline(face, letter))?;
            let file: &'static [u8] = file.to_vec().leak();
            Some(&*Box::leak(Box::new(SystemFont { file, index, face: Face::parse(file, index).ok()? })))
        };
        installed.with_face_data(face.id, load)?
    })
}
