//! A report as JSON. Scripts rely on these names, so they are spelt out here and never derived.

use serde_json::{Map, Value, json};

use super::{
    Estimate, FactorWins, Figure, Finding, HeatMap, Measure, Report, Skill, Subject, ValueWins, Verdict,
};
use crate::compile::Program;

/// Rises only if a field is taken away or changes its meaning.
const FORMAT: u32 = 1;

/// The first report, with the others under `compared`.
pub fn to_json(reports: &[Report]) -> String {
    let mut objects = reports.iter().map(object);
    let mut whole = Map::from_iter([("format".to_owned(), json!(FORMAT))]);
    whole.extend(objects.next().unwrap_or_default());
    whole.insert("compared".to_owned(), objects.collect());
    let people = reports.first().and_then(Report::people_beside);
    whole.extend(people.map(|people| ("people".to_owned(), people.to_json())));
    Value::Object(whole).to_string()
}

fn object(report: &Report) -> Map<String, Value> {
    let program = &report.program;
    let seeds =
        |numbers: &[u64]| numbers.iter().map(|number| report.seed_of_game(*number)).collect::<Value>();
    let range = report.length_range();
    let seats = program.setup().seats.iter().enumerate().map(|(index, seat)| {
        let names = json!({ "name": seat.name, "driver": seat.driver.to_string() });
        joined(names, figure("win_rate", report.figure(Measure::Seat(index))))
    });
    let general = report.figures.iter().filter_map(|it| Some((it.key.as_deref()?, figure("mean", Some(it)))));
    let choices =
        report.choices.iter().map(|choice| (&choice.name, choice.options.iter().cloned().collect::<Value>()));
    let object = json!({
        "label": report.label,
        "game": program.rules().title(),
        "track": program.track().map(|track| track.name()),
        "options": options(program),
        "seed": report.seed,
        "games": report.games,
        "finished": report.finished(),
        "stalled": seeds(&report.stalled),
        "faulted": seeds(&report.faulted),
        "no_winner": report.no_winner,
        "decisions": report.decisions,
        "rounds": joined(
            figure("mean", report.figure(Measure::Rounds)),
            json!({ "min": range.map(|it| it[0]), "median": range.map(|it| it[1]), "max": range.map(|it| it[2]) }),
        ),
        "seats": seats.collect::<Value>(),
        "grid": report.grid().into_iter().map(|place| figure("win_rate", Some(place))).collect::<Value>(),
        "figures": general.collect::<Value>(),
        "rules": report.rules.iter().map(|rule| (&rule.rule.name, rule.total())).collect::<Value>(),
        "choices": choices.collect::<Value>(),
        "squares": squares(report),
        "findings": report.findings.iter().map(finding).collect::<Value>(),
        "starts": report.factors.iter().map(|it| (&it.name, factor(it))).collect::<Value>(),
        "bots": skill(&report.skill),
    });
    if let Value::Object(object) = object { object } else { Map::new() }
}

pub(super) fn options(program: &Program) -> Value {
    let options = program.model().options.iter().zip(&program.options);
    options.map(|(option, value)| (&option.name, *value)).collect()
}

fn finding(finding: &Finding) -> Value {
    let [weaker, stronger] = finding.verdicts.map(|verdict| verdict.map(Verdict::word));
    json!({ "kind": finding.kind, "text": finding.text, "with_weaker_bots": weaker, "with_stronger_bots": stronger })
}

fn factor(factor: &FactorWins) -> Value {
    let value = |it: &ValueWins| {
        joined(json!({ "value": it.label, "starts": it.starts }), estimate("win_rate", Some(it.wins)))
    };
    json!({ "label": factor.label, "fair_share": factor.fair_share, "values": factor.values.iter().map(value).collect::<Value>() })
}

fn skill(skill: &Skill) -> Value {
    let trial = skill.trial.map(|(rival, games, ahead)| {
        joined(json!({ "against": rival.to_string(), "games": games }), estimate("ahead", Some(ahead)))
    });
    json!({ "text": skill.in_words, "tell_of_balance": skill.tells_of_balance, "match": trial })
}

fn joined(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

fn figure(key: &str, figure: Option<&Figure>) -> Value {
    let mut object = estimate(key, figure.map(|figure| figure.estimate));
    if let Some(difference) = figure.and_then(|figure| figure.difference) {
        object["difference"] = estimate("mean", Some(difference));
    }
    object
}

/// What is not known, or infinite, is `null`.
pub(super) fn estimate(key: &str, estimate: Option<Estimate>) -> Value {
    json!({ key: estimate.map(|it| it.value), "low": estimate.map(|it| it.low), "high": estimate.map(|it| it.high) })
}

fn squares(report: &Report) -> Value {
    let Some(track) = report.program.track() else { return Value::Null };
    let by_name = |map: &HeatMap| {
        let squares = track.squares().iter().zip(&map.counts).filter(|(_, count)| **count > 0);
        squares.map(|(square, count)| (&square.name, *count)).collect::<Value>()
    };
    let of = |subject: Subject| report.heat_map(&subject).map_or(json!({}), by_name);
    let rules = report.rules.iter().map(|rule| (&rule.rule.name, of(Subject::Rule(rule.rule.name.clone()))));
    json!({
        "stops": of(Subject::Stops),
        "traffic": of(Subject::Traffic),
        "blocked": of(Subject::Blocks),
        "overtakes": of(Subject::Overtakes),
        "retirements": of(Subject::Retirements),
        "rules": rules.collect::<Value>(),
    })
}
