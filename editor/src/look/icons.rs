//! Line icons, painted from paths so that they are sharp at any size and need no font.

use egui::{Atom, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use kurbo::{BezPath, PathEl};

use super::theme::rgb;

/// An SVG path on a grid of 24 by 24, drawn as a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const ARROW: Self = Self("M6 3L19 13L12.5 14L9 20.5Z");
    pub const PEN: Self = Self("M4 20L5 15L16 4L20 8L9 19ZM13.5 6.5L17.5 10.5");
    pub const CUT: Self = Self("M2 8H8M16 8H22M2 16H8M16 16H22M12 3V7M12 10V14M12 17V21");
    pub const FLAG: Self = Self("M5 21V4H20V14H5M10 4V14M15 4V14M5 9H20");
    pub const GRID: Self = Self("M3 11V5H10V11M14 15V9H21V15M3 21V15H10V21");
    pub const BRANCH: Self = Self("M2 18H22M4 18C8 18 6 8 10 8H14C18 8 16 18 20 18");
    pub const ERASER: Self = Self("M9 20L3.5 14.5L14 4L21 11L12 20ZM8 10L15 17M12 20H21");
    pub const IMAGE: Self = Self("M3 5H21V19H3ZM3 16L9 10L14 15L17 12L21 16");
    pub const UNDO: Self = Self("M9 5L4 10L9 15M4 10H15A5 5 0 0 1 15 20H11");
    pub const REDO: Self = Self("M15 5L20 10L15 15M20 10H9A5 5 0 0 0 9 20H13");
    pub const SAVE: Self = Self("M4 4H17L20 7V20H4ZM8 4V9H15V4M8 20V14H16V20");
    pub const PRINTER: Self = Self("M7 8V3H17V8M7 17H3V8H21V17H17M7 13H17V21H7Z");
    pub const FOLDER: Self = Self("M3 5H9L11 8H21V19H3Z");
    pub const PAGE: Self = Self("M5 3H14L19 8V21H5ZM9 12H15M9 16H15");
    pub const PLUS: Self = Self("M12 5V19M5 12H19");
    pub const MINUS: Self = Self("M5 12H19");
    pub const FIT: Self = Self("M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15");
    pub const CROSS: Self = Self("M6 6L18 18M18 6L6 18");
    pub const TICK: Self = Self("M4 13L9.5 18L20 6");
    pub const UP: Self = Self("M6 15L12 9L18 15");
    pub const DOWN: Self = Self("M6 9L12 15L18 9");
    pub const PLAY: Self = Self("M7 4L20 12L7 20Z");
    pub const CHART: Self = Self("M3 20H21M6 20V12M12 20V4M18 20V9");
    pub const SEARCH: Self = Self("M4 10A6 6 0 1 1 16 10A6 6 0 1 1 4 10M14.5 14.5L21 21");
    pub const REVERSE: Self = Self("M4 8H20M16 4L20 8L16 12M20 16H4M8 12L4 16L8 20");
    pub const LINK: Self = Self("M10 7H7A5 5 0 0 0 7 17H10M14 7H17A5 5 0 0 1 17 17H14M8 12H16");
    pub const WARNING: Self = Self("M12 3L22 20H2ZM12 9V14M12 16V18");
    pub const ERROR: Self = Self("M3 12A9 9 0 1 1 21 12A9 9 0 1 1 3 12M9 9L15 15M15 9L9 15");
    pub const MAP: Self = Self("M4 4H20V20H4ZM4 9.3H20M4 14.7H20M9.3 4V20M14.7 4V20");
    pub const CIRCUIT: Self = Self(
        "M6 20H18A3 3 0 0 0 21 17V7A3 3 0 0 0 15 7V11A3 3 0 0 1 9 11V9A3 3 0 0 0 3 9V17A3 3 0 0 0 6 20Z",
    );

    /// Paints the icon to fill `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let scale = rect.width() / 24.0;
        let stroke = Stroke::new((scale * 2.0).max(1.3), colour);
        let place = |point: kurbo::Point| rect.min + vec2(point.x as f32, point.y as f32) * scale;
        let mut points: Vec<Pos2> = Vec::new();
        let finish = |points: &mut Vec<Pos2>, closed: bool| {
            if closed && points.first() == points.last() {
                points.pop();
            }
            let line = if closed { Shape::closed_line } else { Shape::line };
            painter.add(line(std::mem::take(points), stroke));
        };
        kurbo::flatten(BezPath::from_svg(self.0).unwrap_or_default(), 0.1, |element| match element {
            PathEl::MoveTo(point) => {
                finish(&mut points, false);
                points.push(place(point));
            }
            PathEl::LineTo(point) => points.push(place(point)),
            _ => finish(&mut points, true),
        });
        finish(&mut points, false);
    }

    /// The icon by itself, before a line of text.
    pub fn show(self, ui: &mut Ui, colour: Color32) {
        let (_, rect) = ui.allocate_space(Vec2::splat(16.0));
        self.paint(ui.painter(), rect, colour);
    }

    /// The icon as part of a button, in the colour of the button's text.
    pub fn atom(self) -> Atom<'static> {
        Atom::paint(Vec2::splat(16.0), move |ui, at| {
            self.paint(ui.painter(), at.rect, at.fallback_text_color)
        })
    }

    /// The icon as part of a button, in a colour of its own.
    pub fn coloured(self, colour: Color32) -> Atom<'static> {
        Atom::paint(Vec2::splat(16.0), move |ui, at| self.paint(ui.painter(), at.rect, colour))
    }
}

/// The program's emblem: a bend of road on a red tile.
pub fn paint_emblem(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, rect.width() * 0.24, rgb(0xe23d32));
    for bend in ["M3 15H6C11 15 9 5 15 5H21", "M3 19.5H8C15 19.5 12.5 9.5 18 9.5H21"] {
        Icon(bend).paint(painter, rect.shrink(rect.width() * 0.08), Color32::WHITE);
    }
}
