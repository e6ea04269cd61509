//! The work of one frame while a point is dragged on a track of 2,000 squares, beside that of a frame in which
//! the pointer only moves, and of other drags. A frame is all that the processor does: input, the edit, layout
//! and triangles.
//!
//! Run it with `cargo bench -p chicane-editor --bench drag`.

use std::sync::Arc;
use std::time::Duration;

use chicane::diagnostic::Source;
use chicane::files::FileKind;
use chicane::import::{FitSettings, fit};
use chicane_editor::board::Board;
use chicane_editor::command::{Command, View};
use chicane_editor::document::Document;
use chicane_editor::{Editor, Settings};
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use kurbo::Point;

const FRAMES: usize = 400;

struct Window {
    ctx: Context,
    editor: Editor,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let start = cpu_time::ThreadTime::now();
        let mut output = self
            .ctx
            .run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.editor.show(ui));
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        start.elapsed()
    }

    /// Moves the pointer to one place in each frame, and prints how long the frames took.
    fn follow(&mut self, what: &str, path: &[Pos2]) {
        let mut times: Vec<_> = path.iter().map(|&at| self.frame(vec![Event::PointerMoved(at)])).collect();
        times.sort();
        let milliseconds = |percent: usize| times[path.len() * percent / 100].as_secs_f64() * 1e3;
        println!(
            "{what:<20} median {:5.2} ms, 95th percentile {:5.2} ms",
            milliseconds(50),
            milliseconds(95)
        );
    }

    /// The same with a button held down. Gives the time of the frame in which it is let go.
    fn drag(&mut self, what: &str, button: PointerButton, path: &[Pos2]) -> Duration {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let seen = |window: &Self| {
            (window.editor.workshop.track.document.revision(), *window.editor.draw.view.camera())
        };
        let before = seen(self);
        self.frame(vec![Event::PointerMoved(path[0])]);
        self.frame(vec![event(path[0], true)]);
        self.follow(what, &path[1..]);
        let release = self.frame(vec![event(path[path.len() - 1], false)]);
        assert_ne!(seen(self), before, "{what} changed nothing");
        release
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.frame(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
    }

    fn board(&self) -> Arc<Board> {
        Arc::clone(self.editor.workshop.track.board().expect("the track is sound"))
    }

    /// From the first point of a section, and then round and round it.
    fn circles(&self, section: usize) -> Vec<Pos2> {
        let centre = self.editor.draw.view.camera().to_screen(self.board().through(section)[0]);
        let round = (0..FRAMES).map(|step| centre + Vec2::angled(step as f32 / 10.0) * 20.0);
        std::iter::once(centre).chain(round).collect()
    }

    /// Along the left lane, a square at a time.
    fn along_the_road(&self) -> Vec<Pos2> {
        let (board, camera) = (self.board(), self.editor.draw.view.camera());
        let lane = board.track.sections().iter().flat_map(|section| &section.lanes[0]);
        lane.take(FRAMES + 1).map(|&square| camera.to_screen(board.centre(square))).collect()
    }
}

/// A lap with some twenty corners, with all the marks that the pen gives a new track.
fn large_track(editor: &Editor) -> String {
    let at = |step: u32| {
        let angle = f64::from(step) * std::f64::consts::TAU / 720.0;
        let radius = 1000.0 + 300.0 * (11.0 * angle).sin();
        Point::new(1.5 * radius * angle.cos(), radius * angle.sin())
    };
    let marks = editor.workshop.brushes().to_vec();
    let settings = FitSettings { squares: Some(710), lanes: 3, marks, ..FitSettings::default() };
    fit(&(0..720).map(at).collect::<Vec<_>>(), &settings).expect("the shape fits").to_toml()
}

fn main() {
    let ctx = Context::default();
    let mut window = Window { editor: Editor::new(&ctx, Settings::default()), ctx };
    let document = Document::new(FileKind::Track, &Source::new("large.toml", large_track(&window.editor)));
    window.editor.workshop.send(Command::Adopt(Box::new(document), Some(View::Draw)));
    for _ in 0..4 {
        window.frame(Vec::new());
    }
    let board = window.board();
    println!("{} squares in {} sections", board.track.squares().len(), board.track.sections().len());
    let has_moved = |window: &Window, section| window.board().through(section) != board.through(section);

    window.follow("pointer moving", &window.circles(3));
    let release = window.drag("dragging a point", PointerButton::Primary, &window.circles(3));
    assert!(has_moved(&window, 3) && !has_moved(&window, 40), "the drag missed its point");
    println!("{:<20} once   {:5.2} ms", "letting go", release.as_secs_f64() * 1e3);

    window.press(Key::A, Modifiers::COMMAND);
    window.drag("dragging all points", PointerButton::Primary, &window.circles(3));
    assert!(has_moved(&window, 40), "the points were not all selected");

    window.drag("panning", PointerButton::Middle, &window.circles(3));
    // The fourth brush paints red squares.
    window.press(Key::Num4, Modifiers::NONE);
    let first = window.board().through(0);
    window.drag("painting a mark", PointerButton::Primary, &window.along_the_road());
    assert_eq!(window.board().through(0), first, "no brush was picked");
}
