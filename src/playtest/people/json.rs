//! People's figures as JSON. Scripts rely on these names, so they are spelt out here and never derived.

use serde_json::{Value, json};

use super::{Games, PeopleBeside};
use crate::playtest::Measure;
use crate::playtest::json::estimate;

impl PeopleBeside<'_> {
    pub(in crate::playtest) fn to_json(self) -> Value {
        let people = self.people;
        let wins = people.wins.iter().map(|wins| {
            let mut object = estimate("win_rate", Some(wins.share()));
            object["seats"] = json!(wins.seats);
            (wins.driver.to_string(), object)
        });
        let choices =
            people.choices.iter().map(|it| (&it.name, it.options.iter().cloned().collect::<Value>()));
        let left_out = people
            .left_out
            .iter()
            .map(|it| json!({ "save": it.name, "reason": it.reason.word(), "text": it.text }));
        let mut alone = self.group(&people.alone);
        alone["seats"] = self.wins_of(|measure| matches!(measure, Measure::Seat(_)));
        alone["grid"] = self.wins_of(|measure| matches!(measure, Measure::Grid(_)));
        let mut with_bots = self.group(&people.with_bots);
        with_bots["wins"] = wins.collect();
        json!({
            "games": people.games(),
            "alone": alone,
            "with_bots": with_bots,
            "choices": choices.collect::<Value>(),
            "differences": self.differences(),
            "left_out": left_out.collect::<Value>(),
        })
    }

    fn group(&self, games: &Games) -> Value {
        let figures = self
            .shared(games)
            .filter_map(|it| Some((it.key.as_deref()?, estimate("mean", games.figure(it.measure)))));
        json!({ "games": games.names.len(), "saves": games.names, "figures": figures.collect::<Value>() })
    }

    fn wins_of(&self, is_wanted: impl Fn(Measure) -> bool) -> Value {
        let alone = &self.people.alone;
        let measures = self.shared(alone).map(|figure| figure.measure).filter(|measure| is_wanted(*measure));
        measures.map(|measure| estimate("win_rate", alone.figure(measure))).collect()
    }
}
