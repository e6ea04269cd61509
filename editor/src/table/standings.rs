//! The standings, with a dashboard for each piece and player.

use chicane::Driver;
use chicane::diagnostic::words::{count, ordinal};
use chicane::record::{FieldView, PileView, Viewer};
use egui::{Align, FontId, Frame, Label, Layout, Margin, RichText, ScrollArea, Ui, vec2};

use super::dashboard::{dashboard, progress, short_dashboard};
use super::hand;
use super::race::Race;
use crate::look::Palette;
use crate::look::props::{self, CARD_SHAPE, Token};
use crate::look::theme::{bold, rgb};
use crate::look::widgets::caption;

const SMALL_CARD: f32 = 16.0;
/// So many fit on two lines, and are shown for everybody.
const FEW_FIELDS: usize = 4;
/// The back of cards that belong to nobody.
const SHARED_BACK: egui::Color32 = rgb(0x2b4a78);

pub fn show(ui: &mut Ui, race: &Race, most_height: f32) {
    let view = &race.view.table;
    ui.horizontal(|ui| {
        let round = match view.round {
            _ if view.is_qualifying => "Qualifying".to_owned(),
            0 => "Before the start".to_owned(),
            round => format!("Round {round}"),
        };
        ui.label(RichText::new(round).font(bold(15.0)));
        let races = race.view.race + 1 + race.view.later_tracks.len();
        let progress = (races > 1).then(|| format!("Race {} of {races}", race.view.race + 1));
        let seed = race.seed().map(|seed| format!("Seed {seed}"));
        let note = progress.into_iter().chain(seed).collect::<Vec<_>>().join(" · ");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(note).small().weak()).truncate())
        });
    });
    ScrollArea::vertical().id_salt("standings").max_height(most_height).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
            ui.spacing_mut().interact_size.y = 18.0;
            let piles = |seat: Option<usize>, piece: Option<usize>| -> Vec<&PileView> {
                view.piles
                    .iter()
                    .filter(|pile| pile.piece == piece && (piece.is_some() || pile.seat == seat))
                    .collect()
            };
            let chooser = race.shown_question().map(|asked| &asked.decision);
            let (is_one_each, is_crowded) = (race.has_one_piece_each(), view.pieces.len() > 6);
            let has_a_leader = race.board.as_ref().is_none_or(|board| board.track.length() > 0);
            for (position, &index) in view.standings.iter().enumerate() {
                let piece = &view.pieces[index];
                let owner = view.players.get(index).filter(|_| is_one_each);
                let of_owner =
                    owner.into_iter().flat_map(|owner| &owner.fields).filter(|field| field.labelled);
                let mut held = piles(None, Some(index));
                held.extend(owner.into_iter().flat_map(|_| piles(Some(index), None)));
                let row = Row {
                    position: piece.rank.or(has_a_leader.then_some(position + 1)),
                    token: race.token(None, Some(index)),
                    name: &piece.name,
                    note: progress(race, piece),
                    is_lit: chooser.is_some_and(|chooser| {
                        chooser.piece == Some(index) || is_one_each && chooser.seat == index
                    }),
                    is_faint: piece.retired,
                };
                // Until a piece is on the track, what its player has says more.
                let shows_piece = !piece.is_waiting() || of_owner.clone().next().is_none();
                let of_piece = piece.fields.iter().filter(|_| shows_piece);
                let fields: Vec<FieldView> = of_piece.chain(of_owner).cloned().collect();
                let is_own = piece.seat.map(Viewer::Seat) == Some(race.view.viewer);
                let size = match is_crowded && (!row.is_lit || FieldView::on_dashboard(&fields).count() < 2) {
                    _ if piece.is_waiting() || piece.retired => Size::OneLine,
                    true => Size::OneLine,
                    false if row.is_lit || is_own => Size::Full,
                    false if FieldView::on_dashboard(&fields).count() <= FEW_FIELDS => Size::Full,
                    false => Size::TwoLines,
                };
                row.show(ui, &fields, &held, size);
            }
            let has_things = |seat: usize| {
                view.players[seat].fields.iter().any(|field| field.labelled)
                    || !piles(Some(seat), None).is_empty()
            };
            if view.pieces.is_empty() || !is_one_each && (0..view.players.len()).any(has_things) {
                caption(ui, "Players");
                for (seat, player) in view.players.iter().enumerate() {
                    let row = Row {
                        position: player.rank,
                        token: race.token(Some(seat), None),
                        name: &player.name,
                        note: String::new(),
                        is_lit: chooser
                            .is_some_and(|chooser| chooser.piece.is_none() && chooser.seat == seat),
                        is_faint: false,
                    };
                    row.show(ui, &player.fields, &piles(Some(seat), None), Size::OneLine);
                }
            }
            let (mut shared, fields) = (piles(None, None), view.fields.iter().filter(|field| field.labelled));
            shared.retain(|pile| pile.size > 0);
            if !shared.is_empty() || fields.clone().next().is_some() {
                caption(ui, "On the table");
                ui.add_space(3.0);
                if fields.clone().next().is_some() {
                    ui.label(dashboard(ui, fields));
                }
                wrapped(ui, |ui| shared.iter().for_each(|pile| show_pile(ui, pile, SHARED_BACK)));
            }
        },
    );
}

