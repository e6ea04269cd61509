//! Each game is learnt once: all who ask for the same bot share its training, and then the bot.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::trainer::Trainer;
use super::{Trained, Training, packing};
use crate::bots::duel::{Duel, Duellists};
use crate::compile::Program;
use crate::engine::State;
use crate::files::disk;

/// Raise this with any change to what is learnt, or how, so that bots on the disk are not taken for new ones.
const REVISION: u32 = 3;
const MOST_IN_MEMORY: usize = 40;
/// About a tenth of a second.
const WORK_IN_A_STEP: usize = 10_000_000;
/// The part of the training's work that the duel with `quick` may add.
const DUEL: f32 = 0.15;

/// The latest used last.
static COURSES: Mutex<Vec<Arc<Course>>> = Mutex::new(Vec::new());
static CACHE: OnceLock<BotCache> = OnceLock::new();

/// Where trained bots outlast this run of the program, each under a name. It may lose any of them.
pub struct BotCache {
    pub read: fn(&str) -> Option<Vec<u8>>,
    pub write: fn(&str, &[u8]),
}

/// From now on, trained bots are also kept there. Only the first call counts.
pub fn cache_in(cache: BotCache) {
    CACHE.set(cache).ok();
}

/// The same for the user's cache folder.
pub fn cache_on_disk() {
    cache_in(BotCache { read: disk::cache::read, write: disk::cache::write });
}

/// The training of one bot for one game, however far it has got.
pub struct Course {
    key: u64,
    training: Training,
    stage: Mutex<Stage>,
}

enum Stage {
    Planned { earlier: Option<Arc<Trained>> },
    Practice(Box<(Trainer, State)>),
    Duel(Box<(Trainer, Duellists)>),
    Done(Arc<Trained>),
}

impl Course {
    /// The one that goes on from `earlier`, or else begins from nothing.
    pub(in crate::bots) fn find(
        program: &Program,
        training: Training,
        earlier: Option<&Arc<Trained>>,
    ) -> Arc<Self> {
        let key = key(program, training, earlier.map(|earlier| earlier.key));
        let mut courses = lock(&COURSES);
        let course = match courses.iter().position(|course| course.key == key) {
            Some(known) => courses.remove(known),
            None => Arc::new(Self {
                key,
                training,
                stage: Mutex::new(Stage::Planned { earlier: earlier.cloned() }),
            }),
        };
        if courses.len() >= MOST_IN_MEMORY {
            courses.remove(0);
        }
        courses.push(Arc::clone(&course));
        course
    }

    /// Does a little of the training. Gives the bot once there is one, and until then the share that is done.
    pub(in crate::bots) fn step(&self, program: &Program) -> Result<Arc<Trained>, f32> {
        let mut stage = lock(&self.stage);
        let now = std::mem::replace(&mut *stage, Stage::Planned { earlier: None });
        *stage = self.next(now, program);
        match &*stage {
            Stage::Planned { .. } => Err(0.0),
            Stage::Practice(practice) => Err(practice.0.progress / (1.0 + DUEL)),
            Stage::Duel(duel) => Err((1.0 + DUEL * duel.1.progress()) / (1.0 + DUEL)),
            Stage::Done(trained) => Ok(Arc::clone(trained)),
        }
    }

    fn next(&self, stage: Stage, program: &Program) -> Stage {
        match stage {
            Stage::Planned { earlier } => self.load(program).unwrap_or_else(|| {
                let trainer = Trainer::new(program, self.training, earlier.as_ref().map(|it| &it.policy));
                match State::new(program) {
                    Ok(start) => Stage::Practice(Box::new((trainer, start))),
                    Err(_) => self.done(trainer, Duel::default()),
                }
            }),
            Stage::Practice(mut practice) if practice.0.progress < 1.0 => {
                let (trainer, start) = &mut *practice;
                let until = trainer.work + WORK_IN_A_STEP;
                while trainer.progress < 1.0 && trainer.work < until {
                    trainer.practise(program, start);
                }
                Stage::Practice(practice)
            }
            Stage::Practice(practice) => {
                let (mut trainer, start) = *practice;
                trainer.policy.make_recipes();
                let duellists = Duellists::new(start, (DUEL * trainer.work as f32) as usize);
                Stage::Duel(Box::new((trainer, duellists)))
            }
            Stage::Duel(mut duel) if duel.1.progress() < 1.0 => {
                duel.1.play(program, Some(&duel.0.policy), WORK_IN_A_STEP);
                Stage::Duel(duel)
            }
            Stage::Duel(duel) => self.done(duel.0, duel.1.duel),
            Stage::Done(_) => stage,
        }
    }

    fn done(&self, trainer: Trainer, duel: Duel) -> Stage {
        let trained = Trained { key: self.key, policy: trainer.policy, duel };
        // A bot that took only a moment is not worth its room.
        if let Some((cache, name)) = self.place().filter(|_| trainer.work > Training::REFRESHER.work) {
            (cache.write)(&name, &packing::pack(&trained));
        }
        Stage::Done(Arc::new(trained))
    }

    fn load(&self, program: &Program) -> Option<Stage> {
        let (cache, name) = self.place()?;
        let bytes = (cache.read)(&name)?;
        Some(Stage::Done(Arc::new(packing::unpack(&bytes, self.key, program)?)))
    }

    fn place(&self) -> Option<(&'static BotCache, String)> {
        let cache = CACHE.get().filter(|_| self.training != Training::REFRESHER)?;
        Some((cache, format!("bot-{:016x}", self.key)))
    }
}

impl std::fmt::Debug for Course {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "course {:016x}", self.key)
    }
}

/// Covers all that the bot depends on. The seats' names and drivers, and the game's seed, make no difference to it.
fn key(program: &Program, training: Training, earlier: Option<u64>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), REVISION, training, earlier).hash(&mut hasher);
    program.rules().files().iter().for_each(|source| source.text().hash(&mut hasher));
    program.track().map(|track| track.source().text()).hash(&mut hasher);
    let budgets = &program.rules.budgets;
    (budgets.rounds, budgets.decisions, budgets.work_in_a_game).hash(&mut hasher);
    (&program.options, &program.in_force, program.seats(), program.code.len(), &program.slots)
        .hash(&mut hasher);
    hasher.finish()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
