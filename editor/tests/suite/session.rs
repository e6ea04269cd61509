//! The whole editor in a test harness, driven by pointer and keys, with a folder of its own for every file.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane::bots::Training;
use chicane::track::{MarkValue, Track};
use chicane_editor::board::Board;
use chicane_editor::{Editor, Settings};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

/// A game with a mark of every kind and role.
pub const GAME: &str = r#"language 1
game "Test Cup"
players 1 to 4
track "test-oval"

mark red "Red square", means curve
mark limit: number "Corner limit", means limit
mark line "Trajectory", means line
mark pit_lane "Pit lane", means pit_lane
mark pit_box "Pit box", means pit_box
mark jump: square "Jump"

die d6 = 1 to 6
piece car { tyres = 8 }

action setup { for car in cars { place car on grid } }
action round { for car in race_order { turn(car) } }
action turn(car) {
  let speed = roll d6 + 3
  car chooses way from drive(car, speed) "Move {speed} squares"
  move car along way
}
route drive(car, speed) { steps speed, fewer if blocked }

rule flag "A car finishes after one lap"
after turn when car.laps >= 1 { finish car }

rule last_car "The race ends when the track is empty"
after round when count(race_order) == 0 { end }
"#;

/// Two straights of ten squares, each 30 long, and two corners.
pub const OVAL: &str = r#"name = "Plain Oval"  # no marks yet
lanes = 2
lane_width = 24

[[section]]
name = "Home"
squares = 10
through = [[0, 0]]

[[section]]
name = "East"
squares = [12, 9]
through = [[300, 0], [400, 100]]

[[section]]
name = "Back"
squares = 10
through = [[300, 200]]

[[section]]
name = "West"
squares = [12, 9]
through = [[0, 200], [-100, 100]]
"#;

/// The button of the file browser that lets a path be typed.
const EDIT_PATH: &str = "🖊";
/// The sign beside its search field.
const SEARCH: &str = "🔍";
const FRAME_SECONDS: f32 = 0.05;

/// A black picture.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(width, height).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

pub struct Session {
    pub harness: Harness<'static, Editor>,
    pub folder: Arc<TempDir>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Session {
    /// Writes these files, each a name and a text, and starts the editor on them.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self::in_folder(&folder, &files.iter().map(|(name, _)| *name).collect::<Vec<_>>())
    }

    /// In Draw, with [`GAME`] and this track.
    pub fn drawing(track: &str) -> Self {
        Self::with(&[("cup.rules", GAME), ("track.toml", track)])
    }

