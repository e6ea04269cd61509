//! The panel on the right of Draw: the track, the selected section and the image.

use chicane::diagnostic::words::label_from_name;
use chicane::limits;
use chicane::track::edit::Edit;
use chicane::track::{ArtUse, Background, Diagonals, Landscape, MapCourse, Side, TrackFile, column_letters};
use egui::{Button, DragValue, Id, Response, ScrollArea, Slider, Ui};
use kurbo::Affine;

use super::tools::Tool;
use super::{DrawView, IMAGE_ENDINGS, shaping};
use crate::board::Board;
use crate::command::{Change, Command, PathRequest, Purpose};
use crate::look::Icon;
use crate::look::fields::{drop_down, field, name_field, number_field, stepper};
use crate::look::widgets::{caption, icon_button, list_row};
use crate::workshop::Workshop;

const LANES: std::ops::RangeInclusive<i64> = 1..=limits::LANES as i64;
const SQUARES: std::ops::RangeInclusive<i64> = 1..=999;

impl DrawView {
    pub(super) fn inspector(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let Some(file) = workshop.track.file().cloned() else { return };
        let mut changes = Vec::new();
        caption(ui, if file.map.is_some() { "Map" } else { "Track" });
        let name = name_field(ui, Id::unique("track name"), "Track name", &file.name);
        changes.extend(name.map(|name| Change::new("Rename the track", vec![Edit::Name(name)])));
        let mut landscape = file.landscape;
        let choices = Landscape::ALL.map(|choice| (choice, label_from_name(choice.word())));
        field(ui, "Scenery", |ui| drop_down(ui, "Scenery", 110.0, &mut landscape, choices));
        if landscape != file.landscape {
            changes.push(Change::new("Change the scenery", vec![Edit::Landscape(landscape)]));
        }
        match (workshop.track.board().cloned(), &file.map) {
            (None, _) => changes.extend(self.pen.settings(ui, &file)),
            (Some(board), _) if self.tool == Tool::Decorate && self.decorate.selected.is_some() => {
                for (control, change) in self.decorate.settings(ui, &board, &mut changes) {
                    self.slide(&control, || change);
                }
            }
            (Some(board), Some(map)) => {
                changes.extend(map_size(ui, map.rows.first().map_or(0, Vec::len), map.rows.len()));
                changes.extend(map_goal(ui, &board, map.course.as_ref()));
            }
            (Some(board), None) => {
                self.whole_road(ui, &board, &mut changes);
                match self.shape.road {
                    Some(road) => self.section(ui, &board, road, &mut changes),
                    None => self.section_list(ui, &board),
                }
            }
        }
        self.image(ui, &file, &mut changes);
        changes.into_iter().for_each(|change| self.commit(Ok(change)));
    }

    fn whole_road(&mut self, ui: &mut Ui, board: &Board, changes: &mut Vec<Change>) {
        let file = board.track.file();
        let lanes = number_field(ui, "Lanes", file.lanes.into(), LANES);
        changes.extend(lanes.map(|lanes| shaping::set_usual_lanes(board, lanes as u8)));
        let mut width = board.lane_width();
        let number =
            DragValue::new(&mut width).speed(board.lane_width() / 100.0).range(0.01..=1e5).max_decimals(2);
        let number = field(ui, "Lane width", |ui| {
            ui.add(number.clamp_existing_to_range(false).update_while_editing(false))
        });
        let number =
            number.accessible_name("Lane width").on_hover_text("“Even out” then fits squares of this size.");
        let change = || {
            Change::new("Change the lane width", [shaping::pin(board), vec![Edit::LaneWidth(width)]].concat())
        };
        self.slide(&number, change);
        let mut closed = file.closed;
        if ui
            .checkbox(&mut closed, "A closed lap")
            .on_hover_text("Otherwise an open road, from start to finish")
            .changed()
        {
            changes.push(shaping::set_closed(board, closed));
        }
        ui.columns_const(|[left, right]| {
            let reverse =
                left.button((Icon::REVERSE.atom(), "Reverse")).on_hover_text("Race the other way round");
            changes.extend(reverse.clicked().then(|| shaping::reverse(board)));
            let even = right.button((Icon::FIT.atom(), "Even out"));
            let even = even.on_hover_text("Give every section as many squares as fit its shape");
            changes.extend(even.clicked().then(|| shaping::even_out(board, None)));
        });
        ui.columns_const(|[left, right]| {
            changes.extend(mark_again(left, "Mark again", board, None));
            right.menu_button("More…", |ui| changes.extend(more_changes(ui, board)));
        });
    }

