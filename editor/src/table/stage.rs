//! What is acted out on the table: pieces that glide, dice that tumble and cards that are laid down.

use std::collections::VecDeque;
use std::ops::Range;

use chicane::play::MOST_CARDS_PLAYED;
use chicane::track::SquareId;
use chicane::{Citation, Detail, Line, LineKind, TableView};

use super::callouts::{Callout, Tone, news_in};

/// Long enough to read. The game goes on meanwhile.
const CALLOUT_SECONDS: f64 = 2.0;
const MOST_CALLOUTS: usize = 8;
const TUMBLE_SECONDS: f64 = 0.3;
/// The time to take in a roll, a choice or a move.
const GLANCE_SECONDS: f64 = 0.25;
/// From the end of one race until the pieces go to the start of the next.
const INTERVAL_SECONDS: f64 = 2.0;
const LINES_RECALLED: usize = 500;
const MOST_PROPS: usize = 12;

#[derive(Default)]
pub struct Stage {
    /// In order. The last is kept when it is over, as a trail.
    glides: VecDeque<Glide>,
    /// Where each piece was last seen to go.
    squares: Vec<Option<SquareId>>,
    /// The dice and the face-up cards of whoever last had any.
    pub props: Vec<Prop>,
    /// The seat and the piece that they belong to.
    pub actor: (Option<usize>, Option<usize>),
    /// Whether the next die or card sweeps these away, even if it is the same player's.
    is_stale: bool,
    pub callouts: Vec<Callout>,
    /// The piece that last chose or rolled, and so has the turn.
    mover: Option<usize>,
    /// When all will have been shown, in the window's seconds.
    pub busy_until: Option<f64>,
}

pub struct Glide {
    pub piece: usize,
    pub path: Vec<SquareId>,
    during: Range<f64>,
}

pub enum Prop {
    Die { name: String, face: String, lands_at: f64 },
    Card(String),
}

impl Glide {
    /// How many steps of its path lie behind the piece.
    pub fn steps_done(&self, now: f64) -> f64 {
        let Range { start, end } = self.during;
        let share = if now < end { ((now - start) / (end - start)).max(0.0) } else { 1.0 };
        share * share * (3.0 - 2.0 * share) * (self.path.len() - 1) as f64
    }
}

impl Stage {
    /// The table as a log has left it. Only its end matters, since the view says where the pieces stand.
    pub fn after(log: &[Line<Citation>], table: &TableView) -> Self {
        let mut stage = Self::default();
        stage.act_out(&log[log.len().saturating_sub(LINES_RECALLED)..], table, 0.0, 0.0);
        stage
    }

    /// Acts out new lines, which must be those that everybody may read. With no `slowness` they are over at once.
    pub fn act_out(&mut self, lines: &[Line<Citation>], table: &TableView, now: f64, slowness: f64) {
        let start = self.busy_until.map_or(now, |until| until.max(now));
        let (mut clock, mut tumble) = (start, None);
        self.callouts.retain(|callout| now < callout.during.end);
        for line in lines {
            if line.is_landmark() || line.kind == LineKind::Heading {
                self.mover = line.piece;
            }
            if slowness > 0.0 {
                self.call_out(line, table, clock..clock + CALLOUT_SECONDS * slowness.max(0.5));
            }
            match (&line.detail, line.piece) {
                (Detail::Die { die, face }, _) => {
                    let lands_at = *tumble.get_or_insert(clock + TUMBLE_SECONDS * slowness);
                    clock = clock.max(lands_at);
                    self.lay(line, Prop::Die { name: die.clone(), face: face.clone(), lands_at });
                }
                // Cards that nobody handles are only being sorted, and so is a whole handful.
                (Detail::Cards(cards), _) if line.seat.is_some() && cards.len() <= MOST_CARDS_PLAYED => {
                    cards.iter().for_each(|card| self.lay(line, Prop::Card(card.clone())))
                }
                (Detail::Path(path), Some(piece)) => clock = self.send(piece, path, clock, slowness),
                (Detail::NewRace { .. }, _) => {
                    self.is_stale = true;
                    clock += INTERVAL_SECONDS * slowness;
                }
                (_, Some(piece)) if line.kind == LineKind::Leave => *self.square_of(piece) = None,
                _ => self.is_stale |= line.kind == LineKind::Heading,
            }
        }
        while self.glides.len() > 1 && self.glides[0].during.end <= now {
            self.glides.pop_front();
        }
        if slowness > 0.0 && (clock > start || lines.iter().any(|line| line.kind == LineKind::Choice)) {
            self.busy_until = Some(clock + GLANCE_SECONDS * slowness);
        }
    }

