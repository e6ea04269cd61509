//! The dialog that adds a ready-made rule, or a new mark with an effect, to the game.

use chicane::check::Rules;
use chicane::diagnostic::{Diagnostic, Location, Source, words};
use chicane::files::FileKind;
use chicane::recipes::{NewMark, Recipe, Recipes};
use chicane::syntax::index::Wanted;
use chicane::syntax::{LANGUAGE_VERSION, glossary, quoted};
use chicane::track::Colour;
use egui::{Context, Frame, Key, Label, RichText, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};

use super::{column, scrolled};
use crate::command::Command;
use crate::document::Document;
use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::fields::number_field;
use crate::look::messages::{foremost, in_words, with_code};
use crate::look::props::place;
use crate::look::theme::{bold, colour_of};
use crate::look::widgets::{caption, is_narrow, list_row, primary_button};
use crate::look::{Icon, Palette};
use crate::paths::file_stem;
use crate::platform::Files;
use crate::text::coloured_fragment;
use crate::workshop::Workshop;

const LIST_WIDTH: f32 = 200.0;
const FORM_WIDTH: f32 = 560.0;
const HEIGHT: f32 = 440.0;

pub struct RecipeDialog {
    recipes: Recipes,
    /// The rules on offer, or the effects if it is a mark that is being made.
    offered: Vec<&'static Recipe>,
    chosen: usize,
    numbers: Vec<i32>,
    is_house_rule: bool,
    mark: Option<NewMark>,
    wants_focus: bool,
    /// A built-in game stays as it is, and gets a new variant.
    makes_variant: bool,
    language: i32,
    /// Why the last try to add it failed.
    refusal: Option<Diagnostic>,
}

impl RecipeDialog {
    pub fn for_a_rule(workshop: &Workshop) -> Result<Self, Diagnostic> {
        Self::new(workshop, None)
    }

    pub fn for_a_mark(workshop: &Workshop) -> Result<Self, Diagnostic> {
        Self::new(workshop, Some(blank_mark()))
    }

    fn new(workshop: &Workshop, mark: Option<NewMark>) -> Result<Self, Diagnostic> {
        let broken = |_| Diagnostic::error("the rules have errors").hint("mend them in the Rules view first");
        let rules = workshop.game.sound().map_err(broken)?;
        let recipes = Recipes::new(rules);
        let offered = if mark.is_some() { recipes.effects() } else { recipes.rules() };
        let Some(first) = offered.first() else {
            return Err(Diagnostic::error("no ready-made rule fits this game").hint(
                "they need pieces that move by a route; the manual's cookbook has rules for other games",
            ));
        };
        let makes_variant = workshop.game.document.is_untouched_copy();
        Ok(Self {
            numbers: first.defaults(),
            language: if makes_variant { LANGUAGE_VERSION } else { recipes.language() },
            wants_focus: mark.is_some(),
            recipes,
            offered,
            chosen: 0,
            is_house_rule: false,
            mark,
            makes_variant,
            refusal: None,
        })
    }

    /// Gives whether the dialog stays open.
    pub fn show(&mut self, ctx: &Context, workshop: &mut Workshop) -> bool {
        let title = if self.mark.is_some() { "Another mark" } else { "Add a rule" };
        let height = HEIGHT.min(ctx.content_rect().height() - 160.0);
        let (stays, escaped) = dialog(ctx, title, LIST_WIDTH + FORM_WIDTH + 24.0, |ui| {
            let mut is_entered = false;
            if let Some(mark) = &mut self.mark {
                is_entered = mark_form(ui, mark, std::mem::take(&mut self.wants_focus));
                caption(ui, "What it does");
            }
            let height = if self.mark.is_some() { height - 130.0 } else { height };
            self.list_and_form(ui, height);
            dialog_buttons(ui, |ui| self.buttons(ui, workshop, is_entered))
        });
        stays && !escaped
    }

    fn list_and_form(&mut self, ui: &mut Ui, height: f32) {
        if is_narrow(ui.ctx()) {
            scrolled(ui, "list", height * 0.35, |ui| self.list(ui));
            ui.separator();
            return scrolled(ui, "form", height * 0.65, |ui| self.form(ui));
        }
        let form_width = FORM_WIDTH.min(ui.available_width() - LIST_WIDTH - 24.0);
        ui.horizontal_top(|ui| {
            column(ui, vec2(LIST_WIDTH, height), |ui| scrolled(ui, "list", height, |ui| self.list(ui)));
            ui.add_space(8.0);
            column(ui, vec2(form_width, height), |ui| scrolled(ui, "form", height, |ui| self.form(ui)));
        });
    }

