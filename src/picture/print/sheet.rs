//! The reference sheet: how to play a game, then its rules, dice and tables, flowing over as many pages as they need.

use kurbo::{Point, Rect, Size};

use super::kit::{Die, Kit, List, Table};
use super::page::{ACCENT, GREY, HAIRLINE, Page, Paper, Style, check_page_count};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::label_from_name;
use crate::limits;
use crate::picture::shape::rounded;
use crate::picture::text::cut_short;
use crate::picture::{Paint, Shape};
use crate::record::{HowToPlay, Term};

/// In millimetres, as is every size here.
const MARGIN: f64 = 18.0;
const CELL_PADDING: f64 = 2.0;
const FACE_HEIGHT: f64 = 8.0;
/// A table with more columns than fit at this width, or their own if that is less, goes on in another beneath.
const NARROWEST_COLUMN: f64 = 28.0;
/// A row with more lines than this goes on in another, so that each fits a page.
const MOST_CELL_LINES: usize = 30;
const ROWS_KEPT_TOGETHER: usize = 8;
/// So many fill the width of any page, so there is no need to measure more.
const LETTERS_ACROSS: usize = 200;
const STRIPE: Paint = Paint::hex(0xf1efe9);

pub(super) fn pages(kit: &Kit, paper: Paper) -> Result<Vec<Page>, Diagnostic> {
    let mut sheet = Sheet::new(paper);
    sheet.paragraph(&kit.title, 0.0, Style::TITLE);
    kit.introduction.iter().for_each(|text| sheet.paragraph(text, 0.0, Style::BODY));
    sheet.how_to_play(&kit.how_to_play, &kit.introduction);
    kit.lists.iter().for_each(|list| sheet.list(list));
    if !kit.dice.is_empty() {
        sheet.heading("Dice");
        kit.dice.iter().for_each(|die| sheet.die(die));
    }
    kit.tables.iter().for_each(|table| sheet.wide_table(table));
    sheet.finish(&kit.title, "reference sheet")
}

/// Pages that are filled from the top down.
pub(super) struct Sheet {
    full: Vec<Page>,
    pub page: Page,
    pub area: Rect,
    /// The top of what comes next.
    pub y: f64,
}

impl Sheet {
    pub fn new(paper: Paper) -> Self {
        let size = paper.size();
        Self { full: Vec::new(), page: Page::new(size), area: size.to_rect().inset(-MARGIN), y: MARGIN }
    }

    /// The pages, each numbered at its foot as one of this `part` of a game's kit.
    pub fn finish(mut self, title: &str, part: &str) -> Result<Vec<Page>, Diagnostic> {
        if !self.page.shapes.is_empty() {
            self.turn_page();
        }
        check_page_count(self.full.len(), &format!("the {part}"), "export the track without the rules")?;
        let total = self.full.len();
        for (page, number) in self.full.iter_mut().zip(1..) {
            let foot = Point::new(MARGIN, page.size.height - 12.0);
            page.write(
                &format!("{title}: {part} {number} of {total}"),
                foot,
                self.area.width(),
                Style::SMALL,
            );
        }
        Ok(self.full)
    }

    fn turn_page(&mut self) {
        let blank = Page::new(self.page.size);
        let page = std::mem::replace(&mut self.page, blank);
        // One page too many is enough to refuse the sheet.
        if self.full.len() <= limits::PAGES {
            self.full.push(page);
        }
        self.y = self.area.y0;
    }

    /// Turns the page unless `height` still fits, and says whether it did.
    pub fn make_room(&mut self, height: f64) -> bool {
        let is_full = self.y + height > self.area.y1;
        if is_full {
            self.turn_page();
        }
        is_full
    }

    /// A line whose top is `down` below what comes next, and which begins `indent` from the margin.
    fn put(&mut self, text: &str, (indent, down): (f64, f64), width: f64, style: Style) {
        self.page.write(
            text,
            Point::new(self.area.x0 + indent, self.y + down + style.leading() / 2.0),
            width,
            style,
        );
    }

