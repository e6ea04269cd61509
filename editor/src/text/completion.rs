//! The list of names that opens at the cursor while a word is typed.
//!
//! egui's own list hangs below the whole text field, which here is a page long.

use std::collections::HashSet;
use std::ops::Range;

use egui::text_edit::TextEditOutput;
use egui::{Area, Button, Frame, Key, Modifiers, Order, RichText, Ui, vec2};

use super::Guide;

const MOST_SHOWN: usize = 12;
const LETTERS_NEEDED: usize = 2;

/// A word that fits a place.
#[derive(Clone)]
pub struct Offer {
    pub word: String,
    /// What kind of word it is.
    pub note: String,
}

#[derive(Default)]
pub struct Completion {
    offered: Vec<Offer>,
    /// The byte at which the cursor stood when the list was last wanted. Moving away closes it.
    open_at: Option<usize>,
    shown: usize,
    selected: usize,
    /// Enter only accepts after an arrow key, so that it still ends a line whose last word is complete.
    steered: bool,
    asked: bool,
    accepted: bool,
}

impl Completion {
    /// Takes the keys that steer the list, before the text sees them.
    pub fn take_keys(&mut self, ui: &Ui) {
        self.asked = ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Space));
        if self.shown == 0 {
            return;
        }
        let take = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let down = take(Key::ArrowDown);
        let up = take(Key::ArrowUp);
        self.selected = (self.selected + self.shown + usize::from(down) - usize::from(up)) % self.shown;
        self.steered |= down || up;
        self.accepted = take(Key::Tab) || self.steered && take(Key::Enter);
        if take(Key::Escape) {
            self.open_at = None;
        }
    }

    /// Gives the bytes to replace and the name to put there, once one is picked.
    pub fn show(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        text: &str,
        guide: &mut dyn Guide,
    ) -> Option<(Range<usize>, String)> {
        self.shown = 0;
        // The state keeps the cursor while a click on the list takes the focus away.
        let cursor = output.state.cursor.char_range()?.single()?;
        let end = super::byte_of(text, cursor);
        let start = text[..end].trim_end_matches(is_in_word).len();
        let typed = output.response.changed() && is_worth_completing(text, start..end);
        if std::mem::take(&mut self.asked) || typed {
            self.open_at = Some(end);
            self.selected = 0;
            self.steered = false;
            self.offered = candidates(&text[start..end], guide.offers(text, start..end));
        }
        self.open_at.take_if(|at| *at != end);
        self.open_at?;
        self.shown = self.offered.len();
        let mut picked = std::mem::take(&mut self.accepted).then_some(self.selected);
        if picked.is_none() && !self.offered.is_empty() {
            let word = super::place_of(output, super::cursor_at(text, start));
            let corner = word.left_bottom() + vec2(-13.0, 2.0);
            let area = Area::new(output.response.id.with(("names", self.shown))).order(Order::Foreground);
            let list = area.fixed_pos(corner).fade_in(false).show(ui.ctx(), |ui| self.list(ui));
            picked = list.inner;
            if list.response.clicked_elsewhere() {
                self.open_at = None;
            }
        }
        let word = self.offered.get(picked?)?.word.clone();
        self.open_at = None;
        Some((start..end, word))
    }

    fn list(&self, ui: &mut Ui) -> Option<usize> {
        let mut picked = None;
        Frame::menu(ui.style()).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, offer) in self.offered.iter().enumerate() {
                let key = RichText::new(format!(
                    "{}{}",
                    offer.note,
                    if index == self.selected { "   Tab" } else { "" }
                ))
                .small();
                let row = Button::selectable(
                    index == self.selected,
                    RichText::new(&offer.word).font(super::font()),
                );
                if ui.add(row.shortcut_text(key).min_size(vec2(260.0, 0.0))).clicked() {
                    picked = Some(index);
                }
            }
        });
        picked
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Sentences and comments are prose, where a list of names would only be in the way.
fn is_worth_completing(text: &str, word: Range<usize>) -> bool {
    let line = text[..word.start].rsplit('\n').next().unwrap_or_default();
    let in_prose = line.contains('#') || line.matches('"').count() % 2 == 1;
    let long_enough = word.len() >= LETTERS_NEEDED || line.ends_with('.');
    long_enough && !in_prose && !text[word.end..].starts_with(is_in_word)
}

/// Names that begin with the word, then those with a later part that does, such as `pit_box` for `bo`.
/// Short ones come first: a long one can be reached by typing on, and a short one cannot.
fn candidates(typed: &str, mut offers: Vec<Offer>) -> Vec<Offer> {
    let small = typed.to_lowercase();
    let part = format!("_{small}");
    let begins = |offer: &Offer| offer.word.to_lowercase().starts_with(&small);
    let mut seen = HashSet::from([typed.to_owned()]);
    offers.retain(|offer| (begins(offer) || offer.word.contains(&part)) && seen.insert(offer.word.clone()));
    // With nothing typed, the author's own names stay in front.
    offers.sort_by_key(|offer| (!begins(offer), if typed.is_empty() { 0 } else { offer.word.len() }));
    offers.truncate(MOST_SHOWN);
    offers
}
