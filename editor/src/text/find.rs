//! The bar that finds text in a pane.

use std::ops::Range;

use egui::{Key, Panel, TextEdit, Ui, vec2};

use crate::look::Icon;
use crate::look::fields::focus_and_select;
use crate::look::widgets::{icon_button, panel_frame};

const MOST_MATCHES: usize = 10_000;

#[derive(Default)]
pub struct Find {
    is_open: bool,
    wants_focus: bool,
    sought: String,
    current: usize,
}

#[derive(Default)]
pub struct Found {
    pub moved_to: Option<Range<usize>>,
    pub closed: bool,
}

impl Find {
    pub fn open(&mut self) {
        self.is_open = true;
        self.wants_focus = true;
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// Capitals of the Latin alphabet count as small letters; folding others would shift the bytes.
    pub fn matches(&self, text: &str) -> Vec<Range<usize>> {
        if !self.is_open || self.sought.is_empty() {
            return Vec::new();
        }
        let text = text.to_ascii_lowercase();
        let sought = self.sought.to_ascii_lowercase();
        text.match_indices(&sought).map(|(at, _)| at..at + sought.len()).take(MOST_MATCHES).collect()
    }

    pub fn bar(&mut self, ui: &mut Ui, text: &str) -> Found {
        if !self.is_open {
            return Found::default();
        }
        let panel = Panel::top("find").frame(panel_frame(ui));
        panel.show(ui, |ui| ui.horizontal(|ui| self.controls(ui, text)).inner).inner
    }

    fn controls(&mut self, ui: &mut Ui, text: &str) -> Found {
        let field = TextEdit::singleline(&mut self.sought).hint_text("Find").margin(vec2(6.0, 4.0));
        let mut output = field.desired_width(240.0).show(ui);
        let field = output.response.response.clone().accessible_name("Text to find");
        let pressed = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        let entered = pressed(Key::Enter);
        let escaped = pressed(Key::Escape);
        if std::mem::take(&mut self.wants_focus) {
            focus_and_select(&mut output, &self.sought);
        } else if entered {
            field.request_focus();
        }
        let shift = ui.input(|input| input.modifiers.shift);
        let back = icon_button(ui, Icon::UP, "Previous match (Shift+Enter)").clicked() || entered && shift;
        let on = icon_button(ui, Icon::DOWN, "Next match (Enter)").clicked() || entered && !shift;
        let matches = self.matches(text);
        let count = matches.len().max(1);
        self.current = match field.changed() {
            true => 0,
            false => (self.current + count + usize::from(on) - usize::from(back)) % count,
        };
        match matches.len() {
            0 if self.sought.is_empty() => ui.weak(""),
            0 => ui.weak("Not found"),
            count => ui.weak(format!("{} of {count}", self.current + 1)),
        };
        self.is_open = !(icon_button(ui, Icon::CROSS, "Close (Esc)").clicked() || escaped);
        let moved_to =
            matches.get(self.current).filter(|_| back || on || field.changed() || !self.is_open).cloned();
        Found { moved_to, closed: !self.is_open }
    }
}
