//! Tells of cards that change piles, several in one line, and with a cover for those who did not see them.

use super::Narrator;
use crate::compile::op::{End, Op};
use crate::diagnostic::words;
use crate::engine::{Chance, Keeper, Position};
use crate::record::log::{Detail, Line, LineKind, Secret};
use crate::syntax::tree::Visibility;

const CARDS_IN_A_LINE: usize = 500;

#[derive(Clone, Debug)]
pub(super) struct CardRun {
    drawn: bool,
    from: Option<usize>,
    into: Option<usize>,
    /// The ends of those two piles.
    ends: [End; 2],
    cards: Vec<i32>,
    /// The lines that the players read. A secret rule that fires ends the referee's line, and they must not learn
    /// from theirs whether one did. So theirs ends wherever one could have.
    stretches: Vec<Stretch>,
    is_stretch_over: bool,
}

#[derive(Clone, Debug)]
struct Stretch {
    /// Where its cards begin among those of the run.
    first: usize,
    line: Line,
    /// Who knows the value that named its cards.
    named_by: Keeper,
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
        let ends = match position.program.code[position.at] {
            Op::Draw { from_end, into_end, .. } => [from_end, into_end],
            Op::Put { end, .. } => [End::Top, end],
            _ => [End::Top; 2],
        };
        let goes_on = |run: &CardRun| {
            (run.drawn, run.from, run.into, run.ends) == (drawn, from, into, ends)
                && run.cards.len() < CARDS_IN_A_LINE
        };
        if !self.at.cards.as_ref().is_some_and(goes_on) {
            self.tell_cards(position);
        }
        let new = || CardRun {
            drawn,
            from,
            into,
            ends,
            cards: Vec::new(),
            stretches: Vec::new(),
            is_stretch_over: true,
        };
        let mut run = self.at.cards.take().unwrap_or_else(new);
        let named_by = if from.is_none() { position.reading() } else { Keeper::Everyone };
        if run.is_stretch_over || run.stretches.last().is_some_and(|last| last.named_by != named_by) {
            let line = self.line(LineKind::Cards, String::new(), position);
            run.stretches.push(Stretch { first: run.cards.len(), line, named_by });
            run.is_stretch_over = false;
        }
        run.cards.push(card);
        self.at.cards = Some(run);
    }

    pub(super) fn end_players_line(&mut self) {
        if let Some(run) = &mut self.at.cards {
            run.is_stretch_over = true;
        }
    }

    pub(super) fn tell_cards(&mut self, position: Position<'_>) {
        let Some(run) = self.at.cards.take() else { return };
        // The cards that a player has chosen in secret need no line of their own when this one names them.
        let is_last = |entry: &mut usize| *entry + 1 == self.entries.len() && *entry >= self.at.entries;
        if !run.drawn && self.at.cards_chosen.take_if(is_last).is_some() {
            self.entries.pop();
        }
        let (whole, secret) = run.told(&run.stretches[0], &run.cards, position);
        if run.stretches.len() == 1 {
            return self.add(whole, secret);
        }
        self.add(whole, Some(Secret::of(None)));
        let ends = run.stretches[1..].iter().map(|next| next.first).chain([run.cards.len()]);
        for (stretch, end) in run.stretches.iter().zip(ends) {
            let (line, secret) = run.told(stretch, &run.cards[stretch.first..end], position);
            self.add(line, secret);
            self.last_entry().into_iter().for_each(|entry| entry.is_for_players = true);
        }
    }
}

impl CardRun {
    /// The line for some of its cards, and what those who did not see them read instead.
    fn told(&self, stretch: &Stretch, cards: &[i32], position: Position<'_>) -> (Line, Option<Secret>) {
        let &Self { from, into, .. } = self;
        let card_type = position.card_type(from.or(into).unwrap_or_default());
        let labels: Vec<String> = cards.iter().map(|card| position.show(*card, &card_type, None)).collect();
        let sentence = |what: String| card_sentence(self, &what, &stretch.line, position);
        let sees = |pile: usize| match &position.program.tables.piles[pile] {
            pile if pile.visibility == Visibility::Secret => pile.seat.map_or(Keeper::Nobody, Keeper::Seat),
            pile if pile.visibility == Visibility::Hidden => Keeper::Nobody,
            _ => Keeper::Everyone,
        };
        // A card that goes to the box is face up.
        let keepers = [from.map_or(stretch.named_by, sees), into.map_or(Keeper::Everyone, sees)];
        let secret = keepers.iter().all(|keeper| keeper.is_lasting()).then(|| Secret {
            known_to: keepers.map(Keeper::seat),
            cover: Some(sentence(words::count(cards.len(), "card"))),
        });
        let text = sentence(words::join_some(&labels, "and"));
        (Line { text, detail: Detail::Cards(labels), ..stretch.line.clone() }, secret)
    }
}

/// Such as "Red puts 8 into the discards", leaving out the hand of whoever does it.
fn card_sentence(
    &CardRun { drawn, from, into, ends, .. }: &CardRun,
    what: &str,
    line: &Line,
    position: Position<'_>,
) -> String {
    let tables = &position.program.tables;
    let is_own_hand = |pile: &usize| {
        line.seat.is_some() && tables.piles[*pile].seat == line.seat && tables.piles[*pile].piece.is_none()
    };
    let mention = |word: &str, pile: Option<usize>, end: End, may_omit: bool| {
        let pile = pile.filter(|pile| !(may_omit && end == End::Top && is_own_hand(pile)));
        let word = match (end, word) {
            (End::Top, word) => word,
            (End::Bottom, "from") => "from the bottom of",
            (End::Bottom, _) => "under",
        };
        pile.map(|pile| format!(" {word} {}", position.pile_name(pile))).unwrap_or_default()
    };
    let places =
        mention("from", from, ends[0], !drawn && into.is_some()) + &mention("into", into, ends[1], drawn);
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
