//! The result of a race, and the standings of its championship.

use chicane::diagnostic::words::{join, ordinal};
use chicane::record::{Championship, FieldView, PieceView, Standing};
use egui::{
    Align, Align2, Area, Frame, Grid, Id, Label, Layout, Painter, Pos2, Rect, RichText, ScrollArea, Ui, vec2,
};

use super::dashboard;
use super::podium::{self, MEDALS};
use super::race::Race;
use super::request::Request;
use crate::look::Icon;
use crate::look::props::{INK, Token};
use crate::look::theme::{bold, rgb};
use crate::look::widgets::{caption, icon_button, primary_button};

const NARROWEST: f32 = 380.0;
/// With more races than this, a championship's table shows only the last ones.
const MOST_RACES_SHOWN: usize = 8;

/// Such as "Red wins".
pub fn verdict(race: &Race) -> String {
    let table = &race.view.table;
    let players = table.players.iter().filter(|player| player.has_won).map(|player| player.name.as_str());
    let rival = table.winning_rival.map(|rival| table.pieces[rival].name.as_str());
    who_wins(&players.chain(rival).collect::<Vec<_>>())
}

fn who_wins(winners: &[&str]) -> String {
    match winners {
        [] => "Nobody wins".to_owned(),
        [winner] => format!("{winner} wins"),
        _ => format!("{} win", join(winners, "and")),
    }
}

/// What most people do after a race, with its button's label.
pub fn way_on(race: &Race) -> (String, Request) {
    match race.view.later_tracks.first() {
        Some(track) => (format!("Next race: {track}"), Request::NextRace),
        None if race.view.championship.is_some() => ("New championship…".to_owned(), Request::SetUp),
        None => ("Race again".to_owned(), Request::RaceWithNewSeed),
    }
}

/// The buttons that lead on from a race that is over.
pub fn ways_on(ui: &mut Ui, race: &mut Race, requests: &mut Vec<Request>) {
    let (is_in_charge, is_local) = (race.feed.is_in_charge(), !race.feed.is_remote());
    if is_in_charge {
        let (label, request) = way_on(race);
        keep_clear_of(ui, race.last_click, &label);
        requests.extend(primary_button(ui, &label).clicked().then_some(request));
    } else {
        ui.weak("The host chooses what comes next.");
    }
    let others = [
        ("Again with the same seed", is_local, Request::RaceAgain),
        ("Save the game…", is_in_charge, Request::Save),
        ("Keep this as a test…", is_local, Request::KeepAsTest),
    ];
    for (label, _, request) in others.into_iter().filter(|(_, is_offered, _)| *is_offered) {
        keep_clear_of(ui, race.last_click, label);
        requests.extend(ui.button(label).clicked().then_some(request));
    }
    if race.is_result_hidden && ui.button("Show the result").clicked() {
        race.is_result_hidden = false;
    }
}

/// Leaves a gap if the next button would lie under the last click, so that one click too many does not clear the result.
fn keep_clear_of(ui: &mut Ui, click: Option<Pos2>, label: &str) {
    const CLEARANCE: f32 = 16.0;
    let Some(click) = click else { return };
    let size = ui.painter().layout_no_wrap(label.to_owned(), bold(13.0), INK).size()
        + 2.0 * ui.spacing().button_padding;
    // After a gap it may no longer fit in its row, and must be looked at again in the next.
    for _ in 0..2 {
        if size.x > ui.available_size_before_wrap().x {
            ui.end_row();
        }
        let place = Rect::from_min_size(ui.cursor().min, size);
        if place.expand(CLEARANCE / 2.0).contains(click) {
            ui.add_space(click.x + CLEARANCE - place.left());
        }
    }
}

pub fn show(ui: &Ui, room: Rect, race: &mut Race) {
    if !race.view.is_over() || race.is_busy() || race.is_result_hidden {
        return;
    }
    let area = Area::new(Id::unique("result")).pivot(Align2::CENTER_CENTER).fixed_pos(room.center());
    area.constrain_to(room).show(ui.ctx(), |ui| {
        Frame::window(ui.style()).inner_margin(18).show(ui, |ui| {
            // The tables decide the width, which is known from the frame before.
            let id = Id::unique("result width");
            let width = ui.data(|data| data.get_temp(id)).unwrap_or(0.0_f32);
            ui.set_width(width.max(NARROWEST).min(room.width() - 60.0));
            ui.horizontal(|ui| {
                let (_, flag) = ui.allocate_space(vec2(35.0, 28.0));
                paint_chequered_flag(ui.painter(), flag);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    race.is_result_hidden = icon_button(ui, Icon::CROSS, "Hide the result").clicked();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(RichText::new(title(race)).font(bold(19.0))).truncate());
                    });
                });
            });
            let height = room.height() - 110.0;
            let tables = ScrollArea::both()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    ui.spacing_mut().interact_size = vec2(16.0, 21.0);
                    let ranked = on_the_podium(race);
                    if ranked.len() > 1 {
                        podium::show(ui, race, &ranked);
                    }
                    race.view.championship.iter().for_each(|points| championship(ui, race, points));
                    ranking(ui, race);
                });
            if tables.content_size.x != width {
                ui.data_mut(|data| data.insert_temp(id, tables.content_size.x));
                ui.request_repaint();
            }
        });
    });
}

fn title(race: &Race) -> String {
    let is_last = race.view.later_tracks.is_empty();
    let Some(players) = race.view.championship.as_ref().filter(|_| is_last).map(Championship::players) else {
        return verdict(race);
    };
    let champions: Vec<&str> =
        players.iter().filter(|row| row.rank == 1).map(|row| row.name.as_str()).collect();
    format!("{} the championship", who_wins(&champions))
}