    fn section_list(&mut self, ui: &mut Ui, board: &Board) {
        caption(ui, "Sections");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let sections = board.track.sections();
            let height = (ui.clip_rect().bottom() - ui.cursor().top() - 76.0).max(104.0);
            ScrollArea::vertical().max_height(height).show_rows(ui, 26.0, sections.len(), |ui, roads| {
                for road in roads {
                    let mut lengths: Vec<String> =
                        sections[road].lanes.iter().map(|lane| lane.len().to_string()).collect();
                    lengths.dedup();
                    let name = sections[road].name.as_str();
                    let row = list_row(ui, false, name, &lengths.join(" / ")).accessible_name(name);
                    self.pointed_road = self.pointed_road.or(row.hovered().then_some(road));
                    if row.clicked() {
                        self.pick(Tool::Shape);
                        self.shape.road = Some(road);
                        self.view.keep_in_sight(board.road(road).at(0.5).point);
                    }
                }
            });
        });
    }

    fn section(&mut self, ui: &mut Ui, board: &Board, road: usize, changes: &mut Vec<Change>) {
        let (file, section) = (board.track.file(), &board.track.sections()[road]);
        ui.separator();
        ui.horizontal(|ui| {
            ui.vertical(|ui| caption(ui, if section.is_branch { "Branch" } else { "Section" }));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if icon_button(ui, Icon::CROSS, "Back to all sections (Esc)").clicked() {
                    self.shape.select_nothing();
                }
            });
        });
        // The field stays bound to its own section, even if a click on the board ends the typing.
        let name = name_field(ui, Id::unique(("section name", road)), "Section name", &section.name);
        changes.extend(name.map(|name| Change::new("Rename a section", vec![Edit::Rename { road, name }])));
        let lengths: Vec<u32> = section.lanes.iter().map(|lane| lane.len() as u32).collect();
        let lanes = number_field(ui, "Lanes here", lengths.len() as i64, LANES);
        changes.extend(lanes.map(|lanes| shaping::set_lanes(board, road, lanes as usize)));
        if let Some(longest) = number_field(ui, "Squares", section.length() as i64, SQUARES) {
            let by = longest - section.length() as i64;
            let lengths: Vec<u32> =
                lengths.iter().map(|&length| (i64::from(length) + by).max(1) as u32).collect();
            changes.push(shaping::set_squares(board, road, &lengths));
        }
        for lane in (0..lengths.len()).filter(|_| lengths.len() > 1) {
            let side = if lane == 0 {
                ", left"
            } else if lane + 1 == lengths.len() {
                ", right"
            } else {
                ""
            };
            let name = format!("Lane {}{side}", column_letters(lane));
            if let Some(length) =
                field(ui, &format!("    {name}"), |ui| stepper(ui, &name, lengths[lane].into(), SQUARES))
            {
                let mut lengths = lengths.clone();
                lengths[lane] = length as u32;
                changes.push(shaping::set_squares(board, road, &lengths));
            }
        }
        if lengths.len() > 1 {
            field(ui, "Inside", |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (side, label) in [(Side::Right, "Right"), (Side::Left, "Left")] {
                    let choice = ui.selectable_label(section.inside == side, label);
                    let edits = vec![Edit::Inside { road, side: Some(side) }];
                    changes.extend(choice.clicked().then(|| Change::new("Change the inside", edits)));
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            changes
                .extend(ui.button("Even out here").clicked().then(|| shaping::even_out(board, Some(road))));
            if section.is_branch {
                changes.extend(ui.button("Remove").clicked().then(|| shaping::remove_branch(road)));
            } else if ui.add_enabled(road + 1 < file.sections.len(), Button::new("Merge with next")).clicked()
            {
                changes.push(shaping::merge(board, road));
            }
            if !section.is_branch {
                changes.extend(mark_again(ui, "Mark again here", board, Some(road)));
            }
        });
    }

    fn image(&mut self, ui: &mut Ui, file: &TrackFile, changes: &mut Vec<Change>) {
        caption(ui, "Image to trace");
        let Some(old) = &file.background else {
            if ui.button((Icon::IMAGE.atom(), "Choose an image…")).clicked() {
                self.commands.push(Command::AskPath(PathRequest::to_open(
                    "Choose an image",
                    &IMAGE_ENDINGS,
                    Purpose::Open,
                )));
            }
            return;
        };
        let mut new = old.clone();
        let opacity =
            field(ui, "Opacity", |ui| ui.add(Slider::new(&mut new.opacity, 0.0..=1.0).show_value(false)));
        let number = |value, speed: f64| {
            DragValue::new(value).speed(speed).update_while_editing(false).max_decimals(4)
        };
        let scale =
            number(&mut new.scale, old.scale / 200.0).range(1e-4..=1e4).clamp_existing_to_range(false);
        let scale = field(ui, "Scale", |ui| ui.add(scale));
        let step = f64::from(1.0 / self.view.camera().zoom);
        let (down, across) = field(ui, "Offset", |ui| {
            (
                ui.add(number(&mut new.offset.y, step).max_decimals(1)),
                ui.add(number(&mut new.offset.x, step).max_decimals(1)),
            )
        });
        // It grows about its middle, so that it stays under the road.
        if let Some(bounds) = self.tracing.bounds(old).filter(|_| scale.changed()) {
            new.offset = bounds.center() + (old.offset - bounds.center()) * new.scale / old.scale;
        }
        for (control, name) in
            [(opacity, "Opacity"), (scale, "Scale"), (across, "Offset across"), (down, "Offset down")]
        {
            self.slide(&control.accessible_name(name), || set_image("Adjust the image", Some(new.clone())));
        }
        let uses = [
            (ArtUse::Never, "Not at all"),
            (ArtUse::Beneath, "Under the road"),
            (ArtUse::Instead, "As the board"),
        ];
        let mut print = old.print;
        field(ui, "Print it", |ui| {
            drop_down(
                ui,
                "Print the image",
                140.0,
                &mut print,
                uses.map(|(print, label)| (print, label.to_owned())),
            )
        });
        changes.extend(
            (print != old.print)
                .then(|| set_image("Print the image", Some(Background { print, ..old.clone() }))),
        );
        changes.extend(ui.button("Remove the image").clicked().then(|| set_image("Remove the image", None)));
    }

    /// Follows a control that is dragged, as one step of undo.
    fn slide(&mut self, control: &Response, change: impl FnOnce() -> Change) {
        if control.changed() {
            self.commands.push(Command::AdjustTrack(change()));
        }
        if control.drag_stopped() || control.changed() && !control.is_pointer_button_down_on() {
            self.commands.push(Command::FinishAdjusting);
        }
    }
}

