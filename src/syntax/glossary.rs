//! The names that the language itself provides, with what each means. A test holds them against the checker's.

use super::index::Wanted;

struct Entry {
    /// The keyword that it belongs to, a dot, or nothing.
    place: &'static str,
    name: &'static str,
    meaning: &'static str,
    example: &'static str,
}

fn entries() -> impl Iterator<Item = Entry> {
    let lines = include_str!("glossary.txt").lines().filter_map(|line| {
        let (names, explanation) = line.split_once(": ")?;
        let (meaning, example) = explanation.strip_suffix('`')?.rsplit_once(": `")?;
        let member = names.strip_prefix('.').map(|name| (".", name));
        let (place, names) = member.or(names.split_once(' ')).unwrap_or(("", names));
        Some(names.split('/').map(move |name| Entry { place, name, meaning, example }))
    });
    lines.flatten()
}

/// The meaning of a built-in name at a place that wants such a name, and an example.
pub fn explain(name: &str, wanted: &Wanted) -> Option<(&'static str, &'static str)> {
    let fits = |entry: &Entry| ["route", "example"].iter().any(|inside| entry.fits(wanted, inside));
    entries().find(|entry| entry.name == name && fits(entry)).map(|entry| (entry.meaning, entry.example))
}

/// The built-in names that fit such a place, in a declaration that opens with the word `inside`.
pub fn names(wanted: &Wanted, inside: &str) -> Vec<&'static str> {
    entries().filter(|entry| entry.fits(wanted, inside)).map(|entry| entry.name).collect()
}

impl Entry {
    fn fits(&self, wanted: &Wanted, inside: &str) -> bool {
        match wanted {
            Wanted::Value => self.place.is_empty() || self.place == inside,
            Wanted::Member(_) => self.place == ".",
            Wanted::Fixed(keyword) => self.place == *keyword,
            Wanted::Hooked => self.place == "route" && self.name != "path",
            Wanted::New | Wanted::Instruction | Wanted::OneOf(_) => false,
        }
    }
}
