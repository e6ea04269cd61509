//! The start screen: something new, or a game or a track from its picture, the user's own first.

use std::collections::HashMap;
use std::sync::Arc;

use chicane::diagnostic::words;
use chicane::files::FileKind;
use chicane::track::{MarkDeclaration, Track};
use egui::{
    Atom, Button, CentralPanel, FontId, Frame, Margin, Panel, Rect, Response, RichText, Role, ScrollArea,
    Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};

use super::own_shelf::OwnShelf;
use super::{Editor, top_bar};
use crate::actions;
use crate::board::Thumbnail;
use crate::command::{Command, Origin, View};
use crate::look::theme::bold;
use crate::look::widgets::{caption, is_narrow, list_row, panel_frame};
use crate::look::{Icon, Palette, paint_emblem, props};
use crate::paths;
use crate::workshop::{self, BuiltInGame, Catalogue, OwnFile};

const CARD_WIDTH: f32 = 210.0;
const GAP: f32 = 14.0;
pub const RECENT_SHOWN: usize = 8;

/// The picture of each card that has been in sight.
#[derive(Default)]
pub struct Thumbnails(HashMap<(bool, Origin), Thumbnail>);

impl Thumbnails {
    pub fn forget_files(&mut self) {
        self.0.retain(|(_, origin), _| matches!(origin, Origin::BuiltIn(_)));
    }
}

struct Card<'a> {
    kind: FileKind,
    origin: Origin,
    title: &'a str,
    detail: String,
    track: Option<&'a Arc<Track>>,
    marks: &'a [MarkDeclaration],
    variants: Vec<&'a BuiltInGame>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let frame = panel_frame(ui).inner_margin(Margin::symmetric(20, 24));
    let side = Panel::left("start").frame(frame).resizable(false).exact_size(270.0);
    let is_narrow = is_narrow(ui.ctx());
    let mut commands = if is_narrow { Vec::new() } else { side.show(ui, |ui| ways_in(ui, editor)).inner };
    CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).canvas)).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(if is_narrow { 12 } else { 24 }).show(ui, |ui| {
                editor.table.list_online_tables(ui, &mut editor.workshop);
                commands.extend(shelves(
                    ui,
                    editor.workshop.catalogue,
                    &editor.shell.own_shelf,
                    &mut editor.shell.thumbnails,
                ));
            });
        });
    });
    commands.into_iter().for_each(|command| editor.workshop.send(command));
}

fn ways_in(ui: &mut Ui, editor: &Editor) -> Vec<Command> {
    let palette = Palette::of(ui);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(40.0), Sense::hover());
        paint_emblem(ui.painter(), rect);
        ui.label(RichText::new("Chicane").font(bold(28.0)));
    });
    ui.weak("The workshop for race games");
    ui.add_space(16.0);

    let mut commands = Vec::new();
    let size = vec2(ui.available_width(), 38.0);
    let big = |icon: Icon, label: &str| {
        Button::new((Atom::default(), icon.atom(), label.to_owned(), Atom::grow())).min_size(size)
    };
    let white = egui::Color32::WHITE;
    let new_track = (
        Atom::default(),
        Icon::PEN.coloured(white),
        RichText::new("New track").font(bold(13.0)).color(white),
        Atom::grow(),
    );
    let new_track = ui.add(Button::new(new_track).min_size(size).fill(palette.accent).stroke(Stroke::NONE));
    commands.extend(
        new_track.on_hover_text(actions::NEW_TRACK.tooltip(ui.ctx())).clicked().then_some(Command::NewTrack),
    );
    let new_variant =
        ui.add(big(Icon::PAGE, "New variant")).on_hover_text("Your own rules, on top of a game");
    egui::Popup::menu(&new_variant).show(|ui| {
        ui.set_min_width(size.x - 12.0);
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        caption(ui, "Start from");
        commands.extend(top_bar::variant_menu(ui, editor));
    });
    let new_map =
        ui.add(big(Icon::MAP, "New map")).on_hover_text("A board of points, for games off the track");
    commands.extend(new_map.clicked().then_some(Command::NewMap));
    let open = ui.add(big(Icon::FOLDER, actions::OPEN.label)).on_hover_text(actions::OPEN.tooltip(ui.ctx()));
    commands.extend(open.clicked().then_some(Command::Browse));

    ui.add_space(12.0);
    let recent = &editor.shell.preferences.recent;
    if !recent.is_empty() {
        caption(ui, "Recent");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for path in recent.iter().take(RECENT_SHOWN) {
        let icon = if paths::kind_of(path) == Some(FileKind::Track) { Icon::CIRCUIT } else { Icon::PAGE };
        let row = list_row(ui, false, (icon.atom(), paths::file_name(path)), "");
        commands.extend(
            row.on_hover_text(path.display().to_string()).clicked().then(|| Command::Open(path.clone())),
        );
    }
    ui.add_space(12.0);
    ui.label(RichText::new("You can also drop a file on this window: a track, rules, a saved game, the outline of a real circuit, or an image to trace.").small().weak());
    commands
}

