//! The files of a match, under plain names, and naming nothing but one another and the built-ins.
//!
//! Going out, that keeps an author's folders out of a link. Coming in, it keeps a stranger's names from becoming paths,
//! and a stranger's `extends`, `track` or picture from reaching a file of the visitor's once the files are on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::check::Rules;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::files::{BuiltIns, FileKind, Shelf, built_in, portable_name};
use crate::play::Match;
use crate::syntax::tree::{Item, ItemKind, Name};
use crate::syntax::{File, quoted};
use crate::track::Track;
use crate::track::edit::{self, Edit};

/// So many letters of four bytes, and the longest ending, still make a name that every system takes.
const LONGEST_STEM: usize = 48;

/// Files that work side by side in one folder, or in a project's `rules/` and `tracks/`. Each source is called by the
/// name of its file.
#[derive(Clone, Debug)]
pub struct Project {
    /// The game's own file first.
    rules: Vec<Arc<Source>>,
    /// In the order of their races.
    tracks: Vec<Arc<Source>>,
}

/// One of the games that extend one another, with its companion.
struct Layer<'a> {
    stem: String,
    game: &'a Arc<Source>,
    items: Vec<Item>,
    companion: Option<&'a Arc<Source>>,
}

/// What the references in one layer should say.
struct Targets<'a> {
    own: &'a str,
    base: Option<&'a String>,
    /// By the stem that each had.
    tracks: &'a BTreeMap<String, String>,
    first_track: Option<&'a String>,
}

/// Hands out stems that differ even on a disk that takes no notice of capitals.
struct Stems<'a> {
    given: BTreeSet<(&'static str, String)>,
    is_taken: &'a dyn Fn(FileKind, &str) -> bool,
}

impl Project {
    /// Every file, each under a name as near to its own as may be.
    pub fn of(play: &Match) -> Result<Self, Diagnostic> {
        Self::renaming(&layers(play.game().rules()), None, &play.tracks(), &|_, _| false)
    }

    /// The files to write for a copy of one's own, where `exists` says which names of files are in use already. `name` is
    /// for the game's own file, in place of the one that it had.
    ///
    /// None has the name of a built-in, which it would stand in for in the other games of its folder. A base that is
    /// still just as it is built in needs no file.
    pub fn copy_of(
        play: &Match,
        name: Option<&str>,
        exists: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Diagnostic> {
        let is_in_use = |kind: FileKind, stem: &str| exists(&file_called(kind, stem));
        let mut layers = layers(play.game().rules());
        if let Some(name) = name {
            layers[0].stem = plain_stem(FileKind::Rules, name);
        }
        let own = (1..layers.len()).find(|&first| are_built_in(&layers[first..], &is_in_use));
        let (own, bases) = layers.split_at(own.unwrap_or(layers.len()));
        let is_taken = |kind, stem: &str| {
            is_in_use(kind, stem)
                || built_in(kind, &stem.to_lowercase()).is_some()
                || kind == FileKind::Rules && is_in_use(kind, &companion_of(stem))
        };
        Self::renaming(own, bases.first().map(|base| base.stem.clone()), &play.tracks(), &is_taken)
    }

    fn renaming(
        layers: &[Layer<'_>],
        built_in_base: Option<String>,
        tracks: &[Arc<Track>],
        is_taken: &dyn Fn(FileKind, &str) -> bool,
    ) -> Result<Self, Diagnostic> {
        let mut stems = Stems { given: BTreeSet::new(), is_taken };
        let mut project = Self { rules: Vec::new(), tracks: Vec::new() };
        let mut track_stems = Vec::new();
        for track in tracks {
            let old = plain_stem(FileKind::Track, track.source().name());
            let new = stems.like(FileKind::Track, &old);
            project.tracks.push(source(FileKind::Track, &new, &without_pictures(track)?));
            track_stems.push((old, new));
        }
        let by_old_stem = track_stems.iter().rev().cloned().collect();

        // From the base up, so that a variant gives way to the built-in whose name it shares.
        let mut game_stems: Vec<String> =
            layers.iter().rev().map(|layer| stems.like(FileKind::Rules, &layer.stem)).collect();
        game_stems.reverse();
        game_stems.extend(built_in_base);
        for (index, layer) in layers.iter().enumerate() {
            let targets = Targets {
                own: &game_stems[index],
                base: game_stems.get(index + 1),
                tracks: &by_old_stem,
                first_track: track_stems.first().map(|(_, new)| new),
            };
            project.rules.push(source(
                FileKind::Rules,
                targets.own,
                &targets.put_into(layer.game, &layer.items),
            ));
            if let Some(companion) = layer.companion {
                let text = targets.put_into(companion, &File::parse(companion, 0).items);
                project.rules.push(source(FileKind::Rules, &companion_of(targets.own), &text));
            }
        }
        Ok(project)
    }

    /// The files of one kind. The first is the game itself, or the track of the first race.
    pub fn files(&self, kind: FileKind) -> &[Arc<Source>] {
        match kind {
            FileKind::Rules => &self.rules,
            FileKind::Track => &self.tracks,
        }
    }

    pub fn rules(&self) -> Result<Rules, Diagnostics> {
        Rules::load(Arc::clone(&self.rules[0]), self)
    }

    pub fn tracks(&self) -> Result<Vec<Arc<Track>>, Diagnostics> {
        self.tracks.iter().map(|source| Track::parse(source).map(Arc::new)).collect()
    }
}

impl Shelf for Project {
    fn find(&self, kind: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let own = self.files(kind).iter().find(|file| file.name() == file_called(kind, name));
        own.map_or_else(|| BuiltIns.find(kind, name, from), |file| Ok(Arc::clone(file)))
    }
}

fn layers<'a>(rules: &'a Rules) -> Vec<Layer<'a>> {
    let mut companions = rules.files()[rules.sources().len()..].iter();
    let layer = |game: &'a Arc<Source>| {
        let items = File::parse(game, 0).items;
        let has_companion = items.iter().any(|item| matches!(item.kind, ItemKind::Companion(_)));
        let stem = plain_stem(FileKind::Rules, game.name());
        Layer { stem, game, items, companion: has_companion.then(|| companions.next()).flatten() }
    };
    rules.sources().iter().map(layer).collect()
}

