//! Reads an `example`.

use super::Rule;
use super::reader::{Pair, Parts, Read, Reader, first_child, word};
use super::tree::{Example, ExampleLine, Feed, Pick};

impl Reader<'_> {
    pub fn example(&mut self, pair: Pair<'_>) -> Read<Example> {
        let mut parts = Parts::of(pair);
        let title = self.plain_text(parts.need(Rule::text))?;
        let from_setup = parts.has(Rule::k_setup);
        let mut example = Example { title, from_setup, players: None, track: None, lines: Vec::new() };
        for pair in parts.rest() {
            let parts = &mut Parts::of(pair.clone());
            match pair.as_rule() {
                Rule::players => example.players = Some(self.players(pair)?),
                Rule::track => example.track = self.label(parts)?,
                Rule::given => {
                    for mut setting in parts.all(Rule::setting).into_iter().map(Parts::of) {
                        let target = self.operand(setting.need(Rule::operand))?;
                        example
                            .lines
                            .push(ExampleLine::Given(target, self.chain(setting.need(Rule::chain))?));
                    }
                }
                Rule::feed => {
                    let feed = match first_child(pair).as_rule() {
                        Rule::k_rolls => Feed::Rolls,
                        Rule::k_draws => Feed::Draws,
                        _ => Feed::Picks,
                    };
                    for pick in parts.all(Rule::pick) {
                        example.lines.push(ExampleLine::Feed(feed, self.pick(pick)?));
                    }
                }
                Rule::expect => example.lines.push(match parts.take(Rule::pick) {
                    Some(pick) if parts.has(Rule::k_allowed) => ExampleLine::Allowed(self.pick(pick)?),
                    Some(pick) => ExampleLine::Forbidden(self.pick(pick)?, self.next_name(parts)),
                    None => ExampleLine::Expect(self.formula(parts.need(Rule::formula))?),
                }),
                _ => {}
            }
        }
        Ok(example)
    }

    fn pick(&self, pair: Pair<'_>) -> Read<Pick> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let name = self.literal(parts.need(Rule::literal))?;
        let with = parts.all(Rule::name).into_iter().zip(parts.all(Rule::literal));
        let with =
            with.map(|(tally, value)| Ok((word(&tally), self.literal(value)?))).collect::<Read<_>>()?;
        Ok(Pick { name, with, span })
    }

    fn literal(&self, pair: Pair<'_>) -> Read<String> {
        let first = first_child(pair.clone());
        match first.as_rule() {
            Rule::signed => Ok(self.signed(first)?.to_string()),
            Rule::text => Ok(self.plain_text(first)?.text),
            Rule::word => Ok(word(&first)),
            _ => {
                let items = Parts::of(pair).all(Rule::simple).into_iter().map(|item| self.literal(item));
                Ok(format!("[{}]", items.collect::<Read<Vec<_>>>()?.join(", ")))
            }
        }
    }
}
