//! Where so many steps could lead among the other pieces, by the road's links alone.
//!
//! Only the rules know whether pieces block, so each way is followed under three guesses, and the learner finds the one that fits.

use super::scene::Scene;
use super::terrain::{Place, Terrain};

/// Pieces block nowhere, on marked squares, or everywhere.
pub(super) const GUESSES: usize = 3;
/// A way that has fallen this many steps behind the shortest is given up.
const MOST_WASTE: i32 = 3;
/// So are the further ones on a very wide road.
const MOST_WAYS: usize = 24;

/// Worked out as far as is asked, once for all the options of a decision.
#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    /// A bit for each square.
    is_taken: Vec<u64>,
    /// By the number of steps, from 0.
    layers: Vec<Layer>,
    ends: Vec<End>,
    next_ends: Vec<End>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layer {
    /// Under each guess, the most that these steps or fewer gain to a free square.
    pub gains: [i32; GUESSES],
    /// Under each guess, whether all the steps can be made.
    pub is_complete: [bool; GUESSES],
    /// The gain and the marks of the best free square that lies right behind a piece.
    pub tail: Option<(i32, i32)>,
}

#[derive(Clone, Copy, Debug)]
struct End {
    square: usize,
    gain: i32,
    /// The strictest guess under which it can be reached.
    guess: usize,
}

impl Reach {
    pub fn begin(&mut self, scene: &Scene<'_>) {
        self.is_taken.clear();
        self.layers.clear();
        self.layers.push(Layer { is_complete: [true; GUESSES], ..Layer::default() });
        self.ends.clear();
        let Some(from) = scene.place.filter(|_| scene.terrain.is_road()) else { return };
        self.ends.push(End { square: from.square, gain: 0, guess: GUESSES - 1 });
        self.is_taken.resize(scene.terrain.places.len().div_ceil(64), 0);
        for (_, other) in scene.others(scene.piece) {
            self.is_taken[other.square / 64] |= 1 << (other.square % 64);
        }
    }

    #[inline]
    fn is_taken(&self, square: usize) -> bool {
        self.is_taken.get(square / 64).is_some_and(|bits| bits >> (square % 64) & 1 == 1)
    }

    #[inline]
    pub fn is_behind_a_piece(&self, place: &Place) -> bool {
        place.next.is_some_and(|next| self.is_taken(next))
    }

    pub fn after(&mut self, steps: usize, terrain: &Terrain) -> Layer {
        while self.layers.len() <= steps {
            self.step(terrain);
            self.layers.push(self.best_ends(terrain));
        }
        self.layers[steps]
    }

    fn step(&mut self, terrain: &Terrain) {
        let least_gain = self.layers.len() as i32 - MOST_WASTE;
        self.next_ends.clear();
        for end in &self.ends {
            for link in terrain.links[end.square].iter().filter(|link| end.gain + link.gain >= least_gain) {
                match self.next_ends.iter().position(|known| known.square == link.to) {
                    Some(known) => self.next_ends[known].guess = end.guess.max(self.next_ends[known].guess),
                    None if self.next_ends.len() < MOST_WAYS => self.next_ends.push(End {
                        square: link.to,
                        gain: end.gain + link.gain,
                        guess: end.guess,
                    }),
                    None => {}
                }
            }
        }
        std::mem::swap(&mut self.ends, &mut self.next_ends);
        for at in 0..self.ends.len() {
            let End { square, guess, .. } = self.ends[at];
            if self.is_taken(square) {
                self.ends[at].guess = guess.min(usize::from(terrain.places[square].marks == 0));
            }
        }
    }

    fn best_ends(&self, terrain: &Terrain) -> Layer {
        let mut layer = Layer { gains: self.layers[self.layers.len() - 1].gains, ..Layer::default() };
        for end in self.ends.iter().filter(|end| !self.is_taken(end.square)) {
            for guess in 0..GUESSES {
                layer.gains[guess] = layer.gains[guess].max(if guess <= end.guess { end.gain } else { 0 });
                layer.is_complete[guess] |= guess <= end.guess;
            }
            let place = &terrain.places[end.square];
            if end.guess > 0 && self.is_behind_a_piece(place) {
                layer.tail = layer.tail.max(Some((end.gain, place.marks)));
            }
        }
        layer
    }
}
