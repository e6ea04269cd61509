//! Notes everything that was dealt or chosen at the start of a game, to see later which of it goes with winning.

use serde::{Deserialize, Serialize};

use super::race::Race;
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::op::Op;
use crate::engine::Position;
use crate::syntax::tree::Holder;

const MOST_FACTORS: usize = 64;
/// A pile of more kinds of card than this is only looked at as a whole.
const MOST_KINDS_OF_CARD: usize = 32;
/// The value that everyone holds, whose wins are the fair share.
pub(super) const ANY: i32 = i32::MAX;

/// Something in which the players may differ at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Factor {
    FirstMover,
    /// The same for each race of a game of several, in which taking turns to begin can hide it.
    FirstInRace,
    /// Which of the pieces that nobody owns it is.
    Racer,
    /// Which kind of piece it is, or which row it was made for. The value is the first piece like it.
    Role,
    Field(usize),
    /// A number field again, as the highest, the lowest or neither.
    FieldRank(usize),
    /// What was chosen there during the set-up.
    Choice(usize),
    /// Each card that one's own pile holds.
    Cards(usize),
    /// The sum of a column over that pile, as a rank.
    PileRank {
        pile: usize,
        column: usize,
    },
    /// Where there is no grid.
    Square,
}

/// How those who began one game with one value did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Holding {
    pub factor: usize,
    pub value: i32,
    pub holders: u32,
    pub winners: u32,
    /// Whether a win is the game's, and so split among all its winners.
    pub is_split: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entrant {
    Seat(usize),
    /// One of several of a seat, which wins if it is a winner's best.
    Piece(usize),
    /// One that nobody owns, which wins if it ends ahead of all.
    Racer(usize),
}

pub(super) struct Starts {
    factors: Vec<Factor>,
    /// Each a factor, a value, and who has it.
    entries: Vec<(usize, i32, Entrant)>,
    /// The same for the latest picks in set-ups.
    picks: Vec<(usize, i32, Entrant)>,
    /// Whether the first round has begun, and nobody has acted in it yet.
    pub awaits_first_mover: bool,
    /// Whether a race that counts has ended, so that its start stands for the game's.
    is_settled: bool,
    /// The seat that acted first in the race in hand.
    opener: Option<usize>,
    /// The game's races so far that somebody has finished, and how many of them their opener won.
    races: u32,
    won_by_opener: u32,
}

impl Factor {
    /// Those that may apply to a program. Of two that say the same, the earlier is the one to name.
    pub fn all(program: &Program) -> Vec<Self> {
        let model = program.model();
        let mut all = vec![Self::FirstMover];
        all.extend(
            program.code.iter().any(|op| matches!(op, Op::NextRace { .. })).then_some(Self::FirstInRace),
        );
        all.extend(program.track().map(|_| [Self::Racer, Self::Role]).into_iter().flatten());
        let is_personal = |holder| matches!(holder, Holder::Piece | Holder::Player);
        let is_plain =
            |ty: &Type| matches!(ty, Type::Number | Type::Truth | Type::Text | Type::Row(_) | Type::Die(_));
        let mut fields: Vec<usize> = (0..model.fields.len()).collect();
        fields.retain(|field| is_personal(model.fields[*field].holder) && is_plain(&model.fields[*field].ty));
        fields.sort_by_key(|field| {
            (model.fields[*field].ty == Type::Number, model.fields[*field].label.is_none())
        });
        for field in fields {
            all.push(Self::Field(field));
            all.extend((model.fields[field].ty == Type::Number).then_some(Self::FieldRank(field)));
        }
        for (index, pile) in model.piles.iter().enumerate().filter(|(_, pile)| is_personal(pile.holder)) {
            let table = &model.tables[pile.table];
            all.extend((table.rows.len() <= MOST_KINDS_OF_CARD).then_some(Self::Cards(index)));
            let counts_copies = |column| {
                model.piles.iter().any(|it| {
                    it.table == pile.table && it.by.as_ref().is_some_and(|by| by.columns().contains(&column))
                })
            };
            let is_worth =
                |column: &usize| table.columns[*column].ty == Type::Number && !counts_copies(*column);
            all.extend(
                (0..table.columns.len()).find(is_worth).map(|column| Self::PileRank { pile: index, column }),
            );
        }
        let choices = program.tables.choices.iter().enumerate();
        all.extend(choices.filter(|(_, choice)| is_plain(&choice.ty)).map(|(index, _)| Self::Choice(index)));
        all.truncate(MOST_FACTORS);
        all.extend(program.track().map(|_| Self::Square));
        all
    }
}

