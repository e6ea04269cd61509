//! The built-in games and tracks, read once for the start screen and the pickers.

use std::cmp::Reverse;
use std::sync::Arc;

use chicane::check::Rules;
use chicane::files::{BuiltIns, FileKind, built_in, built_in_names, starter};
use chicane::picture::default_marks;
use chicane::track::{GRID_MARK, MarkDeclaration, Track, TrackFile};

use crate::board::Board;

pub struct Catalogue {
    pub games: Vec<BuiltInGame>,
    pub tracks: Vec<BuiltInTrack>,
    /// The marks of all the games together.
    pub marks: Vec<MarkDeclaration>,
}

pub struct BuiltInGame {
    pub name: &'static str,
    pub rules: Rules,
    /// Its own track's position in [`Catalogue::tracks`].
    pub track: Option<usize>,
}

pub struct BuiltInTrack {
    pub name: &'static str,
    pub track: Arc<Track>,
}

impl Catalogue {
    pub(super) fn new() -> Self {
        let sources = |kind| {
            built_in_names(kind).into_iter().filter_map(move |name| Some((name, built_in(kind, name)?)))
        };
        let tracks: Vec<BuiltInTrack> = sources(FileKind::Track)
            .filter_map(|(name, source)| {
                Some(BuiltInTrack { name, track: Arc::new(Track::parse(&source).ok()?) })
            })
            .collect();
        let games = sources(FileKind::Rules).filter_map(|(name, source)| {
            let rules = Rules::load(source, &BuiltIns).ok()?;
            let own = rules.default_track(&BuiltIns).ok().flatten();
            let track = tracks
                .iter()
                .position(|entry| Some(entry.track.source()) == own.as_ref().map(|own| own.source()));
            Some(BuiltInGame { name, rules, track })
        });
        Self { games: games.collect(), tracks, marks: default_marks().to_vec() }
    }

    /// The name and the title of each built-in of this kind.
    pub fn titles(&self, kind: FileKind) -> impl Iterator<Item = (&'static str, &str)> {
        let games = self.games.iter().map(|game| (game.name, game.rules.title()));
        let tracks = self.tracks.iter().map(|entry| (entry.name, entry.track.name()));
        games.filter(move |_| kind == FileKind::Rules).chain(tracks.filter(move |_| kind == FileKind::Track))
    }

    /// One circuit serves every motor game, so a game that shares a mark with them is offered their others too,
    /// and a mark that it gives no meaning means what it does to them.
    pub(super) fn brushes_for(&self, declared: &[MarkDeclaration]) -> Vec<MarkDeclaration> {
        let mut marks = declared.to_vec();
        for mark in &mut marks {
            let namesake = self.marks.iter().find(|known| known.name == mark.name && known.kind == mark.kind);
            mark.role = mark.role.or(namesake.and_then(|known| known.role));
        }
        if marks.iter().any(|mark| mark.role.is_some()) {
            for known in self.marks.iter().filter(|known| known.role.is_some()) {
                if marks.iter().all(|mark| mark.name != known.name && mark.role != known.role) {
                    marks.push(known.clone());
                }
            }
        }
        marks
    }

    /// Lays out a track for a game with these marks. Its other marks look as the built-in games have them.
    pub fn board(&self, track: Arc<Track>, declared: &[MarkDeclaration]) -> Arc<Board> {
        let is_lacking = |mark: &&MarkDeclaration| {
            declared.iter().all(|own| own.name != mark.name)
                && track.file().all_marks().any(|used| used.name == mark.name)
        };
        let marks: Vec<MarkDeclaration> =
            declared.iter().chain(self.marks.iter().filter(is_lacking)).cloned().collect();
        Board::for_drawing(track, &marks)
    }

    /// The game that a track was made for, or else the one that knows most of its marks, or else the starter.
    pub fn game_for(&self, file: &TrackFile) -> Option<&BuiltInGame> {
        let own_track = |game: &BuiltInGame| game.track.map(|index| &*self.tracks[index].track);
        let suited = self
            .games
            .iter()
            .filter(|game| own_track(game).is_some_and(|own| suits(&game.rules, own.is_map(), file)));
        suited.min_by_key(|game| {
            let marks = game.rules.marks();
            let is_own = own_track(game).is_some_and(|own| own.file() == file);
            // Among equals the shortest name wins, so that a game comes before its variants.
            (Reverse((is_own, marks_in_common(marks, file), game.name == starter())), game.name.len())
        })
    }
}

/// Whether the game and the track are both maps or both roads, and the game knows some of the track's marks.
pub(super) fn suits(rules: &Rules, is_played_on_a_map: bool, file: &TrackFile) -> bool {
    let is_bare = file.all_marks().all(|mark| mark.name == GRID_MARK);
    is_played_on_a_map == file.map.is_some()
        && (marks_in_common(rules.marks(), file) > 0 || is_bare && !rules.marks().is_empty())
}

fn marks_in_common(marks: &[MarkDeclaration], file: &TrackFile) -> usize {
    marks.iter().filter(|mark| file.all_marks().any(|used| used.name == mark.name)).count()
}
