//! The state of the table, in lines of text.

use super::host::Table;
use crate::diagnostic::words;
use crate::record::{Decision, FieldView, PieceView, PileView};

/// Who must choose, where they are and what they hold.
pub(super) fn of_chooser(table: &Table<'_>, decision: &Decision) -> String {
    let view = &table.view.table;
    let piece = decision.piece.map(|piece| &view.pieces[piece]);
    let player = &view.players[decision.seat];
    let mut facts: Vec<String> = piece.and_then(|piece| whereabouts(table, piece)).into_iter().collect();
    facts.extend(piece.iter().flat_map(|piece| dashboard(&piece.fields)));
    facts.extend(dashboard(&player.fields));
    let held = view.piles.iter().filter(|pile| pile.seat == Some(decision.seat) && pile.size > 0);
    let (own, of_other_pieces): (Vec<_>, Vec<_>) =
        held.partition(|pile| pile.piece.is_none() || pile.piece == decision.piece);
    facts.extend(own.into_iter().map(pile));
    let who = piece.map_or(&player.name, |piece| &piece.name);
    let mut lines = vec![row(who, facts).unwrap_or_else(|| who.clone())];
    for (index, other) in view.pieces.iter().enumerate() {
        let piles = of_other_pieces.iter().copied().filter(|pile| pile.piece == Some(index));
        lines.extend(row(&other.name, piles.map(pile).collect()));
    }
    lines.join("\n")
}

/// A line for each piece, player, field and pile.
pub(super) fn of_table(table: &Table<'_>) -> Vec<String> {
    let view = &table.view.table;
    let held = || view.piles.iter().filter(|pile| pile.size > 0);
    let pieces = view.standings.iter().filter_map(|&index| {
        let piece = &view.pieces[index];
        let piles = held().filter(|pile| pile.piece == Some(index)).map(pile);
        row(
            &piece.name,
            whereabouts(table, piece).into_iter().chain(dashboard(&piece.fields)).chain(piles).collect(),
        )
    });
    let players = view.players.iter().enumerate().filter_map(|(seat, player)| {
        let piles = held().filter(|pile| pile.seat == Some(seat) && pile.piece.is_none()).map(pile);
        row(&player.name, dashboard(&player.fields).chain(piles).collect())
    });
    let shared = view.piles.iter().filter(|pile| pile.seat.is_none() && pile.piece.is_none());
    pieces.chain(players).chain(dashboard(&view.fields)).chain(shared.map(pile)).collect()
}

fn row(name: &str, facts: Vec<String>) -> Option<String> {
    (!facts.is_empty()).then(|| format!("{name}: {}", facts.join("; ")))
}

fn whereabouts(table: &Table<'_>, piece: &PieceView) -> Option<String> {
    let laps = table.view.table.laps_of_this_run();
    let lap = laps.map(|laps| format!(", lap {} of {laps}", piece.lap_of(laps))).unwrap_or_default();
    match (piece.square, piece.place) {
        (Some(square), _) => Some(format!(
            "{} {}{lap}",
            if piece.aside { "beside" } else { "on" },
            table.track()?.square_name(square)
        )),
        (_, Some(_)) => Some("finished".to_owned()),
        _ => piece.retired.then(|| "out".to_owned()),
    }
}

fn dashboard(fields: &[FieldView]) -> impl Iterator<Item = String> {
    FieldView::on_dashboard(fields)
        .map(|field| format!("{} {}", words::within_sentence(&field.label), field.text))
}

fn pile(pile: &PileView) -> String {
    let cards = pile.cards.iter().flatten().map(|card| {
        if card.count > 1 { format!("{} ×{}", card.label, card.count) } else { card.label.clone() }
    });
    let cards: Vec<String> = cards.collect();
    format!(
        "{} {}",
        words::within_sentence(&pile.label),
        if cards.is_empty() { words::count(pile.size, "card") } else { cards.join(", ") }
    )
}
