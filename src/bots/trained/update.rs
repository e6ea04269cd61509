//! Learning from one game: each decision is credited with how much better things went than the critic expected.

use super::maths::ln;
use super::policy::{CRITIC_WEIGHTS, Policy, Thought, Weights};
use super::rewards::{Deeds, Ledger};
use super::scene::Agent;
use crate::engine::Position;

/// How far credit reaches back (λ): each decision passes this share of its surprise to the agent's one before.
/// The second of each is for a pure race, where progress pays at once and looking further back mostly adds noise.
const ACTOR_TRACE: [f32; 2] = [0.7, 0.5];
const CRITIC_TRACE: [f32; 2] = [0.8, 0.7];
/// The sizes of the steps at the start, for the main features, the others, the critic, and its leads.
const MAIN_STEP: f32 = 0.06;
const SIDE_STEP: f32 = 0.05;
const CRITIC_STEP: f32 = 0.08;
const LEAD_STEP: f32 = 0.002;
/// The share of those that is left at the end.
const LAST_BOLDNESS: f32 = 0.3;
/// How much greater the critic's step is for a context that is new.
const NOVELTY: f32 = 10.0;
/// The share of the greatest possible entropy that a choice is kept at, to begin with.
const OPENNESS: f32 = 0.3;
const CURIOSITY_STEP: f32 = 0.002;
/// A steady pull towards even chances. Without it an option that is always taken is never compared with the others
/// again, however badly it does.
const EVENNESS: f32 = 0.06;
/// In standard deviations.
const GREATEST_ADVANTAGE: f32 = 5.0;
const SMALLEST_GRADIENT: f32 = 0.005;

/// The decisions of the game in hand, and what is kept from game to game to size the steps.
pub(super) struct Learner {
    decisions: Vec<Decision>,
    contexts: Vec<u32>,
    leads: Vec<(u32, f32)>,
    slopes: Vec<Slope>,
    visits: Weights<CRITIC_WEIGHTS>,
    /// How many different contexts have been met, which says how much there is to learn.
    pub contexts_met: usize,
    sites: Vec<SiteRecord>,
}

struct Decision {
    site: usize,
    seat: usize,
    agent: Agent,
    deeds: Deeds,
    broad: usize,
    /// Where its parts of the learner's lists begin.
    contexts: usize,
    leads: usize,
    slopes: usize,
}

/// What more weight for a feature would do.
struct Slope {
    offset: u32,
    is_main: bool,
    /// To the logarithm of the chance of the option taken.
    taken: f32,
    /// To the entropy of the choice.
    entropy: f32,
    /// To the mean logarithm of all the options' chances.
    evenness: f32,
}

#[derive(Clone)]
struct SiteRecord {
    /// The mean square of its advantages, and how many there have been.
    spread: f32,
    count: f32,
    /// What trying other options is paid.
    curiosity: f32,
}

/// What followed a decision, for its agent.
#[derive(Clone, Copy)]
struct Sequel {
    earned: f32,
    expected: f32,
    /// What came of it, as the actor and the critic each reckon it.
    outcome: f32,
    far: f32,
    /// Nothing for the end of the game.
    round: Option<f32>,
}

impl Learner {
    pub fn new(sites: usize) -> Self {
        Self {
            decisions: Vec::new(),
            contexts: Vec::new(),
            leads: Vec::new(),
            slopes: Vec::new(),
            visits: Weights::filled(0.0),
            contexts_met: 0,
            sites: vec![SiteRecord { spread: 0.0, count: 0.0, curiosity: 0.0 }; sites],
        }
    }

    /// How many numbers the game in hand has taken.
    pub fn size(&self) -> usize {
        self.contexts.len() + 3 * self.slopes.len()
    }

    pub fn forget_game(&mut self) {
        self.decisions.clear();
        self.contexts.clear();
        self.leads.clear();
        self.slopes.clear();
    }

    /// `thought` holds the shares with which `taken` was drawn. `age` goes from 0 to 1 over the training.
    pub fn note(
        &mut self,
        policy: &Policy,
        thought: &Thought,
        taken: usize,
        (seat, agent): (usize, Agent),
        deeds: Deeds,
        age: f32,
    ) {
        let (notes, shares) = (&thought.notes, &thought.scores);
        let (contexts, leads, slopes) = (self.contexts.len(), self.leads.len(), self.slopes.len());
        self.decisions.push(Decision {
            site: notes.site,
            seat,
            agent,
            deeds,
            broad: policy.recipes[notes.site].broad,
            contexts,
            leads,
            slopes,
        });
        self.contexts.extend(&notes.contexts);
        self.leads.extend(policy.leads(notes));

        let surprise = |share: f32| ln(1.0 / share.max(1e-9));
        let entropy: f32 = shares.iter().map(|share| share * surprise(*share)).sum();
        let features = &notes.features.all;
        self.slopes.extend(features.iter().map(|it| Slope {
            offset: it.offset,
            is_main: it.is_main,
            taken: 0.0,
            entropy: 0.0,
            evenness: 0.0,
        }));
        for (option, (held, &share)) in notes.features.options().zip(shares).enumerate() {
            let to_taken = f32::from(u8::from(option == taken)) - share;
            let to_entropy = share * (surprise(share) - entropy);
            for &(at, amount) in held {
                let (slope, amount) =
                    (&mut self.slopes[slopes + at as usize], amount * features[at as usize].scale);
                slope.taken += amount * to_taken;
                slope.evenness += amount * (1.0 / shares.len() as f32 - share);
                slope.entropy += amount * to_entropy;
            }
        }

        // Curiosity rises and falls to keep the choice as open as it should be at this age.
        let wanted = OPENNESS * (1.0 - age);
        let curiosity = &mut self.sites[notes.site].curiosity;
        *curiosity = (*curiosity + CURIOSITY_STEP * (wanted - entropy / ln(shares.len().min(16) as f32)))
            .clamp(0.0, 2.0);
    }