    pub fn in_folder(folder: &Arc<TempDir>, files: &[&str]) -> Self {
        let files = files.iter().map(|name| folder.path().join(name)).collect();
        let settings = Settings { home: Some(folder.path().join("home")), files, system_dialogs: false };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(FRAME_SECONDS);
        let harness = builder.build_eframe(|creation| Editor::new(&creation.egui_ctx, settings));
        let mut session = Self { harness, folder: Arc::clone(folder) };
        session.harness.state_mut().lab.training = Training::BRIEF;
        session.harness.state_mut().draw.live.training = Training::BRIEF;
        session.settle();
        session
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn track_text(&self) -> String {
        self.editor().workshop.track.document.text().to_owned()
    }

    pub fn rules_text(&self) -> String {
        self.editor().workshop.game.document.text().to_owned()
    }

    pub fn board(&self) -> &Board {
        assert_eq!(self.editor().workshop.track.errors(), []);
        self.editor().workshop.track.board().unwrap()
    }

    pub fn track(&self) -> &Track {
        &self.board().track
    }

    /// The name and the lane lengths of each section, such as "East 12/9".
    pub fn sections(&self) -> Vec<String> {
        let describe = |section: &chicane::track::Section| {
            let lanes: Vec<String> = section.lanes.iter().map(|lane| lane.len().to_string()).collect();
            format!("{} {}", section.name, lanes.join("/"))
        };
        self.track().sections().iter().map(describe).collect()
    }

    /// The squares that have the mark, in order of name, each with its value unless that is a flag.
    pub fn marked(&self, mark: &str) -> Vec<String> {
        let describe = |square: &chicane::track::Square| match square.marks.get(mark)? {
            MarkValue::Flag => Some(square.name.clone()),
            MarkValue::Number(number) => Some(format!("{}={number}", square.name)),
            MarkValue::Square(to) => Some(format!("{}>{}", square.name, self.track().square(*to).name)),
        };
        let mut found: Vec<String> = self.track().squares().iter().filter_map(describe).collect();
        found.sort();
        found
    }

    /// Where a point of the track is on screen in Draw.
    pub fn at(&self, x: f64, y: f64) -> Pos2 {
        self.editor().draw.view.camera().to_screen((x, y).into())
    }

    pub fn square(&self, name: &str) -> Pos2 {
        let centre =
            self.board().centre(self.track().find(name).unwrap_or_else(|| panic!("no square {name}")));
        self.at(centre.x, centre.y)
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(4);
        // A window stands still while a test looks at another, so what it has to say goes out first, if it can.
        let start = Instant::now();
        while self.editor().table.is_sending() && start.elapsed() < Duration::from_secs(5) {
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        // The file browser is a library's, which gives its fields no names.
        if !self.shows(SEARCH) {
            self.harness.check_accessibility();
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME_SECONDS) as usize);
    }

    /// Runs until another thread has brought something about.
    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "gave up waiting for {what}: {:?}",
                self.labels()
            );
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// All the words in the window, for the message of a failed test.
    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.query_all_by_label_contains("");
        let nodes = nodes.map(|node| egui_kittest::kittest::NodeT::accesskit_node(&node));
        nodes.filter_map(|node| node.label().or(node.value())).collect()
    }

    /// Clicks the last widget with this label, which is the one on top if a dialog repeats it.
    pub fn press(&mut self, label: &str) {
        let is_input = |node: &egui_kittest::Node<'_>| {
            egui_kittest::kittest::NodeT::accesskit_node(node).role() != Role::Label
        };
        let node =
            self.harness.get_all_by_label(label).rfind(is_input).unwrap_or_else(|| panic!("no {label}"));
        self.click(node.rect().center());
    }

    pub fn press_containing(&mut self, text: &str) {
        let place = self.harness.get_all_by_label_contains(text).next_back().unwrap().rect().center();
        self.click(place);
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    pub fn click(&mut self, at: Pos2) {
        self.drag_with(PointerButton::Primary, &[at]);
    }

    pub fn double_click(&mut self, at: Pos2) {
        self.wait(1.0);
        self.harness.hover_at(at);
        self.harness.step();
        for pressed in [true, false, true, false] {
            let button = PointerButton::Primary;
            self.harness.event(Event::PointerButton { pos: at, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle();
    }

    pub fn drag(&mut self, through: &[Pos2]) {
        self.drag_with(PointerButton::Primary, through);
    }

    pub fn drag_with(&mut self, button: PointerButton, through: &[Pos2]) {
        self.button(through[0], button, true);
        through[1..].iter().for_each(|&at| self.harness.hover_at(at));
        self.button(through[through.len() - 1], button, false);
        self.settle();
    }

    pub fn click_square(&mut self, name: &str) {
        self.click(self.square(name));
    }

    pub fn drag_squares(&mut self, names: &[&str]) {
        self.drag(&names.iter().map(|name| self.square(name)).collect::<Vec<_>>());
    }

    pub fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    pub fn shortcut(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND | Modifiers::CTRL, key);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces the text of the field with this label.
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.press(label);
        self.shortcut(Key::A);
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Answers the file dialog with a file of the test's folder.
    pub fn choose_file(&mut self, name: &str) {
        self.fill_in(EDIT_PATH, self.path(name).to_str().unwrap());
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        let path = self.path(name);
        fs::write(&path, bytes).unwrap();
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }
}
