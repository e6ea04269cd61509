//! All that one viewer may know of a match, as plain data that can be sent to them.

use serde::{Deserialize, Serialize};

use super::{Action, Command, Match};
use crate::check::Rules;
use crate::compile::Seat;
use crate::diagnostic::Location;
use crate::record::{
    Championship, ChanceEvent, Decision, ForbiddenOption, Game, Line, Status, TableView, Viewer,
};

/// A match as one viewer knows it. With the rules and the track, which are no secret, it is enough to draw a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchView {
    /// Whose it is.
    pub viewer: Viewer,
    /// Who plays.
    pub seats: Vec<Seat>,
    /// Whether one player can know something that another must not.
    pub has_secrets: bool,
    /// The seed of this race. It would give away every hand, so a match that conceals anything shows it only when all is over.
    pub seed: Option<u64>,
    /// The pieces, fields and piles.
    pub table: TableView,
    /// What the match needs next.
    pub waiting: Waiting,
    /// The seat that a shared screen must be handed to, which then sends [`Action::Uncover`].
    pub hand_over_to: Option<usize>,
    /// What the viewer is asked. The referee sees the question of the first person who is asked.
    pub question: Option<Question>,
    /// The real die or card that is asked for. A draw shows what its pile holds, so seats at their own screens get none.
    pub chance: Option<ChanceEvent>,
    /// The lines of this race's log, from the move `log_from` on.
    pub log: Vec<Line<Citation>>,
    /// 0 unless it comes from [`Match::view_since`].
    pub log_from: usize,
    /// How far it has read the log.
    pub bookmark: Bookmark,
    /// How many moves of this race have led here.
    pub moves_made: usize,
    /// The moves made, and those undone.
    pub moves_known: usize,
    /// Whether there is anything for the viewer to take back; at a shared screen, for the host.
    pub can_undo: bool,
    /// The race in hand, counted from 0.
    pub race: usize,
    /// The names of the tracks that follow it.
    pub later_tracks: Vec<String>,
    /// See [`Match::championship`].
    pub championship: Option<Championship>,
    /// Once the race is over: the pieces, best first, as each round began and at the end.
    pub order_by_round: Vec<Vec<usize>>,
}

/// What a match needs next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Waiting {
    /// An [`Action::Choose`] from any of these seats. Only a `together` asks several at once.
    People(Vec<usize>),
    /// An [`Action::Enter`] for a real die or card.
    Entry,
    /// A [`Match::step`], for a bot or for the seed.
    Step,
    /// An [`Action::NextRace`]: this one is over.
    NextRace,
    /// Nothing: the last race is over.
    Nothing,
}

/// A decision that a person has to make, with what the rules have taken out of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Question {
    /// Differs from that of every other question that this seat is asked in the match.
    pub id: usize,
    /// Who chooses among what.
    pub decision: Decision,
    /// What cannot be chosen, and why.
    pub forbidden: Vec<ForbiddenOption<Citation>>,
}

impl Question {
    /// The command that takes an option. If it comes late or twice, it is refused and answers no other question.
    pub fn answer(&self, option: usize) -> Command {
        Command { question: Some(self.id), ..Command::by_seat(self.decision.seat, Action::Choose(option)) }
    }
}

/// A place in the rules, without their text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Citation {
    /// Among [`Rules::sources`].
    file: usize,
    start: usize,
    end: usize,
}

impl Citation {
    fn of(location: &Location, rules: &Rules) -> Self {
        let file = rules.sources().iter().position(|source| std::sync::Arc::ptr_eq(source, &location.source));
        Self { file: file.unwrap_or(0), start: location.range.start, end: location.range.end }
    }

    /// The place itself, in the rules that the match is played by.
    pub fn location(self, rules: &Rules) -> Option<Location> {
        Some(Location::new(rules.sources().get(self.file)?, self.start..self.end))
    }
}

/// How far a view has read the log of its match. The default is the very beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    rewinds: usize,
    /// It has every line of an earlier move.
    log_before: usize,
}