fn shelves(ui: &mut Ui, catalogue: &Catalogue, own: &OwnShelf, thumbnails: &mut Thumbnails) -> Vec<Command> {
    let games = catalogue.games.iter().filter(|game| game.rules.sources().len() == 1).map(|game| Card {
        variants: catalogue
            .games
            .iter()
            .filter(|other| other.rules.sources()[1..].last() == game.rules.sources().first())
            .collect(),
        kind: FileKind::Rules,
        origin: Origin::BuiltIn(game.name.to_owned()),
        title: game.rules.title(),
        marks: game.rules.marks(),
        detail: words::players(game.rules.players()),
        track: game.track.map(|index| &catalogue.tracks[index].track),
    });
    let tracks = catalogue.tracks.iter().map(|entry| Card {
        kind: FileKind::Track,
        origin: Origin::BuiltIn(entry.name.to_owned()),
        title: entry.track.name(),
        marks: &[],
        variants: Vec::new(),
        detail: crate::board::size_in_words(&entry.track),
        track: Some(&entry.track),
    });
    let mine = own.of(FileKind::Rules).chain(own.of(FileKind::Track));
    let mut commands = Vec::new();
    let shelves: [(&str, &str, Vec<Card<'_>>); 3] = [
        ("Mine", "Pick a game to play it, or a track to go on drawing.", mine.map(Card::of_file).collect()),
        ("Games", "Pick one to play it.", games.collect()),
        ("Tracks", "Pick one to open a copy in Draw.", tracks.collect()),
    ];
    let columns = ((ui.available_width() + GAP) / (CARD_WIDTH + GAP)).floor().max(1.0);
    let width = ((ui.available_width() + GAP) / columns - GAP).floor();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    for (heading, advice, cards) in shelves.into_iter().filter(|(.., cards)| !cards.is_empty()) {
        ui.horizontal_wrapped(|ui| (ui.heading(heading), ui.weak(advice)));
        for row in cards.chunks(columns as usize) {
            ui.horizontal(|ui| {
                commands.extend(row.iter().flat_map(|card| card.show(ui, width, thumbnails, catalogue)))
            });
        }
        ui.add_space(10.0);
    }
    commands
}

impl<'a> Card<'a> {
    fn of_file(file: &'a OwnFile) -> Self {
        Self {
            kind: file.kind,
            origin: Origin::File(file.path.clone()),
            title: &file.title,
            detail: match (&file.rules, &file.track) {
                (Some(rules), _) => format!("Game for {}", words::players(rules.players())),
                (None, Some(track)) => format!("Track of {}", crate::board::size_in_words(track)),
                (None, None) => "Not finished".to_owned(),
            },
            track: file.track.as_ref(),
            marks: file.rules.as_ref().map_or(&[], |rules| rules.marks()),
            variants: Vec::new(),
        }
    }

    fn show(
        &self,
        ui: &mut Ui,
        width: f32,
        thumbnails: &mut Thumbnails,
        catalogue: &Catalogue,
    ) -> Vec<Command> {
        let (rect, card) = ui.allocate_exact_size(vec2(width, (width * 0.56).round() + 56.0), Sense::click());
        card.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.title));
        let picture = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 50.0)).shrink(6.0);
        if ui.is_rect_visible(rect) {
            self.paint_frame(ui, &card);
            match self.track {
                Some(track) => {
                    let thumbnail = thumbnails.0.entry((self.kind == FileKind::Track, self.origin.clone()));
                    let board = || Thumbnail::new(catalogue.board(Arc::clone(track), self.marks));
                    thumbnail.or_insert_with(board).paint(ui, picture);
                }
                None if self.kind == FileKind::Rules => paint_die(ui, picture),
                None => _ = ui.painter().rect_filled(picture, 6, Palette::of(ui).well),
            }
        }
        let view = if self.kind == FileKind::Track { View::Draw } else { View::Play };
        let card = match &self.origin {
            Origin::File(path) => card.on_hover_text(path.display().to_string()),
            Origin::BuiltIn(_) => card,
        };
        let on_card = card
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
            .then(|| (self.origin.clone(), view));
        let on_button = (self.kind == FileKind::Rules).then(|| self.buttons(ui, rect)).flatten();
        let Some((origin, view)) = on_button.or(on_card) else { return Vec::new() };
        let adopt = |document, view| Command::Adopt(Box::new(document), Some(view));
        match workshop::load(self.kind, &origin) {
            // To a player, the rules are the page that teaches them. Their file is a click further.
            Ok(document) if view == View::Rules => vec![adopt(document, View::Play), Command::ShowHowToPlay],
            Ok(document) => vec![adopt(document, view)],
            Err(failure) => vec![Command::Complain(failure)],
        }
    }

    /// The ways to a game's rules and to its variants. Gives the game to open, and where.
    fn buttons(&self, ui: &mut Ui, card: Rect) -> Option<(Origin, View)> {
        let row = Rect::from_min_max(card.left_bottom() - vec2(0.0, 31.0), card.max - vec2(7.0, 8.0));
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(row).id_salt(&self.origin).layout(layout));
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        let mut link = |text: &str| {
            let words = RichText::new(text).size(11.5).color(Palette::of(ui).accent_text);
            ui.add(Button::new(words).frame_when_inactive(false))
                .accessible_name(format!("{text} of {}", self.title))
        };
        let mut chosen = link("Rules").clicked().then(|| (self.origin.clone(), View::Rules));
        if !self.variants.is_empty() {
            egui::Popup::menu(&link("Variants")).show(|ui| {
                ui.spacing_mut().button_padding = vec2(8.0, 4.0);
                for variant in
                    self.variants.iter().filter(|variant| ui.button(variant.rules.title()).clicked())
                {
                    chosen = Some((Origin::BuiltIn(variant.name.to_owned()), View::Play));
                }
            });
        }
        chosen
    }

    fn paint_frame(&self, ui: &Ui, card: &Response) {
        let (palette, rect) = (Palette::of(ui), card.rect);
        let is_lit = card.hovered() || card.has_focus();
        let border = if is_lit { Stroke::new(2.0, palette.accent) } else { Stroke::new(1.0, palette.line) };
        ui.painter().rect(rect, 10, palette.card, border, StrokeKind::Inside);
        let lines = [
            (self.title, bold(13.5), palette.text, 49.0),
            (&self.detail, FontId::proportional(11.5), palette.faint, 27.0),
        ];
        for (text, font, colour, above_foot) in lines {
            let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, colour);
            job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 24.0);
            ui.painter().galley(
                pos2(rect.left() + 12.0, rect.bottom() - above_foot),
                ui.painter().layout_job(job),
                colour,
            );
        }
    }
}

/// The picture of a game that has no board.
fn paint_die(ui: &Ui, rect: Rect) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    painter.rect_filled(rect, 6, palette.tint(palette.accent));
    let die = Rect::from_center_size(rect.center(), Vec2::splat(rect.height() * 0.5));
    props::paint_die(painter, die, "5", false);
}
