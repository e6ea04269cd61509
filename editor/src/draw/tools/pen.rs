//! The pen, which draws the road of a blank track. Its points go into the file, so that they are undone,
//! saved and recovered like anything else.

use chicane::diagnostic::Diagnostic;
use chicane::import::{FitSettings, Furnishings, fit};
use chicane::track::edit::Edit;
use chicane::track::{MarkDeclaration, TrackFile};
use egui::{Align2, Button, Color32, CursorIcon, FontId, Key, Modifiers, Rect, Stroke, Ui, vec2};
use kurbo::Point;

use super::{Hand, Phase};
use crate::board::Canvas;
use crate::board::ink::{self, HandleShape};
use crate::command::Change;
use crate::draw::shaping::tidy;
use crate::look::fields::number_field;
use crate::look::theme::bold;
use crate::look::widgets::{caption, primary_button};
use crate::look::{Icon, Palette};

/// Screen points within which the first point closes the loop.
const CLOSING_REACH: f32 = 18.0;
/// Screen points between the points that are kept of a freehand stroke.
const STROKE_STEP: f32 = 9.0;
const USUAL_SQUARES: usize = 80;

pub struct Pen {
    squares: Option<usize>,
    furnishes: bool,
    /// The sketch with the stroke under way, or with a line on to the pointer.
    shown: Option<Vec<Point>>,
    would_close: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self { squares: None, furnishes: true, shown: None, would_close: false }
    }
}

type Drawn = Option<Result<Change, Diagnostic>>;

impl Pen {
    pub fn act(&mut self, hand: &Hand<'_>, file: &TrackFile) -> Drawn {
        hand.ui.set_cursor_icon(CursorIcon::Crosshair);
        let mut points = file.sketch.clone();
        for &point in
            if hand.is_dragging() && !hand.secondary { hand.trail } else { std::slice::from_ref(&hand.at) }
        {
            if points.last().is_none_or(|last| last.distance(point) >= hand.span(STROKE_STEP)) {
                points.push(tidy(point, hand.span(30.0)));
            }
        }
        let closing = closing_point(&points, file.sketch.len(), hand.span(CLOSING_REACH));
        self.would_close = closing.is_some();
        self.shown = Some(points.clone());
        match (hand.phase, closing) {
            _ if hand.secondary => (hand.is_click()).then(|| Ok(take_back(file))),
            (Phase::Hover | Phase::Grab | Phase::Drag, _) => None,
            (_, Some(end)) => Some(self.finish(&points[..end], file, hand.marks, true)),
            (_, None) => Some(Ok(Change::new("Draw", vec![Edit::Sketch(points)]))),
        }
    }

    fn finish(
        &self,
        points: &[Point],
        file: &TrackFile,
        marks: &[MarkDeclaration],
        closed: bool,
    ) -> Result<Change, Diagnostic> {
        let settings = FitSettings {
            closed,
            squares: self.squares,
            lanes: file.lanes.into(),
            marks: marks.to_vec(),
            furnish: if self.furnishes { Furnishings::ALL } else { Furnishings::NONE },
            ..FitSettings::default()
        };
        Ok(Change::new("Finish the road", vec![Edit::Drawn(Box::new(fit(points, &settings)?))]))
    }

    pub fn keys(&self, ui: &Ui, file: &TrackFile, marks: &[MarkDeclaration]) -> Drawn {
        let pressed =
            |key| !file.sketch.is_empty() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if pressed(Key::Backspace) || pressed(Key::Delete) {
            return Some(Ok(take_back(file)));
        }
        pressed(Key::Enter).then(|| self.finish(&file.sketch, file, marks, true))
    }

    /// The ways to end a drawing, in the strip above the board.
    pub fn options(&self, ui: &mut Ui, file: &TrackFile, marks: &[MarkDeclaration]) -> Drawn {
        let close =
            ui.add_enabled_ui(file.sketch.len() >= 3, |ui| primary_button(ui, "Close the loop")).inner;
        let open = ui.add_enabled(file.sketch.len() >= 2, Button::new("Finish as an open road"));
        let closed =
            close.on_hover_text("Enter").clicked().then_some(true).or(open.clicked().then_some(false))?;
        Some(self.finish(&file.sketch, file, marks, closed))
    }

