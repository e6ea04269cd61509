//! A trained bot as bytes, for the cache. Anything that is not exactly what was packed is refused, and learnt anew.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Trained;
use super::chart::Chart;
use super::contexts::Range;
use super::policy::Policy;
use super::rewards::Prices;
use crate::bots::duel::Duel;
use crate::compile::Program;

pub(super) fn pack(Trained { key, policy, duel }: &Trained) -> Vec<u8> {
    let (prices, chart) = (&policy.prices, &policy.chart);
    let mut words =
        vec![duel.games, prices.is_race.into(), chart.knows_goal.into(), chart.progress.len() as u32];
    let ranges = policy.ranges.iter();
    words.extend(ranges.flat_map(|range| [range.low as u32, range.high as u32, range.was_missing.into()]));
    let Prices { pace, agreement, length, usual_points, points_variance, is_race: _ } = *prices;
    let numbers = [duel.ahead, pace, agreement, length, usual_points, points_variance].into_iter();
    let numbers = numbers.chain(chart.progress.iter().map(|progress| progress.unwrap_or(f32::NAN)));
    let numbers = numbers.chain(policy.actor.0.iter().chain(&policy.critic.0[..]).copied());
    words.extend(numbers.map(f32::to_bits));
    let mut bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    bytes.extend(seal(&bytes, *key));
    bytes
}

pub(super) fn unpack(bytes: &[u8], key: u64, program: &Program) -> Option<Trained> {
    let (bytes, _) = bytes.split_last_chunk().filter(|(bytes, found)| **found == seal(bytes, key))?;
    let mut words = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    let mut policy = Policy::new(program);
    let games = words.next()?;
    policy.prices.is_race = words.next()? > 0;
    let knows_goal = words.next()? > 0;
    let squares = words.next()? as usize;
    for range in &mut policy.ranges {
        *range =
            Range { low: words.next()? as i32, high: words.next()? as i32, was_missing: words.next()? > 0 };
    }
    policy.make_recipes();
    let mut numbers = words.map(f32::from_bits);
    let duel = Duel { games, ahead: numbers.next()? };
    let Prices { pace, agreement, length, usual_points, points_variance, is_race: _ } = &mut policy.prices;
    for price in [pace, agreement, length, usual_points, points_variance] {
        *price = numbers.next()?;
    }
    let progress = numbers.by_ref().take(squares).map(|progress| (!progress.is_nan()).then_some(progress));
    policy.chart = Arc::new(Chart { progress: progress.collect(), knows_goal });
    for weight in policy.actor.0.iter_mut().chain(&mut policy.critic.0[..]) {
        *weight = numbers.next()?;
    }
    numbers.next().is_none().then_some(Trained { key, policy, duel })
}

fn seal(bytes: &[u8], key: u64) -> [u8; 8] {
    let mut hasher = DefaultHasher::new();
    (bytes, key).hash(&mut hasher);
    hasher.finish().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Training;
    use crate::bots::trained::trainer::Trainer;
    use crate::check::Rules;
    use crate::compile::{Driver, Setup};
    use crate::engine::State;
    use crate::files::BuiltIns;

    #[test]
    fn a_bot_comes_back_whole_or_not_at_all() {
        let rules = Rules::open("pig", &BuiltIns).unwrap();
        let program = Program::new(&rules, None, &Setup::new(2, Driver::Trained)).unwrap();
        let mut trainer = Trainer::new(&program, Training::BRIEF, None);
        trainer.practise(&program, &State::new(&program).unwrap());
        let trained = Trained { key: 7, policy: trainer.policy, duel: Duel { games: 3, ahead: 1.5 } };
        let mut bytes = pack(&trained);
        let copy = unpack(&bytes, 7, &program).unwrap();
        assert_eq!(
            (copy.duel, copy.policy.prices, &copy.policy.ranges),
            (trained.duel, trained.policy.prices, &trained.policy.ranges)
        );
        assert!(
            copy.policy.actor.0 == trained.policy.actor.0 && copy.policy.critic.0 == trained.policy.critic.0
        );
        assert!(unpack(&bytes, 8, &program).is_none() && unpack(&bytes[1..], 7, &program).is_none());
        bytes[100] ^= 1;
        assert!(unpack(&bytes, 7, &program).is_none());
    }
}
