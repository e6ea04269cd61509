//! Remembers what is open and what goes with what, and brings it back.

use chicane::files::FileKind;

use super::Editor;
use crate::command::{Command, Origin, View};
use crate::storage::Desk;
use crate::workshop;

const DESK: &str = "desk";

impl Editor {
    /// Opens what the last window had. If a file of it is gone, the start screen shows what there is instead.
    pub(super) fn reopen(&mut self) {
        let of_this_tab =
            self.shell.store.recall_after_reload(DESK).and_then(|json| serde_json::from_str(&json).ok());
        let Some(Desk { game, track, view }) = of_this_tab.or(self.shell.preferences.desk.clone()) else {
            return;
        };
        // A race or a playtest does not outlast its window, so its view would have nothing to show.
        self.view = if view.edits().is_some() { view } else { View::Start };
        for (kind, origin) in [(FileKind::Rules, game), (FileKind::Track, track)] {
            match origin.map(|origin| workshop::load(kind, &origin)) {
                // A track that came with its game should still leave with it.
                Some(Ok(document)) if self.workshop.document(kind).is_file_of(&document.source()) => {}
                Some(Ok(document)) => self.workshop.adopt(document),
                Some(Err(_)) | None => self.view = View::Start,
            }
        }
    }

    pub(super) fn remember_desk(&mut self) {
        let [game, track] = [FileKind::Rules, FileKind::Track].map(|kind| self.workshop.origin(kind));
        let desk = Some(Desk { game: game.clone(), track: track.clone(), view: self.view });
        if desk == self.shell.desk {
            return;
        }
        self.shell.desk.clone_from(&desk);
        if let Ok(json) = serde_json::to_string(&desk) {
            self.shell.store.remember_for_reload(DESK, &json);
        }
        let go_together = !self.workshop.is_for_another_kind_of_board() && self.workshop.game_needs_track();
        self.shell.preferences.change(&self.shell.store, |preferences| {
            preferences.desk = desk;
            if let (Some(game), Some(Origin::File(track)), true) = (game, track, go_together) {
                preferences.note_game_of(&track, game);
            }
        });
    }

    /// Changes to the game that goes with the track that has just been opened, unless that would cost anything.
    pub(super) fn bring_game_of_track(&mut self) {
        let remembered =
            self.workshop.track.document.path().and_then(|path| self.shell.preferences.game_of(path));
        let is_free = !self.workshop.game.document.is_unsaved() && !self.shell.has_just_opened_game;
        match remembered.filter(|_| is_free).map(|game| (game, workshop::load(FileKind::Rules, game))) {
            Some((game, _)) if Some(game) == self.workshop.origin(FileKind::Rules).as_ref() => {}
            Some((_, Ok(document))) => self.workshop.adopt_game_alone(document),
            _ if self.shell.has_just_opened_game && self.workshop.game.document.path().is_some() => {}
            Some((_, Err(_))) | None => self.workshop.adopt_game_for_track(),
        }
    }

    /// A game that is picked from its picture starts on a board that it can be played on.
    pub(super) fn bring_track_of_game(&mut self) {
        let own = self.workshop.own_track_as_document();
        if let Some(own) =
            own.filter(|_| self.workshop.obstacle().is_some() || self.workshop.track.is_blank())
        {
            self.workshop.send(Command::Adopt(Box::new(own), None));
        }
    }
}