    fn call_out(&mut self, line: &Line<Citation>, table: &TableView, during: Range<f64>) {
        let Some((piece, mut text, tone)) = news_in(line, table) else { return };
        let Some(square) = self.square_of(piece).or(table.pieces[piece].square) else { return };
        if self
            .callouts
            .iter()
            .any(|other| other.square == square && other.text == text && other.during == during)
        {
            return;
        }
        // A rule's name goes in front of the first change that it makes, and gives way to its words or to the end of a race.
        let is_of_this_rule = |last: &Callout| {
            last.during == during
                && last.kind != LineKind::Leave
                && line.rule.is_some()
                && last.rule == line.rule
        };
        let is_its_name = |last: &mut Callout| is_of_this_rule(last) && last.kind == LineKind::Rule;
        match line.kind {
            LineKind::Leave => self.callouts.retain(|other| !is_of_this_rule(other)),
            LineKind::Say | LineKind::Remark => _ = self.callouts.pop_if(is_its_name),
            LineKind::Field | LineKind::Cards => {
                if let Some(name) = self.callouts.pop_if(|last| is_its_name(last) && last.square == square) {
                    text = format!("{} · {text}", name.text);
                }
            }
            _ => {}
        }
        // What a rule takes is nobody's blow.
        let is_blow = tone == Tone::Loss && line.rule.is_none();
        let striker = self.mover.filter(|mover| is_blow && *mover != piece);
        let struck_from = striker.and_then(|mover| self.square_of(mover).or(table.pieces[mover].square));
        if self.callouts.len() == MOST_CALLOUTS {
            self.callouts.remove(0);
        }
        let (kind, rule) = (line.kind, line.rule.clone());
        self.callouts.push(Callout { square, text, tone, kind, rule, struck_from, during });
    }

    fn lay(&mut self, line: &Line<Citation>, prop: Prop) {
        let actor = (line.seat, line.piece);
        if std::mem::take(&mut self.is_stale) | (std::mem::replace(&mut self.actor, actor) != actor) {
            self.props.clear();
        }
        if self.props.len() == MOST_PROPS {
            self.props.remove(0);
        }
        self.props.push(prop);
    }

    fn square_of(&mut self, piece: usize) -> &mut Option<SquareId> {
        self.squares.resize(self.squares.len().max(piece + 1), None);
        &mut self.squares[piece]
    }

    /// Gives the time at which the piece arrives.
    fn send(&mut self, piece: usize, path: &[SquareId], clock: f64, slowness: f64) -> f64 {
        let from = std::mem::replace(self.square_of(piece), path.last().copied());
        let mut path: Vec<SquareId> = from.into_iter().chain(path.iter().copied()).collect();
        path.dedup();
        if path.len() < 2 {
            return clock;
        }
        let arrival = clock + (0.15 + 0.06 * path.len() as f64).min(1.1) * slowness;
        self.glides.push_back(Glide { piece, path, during: clock..arrival });
        arrival
    }

    /// The glide that a piece is on, or is waiting to begin.
    pub fn glide_of(&self, piece: usize, now: f64) -> Option<&Glide> {
        self.glides.iter().find(|glide| glide.piece == piece && now < glide.during.end)
    }

    /// The glide that is under way, or else the last one.
    pub fn latest_glide(&self, now: f64) -> Option<&Glide> {
        self.glides.iter().rfind(|glide| glide.during.start <= now)
    }

    /// Whether anything moves, so that the window must be painted again.
    pub fn is_moving(&self, now: f64) -> bool {
        self.glides.back().is_some_and(|glide| now < glide.during.end)
            || self.callouts.iter().any(|callout| now < callout.during.end)
            || self.props.iter().any(|prop| matches!(prop, Prop::Die { lands_at, .. } if now < *lands_at))
    }
}