    pub fn paragraph(&mut self, text: &str, indent: f64, style: Style) {
        let width = self.area.width() - indent;
        for line in style.lines(text, width) {
            self.make_room(style.leading());
            self.put(&line, (indent, 0.0), width, style);
            self.y += style.leading();
        }
        self.y += 1.0;
    }

    pub fn heading(&mut self, text: &str) {
        self.y += 4.0;
        self.make_room(30.0);
        self.paragraph(text, 0.0, Style::HEADING);
        self.page.rule(
            Point::new(self.area.x0, self.y - 0.6),
            Point::new(self.area.x1, self.y - 0.6),
            0.3,
            ACCENT,
        );
        self.y += 1.2;
    }

    /// The rules and the tables are left to the lists that follow.
    fn how_to_play(&mut self, page: &HowToPlay, said: &[String]) {
        if !page.goal.is_empty() && !said.contains(&page.goal) {
            self.heading("The goal");
            self.paragraph(&page.goal, 0.0, Style::BODY);
        }
        for section in &page.sections {
            self.list(&List { heading: section.heading.clone(), sentences: section.steps.clone() });
        }
        let of_tables = page.tables.iter().flat_map(|table| {
            [&table.term].into_iter().chain(&table.columns).chain(table.rows.iter().map(|(row, _)| row))
        });
        self.terms("On the board", page.marks.iter());
        self.terms("What to keep track of", page.numbers.iter());
        self.terms("Dice, cards and tables", page.things.iter().chain(of_tables));
    }

