//! The current game and the current track, which every view works on. Nothing here needs a window.

mod catalogue;
mod game;
mod new_files;
mod obstacle;
mod own_files;
mod pairing;
mod track;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use chicane::check::Rules;
use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::files::{BuiltIns, FileKind, Shelf};
use chicane::track::{MarkDeclaration, Track};

use crate::command::{Command, Origin};
use crate::document::Document;
use crate::look::messages::foremost;
use crate::platform::files;

pub use catalogue::{BuiltInGame, Catalogue};
pub use game::OpenGame;
pub use new_files::{blank_map, blank_track};
pub use own_files::OwnFile;
pub use pairing::Pairing;
pub use track::OpenTrack;

pub struct Workshop {
    pub game: OpenGame,
    pub track: OpenTrack,
    pub catalogue: &'static Catalogue,
    /// Whether the track is only there because the game names it, so that another game may bring its own.
    track_came_with_game: bool,
    brushes: Vec<MarkDeclaration>,
    version: u64,
    pairing: OnceCell<Pairing>,
    obstacle: OnceCell<Option<Diagnostic>>,
    commands: VecDeque<Command>,
}

/// Reads a file or a built-in. Whether its text makes sense is found out later, so that it can be mended.
pub fn load(kind: FileKind, origin: &Origin) -> Result<Document, Diagnostic> {
    let source = match origin {
        Origin::BuiltIn(name) => BuiltIns.find(kind, name, None)?,
        Origin::File(path) => files::read_text(path, kind.byte_limit())?,
    };
    Ok(Document::new(kind, &source))
}

/// The game that is named like the track, or else the only one near it.
fn game_of_project(track: &Path) -> Option<Document> {
    let games = files::files_around(FileKind::Rules, track.parent()?);
    let is_in_project = track.parent()?.ends_with(FileKind::Track.folder());
    let namesake = games.iter().find(|game| game.file_stem() == track.file_stem());
    let game = namesake.or(games.first().filter(|_| is_in_project && games.len() == 1))?;
    load(FileKind::Rules, &Origin::File(game.clone())).ok()
}

impl Default for Workshop {
    /// The starter game, on its own track.
    fn default() -> Self {
        static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::new);
        let mut workshop = Self {
            game: OpenGame::new(new_files::blank_rules()),
            track: OpenTrack::new(blank_track()),
            track_came_with_game: true,
            brushes: Vec::new(),
            version: 0,
            pairing: OnceCell::new(),
            obstacle: OnceCell::new(),
            commands: VecDeque::new(),
            catalogue: &CATALOGUE,
        };
        workshop.adopt_game_for_track();
        workshop
    }
}