impl Starts {
    pub fn new(program: &Program) -> Self {
        let factors = Factor::all(program);
        Self {
            factors,
            entries: Vec::new(),
            picks: Vec::new(),
            awaits_first_mover: false,
            is_settled: false,
            opener: None,
            races: 0,
            won_by_opener: 0,
        }
    }

    pub fn begin_game(&mut self) {
        self.entries.clear();
        self.picks.clear();
        self.awaits_first_mover = false;
        self.is_settled = false;
        self.opener = None;
        self.races = 0;
        self.won_by_opener = 0;
    }

    pub fn end_race(&mut self, was_qualifying: bool, race: &Race, position: Position<'_>) {
        self.is_settled |= !was_qualifying && !self.entries.is_empty();
        self.awaits_first_mover = false;
        if let Some((opener, winner)) = self.opener.take().zip(race.first_home()).filter(|_| !was_qualifying)
        {
            self.races += 1;
            self.won_by_opener += u32::from(position.owner(winner) == Some(opener));
        }
    }

    #[cold]
    pub fn chose_in_setup(&mut self, choice: usize, option: i32, position: Position<'_>) {
        let Some(factor) = self.factors.iter().position(|factor| *factor == Factor::Choice(choice)) else {
            return;
        };
        let site = &position.program.tables.choices[choice];
        let seat = Entrant::Seat(position.get(site.seat) as usize);
        let who =
            site.piece.and_then(|piece| entrant(position.get(piece) as usize, position)).unwrap_or(seat);
        self.picks.retain(|(other, _, by)| (*other, *by) != (factor, who));
        self.picks.push((factor, option, who));
    }

    /// Notes whoever is acting, unless all act at once.
    #[cold]
    pub fn acted(&mut self, position: Position<'_>) {
        if let Some(seat) =
            position.acting_seat().filter(|_| position.get(position.program.layout.branch) == NONE)
        {
            self.awaits_first_mover = false;
            self.opener = Some(seat);
            if self.is_settled {
                return;
            }
            self.entries.push((0, 1, Entrant::Seat(seat)));
            self.entries.extend((0..position.program.seats()).map(|seat| (0, ANY, Entrant::Seat(seat))));
        }
    }

    /// At the first round of a race.
    #[inline(never)]
    pub fn take_stock(&mut self, race: &Race, position: Position<'_>) {
        self.awaits_first_mover = true;
        if self.is_settled {
            return;
        }
        self.entries.clear();
        for index in 0..self.factors.len() {
            let first = self.entries.len();
            self.note(index, race, position);
            let entries = &mut self.entries;
            if matches!(self.factors[index], Factor::FieldRank(_) | Factor::PileRank { .. }) {
                rank(entries, first);
            }
            for at in first..entries.len() {
                if at == first || entries[at].2 != entries[at - 1].2 {
                    entries.push((index, ANY, entries[at].2));
                }
            }
        }
    }

