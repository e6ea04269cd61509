//! The panel on the right of Draw: the track, the selected section and the image.

use chicane::limits;
use chicane::track::edit::Edit;
use chicane::track::{Background, Side, TrackFile, column_letters};
use egui::{Button, DragValue, Id, Response, ScrollArea, Slider, Ui};

use super::tools::Tool;
use super::{DrawView, IMAGE_ENDINGS, shaping};
use crate::board::Board;
use crate::command::{Change, Command, PathRequest, Purpose};
use crate::look::Icon;
use crate::look::fields::{field, name_field, number_field, stepper};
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
        match (workshop.track.board().cloned(), &file.map) {
            (None, _) => changes.extend(self.pen.settings(ui, &file)),
            (Some(_), Some(map)) => {
                changes.extend(map_size(ui, map.rows.first().map_or(0, Vec::len), map.rows.len()))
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
            new.offset = bounds.center() - bounds.size().to_vec2() * new.scale / old.scale / 2.0;
        }
        for (control, name) in
            [(opacity, "Opacity"), (scale, "Scale"), (across, "Offset across"), (down, "Offset down")]
        {
            self.slide(&control.accessible_name(name), || set_image("Adjust the image", Some(new.clone())));
        }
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
