//! Hands the pointer and the keys to the tool in use, and queues the changes that come back.

use std::sync::Arc;

use chicane::diagnostic::Diagnostic;
use chicane::track::Background;
use chicane::track::edit::{Edit, draft, draft_file};
use egui::{Event, Key, Modifiers, PointerButton, Ui};
use kurbo::Point;

use super::tools::{CutPurpose, Hand, ImageTool, MapLineTool, Paint, Phase, Tool};
use super::{DrawView, has_the_keys};
use crate::board::{Board, Canvas};
use crate::command::{Change, Command};
use crate::workshop::Workshop;

/// A drag. The document only changes when it ends; until then the board shows a draft.
pub(super) struct Drag {
    /// The revision that it began on.
    revision: u64,
    trail: Vec<Point>,
    secondary: bool,
    pub draft: Option<Draft>,
}

/// The track as it would be if the drag ended now.
pub(super) struct Draft {
    change: Change,
    pub background: Option<Background>,
    pub board: Option<Arc<Board>>,
}

impl Draft {
    /// There is none of a change that the track cannot take.
    fn of(workshop: &Workshop, change: Change) -> Option<Self> {
        let Some(board) = workshop.track.board() else {
            let file = draft_file(&workshop.track.document.source(), workshop.track.file()?, &change.edits);
            return Some(Self { background: file.ok()?.background, board: None, change });
        };
        let track = draft(&board.track, &change.edits).ok()?;
        let background = track.file().background.clone();
        let board = Some(workshop.catalogue.board(Arc::new(track), workshop.brushes()));
        Some(Self { change, background, board })
    }
}

impl Tool {
    pub(super) fn paint<'a>(&self, workshop: &'a Workshop) -> Option<Paint<'a>> {
        match self {
            Self::Brush(name) => workshop.brushes().iter().find(|mark| mark.name == *name).map(Paint::Mark),
            Self::Grid => Some(Paint::Grid),
            Self::Eraser => Some(Paint::Eraser),
            _ => None,
        }
    }
}

impl DrawView {
    pub(super) fn follow_pointer(&mut self, ui: &Ui, workshop: &Workshop, canvas: &Canvas) {
        // The first finger of a pinch may have begun a drag.
        if ui.input(|input| input.multi_touch().is_some()) {
            return self.let_go();
        }
        let Some((phase, at)) = self.pointer_phase(ui, workshop, canvas) else { return };
        let drag = self.drag.take();
        let (board, file) = (workshop.track.board(), workshop.track.file());
        let hand = Hand {
            ui,
            canvas,
            marks: workshop.brushes(),
            phase,
            at,
            trail: drag.as_ref().map_or(&[], |drag| &drag.trail),
            shift: ui.input(|input| input.modifiers.shift),
            secondary: drag.as_ref().map_or(canvas.response.secondary_clicked(), |drag| drag.secondary),
        };
        let outcome = match (&self.tool, board, self.tool.paint(workshop)) {
            (Tool::Pen, ..) => file.and_then(|file| self.pen.act(&hand, file)),
            (Tool::Image, ..) => file.and_then(|file| ImageTool::act(&hand, file)).map(Ok),
            (_, None, _) => None,
            (_, Some(board), Some(paint)) => self.brush.act(&hand, board, paint).map(Ok),
            (Tool::Split, Some(board), _) => self.cut.act(&hand, board, CutPurpose::Split).map(Ok),
            (Tool::Finish, Some(board), _) => self.cut.act(&hand, board, CutPurpose::Finish).map(Ok),
            (Tool::Branch, Some(board), _) => self.branch.act(&hand, board).map(Ok),
            (Tool::Points, Some(board), _) => self.points.act(&hand, board).map(Ok),
            (Tool::MapLine, Some(board), _) => MapLineTool::act(&hand, board).map(Ok),
            (Tool::Decorate, Some(board), _) => self.decorate.act(&hand, board).map(Ok),
            (_, Some(board), _) => self.shape.act(&hand, board).map(Ok),
        };
        if self.shape.is_panning() {
            self.view.pan(hand.at - hand.origin());
            ui.request_repaint();
        }
        match (drag, outcome) {
            (Some(mut drag), outcome) if phase != Phase::Release => {
                let is_new =
                    |change: &Change| drag.draft.as_ref().is_none_or(|draft| draft.change != *change);
                let change = outcome.and_then(Result::ok).filter(is_new);
                drag.draft = change.and_then(|change| Draft::of(workshop, change)).or(drag.draft);
                self.drag = Some(drag);
            }
            (drag, outcome) => {
                if drag.is_some() {
                    self.shape.let_go();
                }
                self.released = drag.and_then(|drag| drag.draft);
                // Letting go where the tool has nothing to offer keeps what was last shown.
                let outcome = outcome.or_else(|| Some(Ok(self.released.as_ref()?.change.clone())));
                outcome.into_iter().for_each(|outcome| self.commit(outcome));
            }
        }
    }

