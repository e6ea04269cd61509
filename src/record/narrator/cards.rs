//! Tells of cards that change piles, several in one line, and with a cover for those who did not see them.

use super::Narrator;
use crate::diagnostic::words;
use crate::engine::{Chance, Position};
use crate::record::log::{Detail, Entry, Line, LineKind, Secret};
use crate::syntax::tree::Visibility;

const CARDS_IN_A_LINE: usize = 500;

#[derive(Clone, Debug)]
pub(super) struct CardRun {
    drawn: bool,
    from: Option<usize>,
    into: Option<usize>,
    cards: Vec<i32>,
    line: Line,
}

impl CardRun {
    /// Whether the chance event in hand draws one more of these.
    pub fn goes_on_with(&self, chance: Option<Chance>) -> bool {
        self.drawn && self.from.is_some_and(|from| chance == Some(Chance::Draw { from, into: self.into }))
    }
}

impl Narrator {
    pub(super) fn card_passed(
        &mut self,
        drawn: bool,
        card: i32,
        from: Option<usize>,
        into: Option<usize>,
        position: Position<'_>,
    ) {
        match &mut self.at.cards {
            Some(run)
                if (run.drawn, run.from, run.into) == (drawn, from, into)
                    && run.cards.len() < CARDS_IN_A_LINE =>
            {
                run.cards.push(card)
            }
            _ => {
                self.tell_cards(position);
                self.at.cards = Some(CardRun {
                    drawn,
                    from,
                    into,
                    cards: vec![card],
                    line: self.line(LineKind::Cards, String::new(), position),
                });
            }
        }
    }

    pub(super) fn tell_cards(&mut self, position: Position<'_>) {
        let Some(CardRun { drawn, from, into, cards, line }) = self.at.cards.take() else { return };
        let Some(either) = from.or(into) else { return };
        let labels: Vec<String> =
            cards.iter().map(|card| position.show(*card, &position.card_type(either), None)).collect();
        let sentence = |what: String| card_sentence(drawn, from, into, &what, &line, position);
        // The cards that a player has chosen in secret need no line of their own when this one names them.
        let is_own_choice = |entry: &mut Entry| entry.line.kind == LineKind::Choice && entry.secret.is_some();
        if !drawn && self.entries.len() > self.at.entries {
            self.entries.pop_if(is_own_choice);
        }
        let piles = &position.program.tables.piles;
        // A card that comes from the box or goes there is face up.
        let concealed =
            |pile: Option<usize>| pile.is_some_and(|pile| piles[pile].visibility != Visibility::Open);
        let secret = (concealed(from) && concealed(into)).then(|| Secret {
            known_to: [from, into].map(|pile| {
                pile.map(|pile| &piles[pile]).filter(|pile| pile.visibility == Visibility::Secret)?.seat
            }),
            cover: Some(sentence(words::count(cards.len(), "card"))),
        });
        let text = sentence(words::join_some(&labels, "and"));
        self.add(Line { text, detail: Detail::Cards(labels), ..line }, secret);
    }
}

/// Such as "Red puts 8 into the discards", leaving out the hand of whoever does it.
fn card_sentence(
    drawn: bool,
    from: Option<usize>,
    into: Option<usize>,
    what: &str,
    line: &Line,
    position: Position<'_>,
) -> String {
    let tables = &position.program.tables;
    let is_own_hand = |pile: &usize| {
        line.seat.is_some() && tables.piles[*pile].seat == line.seat && tables.piles[*pile].piece.is_none()
    };
    let mention = |word: &str, pile: Option<usize>, may_omit: bool| {
        let pile = pile.filter(|pile| !(may_omit && is_own_hand(pile)));
        pile.map(|pile| format!(" {word} {}", position.pile_name(pile))).unwrap_or_default()
    };
    let places = mention("from", from, !drawn && into.is_some()) + &mention("into", into, drawn);
    let (does, done) = match into {
        _ if drawn => ("draws", "Drawn"),
        Some(_) => ("puts", "Put"),
        None => ("removes", "Removed"),
    };
    let who = line
        .piece
        .map(|piece| &tables.pieces[piece].name)
        .or(line.seat.map(|seat| &position.program.setup.seats[seat].name));
    who.map_or_else(|| format!("{done}{places}: {what}."), |who| format!("{who} {does} {what}{places}."))
}
