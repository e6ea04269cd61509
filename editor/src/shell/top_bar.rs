//! The bar along the top: menus, the views, and the current game and track.

use std::path::Path;

use chicane::files::FileKind;
use chicane::link::LinkKind;
use egui::{Align, Button, Layout, Margin, MenuBar, Panel, RichText, Sense, Ui, Vec2, vec2};

use super::Editor;
use super::start::RECENT_SHOWN;
use crate::actions::{self, Action};
use crate::command::{Command, Download, Origin, PathRequest, Purpose, View};
use crate::dialogs::OUTLINE_ENDINGS;
use crate::look::theme::{Appearance, bold};
use crate::look::widgets::{caption, icon_button, is_narrow, panel_frame, primary_button};
use crate::look::{Icon, Palette, paint_emblem};
use crate::platform::IS_BROWSER;

const TABS: [(View, Icon, Action); 4] = [
    (View::Draw, Icon::PEN, actions::DRAW),
    (View::Rules, Icon::PAGE, actions::RULES),
    (View::Play, Icon::PLAY, actions::PLAY),
    (View::Lab, Icon::CHART, actions::LAB),
];

/// The room at the right of the bar in which Share can be spelt out and still leave the pickers enough.
const ROOM_TO_SPELL_SHARE: f32 = 400.0;

struct TopBar<'a> {
    editor: &'a Editor,
    commands: Vec<Command>,
}

pub fn show(ui: &mut Ui, editor: &Editor) -> Vec<Command> {
    let mut bar = TopBar { editor, commands: Vec::new() };
    Panel::top("top bar").frame(panel_frame(ui).inner_margin(Margin::symmetric(10, 7))).show(ui, |ui| {
        let style = |style: &mut egui::Style| {
            egui::menu::menu_style(style);
            style.spacing.button_padding = vec2(8.0, 4.0);
            style.spacing.item_spacing = vec2(2.0, 2.0);
        };
        let menus = egui::menu::MenuConfig::new().style(style);
        ui.spacing_mut().interact_size.y = 28.0;
        MenuBar::new().style(style).config(menus).ui(ui, |ui| bar.contents(ui));
    });
    bar.commands
}

