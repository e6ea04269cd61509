//! Describes an option by what it is and where it may lead, without playing it.

use super::chart::Chart;
use super::features::Features;
use super::maths::{mix, squash};
use super::reach::{GUESSES, Reach};
use super::scene::Scene;
use super::senses::Senses;
use super::signals::Reading;
use super::terrain::{NUMBERED_MARKS, Place, lower};
use crate::check::types::{NONE, Type};
use crate::compile::op::Slot;
use crate::engine::Way;

/// A greater number is not taken for steps.
const MOST_STEPS: i32 = 48;

/// What is said of an option. The same thing said in two connections has two keys.
#[derive(Clone, Copy)]
enum Aspect {
    Value = 1,
    Coarse,
    Size,
    Area,
    Marks,
    MarksPassed,
    Excess,
    NextNumber,
    Crowd,
    Passes,
    Gain,
    Lane,
    Blocked,
    Offset,
    Arrival,
    AreaArrival,
    Rival,
    Standing,
    Lead,
    Owner,
    Tally,
    Square,
    Move,
    AtLeast,
    Tail,
    Shortfall,
}

impl Aspect {
    /// How much of it counts as 1. A move is counted alike in every decision, so that it can be weighed against risks.
    #[inline(always)]
    fn unit(self) -> f32 {
        if matches!(self, Self::Move) { 4.0 } else { 1.0 }
    }

    #[inline(always)]
    fn is_main(self) -> bool {
        matches!(
            self,
            Self::Value | Self::Size | Self::Gain | Self::Offset | Self::Rival | Self::Standing | Self::Owner
        )
    }
}

pub(super) struct Describer<'a> {
    pub scene: &'a Scene<'a>,
    pub senses: &'a Senses,
    pub chart: &'a Chart,
    /// How far ahead each other piece is on a road, the nearest first.
    pub gaps: &'a [i32],
    pub reach: &'a mut Reach,
    pub features: &'a mut Features,
}