    /// What the pointer is doing, and where. Begins a drag and extends its trail.
    fn pointer_phase(&mut self, ui: &Ui, workshop: &Workshop, canvas: &Canvas) -> Option<(Phase, Point)> {
        let response = &canvas.response;
        let on_track = |position| canvas.camera.to_track(position);
        let (origin, latest, moves, is_panning) = ui.input(|input| {
            let moves = input
                .events
                .iter()
                .filter_map(|event| if let Event::PointerMoved(to) = event { Some(*to) } else { None });
            (
                input.pointer.press_origin(),
                input.pointer.interact_pos(),
                moves.collect::<Vec<_>>(),
                input.key_down(Key::Space),
            )
        });
        let secondary = response.drag_started_by(PointerButton::Secondary);
        let is_grab = (response.drag_started_by(PointerButton::Primary) || secondary) && !is_panning;
        if is_grab {
            self.commands.push(Command::FinishAdjusting);
            self.view.hold();
            self.spot.clear();
            self.drag = Some(Drag {
                revision: workshop.track.document.revision(),
                draft: None,
                trail: vec![on_track(origin.or(latest)?)],
                secondary,
            });
        }
        self.drag.take_if(|drag| drag.revision != workshop.track.document.revision());
        if let Some(drag) = &mut self.drag {
            drag.trail.extend(moves.into_iter().chain(latest).map(on_track));
            drag.trail.dedup();
            let phase = if is_grab {
                Phase::Grab
            } else if response.dragged() {
                Phase::Drag
            } else {
                Phase::Release
            };
            return Some((phase, *drag.trail.last()?));
        }
        let phase = match response.clicked() || response.secondary_clicked() {
            true if response.double_clicked() => Phase::DoubleClick,
            true => Phase::Click,
            false if response.dragged() || is_panning => return None,
            false => Phase::Hover,
        };
        Some((phase, on_track(response.hover_pos().or(response.interact_pointer_pos())?)))
    }

    pub(super) fn follow_keys(&mut self, ui: &Ui, workshop: &Workshop) {
        if !has_the_keys(ui) {
            return;
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            if self.drag.is_none() {
                self.pick(Tool::Shape);
            }
            self.shape.select_nothing();
            return self.let_go();
        }
        let outcome = match (&self.tool, workshop.track.board(), workshop.track.file()) {
            _ if self.drag.is_some() => None,
            (Tool::Pen, _, Some(file)) => self.pen.keys(ui, file, workshop.brushes()),
            (Tool::Shape, Some(board), _) => self.shape.keys(ui, board, self.view.camera().zoom),
            (Tool::Decorate, Some(board), _) => self.decorate.keys(ui, board).map(Ok),
            _ => None,
        };
        outcome.into_iter().for_each(|outcome| self.commit(outcome));
    }

    /// Queues a change, or the notice of why a tool cannot make it.
    pub(super) fn commit(&mut self, change: Result<Change, Diagnostic>) {
        self.commands.push(match change {
            Ok(change) => Command::EditTrack(change),
            Err(mut refusal) => {
                // It points into a text that was never kept.
                refusal.location = None;
                Command::Complain(refusal)
            }
        });
    }

    /// Whether the number of a mark that was just painted is being typed. It belongs to the same step of undo.
    pub fn is_typing_a_number(&self) -> bool {
        self.brush.is_typing()
    }

    /// Brings the selection and the camera into line with a change that has just been made.
    pub fn follow_change(&mut self, workshop: &Workshop, change: &Change) {
        self.view.hold();
        for edit in &change.edits {
            match edit {
                Edit::AddBranch(_) => {
                    self.pick(Tool::Shape);
                    self.shape.road = workshop.track.board().map(|board| board.track.sections().len() - 1);
                }
                Edit::Merge { section } => self.shape.select_road(self.shape.road.map(|_| *section)),
                Edit::Split { .. } | Edit::StartAt { .. } | Edit::Reverse | Edit::RemoveBranch { .. } => {
                    self.shape.select_nothing()
                }
                Edit::MapSize { .. } | Edit::Transform(_) => self.view.fit(),
                _ => {}
            }
        }
    }
}
