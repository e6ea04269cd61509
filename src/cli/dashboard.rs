//! The state of the table, in lines of text.

use crate::diagnostic::words;
use crate::record::{Decision, FieldView, Game, PieceView, PileView, Viewer};

/// Who must choose, where they are and what they hold.
pub(super) fn of_chooser(game: &Game, decision: &Decision) -> String {
    let view = game.view(Viewer::Seat(decision.seat));
    let piece = decision.piece.map(|piece| &view.pieces[piece]);
    let mut facts: Vec<String> =
        piece.and_then(|piece| whereabouts(game, piece, view.laps_of_this_run())).into_iter().collect();
    facts.extend(
        piece
            .iter()
            .flat_map(|piece| dashboard(&piece.fields))
            .chain(dashboard(&view.players[decision.seat].fields)),
    );
    facts
        .extend(view.piles.iter().filter(|pile| pile.seat == Some(decision.seat) && pile.size > 0).map(pile));
    let who = piece.map_or(&view.players[decision.seat].name, |piece| &piece.name);
    if facts.is_empty() { who.clone() } else { format!("{who}: {}", facts.join("; ")) }
}

/// A line for each piece, player, field and pile.
pub(super) fn of_table(game: &Game, viewer: Viewer) -> Vec<String> {
    let view = game.view(viewer);
    let row =
        |name: &str, facts: Vec<String>| (!facts.is_empty()).then(|| format!("{name}: {}", facts.join("; ")));
    let pieces = view.standings.iter().map(|piece| &view.pieces[*piece]);
    let pieces = pieces.filter_map(|piece| {
        row(
            &piece.name,
            whereabouts(game, piece, view.laps_of_this_run())
                .into_iter()
                .chain(dashboard(&piece.fields))
                .collect(),
        )
    });
    let players =
        view.players.iter().filter_map(|player| row(&player.name, dashboard(&player.fields).collect()));
    pieces
        .chain(players)
        .chain(dashboard(&view.fields))
        .chain(view.piles.iter().filter(|pile| pile.seat.is_none()).map(pile))
        .collect()
}

fn whereabouts(game: &Game, piece: &PieceView, laps: Option<i32>) -> Option<String> {
    let lap = laps.map(|laps| format!(", lap {} of {laps}", piece.lap_of(laps))).unwrap_or_default();
    match (piece.square, piece.place) {
        (Some(square), _) => Some(format!(
            "{} {}{lap}",
            if piece.aside { "beside" } else { "on" },
            game.track()?.square_name(square)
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
