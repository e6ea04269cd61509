//! Links: sharing one, opening one, the strip that says that it is open, and making a copy of it one's own.

use std::path::Path;

use chicane::diagnostic::{Diagnostic, Diagnostics};
use chicane::files::FileKind;
use chicane::link::{Link, LinkKind, Project, is_link};
use chicane::play::Match;
use chicane::record::Status;
use egui::{Align, Context, Event, Label, Layout, Margin, Ui};

use super::Editor;
use crate::command::{Command, Origin, PathRequest, Purpose, View};
use crate::dialogs::{OpenLinkDialog, ShareDialog, title_of_match};
use crate::look::widgets::{icon_button, is_narrow, panel_frame, strip_above};
use crate::look::{Icon, Palette, dialog};
use crate::online::TableLink;
use crate::paths::{self, KINDS};
use crate::platform::{Chore, files, page};

#[derive(Default)]
pub struct Links {
    share: Option<ShareDialog>,
    open: Option<OpenLinkDialog>,
    opening: Option<Chore<Result<Opened, Diagnostics>>>,
    /// Of the link that is open.
    fragment: String,
    /// The fragment that the address bar was last given.
    in_address_bar: String,
}

struct Opened {
    link: Link,
    play: Match,
    /// Why it could only be replayed in part.
    damage: Option<Diagnostic>,
}

/// Whether pasted text has a link in it that [`Editor::open_link`] knows.
fn is_link_text(text: &str) -> bool {
    is_link(text) || TableLink::is_in(text)
}

/// The command for an argument of the program, which is a file or a link. A file of that very name comes first.
pub fn command_for_argument(argument: &Path) -> Command {
    let text = argument.to_string_lossy();
    let is_address = is_link_text(&text) || ["http://", "https://"].iter().any(|web| text.starts_with(web));
    if is_address && !files::exists(argument) {
        Command::OpenLink(text.into_owned())
    } else {
        Command::Open(argument.to_owned())
    }
}

impl Editor {
    /// Opens a link that is in the page's address, or that is pasted where no text field takes it.
    pub(super) fn listen_for_links(&mut self, ctx: &Context) {
        if let Some(fragment) = page::take_fragment() {
            self.workshop.send(Command::OpenLink(format!("#{fragment}")));
        }
        if dialog::no_dialog_is_open(ctx) && !ctx.text_edit_focused() {
            let link = |event: &Event| match event {
                Event::Paste(text) if is_link_text(text) => Some(Command::OpenLink(text.clone())),
                _ => None,
            };
            let pasted = ctx.input(|input| input.events.iter().find_map(link));
            pasted.into_iter().for_each(|command| self.workshop.send(command));
        }
    }

    pub(super) fn share(&mut self, kind: LinkKind) {
        let is_at_table = self.view == View::Play;
        if is_at_table && self.table.is_online() {
            return self.table.show_invitation();
        }
        let game = self.table.game_to_share(&self.workshop, is_at_table);
        let race = self.table.race_to_share().filter(|_| is_at_table);
        let site = &self.shell.preferences.site;
        self.shell.links.share = Some(ShareDialog::new(kind, game, race.as_ref(), site));
    }

    pub(super) fn ask_for_link(&mut self) {
        self.shell.links.open = Some(OpenLinkDialog::default());
    }

    pub(super) fn show_link_dialogs(&mut self, ctx: &Context) {
        self.shell.links.share.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
        self.shell.links.open.take_if(|dialog| !dialog.show(ctx, &mut self.workshop));
    }

    /// `text` is a link, its fragment alone, or a message that has one in it.
    pub(super) fn open_link(&mut self, ctx: &Context, text: &str) -> Result<(), Diagnostic> {
        if TableLink::is_in(text) {
            // A private link must leave the address bar even if it is damaged, or is for the table that is open.
            self.shell.links.in_address_bar.clear();
            page::set_fragment("");
            self.table.join(ctx, TableLink::parse(text, page::address().as_deref())?, &self.workshop);
            self.view = View::Play;
            return Ok(());
        }
        let link = Link::read(text)?;
        let replay = move || link.open().map(|(play, damage)| Opened { link, play, damage });
        self.shell.links.opening = Some(Chore::start(ctx, replay));
        Ok(())
    }

