//! The widget that shows a board, and lets its caller paint on top.

use std::borrow::Borrow;
use std::sync::Arc;

use chicane::picture::Ribbon;
use chicane::track::SquareId;
use egui::{
    Align, Color32, Context, CursorIcon, Id, Key, Layout, MouseWheelSource, Painter, PointerButton, Rect,
    Response, Role, Sense, Shape, Stroke, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use kurbo::Point;

use super::picture::Picture;
use super::triangles::Triangles;
use super::{Board, Camera};
use crate::actions;
use crate::command::Zoom;
use crate::look::theme::paint_colour;
use crate::look::widgets::{card_frame, icon_button};
use crate::look::{Icon, Palette};

const ZOOM_STEP: f32 = 1.4;

/// One place where a board is shown. It fits the whole board in until the user pans or zooms.
#[derive(Default)]
pub struct BoardView {
    camera: Camera,
    /// Whether the camera stays where it is when the board or the window changes.
    is_held: bool,
    picture: Option<Picture>,
}

/// A board view in this frame.
pub struct Canvas {
    pub response: Response,
    /// Clipped to the view. What it paints lies over the board.
    pub painter: Painter,
    pub camera: Camera,
    /// The square under the pointer.
    pub hovered: Option<SquareId>,
}

/// Zooms whichever board is shown in the next frame.
pub fn ask_for_zoom(ctx: &Context, zoom: Zoom) {
    let frame = ctx.cumulative_frame_nr() + 1;
    ctx.data_mut(|data| data.insert_temp(Id::unique("zoom"), (frame, zoom)));
    ctx.request_repaint();
}

fn asked_zoom(ctx: &Context) -> Option<Zoom> {
    let frame = ctx.cumulative_frame_nr();
    let asked = ctx.data_mut(|data| {
        let asked = data.get_temp::<(u64, Zoom)>(Id::unique("zoom")).filter(|(due, _)| *due <= frame);
        asked.inspect(|_| data.remove::<(u64, Zoom)>(Id::unique("zoom")))
    });
    asked.filter(|(due, _)| *due == frame).map(|(_, zoom)| zoom)
}

impl BoardView {
    /// Fills the rest of `ui` with the board. Any drag pans it.
    pub fn show(&mut self, ui: &mut Ui, board: Option<&Arc<Board>>) -> Canvas {
        let canvas = self.begin(ui, board, true);
        self.paint(ui, &canvas, board, |_| {});
        canvas
    }

    /// The first half of [`BoardView::show`], for a caller who changes the board before it is painted.
    /// The middle button and two fingers always pan, and so does the left button if `pans` is set or Space is held.
    pub fn begin(&mut self, ui: &mut Ui, board: Option<&Arc<Board>>, pans: bool) -> Canvas {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        self.camera.screen = response.rect;
        if let Some(board) = board.filter(|_| !self.is_held) {
            self.camera.fit(board.scene(ui.visuals().dark_mode).bounds);
        }
        let before = self.camera;
        let pans = pans || ui.input(|input| input.key_down(Key::Space) || input.multi_touch().is_some());
        if response.dragged_by(PointerButton::Middle) || pans && response.dragged() {
            self.camera.pan(response.drag_delta());
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch, source) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.scroll_source()));
            // A wheel zooms, as on a map; two fingers on a pad pan, and pinch to zoom.
            let is_wheel = source != Some(MouseWheelSource::Trackpad);
            let factor = pinch * if is_wheel { (scroll.y / 400.0).exp() } else { 1.0 };
            if scroll != Vec2::ZERO || factor != 1.0 {
                self.camera.pan(if is_wheel { vec2(scroll.x, 0.0) } else { scroll });
                self.camera.zoom_about(pointer, factor);
            }
        }
        match asked_zoom(ui.ctx()) {
            Some(Zoom::In) => self.camera.zoom_about(response.rect.center(), ZOOM_STEP),
            Some(Zoom::Out) => self.camera.zoom_about(response.rect.center(), 1.0 / ZOOM_STEP),
            Some(Zoom::Fit) => {
                self.fit();
                ui.request_repaint();
            }
            None => {}
        }
        self.is_held |= self.camera != before;
        let pointer = response.hover_pos().map(|pointer| self.camera.to_track(pointer));
        let hovered = board.zip(pointer).and_then(|(board, pointer)| board.square_at(pointer));
        Canvas { response, painter, camera: self.camera, hovered }
    }

    /// The second half of [`BoardView::show`]. `beneath` paints between the ground and the road.
    pub fn paint(
        &mut self,
        ui: &mut Ui,
        canvas: &Canvas,
        board: Option<&Arc<Board>>,
        beneath: impl FnOnce(&Canvas),
    ) {
        let ground = board.map(|board| paint_colour(board.scene(ui.visuals().dark_mode).ground));
        canvas.painter.rect_filled(canvas.response.rect, 0, ground.unwrap_or(Palette::of(ui).canvas));
        beneath(canvas);
        if let Some(board) = board {
            Picture::fresh(&mut self.picture, ui, board, canvas.camera).paint(&canvas.painter);
            if board.is_a_tangle() {
                let corner = UiBuilder::new()
                    .max_rect(canvas.response.rect.shrink(10.0))
                    .layout(Layout::bottom_up(Align::Min));
                card_frame(ui).show(&mut ui.new_child(corner), |ui| {
                    ui.label("This road is too tangled to draw in full.")
                });
            }
        }
        zoom_buttons(ui, canvas.response.rect);
    }

    /// Paints the board's signs, names and numbers again, over whatever has covered its squares.
    pub fn raise_lettering(&self, canvas: &Canvas) {
        self.picture.iter().for_each(|picture| picture.paint_signs_and_lettering(&canvas.painter));
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Shows the whole board, and goes on doing so.
    pub fn fit(&mut self) {
        self.is_held = false;
    }

    /// Whether the camera stays put, rather than keeping the whole board in sight.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Keeps the camera where it is, as while the board is being edited.
    pub fn hold(&mut self) {
        self.is_held = true;
    }

    /// Moves the picture by so much of the track.
    pub fn pan(&mut self, by: kurbo::Vec2) {
        self.camera.centre -= by;
        self.hold();
    }

    /// Moves the camera to show `bounds`.
    pub fn look_at(&mut self, bounds: kurbo::Rect) {
        self.camera.fit(bounds);
        self.hold();
    }

    /// Pans, if need be, so that `point` is well within sight.
    pub fn keep_in_sight(&mut self, point: Point) {
        let (place, screen) = (self.camera.to_screen(point), self.camera.screen);
        if self.is_held && !screen.shrink2(screen.size() * 0.1).contains(place) {
            self.camera.centre = point;
        }
    }
}

