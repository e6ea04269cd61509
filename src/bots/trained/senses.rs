//! Finds in a program all the signals that each of its choices might depend on.

use std::collections::BTreeMap;

use super::maths::{key_of, mix};
use super::signals::{PilePart, Reading, Role, Signal, Source, Whose};
use super::stock::Stock;
use super::tables::TableFacts;
use super::terrain::Terrain;
use crate::check::types::Type;
use crate::compile::Program;
use crate::compile::op::{Op, Slot};
use crate::compile::program::{Choice, Name};
use crate::syntax::tree::{Holder, Visibility};

/// These keep a decision cheap in a game with very many fields, names or kinds of card.
const MOST_SIGNALS: usize = 120;
const MOST_NAMES: usize = 10;
const MOST_COUNTED_ROWS: usize = 16;

/// All that a learner can see of one program.
#[derive(Debug)]
pub(super) struct Senses {
    pub terrain: Terrain,
    pub tables: Vec<TableFacts>,
    pub stock: Stock,
    /// Those of the whole game, and then the names of each choice.
    pub signals: Vec<Signal>,
    /// One for each choice.
    pub sites: Vec<Site>,
    /// The numbers of each piece, each player and each square, with their keys.
    pub piece_fields: Vec<(u32, Slot)>,
    pub player_fields: Vec<(u32, Slot)>,
    pub square_fields: Vec<(u32, Slot)>,
}

#[derive(Debug)]
pub(super) struct Site {
    pub key: u32,
    /// Positions in `Senses::signals`, the likeliest to matter first.
    pub signals: Vec<usize>,
}

impl Senses {
    pub fn new(program: &Program) -> Self {
        let numbers = |holder| {
            let fields = program.model().fields.iter().zip(&program.layout.fields);
            let fields =
                fields.filter(|(it, _)| it.holder == holder && matches!(it.ty, Type::Number | Type::Truth));
            fields.map(|(field, column)| (key_of(&["field", &field.name]), *column)).take(4).collect()
        };
        let tables = TableFacts::of_all(program);
        let mut senses = Self {
            terrain: Terrain::new(program),
            stock: Stock::new(program, &tables),
            tables,
            signals: Vec::new(),
            sites: Vec::new(),
            piece_fields: numbers(Holder::Piece),
            player_fields: numbers(Holder::Player),
            square_fields: numbers(Holder::Square),
        };
        senses.add_whereabouts(program);
        senses.add_differences(program);
        senses.add_fields(program);
        senses.add_piles(program);
        senses.signals.truncate(MOST_SIGNALS);
        let shared = senses.signals.len();
        let mut namesakes = BTreeMap::new();
        for choice in &program.tables.choices {
            let name = key_of(&[&choice.subject, &choice.action]);
            let key = mix(name, *namesakes.entry(name).and_modify(|earlier| *earlier += 1).or_insert(0));
            let first = senses.signals.len();
            senses.add_names(program, choice, key);
            senses.signals.truncate(first + MOST_NAMES);
            senses
                .sites
                .push(Site { key, signals: (first..senses.signals.len()).chain(0..shared).collect() });
        }
        senses
    }

    fn add(&mut self, name: &[&str], source: Source, role: Role) {
        self.signals.push(Signal { key: key_of(name), source, role });
    }

    fn add_whereabouts(&mut self, program: &Program) {
        let slot = |column, whose| Source::Slot { column, whose, reading: Reading::AsItIs };
        // In a race each seat would get habits of its own by luck, and a playtest would blame them on the rules.
        if !self.terrain.has_distances() {
            self.add(&["seat"], Source::Seat, Role::Case);
        }
        self.add(&["round"], slot(program.layout.round, Whose::Game), Role::Amount);
        self.add(&["kind"], Source::Kind, Role::Own);
        self.add(&["square"], Source::Square, Role::Square);
        self.add(&["area"], Source::Area, Role::Area);
        self.add(&["marks"], Source::MarksHere, Role::Case);
        if self.terrain.has_distances() {
            self.add(&["distance"], Source::Distance, Role::Distance);
            self.add(&["laps"], slot(program.layout.laps, Whose::Piece), Role::Amount);
            self.add(&["outlook"], Source::Outlook, Role::Case);
            self.add(&["standing"], Source::Standing, Role::Amount);
            self.add(&["lead"], Source::RaceLead, Role::Lead);
            self.add(&["ahead"], Source::GapAhead, Role::Amount);
            self.add(&["behind"], Source::GapBehind, Role::Amount);
        }
        if self.terrain.is_map() {
            self.add(&["offset"], Source::RivalOffset, Role::Case);
            self.add(&["shape"], Source::RivalShape, Role::Rival);
        }
    }