impl Workshop {
    /// Queues a command, to be carried out when the frame has been drawn.
    pub fn send(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// Queues the notice of a failure.
    pub fn complain(&mut self, failures: impl Into<Diagnostics>) {
        self.send(Command::Complain(foremost(failures.into())));
    }

    pub(crate) fn has_queued(&self, is_it: impl Fn(&Command) -> bool) -> bool {
        self.commands.iter().any(is_it)
    }

    pub(crate) fn next_command(&mut self) -> Option<Command> {
        self.commands.pop_front()
    }

    pub fn document(&self, kind: FileKind) -> &Document {
        match kind {
            FileKind::Rules => &self.game.document,
            FileKind::Track => &self.track.document,
        }
    }

    pub fn document_mut(&mut self, kind: FileKind) -> &mut Document {
        match kind {
            FileKind::Rules => &mut self.game.document,
            FileKind::Track => &mut self.track.document,
        }
    }

    /// What the game or the track calls itself, or else the name of its file.
    pub fn title(&self, kind: FileKind) -> String {
        let own = match kind {
            FileKind::Rules => self.game.rules().map(|rules| rules.title()),
            FileKind::Track => self.track.file().map(|file| file.name.as_str()),
        };
        own.map_or_else(|| self.document(kind).file_name(), str::to_owned)
    }

    /// Checks whichever document has changed. Gives whether one had.
    pub fn refresh(&mut self) -> bool {
        self.track_came_with_game &= !self.track.document.is_unsaved();
        let game_has_changed = self.game.refresh();
        if game_has_changed {
            self.brushes = self.catalogue.brushes_for(self.game.marks());
        }
        let has_changed = game_has_changed | self.track.refresh(&self.brushes, self.catalogue);
        if has_changed {
            self.version += 1;
            self.pairing.take();
            self.obstacle.take();
        }
        has_changed
    }

    /// The marks that Draw offers: the game's own, and after them any that other games look for on a circuit.
    pub fn brushes(&self) -> &[MarkDeclaration] {
        &self.brushes
    }

    /// Stays the same through edits, and differs once another game or track has been opened.
    pub fn openings(&self) -> [u64; 2] {
        [self.game.opening(), self.track.opening()]
    }

    /// Rises whenever the game or the track has changed.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Makes `document` the current game or track. What it replaces is gone, saved or not.
    pub fn adopt(&mut self, document: Document) {
        if document.kind() == FileKind::Track {
            self.track = OpenTrack::new(document);
            self.track_came_with_game = false;
        } else {
            self.game = OpenGame::new(document);
            self.refresh();
            let own = self.game.own_track();
            let is_spare = self.track.document.is_untouched_copy() && !self.game_suits_track();
            if let Some(own) = own.filter(|_| self.track_came_with_game || is_spare) {
                self.track = OpenTrack::new(Document::new(FileKind::Track, own.source()));
                self.track_came_with_game = true;
            }
        }
        self.refresh();
    }

    /// Changes the game, and keeps any track that the user has chosen.
    pub fn adopt_game_alone(&mut self, document: Document) {
        if self.track_came_with_game {
            return self.adopt(document);
        }
        self.game = OpenGame::new(document);
        self.refresh();
    }

    /// Where the game or the track can be opened again as it was last saved. A new one has no such place.
    pub fn origin(&self, kind: FileKind) -> Option<Origin> {
        let document = self.document(kind);
        let file_name = document.file_name();
        let name = file_name.strip_suffix(kind.extension()).and_then(|name| name.strip_suffix('.'));
        let built_in = || self.catalogue.titles(kind).find(|(known, _)| Some(*known) == name);
        match document.path() {
            Some(path) => Some(Origin::File(files::whole_path(path))),
            None => built_in().map(|(name, _)| Origin::BuiltIn(name.to_owned())),
        }
    }

    pub fn game_needs_track(&self) -> bool {
        self.game.rules().is_some_and(|rules| rules.needs_track())
    }

    pub fn own_track_as_document(&self) -> Option<Document> {
        self.game.own_track().map(|own| Document::new(FileKind::Track, own.source()))
    }

    /// Changes a built-in game for the one of the track's own project. Failing that, changes one that has no use for
    /// the track, such as a car race on a map, for one that has.
    pub fn adopt_game_for_track(&mut self) {
        self.refresh();
        // The user's own game stays, unless it is safe in its file and for another kind of board.
        let game = &self.game.document;
        if !game.is_untouched_copy() && (game.is_unsaved() || !self.is_for_another_kind_of_board()) {
            return;
        }
        if let Some(document) = self.track.document.path().and_then(game_of_project) {
            return self.adopt(document);
        }
        if self.game_suits_track() {
            return;
        }
        let name = self.track.file().and_then(|file| self.catalogue.game_for(file)).map(|game| game.name);
        if let Some(Ok(document)) = name.map(|name| load(FileKind::Rules, &Origin::BuiltIn(name.to_owned())))
        {
            self.adopt_game_alone(document);
        }
    }

    /// The current track if these rules are played on one, or else why it cannot be raced on.
    pub fn track_for(&self, rules: &Rules) -> Result<Option<Arc<Track>>, Diagnostics> {
        rules.needs_track().then(|| Ok(Arc::clone(&self.track.sound()?.track))).transpose()
    }

    fn game_suits_track(&self) -> bool {
        let pair = self.game.rules().zip(self.track.file());
        let is_for_a_map = self.game.own_track().is_some_and(|track| track.is_map());
        pair.is_some_and(|(rules, file)| catalogue::suits(rules, is_for_a_map, file))
    }

    /// The files in use, and the pictures of the track. Nothing new may be written over any of them.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let pictures = self.track.file().into_iter().flat_map(|file| file.pictures());
        let pictures = pictures.map(|picture| files::named_by(self.track.document.path(), picture));
        self.files_in_use().into_iter().chain(pictures).collect()
    }

    /// The files whose changes matter: the two documents, and the games that the game extends.
    pub(crate) fn files_in_use(&self) -> Vec<PathBuf> {
        let own = [self.track.document.path(), self.game.document.path()];
        let bases = self.game.bases().iter().map(|source| source.path());
        own.into_iter().chain(bases).flatten().map(Path::to_owned).collect()
    }
}