fn mark_again(ui: &mut Ui, label: &str, board: &Board, only: Option<usize>) -> Option<Change> {
    let has_roles = board.marks.iter().any(|mark| mark.role.is_some());
    let button = ui
        .add_enabled(has_roles, Button::new(label))
        .on_hover_text("Replace the curves, the limits and the racing line with ones that follow the road")
        .on_disabled_hover_text("No mark of this game says `means curve`, `means limit` or `means line`");
    button.clicked().then(|| shaping::mark_again(board, only))
}

/// The menu of what is seldom done to a whole road.
fn more_changes(ui: &mut Ui, board: &Board) -> Option<Change> {
    let turn = |degrees: f64| Affine::rotate(degrees.to_radians());
    let transforms = [
        ("Turn a little left", turn(-15.0)),
        ("Turn a little right", turn(15.0)),
        ("Turn a quarter right", turn(90.0)),
        ("Mirror", Affine::FLIP_X),
    ];
    let mut change = None;
    for (label, transform) in transforms {
        change = change.or(ui.button(label).clicked().then(|| shaping::transform(board, label, transform)));
    }
    for (label, factor) in [("Larger", 1.1), ("Smaller", 1.0 / 1.1)] {
        change = change.or(ui.button(label).clicked().then(|| shaping::scale(board, factor)));
    }
    ui.separator();
    let mut gains_a_row = board.track.file().diagonals == Diagonals::NextRow;
    let checkbox = ui.checkbox(&mut gains_a_row, "Every lane change gains a row");
    let diagonals = if gains_a_row { Diagonals::NextRow } else { Diagonals::Nearest };
    let checkbox = checkbox.on_hover_text("Then no car can make a corner longer by weaving");
    change
        .or(checkbox.changed().then(|| Change::new("Change the diagonals", vec![Edit::Diagonals(diagonals)])))
}

/// Which mark is the goal of a map that has no finish line.
fn map_goal(ui: &mut Ui, board: &Board, course: Option<&MapCourse>) -> Option<Change> {
    let old = match course {
        Some(MapCourse::Lap { .. }) => return None,
        Some(MapCourse::Goal(mark)) => Some(mark.as_str()),
        None => None,
    };
    let marks = board.marks.iter().map(|mark| (Some(mark.name.as_str()), mark.label.clone()));
    let mut goal = old;
    field(ui, "Goal", |ui| {
        drop_down(
            ui,
            "Goal of the map",
            140.0,
            &mut goal,
            [(None, "None".to_owned())].into_iter().chain(marks),
        )
    });
    let course = goal.map(|mark| MapCourse::Goal(mark.to_owned()));
    (goal != old).then(|| Change::new("Choose the goal", vec![Edit::MapCourse(course)]))
}

fn set_image(label: &str, background: Option<Background>) -> Change {
    Change::new(label, vec![Edit::Background(background)])
}

fn map_size(ui: &mut Ui, columns: usize, rows: usize) -> Option<Change> {
    let mut side =
        |name, old: usize| number_field(ui, name, old as i64, 1..=256).map_or(old, |new| new as usize);
    let size = (side("Columns", columns), side("Rows", rows));
    (size != (columns, rows))
        .then(|| Change::new("Resize the map", vec![Edit::MapSize { columns: size.0, rows: size.1 }]))
}
