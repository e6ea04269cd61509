//! What everybody at an online table must know of at once, in strips above it.

use chicane_protocol::{Phase, Request, Room, TakeBack};
use egui::{Align, Color32, Context, Id, Label, Layout, Margin, Panel, Ui};

use super::dialogs::Dialog;
use super::open_table::OpenTable;
use super::{Wish, status};
use crate::look::Palette;
use crate::look::widgets::{is_narrow, panel_frame, primary_button};
use crate::online::Standing;
use crate::timer;
use crate::workshop::Workshop;

/// The end of a wish to take a move back and the move's going come as two messages, within this long of each other.
const GRACE_SECONDS: f64 = 1.0;

/// Follows one's own wish to take a move back, which would otherwise vanish without a word if it is not granted.
#[derive(Default)]
pub struct OwnTakeBack {
    is_open: bool,
    has_ended: bool,
    pub has_jumped: bool,
    judged_at: Option<f64>,
}

impl OwnTakeBack {
    pub fn follow(&mut self, room: &Room) {
        let is_open = room.take_back.as_ref().is_some_and(|wish| Some(wish.seat) == room.your_seat());
        self.has_ended |= self.is_open && !is_open;
        self.has_jumped &= self.is_open;
        self.is_open = is_open;
    }

    /// True once, when it has ended and the game has not gone back.
    pub fn has_failed(&mut self, ctx: &Context) -> bool {
        if std::mem::take(&mut self.has_ended) && !self.has_jumped {
            self.judged_at = Some(ctx.time() + GRACE_SECONDS);
        }
        self.judged_at = self.judged_at.filter(|_| !self.has_jumped);
        timer::has_rung(ctx, &mut self.judged_at)
    }
}

/// A sentence and its buttons. On a phone they are at the right, and the sentence wraps beside them.
pub fn strip<R>(ui: &mut Ui, id: &str, colour: Color32, text: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = panel_frame(ui).fill(Palette::of(ui).tint(colour)).inner_margin(Margin::symmetric(12, 6));
    let panel = Panel::top(Id::unique(("strip", id))).frame(frame).resizable(false);
    let contents = |ui: &mut Ui| {
        if !is_narrow(ui.ctx()) {
            return ui.horizontal_wrapped(|ui| (ui.label(text), buttons(ui)).1).inner;
        }
        super::suit_fingers(ui);
        let row = |ui: &mut Ui| {
            let answer = buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).wrap()));
            answer
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
    };
    panel.show(ui, contents).inner
}

impl OpenTable {
    pub(super) fn show_strips(&mut self, ui: &mut Ui, workshop: &Workshop) {
        let Some(room) = &self.room else { return };
        let palette = Palette::of(ui);
        let mut wishes = Vec::new();
        if let Standing::CutOff(refusal) = self.client.standing() {
            let why = refusal.map_or("The connection is lost.", |refusal| &refusal.message);
            let is_move_kept =
                self.client.unanswered().any(|request| matches!(request, Request::Choose { .. }));
            let kept = if is_move_kept { " Your move will be sent." } else { "" };
            let text = format!("{why} Trying again…{kept}");
            wishes.extend(strip(ui, "cut off", palette.warning, &text, |ui| {
                ui.button("Try now").clicked().then_some(Wish::TryNow)
            }));
        }
        if let Some(fault) = &room.fault {
            let text = format!("The rules cannot go on from here. {}", fault.message);
            let details = fault.details.as_ref();
            let shown = |ui: &mut Ui| details.filter(|_| ui.button("Details…").clicked()).cloned();
            wishes.extend(
                strip(ui, "fault", palette.error, &text, shown).map(|text| Wish::Open(Dialog::Fault(text))),
            );
        }
        if let Some(percent) = room.learning {
            strip(
                ui,
                "learning",
                palette.accent,
                &format!("The bots are learning the game: {percent}%"),
                |_| (),
            );
        }
        if let Some(wish) = &room.take_back {
            let consent = |agrees| Wish::Ask(Request::Consent { take_back: wish.number, agrees });
            wishes.extend(take_back(ui, room, wish).map(consent));
        }
        wishes.extend(self.about_the_game_itself(ui, room, workshop));
        self.controls.wishes.append(&mut wishes);
    }

    /// One at most, since the board needs the room.
    fn about_the_game_itself(&self, ui: &mut Ui, room: &Room, workshop: &Workshop) -> Option<Wish> {
        let colour = Palette::of(ui).accent;
        let change = self.edition.as_ref().and_then(|edition| edition.sources.change(workshop));
        let is_playing = room.phase == Phase::Playing;
        let is_table_covered = self.controls.chat.is_open && is_narrow(ui.ctx());
        if is_table_covered && self.is_awaited() && !status::needs_my_consent(room) {
            strip(ui, "turn", colour, "It is your turn.", |ui| {
                primary_button(ui, "To the table").clicked().then_some(Wish::ToggleChat)
            })
        } else if let Some(change) = change.filter(|_| room.is_host()) {
            let text = format!("{change} since this table was set.");
            strip(ui, "edited", colour, &text, |ui| {
                primary_button(ui, "Restart with the changes").clicked().then_some(Wish::RestartEdited)
            })
        } else if room.phase == Phase::Ended {
            strip(ui, "ended", colour, &format!("{} has ended this game.", status::host_name(room)), |ui| {
                (room.is_host() && primary_button(ui, "Start again").clicked()).then_some(Wish::StartAgain)
            })
        } else if is_playing && room.your_seat().is_none() && status::has_a_free_seat(room) {
            strip(ui, "free", colour, "A seat is free.", |ui| {
                primary_button(ui, "Join in…").clicked().then_some(Wish::Open(Dialog::People))
            })
        } else {
            // A wider screen has it in the bar.
            let hold_up = status::hold_up(room, self.waiting()).filter(|_| is_narrow(ui.ctx()))?;
            strip(ui, "held up", colour, &hold_up, |_| None)
        }
    }
}

/// Gives the person's answer.
fn take_back(ui: &mut Ui, room: &Room, wish: &TakeBack) -> Option<bool> {
    let (colour, asker) = (Palette::of(ui).accent, status::name_at(room, wish.seat));
    let awaited = status::names_at(room, &wish.awaited);
    if status::needs_my_consent(room) {
        return strip(
            ui,
            "take back",
            colour,
            &format!("{asker} asks to take back their last move."),
            |ui| {
                let agrees = primary_button(ui, "Agree").clicked().then_some(true);
                agrees.or(ui.button("Refuse").clicked().then_some(false))
            },
        );
    }
    if room.your_seat() == Some(wish.seat) {
        let text = format!("You have asked {awaited} to let you take your move back.");
        return strip(ui, "take back", colour, &text, |ui| {
            ui.button("Never mind").clicked().then_some(false)
        });
    }
    strip(
        ui,
        "take back",
        colour,
        &format!("{asker} has asked {awaited} to let a move be taken back."),
        |_| None,
    )
}