/// Whether these are the very files that naming the first of them would bring.
fn are_built_in(layers: &[Layer<'_>], is_in_use: &dyn Fn(FileKind, &str) -> bool) -> bool {
    let stem = &layers[0].stem;
    let held = layers.iter().map(|layer| layer.game).chain(layers.iter().filter_map(|layer| layer.companion));
    let are_held =
        |rules: Rules| rules.files().iter().map(|file| file.text()).eq(held.map(|file| file.text()));
    !is_in_use(FileKind::Rules, stem) && Rules::open(stem, &BuiltIns).is_ok_and(are_held)
}

impl Stems<'_> {
    /// `wanted`, or else that with the first number that is free.
    fn like(&mut self, kind: FileKind, wanted: &str) -> String {
        let mut stem = wanted.to_owned();
        let mut number = 1;
        while (self.is_taken)(kind, &stem) || !self.given.insert((kind.extension(), stem.to_lowercase())) {
            number += 1;
            stem = format!("{wanted}-{number}");
        }
        stem
    }
}

impl Targets<'_> {
    fn put_into(&self, file: &Source, items: &[Item]) -> String {
        let mut text = file.text().to_owned();
        // From the end, so that the places of the others stay right.
        for (name, target) in items.iter().rev().filter_map(|item| self.for_item(item)) {
            if name.text != target {
                text.replace_range(name.span.range(), &quoted(&target));
            }
        }
        text
    }

    /// Where the item names a file, and which it should name.
    fn for_item<'i>(&self, item: &'i Item) -> Option<(&'i Name, String)> {
        match &item.kind {
            ItemKind::Game { extends, .. } => extends.as_ref().zip(self.base.cloned()),
            ItemKind::Companion(name) => Some((name, companion_of(self.own))),
            ItemKind::CompanionOf(name) => Some((name, self.own.to_owned())),
            ItemKind::Track(name) => Some((name, self.track(name, self.first_track))),
            ItemKind::Example(example) => example.track.as_ref().map(|name| (name, self.track(name, None))),
            _ => None,
        }
    }

    /// `stand_in` is for a track that is neither here nor built in.
    fn track(&self, name: &Name, stand_in: Option<&String>) -> String {
        let stem = plain_stem(FileKind::Track, &name.text);
        let stand_in = stand_in.filter(|_| built_in(FileKind::Track, &stem).is_none());
        self.tracks.get(&stem).or(stand_in).cloned().unwrap_or(stem)
    }
}

fn without_pictures(track: &Track) -> Result<String, Diagnostic> {
    if track.file().pictures().next().is_none() {
        return Ok(track.source().text().to_owned());
    }
    let mut decorations = track.file().decorations.clone();
    decorations.retain(|decoration| decoration.picture().is_none());
    Ok(edit::apply(track.source(), &[Edit::Background(None), Edit::Decorations(decorations)])?.text)
}

/// Windows' line ends would make every line differ from the dictionary's.
fn source(kind: FileKind, stem: &str, text: &str) -> Arc<Source> {
    Source::new(file_called(kind, stem), text.replace("\r\n", "\n"))
}

fn file_called(kind: FileKind, stem: &str) -> String {
    format!("{stem}.{}", kind.extension())
}

fn companion_of(stem: &str) -> String {
    format!("{stem}.companion")
}

/// The last part of a path, on whichever system that was written.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// The name without folders or ending, and with nothing in it that a disk, a shell or a terminal would act on.
fn plain_stem(kind: FileKind, path: &str) -> String {
    let name = file_name(path);
    let split = name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case(kind.extension()));
    let letters = split.map_or(name, |(stem, _)| stem).chars().take(LONGEST_STEM);
    let stem: String = letters
        .map(|letter| if letter.is_alphanumeric() || " _".contains(letter) { letter } else { '-' })
        .collect();
    portable_name(stem.trim_matches([' ', '-']))
}