    /// Where the rules compare two numbers of one piece, as in `car.laps >= car.due`, their difference matters.
    fn add_differences(&mut self, program: &Program) {
        let fields = program.model().fields.iter().zip(&program.layout.fields);
        let fields = fields.filter(|(field, _)| field.holder == Holder::Piece && field.ty == Type::Number);
        let mut names: BTreeMap<Slot, &str> = fields.map(|(field, column)| (*column, &*field.name)).collect();
        names.extend([(program.layout.laps, "laps"), (program.layout.distance, "distance")]);
        let mut pairs: Vec<[Slot; 2]> = program.code.windows(3).filter_map(compared_columns).collect();
        pairs.sort_unstable();
        pairs.dedup();
        for pair in pairs {
            if let [Some(one), Some(other)] = pair.map(|column| names.get(&column)) {
                self.add(&["difference", one, other], Source::Difference(pair), Role::Own);
            }
        }
    }

    fn add_fields(&mut self, program: &Program) {
        let is_road = self.terrain.has_distances();
        for (field, &column) in program.model().fields.iter().zip(&program.layout.fields) {
            // A list has its length in its column.
            let reading =
                if field.ty.is_temporary() { Some(Reading::AsItIs) } else { Reading::of(&field.ty) };
            let Some(reading) = reading else { continue };
            let (name, is_number) = (&*field.name, field.ty == Type::Number);
            let of = |whose| Source::Slot { column, whose, reading };
            match field.holder {
                Holder::Piece => self.add(&["piece", name], of(Whose::Piece), Role::Own),
                Holder::Player => self.add(&["player", name], of(Whose::Player), Role::Own),
                Holder::State => self.add(&["game", name], of(Whose::Game), Role::Own),
                Holder::Square => {}
            }
            if field.holder == Holder::Piece && is_number && !is_road {
                self.add(&["rival piece", name], of(Whose::RivalPiece), Role::Rival);
                self.add(&["piece lead", name], Source::PieceLead(column), Role::Lead);
            }
            if field.holder == Holder::Player && is_number {
                self.add(&["player lead", name], Source::PlayerLead(column), Role::Lead);
                if !is_road {
                    self.add(&["rival", name], Source::BestRival(column), Role::Rival);
                }
            }
        }
    }

    fn add_piles(&mut self, program: &Program) {
        for (pile, &first) in program.model().piles.iter().zip(&program.layout.first_pile) {
            let whose = match pile.holder {
                Holder::Piece => Whose::Piece,
                Holder::Player => Whose::Player,
                Holder::State | Holder::Square => Whose::Game,
            };
            let (name, table) = (&*pile.name, pile.table.index());
            let part = |part| Source::Pile { first, whose, part };
            let is_small = program.model().tables[table].rows.len() <= MOST_COUNTED_ROWS;
            let names_pieces = !self.tables[table].pieces.is_empty();
            let role = if pile.holder == Holder::State && !names_pieces && self.terrain.has_distances() {
                Role::Amount
            } else {
                Role::Own
            };
            self.add(&["size", name], part(PilePart::Size), role);
            if pile.visibility != Visibility::Hidden && names_pieces {
                self.add(&["on leader", name], part(PilePart::OnLeader { table }), Role::Own);
            }
            if pile.visibility == Visibility::Secret {
                self.add(&["worth", name], part(PilePart::Worth { table }), Role::Own);
                for (row, card) in program.model().tables[table].rows.iter().enumerate().filter(|_| is_small)
                {
                    self.add(&["count", name, card], part(PilePart::Count { row }), Role::Amount);
                }
            }
        }
    }

    /// The names that are known at a choice, the latest first, and then those of the actions that call its own.
    fn add_names(&mut self, program: &Program, choice: &Choice, site: u32) {
        let mut add = |name: &Name, place: usize, source: &dyn Fn(Reading) -> Source| {
            let local = &program.model().locals[name.local];
            let key = mix(mix(site, place as u32), key_of(&[&local.name]));
            self.signals.extend(Reading::of(&local.ty).map(|reading| Signal {
                key,
                source: source(reading),
                role: Role::Own,
            }));
        };
        for name in choice.names.iter().rev() {
            add(name, 0, &|reading| Source::Slot { column: name.slot, whose: Whose::Game, reading });
        }
        let calls = program.tables.calls.iter().filter(|call| Some(call.link) == choice.link);
        for (index, call) in calls.enumerate() {
            let (link, returns_to) = (call.link, program.at(call.returns_to) as i32);
            for name in call.names.iter().rev() {
                add(name, 1 + index, &|reading| Source::CallersName {
                    slot: name.slot,
                    reading,
                    link,
                    returns_to,
                });
            }
        }
    }
}

fn compared_columns(code: &[Op]) -> Option<[Slot; 2]> {
    let [Op::Load { column: one, of, .. }, Op::Load { column: other, of: also, .. }, test] = *code else {
        return None;
    };
    let is_test = matches!(test, Op::JumpIfLess { .. } | Op::JumpIfEqual { .. });
    (is_test && of == also).then_some([one.min(other), one.max(other)])
}
