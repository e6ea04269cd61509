//! Who a decision is about, and where the other pieces are.

use super::terrain::{Place, Terrain};
use crate::compile::program::Choice;
use crate::engine::Position;

/// Whose fortunes a decision is judged by. A team's pieces are judged one by one, which is much less noisy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Piece(usize),
    Seat(usize),
}

/// A decision, in a state that holds nothing that the seat may not know.
pub(super) struct Scene<'a> {
    pub position: Position<'a>,
    pub terrain: &'a Terrain,
    pub seat: usize,
    pub agent: Agent,
    /// The piece that things are seen from: the agent, or else the seat's best, or else the leader.
    pub piece: Option<usize>,
    /// Where that piece stands.
    pub place: Option<&'a Place>,
    /// The nearest racing piece that is not the seat's. Only on a map.
    pub rival: Option<(usize, &'a Place)>,
}

impl<'a> Scene<'a> {
    pub fn new(position: Position<'a>, terrain: &'a Terrain, choice: &Choice, seat: usize) -> Self {
        let is_own = |piece: &usize| position.owner(*piece) == Some(seat);
        let pieces = 0..position.piece_count();
        let only_piece = || {
            let mut own = pieces.clone().filter(is_own);
            own.next().filter(|_| own.next().is_none())
        };
        let chooser = choice.piece.and_then(|slot| usize::try_from(position.get(slot)).ok());
        let chooser = chooser.or_else(|| position.acting_piece().filter(is_own)).or_else(only_piece);
        // What a piece decides after it has left can only matter to the rest of its team.
        let has_left = |piece: &usize| position.place(*piece).is_some() || position.has_retired(*piece);
        let chooser = chooser.filter(|piece| !has_left(piece) || only_piece().is_some());
        let racing = || pieces.clone().filter(|piece| position.square(*piece).is_some());
        let order = |piece: &usize| position.usual_standing(*piece);
        let piece = chooser
            .or_else(|| racing().filter(is_own).min_by_key(order))
            .or_else(|| racing().min_by_key(order));
        let place_of = |piece: usize| Some(&terrain.places[position.square(piece)?.index()]);
        let place = piece.and_then(place_of);
        let rival = place.filter(|_| terrain.is_map()).and_then(|place| {
            let rivals = pieces.clone().filter(|piece| !is_own(piece));
            rivals
                .filter_map(|piece| Some((piece, place_of(piece)?)))
                .min_by_key(|(_, at)| place.steps_to(at))
        });
        let agent = chooser.map_or(Agent::Seat(seat), Agent::Piece);
        Self { position, terrain, seat, agent, piece, place, rival }
    }

    /// The racing pieces but `piece`, each with its square.
    #[inline]
    pub fn others(&self, piece: Option<usize>) -> impl Iterator<Item = (usize, &'a Place)> {
        let others = (0..self.position.piece_count()).filter(move |other| Some(*other) != piece);
        others.filter_map(|other| Some((other, &self.terrain.places[self.position.square(other)?.index()])))
    }

    pub fn leader(&self) -> Option<usize> {
        self.others(None).map(|(piece, _)| piece).min_by_key(|piece| self.position.usual_standing(*piece))
    }

    /// How many racing pieces are ahead of a racing one.
    pub fn standing(&self, piece: usize) -> i32 {
        let own = self.position.usual_standing(piece);
        self.others(Some(piece)).filter(|(other, _)| self.position.usual_standing(*other) < own).count()
            as i32
    }

    /// How far a racing piece is ahead of the best of those that are not in its team. It is negative if behind.
    pub fn lead(&self, piece: usize) -> Option<i32> {
        let (position, owner) = (self.position, self.position.owner(piece));
        let rivals =
            self.others(Some(piece)).filter(|(other, _)| owner.is_none() || position.owner(*other) != owner);
        let best = rivals.map(|(other, _)| position.distance_ridden(other)).max()?;
        Some(position.distance_ridden(piece) - best)
    }
}
