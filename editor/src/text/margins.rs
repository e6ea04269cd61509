//! What is painted round and under a pane's text: line numbers, highlights and the underlines of problems.

use std::ops::Range;

use chicane::diagnostic::Diagnostic;
use egui::text_edit::TextEditOutput;
use egui::{Align2, Color32, FontId, Rect, Shape, Stroke, Ui, pos2};

use crate::look::Palette;
use crate::look::messages::{in_words, with_code};

const MOST_UNDERLINES: usize = 200;

pub struct Page<'a> {
    ui: &'a Ui,
    output: &'a TextEditOutput,
    text: &'a str,
    /// The rows that are in sight.
    rows: Vec<Row>,
}

struct Row {
    index: usize,
    rect: Rect,
    bytes: Range<usize>,
    /// Absent where a long line goes on.
    line_number: Option<usize>,
}

impl<'a> Page<'a> {
    pub fn new(ui: &'a Ui, output: &'a TextEditOutput, text: &'a str) -> Self {
        let mut rows = Vec::new();
        let mut start = 0;
        let mut lines = 0;
        let mut starts_line = true;
        for (index, row) in output.galley.rows.iter().enumerate() {
            let letters = text[start..].chars().take(row.char_count_including_newline().0);
            let end = start + letters.map(char::len_utf8).sum::<usize>();
            lines += usize::from(starts_line);
            let rect = row.rect().translate(output.galley_pos.to_vec2());
            if rect.y_range().intersects(ui.clip_rect().y_range()) {
                rows.push(Row { index, rect, bytes: start..end, line_number: starts_line.then_some(lines) });
            }
            start = end;
            starts_line = row.ends_with_newline;
        }
        Self { ui, output, text, rows }
    }

    /// Where these bytes are on screen: one rectangle for each row in sight.
    pub fn places(&self, bytes: &Range<usize>) -> impl Iterator<Item = Rect> {
        self.rows.iter().filter_map(move |row| {
            let is_last = row.index + 1 == self.output.galley.rows.len();
            let starts_here = row.bytes.contains(&bytes.start) || is_last && bytes.start == row.bytes.end;
            let goes_on_here = bytes.start < row.bytes.start && row.bytes.start < bytes.end;
            let x = |byte: usize| {
                let before = self.text.get(row.bytes.start..byte.clamp(row.bytes.start, row.bytes.end));
                let column = before.unwrap_or_default().chars().count();
                row.rect.left() + self.output.galley.rows[row.index].x_offset(column.into())
            };
            (starts_here || goes_on_here).then(|| {
                Rect::from_x_y_ranges(
                    x(bytes.start)..=x(bytes.end).max(x(bytes.start) + 8.0),
                    row.rect.y_range(),
                )
            })
        })
    }

    /// The band behind the cursor's line, and the matches of a search.
    pub fn highlights(&self, matches: &[Range<usize>], current: usize) -> Shape {
        let palette = Palette::of(self.ui);
        let mut shapes = Vec::new();
        if let Some(cursor) = self.output.cursor_range {
            let rows = super::place_of(self.output, cursor.primary).y_range();
            let band = Rect::from_x_y_ranges(self.ui.clip_rect().x_range(), rows);
            shapes.push(Shape::rect_filled(band, 0, palette.text.gamma_multiply(0.045)));
        }
        for (index, bytes) in matches.iter().enumerate() {
            let colour = Color32::GOLD.gamma_multiply(if index == current { 0.5 } else { 0.2 });
            shapes.extend(self.places(bytes).map(|place| Shape::rect_filled(place, 2, colour)));
        }
        Shape::Vec(shapes)
    }

    /// Gives whether a problem is being pointed at.
    pub fn line_numbers_and_problems(&self, problems: &[Diagnostic]) -> bool {
        let mut is_pointed_at = false;
        let palette = Palette::of(self.ui);
        let painter = self.ui.painter();
        let left = self.output.galley_pos.x;
        for row in &self.rows {
            if let Some(number) = row.line_number {
                let at = pos2(left - 14.0, row.rect.center().y);
                let colour = palette.faint.gamma_multiply(0.75);
                painter.text(at, Align2::RIGHT_CENTER, number, FontId::monospace(11.5), colour);
            }
        }
        for problem in problems.iter().take(MOST_UNDERLINES) {
            let Some(location) = problem.location.as_ref().filter(|at| at.source.text() == self.text) else {
                continue;
            };
            let colour = if problem.is_error() { palette.error } else { palette.warning };
            for place in self.places(&location.range) {
                painter.circle_filled(
                    pos2(left - f32::from(super::GUTTER) + 8.0, place.center().y),
                    3.0,
                    colour,
                );
                let wave = (0..=(place.width() / 2.5) as usize).map(|step| {
                    pos2(place.left() + step as f32 * 2.5, place.bottom() - (step % 2) as f32 * 2.0)
                });
                painter.line(wave.collect(), Stroke::new(1.2, colour));
                if self.ui.rect_contains_pointer(place) {
                    is_pointed_at = true;
                    let ctx = self.ui.ctx().clone();
                    let id = self.output.response.id.with("problem");
                    egui::Tooltip::always_open(ctx, self.ui.layer_id(), id, place)
                        .show(|ui| ui.label(with_code(ui, &in_words(problem))));
                }
            }
        }
        is_pointed_at
    }
}
