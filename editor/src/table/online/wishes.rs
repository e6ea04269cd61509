//! What the panels of an online table can ask for, and what then happens.

use chicane::Driver;
use chicane::random::fresh_seed;
use chicane_protocol::{Design, Phase, Request};
use egui::Context;

use super::chat::ChatPane;
use super::dialogs::Dialog;
use super::link_card::LinkCard;
use super::open_table::OpenTable;
use super::strips::OwnTakeBack;
use crate::online::TableLink;
use crate::workshop::Workshop;

pub enum Wish {
    Ask(Request),
    Open(Dialog),
    ToggleChat,
    /// At this moment of the race that is shown.
    PinNote(usize),
    ShowOwnLink,
    TryNow,
    Save(u32),
    EndAndSave,
    Restart(Design),
    StartAgain,
    /// With the rules and the track as they now are in the workshop.
    RestartEdited,
    HowToPlay,
    /// Goes to the set-up, from which the table can be restarted with any game.
    SetUp,
    /// Only on this device. The seat is kept.
    Close,
}

/// What has been typed, opened and asked for at this screen.
pub struct Controls {
    pub wishes: Vec<Wish>,
    pub dialog: Option<Dialog>,
    pub chat: ChatPane,
    pub invitation: Option<LinkCard>,
    /// A newcomer's, until the server has it.
    pub name: String,
    /// Who gets the seats that are free at the start.
    pub bot: Driver,
    pub take_back: OwnTakeBack,
    /// Whether somebody who came in the middle of a game has been asked who they are.
    pub has_welcomed: bool,
    /// Whether the camera has yet to be pointed at the board.
    pub has_new_board: bool,
    /// Letters of names and chat that the window may have no font for yet.
    pub unmet_letters: String,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            wishes: Vec::new(),
            dialog: None,
            chat: ChatPane::default(),
            invitation: None,
            name: String::new(),
            bot: Driver::Quick,
            take_back: OwnTakeBack::default(),
            has_welcomed: false,
            has_new_board: false,
            unmet_letters: String::new(),
        }
    }
}

/// What tells a line of chat or a note from a repeat of itself.
pub fn fresh_tag() -> u32 {
    fresh_seed() as u32
}

impl OpenTable {
    /// Gives a wish back if it is for the view round the table.
    pub(super) fn grant(&mut self, ctx: &Context, wish: Wish, workshop: &mut Workshop) -> Option<Wish> {
        let (Some(room), Some(edition)) = (&self.room, &self.edition) else { return Some(wish) };
        let game = room.game;
        match wish {
            Wish::Ask(request) => self.client.ask(request),
            Wish::Open(dialog) => self.controls.dialog = Some(dialog),
            Wish::ToggleChat => self.controls.chat.is_open ^= true,
            Wish::PinNote(_) if room.you.is_none() => self.controls.dialog = Some(Dialog::People),
            Wish::PinNote(moment) => {
                let race = self.race.as_ref()?.view.race;
                self.controls.dialog = Some(Dialog::Note { race, moment, text: String::new() });
            }
            Wish::ShowOwnLink => {
                let link = TableLink { key: Some(self.client.key), ..self.client.invitation()? };
                self.controls.dialog = Some(Dialog::OwnLink(LinkCard::of(&link)));
            }
            Wish::TryNow => self.client.try_now(ctx),
            Wish::Save(game) if room.saves.contains(&game) => self.client.ask(Request::Save { game }),
            Wish::Save(_) => self.controls.dialog = Some(Dialog::EndAndSave),
            Wish::EndAndSave => {
                self.client.ask(Request::End { game });
                self.client.ask(Request::Save { game });
            }
            Wish::Restart(design) if room.phase == Phase::Playing => {
                self.controls.dialog = Some(Dialog::Restart(design))
            }
            Wish::Restart(design) => self.client.ask(Request::Restart { game, design }),
            Wish::StartAgain => return self.grant(ctx, Wish::Restart(edition.design.clone()), workshop),
            Wish::RestartEdited => match edition.edited(workshop) {
                Ok(design) => return self.grant(ctx, Wish::Restart(design), workshop),
                Err(failures) => workshop.complain(failures),
            },
            Wish::HowToPlay | Wish::SetUp | Wish::Close => return Some(wish),
        }
        None
    }
}
