//! Compiles what is done to a piece.

use super::Compiler;
use super::op::{Op, PieceAct};
use crate::check::code::{Expr, ExprKind};
use crate::diagnostic::{Diagnostic, Severity};
use crate::syntax::tree::Travel;
use crate::track::MarkValue;

impl Compiler<'_> {
    pub fn piece_act(&mut self, act: PieceAct, piece: &Expr, with: Option<&Expr>) {
        let (piece, with) = (self.value(piece), self.value_or_none(with));
        self.out.emit(Op::Piece { act, piece, with });
    }

    pub fn move_piece(&mut self, piece: &Expr, travel: Travel, goal: &Expr, underneath: bool) {
        if travel == Travel::Nearest {
            self.warnings.extend(self.doubtful_jump(piece, goal).map(|warning| (goal.span, warning)));
        }
        self.piece_act(PieceAct::Move { travel, underneath }, piece, Some(goal));
    }

    /// A plain `move` goes the shorter way round, which for a long ladder or snake is over the finish line.
    fn doubtful_jump(&self, piece: &Expr, goal: &Expr) -> Option<Diagnostic> {
        let (ExprKind::Mark(mark, _), Some(track)) =
            (&goal.kind, self.track.filter(|track| track.is_closed()))
        else {
            return None;
        };
        let (from, to) = track.squares().iter().find_map(|from| {
            let MarkValue::Square(to) = from.marks.get(&self.model.marks[*mark].name)? else { return None };
            Some((from, track.square(*to)))
                .filter(|(_, to)| 2 * (to.distance - from.distance).abs() > track.length())
        })?;
        let (goes, lap) = if to.distance > from.distance { ("back", "loses") } else { ("forward", "gains") };
        let message =
            format!("from {} to {} this goes {goes} over the line, and {lap} a lap", from.name, to.name);
        let piece = self.model.written(piece.span);
        let hint =
            format!("say which way it goes: `move {piece} forward to ...` or `move {piece} back to ...`");
        Some(Diagnostic { severity: Severity::Warning, ..self.model.error(goal.span, message).hint(hint) })
    }
}
