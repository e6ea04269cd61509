//! The work of one frame while a point is dragged on a track of 2,000 squares, beside that of a frame in which
//! the pointer only moves. A frame is all that the processor does: input, the edit, layout and triangles.
//!
//! Run it with `cargo bench -p chicane-editor --bench drag`.

use std::time::Duration;

use chicane::diagnostic::Source;
use chicane::files::FileKind;
use chicane::import::{FitSettings, fit};
use chicane_editor::command::{Command, View};
use chicane_editor::document::Document;
use chicane_editor::{Editor, Settings};
use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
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

    /// Circles the pointer round `centre`, and prints how long the frames took.
    fn circle(&mut self, what: &str, centre: Pos2) {
        let place = |step: usize| centre + Vec2::angled(step as f32 / 10.0) * 20.0;
        let mut times: Vec<_> =
            (0..FRAMES).map(|step| self.frame(vec![Event::PointerMoved(place(step))])).collect();
        times.sort();
        let milliseconds = |percent: usize| times[FRAMES * percent / 100].as_secs_f64() * 1e3;
        println!(
            "{what:<18} median {:5.2} ms, 95th percentile {:5.2} ms",
            milliseconds(50),
            milliseconds(95)
        );
    }
}

/// A lap with some twenty corners, marked for the editor's usual game.
fn large_track(editor: &Editor) -> String {
    let at = |step: u32| {
        let angle = f64::from(step) * std::f64::consts::TAU / 720.0;
        let radius = 1000.0 + 300.0 * (11.0 * angle).sin();
        Point::new(1.5 * radius * angle.cos(), radius * angle.sin())
    };
    let marks = editor.workshop.game.marks().to_vec();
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
    let board = window.editor.workshop.track.board().expect("the track is sound").clone();
    println!("{} squares in {} sections", board.track.squares().len(), board.track.sections().len());

    let pos = window.editor.draw.view.camera().to_screen(board.through(3)[0]);
    window.circle("pointer moving", pos);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.frame(vec![Event::PointerMoved(pos)]);
    window.frame(vec![button(pos, true)]);
    window.circle("dragging a point", pos);
    let release = window.frame(vec![button(pos + vec2(9.0, 9.0), false)]);
    println!("{:<18} once   {:5.2} ms", "letting go", release.as_secs_f64() * 1e3);
    let moved = window.editor.workshop.track.board().expect("the track is sound").through(3)[0];
    assert_ne!(moved, board.through(3)[0], "the drag missed its point");
}