    fn recipe(&self) -> &'static Recipe {
        self.offered[self.chosen]
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index;
        self.numbers = self.recipe().defaults();
        self.refusal = None;
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for index in 0..self.offered.len() {
            if list_row(ui, index == self.chosen, &self.offered[index].title, "").clicked() {
                self.choose(index);
            }
        }
        let effects = self.recipes.effects();
        if self.mark.is_none()
            && !effects.is_empty()
            && list_row(ui, false, (Icon::PLUS.atom(), "A new mark…"), "").clicked()
        {
            self.mark = Some(blank_mark());
            self.wants_focus = true;
            self.offered = effects;
            self.choose(0);
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        let recipe = self.recipe();
        ui.label(RichText::new(&recipe.about).font(bold(13.0)));
        ui.add_space(4.0);
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width().min(360.0));
            for (number, value) in recipe.numbers.iter().zip(&mut self.numbers) {
                let typed =
                    number_field(ui, &number.label, (*value).into(), number.from.into()..=number.to.into());
                *value =
                    typed.map_or(*value, |typed| typed.clamp(number.from.into(), number.to.into()) as i32);
            }
        });
        if self.mark.is_none() {
            ui.checkbox(&mut self.is_house_rule, "A house rule, off until it is ticked before a race");
        }
        let problem = match self.lines() {
            Ok(lines) => {
                caption(ui, "The lines that it adds");
                Frame::new().fill(Palette::of(ui).well).corner_radius(6).inner_margin(10).show(ui, |ui| {
                    ui.take_available_width();
                    ui.add(Label::new(coloured_fragment(ui, lines.trim_end())).wrap());
                });
                self.refusal.clone()
            }
            Err(_) if self.mark.as_ref().is_some_and(|mark| mark.label.is_empty()) => None,
            Err(problem) => Some(problem),
        };
        if let Some(problem) = problem {
            ui.horizontal_wrapped(|ui| {
                Icon::ERROR.show(ui, Palette::of(ui).error);
                ui.label(with_code(ui, &in_words(&problem)));
            });
        }
    }

    fn lines(&self) -> Result<String, Diagnostic> {
        match &self.mark {
            Some(mark) => self.recipes.write_mark(mark, self.recipe(), &self.numbers),
            None => {
                Ok(self.recipes.write_rule(self.recipe(), &self.numbers, self.is_house_rule, self.language))
            }
        }
    }

    /// Gives whether the dialog stays open.
    fn buttons(&mut self, ui: &mut Ui, workshop: &mut Workshop, is_entered: bool) -> bool {
        let lines = self.lines();
        let add = ui.add_enabled_ui(lines.is_ok(), |ui| primary_button(ui, "Add")).inner;
        let is_cancelled = ui.button("Cancel").clicked();
        ui.weak(match self.makes_variant {
            true => format!("It goes into a new variant of {}.", workshop.title(FileKind::Rules)),
            false => format!("It goes at the end of {}.", workshop.game.document.file_name()),
        });
        if let Some(lines) = lines.ok().filter(|_| add.clicked() || is_entered) {
            self.refusal = self.add(&lines, workshop).err();
            return self.refusal.is_some();
        }
        !is_cancelled
    }

    fn add(&self, lines: &str, workshop: &mut Workshop) -> Result<(), Diagnostic> {
        let what = self.mark.as_ref().map_or(&*self.recipe().title, |mark| mark.label.trim());
        let mut document =
            if self.makes_variant { variant_with(what, workshop) } else { workshop.game.document.clone() };
        let text = format!("{}\n\n{lines}", document.text().trim_end());
        document.change(&format!("Add {}", what.to_lowercase()), &text);
        Rules::load(document.source(), &Files).map_err(foremost)?;
        let news = format!("Added {} to {}", what.to_lowercase(), document.file_name());
        let end = Location::new(&document.source(), text.len()..text.len());
        if self.makes_variant {
            workshop.send(Command::Adopt(Box::new(document), None));
        } else {
            workshop.game.document = document;
        }
        workshop.send(Command::Say(news));
        workshop.send(match &self.mark {
            Some(mark) => Command::PickBrush(self.recipes.name_mark(&mark.label)?),
            None => Command::ShowLocation(end),
        });
        Ok(())
    }
}

fn blank_mark() -> NewMark {
    NewMark { label: String::new(), colour: "blue".to_owned(), style: "fill".to_owned() }
}

/// A variant of the open built-in game that changes nothing yet.
fn variant_with(what: &str, workshop: &Workshop) -> Document {
    let title = format!("{} with {}", workshop.title(FileKind::Rules), what.to_lowercase());
    let base = workshop.game.document.file_name();
    let base = quoted(base.trim_end_matches(".rules"));
    let text = format!("language {LANGUAGE_VERSION}\ngame {} extends {base}\n", quoted(&title));
    let mut document =
        Document::new(FileKind::Rules, &Source::new(format!("{}.rules", file_stem(&title)), text));
    document.mark_unsaved();
    document
}

/// Asks for the name and the look. Gives whether Enter was pressed in the name.
fn mark_form(ui: &mut Ui, mark: &mut NewMark, wants_focus: bool) -> bool {
    let row = |ui: &mut Ui, label: &str| column(ui, vec2(56.0, 22.0), |ui| drop(ui.label(label)));
    let name = ui.horizontal(|ui| {
        row(ui, "Name");
        let field = TextEdit::singleline(&mut mark.label).hint_text("Oil").margin(vec2(6.0, 4.0));
        ui.add(field.desired_width(240.0)).accessible_name("The mark's name")
    });
    if wants_focus {
        name.inner.request_focus();
    }
    ui.horizontal_wrapped(|ui| {
        row(ui, "Colour");
        let colours: Vec<(&str, Colour)> = glossary::names(&Wanted::Fixed("colour"), "mark")
            .into_iter()
            .filter_map(|word| Some((word, Colour::named(word)?)))
            .collect();
        for (word, colour) in colours {
            let swatch = place(ui, Vec2::splat(24.0), word, Sense::click()).on_hover_text(word);
            let palette = Palette::of(ui);
            let edge = if mark.colour == word {
                Stroke::new(2.0, palette.text)
            } else {
                Stroke::new(1.0, palette.line)
            };
            ui.painter().rect(swatch.rect.shrink(2.0), 5, colour_of(colour), edge, StrokeKind::Outside);
            if swatch.clicked() {
                word.clone_into(&mut mark.colour);
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        row(ui, "Look");
        for style in glossary::names(&Wanted::Fixed("style"), "mark") {
            ui.selectable_value(&mut mark.style, style.to_owned(), words::label_from_name(style));
        }
    });
    name.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}
