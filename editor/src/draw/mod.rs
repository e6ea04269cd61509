//! The Draw view: a board with tools on its left, an inspector on its right, and advice above it.
//!
//! They only read the workshop. What they want changed is queued as commands, which the shell carries out.

mod background;
mod gestures;
mod inspector;
mod measure;
mod overlay;
mod problem_list;
mod problems;
mod shaping;
mod toolbox;
mod tools;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use chicane::diagnostic::Diagnostic;
use chicane::track::edit::Edit;
use chicane::track::{MarkValue, Shown, SquareId, Track};
use egui::{Align, CentralPanel, Context, Layout, Margin, Panel, ScrollArea, Stroke, Ui};

use crate::board::{Board, BoardView, Canvas, ink, size_in_words};
use crate::command::{Change, Command, PathRequest, Purpose};
use crate::document::Document;
use crate::lab::LivePlaytest;
use crate::look::dialog::no_dialog_is_open;
use crate::look::drawers::Drawers;
use crate::look::messages::foremost;
use crate::look::widgets::{is_narrow, panel_frame, status_line, strip_above};
use crate::look::{Icon, Palette};
use crate::paths;
use crate::text::{Annotations, TextPane};
use crate::workshop::Workshop;
use background::Tracing;
use gestures::{Draft, Drag};
use overlay::Overlay;
use problems::Problem;
use tools::{BranchTool, Brush, CutTool, DecorateTool, Pen, PointsTool, ShapeTool, Tool};

pub use background::{IMAGE_ENDINGS, keep_image_in_reach};
pub(crate) use toolbox::paint_swatch_on;

/// What a blank page shows, in the track's units.
const BLANK_PAGE: kurbo::Rect = kurbo::Rect::new(0.0, 0.0, 1000.0, 700.0);

#[derive(Default)]
pub struct DrawView {
    pub view: BoardView,
    pub live: LivePlaytest,
    /// Which opening of a track the selection and the camera belong to.
    opening: Option<u64>,
    /// The track whose squares a half-made gesture means.
    known: Option<Arc<Track>>,
    tool: Tool,
    pen: Pen,
    shape: ShapeTool,
    cut: CutTool,
    branch: BranchTool,
    brush: Brush,
    points: PointsTool,
    decorate: DecorateTool,
    drag: Option<Drag>,
    /// What a drag that has just ended last showed. It stands in for the track until its change has been made.
    released: Option<Draft>,
    /// What this frame has asked for so far.
    commands: Vec<Command>,
    overlay: Overlay,
    tracing: Tracing,
    text: TextPane,
    shows_text: bool,
    problems: Vec<Problem>,
    /// The workshop's version that the problems were found in.
    problems_of: Option<u64>,
    /// The squares of the problem that was last clicked.
    spot: Vec<SquareId>,
    /// What the pointer rests on in the inspector.
    pointed_road: Option<usize>,
    pointed_problem: Option<usize>,
}

/// Whether single keys are for the tools, rather than for a field, a menu or a dialog.
fn has_the_keys(ui: &Ui) -> bool {
    let is_plain = ui.input(|input| !input.modifiers.alt);
    is_plain && !ui.text_edit_focused() && !ui.any_popup_open() && no_dialog_is_open(ui.ctx())
}

fn square_names(track: Option<&Track>) -> impl Iterator<Item = &str> {
    track.into_iter().flat_map(Track::squares).map(|square| square.name.as_str())
}