    /// Goes backwards through the game that has ended at `position`. Gives the work that it took.
    pub fn learn(
        &mut self,
        policy: &mut Policy,
        ledger: &Ledger<'_>,
        position: Position<'_>,
        age: f32,
    ) -> usize {
        let prices = policy.prices;
        let boldness = 1.0 - (1.0 - LAST_BOLDNESS) * age;
        let traces = [ACTOR_TRACE, CRITIC_TRACE]
            .map(|[usual, in_a_race]| usual + prices.trust() * (in_a_race - usual));
        let mut sequels: Vec<Option<Sequel>> = vec![None; position.piece_count() + position.program.seats()];
        let mut work = 0;
        while let Some(decision) = self.decisions.pop() {
            let sequel = &mut sequels[match decision.agent {
                Agent::Piece(piece) => piece,
                Agent::Seat(seat) => position.piece_count() + seat,
            }];
            let next = sequel.unwrap_or_else(|| {
                let result = prices.of_result(position, decision.seat);
                let earned = prices.of_deeds(&ledger.deeds(decision.agent, position));
                Sequel { earned, expected: result, outcome: result, far: result, round: None }
            });
            let (earned, round) = (prices.of_deeds(&decision.deeds), Some(decision.deeds.game_rounds));
            // A round's decisions are parts of one move, and the critic knows little of a move that is half made.
            let [actor_trace, critic_trace] = if round == next.round { [1.0; 2] } else { traces };
            let outcome = next.earned - earned + next.expected + actor_trace * (next.outcome - next.expected);
            let far = next.earned - earned + next.expected + critic_trace * (next.far - next.expected);
            let expected = policy.value(&self.contexts[decision.contexts..], &self.leads[decision.leads..]);
            *sequel = Some(Sequel { earned, expected, outcome, far, round });

            self.teach_critic(policy, &decision, boldness * (far - expected));
            work += self.teach_actor(policy, &decision, outcome - expected, boldness, age);
            work += 20 + (self.contexts.len() - decision.contexts) / 2;
            self.contexts.truncate(decision.contexts);
            self.leads.truncate(decision.leads);
            self.slopes.truncate(decision.slopes);
        }
        work
    }

    fn teach_critic(&mut self, policy: &mut Policy, decision: &Decision, error: f32) {
        let contexts = &self.contexts[decision.contexts..];
        let step = CRITIC_STEP * error / contexts.len().max(8) as f32;
        for &context in contexts {
            let visits = self.visits.get_mut(context);
            self.contexts_met += usize::from(*visits == 0.0);
            *visits += 1.0;
            *policy.critic.get_mut(context) += step * (1.0 + NOVELTY / visits.sqrt());
        }
        let leads = &self.leads[decision.leads..];
        for &(key, size) in leads {
            *policy.critic.get_mut(key) += LEAD_STEP * error * size;
        }
    }

    fn teach_actor(
        &mut self,
        policy: &mut Policy,
        decision: &Decision,
        advantage: f32,
        boldness: f32,
        age: f32,
    ) -> usize {
        let site = &mut self.sites[decision.site];
        site.count = (site.count + 1.0).min(1000.0);
        site.spread += (advantage * advantage - site.spread) / site.count;
        let advantage =
            (advantage / (site.spread.sqrt() + 1e-6)).clamp(-GREATEST_ADVANTAGE, GREATEST_ADVANTAGE);
        let contexts = &self.contexts[decision.contexts..];
        let mut work = 0;
        for slope in &self.slopes[decision.slopes..] {
            let gradient = advantage * slope.taken
                + site.curiosity * slope.entropy
                + EVENNESS * (1.0 - 0.7 * age) * slope.evenness;
            if gradient.abs() < SMALLEST_GRADIENT {
                continue;
            }
            let contexts = if slope.is_main { contexts } else { &contexts[..decision.broad] };
            let rate = if slope.is_main { MAIN_STEP } else { SIDE_STEP };
            let step = boldness * rate * gradient / (contexts.len() as f32).sqrt();
            contexts
                .iter()
                .for_each(|context| *policy.actor.get_mut(context.wrapping_add(slope.offset)) += step);
            work += 2 + contexts.len() / 6;
        }
        work
    }
}
