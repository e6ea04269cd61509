//! A server, and what people do at its tables.

use std::net::SocketAddr;

use chicane::MatchView;
use chicane_editor::command::Command;
use chicane_server::{Server, Settings};
use egui::{Key, Role, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::session::{OVAL, Session};

/// Two take turns to add 1 or 2, and whoever reaches the goal wins. Nothing is left to chance.
pub const COUNT: &str = r#"language 2
game "Count"
players 2 to 3, usually 2
option goal = 7 from 3 to 20 "Goal"
state { total = 0 "Total" }
action round { for player in players { turn(player) } }
action turn(player) {
  player chooses "How many?" {
    "One" { total += 1 }
    "Two" { total += 2 }
  }
  if total >= goal { win player }
}
"#;

pub struct Venue {
    server: Option<Server>,
    pub address: SocketAddr,
    data: TempDir,
}

impl Venue {
    pub fn new() -> Self {
        let data = TempDir::new().unwrap();
        let server = Server::start(Settings::new(data.path())).unwrap();
        Self { address: server.address(), server: Some(server), data }
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    /// With the same tables, at whatever port is free: another test may have taken the old one.
    pub fn start_again(&mut self) {
        let server = Server::start(Settings::new(self.data.path())).unwrap();
        self.address = server.address();
        self.server = Some(server);
    }
}

/// Ana, who hosts these rules, and Ben, in a game that has begun. Any other seats have gone to bots.
pub fn two_at(address: SocketAddr, rules: &str) -> [Session; 2] {
    let mut ana = Session::about_to_invite(rules);
    ana.invite(address);
    let mut ben = Session::visiting(&ana.table_link());
    ben.sit_down("Ben");
    ana.start_with(&mut ben, "Ben");
    [ana, ben]
}

impl Session {
    pub fn about_to_invite(rules: &str) -> Self {
        let mut session = Self::with(&[("game.rules", rules), ("track.toml", OVAL)]);
        session.press("Play");
        session
    }

    /// From the set-up, as Ana, on a desktop that knows no server yet.
    pub fn invite(&mut self, address: SocketAddr) {
        self.press("Invite friends");
        self.type_text("Ana");
        self.fill_in("Address of the server", &address.to_string());
        self.sees("you, host");
    }

    /// A new device, on which a link is opened.
    pub fn visiting(link: &str) -> Self {
        let mut session = Self::with(&[]);
        session.open_link(link);
        session
    }

    pub fn open_link(&mut self, link: &str) {
        self.harness.state_mut().workshop.send(Command::OpenLink(link.to_owned()));
        self.settle();
    }

    pub fn become_a_phone(&mut self) {
        self.harness.set_size(vec2(390.0, 760.0));
        self.settle();
    }

    pub fn sit_down(&mut self, name: &str) {
        self.sees("Take a seat");
        self.fill_in("Your name", name);
        self.sees("Give up my seat");
    }

    pub fn start_with(&mut self, guest: &mut Self, name: &str) {
        self.sees(name);
        self.press("Start the game");
        for session in [self, guest] {
            session.wait_for_view("the game", |_| true);
            session.choose(&["This table", "Instant"]);
        }
    }

    /// Goes down a menu, and closes it if the last entry has not.
    pub fn choose(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.press(label));
        if egui::Popup::is_any_open(&self.harness.ctx) {
            self.key(Key::Escape);
        }
    }

    /// The link that is on the screen.
    pub fn table_link(&self) -> String {
        self.labels().into_iter().rfind(|label| label.contains("/#table1.")).expect("a link is shown")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) {
        self.wait_until(text, |session| session.shows(text));
    }

    #[track_caller]
    pub fn wait_for_view(&mut self, what: &str, is_so: impl Fn(&MatchView) -> bool) -> MatchView {
        self.wait_until(what, |session| session.editor().table.online_view().is_some_and(&is_so));
        self.editor().table.online_view().unwrap().clone()
    }

    #[track_caller]
    pub fn wait_for_question(&mut self) -> MatchView {
        self.wait_for_view("a question", |view| view.question.is_some())
    }

    /// Presses an option once it is on offer.
    pub fn answer(&mut self, option: &str) {
        self.wait_for_question();
        self.press(option);
    }

    /// In a game of [`COUNT`].
    #[track_caller]
    pub fn wait_for_total(&mut self, total: i32) {
        self.wait_for_view(&format!("a total of {total}"), |view| view.table.fields[0].number == Some(total));
    }

    pub fn is_called_to_play(&self) -> bool {
        self.editor().title().starts_with("Your turn – ")
    }

    pub fn assert_no_button_is_cut_off(&self) {
        let width = self.harness.ctx.content_rect().width();
        for button in self.harness.query_all_by_role(Role::Button) {
            assert!(
                button.rect().left() >= 0.0 && button.rect().right() <= width + 0.5,
                "{button:?} is cut off"
            );
        }
    }
}