impl DrawView {
    pub fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        self.catch_up(ui.ctx(), workshop);
        let is_sound = !workshop.track.is_broken();
        if is_sound {
            self.follow_keys(ui, workshop);
        }
        self.side_panels(ui, workshop, is_sound);
        if self.shows_text {
            let panel = match is_narrow(ui.ctx()) {
                true => Panel::top("track text above").exact_size(ui.available_height() / 2.0),
                false => Panel::left("track text").default_size(380.0).min_size(240.0),
            };
            panel.frame(egui::Frame::NONE).show(ui, |ui| self.text_pane(ui, &mut workshop.track.document));
        }
        strip_above(ui, "advice").show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.strip(ui, workshop, is_sound))
        });
        let mut status = status_line(ui, "status");
        self.live.show(ui, workshop);
        CentralPanel::no_frame().show(ui, |ui| self.board(ui, &mut status, workshop, is_sound));
        self.commands.drain(..).for_each(|command| workshop.send(command));
    }

    /// Brings the view into line with a track that may have been edited, undone or replaced.
    fn catch_up(&mut self, ctx: &Context, workshop: &Workshop) {
        let track = &workshop.track;
        let background = track.file().and_then(|file| file.background.as_ref());
        self.tracing.follow(ctx, &track.document, background);
        if self.opening != Some(track.opening()) {
            self.opening = Some(track.opening());
            self.view.fit();
            self.pick(Tool::Shape);
            self.shape.select_nothing();
            self.shows_text = track.is_broken();
        }
        if self.problems_of != Some(workshop.version()) {
            self.problems_of = Some(workshop.version());
            self.problems = problems::find(workshop);
            self.spot.clear();
            let now = track.board().map(|board| Arc::clone(&board.track));
            if !square_names(self.known.as_deref()).eq(square_names(now.as_deref())) {
                self.let_go();
            }
            self.known = now;
        }
        match track.board() {
            Some(board) if self.drag.is_none() => self.shape.keep_within(board),
            Some(_) => {}
            None => self.shape.select_nothing(),
        }
        self.keep_tool_in_use(workshop);
    }

    fn side_panels(&mut self, ui: &mut Ui, workshop: &Workshop, is_sound: bool) {
        let frame = panel_frame(ui).inner_margin(Margin::symmetric(10, 6));
        let drawers = Drawers::show(ui, &["Tools", "Details"]);
        if let Some(tools) = drawers.panel("Tools", Panel::left("tools").resizable(false).exact_size(184.0)) {
            tools
                .frame(frame)
                .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.toolbox(ui, workshop)));
        }
        let beside = Panel::right("inspector").resizable(false).exact_size(264.0);
        let Some(inspector) = drawers.panel("Details", beside) else { return };
        inspector.frame(frame.inner_margin(0)).show(ui, |ui| {
            let list = Panel::bottom("problems").frame(frame).resizable(false);
            list.show(ui, |ui| self.problem_list(ui, workshop));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let contents = |ui: &mut Ui| ui.add_enabled_ui(is_sound, |ui| self.inspector(ui, workshop));
                egui::Frame::new().inner_margin(Margin::symmetric(12, 6)).show(ui, contents);
            });
        });
    }

    fn text_pane(&mut self, ui: &mut Ui, document: &mut Document) {
        let problems: Vec<Diagnostic> =
            self.problems.iter().map(|problem| problem.diagnostic.clone()).collect();
        let notes = Annotations { name: "Track text", problems: &problems, read_only: false };
        self.text.show(ui, document, &notes, None);
    }

    /// The options of the tool, and a line on how to use it.
    fn strip(&mut self, ui: &mut Ui, workshop: &Workshop, is_sound: bool) {
        let paint = self.tool.paint(workshop);
        let outcome = ui.scope(|ui| match (workshop.track.board(), workshop.track.file(), paint) {
            _ if !is_sound => None,
            (Some(board), _, Some(paint)) => self.brush.options(ui, board, paint).map(Ok),
            (Some(_), ..) if self.tool == Tool::Decorate => {
                let request = || PathRequest::to_open("Choose a picture", &IMAGE_ENDINGS, Purpose::Decorate);
                self.commands.extend(self.decorate.options(ui).then(|| Command::AskPath(request())));
                None
            }
            (None, Some(file), _) => self.pen.options(ui, file, workshop.brushes()),
            _ => None,
        });
        let advice = match (&self.tool, paint) {
            _ if !is_sound => "The text has an error. Mend it, or undo, to go on drawing.",
            (_, Some(paint)) => paint.advice(),
            (Tool::Pen, _) => "Click or sketch, and end where you began.",
            (Tool::Split, _) => "Click within a section to split it, or between two to merge them.",
            (Tool::Finish, _) => "Click the road where the finish line should stand.",
            (Tool::Branch, _) => "Drag along the road for a pit lane, or across the grass for a short cut.",
            (Tool::MapLine, _) => {
                "Drag from a point just past the line, the way of the race. The right button removes it."
            }
            (Tool::Decorate, _) => "Click to place, and drag to move.",
            (Tool::Points, _) => "Click or drag to take points out of the map, or to put them back.",
            (Tool::Image, _) => "Drag the image into place.",
            _ => "Drag a point, or the road itself. Click a section to edit it; right-click for more.",
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            match toolbox::warning_of_idle_brush(&self.tool, workshop).filter(|_| is_sound) {
                Some(warning) => {
                    let colour = Palette::of(ui).warning;
                    Icon::WARNING.show(ui, colour);
                    ui.add(egui::Label::new(egui::RichText::new(warning).color(colour)).truncate())
                }
                None => ui.add(egui::Label::new(advice).truncate()),
            }
        });
        outcome.inner.into_iter().for_each(|outcome| self.commit(outcome));
    }

    fn board(&mut self, ui: &mut Ui, status: &mut Ui, workshop: &Workshop, is_sound: bool) {
        let canvas = self.view.begin(ui, workshop.track.board(), !is_sound);
        if workshop.track.is_blank() && !self.view.is_held() {
            self.view.look_at(self.page(workshop));
            ui.request_repaint();
        }
        if is_sound {
            self.follow_pointer(ui, workshop, &canvas);
            self.popups(workshop, &canvas);
        }
        let file = workshop.track.file();
        let released = self.released.take();
        let (board, image) =
            match self.drag.as_ref().and_then(|drag| drag.draft.as_ref()).or(released.as_ref()) {
                Some(draft) => (draft.board.clone(), draft.background.as_ref()),
                None => (workshop.track.board().cloned(), file.and_then(|file| file.background.as_ref())),
            };
        let board = board.as_ref();
        self.view.paint(ui, &canvas, board, |canvas| {
            image.into_iter().for_each(|image| self.tracing.paint(canvas, image))
        });
        match (board, file) {
            (Some(board), _) => self.paint_over(workshop, &canvas, board, is_sound),
            (None, Some(file)) if is_sound => self.pen.paint(ui, &canvas, file),
            _ => {}
        }
        board.into_iter().for_each(|board| describe(status, &canvas, board));
    }

    /// All that there is to see of a track with no road yet.
    fn page(&self, workshop: &Workshop) -> kurbo::Rect {
        let Some(file) = workshop.track.file() else { return BLANK_PAGE };
        let image = file.background.as_ref().and_then(|background| self.tracing.bounds(background));
        file.sketch.iter().fold(image.unwrap_or(BLANK_PAGE), |bounds, point| bounds.union_pt(*point))
    }

    /// The menu of the right button, and the field for a mark's number.
    fn popups(&mut self, workshop: &Workshop, canvas: &Canvas) {
        let Some(board) = workshop.track.board().cloned() else { return };
        if self.tool == Tool::Shape && self.shape.road.is_some() {
            let mut outcome = None;
            canvas.response.context_menu(|ui| outcome = self.shape.menu(ui, &board));
            outcome.into_iter().for_each(|outcome| self.commit(outcome));
        }
        if let Some(tools::Paint::Mark(mark)) = self.tool.paint(workshop).filter(|_| self.brush.is_typing()) {
            if let Some(change) = self.brush.number_field(canvas, &board, mark) {
                self.commands.push(Command::AdjustTrack(change));
            }
            if !self.brush.is_typing() && self.drag.is_none() {
                self.commands.push(Command::FinishAdjusting);
            }
        }
    }

    fn paint_over(&mut self, workshop: &Workshop, canvas: &Canvas, board: &Arc<Board>, is_sound: bool) {
        self.live.paint(&self.view, canvas, board);
        self.overlay.paint(canvas, board);
        let pointed = self.pointed_problem.take().filter(|_| self.problems_of == Some(workshop.version()));
        for &square in
            pointed.and_then(|index| self.problems.get(index)).map_or(&self.spot, |problem| &problem.squares)
        {
            canvas.fill_square(board, square, ink::AMBER.gamma_multiply(0.3));
            canvas.outline_square(board, square, Stroke::new(2.0, ink::AMBER));
        }
        self.pointed_road.take().into_iter().for_each(|road| ink::light_road(canvas, board, road, true));
        match (&self.tool, self.tool.paint(workshop)) {
            _ if !is_sound => {}
            (_, Some(paint)) => self.brush.paint(canvas, board, paint),
            (Tool::Shape, _) => self.shape.paint(canvas, board),
            (Tool::Split | Tool::Finish, _) => self.cut.paint(canvas, board),
            (Tool::Branch, _) => self.branch.paint(canvas, board),
            (Tool::Points, _) => self.points.paint(canvas),
            (Tool::Decorate, _) => self.decorate.paint(canvas, board),
            _ => {}
        }
    }

    pub fn pick_brush(&mut self, ctx: &Context, workshop: &Workshop, mark: String) {
        // A track that Draw has not shown yet would otherwise put the brush down again.
        self.catch_up(ctx, workshop);
        self.pick(Tool::Brush(mark));
    }

    fn pick(&mut self, tool: Tool) {
        self.let_go();
        if tool != self.tool {
            self.shape.select_nothing();
            self.decorate.selected = None;
        }
        self.tool = tool;
    }

    /// Ends whatever gesture is half made.
    pub fn let_go(&mut self) {
        self.drag = None;
        self.shape.let_go();
        self.branch.let_go();
        self.brush.let_go();
    }

    /// Opens the track's text beside the board, at these bytes.
    pub fn show_text(&mut self, bytes: Range<usize>) {
        self.shows_text = true;
        self.text.go_to(bytes);
    }

    pub fn open_find(&mut self) {
        self.shows_text = true;
        self.text.open_find();
    }

    /// Follows an undo, if the text is being typed in.
    pub fn put_cursor(&mut self, ctx: &Context, byte: usize) {
        if self.pane_has_focus(ctx) {
            self.text.go_to(byte..byte);
        }
    }

    pub fn pane_has_focus(&self, ctx: &Context) -> bool {
        self.text.has_focus(ctx)
    }

    /// The command that puts the picture at `path` in the middle of the board.
    pub fn place_picture(&mut self, workshop: &Workshop, path: &Path) -> Result<Command, Diagnostic> {
        background::open(path)?;
        let board = workshop.track.sound().map_err(foremost)?;
        let shows = Shown::Picture(paths::as_named_by(workshop.track.document.path(), path));
        self.decorate.selected = Some(board.track.file().decorations.len());
        Ok(Command::EditTrack(tools::added_decoration(board, shows, board.layout.bounds().center())))
    }

    /// The command that lays the image at `path` under the track.
    pub fn trace_image(workshop: &Workshop, path: &Path) -> Result<Command, Diagnostic> {
        let area = workshop.track.board().map_or(BLANK_PAGE, |board| board.layout.bounds());
        let background = background::placed(&workshop.track.document, path, area)?;
        Ok(Command::EditTrack(Change::new("Add an image", vec![Edit::Background(Some(background))])))
    }
}

/// The line under the board: the square that the pointer is on, and the size of the track.
fn describe(ui: &mut Ui, canvas: &Canvas, board: &Board) {
    // Not `canvas.hovered`, which is a square of the board as it was before this frame's edit.
    let hovered = canvas.response.hover_pos().and_then(|at| board.square_at(canvas.camera.to_track(at)));
    if let Some(square) = hovered.map(|id| board.track.square(id)) {
        ui.label(&square.name);
        let marks = square.marks.iter().map(|(name, value)| match value {
            MarkValue::Flag => name.clone(),
            MarkValue::Number(number) => format!("{name} {number}"),
            MarkValue::Square(target) => format!("{name} to {}", board.track.square(*target).name),
        });
        ui.weak(marks.collect::<Vec<_>>().join(",  "));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.weak(size_in_words(&board.track)));
}
