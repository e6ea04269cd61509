//! Decides where everything lies in the state, and makes the pieces, piles and dice.

use super::Compiler;
use super::op::Slot;
use super::program::{Die, LIST_FIELD, Piece, Pile, SlotOwner};
use super::secrets::tables::status;
use crate::check::model::Count;
use crate::check::types::{FieldId, KindId, NONE, PileId, TableId, Type};
use crate::diagnostic::words;
use crate::limits;
use crate::syntax::tree::{Holder, Span, Visibility};

impl Compiler<'_> {
    pub fn lay_out(&mut self) {
        for define in &self.model.defines {
            let known = define.fixed.then(|| self.constant(&define.body)).flatten();
            self.define_constants.push(known);
        }
        for table in &self.model.tables {
            let columns = table
                .columns
                .iter()
                .map(|column| column.cells.iter().map(|cell| self.settled(cell)).collect())
                .collect();
            self.tables.cells.push(columns);
        }
        self.make_pieces();
        self.make_dice();
        self.layout.fields = vec![Slot::default(); self.model.fields.len()];
        self.layout.field_lists = vec![None; self.model.fields.len()];
        self.layout.first_pile = vec![0; self.model.piles.len()];

        self.layout.square = self.owned(Holder::Piece, 1, NONE);
        self.layout.standing = self.owned(Holder::Piece, 1, NONE);
        self.layout.distance = self.owned(Holder::Piece, 1, NONE);
        self.layout.progress = self.owned(Holder::Piece, 1, NONE);
        self.layout.start = self.owned(Holder::Piece, 1, NONE);
        self.layout.laps = self.owned(Holder::Piece, 1, NONE);
        self.layout.place = self.owned(Holder::Piece, 1, NONE);
        self.layout.racing = self.owned(Holder::Piece, 1, NONE);
        self.layout.arrived = self.owned(Holder::Piece, 1, NONE);
        self.layout.retired = self.owned(Holder::Piece, 1, NONE);
        self.fields_and_piles(Holder::Piece);
        self.fields_and_piles(Holder::Player);
        self.layout.shadow = self.model.has_together.then(|| self.out.slots(self.layout.owners.len(), 0));

        self.fields_and_piles(Holder::State);
        self.fields_and_piles(Holder::Square);
        self.make_pools();
        for index in 0..self.tables.piles.len() {
            self.tables.piles[index].refill = self.refill_of(&self.tables.piles[index]);
        }
        let (seats, Self { model, layout, out, tables, .. }) = (self.seats(), self);
        layout.owner = out.slots(tables.pieces.len(), NONE);
        layout.piece_rank = out.slots(tables.pieces.len(), NONE);
        layout.seat_rank = out.slots(seats, NONE);
        layout.branches = out.slots(seats, 0);
        layout.call_depths = out.slots(model.actions.len(), 0);
        layout.round = out.slot();
        layout.quiet = out.slot();
        layout.qualifying = out.slot();
        layout.rounds_in_all = out.slot();
        layout.decisions = out.slot();
        layout.arrivals = out.slot();
        layout.finishers = out.slot();
        layout.heap_floor = out.slot();
        layout.over = out.slot();
        layout.has_winner = out.slot();
        layout.branch = out.slots(1, NONE);
        layout.winner = out.slots(1, NONE);
        tables.secrets.reading = out.slot();
        tables.secrets.guessing = out.slots(1, NONE);
        tables.secrets.clock = out.slot();
    }

    /// At first each pile, and the box, is a pool of its own.
    fn make_pools(&mut self) {
        let pools = self.tables.piles.len() + 1;
        self.layout.pools = self.out.slots(if self.model.has_together { 3 * pools } else { pools }, 0);
        for (pool, slot) in self.out.slots[self.layout.pools.index()..].iter_mut().take(pools).enumerate() {
            *slot = pool as i32;
        }
    }

    fn make_pieces(&mut self) {
        for (index, kind) in self.model.kinds.iter().enumerate() {
            let (each, table, owned) = match &kind.count {
                Count::One => (1, None, true),
                Count::Each(count) => {
                    (usize::try_from(self.settled(count)).unwrap_or(usize::MAX), None, true)
                }
                Count::PerRow { table, each } => (self.model.tables[*table].rows.len(), Some(*table), *each),
            };
            let owners: Vec<Option<usize>> =
                if owned { (0..self.seats()).map(Some).collect() } else { vec![None] };
            let first = self.tables.pieces.len();
            let rivals = kind.rivals.as_ref().map_or(0, |count| self.settled(count));
            let rivals = usize::try_from(rivals).unwrap_or(usize::MAX);
            if each.saturating_mul(owners.len()).saturating_add(first).saturating_add(rivals) > limits::PIECES
            {
                self.fail(
                    kind.span,
                    format!("there cannot be that many {}", kind.plural),
                    format!("a game has 0 to {} pieces", limits::PIECES),
                );
                self.layout.pieces_of_kind.push(first..first);
                continue;
            }
            for (owner, own) in owners.into_iter().flat_map(|owner| (0..each).map(move |own| (owner, own))) {
                let mut name: Vec<String> =
                    owner.map(|owner| self.setup.seats[owner].name.clone()).into_iter().collect();
                match table.map(|table| &self.model.tables[table]) {
                    Some(table) if owned => name.push(table.labels[own].clone()),
                    Some(table) => name.push(words::label_from_name(&table.labels[own])),
                    None => {
                        name.extend((self.model.kinds.len() > 1).then(|| kind.name.replace('_', " ")));
                        name.extend((each > 1).then(|| (own + 1).to_string()));
                    }
                }
                let key = format!("{}{}", kind.name, self.tables.pieces.len() - first + 1);
                self.tables.pieces.push(Piece {
                    kind: KindId::at(index),
                    owner,
                    row: table.map(|table| (table, own)),
                    name: name.join(" "),
                    key,
                    is_rival: false,
                    stacks: kind.stacks,
                });
            }
            for rival in 1..=rivals {
                let mut name = vec!["Rival".to_owned()];
                name.extend((self.model.kinds.len() > 1).then(|| kind.name.replace('_', " ")));
                name.extend((rivals > 1).then(|| rival.to_string()));
                self.tables.pieces.push(Piece {
                    kind: KindId::at(index),
                    owner: None,
                    row: None,
                    name: name.join(" "),
                    key: format!("{}{}", kind.name, self.tables.pieces.len() - first + 1),
                    is_rival: true,
                    stacks: kind.stacks,
                });
            }
            self.layout.pieces_of_kind.push(first..self.tables.pieces.len());
        }
    }

    fn make_dice(&mut self) {
        for die in &self.model.dice {
            let span = die.faces.span;
            let mut faces = self.constant_list(&die.faces).unwrap_or_else(|| vec![self.settled(&die.faces)]);
            if let (Some(by), Type::Row(table)) = (die.by, die.faces.ty.item()) {
                let copies = self.copies(*table, by);
                let repeated = faces.iter().flat_map(|row| {
                    std::iter::repeat_n(*row, copies.get(*row as usize).map_or(0, |count| *count as usize))
                });
                faces = repeated.take(limits::DIE_FACES + 1).collect();
            }
            if faces.is_empty() || faces.len() > limits::DIE_FACES || faces.contains(&NONE) {
                let hint = format!(
                    "a die has 1 to {}, and none of them is `none`",
                    words::count(limits::DIE_FACES, "face")
                );
                self.fail(span, format!("`{}` cannot have these faces", die.name), hint);
            }
            self.tables.dice.push(Die { faces });
        }
    }

    /// How many there are of each row. An empty cell counts as 0.
    pub fn copies(&mut self, table: TableId, column: usize) -> Vec<i32> {
        let mut total = 0;
        let cells = self.model.tables[table].columns[column].cells.iter().map(|cell| {
            let copies = self.settled(cell);
            self.counted(copies, &mut total, cell.span)
        });
        cells.collect()
    }

    /// Adds the copies of one row to those of its table, if there can be so many.
    pub fn counted(&mut self, copies: i32, total: &mut i64, span: Span) -> i32 {
        let copies = if copies == NONE { 0 } else { copies };
        *total += i64::from(copies);
        if copies < 0 || *total > limits::CARDS as i64 {
            let hint = format!("a table has 0 to {} in all", words::count(limits::CARDS, "card"));
            self.fail(span, "there cannot be this many", hint);
            return 0;
        }
        copies
    }

    /// The seat of each thing that has a field of this holder.
    pub fn seats_of(&self, holder: Holder) -> Vec<Option<usize>> {
        match holder {
            Holder::Piece => self.tables.pieces.iter().map(|piece| piece.owner).collect(),
            Holder::Player => (0..self.seats()).map(Some).collect(),
            Holder::State => vec![None],
            Holder::Square => vec![None; self.squares().len()],
        }
    }

    /// `width` slots for each thing that has a field of this holder.
    pub fn owned(&mut self, holder: Holder, width: usize, value: i32) -> Slot {
        let count = self.seats_of(holder).len();
        let first = self.out.slots(count * width, value);
        let owner = match holder {
            Holder::Piece => SlotOwner::Piece,
            Holder::Player => SlotOwner::Seat,
            Holder::State | Holder::Square => return first,
        };
        if self.out.too_large.is_none() {
            self.layout
                .owners
                .extend((0..count).flat_map(|index| std::iter::repeat_n(owner(index as u8), width)));
        }
        first
    }

    fn fields_and_piles(&mut self, holder: Holder) {
        for (index, field) in self.model.fields.iter().enumerate().filter(|(_, field)| field.holder == holder)
        {
            self.at(field.starts[0].1.span, |this| {
                this.layout.fields[index] = this.owned(holder, 1, NONE);
                this.layout.field_lists[index] =
                    field.ty.is_temporary().then(|| this.owned(holder, LIST_FIELD, 0));
            });
            if field.visibility != Visibility::Open {
                let statuses = self.at(field.starts[0].1.span, |this| this.owned(holder, 1, status::PLAIN));
                self.conceal_field(FieldId::at(index), statuses, self.seats_of(holder));
            }
        }
        for (index, _) in self.model.piles.iter().enumerate().filter(|(_, pile)| pile.holder == holder) {
            self.make_piles(PileId::at(index));
        }
    }

    fn refill_of(&self, pile: &Pile) -> Option<usize> {
        let source = self.model.piles[pile.declared].refill?;
        let owner =
            if self.model.piles[source].holder == Holder::State { 0 } else { pile.piece.or(pile.seat)? };
        Some(self.layout.first_pile[source.index()] + owner)
    }
}
