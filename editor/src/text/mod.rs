//! A pane for editing a document as text: colours, line numbers, underlined problems, find, completion and
//! explanations.

mod colours;
mod completion;
mod find;
mod margins;
mod pointing;

use std::ops::Range;
use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Location};
use chicane::files::FileKind;
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Event, EventFilter, FontId, Frame, Galley, Id, Key, Margin, ScrollArea, Shape, TextBuffer,
    TextEdit, Ui,
};

use crate::document::Document;
use crate::look::Palette;
use crate::timer;
pub use colours::of_a_fragment as coloured_fragment;
use completion::Completion;
pub use completion::Offer;
use find::Find;
pub use pointing::Explanation;
use pointing::Pointing;

/// A pause this long ends a run of typing: it becomes one step of undo, and the text is checked.
const PAUSE_SECONDS: f64 = 0.4;
/// Setting more bytes than this would hold the window up at every keystroke.
const LONGEST_TEXT: usize = chicane::limits::RULES_BYTES;
const GUTTER: i8 = 56;
const INDENT: &str = "  ";

/// What a pane shows besides the text.
pub struct Annotations<'a> {
    /// What a screen reader calls the pane.
    pub name: &'a str,
    /// Those that point into this very text are underlined.
    pub problems: &'a [Diagnostic],
    pub read_only: bool,
}

/// Knows the language of a pane's text.
pub trait Guide {
    /// The words that fit where these bytes are being typed.
    fn offers(&mut self, text: &str, word: Range<usize>) -> Vec<Offer>;

    /// Explains the word that covers this byte.
    fn explain(&mut self, text: &str, byte: usize) -> Option<Explanation>;
}

#[derive(Default)]
pub struct TextPane {
    /// Known once it has been shown.
    id: Option<Id>,
    is_new: bool,
    height: f32,
    find: Find,
    completion: Completion,
    pointing: Pointing,
    /// Bytes to select and bring into sight.
    jump: Option<Range<usize>>,
    pause_at: Option<f64>,
    coloured: Option<(bool, LayoutJob)>,
}

impl TextPane {
    pub fn has_focus(&self, ctx: &egui::Context) -> bool {
        self.id.is_some_and(|id| ctx.memory(|memory| memory.has_focus(id)))
    }

    /// Selects these bytes and scrolls to them.
    pub fn go_to(&mut self, bytes: Range<usize>) {
        self.jump = Some(bytes);
    }

    /// Goes back to the top, for another text.
    pub fn start_afresh(&mut self) {
        *self = Self { is_new: true, ..Self::default() };
    }

    pub fn open_find(&mut self) {
        self.find.open();
    }

    /// The byte at which the cursor stands.
    pub fn cursor(&self, ctx: &egui::Context, text: &str) -> Option<usize> {
        Some(byte_of(text, TextEdit::load_state(ctx, self.id?)?.cursor.char_range()?.primary))
    }