impl<'a> TopBar<'a> {
    fn contents(&mut self, ui: &mut Ui) {
        let (rect, emblem) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::click());
        paint_emblem(ui.painter(), rect);
        emblem.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, actions::START.label));
        if emblem.on_hover_text(actions::START.tooltip(ui.ctx())).clicked() {
            self.commands.push(Command::Show(View::Start));
        }
        if is_narrow(ui.ctx()) {
            return self.narrow_contents(ui);
        }
        ui.add_space(6.0);
        ui.menu_button("File", |ui| self.file_menu(ui));
        ui.menu_button("Edit", |ui| self.edit_menu(ui));
        ui.menu_button("View", |ui| self.view_menu(ui));
        ui.separator();
        for (view, icon, action) in TABS {
            let tab = Button::selectable(
                self.editor.view == view,
                (icon.atom(), RichText::new(action.label).font(bold(13.0))),
            );
            let tab = ui.add(tab.min_size(vec2(76.0, 0.0))).on_hover_text(action.tooltip(ui.ctx()));
            self.commands.extend(tab.clicked().then(action.command));
        }
        if self.editor.view.edits().is_some() {
            ui.separator();
            let (undo, redo) = self.history();
            self.tool(ui, Icon::UNDO, &actions::UNDO, undo.is_some());
            self.tool(ui, Icon::REDO, &actions::REDO, redo.is_some());
            self.tool(ui, Icon::SAVE, &actions::SAVE, true);
            self.tool(ui, Icon::PRINTER, &actions::EXPORT, true);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let race = primary_button(ui, "Race!").on_hover_text(actions::RACE.tooltip(ui.ctx()));
            self.commands.extend(race.clicked().then_some(Command::Race));
            self.share_button(ui);
            let width = ((ui.available_width() - 50.0) / 2.0).clamp(60.0, 220.0);
            if self.shows_track() {
                self.picker(ui, FileKind::Track, width);
                ui.weak("on");
            }
            self.picker(ui, FileKind::Rules, width);
        });
    }

    fn share_button(&mut self, ui: &mut Ui) {
        let button = if ui.available_width() < ROOM_TO_SPELL_SHARE {
            icon_button(ui, Icon::LINK, "Share")
        } else {
            let face = Button::new((Icon::LINK.atom(), "Share")).fill(Palette::of(ui).button);
            ui.add(face).on_hover_text("Make a link that holds the whole game")
        };
        self.commands.extend(button.clicked().then_some(Command::Share(LinkKind::Game)));
    }

    /// On a phone there is room for the game and the track, and all else goes into one menu.
    fn narrow_contents(&mut self, ui: &mut Ui) {
        ui.menu_button("Menu", |ui| {
            ui.spacing_mut().interact_size.y = 34.0;
            self.items(
                ui,
                &[actions::RACE, actions::PLAY, actions::RULES, actions::DRAW, actions::LAB],
                true,
            );
            self.item(ui, "Share", Command::Share(LinkKind::Game));
            ui.separator();
            ui.menu_button("File", |ui| self.file_menu(ui));
            ui.menu_button("Edit", |ui| self.edit_menu(ui));
            ui.menu_button("View", |ui| self.view_menu(ui));
        });
        let width = (ui.available_width() - 4.0) / 2.0;
        self.picker(ui, FileKind::Rules, width);
        if self.shows_track() {
            self.picker(ui, FileKind::Track, width);
        }
    }

    /// A game with no board is not played on whichever track is open.
    fn shows_track(&self) -> bool {
        self.editor.view != View::Play
            || self.editor.workshop.game.rules().is_none_or(|rules| rules.needs_track())
    }

    fn history(&self) -> (Option<&'a str>, Option<&'a str>) {
        let document = self.editor.view.edits().map(|kind| self.editor.workshop.document(kind));
        document.map_or((None, None), |document| (document.undo_label(), document.redo_label()))
    }

    fn tool(&mut self, ui: &mut Ui, icon: Icon, action: &Action, enabled: bool) {
        let button = ui.add_enabled_ui(enabled, |ui| icon_button(ui, icon, &action.tooltip(ui.ctx()))).inner;
        self.commands.extend(button.clicked().then(action.command));
    }

    fn items(&mut self, ui: &mut Ui, actions: &[Action], enabled: bool) {
        self.commands.extend(actions.iter().filter_map(|action| action.menu_item(ui, action.label, enabled)));
    }

    fn item(&mut self, ui: &mut Ui, label: &str, command: Command) {
        self.commands.extend(ui.button(label).clicked().then_some(command));
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(230.0);
        self.items(ui, &[actions::NEW_TRACK], true);
        self.item(ui, "New map", Command::NewMap);
        ui.menu_button("New variant of", |ui| self.commands.extend(variant_menu(ui, self.editor)));
        ui.separator();
        self.items(ui, &[actions::OPEN], true);
        let recent = &self.editor.shell.preferences.recent;
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| {
                for path in recent.iter().take(RECENT_SHOWN) {
                    self.item(ui, &path.display().to_string(), Command::Open(path.clone()));
                }
            })
        });
        self.item(ui, "Open a link…", Command::AskLink);
        let import = PathRequest::to_open("Import a circuit", &OUTLINE_ENDINGS, Purpose::Open);
        self.item(ui, "Import a circuit…", Command::AskPath(import));
        ui.separator();
        if IS_BROWSER {
            return self.ways_out_of_a_browser(ui);
        }
        self.items(ui, &[actions::SAVE], true);
        self.items(ui, &[actions::SAVE_AS], self.editor.view.edits().is_some());
        self.items(ui, &[actions::EXPORT], true);
        ui.separator();
        self.items(ui, &[actions::QUIT], true);
    }

    /// A browser keeps work as it changes, so there is nothing to save, only to take along.
    fn ways_out_of_a_browser(&mut self, ui: &mut Ui) {
        let edited = self.editor.view.edits();
        let label = if edited == Some(FileKind::Rules) { "Download the rules" } else { "Download the track" };
        self.commands.extend(actions::SAVE_AS.menu_item(ui, label, edited.is_some()));
        self.item(ui, "Download the project", Command::Download(Download::Project));
        self.items(ui, &[actions::EXPORT], true);
        ui.separator();
        self.item(ui, "My files…", Command::ShowKeptFiles);
    }

    fn edit_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(230.0);
        let (undo, redo) = self.history();
        let steps =
            [(actions::UNDO, undo.map(str::to_lowercase)), (actions::REDO, redo.map(str::to_lowercase))];
        for (action, step) in steps {
            let label =
                step.as_ref().map_or(action.label.to_owned(), |step| format!("{}: {step}", action.label));
            self.commands.extend(action.menu_item(ui, &label, step.is_some()));
        }
        ui.separator();
        self.items(ui, &[actions::FIND], self.editor.view.edits().is_some());
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        ui.set_min_width(230.0);
        self.items(ui, &[actions::START, actions::DRAW, actions::RULES, actions::PLAY, actions::LAB], true);
        ui.separator();
        self.items(ui, &[actions::ZOOM_IN, actions::ZOOM_OUT, actions::ZOOM_TO_FIT], true);
        ui.separator();
        let looks =
            [(Appearance::Light, "Light"), (Appearance::Dark, "Dark"), (Appearance::System, "As the system")];
        for (appearance, label) in looks {
            let radio = ui.radio(self.editor.shell.preferences.appearance == appearance, label);
            self.commands.extend(radio.clicked().then_some(Command::SetAppearance(appearance)));
        }
        ui.separator();
        self.items(ui, &[actions::SHORTCUTS], true);
    }

    fn picker(&mut self, ui: &mut Ui, kind: FileKind, width: f32) {
        let workshop = &self.editor.workshop;
        let (noun, icon) = match kind {
            FileKind::Rules => ("Game", Icon::PAGE),
            FileKind::Track => ("Track", Icon::CIRCUIT),
        };
        let unsaved = if workshop.document(kind).is_unsaved() { "• " } else { "" };
        let on_table = self.editor.title_on_table(kind).filter(|title| *title != workshop.title(kind));
        let title = on_table.map_or_else(|| format!("{unsaved}{}", workshop.title(kind)), str::to_owned);
        let face = Button::new((icon.atom(), title.as_str())).right_text(Icon::DOWN.atom()).truncate();
        let face = face.fill(Palette::of(ui).button).min_size(vec2(width, 0.0));
        let button =
            ui.allocate_ui_with_layout(vec2(width, 28.0), Layout::left_to_right(Align::Center), |ui| {
                ui.add(face)
            });
        let button = button.inner.accessible_name(noun);
        ui.ctx().accesskit_node_builder(button.id, |node| node.set_description(title));
        egui::Popup::menu(&button).show(|ui| {
            ui.set_min_width(width);
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            // A bar that floats shows only under the pointer, and nothing else would tell that the list goes on.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
            egui::ScrollArea::vertical().max_height(520.0).show(ui, |ui| self.choices(ui, kind));
        });
    }

    fn choices(&mut self, ui: &mut Ui, kind: FileKind) {
        for (index, file) in self.editor.shell.own_shelf.of(kind).enumerate() {
            if index == 0 {
                caption(ui, "Mine");
            }
            let item = ui.button(&file.title).on_hover_text(file.path.display().to_string());
            self.commands
                .extend(item.clicked().then(|| Command::Pick(kind, Origin::File(file.path.clone()))));
        }
        caption(ui, "Built in");
        for (name, title) in self.editor.workshop.catalogue.titles(kind) {
            self.item(ui, title, Command::Pick(kind, Origin::BuiltIn(name.to_owned())));
        }
        ui.separator();
        let request = PathRequest::to_open("Open a file", &[kind.extension()], Purpose::Pick(kind));
        self.item(ui, "From a file…", Command::AskPath(request));
    }
}

/// The games that a new variant may start from.
pub fn variant_menu(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let workshop = &editor.workshop;
    // The open game is on offer at once, while the shelf may still be being read.
    let open = workshop.game.document.path().map(|path| (path, workshop.title(FileKind::Rules)));
    let is_open = |path: &Path| open.as_ref().is_some_and(|(open, _)| *open == path);
    let others = editor
        .shell
        .own_shelf
        .of(FileKind::Rules)
        .filter(|file| file.rules.is_some() && !is_open(&file.path));
    let own = open.iter().map(|(path, title)| (*path, title.as_str()));
    let own = own.chain(others.map(|file| (file.path.as_path(), file.title.as_str())));
    let own = own.map(|(path, title)| (Origin::File(path.to_owned()), title));
    let built_in = workshop.catalogue.titles(FileKind::Rules);
    let bases = own.chain(built_in.map(|(name, title)| (Origin::BuiltIn(name.to_owned()), title)));
    bases.filter(|(_, title)| ui.button(*title).clicked()).last().map(|(base, _)| Command::NewVariant(base))
}
