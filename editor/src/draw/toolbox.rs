//! The panel on the left of Draw: the tools, and a brush for each mark of the game.

use chicane::diagnostic::words::join;
use chicane::files::FileKind;
use chicane::picture::Look;
use chicane::track::{MarkKind, MarkStyle};
use egui::{Align2, Atom, Color32, Key, Modifiers, Rect, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::DrawView;
use super::tools::{self, Listing, Tool};
use crate::command::Command;
use crate::look::Icon;
use crate::look::theme::{bold, colour_of, rgb};
use crate::look::widgets::{caption, list_row};
use crate::workshop::Workshop;

const BRUSH_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// The tools that make sense for the track as it is, the one to fall back on first.
fn listings(workshop: &Workshop) -> Vec<Listing> {
    let Some(file) = workshop.track.file() else { return Vec::new() };
    let mut listings = match (workshop.track.is_blank(), &file.map) {
        (true, _) => vec![tools::PEN],
        (false, Some(_)) => vec![tools::POINTS, tools::MAP_LINE, tools::GRID],
        (false, None) if file.closed => {
            vec![tools::SHAPE, tools::SPLIT, tools::FINISH, tools::GRID, tools::BRANCH]
        }
        (false, None) => vec![tools::SHAPE, tools::SPLIT, tools::GRID, tools::BRANCH],
    };
    listings.extend((!workshop.track.is_blank()).then_some(tools::DECORATE));
    listings.extend(file.background.as_ref().map(|_| tools::IMAGE));
    listings
}

/// Says so if the brush in hand paints a mark that only other games look for.
pub(super) fn warning_of_idle_brush(tool: &Tool, workshop: &Workshop) -> Option<String> {
    let Tool::Brush(name) = tool else { return None };
    let mark = workshop.brushes().iter().skip(workshop.game.marks().len()).find(|mark| mark.name == *name)?;
    let games = workshop.catalogue.games.iter().map(|game| &game.rules);
    let users = games
        .filter(|rules| rules.sources().len() == 1 && rules.marks().iter().any(|known| known.name == *name));
    let users = join(users.map(|rules| rules.title()), "and");
    Some(format!("{} ignores “{}”. It counts in {users}.", workshop.title(FileKind::Rules), mark.label))
}

impl DrawView {
    /// Puts down a tool that has no use any more, such as the brush of a mark that the game has lost.
    pub(super) fn keep_tool_in_use(&mut self, workshop: &Workshop) {
        let listings = listings(workshop);
        let is_of_use = match &self.tool {
            Tool::Brush(name) => {
                !workshop.track.is_blank() && workshop.brushes().iter().any(|mark| mark.name == *name)
            }
            Tool::Eraser => !workshop.track.is_blank(),
            tool => listings.iter().any(|listing| listing.tool == *tool),
        };
        if let Some(first) = listings.into_iter().next().filter(|_| !is_of_use) {
            self.pick(first.tool);
        }
    }

    pub(super) fn toolbox(&mut self, ui: &mut Ui, workshop: &Workshop) {
        ui.spacing_mut().item_spacing.y = 2.0;
        caption(ui, "Tools");
        ui.add_space(2.0);
        for Listing { tool, icon, label, key } in listings(workshop) {
            self.tool_row(ui, tool, icon.atom(), label, Some(key));
        }
        ui.add_space(8.0);
        caption(ui, "Marks");
        ui.add_space(2.0);
        ui.add_enabled_ui(!workshop.track.is_blank(), |ui| {
            for (index, look) in Look::of_declared(workshop.brushes()).into_iter().enumerate() {
                let (tool, label) = (Tool::Brush(look.name.clone()), look.label.clone());
                let swatch = Atom::paint(Vec2::splat(18.0), move |ui, at| paint_swatch(ui, at.rect, &look));
                let row = self.tool_row(ui, tool, swatch, &label, BRUSH_KEYS.get(index).copied());
                if index >= workshop.game.marks().len() {
                    row.on_hover_text("This game ignores it, but others that race on this track use it.");
                }
            }
            let Listing { tool, icon, label, key } = tools::ERASER;
            self.tool_row(ui, tool, icon.atom(), label, Some(key));
        });
        let more = list_row(ui, false, (Icon::PLUS.atom(), RichText::new("Another mark…").weak()), "");
        if more.on_hover_text("Oil, mud, a boost: a new brush, and the rule for what it does").clicked() {
            self.commands.push(Command::AddMark);
        }
        ui.add_space(8.0);
        caption(ui, "Show");
        ui.add_space(2.0);
        ui.checkbox(&mut self.live.is_on, "Live playtest").on_hover_text("Bots race again after each edit");
        ui.checkbox(&mut self.overlay.links, "Links").on_hover_text("The steps that a piece can take");
        ui.checkbox(&mut self.overlay.names, "Square names");
        ui.checkbox(&mut self.shows_text, "The file's text");
    }

    fn tool_row(
        &mut self,
        ui: &mut Ui,
        tool: Tool,
        picture: Atom<'_>,
        label: &str,
        key: Option<Key>,
    ) -> egui::Response {
        let row = list_row(ui, self.tool == tool, (picture, label), key.map_or("", Key::name))
            .accessible_name(label);
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if row.clicked() || ui.is_enabled() && super::has_the_keys(ui) && key.is_some_and(is_pressed) {
            self.pick(tool);
            ui.request_repaint();
        }
        row
    }
}

/// A square with the mark on it.
fn paint_swatch(ui: &Ui, rect: Rect, look: &Look) {
    paint_swatch_on(ui, rect, look, rgb(0x555b64));
}

pub fn paint_swatch_on(ui: &Ui, rect: Rect, look: &Look, surface: Color32) {
    let (painter, colour, centre) = (ui.painter(), colour_of(look.colour), rect.center());
    painter.rect_filled(
        rect,
        4,
        if look.style == MarkStyle::Fill && !look.is_between_rows { colour } else { surface },
    );
    let stroke = Stroke::new(2.0, colour);
    match look.style {
        _ if look.is_between_rows => _ = painter.vline(centre.x, rect.y_range(), Stroke::new(3.5, colour)),
        MarkStyle::Fill => {}
        MarkStyle::Line => _ = painter.hline(rect.x_range(), centre.y, stroke),
        MarkStyle::Box => {
            _ = painter.rect_stroke(rect.shrink(4.0), 0, Stroke::new(1.5, colour), StrokeKind::Middle)
        }
        MarkStyle::Dot => _ = painter.circle_filled(centre, 4.0, colour),
        MarkStyle::Stripes => {
            for shift in [-3.0, 3.0] {
                painter.line_segment(
                    [centre + vec2(shift - 4.0, 6.0), centre + vec2(shift + 4.0, -6.0)],
                    stroke,
                );
            }
        }
        MarkStyle::Sign => {
            painter.circle(centre, 6.0, Color32::WHITE, stroke);
            let first = look.sign.as_deref().unwrap_or(&look.label).chars().take(1).collect();
            let text = if look.kind == MarkKind::Number { "5".to_owned() } else { first };
            painter.text(centre, Align2::CENTER_CENTER, text, bold(8.5), Color32::BLACK);
        }
    }
}
