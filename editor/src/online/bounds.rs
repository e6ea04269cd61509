//! The panels index pieces, seats and squares by what a view says. This is where a server's views earn that trust.

use chicane::track::MarkValue;
use chicane::{
    Championship, Citation, Detail, Game, Line, MatchView, PieceView, PileView, Preview, Question, SquareId,
    TableView, Viewer, Waiting,
};

/// No count in a real game comes near this, and sums of such numbers do not overflow in a browser's 32 bits.
const LARGEST_COUNT: usize = 1 << 28;

/// How many of each thing the race has, as worked out here from its rules and its track.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    seats: usize,
    pieces: usize,
    squares: usize,
}

impl Bounds {
    pub fn of(game: &Game) -> Self {
        Self {
            seats: game.setup().seats.len(),
            pieces: game.view(Viewer::Onlooker).pieces.len(),
            squares: game.track().map_or(0, |track| track.squares().len()),
        }
    }

    /// Whether the view is one of this race, from a seat or from beside the table.
    pub fn hold(self, view: &MatchView) -> bool {
        let viewer_fits = match view.viewer {
            Viewer::Seat(seat) => self.has_seat(seat),
            Viewer::Onlooker => true,
            Viewer::Referee => false,
        };
        let waiting_fits = match &view.waiting {
            Waiting::People(seats) => seats.iter().all(|seat| self.has_seat(*seat)),
            _ => true,
        };
        // Screens are handed over, and real dice typed in, only where people share a room.
        let is_online = view.hand_over_to.is_none() && view.chance.is_none();
        viewer_fits
            && waiting_fits
            && is_online
            && view.seats.len() == self.seats
            && [view.race, view.moves_made, view.moves_known].into_iter().all(is_count)
            && self.hold_table(&view.table)
            && view.question.iter().all(|question| self.hold_question(question))
            && view.log.iter().all(|line| self.hold_line(line))
            && view.championship.iter().all(|points| self.hold_championship(points))
            && view.order_by_round.iter().flatten().all(|piece| self.has_piece(*piece))
    }

    pub fn hold_preview(self, preview: &Preview) -> bool {
        let mut landings = preview.landings.iter();
        landings.all(|landing| self.has_square(landing.square) && is_chance(landing.probability))
    }

    fn hold_table(self, table: &TableView) -> bool {
        let mut marked_squares = table.marks.iter().filter_map(|change| match change.value? {
            MarkValue::Square(square) => Some(square),
            MarkValue::Flag | MarkValue::Number(_) => None,
        });
        table.players.len() == self.seats
            && table.pieces.len() == self.pieces
            && is_count(table.round)
            && table.players.iter().filter_map(|player| player.rank).all(is_count)
            && table.pieces.iter().all(|piece| self.hold_piece(piece))
            && table.standings.iter().chain(&table.winning_rival).all(|piece| self.has_piece(*piece))
            && table.piles.iter().all(|pile| self.hold_pile(pile))
            && table.squares.iter().all(|(square, _)| self.has_square(*square))
            && marked_squares.all(|square| self.has_square(square))
    }

    fn hold_piece(self, piece: &PieceView) -> bool {
        self.has_actor(piece.seat, None)
            && piece.square.is_none_or(|square| self.has_square(square))
            && piece.height <= self.pieces
            && is_count(piece.laps.unsigned_abs() as usize)
            && piece.place.into_iter().chain(piece.rank).all(is_count)
    }

    /// Cards are laid out one by one, as many as their counts say.
    fn hold_pile(self, pile: &PileView) -> bool {
        let listed = pile.cards.iter().flatten().fold(0, |sum: usize, card| sum.saturating_add(card.count));
        self.has_actor(pile.seat, pile.piece) && listed <= pile.size && is_count(pile.size)
    }

    fn hold_question(self, question: &Question) -> bool {
        let (decision, options) = (&question.decision, &question.decision.options);
        let ways = options.iter().flat_map(|option| &option.way).flat_map(|way| &way.path);
        let ends = options.iter().flat_map(|option| &option.square);
        let forbidden = question.forbidden.iter().flat_map(|option| &option.square);
        self.has_actor(Some(decision.seat), decision.piece)
            && !options.is_empty()
            && options.iter().all(|option| self.has_actor(None, option.piece))
            && ways.chain(ends).chain(forbidden).all(|square| self.has_square(*square))
    }

    fn hold_line(self, line: &Line<Citation>) -> bool {
        let detail_fits = match &line.detail {
            Detail::Path(path) => path.iter().all(|square| self.has_square(*square)),
            Detail::OnSquare { square, .. } => self.has_square(*square),
            Detail::Change { piece, .. } => self.has_actor(None, *piece),
            _ => true,
        };
        detail_fits && self.has_actor(line.seat, line.piece) && is_count(line.moves_made)
    }

    fn hold_championship(self, points: &Championship) -> bool {
        [points.players(), points.teams(), points.pieces()]
            .iter()
            .flatten()
            .all(|row| self.has_actor(row.seat, None) && row.points.len() == points.races().len())
    }

    fn has_actor(self, seat: Option<usize>, piece: Option<usize>) -> bool {
        seat.is_none_or(|seat| self.has_seat(seat)) && piece.is_none_or(|piece| self.has_piece(piece))
    }

    pub fn has_seat(self, seat: usize) -> bool {
        seat < self.seats
    }

    fn has_piece(self, piece: usize) -> bool {
        piece < self.pieces
    }

    fn has_square(self, square: SquareId) -> bool {
        square.index() < self.squares
    }
}

fn is_count(number: usize) -> bool {
    number <= LARGEST_COUNT
}

/// With room for rounding.
pub fn is_chance(probability: f64) -> bool {
    (0.0..=1.001).contains(&probability)
}
