//! The things that a playtest compares.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::check::Rules;
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::track::Track;

/// About how many values of a wide range a sweep tries.
const STEPS_IN_A_SWEEP: i64 = 12;

/// A game on a track, with its options and seats.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    /// What tells it from the others.
    pub label: String,
    #[serde(with = "crate::wire")]
    pub program: Arc<Program>,
    /// Marks the second of two as what the first is measured from. Otherwise all are measured from the first.
    pub is_baseline: bool,
}

impl Version {
    /// Labelled with the game's title.
    pub fn new(rules: &Rules, track: Option<Arc<Track>>, setup: &Setup) -> Result<Self, Diagnostics> {
        Ok(Self {
            label: rules.title().to_owned(),
            program: Arc::new(Program::new(rules, track, setup)?),
            is_baseline: false,
        })
    }

    /// This version and another, each labelled with what differs. The other has the same seats, and those of this
    /// one's settings that its rules know, and then `settings`.
    pub fn against(
        self,
        rules: &Rules,
        track: Option<Arc<Track>>,
        settings: &[(String, i32)],
    ) -> Result<Vec<Self>, Diagnostics> {
        let mut setup = self.program.setup().clone();
        setup.settings.retain(|name, _| setting(rules, name).is_some());
        setup.settings.extend(settings.iter().cloned());
        let mut pair = [self, Self::new(rules, track, &setup)?];
        let facts = |version: &Self| {
            let program = &version.program;
            let mut facts = vec![Some(program.rules().title().to_owned())];
            facts.push(program.track().map(|track| track.name().to_owned()));
            facts.extend(settings.iter().map(|(name, _)| version.setting_in_words(name)));
            facts
        };
        let facts = pair.each_ref().map(facts);
        for (index, version) in pair.iter_mut().enumerate() {
            let own = facts[index].iter().zip(&facts[1 - index]).filter(|(own, other)| own != other);
            let own: Vec<&str> = own.filter_map(|(own, _)| own.as_deref()).collect();
            version.label = match own.is_empty() {
                true => format!("{} {}", version.label, ["A", "B"][index]),
                false => own.join(", "),
            };
        }
        Ok(pair.into())
    }

    /// The same game with every seat taken by `driver`.
    pub(super) fn driven_by(&self, driver: Driver) -> Result<Self, Diagnostics> {
        let mut setup = self.program.setup().clone();
        setup.seats.iter_mut().for_each(|seat| seat.driver = driver);
        let program = Program::new(self.program.rules(), self.program.track().cloned(), &setup)?;
        Ok(Self { program: Arc::new(program), ..self.clone() })
    }

    /// The bot that takes every seat, if one does.
    pub(super) fn driver(&self) -> Option<Driver> {
        let seats = &self.program.setup().seats;
        seats.first().map(|first| first.driver).filter(|first| seats.iter().all(|seat| seat.driver == *first))
    }

    /// Whether its rules are a variant of those of `other`, directly or not.
    pub fn extends(&self, other: &Self) -> bool {
        let others = other.program.rules().sources()[0].text();
        self.program.rules().sources()[1..].iter().any(|base| base.text() == others)
    }

    /// This version with each of these values of an option or a rule.
    pub fn sweep(&self, name: &str, values: &[i32]) -> Result<Vec<Self>, Diagnostics> {
        if values.len() > limits::VERSIONS {
            let error = Diagnostic::error(format!("a sweep can try {} values at most", limits::VERSIONS));
            return Err(error.hint("try fewer, and then look closer where it matters").into());
        }
        let with = |value: &i32| {
            let mut setup = self.program.setup().clone();
            setup.settings.insert(name.to_owned(), *value);
            let version = Self::new(self.program.rules(), self.program.track().cloned(), &setup)?;
            Ok(Self { label: version.setting_in_words(name).unwrap_or_default(), ..version })
        };
        values.iter().map(with).collect()
    }

    /// The values that a sweep tries: all of a short range, and the ends and round numbers of a long one.
    pub fn values_within(range: RangeInclusive<i32>) -> Vec<i32> {
        let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
        let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|step| step * 10i64.pow(power)));
        let step = steps.find(|step| (high - low) / step < STEPS_IN_A_SWEEP).unwrap_or(i64::MAX);
        let between =
            (low.div_euclid(step) + 1..).map(|index| index * step).take_while(|value| *value < high);
        let values = [low].into_iter().chain(between).chain((high > low).then_some(high));
        values.map(|value| value as i32).collect()
    }

    /// As `--set` takes it, such as "laps=2".
    fn setting_in_words(&self, name: &str) -> Option<String> {
        let (default, is_switch) = setting(self.program.rules(), name)?;
        let value = self.program.setup().settings.get(name).copied().unwrap_or(default);
        Some(if is_switch { format!("{name}={}", value != 0) } else { format!("{name}={value}") })
    }
}

/// The usual value of an option or a rule, and whether it is a switch.
fn setting(rules: &Rules, name: &str) -> Option<(i32, bool)> {
    let option = rules.model.options.iter().find(|option| option.name == name);
    let rule = || rules.model.rules.iter().find(|rule| rule.name == name);
    let option = option.map(|option| (option.default, option.bounds.is_none()));
    option.or_else(|| rule().map(|rule| (i32::from(!rule.optional), true)))
}
