//! The commands that have a shortcut. Menus, tooltips, the keyboard and the help all read this one list.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use crate::command::{Command, View, Zoom};
use crate::platform::IS_BROWSER;

pub struct Action {
    pub label: &'static str,
    pub shortcut: KeyboardShortcut,
    pub command: fn() -> Command,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

const fn action(label: &'static str, held: Modifiers, key: Key, command: fn() -> Command) -> Action {
    Action { label, shortcut: KeyboardShortcut::new(held, key), command }
}

pub const NEW_TRACK: Action = action("New track", CTRL, Key::N, || Command::NewTrack);
pub const OPEN: Action = action("Open…", CTRL, Key::O, || Command::Browse);
pub const SAVE: Action = action("Save", CTRL, Key::S, || Command::Save);
pub const SAVE_AS: Action = action("Save as…", CTRL_SHIFT, Key::S, || Command::SaveAs);
pub const EXPORT: Action = action("Print or export…", CTRL, Key::P, || Command::Export);
pub const QUIT: Action = action("Quit", CTRL, Key::Q, || Command::Quit);
pub const UNDO: Action = action("Undo", CTRL, Key::Z, || Command::Undo);
pub const REDO: Action = action("Redo", CTRL_SHIFT, Key::Z, || Command::Redo);
pub const FIND: Action = action("Find", CTRL, Key::F, || Command::Find);
pub const TIDY: Action = action("Tidy the rules' indents and tables", CTRL_SHIFT, Key::F, || Command::Tidy);
pub const START: Action = action("Start screen", CTRL, Key::H, || Command::Show(View::Start));
pub const DRAW: Action = action("Draw", CTRL, Key::Num1, || Command::Show(View::Draw));
pub const RULES: Action = action("Rules", CTRL, Key::Num2, || Command::Show(View::Rules));
pub const PLAY: Action = action("Play", CTRL, Key::Num3, || Command::Show(View::Play));
pub const LAB: Action = action("Lab", CTRL, Key::Num4, || Command::Show(View::Lab));
pub const RACE: Action = action("Race", CTRL, Key::R, || Command::Race);
pub const ZOOM_IN: Action = action("Zoom in", CTRL, Key::Plus, || Command::Zoom(Zoom::In));
pub const ZOOM_OUT: Action = action("Zoom out", CTRL, Key::Minus, || Command::Zoom(Zoom::Out));
pub const ZOOM_TO_FIT: Action = action("Zoom to fit", CTRL, Key::Num0, || Command::Zoom(Zoom::Fit));
pub const SHORTCUTS: Action = action("Keys and mouse", Modifiers::NONE, Key::F1, || Command::ShowShortcuts);

/// A shortcut with Shift stands before the same one without, which would match it too.
const LISTED: &[Action] = &[
    NEW_TRACK,
    OPEN,
    SAVE_AS,
    SAVE,
    EXPORT,
    QUIT,
    REDO,
    UNDO,
    TIDY,
    FIND,
    START,
    DRAW,
    RULES,
    PLAY,
    LAB,
    RACE,
    ZOOM_IN,
    ZOOM_OUT,
    ZOOM_TO_FIT,
    SHORTCUTS,
];

/// Those of the list that work here.
pub fn available() -> impl Iterator<Item = &'static Action> {
    LISTED.iter().filter(|action| !action.is_taken_by_the_browser())
}

/// Other keys that people's fingers know for the same things.
const HABITS: &[Action] =
    &[action("", CTRL, Key::Y, REDO.command), action("", CTRL, Key::Equals, ZOOM_IN.command)];

impl Action {
    /// Empty where they do not work.
    pub fn keys(&self, ctx: &Context) -> String {
        if self.is_taken_by_the_browser() {
            return String::new();
        }
        ctx.format_shortcut(&self.shortcut).replace("Plus", "+").replace("Minus", "-")
    }

    /// Such as "Save (Ctrl+S)".
    pub fn tooltip(&self, ctx: &Context) -> String {
        if self.is_taken_by_the_browser() {
            return self.label.to_owned();
        }
        format!("{} ({})", self.label, self.keys(ctx))
    }

    /// A page cannot have the keys for a new window or for quitting, and should not have the one that reloads it.
    fn is_taken_by_the_browser(&self) -> bool {
        IS_BROWSER && matches!(self.shortcut.logical_key, Key::N | Key::Q | Key::R)
    }

    /// A line of a menu. Gives its command when clicked.
    pub fn menu_item(&self, ui: &mut Ui, label: &str, enabled: bool) -> Option<Command> {
        let button = Button::new(label).shortcut_text(self.keys(ui.ctx()));
        ui.add_enabled(enabled, button).clicked().then(self.command)
    }
}

/// The commands whose keys were pressed. Undo and redo are left to others unless `with_history` is set.
pub fn pressed(ctx: &Context, with_history: bool) -> Vec<Command> {
    let wanted =
        |action: &&Action| with_history || !matches!((action.command)(), Command::Undo | Command::Redo);
    let is_pressed = |action: &&Action| ctx.input_mut(|input| input.consume_shortcut(&action.shortcut));
    available().chain(HABITS).filter(wanted).filter(is_pressed).map(|action| (action.command)()).collect()
}
