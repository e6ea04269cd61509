//! The mean of the actor's weights over the end of a training. Each step is noisy, and most of the noise cancels out.

use super::policy::{ACTOR_WEIGHTS, Weights};

/// The share of the training after which the weights are taken in, and how much more of it lies between two takings.
const FIRST_TAKING: f32 = 0.6;
const BETWEEN_TAKINGS: f32 = 0.02;

pub(super) struct Average {
    pub weights: Weights<ACTOR_WEIGHTS>,
    takings: f32,
    next_taking: f32,
}

impl Average {
    pub fn new() -> Self {
        Self { weights: Weights::filled(0.0), takings: 0.0, next_taking: FIRST_TAKING }
    }

    /// Takes the weights in if it is time to. `progress` goes from 0 to 1.
    pub fn follow(&mut self, weights: &Weights<ACTOR_WEIGHTS>, progress: f32) {
        if progress < self.next_taking {
            return;
        }
        self.next_taking = (progress + BETWEEN_TAKINGS).min(1.0);
        self.takings += 1.0;
        for (mean, weight) in self.weights.0.iter_mut().zip(weights.0.iter()) {
            *mean += (weight - *mean) / self.takings;
        }
    }
}
