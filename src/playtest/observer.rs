//! The watcher of a playtest. It runs inside the interpreter's loop, so it only counts.

use super::choices::listed;
use super::counts::{Counts, at, option_index};
use super::race::Race;
use super::starts::Starts;
use crate::check::types::{NONE, Type};
use crate::compile::Program;
use crate::compile::program::Choice;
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

struct Site {
    counting: Counting,
    /// How many rows or menu entries it has, and how many of them have not been picked yet.
    listed: usize,
    unpicked: usize,
    leads_to_a_square: bool,
}

/// How the options of a choice are counted.
#[derive(Clone, Copy)]
enum Counting {
    ByValue,
    BySteps,
    ByItem,
    Not,
}

pub(super) struct Observer {
    pub counts: Counts,
    pub race: Race,
    pub starts: Starts,
    /// Of this game: the choices that had more than one option, and the rounds of races that only set the grid.
    pub decisions: u64,
    pub qualifying_rounds: u64,
    /// The rounds of the race in hand that have been qualifying.
    rounds_on_trial: u64,
    /// One for each choice.
    sites: Vec<Site>,
    /// Whether the pick to come has any alternative.
    is_free: bool,
    /// The section of each square that is on a branch. Empty if the track has none.
    branches: Vec<Option<usize>>,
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
        let site = |choice: &Choice| Site {
            counting: match &choice.ty {
                Type::Way(_) => Counting::BySteps,
                Type::List(item) if item.is_temporary() => Counting::Not,
                Type::List(_) => Counting::ByItem,
                _ => Counting::ByValue,
            },
            listed: listed(choice, program),
            unpicked: listed(choice, program),
            leads_to_a_square: matches!(choice.ty, Type::Way(_) | Type::Square),
        };
        Self {
            counts: Counts::new(program),
            race: Race::new(program),
            starts: Starts::new(program),
            decisions: 0,
            qualifying_rounds: 0,
            rounds_on_trial: 0,
            sites: program.tables.choices.iter().map(site).collect(),
            is_free: false,
            branches: branches(program),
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
        self.decisions = 0;
        self.qualifying_rounds = 0;
        self.starts.begin_game();
        self.begin_race();
    }

    fn begin_race(&mut self) {
        self.moment += 1;
        self.squares.fill(None);
        self.race.begin();
        self.rounds_on_trial = 0;
    }

    fn next_race(&mut self, position: Position<'_>) {
        self.qualifying_rounds += self.rounds_on_trial;
        self.starts.end_race(self.rounds_on_trial > 0, &self.race, position);
        self.begin_race();
    }

    #[inline]
    fn begin_round(&mut self, position: Position<'_>) {
        self.moment += 1;
        self.rounds_on_trial += u64::from(!self.squares.is_empty() && is_qualifying(position));
        match position.round() {
            1 => self.starts.take_stock(&self.race, position),
            _ => self.race.end_round(position),
        }
    }

    #[inline(always)]
    fn acted(&mut self, position: Position<'_>) {
        self.moment += 1;
        if self.starts.awaits_first_mover {
            self.starts.acted(position);
        }
    }

    /// Notes what could have been picked, so that what never is can be told from what never may be.
    #[inline(never)]
    fn count_offers(&mut self, choice: usize, options: &[i32], position: Position<'_>) {
        // A rival that nobody owns takes its first option unasked.
        if position.get(position.program.tables.choices[choice].seat) == NONE {
            return;
        }
        let (site, offers) = (&self.sites[choice], &mut self.counts.offers[choice]);
        match site.counting {
            Counting::ByItem if site.unpicked > 0 => {
                let is_offered =
                    |item: &i32| options.iter().any(|option| position.items(*option).contains(item));
                (0..site.listed as i32).filter(is_offered).for_each(|item| offers.add(option_index(item)));
            }
            Counting::ByValue if site.unpicked > 0 => {
                options.iter().for_each(|it| offers.add(option_index(*it)))
            }
            Counting::ByValue | Counting::BySteps if site.leads_to_a_square => {
                let end = |option: i32| match site.counting {
                    Counting::BySteps => position.way(option).end().index(),
                    _ => option as usize,
                };
                let mut branches =
                    options.iter().filter(|it| **it != NONE).filter_map(|it| *self.branches.get(end(*it))?);
                branches.next().into_iter().for_each(|branch| self.counts.invitations.add(branch));
            }
            Counting::ByValue | Counting::BySteps | Counting::ByItem | Counting::Not => {}
        }
    }