    /// Gives the declaration of a word that was Ctrl-clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        notes: &Annotations<'_>,
        mut guide: Option<&mut dyn Guide>,
    ) -> Option<Location> {
        if document.text().len() > LONGEST_TEXT {
            let advice =
                "This file is too long to edit here. Change it in another editor, and it will reload.";
            Frame::new().inner_margin(16).show(ui, |ui| ui.label(advice));
            ui.take_available_space();
            return None;
        }
        let id = *self.id.insert(Id::unique(notes.name));
        let found = self.find.bar(ui, document.text());
        if found.closed {
            ui.memory_mut(|memory| memory.request_focus(id));
            self.jump.clone_from(&found.moved_to);
        }
        let mut text = document.text().to_owned();
        let mut declaration = None;
        let height = ui.available_height();
        let has_shrunk = std::mem::replace(&mut self.height, height) > height;
        Frame::new().fill(Palette::of(ui).well).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(id).auto_shrink(false).animated(false);
            let area = if std::mem::take(&mut self.is_new) { area.vertical_scroll_offset(0.0) } else { area };
            area.show(ui, |ui| {
                let beneath = ui.painter().add(Shape::Noop);
                let output = self.edit(ui, &mut text, document.kind(), notes, height);
                let page = margins::Page::new(ui, &output, &text);
                ui.painter().set(beneath, page.highlights(&self.find.matches(&text), self.find.current()));
                if !page.line_numbers_and_problems(notes.problems)
                    && let Some(guide) = &mut guide
                {
                    declaration = self.pointing.show(ui, &output, &page, &text, *guide);
                }
                // A list of problems that opens below must not cover the line that is being typed.
                if let Some(cursor) = output.cursor_range.filter(|_| has_shrunk) {
                    ui.scroll_to_rect(place_of(&output, cursor.primary).expand(10.0), None);
                }
                if let Some(bytes) = self.jump.take() {
                    self.select(ui, &output, &text, bytes);
                    output.response.request_focus();
                } else if let Some(bytes) = found.moved_to {
                    self.select(ui, &output, &text, bytes);
                } else if let Some(guide) = guide.filter(|_| !notes.read_only)
                    && let Some((word, name)) = self.completion.show(ui, &output, &text, guide)
                {
                    text.replace_range(word.clone(), &name);
                    self.go_to(word.start + name.len()..word.start + name.len());
                }
            });
        });
        if text != document.text() {
            document.continue_step("Typing", &text);
            self.pause_at = Some(ui.time() + PAUSE_SECONDS);
            ui.request_repaint();
        }
        if timer::has_rung(ui.ctx(), &mut self.pause_at) {
            document.finish_step();
            ui.request_repaint();
        }
        declaration
    }

    fn edit(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        kind: FileKind,
        notes: &Annotations<'_>,
        height: f32,
    ) -> TextEditOutput {
        if self.has_focus(ui.ctx()) {
            self.completion.take_keys(ui);
            Self::keep_indent(ui, Id::unique(notes.name), text);
        }
        let coloured = &mut self.coloured;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| -> Arc<Galley> {
            let dark = ui.visuals().dark_mode;
            coloured.take_if(|(was_dark, job)| *was_dark != dark || job.text != text.as_str());
            let (_, job) =
                coloured.get_or_insert_with(|| (dark, colours::of_a_file(ui, text.as_str(), kind)));
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job.clone()))
        };
        let mut fixed;
        let buffer: &mut dyn TextBuffer = if notes.read_only {
            fixed = text.as_str();
            &mut fixed
        } else {
            text
        };
        let keys = EventFilter { tab: true, escape: true, horizontal_arrows: true, vertical_arrows: true };
        let output = TextEdit::multiline(buffer)
            .id(Id::unique(notes.name))
            .font(font())
            .event_filter(keys)
            .frame(Frame::new().inner_margin(Margin { left: GUTTER, right: 16, top: 10, bottom: 10 }))
            .desired_width(f32::INFINITY)
            .min_size(egui::vec2(0.0, height))
            .layouter(&mut layouter)
            .show(ui);
        output.response.response.clone().accessible_name(notes.name);
        output
    }

    /// Makes Enter keep the line's indent, a closing brace step back, and Tab type spaces.
    fn keep_indent(ui: &Ui, id: Id, text: &str) {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let Some(selection) = state.cursor.char_range() else { return };
        let before = &text[..byte_of(text, selection.sorted_cursors()[0])];
        let line = before.rsplit('\n').next().unwrap_or_default();
        let deeper = if line.trim_end().ends_with('{') { INDENT } else { "" };
        let new_line = format!("\n{}{deeper}", &line[..line.len() - line.trim_start().len()]);
        let closes = ui.input(|input| input.events.contains(&Event::Text("}".to_owned())));
        if closes && selection.is_empty() && line.trim().is_empty() && line.ends_with(INDENT) {
            // The brace is typed over one step of the indent.
            let cursor = selection.primary;
            state.cursor.set_char_range(Some(CCursorRange::two(cursor - INDENT.len(), cursor)));
            state.store(ui.ctx(), id);
        }
        ui.input_mut(|input| {
            for event in &mut input.events {
                match event {
                    Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none() => {
                        *event = Event::Paste(new_line.clone());
                    }
                    Event::Key { key: Key::Tab, pressed: true, modifiers, .. }
                        if modifiers.is_none() && selection.is_empty() =>
                    {
                        *event = Event::Paste(INDENT.to_owned());
                    }
                    _ => {}
                }
            }
        });
    }

    fn select(&self, ui: &Ui, output: &TextEditOutput, text: &str, bytes: Range<usize>) {
        let start = cursor_at(text, bytes.start);
        let end = cursor_at(text, bytes.end);
        let mut state = output.state.clone();
        state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        state.store(ui.ctx(), output.response.id);
        let place = place_of(output, start);
        if !ui.clip_rect().contains_rect(place) {
            ui.scroll_to_rect_animation(place, Some(Align::Center), egui::style::ScrollAnimation::none());
        }
        ui.request_repaint();
    }
}

fn font() -> FontId {
    FontId::monospace(13.5)
}

fn place_of(output: &TextEditOutput, cursor: CCursor) -> egui::Rect {
    output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2())
}

fn cursor_at(text: &str, byte: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(byte)].chars().count())
}

fn byte_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.0).map_or(text.len(), |(byte, _)| byte)
}
