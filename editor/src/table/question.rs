//! A decision that a person has to make, with its reasons and its odds.

use std::collections::BTreeMap;

use chicane::play::{Menu, with_plain_places};
use chicane::tasks::{CountOdds, FindPreview};
use chicane::{
    Citation, Command, Decision, ForbiddenOption, MatchView, Odds, Preview, Question, Reason, SquareId, Track,
};
use egui::{Context, Response, RichText, Ui};

use super::feed::Feed;
use super::hand::Hand;
use super::keys::Cursor;
use super::lookup::Lookup;
use super::request::Request;
use super::ways;
use crate::look::messages::sentence;
use crate::look::theme::bold;

pub struct OpenQuestion {
    id: usize,
    pub decision: Decision,
    /// What each option's button reads.
    pub labels: Vec<String>,
    pub forbidden: Vec<ForbiddenOption<Citation>>,
    /// The command for each option, and its place in the question as it was asked.
    answers: Vec<(Command, usize)>,
    /// The options that a click on a square may mean.
    pub by_square: BTreeMap<SquareId, Vec<usize>>,
    /// The cards to choose from, if it is a choice of cards.
    pub hand: Option<Hand>,
    /// A square that was clicked and has several ways to it.
    pub fork: Option<SquareId>,
    /// The option that the pointer was on in the last frame, or else that the keys point at.
    pub pointed_at: Option<usize>,
    pointing_at: Option<usize>,
    pub menu: Menu,
    pub cursor: Cursor,
    odds: Lookup<CountOdds>,
    previews: Lookup<FindPreview>,
}

impl OpenQuestion {
    pub fn of(view: &MatchView, track: Option<&Track>) -> Option<Self> {
        let asked = view.question.as_ref().filter(|_| view.hand_over_to.is_none())?;
        let (question, order) = ways::as_listed(asked, &view.table, track);
        let Question { id, decision, mut forbidden, .. } = question.clone();
        forbidden.retain(|forbidden| question.is_worth_showing(forbidden));
        if let Some(track) = track {
            forbidden.iter_mut().for_each(|option| option.label = with_plain_places(track, &option.label));
        }
        let view = &view.table;
        let mut by_square: BTreeMap<SquareId, Vec<usize>> = BTreeMap::new();
        for (index, option) in decision.options.iter().enumerate() {
            if let Some(square) = option.square.or_else(|| view.pieces[option.piece?].square) {
                by_square.entry(square).or_default().push(index);
            }
        }
        Some(Self {
            id,
            hand: Hand::offered(&decision, view),
            answers: order.into_iter().map(|option| (asked.answer(option), option)).collect(),
            forbidden,
            decision,
            by_square,
            fork: None,
            pointed_at: None,
            pointing_at: None,
            labels: question.plain_labels(view, track),
            menu: Menu::for_keys(&question),
            cursor: Cursor::default(),
            odds: Lookup::default(),
            previews: Lookup::default(),
        })
    }

    /// Works out the odds and the preview of the option that is pointed at.
    pub fn begin_frame(&mut self, ctx: &Context, feed: &mut Feed) {
        self.pointed_at = self.pointing_at.take().or(self.keyed_option()).or_else(|| self.raised_option());
        let seat = self.decision.seat;
        // A way is its own preview.
        let leads_on = |option: &usize| self.decision.options[*option].way.is_none();
        let previewed = self.pointed_at.filter(leads_on);
        let as_asked = |option: usize| self.answers[option].1;
        match feed {
            Feed::Local(host) => {
                self.previews.run(previewed, |option| host.preview(ctx, seat, as_asked(option)));
                self.odds.run(self.pointed_at, |option| host.count_odds(ctx, seat, as_asked(option)));
            }
            Feed::Remote(remote) => {
                self.previews.poll(previewed, |option| remote.preview(self.id, as_asked(option)));
                self.odds.poll(self.pointed_at, |option| remote.odds(self.id, as_asked(option)));
            }
        }
    }

    /// Has the option's way shown and its odds counted.
    pub fn point_at(&mut self, ctx: &Context, option: usize) {
        self.pointing_at = Some(option);
        if self.pointed_at != Some(option) {
            ctx.request_repaint();
        }
    }

    /// Where the option that is pointed at could end.
    pub fn preview(&self) -> Option<&Preview> {
        self.previews.of(self.pointed_at?)
    }

    /// The option that is just the cards that are raised, if any are.
    pub fn raised_option(&self) -> Option<usize> {
        self.hand.as_ref().filter(|hand| hand.raised.contains(&true))?.option_raised(&self.decision)
    }

    pub fn choose(&self, option: usize) -> Request {
        Request::answer(self.answers[option].0)
    }

    /// The squares that are offered, and those of the preview.
    pub fn destinations(&self) -> impl Iterator<Item = SquareId> {
        let previewed = self.preview().into_iter().flat_map(|preview| &preview.landings);
        self.by_square.keys().copied().chain(previewed.map(|landing| landing.square))
    }

    /// What may follow the option that is pointed at.
    pub fn odds(&self) -> Option<&Odds> {
        self.odds.of(self.pointed_at?)
    }

    /// Makes a widget stand for an option: pointing at it shows where it leads, and a click chooses it.
    pub fn offer(&mut self, response: Response, option: usize, requests: &mut Vec<Request>) {
        if response.hovered() {
            self.point_at(&response.ctx, option);
        }
        // A finger points by resting on it, and may then be lifted to see the whole board.
        if response.long_touched() {
            self.key_option(option);
        } else if response.clicked() {
            requests.push(self.choose(option));
        }
    }
}

/// Makes a greyed widget say why it is forbidden.
pub fn refuse(response: Response, forbidden: &ForbiddenOption<Citation>, requests: &mut Vec<Request>) {
    if response.on_hover_ui(|ui| why_not(ui, forbidden)).secondary_clicked() {
        show_rule(forbidden, requests);
    }
}

pub fn show_rule(forbidden: &ForbiddenOption<Citation>, requests: &mut Vec<Request>) {
    requests.extend(forbidden.reasons.first().map(|reason| Request::ShowCited(reason.location)));
}

pub fn why_not(ui: &mut Ui, forbidden: &ForbiddenOption<Citation>) {
    ui.label(RichText::new(format!("Why not {}?", forbidden.label)).font(bold(13.0)));
    forbidden.reasons.iter().for_each(|reason| _ = ui.label(sentence(&reason.sentence)));
    if let Some(Reason { rule, .. }) = forbidden.reasons.first() {
        ui.label(RichText::new(format!("Right-click to open the rule {rule}.")).small().weak());
    }
}