impl Describer<'_> {
    pub fn option(&mut self, option: i32, ty: &Type, is_menu: bool) {
        match ty {
            _ if is_menu || option == NONE => self.case(0, Aspect::Value, option),
            Type::Number => {
                self.number(0, option);
                self.case(0, Aspect::Coarse, option >> 2);
                self.steps(0, option);
            }
            Type::Row(table) => self.row(table.index(), option),
            Type::Way(_) => self.way(self.scene.position.way(option)),
            Type::Square => self.square(option as usize),
            Type::Piece(_) => self.piece(option as usize),
            Type::Player => self.player(option),
            Type::List(item) => self.handful(self.scene.position.items(option), item),
            _ => self.case(0, Aspect::Value, option),
        }
        self.features.end_option();
    }

    #[inline]
    fn case(&mut self, key: u32, aspect: Aspect, value: i32) {
        self.features.case(key.wrapping_add(aspect as u32), value, aspect.is_main());
    }

    #[inline]
    fn amount(&mut self, key: u32, aspect: Aspect, amount: i32) {
        self.features.amount(
            key.wrapping_add(aspect as u32),
            amount as f32 / aspect.unit(),
            aspect.is_main(),
        );
    }

    #[inline]
    fn number(&mut self, key: u32, number: i32) {
        self.case(key, Aspect::Value, number);
        self.amount(key, Aspect::Value, if number == NONE { 0 } else { number });
    }

    /// Whatever is learnt of a number holds for all greater ones too, which are often too rare to learn of by themselves.
    fn at_least(&mut self, key: u32, number: i32) {
        for level in [1, 2, 3, 4, 6].into_iter().take_while(|level| *level <= number) {
            self.case(key, Aspect::AtLeast, level);
        }
    }

    /// What would come of moving so far along the road. Nothing says that the rules do, but race games mostly do.
    fn steps(&mut self, key: u32, steps: i32) {
        let terrain = self.scene.terrain;
        let Some(from) = self.scene.place.filter(|_| terrain.is_road() && (0..=MOST_STEPS).contains(&steps))
        else {
            return;
        };
        let mut marks = 0;
        let mut lowest = [NONE; NUMBERED_MARKS];
        let rows = terrain.reach(from, steps);
        for row in (1..=rows).map(|row| terrain.row(from.distance + row)) {
            marks |= row.marks;
            lowest = std::array::from_fn(|mark| lower(lowest[mark], row.numbers[mark]));
        }
        let landing = terrain.row(from.distance + rows);
        self.amount(key, Aspect::Move, steps);
        self.case(key, Aspect::Area, landing.key);
        self.case(key, Aspect::Marks, landing.marks as i32);
        self.case(mix(key, marks), Aspect::MarksPassed, steps);
        for (mark, lowest) in (0..).zip(lowest).filter(|(_, lowest)| *lowest != NONE) {
            let excess = steps.saturating_sub(lowest);
            self.case(mix(key, mark), Aspect::Excess, excess.clamp(-1, 1));
            self.at_least(mix(key, mark), excess);
        }
        if let Some((gap, number)) = landing.next_number.filter(|(gap, _)| *gap <= steps + 2) {
            self.case(key, Aspect::NextNumber, 16 * (gap / 2) + steps.saturating_sub(number).clamp(-4, 8));
        }
        self.traffic(key, rows);
        self.among_others(key, steps);
    }

    /// What the other pieces would take from a move, and whether it could end right behind one.
    fn among_others(&mut self, key: u32, steps: i32) {
        let layer = self.reach.after(steps as usize, self.scene.terrain);
        for guess in 0..GUESSES {
            let shortfall = 2 * (steps - layer.gains[guess]).min(4) + i32::from(layer.is_complete[guess]);
            self.case(mix(key, guess as u32), Aspect::Shortfall, shortfall);
        }
        if let Some((gain, marks)) = layer.tail {
            self.case(mix(key, marks as u32), Aspect::Tail, steps - gain);
        }
    }

    fn traffic(&mut self, key: u32, rows: i32) {
        let count = |from: i32, to: i32| {
            self.gaps.iter().filter(|gap| (from..=to).contains(gap)).count().min(3) as i32
        };
        let (crowd, passed) = (4 * count(rows, rows) + count(rows + 1, rows + 2), count(1, rows - 1));
        self.case(key, Aspect::Crowd, crowd);
        self.case(key, Aspect::Passes, passed);
    }

    fn row(&mut self, table: usize, row: i32) {
        let facts = &self.senses.tables[table];
        self.case(0, Aspect::Value, row);
        for column in &facts.columns {
            match column.is_number {
                true => self.amount(column.key, Aspect::Value, column.amount(row)),
                false => self.case(column.key, Aspect::Value, column.cells[row as usize]),
            }
            if column.is_steps && column.cells[row as usize] != NONE {
                self.steps(column.key, column.amount(row));
            }
        }
        if let Some(Some(piece)) = facts.pieces.get(row as usize) {
            self.piece(*piece);
            let worth = facts.main_column().map_or(0, |column| column.amount(row));
            let standing = self.scene.position.square(*piece).map_or(NONE, |_| self.scene.standing(*piece));
            self.case(mix(1, worth as u32), Aspect::Standing, standing);
        }
    }

    fn handful(&mut self, items: &[i32], ty: &Type) {
        self.case(0, Aspect::Size, items.len() as i32);
        self.amount(0, Aspect::Size, items.len() as i32);
        if ty.is_temporary() {
            return;
        }
        self.case(0, Aspect::Value, items.iter().fold(0, |key, item| mix(key + 1, *item as u32) >> 1) as i32);
        for alike in items.chunk_by(|one, next| one == next) {
            self.amount(mix(1, alike[0] as u32), Aspect::Size, alike.len() as i32);
        }
        if let Type::Row(table) = ty {
            if let Some(column) = self.senses.tables[table.index()].main_column() {
                self.number(column.key, column.sum(items));
                self.steps(column.key, column.sum(items));
            }
        } else if *ty == Type::Number {
            let sum = items.iter().fold(0, |sum: i32, item| sum.saturating_add(*item));
            self.number(mix(1, 0), sum);
            self.steps(mix(1, 0), sum);
        }
    }

    fn way(&mut self, way: Way<'_>) {
        let places = &self.scene.terrain.places;
        self.case(0, Aspect::Size, way.steps() as i32);
        self.case(0, Aspect::Blocked, way.is_blocked().into());
        self.arrival(Some(way.start().index()), way.end().index());
        let model = self.scene.position.program.model();
        let tallies = model.routes[way.route().declared].tallies.iter().zip(way.tallies());
        for (index, (tally, &value)) in (1..).zip(tallies) {
            let value = match &model.locals[tally.local].ty {
                Type::List(item) if **item == Type::Number => Some(
                    self.scene
                        .position
                        .items(value)
                        .iter()
                        .fold(0, |sum: i32, item| sum.saturating_add(*item)),
                ),
                ty => {
                    Reading::of(ty).and_then(|reading| reading.read(value, self.scene, &self.senses.tables))
                }
            };
            let (key, value) = (mix(Aspect::Tally as u32, index), value.unwrap_or(-1));
            self.case(key, Aspect::Tally, value);
            self.amount(key, Aspect::Value, value);
            self.at_least(key, value);
        }
        self.case(0, Aspect::Lane, places[way.end().index()].lane);
    }

    fn square(&mut self, square: usize) {
        let from = self.scene.piece.and_then(|piece| self.scene.position.square(piece));
        self.arrival(from.map(|from| from.index()), square);
        self.fields(&self.senses.square_fields, square);
    }

    fn arrival(&mut self, from: Option<usize>, square: usize) {
        let terrain = self.scene.terrain;
        let to = &terrain.places[square];
        self.case(0, Aspect::Square, to.key);
        self.case(0, Aspect::Marks, to.marks);
        match from {
            None => self.amount(0, Aspect::Gain, to.distance),
            Some(from) if terrain.is_road() => {
                let rows = terrain.nearest_gap(&terrain.places[from], to);
                let gain = terrain.steps_gained(&terrain.places[from], to);
                self.case(0, Aspect::Area, to.area);
                self.case(0, Aspect::Gain, squash(gain));
                self.amount(0, Aspect::Gain, gain);
                self.traffic(0, rows);
                if self.reach.is_behind_a_piece(to) {
                    self.case(0, Aspect::Tail, to.marks);
                }
            }
            Some(from) => {
                self.across_a_map(&terrain.places[from], to);
                let along =
                    || terrain.has_distances().then(|| terrain.nearest_gap(&terrain.places[from], to) as f32);
                if let Some(gain) = self.chart.gain(from, square).or_else(along) {
                    self.case(0, Aspect::Gain, squash(gain.round() as i32));
                    self.amount(0, Aspect::Gain, (4.0 * gain) as i32);
                }
            }
        }
    }

    fn across_a_map(&mut self, from: &Place, to: &Place) {
        self.case(0, Aspect::Offset, from.offset_to(to));
        self.case(to.key as u32, Aspect::Arrival, from.offset_to(to));
        self.case(mix(1, to.area as u32), Aspect::AreaArrival, from.offset_to(to));
        self.case(0, Aspect::Lead, from.shape_to(to));
        if let Some((_, rival)) = self.scene.rival {
            self.case(0, Aspect::Rival, to.shape_to(rival));
        }
    }

    fn piece(&mut self, piece: usize) {
        let (scene, position) = (self.scene, self.scene.position);
        let declared = &position.program.tables.pieces[piece];
        self.case(0, Aspect::Owner, position.owner(piece).map_or(2, |owner| (owner == scene.seat).into()));
        self.case(mix(1, declared.kind.0), Aspect::Owner, declared.row.map_or(0, |(_, row)| row as i32));
        self.fields(&self.senses.piece_fields, piece);
        let Some(square) = position.square(piece) else { return self.case(0, Aspect::Standing, NONE) };
        let place = &scene.terrain.places[square.index()];
        self.case(0, Aspect::Standing, scene.standing(piece));
        self.case(0, Aspect::Lead, scene.lead(piece).map_or(NONE, squash));
        self.amount(0, Aspect::Lead, position.distance(piece));
        self.case(mix(2, 0), Aspect::Area, place.area);
        self.case(mix(2, 0), Aspect::Marks, place.marks);
        // What a roll would bring this piece to depends on how near the next rival is.
        let rivals =
            scene.others(Some(piece)).filter(|(other, _)| position.owner(*other) != position.owner(piece));
        let gaps = rivals.map(|(_, other)| scene.terrain.gap(place, other) + place.steps_to(other));
        self.case(0, Aspect::Rival, gaps.filter(|gap| *gap > 0).min().map_or(NONE, squash));
    }

    fn player(&mut self, player: i32) {
        self.case(0, Aspect::Value, Reading::SeatsAfter.read(player, self.scene, &[]).unwrap_or(NONE));
        self.fields(&self.senses.player_fields, player as usize);
        let position = self.scene.position;
        let pieces =
            self.scene.others(None).filter(|(piece, _)| position.owner(*piece) == Some(player as usize));
        let best = pieces.map(|(piece, _)| self.scene.standing(piece)).min();
        self.case(0, Aspect::Standing, best.unwrap_or(NONE));
    }

    fn fields(&mut self, fields: &[(u32, Slot)], of: usize) {
        for (key, column) in fields {
            self.number(*key, self.scene.position.get(column.plus(of)));
        }
    }
}