/// Five checks by four.
pub fn paint_chequered_flag(painter: &Painter, flag: Rect) {
    let side = flag.width() / 5.0;
    for (column, row) in (0..5).flat_map(|column| (0..4).map(move |row| (column, row))) {
        let check = Rect::from_min_size(flag.min + vec2(column as f32, row as f32) * side, vec2(side, side));
        painter.rect_filled(check, 0, if (column + row) % 2 == 0 { INK } else { egui::Color32::WHITE });
    }
    painter.rect_stroke(flag, 0, (1.0, egui::Color32::GRAY), egui::StrokeKind::Outside);
}

fn has_a_winner(race: &Race) -> bool {
    race.view.table.players.iter().any(|player| player.has_won)
}

/// The seats with their ranks, best first: in the championship once that is over, and else in a race that somebody won.
fn on_the_podium(race: &Race) -> Vec<(usize, usize)> {
    if let Some(points) = race.view.championship.as_ref().filter(|_| race.view.later_tracks.is_empty()) {
        return points.players().iter().filter_map(|row| Some((row.seat?, row.rank))).collect();
    }
    let players = race.view.table.players.iter().enumerate().filter(|_| has_a_winner(race));
    let mut ranked: Vec<(usize, usize)> =
        players.filter_map(|(seat, player)| Some((seat, player.rank?))).collect();
    ranked.sort_by_key(|(_, rank)| *rank);
    ranked
}

fn table(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    caption(ui, title);
    Grid::new(title).spacing([12.0, 2.0]).show(ui, rows);
}

/// The cells with which every row begins.
fn entrant(ui: &mut Ui, rank: Option<usize>, token: Token, name: &str) {
    let text = RichText::new(rank.map(ordinal).unwrap_or_default()).font(bold(11.5));
    match rank.and_then(|rank| MEDALS.get(rank.checked_sub(1)?)) {
        Some(medal) => {
            let frame = Frame::new().fill(rgb(*medal)).corner_radius(9).inner_margin(vec2(6.0, 1.0));
            frame.show(ui, |ui| ui.label(text.color(INK)));
        }
        None => _ = Frame::new().inner_margin(vec2(6.0, 1.0)).show(ui, |ui| ui.label(text.weak())),
    }
    token.show(ui, 20.0);
    ui.label(RichText::new(name).font(bold(13.0)));
}

fn ranking<'a>(ui: &mut Ui, race: &'a Race) {
    let (view, is_one_each) = (&race.view.table, race.has_one_piece_each());
    // A field that is the same for all says nothing about the result.
    let differs = |field: &&FieldView| {
        view.pieces.len() == 1 || view.pieces.iter().any(|piece| !piece.fields.contains(field))
    };
    let telling = |piece: &'a PieceView| FieldView::on_dashboard(&piece.fields).filter(differs);
    let mut seats: Vec<usize> = (0..view.players.len()).collect();
    seats.sort_by_key(|seat| view.players[*seat].rank);
    table(ui, if race.view.championship.is_some() { "This race" } else { "Result" }, |ui| {
        for seat in seats {
            let (player, piece) = (&view.players[seat], view.pieces.get(seat).filter(|_| is_one_each));
            entrant(
                ui,
                player.rank.filter(|_| has_a_winner(race)),
                race.token(Some(seat), None),
                &player.name,
            );
            let score = player.score.map(|score| format!("Points: {score}"));
            ui.weak(piece.map(|piece| dashboard::progress(race, piece)).or(score).unwrap_or_default());
            let of_piece = piece.into_iter().flat_map(telling);
            ui.label(dashboard::dashboard(ui, FieldView::on_dashboard(&player.fields).chain(of_piece)));
            // Room for the scroll bar, which floats over the edge.
            ui.label("");
            ui.end_row();
        }
    });
    podium::chart(ui, race);
    if !is_one_each && !view.pieces.is_empty() {
        table(ui, "Pieces", |ui| {
            for &index in &view.standings {
                let piece = &view.pieces[index];
                entrant(
                    ui,
                    piece.rank.filter(|_| has_a_winner(race)),
                    race.token(None, Some(index)),
                    &piece.name,
                );
                ui.weak(dashboard::progress(race, piece));
                ui.label(dashboard::dashboard(ui, telling(piece)));
                ui.end_row();
            }
        });
    }
}

fn championship(ui: &mut Ui, race: &Race, points: &Championship) {
    let first = points.races().len().saturating_sub(MOST_RACES_SHOWN);
    let rows = |ui: &mut Ui, rows: Vec<Standing>, token: &dyn Fn(&Standing) -> Token| {
        (0..3).for_each(|_| _ = ui.label(""));
        for track in &points.races()[first..] {
            ui.label(RichText::new(track.chars().take(8).collect::<String>()).small().weak())
                .on_hover_text(track);
        }
        ui.label(RichText::new("Points").small().weak());
        ui.end_row();
        for row in rows {
            entrant(ui, Some(row.rank), token(&row), &row.name);
            row.points[first..].iter().for_each(|points| _ = ui.label(points.to_string()));
            ui.label(RichText::new(row.total.to_string()).font(bold(13.0)));
            ui.end_row();
        }
    };
    table(ui, "Championship", |ui| rows(ui, points.players(), &|row| race.token(row.seat, None)));
    if points.has_teams_to_show() {
        table(ui, "Championship of the teams", |ui| {
            rows(ui, points.teams(), &|row| race.token(row.seat, None))
        });
    }
    if !race.has_one_piece_each() && !race.view.table.pieces.is_empty() {
        let piece = |row: &Standing| race.view.table.pieces.iter().position(|piece| piece.name == row.name);
        table(ui, "Championship of the pieces", |ui| {
            rows(ui, points.pieces(), &|row| race.token(row.seat, piece(row)))
        });
    }
}