    /// Begins the visit of a link that has been replayed, and ends one that the user has left for other work.
    pub(super) fn follow_visit(&mut self) {
        if self.table.has_left_visit(&self.workshop) {
            self.table.end_visit();
        }
        match Chore::finish(&mut self.shell.links.opening).map(|opened| opened?) {
            Some(Ok(Opened { link, play, damage })) => {
                self.table.begin_visit(link.kind, play, &mut self.workshop);
                self.view = View::Play;
                damage.into_iter().for_each(|damage| self.workshop.complain(damage));
                self.shell.links.fragment = link.fragment();
                self.shell.links.in_address_bar = link.fragment();
                page::set_fragment(&self.shell.links.fragment);
            }
            Some(Err(failures)) => self.workshop.complain(failures),
            None => {}
        }
        self.keep_address_bar();
    }

    /// A reload should lead back to the online table, or open the link again unless there is a race to come back to.
    fn keep_address_bar(&mut self) {
        let is_visiting =
            self.table.linked().is_some() && self.table.unsaved_race().is_none() && !self.table.is_online();
        let links = &mut self.shell.links;
        // Only ever the invitation, so that nobody hands out their own seat by copying the address.
        let invitation = self.table.invitation_fragment().unwrap_or_default();
        let wanted = if is_visiting { &links.fragment } else { &invitation };
        if links.in_address_bar != *wanted {
            page::set_fragment(wanted);
            links.in_address_bar.clone_from(wanted);
        }
    }

    pub(super) fn show_visit_strip(&mut self, ui: &mut Ui) {
        let Some(title) = self.table.linked().map(title_of_match) else { return };
        let is_at_table = self.view == View::Play;
        if is_at_table && self.table.is_online() {
            return;
        }
        let is_narrow = is_narrow(ui.ctx());
        // A phone needs all its room for a race.
        if is_at_table && is_narrow && self.table.game().is_some_and(|game| game.status() != Status::Over) {
            return;
        }
        let text = match (is_at_table, is_narrow) {
            (true, true) => "From a link".to_owned(),
            (true, false) => format!("{title} came by link. Your own work is as you left it."),
            (false, true) => "Your own work".to_owned(),
            (false, false) => format!("This is your own work. {title}, which came by link, is in Play."),
        };
        let palette = Palette::of(ui);
        let frame = panel_frame(ui).fill(palette.tint(palette.accent)).inner_margin(Margin::symmetric(12, 0));
        let strip = strip_above(ui, "visit").frame(frame);
        let row = |ui: &mut Ui| {
            if icon_button(ui, Icon::CROSS, "Close the link").clicked() {
                self.workshop.send(Command::CloseLink);
            }
            if ui.button("Make my own copy").clicked() {
                self.ask_where_to_copy_link();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                Icon::LINK.show(ui, Palette::of(ui).accent);
                ui.add(Label::new(text).truncate());
            });
        };
        strip.show(ui, |ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
    }

    fn ask_where_to_copy_link(&mut self) {
        let Some(play) = self.table.linked() else { return };
        let title = play.game().rules().title();
        let request =
            PathRequest::to_write("Save my copy", title, FileKind::Rules.extension(), Purpose::CopyLink);
        self.workshop.send(Command::AskPath(request));
    }

    /// Writes the game at `path`, or under the nearest name that is free, with its other files beside it, and opens it.
    pub(super) fn copy_link(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let Some(play) = self.table.linked() else { return Ok(()) };
        let folder = path.parent().unwrap_or(Path::new(""));
        let around = KINDS.map(|kind| files::files_around(kind, folder)).concat();
        let exists =
            |name: &str| files::exists(&folder.join(name)) || around.iter().any(|file| file.ends_with(name));
        let project = Project::copy_of(play, Some(&paths::file_name(path)), &exists)?;
        for file in KINDS.into_iter().flat_map(|kind| project.files(kind)) {
            files::write(&folder.join(file.name()), file.text().as_bytes())?;
        }
        let game = folder.join(project.files(FileKind::Rules)[0].name());
        self.workshop.send(Command::Pick(FileKind::Rules, Origin::File(game.clone())));
        if let Some(track) = project.files(FileKind::Track).first() {
            self.workshop.send(Command::Pick(FileKind::Track, Origin::File(folder.join(track.name()))));
        }
        self.workshop.send(Command::Show(View::Rules));
        self.workshop.send(Command::Say(format!("Your copy is {}", game.display())));
        self.table.end_visit_for_copy(game);
        Ok(())
    }
}