/// One line for a narrow screen: the piece that is asked or else the person's best, and the switch to the standings.
pub fn in_brief(ui: &mut Ui, race: &Race, shows_standings: &mut bool) {
    let view = &race.view.table;
    let asked = race.question.as_ref().map(|question| &question.decision);
    let seat = asked.map(|asked| asked.seat).or(race
        .view
        .seats
        .iter()
        .position(|seat| seat.driver == Driver::Human));
    let best_of_seat =
        view.standings.iter().find(|&&piece| seat.is_none() || view.pieces[piece].seat == seat);
    let piece = asked.and_then(|asked| asked.piece).or(best_of_seat.copied());
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let switch = egui::Button::new(if *shows_standings { "Board" } else { "Standings" });
            *shows_standings ^= ui.add(switch.min_size(vec2(88.0, 36.0))).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let Some(index) = piece else {
                    ui.label(format!("Round {}", view.round));
                    seat.into_iter().for_each(|seat| short_dashboard(ui, &view.players[seat].fields));
                    return;
                };
                race.token(None, piece).show(ui, 22.0);
                let position = view.standings.iter().position(|other| *other == index).unwrap_or(0);
                ui.label(RichText::new(ordinal(position + 1)).font(bold(13.0)));
                ui.weak(progress(race, &view.pieces[index]));
                short_dashboard(ui, &view.pieces[index].fields);
            });
        });
    });
}

struct Row<'a> {
    position: Option<usize>,
    token: Token,
    name: &'a str,
    note: String,
    is_lit: bool,
    is_faint: bool,
}

/// How much room a row gets. A dashboard that is cut short shows its first fields, and all when pointed at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    /// The dashboard and a closed pile share the line with the name.
    OneLine,
    TwoLines,
    Full,
}

impl Row<'_> {
    fn show(self, ui: &mut Ui, fields: &[FieldView], piles: &[&PileView], size: Size) {
        let (palette, is_compact) = (Palette::of(ui), size == Size::OneLine);
        let fill = if self.is_lit { palette.tint(self.token.colour) } else { egui::Color32::TRANSPARENT };
        let margin = Margin::symmetric(4, if is_compact { 0 } else { 3 });
        let row = Frame::new().fill(fill).corner_radius(6).inner_margin(margin).show(ui, |ui| {
            ui.multiply_opacity(if self.is_faint { 0.55 } else { 1.0 });

            let held = piles.iter().filter(|pile| pile.size > 0);
            let held_count = held.clone().count();
            let (inline, below): (Vec<&PileView>, Vec<&PileView>) =
                held.partition(|pile| is_compact && held_count == 1 && face_up(pile).is_none());
            ui.horizontal(|ui| {
                let position = self.position.map(|position| position.to_string()).unwrap_or_default();
                ui.add_sized([16.0, 18.0], Label::new(RichText::new(position).font(bold(12.0)).weak()));
                self.token.show(ui, 19.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.label(RichText::new(&self.note).size(11.5).weak());
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(RichText::new(self.name).font(bold(12.5))).truncate());
                        for pile in &inline {
                            ui.add_space(4.0);
                            show_pile(ui, pile, self.token.colour);
                        }
                        if is_compact {
                            short_dashboard(ui, fields);
                        }
                    });
                });
            });
            Frame::new().inner_margin(Margin { left: 47, ..Margin::ZERO }).show(ui, |ui| {
                match size {
                    Size::Full if FieldView::on_dashboard(fields).next().is_some() => {
                        _ = ui.label(dashboard(ui, FieldView::on_dashboard(fields)))
                    }
                    Size::TwoLines => short_dashboard(ui, fields),
                    _ => {}
                }
                if !below.is_empty() {
                    wrapped(ui, |ui| below.iter().for_each(|pile| show_pile(ui, pile, self.token.colour)));
                }
            });
        });
        if !fields.is_empty() {
            row.response.on_hover_ui(|ui| {
                FieldView::on_dashboard(fields)
                    .for_each(|field| _ = ui.label(format!("{}: {}", field.label, field.text)));
            });
        }
    }
}

fn wrapped(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().interact_size.y = SMALL_CARD * CARD_SHAPE;
    ui.horizontal_wrapped(contents);
}

/// The cards of a player's pile, if they may be seen and are few enough to lay out. An open pile has less room than a hand.
fn face_up(pile: &PileView) -> Option<Vec<String>> {
    hand::cards_of(pile)
        .filter(|cards| pile.seat.is_some() && cards.len() <= if pile.is_secret { 20 } else { 6 })
}

fn show_pile(ui: &mut Ui, pile: &PileView, back: egui::Color32) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let label = RichText::new(format!("{} ", pile.label)).size(11.5).weak();
    if let Some(cards) = face_up(pile) {
        // A name at the end of one line would be taken for that of the pile before it.
        let name = ui.painter().layout_no_wrap(pile.label.clone(), FontId::proportional(11.5), props::INK);
        let width = name.size().x + 6.0 + cards.len() as f32 * (SMALL_CARD + 2.0);
        if width > ui.available_size_before_wrap().x && ui.cursor().left() > ui.max_rect().left() + 1.0 {
            ui.end_row();
        }
        ui.label(label);
        cards.iter().for_each(|card| props::card(ui, card, SMALL_CARD));
        return ui.add_space(8.0);
    }
    let stack = egui::Atom::paint(vec2(11.0, 11.0 * CARD_SHAPE), move |ui, at| {
        props::paint_card_back(ui.painter(), at.rect, back)
    });
    let size = RichText::new(format!("{}  ", pile.size)).font(bold(11.5));
    let stack = egui::Button::new((stack, label, size)).frame(false).gap(3.0).sense(egui::Sense::hover());
    let name = format!("{}: {}", pile.label, count(pile.size, "card"));
    ui.add(stack.wrap_mode(egui::TextWrapMode::Extend)).accessible_name(&name).on_hover_ui(|ui| {
        ui.label(name);
        pile.cards.iter().flatten().for_each(|card| _ = ui.weak(format!("{} × {}", card.count, card.label)));
    });
}