    fn note(&mut self, index: usize, race: &Race, position: Position<'_>) {
        let (program, model) = (position.program, position.program.model());
        let pieces =
            || (0..position.piece_count()).filter_map(|piece| Some((piece, entrant(piece, position)?)));
        let holders = |holder| {
            let seats = (0..program.seats()).map(|seat| (seat, Entrant::Seat(seat)));
            pieces()
                .filter(move |_| holder == Holder::Piece)
                .chain(seats.filter(move |_| holder == Holder::Player))
        };
        let mut add = |value: i32, who| self.entries.push((index, value.min(ANY - 1), who));
        match self.factors[index] {
            Factor::FirstMover | Factor::FirstInRace => {}
            Factor::Racer => {
                let racers = (0..position.piece_count())
                    .filter(|it| position.owner(*it).is_none() && position.square(*it).is_some());
                racers.for_each(|piece| add(piece as i32, Entrant::Racer(piece)));
            }
            Factor::Role => {
                let all = &program.tables.pieces;
                let first_like = |piece: usize| {
                    all.iter().position(|it| (it.kind, it.row) == (all[piece].kind, all[piece].row))
                };
                pieces().for_each(|(piece, who)| add(first_like(piece).unwrap_or(piece) as i32, who));
            }
            Factor::Field(field) | Factor::FieldRank(field) => {
                let values = holders(model.fields[field].holder)
                    .map(|(of, who)| (position.get(program.layout.fields[field].plus(of)), who));
                values.filter(|(value, _)| *value != NONE).for_each(|(value, who)| add(value, who));
            }
            Factor::Choice(_) => {
                self.picks.iter().filter(|pick| pick.0 == index).for_each(|pick| add(pick.1, pick.2))
            }
            Factor::Cards(pile) => {
                for (of, who) in holders(model.piles[pile].holder) {
                    let counts = (0..).zip(position.counts(program.layout.first_pile[pile] + of));
                    counts.filter(|(_, count)| **count > 0).for_each(|(card, _)| add(card, who));
                }
            }
            Factor::PileRank { pile, column } => {
                let cells = &program.tables.cells[model.piles[pile].table.index()][column];
                for (of, who) in holders(model.piles[pile].holder) {
                    let cards = position.counts(program.layout.first_pile[pile] + of).iter().zip(cells);
                    let worths = cards
                        .filter(|(_, cell)| **cell != NONE)
                        .map(|(count, cell)| count.saturating_mul(*cell));
                    add(worths.fold(0, i32::saturating_add), who);
                }
            }
            Factor::Square if race.grid().is_empty() => {
                pieces()
                    .filter_map(|(piece, who)| Some((position.square(piece)?, who)))
                    .for_each(|(square, who)| add(square.0 as i32, who));
            }
            Factor::Square => {}
        }
    }

    /// Sums up a game that is over, after its race has been.
    pub fn holdings(&mut self, race: &Race, position: Position<'_>) -> Vec<Holding> {
        self.end_race(false, race, position);
        let best = race.best_starter(position);
        let has_won = |who| match who {
            Entrant::Seat(seat) => position.has_won(seat),
            Entrant::Piece(piece) => race.has_won(piece),
            Entrant::Racer(piece) => best == Some(piece),
        };
        self.entries.sort_unstable_by_key(|(factor, value, _)| (*factor, *value));
        let alike = self.entries.chunk_by(|one, next| (one.0, one.1) == (next.0, next.1));
        let holding = |alike: &[(usize, i32, Entrant)]| Holding {
            factor: alike[0].0,
            value: alike[0].1,
            holders: alike.len() as u32,
            winners: alike.iter().filter(|(.., who)| has_won(*who)).count() as u32,
            is_split: !matches!(alike[0].2, Entrant::Racer(_)),
        };
        alike.map(holding).chain(self.race_holdings(position.program.seats())).collect()
    }

    fn race_holdings(&self, seats: usize) -> impl Iterator<Item = Holding> {
        let factor = self.factors.iter().position(|it| *it == Factor::FirstInRace).filter(|_| self.races > 0);
        let counts = [(1, self.races, self.won_by_opener), (ANY, self.races * seats as u32, self.races)];
        counts.into_iter().filter_map(move |(value, holders, winners)| {
            Some(Holding { factor: factor?, value, holders, winners, is_split: false })
        })
    }
}

/// A seat's only piece stands for the seat. Of several, only those on the board can win.
fn entrant(piece: usize, position: Position<'_>) -> Option<Entrant> {
    let seat = position.owner(piece)?;
    let is_alone =
        (0..position.piece_count()).all(|other| other == piece || position.owner(other) != Some(seat));
    if is_alone { Some(Entrant::Seat(seat)) } else { position.square(piece).map(|_| Entrant::Piece(piece)) }
}

/// Turns the values from `first` on into 1 for the highest, −1 for the lowest and 0 between. If all are equal it drops them.
fn rank(entries: &mut Vec<(usize, i32, Entrant)>, first: usize) {
    let values = || entries[first..].iter().map(|(_, value, _)| *value);
    let (lowest, highest) = (values().min(), values().max());
    if lowest == highest {
        return entries.truncate(first);
    }
    for (_, value, _) in &mut entries[first..] {
        *value = i32::from(Some(*value) == highest) - i32::from(Some(*value) == lowest);
    }
}
