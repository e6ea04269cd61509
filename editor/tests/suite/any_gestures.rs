//! Whatever a hand does in Draw, in whatever order, the editor stands and it can all be undone.

use chicane::files::{FileKind, built_in};
use chicane::random::Stream;
use egui::{Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::session::{OVAL, Session};

const GAPPED_MAP: &str = "name = \"Gaps\"\n[map]\nrows = \"\"\"\n. . _ .\n. _ . _\n. . _ _\n\"\"\"\n";
const BLANK: &str = "name = \"Blank\"\nlanes = 2\n";

/// These leave Draw, or start threads.
const LEFT_ALONE: [&str; 3] = ["Choose an image", "Another mark", "Live playtest"];

/// Mostly near a square, and else anywhere on the board.
fn somewhere(session: &Session, stream: &mut Stream) -> Pos2 {
    let (camera, board) = (session.editor().draw.view.camera(), session.editor().workshop.track.board());
    let room = camera.screen.shrink(50.0);
    let mut across = |size: f32| stream.below(100) as f32 * size / 100.0;
    let anywhere = room.min + vec2(across(room.width()), across(room.height()));
    let Some(squares) = board.map(|board| board.layout.squares()).filter(|_| stream.below(4) > 0) else {
        return anywhere;
    };
    // The last square is the first to go when a track shrinks.
    let square = &squares[stream.below(squares.len() * 5 / 4 + 1).min(squares.len() - 1)];
    room.clamp(camera.to_screen(square.centre) + vec2(stream.below(12) as f32, 4.0))
}

/// A control of the panels or of a dialog.
fn any_control(session: &Session, stream: &mut Stream) -> Option<Pos2> {
    let controls = session.harness.query_all_by_label_contains("").filter(|node| {
        let (role, label) = (node.accesskit_node().role(), node.accesskit_node().label().unwrap_or_default());
        let is_below_the_menus = node.rect().top() > 42.0;
        matches!(role, Role::Button | Role::CheckBox)
            && is_below_the_menus
            && !LEFT_ALONE.iter().any(|left| label.contains(left))
    });
    let places: Vec<Pos2> = controls.map(|node| node.rect().center()).collect();
    places.get(stream.below(places.len().max(1))).copied()
}

fn any_key(session: &mut Session, stream: &mut Stream) {
    use Key::*;
    let keys = [V, V, V, S, F, G, P, E, Num1, Num2, Num3, Num6, Num6, Delete, Escape, Enter, ArrowLeft];
    match keys.get(stream.below(keys.len() + 3)) {
        Some(key) => session.harness.key_press(*key),
        None => session.harness.key_press_modifiers(Modifiers::COMMAND, [Z, Y, A][stream.below(3)]),
    }
}

fn any_gesture(session: &mut Session, stream: &mut Stream) {
    let path: Vec<_> = (0..=stream.below(3)).map(|_| somewhere(session, stream)).collect();
    match stream.below(12) {
        0..=2 => any_key(session, stream),
        3..=5 => any_control(session, stream).into_iter().for_each(|at| session.click(at)),
        6 => session.drag_with(PointerButton::Secondary, &path),
        7 => {
            session.button(path[0], PointerButton::Primary, true);
            for &at in &path[1..] {
                session.harness.hover_at(at);
                any_key(session, stream);
            }
            session.button(path[path.len() - 1], PointerButton::Primary, false);
        }
        _ => session.drag(&path),
    }
    session.settle();
}

#[test]
fn any_gestures_with_any_tools_undo_to_the_original_bytes() {
    let open_road = built_in(FileKind::Track, "hill-climb").unwrap();
    let originals = [OVAL, GAPPED_MAP, open_road.text(), BLANK];
    let mut steps = 0;
    for seed in 0..8 {
        let original = originals[seed % originals.len()];
        let (mut session, mut stream) = (Session::drawing(original), Stream::new(seed as u64));
        (0..50).for_each(|_| any_gesture(&mut session, &mut stream));
        let document = &mut session.harness.state_mut().workshop.track.document;
        steps += std::iter::from_fn(|| document.undo()).count();
        assert_eq!(document.text(), original, "seed {seed}");
    }
    assert!(steps > 60, "only {steps} steps were made");
}