    fn terms<'a>(&mut self, heading: &str, terms: impl Iterator<Item = &'a Term>) {
        const LABEL_WIDTH: f64 = 40.0;
        for (index, term) in terms.filter(|term| !term.meaning.is_empty()).enumerate() {
            if index == 0 {
                self.heading(heading);
            }
            self.make_room(2.0 * Style::BODY.leading());
            self.put(&label_from_name(&term.label), (0.0, 0.0), LABEL_WIDTH - 3.0, Style::STRONG);
            self.paragraph(&term.meaning, LABEL_WIDTH, Style::BODY);
        }
    }

    fn list(&mut self, list: &List) {
        self.heading(&list.heading);
        for (sentence, number) in list.sentences.iter().zip(1..) {
            self.make_room(2.0 * Style::BODY.leading());
            self.put(&format!("{number}"), (0.0, 0.0), 6.0, Style::STRONG);
            self.paragraph(sentence, 7.0, Style::BODY);
        }
    }

    /// The name of a die, and each face in a box.
    fn die(&mut self, die: &Die) {
        const NAME_WIDTH: f64 = 32.0;
        self.make_room(FACE_HEIGHT);
        self.put(
            &die.name,
            (0.0, (FACE_HEIGHT - Style::STRONG.leading()) / 2.0),
            NAME_WIDTH - 2.0,
            Style::STRONG,
        );
        let mut x = self.area.x0 + NAME_WIDTH;
        for face in &die.in_short() {
            let mut text = Style::BODY.text(face, Point::ZERO).fitted(60.0);
            let size = Size::new((text.width() + 4.0).max(FACE_HEIGHT), FACE_HEIGHT);
            if x + size.width > self.area.x1 {
                x = self.area.x0 + NAME_WIDTH;
                self.y += FACE_HEIGHT + 1.5;
                self.make_room(FACE_HEIGHT);
            }
            let face = Rect::from_origin_size((x, self.y), size);
            text.centre = face.center();
            self.page.shapes.extend([Shape::outline(rounded(face, 1.6), 0.3, Paint::INK), Shape::Text(text)]);
            x += size.width + 1.5;
        }
        self.y += FACE_HEIGHT + 2.5;
    }

    /// Each part of a table that is too wide begins with its first column again.
    fn wide_table(&mut self, table: &Table) {
        // A short table is kept on one page.
        let lines = table.rows.len().min(ROWS_KEPT_TOGETHER) + 4;
        self.make_room(lines as f64 * row_height(&[vec![String::new()]], Style::BODY));
        self.heading(&table.heading);
        let least: Vec<f64> =
            natural_widths(table).into_iter().map(|width| width.min(NARROWEST_COLUMN)).collect();
        let mut start = 1;
        loop {
            let mut room = self.area.width() - least[0];
            let fits = |width: &&f64| {
                room -= **width;
                room >= 0.0
            };
            let end = start + least[start..].iter().take_while(fits).count();
            let part = |row: &Vec<String>| [&row[..1], &row[start..end]].concat();
            self.table(&Table {
                heading: String::new(),
                columns: part(&table.columns),
                rows: table.rows.iter().map(part).collect(),
            });
            start = end;
            if start == least.len() || self.full.len() > limits::PAGES {
                return;
            }
            self.y += 3.0;
            self.make_room(20.0);
        }
    }

    fn table(&mut self, table: &Table) {
        let widths = column_widths(table, self.area.width());
        let header = Style { paint: GREY, size: 3.0, ..Style::STRONG };
        let headings = cell_lines(&table.columns, &widths, header);
        self.row(&headings, &widths, header, false);
        for (index, row) in table.rows.iter().enumerate() {
            if self.full.len() > limits::PAGES {
                return;
            }
            let mut rest = cell_lines(row, &widths, Style::BODY);
            while rest.iter().any(|lines| !lines.is_empty()) {
                let cells: Vec<Vec<String>> = rest
                    .iter_mut()
                    .map(|lines| lines.drain(..lines.len().min(MOST_CELL_LINES)).collect())
                    .collect();
                if self.make_room(row_height(&cells, Style::BODY)) {
                    self.row(&headings, &widths, header, false);
                }
                self.row(&cells, &widths, Style::BODY, index % 2 == 0);
            }
        }
        let right = self.area.x0 + widths.iter().sum::<f64>();
        self.page.rule(Point::new(self.area.x0, self.y), Point::new(right, self.y), HAIRLINE, GREY);
    }

    fn row(&mut self, cells: &[Vec<String>], widths: &[f64], style: Style, is_striped: bool) {
        let height = row_height(cells, style);
        if is_striped {
            let stripe = Rect::from_origin_size((self.area.x0, self.y), (widths.iter().sum(), height));
            self.page.shapes.push(Shape::rectangle(stripe, STRIPE));
        }
        let mut indent = 0.0;
        for (lines, width) in cells.iter().zip(widths) {
            for (line, number) in lines.iter().zip(0..) {
                let place =
                    (indent + CELL_PADDING.min(width / 4.0), 0.4 + f64::from(number) * style.leading());
                self.put(line, place, text_width(*width), style);
            }
            indent += width;
        }
        self.y += height;
    }
}

fn text_width(column: f64) -> f64 {
    (column - 2.0 * CELL_PADDING).max(column / 2.0) + 1e-6
}

fn cell_lines(cells: &[String], widths: &[f64], style: Style) -> Vec<Vec<String>> {
    let lines = |(cell, width): (&String, &f64)| style.lines(cell, text_width(*width));
    cells.iter().zip(widths).map(lines).collect()
}

fn row_height(cells: &[Vec<String>], style: Style) -> f64 {
    cells.iter().map(Vec::len).max().unwrap_or(0).max(1) as f64 * style.leading() + 0.8
}

/// The width of each column's longest text.
fn natural_widths(table: &Table) -> Vec<f64> {
    let natural = |column: usize| {
        let cells = table.rows.iter().chain([&table.columns]).filter_map(|row| row.get(column));
        cells
            .map(|cell| Style::STRONG.text(&cut_short(cell, LETTERS_ACROSS), Point::ZERO).width())
            .fold(0.0, f64::max)
            + 2.0 * CELL_PADDING
            + 2.0
    };
    (0..table.columns.len()).map(natural).collect()
}

/// Each column is as wide as its text. If that is too much, the widest give way first.
fn column_widths(table: &Table, room: f64) -> Vec<f64> {
    let mut widths = natural_widths(table);
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    let mut left = room;
    for (placed, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(left / (order.len() - placed) as f64);
        left -= widths[column];
    }
    widths
}
