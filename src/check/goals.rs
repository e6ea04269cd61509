//! Checks who is ahead and what is worth having: `race_order by`, `rank`, `score`, `prefer` and the lab's figures.

use super::checker::{Checker, Frame, Place};
use super::declarations::label;
use super::model::{Figure, Rank, Valuation};
use super::types::Type;
use crate::syntax::tree::{self, Item, ItemKind, Name, Span};

impl Checker<'_> {
    pub fn goal(&mut self, item: &Item) {
        match &item.kind {
            ItemKind::RaceOrder(keys) => self
                .within(Frame::pure(Place::RaceOrder, "the race order"), |this| {
                    this.race_order(keys, item.span)
                }),
            ItemKind::Qualifying(when) => {
                let frame = Frame::pure(Place::Formula, "a condition");
                self.model.qualifying = Some(self.within(frame, |this| this.condition(when)));
            }
            ItemKind::Figure(figure) => self.figure(figure),
            ItemKind::Rank(rank) => {
                self.within(Frame::pure(Place::Formula, "a `rank`"), |this| this.rank(rank))
            }
            ItemKind::Score(score) => {
                let score = self.valuation(score, "a `score`");
                self.model.scores.push(score);
            }
            ItemKind::Team(team) => self.model.team = Some(self.valuation(team, "a `team`")),
            ItemKind::Prefer(prefer) if prefer.action.is_none() => {
                let prefer = self.valuation(prefer, "a `prefer`");
                self.model.prefers.push(prefer);
            }
            _ => {}
        }
    }

    fn race_order(&mut self, keys: &[tree::Key], span: Span) {
        let text = if let [only] = &self.model.kinds[..] { only.name.clone() } else { "piece".to_owned() };
        let piece = self.bind(&Name { text, span }, self.any_piece());
        match self.watching(|this| this.keys(keys)) {
            (_, touched) if touched.race_order => {
                self.fail(
                    span,
                    "the race order cannot depend on `race_order`",
                    "use the pieces' `.distance`",
                );
            }
            (keys, _) => self.model.race_order = Some((piece, keys)),
        }
    }

    fn figure(&mut self, figure: &tree::Figure) {
        let formula =
            self.within(Frame::pure(Place::Formula, "a `figure`"), |this| this.value(&figure.formula));
        if !matches!(formula.ty, Type::Number | Type::Truth) {
            self.mismatch(&formula, "a number", "sum it up, as in `sum(cars.tyres)` or `max(cars.tyres)`");
        }
        let (name, label) = (figure.name.text.clone(), label(figure.label.as_ref(), &figure.name));
        let unit = self.find_unit(figure.unit.as_ref());
        self.model.figures.push(Figure { name, label, unit, formula });
    }

    fn rank(&mut self, rank: &tree::Rank) {
        let among = self.list(&rank.among);
        if !matches!(among.ty.item(), Type::Player | Type::Piece(_)) {
            self.mismatch(&among, "a list of players or of pieces", "such as `players`");
        }
        let item = self.bind(&rank.name, among.ty.item().clone());
        self.model.rank = Some(Rank { item, among, keys: self.keys(&rank.keys) });
    }

    fn valuation(&mut self, written: &tree::Valuation, what: &'static str) -> Valuation {
        let name = &written.subject;
        let ty = self
            .type_named(&name.text)
            .filter(|ty| matches!(ty, Type::Player | Type::Piece(Some(_))))
            .unwrap_or_else(|| {
                let known = self
                    .model
                    .kinds
                    .iter()
                    .map(|kind| kind.name.clone())
                    .chain(["player".to_owned()])
                    .collect();
                let message = format!("`{}` is neither `player` nor a kind of piece", name.text);
                self.fail_name(name, message, known, format!("{what} is for one of those")).ty
            });
        self.within(Frame::pure(Place::Formula, what), |this| Valuation {
            subject: this.bind(name, ty),
            formula: this.number(&written.formula),
        })
    }
}
