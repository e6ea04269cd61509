//! The list of problems at the foot of the inspector.

use chicane::diagnostic::words::count;
use chicane::picture::bounds_of;
use egui::{ScrollArea, Ui};

use super::DrawView;
use super::problems::Problem;
use crate::command::Command;
use crate::look::messages::{all_clear, place_of, problem_row};
use crate::look::widgets::caption;
use crate::workshop::Workshop;

impl DrawView {
    pub(super) fn problem_list(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let problems = std::mem::take(&mut self.problems);
        let total = problems.len() + usize::from(self.tracing.failure.is_some());
        if total == 0 {
            let is_sketched = workshop.track.file().is_some_and(|file| !file.sketch.is_empty());
            return match workshop.track.board() {
                None if is_sketched => _ = ui.weak("The road is not finished"),
                None => _ = ui.weak("Nothing drawn yet"),
                // Only the game knows which marks a map must have.
                Some(board) if board.track.is_map() => all_clear(ui, "No problems found"),
                Some(_) => all_clear(ui, "Ready to race"),
            };
        }
        caption(ui, &count(total, "problem"));
        ui.spacing_mut().button_padding = egui::vec2(4.0, 3.0);
        ScrollArea::vertical().max_height(170.0).min_scrolled_height(170.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, problem) in problems.iter().enumerate() {
                let is_in_the_text = problem.squares.is_empty() && problem.tool.is_none();
                let place =
                    is_in_the_text.then(|| place_of(&problem.diagnostic, Some(&workshop.track.document)));
                let row = problem_row(ui, &problem.diagnostic, &place.unwrap_or_default());
                self.pointed_problem = self.pointed_problem.or(row.hovered().then_some(index));
                if row.clicked() {
                    self.go_to(workshop, problem);
                }
            }
            if let Some(failure) = &self.tracing.failure {
                problem_row(ui, failure, "");
            }
        });
        self.problems = problems;
    }

    fn go_to(&mut self, workshop: &Workshop, problem: &Problem) {
        problem.tool.iter().for_each(|tool| self.pick(tool.clone()));
        let is_on_the_board = !problem.squares.is_empty() && self.problems_of == Some(workshop.version());
        if let Some(board) = workshop.track.board().filter(|_| is_on_the_board) {
            let bounds = bounds_of(problem.squares.iter().map(|&square| board.centre(square)));
            self.view.look_at(bounds.inflate(8.0 * board.lane_width(), 8.0 * board.lane_width()));
            self.spot.clone_from(&problem.squares);
        } else if let Some(location) = &problem.diagnostic.location {
            self.commands.push(Command::ShowLocation(location.clone()));
        }
    }
}
