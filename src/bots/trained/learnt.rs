//! What bots have learnt of one game, to begin from in another that is much like it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Trained, Training, packing};
use crate::bots::Bots;
use crate::compile::Program;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::wire::Travels;

#[derive(Clone, Debug)]
pub struct Learnt {
    program: Arc<Program>,
    trained: Arc<Trained>,
}

impl Learnt {
    /// Nothing until `bots` have finished their training for `program`.
    pub fn of(bots: &Bots, program: &Arc<Program>) -> Option<Self> {
        Some(Self { program: Arc::clone(program), trained: bots.trained.clone()? })
    }

    /// Bots that begin with this, and practise on.
    pub fn going_on(&self, training: Training) -> Bots {
        Bots { training, earlier: Some(Arc::clone(&self.trained)), ..Bots::default() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PackedLearnt {
    #[serde(with = "crate::wire")]
    program: Arc<Program>,
    key: u64,
    bot: Vec<u8>,
}

impl Travels for Learnt {
    type Packed = PackedLearnt;

    fn pack(&self) -> PackedLearnt {
        PackedLearnt {
            program: Arc::clone(&self.program),
            key: self.trained.key,
            bot: packing::pack(&self.trained),
        }
    }

    fn unpack(PackedLearnt { program, key, bot }: PackedLearnt) -> Result<Self, Diagnostics> {
        let trained = packing::unpack(&bot, key, &program)
            .ok_or_else(|| Diagnostic::error("what the bots have learnt does not fit their game"))?;
        Ok(Self { program, trained: Arc::new(trained) })
    }
}
