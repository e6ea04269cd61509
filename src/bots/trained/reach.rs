//! Where so many steps could lead among the other pieces, by the road's links alone.
//!
//! Only the rules know whether pieces block, so each way is followed under three guesses, and the learner finds the one that fits.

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
    /// The strictest guess under which it can be reached.
    guess: usize,
}

impl Reach {
    pub fn forget(&mut self) {
        self.layers.clear();
    }

    /// `taken` holds the squares of the other pieces.
    pub fn after(&mut self, steps: usize, terrain: &Terrain, from: &Place, taken: &[usize]) -> Layer {
        if self.layers.is_empty() {
            self.layers.push(Layer { is_complete: [true; GUESSES], ..Layer::default() });
            self.ends.clear();
            self.ends.push(End { square: from.square, guess: GUESSES - 1 });
        }
        while self.layers.len() <= steps {
            self.step(terrain, from, taken);
        }
        self.layers[steps]
    }

    fn step(&mut self, terrain: &Terrain, from: &Place, taken: &[usize]) {
        let steps = self.layers.len() as i32;
        let mut layer = Layer { gains: self.layers[self.layers.len() - 1].gains, ..Layer::default() };
        self.next_ends.clear();
        for end in &self.ends {
            for &square in &terrain.links[end.square] {
                let place = &terrain.places[square];
                let gain = terrain.steps_gained(from, place);
                if steps - gain > MOST_WASTE {
                    continue;
                }
                let is_free = !taken.contains(&square);
                let guess = if is_free { end.guess } else { end.guess.min(usize::from(place.marks == 0)) };
                match self.next_ends.iter().position(|known| known.square == square) {
                    Some(known) if self.next_ends[known].guess >= guess => continue,
                    Some(known) => self.next_ends[known].guess = guess,
                    None if self.next_ends.len() < MOST_WAYS => self.next_ends.push(End { square, guess }),
                    None => {}
                }
                if is_free {
                    layer.gains[..=guess].iter_mut().for_each(|most| *most = gain.max(*most));
                    layer.is_complete[..=guess].fill(true);
                    if guess > 0 && place.is_behind(taken) {
                        layer.tail = layer.tail.max(Some((gain, place.marks)));
                    }
                }
            }
        }
        std::mem::swap(&mut self.ends, &mut self.next_ends);
        self.layers.push(layer);
    }
}
