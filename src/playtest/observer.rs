//! The watcher of a playtest. It runs inside the interpreter's loop, so it only counts.

use super::counts::{Counts, at, option_index};
use super::race::Race;
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::engine::{Event, Position, Watcher, Way};
use crate::limits;
use crate::track::SquareId;

/// When a rule was last counted, so that it is not counted twice.
#[derive(Clone, Debug, Default)]
struct LastCounted {
    game: u64,
    moment: u64,
    moment_by_square: Vec<u64>,
}

pub(super) struct Observer {
    pub counts: Counts,
    pub race: Race,
    last_counted: Vec<LastCounted>,
    /// How many of the rules get a heat map.
    mapped_rules: usize,
    game: u64,
    /// Rises with each event that cannot come in the middle of working out a choice's options.
    moment: u64,
    /// Where each piece is, or left the track. Empty if there is no track.
    squares: Vec<Option<SquareId>>,
    /// The piece of each seat that has exactly one.
    only_pieces: Vec<Option<usize>>,
}

impl Observer {
    pub fn new(program: &Program) -> Self {
        let pieces = &program.tables.pieces;
        let only_piece = |seat| {
            let mut own = (0..pieces.len()).filter(|piece| pieces[*piece].owner == Some(seat));
            own.next().filter(|_| own.next().is_none())
        };
        Self {
            counts: Counts::new(program),
            race: Race::new(program),
            last_counted: vec![LastCounted::default(); program.in_force.len()],
            mapped_rules: program
                .track()
                .map_or(0, |track| limits::RULE_HEAT_SQUARES / track.squares().len()),
            game: 0,
            moment: 0,
            squares: vec![None; program.track().map_or(0, |_| pieces.len())],
            only_pieces: (0..program.seats()).map(only_piece).collect(),
        }
    }

    pub fn begin_game(&mut self) {
        self.game += 1;
        self.begin_race();
    }

    fn begin_race(&mut self) {
        self.moment += 1;
        self.squares.fill(None);
        self.race.begin();
    }

    #[inline]
    fn chose(&mut self, choice: usize, option: i32, position: Position<'_>) {
        self.moment += 1;
        let picks = &mut self.counts.picks[choice];
        match &position.program.tables.choices[choice].ty {
            Type::Way(_) if option != NONE => picks.add(option_index(position.way(option).steps() as i32)),
            Type::List(item) if item.is_temporary() => {}
            Type::List(_) => position.items(option).iter().for_each(|item| picks.add(option_index(*item))),
            _ => picks.add(option_index(option)),
        }
    }

    /// Counts the game for the rule, and the square of the piece whose turn it is.
    #[inline(never)]
    fn applied(&mut self, rule: usize, has_own_square: bool, position: Position<'_>) {
        let counts = &mut self.counts.rules[rule];
        counts.games +=
            u64::from(std::mem::replace(&mut self.last_counted[rule].game, self.game) != self.game);
        if has_own_square || rule >= self.mapped_rules {
            return;
        }
        let piece = position.acting_piece().or_else(|| self.only_pieces[position.acting_seat()?]);
        if let Some(square) = piece.and_then(|piece| self.squares[piece]) {
            counts.squares.add(square.index());
        }
    }

    #[inline]
    fn forbade(&mut self, rule: usize, step_to: Option<usize>, position: Position<'_>) {
        let (last, moment) = (&mut self.last_counted[rule], self.moment);
        if let Some(square) = step_to.filter(|_| rule < self.mapped_rules)
            && std::mem::replace(at(&mut last.moment_by_square, square), moment) != moment
        {
            self.counts.rules[rule].squares.add(square);
        }
        if std::mem::replace(&mut last.moment, moment) != moment {
            self.counts.rules[rule].forbade += 1;
            self.applied(rule, step_to.is_some(), position);
        }
    }

    #[inline(never)]
    fn moved(&mut self, piece: usize, way: Option<Way<'_>>, position: Position<'_>) {
        self.moment += 1;
        let Some(square) = position.square(piece) else { return };
        self.squares[piece] = Some(square);
        if position.round() == 0 {
            return self.race.place(piece, square, position);
        }
        self.counts.stops.add(square.index());
        let Some(way) = way else { return self.counts.traffic.add(square.index()) };
        way.path().for_each(|square| self.counts.traffic.add(square.index()));
        if way.is_blocked() {
            self.counts.blocks.add(square.index());
        }
        if position.owner(piece).is_none() {
            return;
        }
        let progress = |square: SquareId| position.program.board.squares[square.index()].progress;
        let rivals = way.passed().filter(|other| position.owner(*other).is_some());
        let mut overtakes = 0;
        // Drawing away from a piece that stood alongside is no overtake.
        for passed in rivals.filter_map(|other| position.square(other)) {
            if progress(passed) != progress(way.start()) {
                self.counts.overtakes.add(passed.index());
                overtakes += 1;
            }
        }
        self.race.count_move(way.is_blocked(), overtakes);
    }
}

impl Watcher for Observer {
    /// Each caller names its event, so only one arm is left of this once it is inlined.
    #[inline(always)]
    fn see(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Round => {
                self.moment += 1;
                if position.round() > 1 {
                    self.race.end_round(position);
                }
            }
            Event::NextRace => self.begin_race(),
            Event::Chose { choice, option, .. } => self.chose(choice, option, position),
            Event::Fired { rule, .. } => {
                self.counts.rules[rule.index()].fired += 1;
                self.applied(rule.index(), false, position);
            }
            Event::Forbade { rule, option, in_route } => {
                self.forbade(rule.index(), in_route.then_some(option as usize), position)
            }
            Event::Placed { piece } => {
                self.squares[piece] = position.square(piece);
                self.squares[piece].into_iter().for_each(|square| self.race.place(piece, square, position));
            }
            Event::Moved { piece, way } => self.moved(piece, way.map(|way| position.way(way)), position),
            Event::Left { piece, finished: true, .. } if position.owner(piece).is_some() => {
                self.race.finish()
            }
            Event::Left { square, finished: false, .. } => self.counts.retirements.add(square),
            Event::Rolled { .. } | Event::Drew { .. } | Event::Stored { .. } | Event::Said { .. } => {
                self.moment += 1
            }
            _ => {}
        }
    }
}