impl MatchView {
    /// Whether the race in hand is over.
    pub fn is_over(&self) -> bool {
        matches!(self.waiting, Waiting::NextRace | Waiting::Nothing)
    }

    /// Becomes `next`, which [`Match::view_since`] gave for this view's bookmark, but keeps the earlier lines of the log.
    ///
    /// Gives how many lines stand as they were. Those after them are news.
    pub fn follow(&mut self, mut next: Self) -> usize {
        let mut log = std::mem::take(&mut self.log);
        let kept = log.partition_point(|line| line.moves_made < next.log_from);
        let repeated = log[kept..].iter().zip(&next.log).take_while(|(old, new)| old == new).count();
        let standing = if next.race == self.race { kept + repeated } else { 0 };
        log.truncate(kept);
        log.append(&mut next.log);
        *self = Self { log, log_from: self.log_from.min(next.log_from), ..next };
        standing
    }
}

impl Match {
    /// All that `viewer` may know.
    pub fn view(&self, viewer: Viewer) -> MatchView {
        self.view_since(viewer, Bookmark::default())
    }

    /// The same, but with only the end of the log, to [follow](MatchView::follow) an earlier view of the same viewer.
    pub fn view_since(&self, viewer: Viewer, bookmark: Bookmark) -> MatchView {
        let (seat, asked) = match viewer {
            Viewer::Seat(seat) => (Some(seat), Some(seat)),
            Viewer::Referee => (None, self.first_asked()),
            Viewer::Onlooker => (None, None),
        };
        let is_host = self.arrangement.one_screen || viewer == Viewer::Referee;
        let waiting = self.waiting();
        let rewinds = self.rewinds.get(bookmark.rewinds..).unwrap_or_default();
        let log_from = rewinds.iter().map(|rewind| rewind.log_before).fold(bookmark.log_before, usize::min);
        let cite = |location: &Location| Citation::of(location, self.game.rules());
        let log = self.game.log_from_move(viewer, log_from).into_iter().map(|line| line.placed(cite));
        let shows_seed = !self.game.program.conceals_anything()
            || viewer == Viewer::Referee
            || waiting == Waiting::Nothing;
        let shows_chance = waiting == Waiting::Entry && (is_host || self.game.is_rolling());
        // In a `together`, a seat that is asked sees what its own part has done so far.
        let table = seat.and_then(|seat| self.asking(seat)).unwrap_or(&self.game).view(viewer);
        let seats = self.game.setup().seats.iter().zip(&self.drivers);
        MatchView {
            viewer,
            seats: seats.map(|(seat, driver)| Seat { driver: *driver, ..seat.clone() }).collect(),
            has_secrets: self.game.has_secrets(),
            seed: shows_seed.then_some(self.game.setup().seed),
            hand_over_to: self.hand_over_to(),
            question: asked.and_then(|seat| self.question(seat)),
            chance: shows_chance.then(|| self.game.chance()).flatten(),
            log: log.collect(),
            log_from,
            bookmark: Bookmark { rewinds: self.rewinds.len(), log_before: self.game.log_is_settled_before() },
            moves_made: self.game.moves_made(),
            moves_known: self.game.moves_known(),
            can_undo: if is_host { self.can_undo(None) } else { seat.is_some() && self.can_undo(seat) },
            race: self.series.race(),
            later_tracks: self.series.later_tracks.iter().map(|track| track.name().to_owned()).collect(),
            championship: self.championship().ok().flatten(),
            order_by_round: order_by_round(&self.game, &table),
            table,
            waiting,
        }
    }

    fn question(&self, seat: usize) -> Option<Question> {
        let game = self.asking(seat)?;
        let cite = |location: &Location| Citation::of(location, game.rules());
        Some(Question {
            id: self.questions_behind[seat],
            decision: game.decision()?,
            forbidden: game.forbidden().into_iter().map(|forbidden| forbidden.placed(cite)).collect(),
        })
    }
}

fn order_by_round(game: &Game, table: &TableView) -> Vec<Vec<usize>> {
    if game.status() != Status::Over || table.pieces.is_empty() {
        return Vec::new();
    }
    game.order_by_round().chain([&table.standings]).cloned().collect()
}
