//! Reads an `example`.

use super::Rule;
use super::nodes::Node;
use super::reader::{Fillers, Parts, Read, Reader, Readers, word};
use super::tree::{Example, ExampleLine, Feed, Pick};

pub(super) const EXAMPLE_LINES: Fillers<Example> = &[
    (Rule::players, |this, parts, example| {
        example.players = Some(this.players(parts)?);
        Ok(())
    }),
    (Rule::track, |this, parts, example| {
        example.track = this.label(parts)?;
        Ok(())
    }),
    (Rule::given, Reader::given),
    (Rule::rolls, |this, parts, example| this.feed(Feed::Rolls, parts, example)),
    (Rule::draws, |this, parts, example| this.feed(Feed::Draws, parts, example)),
    (Rule::picks, |this, parts, example| this.feed(Feed::Picks, parts, example)),
    (Rule::expect, Reader::expect),
];

const LITERALS: Readers<String> = &[
    (Rule::signed, |this, parts| Ok(this.signed(parts.whole)?.to_string())),
    (Rule::text, |this, parts| Ok(this.plain_text(parts.whole)?.text)),
    (Rule::word, |_, parts| Ok(word(parts.whole))),
];

impl Reader {
    pub fn example(&mut self, parts: &mut Parts<'_>) -> Read<Example> {
        let title = self.plain_text(parts.need(Rule::text))?;
        let from_setup = parts.has(Rule::k_setup);
        let mut example = Example { title, from_setup, players: None, track: None, lines: Vec::new() };
        self.fill(EXAMPLE_LINES, parts, &mut example)?;
        Ok(example)
    }

    fn given(&mut self, parts: &mut Parts<'_>, example: &mut Example) -> Read<()> {
        for mut setting in parts.all(Rule::setting).into_iter().map(Parts::of) {
            let target = self.operand(setting.need(Rule::operand))?;
            example.lines.push(ExampleLine::Given(target, self.chain(setting.need(Rule::chain))?));
        }
        Ok(())
    }

    fn feed(&mut self, feed: Feed, parts: &mut Parts<'_>, example: &mut Example) -> Read<()> {
        for pick in parts.all(Rule::pick) {
            example.lines.push(ExampleLine::Feed(feed, self.pick(pick)?));
        }
        Ok(())
    }

    fn expect(&mut self, parts: &mut Parts<'_>, example: &mut Example) -> Read<()> {
        example.lines.push(match parts.take(Rule::pick) {
            Some(pick) if parts.has(Rule::k_allowed) => ExampleLine::Allowed(self.pick(pick)?),
            Some(pick) => ExampleLine::Forbidden(self.pick(pick)?, self.next_name(parts)),
            None => ExampleLine::Expect(self.formula(parts.need(Rule::formula))?),
        });
        Ok(())
    }

    fn pick(&mut self, node: Node<'_>) -> Read<Pick> {
        let span = node.span();
        let mut parts = Parts::of(node);
        let name = self.literal(parts.need(Rule::literal))?;
        let with = parts.all(Rule::name).into_iter().zip(parts.all(Rule::literal));
        let with = with.map(|(tally, value)| Ok((word(tally), self.literal(value)?))).collect::<Read<_>>()?;
        Ok(Pick { name, with, span })
    }

    fn literal(&mut self, node: Node<'_>) -> Read<String> {
        let first = node.first_child();
        if first.rule() != Rule::open_bracket {
            return self.read(LITERALS, first);
        }
        let items = Parts::of(node).all(Rule::simple).into_iter().map(|item| self.literal(item));
        Ok(format!("[{}]", items.collect::<Read<Vec<_>>>()?.join(", ")))
    }
}