    #[inline(always)]
    fn chose(&mut self, choice: usize, option: i32, position: Position<'_>) {
        self.acted(position);
        if !self.is_free {
            return;
        }
        self.decisions += 1;
        if position.round() == 0 {
            self.starts.chose_in_setup(choice, option, position);
        }
        let (site, picks) = (&mut self.sites[choice], &mut self.counts.picks[choice]);
        let mut add = |option: i32| {
            let count = at(&mut picks.0, option_index(option));
            *count += 1;
            if *count == 1 && (option as usize) < site.listed {
                site.unpicked -= 1;
            }
        };
        match site.counting {
            Counting::ByValue => add(option),
            Counting::BySteps => add(if option == NONE { NONE } else { position.way(option).steps() as i32 }),
            Counting::ByItem => position.items(option).iter().copied().for_each(add),
            Counting::Not => {}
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
        self.acted(position);
        let Some(square) = position.square(piece) else { return };
        self.squares[piece] = Some(square);
        if position.round() == 0 {
            return self.race.place(piece, square, position);
        }
        self.counts.stops.add(square.index());
        match way {
            Some(way) => way.path().for_each(|square| self.counts.traffic.add(square.index())),
            None => self.counts.traffic.add(square.index()),
        }
        let is_blocked = way.is_some_and(|way| way.is_blocked());
        if is_blocked {
            self.counts.blocks.add(square.index());
        }
        self.race.moved(piece, is_blocked, &mut self.counts.overtakes, position);
    }
}

fn branches(program: &Program) -> Vec<Option<usize>> {
    let Some(track) = program.track().filter(|track| track.sections().iter().any(|it| it.is_branch)) else {
        return Vec::new();
    };
    track
        .squares()
        .iter()
        .map(|square| Some(square.section).filter(|it| track.sections()[*it].is_branch))
        .collect()
}

/// A file that does not say so is taken to be qualifying when only some of a kind of piece have been placed.
fn is_qualifying(position: Position<'_>) -> bool {
    let is_placed = |piece| {
        position.square(piece).is_some() || position.place(piece).is_some() || position.has_retired(piece)
    };
    let mut kinds = position.program.layout.pieces_of_kind.iter();
    match position.program.model().qualifying {
        Some(_) => position.is_qualifying(),
        None => kinds.any(|kind| kind.clone().any(is_placed) && !kind.clone().all(is_placed)),
    }
}

impl Watcher for Observer {
    /// Each caller names its event, so only one arm is left of this once it is inlined.
    #[inline(always)]
    fn see(&mut self, event: Event, position: Position<'_>) {
        match event {
            Event::Round => self.begin_round(position),
            Event::NextRace => self.next_race(position),
            Event::Chose { forced: true, .. } => self.acted(position),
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
            Event::Carried { piece, .. } => self.moved(piece, None, position),
            Event::Left { piece, finished: true, .. } => self.race.finish(piece),
            Event::Left { square, finished: false, .. } => self.counts.retirements.add(square),
            Event::Rolled { .. } => self.acted(position),
            Event::Drew { .. } | Event::Stored { .. } | Event::Said { .. } => self.moment += 1,
            _ => {}
        }
    }

    #[inline(always)]
    fn offered(&mut self, choice: usize, options: &[i32], position: Position<'_>) {
        self.is_free = options.len() > 1;
        let site = &self.sites[choice];
        if self.is_free && (site.unpicked > 0 || site.leads_to_a_square && !self.branches.is_empty()) {
            self.count_offers(choice, options, position);
        }
    }
}
