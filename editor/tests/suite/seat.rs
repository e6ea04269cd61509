//! Sitting at the table in a test.

use chicane::record::{Game, Status, Viewer};
use egui::Pos2;
use egui_kittest::kittest::Queryable;

use crate::session::{OVAL, Session};

impl Session {
    /// In Play, about to set up these rules on [`OVAL`], with seed 7.
    pub fn setting_up(rules: &str) -> Self {
        let mut session = Self::with(&[("game.rules", rules), ("track.toml", OVAL)]);
        session.press("Play");
        session.fill_in("Seed", "7");
        session
    }

    pub fn game(&self) -> &Game {
        self.editor().table.game().expect("a game is on the table")
    }

    /// Runs until the bots have played and all has been shown.
    pub fn wait_for_table(&mut self) {
        self.wait_until("the table", |session| session.editor().table.is_at_rest());
    }

    /// Presses something at the table, and waits for what follows.
    pub fn play(&mut self, label: &str) {
        self.press(label);
        self.wait_for_table();
    }

    pub fn pick(&mut self, list: &str, entry: &str) {
        self.press(list);
        self.press(entry);
    }

    /// Takes the first option each time, until the game is over.
    pub fn finish_race(&mut self) {
        self.pick("Speed", "Instant");
        self.wait_for_table();
        while self.game().status() != Status::Over {
            self.play(&self.game().decision().expect("a person is asked").options[0].label);
        }
    }

    /// Where a square is on screen in Play.
    pub fn on_table(&self, name: &str) -> Pos2 {
        self.editor().table.board.camera().to_screen(self.board().centre(self.track().find(name).unwrap()))
    }

    /// The name of the square that a piece stands on.
    pub fn square_of(&self, piece: usize) -> &str {
        let square = self.game().view(Viewer::Referee).pieces[piece].square.unwrap();
        &self.game().track().unwrap().square(square).name
    }

    /// Rests the pointer somewhere until these words appear.
    pub fn hover_for(&mut self, at: Pos2, text: &str) {
        self.harness.hover_at(at);
        self.wait_until(text, |session| session.shows(text));
    }

    pub fn place_of(&self, label: &str) -> Pos2 {
        self.harness.get_all_by_label(label).next_back().unwrap().rect().center()
    }
}
