//! `play --json`: a game for programs, one JSON object a line. `docs/commands.md` fixes the shapes.

use std::io::Write;

use serde_json::{Map, Value, json};

use super::Outcome;
use super::host::{Answer, Host, read_line};
use crate::record::{Championship, Decision, FieldView, Game, LegalOption, Standing, Viewer};
use crate::track::SquareId;

pub(super) struct JsonHost<'a, W> {
    out: &'a mut W,
    told: usize,
}

impl<'a, W: Write> JsonHost<'a, W> {
    pub fn new(out: &'a mut W) -> Self {
        Self { out, told: 0 }
    }

    fn send(&mut self, value: &Value) -> Outcome {
        writeln!(self.out, "{value}")?;
        Ok(self.out.flush()?)
    }
}

impl<W: Write> Host for JsonHost<'_, W> {
    fn catch_up(&mut self, game: &Game) -> Outcome {
        let viewer = Some(game.screen_viewer())
            .filter(|viewer| *viewer != Viewer::Referee)
            .unwrap_or(Viewer::Onlooker);
        let (lines, told) = game.log_from(viewer, self.told);
        self.told = told;
        lines.iter().try_for_each(|line| {
            let kind = format!("{:?}", line.kind).to_lowercase();
            self.send(&json!({ "type": "event", "kind": kind, "text": line.text, "rule": line.rule, "seat": line.seat, "piece": line.piece }))
        })
    }

    fn choose(&mut self, game: &Game) -> Outcome<Answer> {
        let Some(decision) = game.decision() else { return Ok(Answer::Quit) };
        let (question, count) = (question(game, &decision), decision.options.len());
        loop {
            self.send(&question)?;
            let Some(answer) = read_line()? else { return Ok(Answer::EndOfInput) };
            match answer.parse() {
                Ok(index) if index < count => return Ok(Answer::Index(index)),
                _ => self.send(&json!({ "type": "error", "message": format!("answer with a number from 0 to {}", count - 1) }))?,
            }
        }
    }

    fn start_over(&mut self, _game: &Game, _undone: bool) -> Outcome {
        self.told = 0;
        Ok(())
    }

    fn conclude(&mut self, game: &Game) -> Outcome {
        let mut players: Vec<_> = game.view(Viewer::Onlooker).players.into_iter().enumerate().collect();
        players.sort_by_key(|(_, player)| player.rank);
        let ranking = players.iter().map(|(seat, player)| json!({ "seat": seat, "name": player.name, "rank": player.rank, "won": player.has_won }));
        self.send(&json!({ "type": "end", "ranking": ranking.collect::<Value>(), "view": view(game, Viewer::Onlooker) }))
    }

    fn standings(&mut self, championship: &Championship) -> Outcome {
        let rows = |rows: Vec<Standing>| -> Value {
            rows.iter().map(|row| json!({ "name": row.name, "seat": row.seat, "rank": row.rank, "total": row.total, "points": row.points })).collect()
        };
        let (players, pieces) = (rows(championship.players()), rows(championship.pieces()));
        self.send(&json!({ "type": "event", "kind": "standings", "text": "Standings", "races": championship.races(), "players": players, "pieces": pieces }))
    }
}

fn question(game: &Game, decision: &Decision) -> Value {
    let forbidden = game.forbidden().into_iter().map(|forbidden| {
        json!({ "label": forbidden.label, "rules": forbidden.reasons.into_iter().map(|reason| reason.rule).collect::<Value>() })
    });
    json!({
        "type": "choose",
        "seat": decision.seat,
        "piece": decision.piece,
        "prompt": decision.prompt,
        "options": decision.options.iter().map(|legal| option(game, legal)).collect::<Value>(),
        "forbidden": forbidden.collect::<Value>(),
        "view": view(game, Viewer::Seat(decision.seat)),
    })
}

fn option(game: &Game, legal: &LegalOption) -> Value {
    let mut option = json!({ "label": legal.label, "name": legal.name });
    if legal.square.is_some() {
        option["square"] = square(game, legal.square);
    }
    if let Some(way) = &legal.way {
        option["path"] = way.path.iter().map(|id| square(game, Some(*id))).collect();
        option["tallies"] =
            way.tallies.iter().map(|tally| (tally.name.clone(), tally.json.clone())).collect();
    }
    option
}

fn view(game: &Game, viewer: Viewer) -> Value {
    let view = game.view(viewer);
    let players =
        view.players.iter().enumerate().map(
            |(seat, player)| json!({ "seat": seat, "name": player.name, "fields": fields(&player.fields) }),
        );
    let pieces = view.pieces.iter().map(|piece| {
        json!({
            "name": piece.name, "kind": piece.kind, "seat": piece.seat, "square": square(game, piece.square),
            "aside": piece.aside, "distance": piece.distance, "laps": piece.laps, "place": piece.place,
            "retired": piece.retired, "rank": piece.rank, "fields": fields(&piece.fields),
        })
    });
    let piles = view.piles.iter().map(|pile| {
        let cards = pile.cards.as_ref().map(|cards| cards.iter().map(|card| (card.name.clone(), Value::from(card.count))).collect::<Map<_, _>>());
        json!({ "name": pile.name, "seat": pile.seat, "piece": pile.piece, "size": pile.size, "cards": cards })
    });
    let squares = view.squares.iter().map(
        |(id, field)| json!({ "square": square(game, Some(*id)), "field": field.name, "value": field.json }),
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

fn square(game: &Game, square: Option<SquareId>) -> Value {
    square.zip(game.track()).map(|(square, track)| track.square_name(square)).into()
}