    /// What the drawing will become, in the inspector.
    pub fn settings(&mut self, ui: &mut Ui, file: &TrackFile) -> Option<Change> {
        caption(ui, "The new road");
        let most = chicane::limits::LANES as i64;
        let lanes = number_field(ui, "Lanes", file.lanes.into(), 1..=most);
        let mut is_automatic = self.squares.is_none();
        ui.checkbox(&mut is_automatic, "As many squares as it needs");
        self.squares = (!is_automatic).then(|| {
            let (squares, most) =
                (self.squares.unwrap_or(USUAL_SQUARES) as i64, chicane::limits::IMPORT_SQUARES as i64);
            number_field(ui, "Squares a lap", squares, 20..=most).unwrap_or(squares) as usize
        });
        ui.checkbox(&mut self.furnishes, "Mark it ready to race").on_hover_text(
            "Puts the game's corner marks and a pit lane where they fit. You can change them all.",
        );
        lanes.map(|lanes| {
            Change::new(
                "Change the lanes",
                vec![Edit::Resize { usual_lanes: lanes as u8, lane_lengths: Vec::new() }],
            )
        })
    }

    pub fn paint(&mut self, ui: &Ui, canvas: &Canvas, file: &TrackFile) {
        let would_close = std::mem::take(&mut self.would_close);
        let mut points = self.shown.take().unwrap_or_else(|| file.sketch.clone());
        if file.sketch.is_empty() && points.len() < 2 {
            return invite(ui, canvas, file.background.is_some());
        }
        if would_close {
            points.push(points[0]);
        }
        // Round dabs, because a wide line spikes at every tremor of the hand.
        let road = Palette::of(ui).canvas.lerp_to_gamma(ink::BLUE, 0.22);
        if file.background.is_none() {
            for pair in points.windows(2) {
                let ends = [pair[0], pair[1]].map(|point| canvas.camera.to_screen(point));
                canvas.painter.line_segment(ends, Stroke::new(28.0, road));
                canvas.painter.extend(ends.map(|end| egui::Shape::circle_filled(end, 14.0, road)));
            }
        }
        ink::line(canvas, &points, 2.5, ink::BLUE);
        let apart = |pair: &&[Point]| canvas.camera.scale(pair[0].distance(pair[1])) > 4.0 * STROKE_STEP;
        file.sketch
            .windows(2)
            .filter(apart)
            .for_each(|pair| ink::handle(canvas, pair[1], HandleShape::Round, false, false));
        canvas.painter.circle_stroke(
            canvas.camera.to_screen(points[0]),
            CLOSING_REACH,
            Stroke::new(1.5, ink::BLUE),
        );
        ink::handle(canvas, points[0], HandleShape::Square, would_close, would_close);
        if points.len() > 3 {
            ink::tag(
                canvas,
                points[0],
                if would_close { "Close the loop" } else { "Come back here to finish" },
            );
        }
    }
}

fn take_back(file: &TrackFile) -> Change {
    Change::new(
        "Take a point back",
        vec![Edit::Sketch(file.sketch[..file.sketch.len().saturating_sub(1)].to_vec())],
    )
}

/// The first new point that is back at the beginning, after the line has been well away from it.
fn closing_point(points: &[Point], old: usize, reach: f64) -> Option<usize> {
    let first = *points.first()?;
    let away = points.iter().position(|point| point.distance(first) > 3.0 * reach)?;
    (away.max(old).max(3)..points.len()).find(|&index| points[index].distance(first) < reach)
}

/// What an empty page says.
fn invite(ui: &Ui, canvas: &Canvas, has_image: bool) {
    if has_image {
        return;
    }
    let (palette, centre) = (Palette::of(ui), canvas.response.rect.center());
    let picture = Rect::from_center_size(centre - vec2(0.0, 64.0), vec2(88.0, 88.0));
    Icon::CIRCUIT.paint(&canvas.painter, picture, palette.canvas.lerp_to_gamma(palette.accent, 0.6));
    let write = |down: f32, text: &str, font: FontId, colour: Color32| {
        canvas.painter.text(centre + vec2(0.0, down), Align2::CENTER_CENTER, text, font, colour);
    };
    write(0.0, "Draw your circuit", bold(22.0), palette.text);
    write(
        30.0,
        "Click its corners, or hold the button and sketch it in one go.",
        FontId::proportional(14.0),
        palette.faint,
    );
    write(52.0, "To trace a picture, drop it here.", FontId::proportional(14.0), palette.faint);
}
