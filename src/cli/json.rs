//! `play --json`: a game for programs, one JSON object a line. `docs/commands.md` fixes the shapes.

use std::io::Write;

use serde_json::{Map, Value, json};

use super::Fallible;
use super::host::{Answer, Host, Table, read_line};
use crate::play::{Action, Citation, Question};
use crate::record::{Championship, FieldView, LegalOption, Line, Standing, Viewer};
use crate::track::SquareId;

pub(super) struct JsonHost<'a, W> {
    out: &'a mut W,
}

impl<'a, W: Write> JsonHost<'a, W> {
    pub fn new(out: &'a mut W) -> Self {
        Self { out }
    }

    fn send(&mut self, value: &Value) -> Fallible {
        writeln!(self.out, "{value}")?;
        Ok(self.out.flush()?)
    }
}

impl<W: Write> Host for JsonHost<'_, W> {
    fn reader(&self, audience: Viewer) -> Viewer {
        if audience == Viewer::Referee { Viewer::Onlooker } else { audience }
    }

    fn tell_line(&mut self, line: &Line<Citation>) -> Fallible {
        let Line { kind, text, rule, seat, piece, .. } = line;
        self.send(&json!({ "type": "event", "kind": kind, "text": text, "rule": rule, "seat": seat, "piece": piece }))
    }

    fn choose(&mut self, table: &Table<'_>, asked: &Question) -> Fallible<Answer> {
        let (question, count) = (question(table, asked), asked.decision.options.len());
        loop {
            self.send(&question)?;
            let Some(answer) = read_line()? else { return Ok(Answer::EndOfInput) };
            match answer.parse() {
                Ok(index) if index < count => return Ok(Answer::Act(Action::Choose(index))),
                _ => self.send(&json!({ "type": "error", "message": format!("answer with a number from 0 to {}", count - 1) }))?,
            }
        }
    }

    fn conclude(&mut self, table: &Table<'_>) -> Fallible {
        let mut players: Vec<_> = table.view.table.players.iter().enumerate().collect();
        players.sort_by_key(|(_, player)| player.rank);
        let ranking = players.iter().map(|(seat, player)| json!({ "seat": seat, "name": player.name, "rank": player.rank, "won": player.has_won }));
        self.send(&json!({ "type": "end", "ranking": ranking.collect::<Value>(), "view": view(table) }))
    }

    fn standings(&mut self, championship: &Championship) -> Fallible {
        let rows = |rows: Vec<Standing>| -> Value {
            rows.iter().map(|row| json!({ "name": row.name, "seat": row.seat, "rank": row.rank, "total": row.total, "points": row.points })).collect()
        };
        let (players, pieces) = (rows(championship.players()), rows(championship.pieces()));
        self.send(&json!({ "type": "event", "kind": "standings", "text": "Standings", "races": championship.races(), "players": players, "pieces": pieces, "teams": rows(championship.teams()) }))
    }
}

fn question(table: &Table<'_>, Question { decision, forbidden, .. }: &Question) -> Value {
    let forbidden = forbidden.iter().map(|forbidden| {
        json!({ "label": forbidden.label, "rules": forbidden.reasons.iter().map(|reason| reason.rule.as_str()).collect::<Value>() })
    });
    json!({
        "type": "choose",
        "seat": decision.seat,
        "piece": decision.piece,
        "prompt": decision.prompt,
        "options": decision.options.iter().map(|legal| option(table, legal)).collect::<Value>(),
        "forbidden": forbidden.collect::<Value>(),
        "view": view(table),
    })
}

fn option(table: &Table<'_>, legal: &LegalOption) -> Value {
    let mut option = json!({ "label": legal.label, "name": legal.name });
    if legal.square.is_some() {
        option["square"] = square(table, legal.square);
    }
    if let Some(way) = &legal.way {
        option["path"] = way.path.iter().map(|id| square(table, Some(*id))).collect();
        option["tallies"] =
            way.tallies.iter().map(|tally| (tally.name.clone(), tally.json.clone())).collect();
    }
    option
}

fn view(table: &Table<'_>) -> Value {
    let view = &table.view.table;
    let players =
        view.players.iter().enumerate().map(
            |(seat, player)| json!({ "seat": seat, "name": player.name, "fields": fields(&player.fields) }),
        );
    let pieces = view.pieces.iter().map(|piece| {
        json!({
            "name": piece.name, "kind": piece.kind, "seat": piece.seat, "square": square(table, piece.square),
            "aside": piece.aside, "distance": piece.distance, "laps": piece.laps, "place": piece.place,
            "retired": piece.retired, "rank": piece.rank, "fields": fields(&piece.fields),
        })
    });
    let piles = view.piles.iter().map(|pile| {
        let cards = pile.cards.as_ref().map(|cards| cards.iter().map(|card| (card.name.clone(), Value::from(card.count))).collect::<Map<_, _>>());
        json!({ "name": pile.name, "seat": pile.seat, "piece": pile.piece, "size": pile.size, "cards": cards })
    });
    let squares = view.squares.iter().map(
        |(id, field)| json!({ "square": square(table, Some(*id)), "field": field.name, "value": field.json }),
    );
    json!({
        "round": view.round,
        "players": players.collect::<Value>(),
        "pieces": pieces.collect::<Value>(),
        "piles": piles.collect::<Value>(),
        "state": fields(&view.fields),
        "squares": squares.collect::<Value>(),
    })
}

fn fields(fields: &[FieldView]) -> Value {
    fields.iter().map(|field| (field.name.clone(), field.json.clone())).collect::<Map<_, _>>().into()
}

fn square(table: &Table<'_>, square: Option<SquareId>) -> Value {
    square.zip(table.track()).map(|(square, track)| track.square_name(square)).into()
}