/// They lie in a layer of their own, above whatever the caller paints.
fn zoom_buttons(ui: &mut Ui, view: Rect) {
    let corner = Rect::from_min_size(view.right_bottom() - vec2(102.0, 44.0), vec2(92.0, 34.0));
    let layer = egui::LayerId::new(ui.layer_id().order, ui.scope_id().with("zoom"));
    ui.set_sublayer(ui.layer_id(), layer);
    let builder =
        UiBuilder::new().layer_id(layer).max_rect(corner).layout(Layout::left_to_right(Align::Center));
    let ui = &mut ui.new_child(builder);
    card_frame(ui).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let buttons = [
            (Icon::MINUS, actions::ZOOM_OUT, Zoom::Out),
            (Icon::PLUS, actions::ZOOM_IN, Zoom::In),
            (Icon::FIT, actions::ZOOM_TO_FIT, Zoom::Fit),
        ];
        for (icon, action, zoom) in buttons {
            if icon_button(ui, icon, &action.tooltip(ui.ctx())).clicked() {
                ask_for_zoom(ui.ctx(), zoom);
            }
        }
    });
}

impl Canvas {
    /// The square that was clicked in this frame.
    pub fn clicked(&self) -> Option<SquareId> {
        self.hovered.filter(|_| self.response.clicked())
    }

    /// Covers a square with a colour, which may be see-through.
    pub fn fill_square(&self, board: &Board, square: SquareId, colour: Color32) {
        self.fill(&board.layout.square(square).ribbon, colour);
    }

    pub fn outline_square(&self, board: &Board, square: SquareId, stroke: Stroke) {
        self.outline(&board.layout.square(square).ribbon, stroke);
    }

    pub fn fill(&self, ribbon: &Ribbon, colour: Color32) {
        self.fill_all([(ribbon, colour)]);
    }

    /// Quicker than one by one.
    pub fn fill_all(&self, ribbons: impl IntoIterator<Item = (impl Borrow<Ribbon>, Color32)>) {
        let mut triangles = Triangles::new(self.camera, self.painter.pixels_per_point());
        ribbons.into_iter().for_each(|(ribbon, colour)| triangles.add_ribbon(ribbon.borrow(), colour));
        self.painter.add(triangles.take());
    }

    pub fn outline(&self, ribbon: &Ribbon, stroke: Stroke) {
        let mut places: Vec<_> =
            ribbon.outline().into_iter().map(|point| self.camera.to_screen(point)).collect();
        places.dedup_by(|a, b| a.distance(*b) < 0.5);
        self.painter.add(Shape::closed_line(places, stroke));
    }

    /// The squares that may be in sight. A tangle shows none.
    pub fn squares_in_sight<'a>(&self, board: &'a Board) -> impl Iterator<Item = SquareId> + use<'a> {
        (!board.is_a_tangle())
            .then(|| board.layout.squares_near(self.camera.in_sight()))
            .into_iter()
            .flatten()
    }
}
