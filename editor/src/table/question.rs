//! A decision that a person has to make, with its reasons and its odds.

use std::collections::BTreeMap;

use chicane::{Citation, Command, Decision, ForbiddenOption, MatchView, Odds, Question, Reason, SquareId};
use egui::{Context, Response, RichText, Sense, Ui, vec2};

use super::hand::Hand;
use super::host::Host;
use super::request::Request;
use crate::look::Palette;
use crate::look::messages::sentence;
use crate::look::theme::bold;
use crate::platform::Job;

pub struct OpenQuestion {
    pub decision: Decision,
    pub forbidden: Vec<ForbiddenOption<Citation>>,
    /// The command for each option.
    answers: Vec<Command>,
    /// The options that a click on a square may mean.
    pub by_square: BTreeMap<SquareId, Vec<usize>>,
    /// The cards to choose from, if it is a choice of cards.
    pub hand: Option<Hand>,
    /// A square that was clicked and has several ways to it.
    pub fork: Option<SquareId>,
    /// The option that the pointer was on in the last frame.
    pub pointed_at: Option<usize>,
    pointing_at: Option<usize>,
    odds: BTreeMap<usize, Option<Odds>>,
    wanted_odds: Option<usize>,
    counting: Option<Job<(usize, Option<Odds>)>>,
}

impl OpenQuestion {
    pub fn of(view: &MatchView) -> Option<Self> {
        let question = view.question.as_ref().filter(|_| view.hand_over_to.is_none())?;
        let Question { decision, forbidden, .. } = question.clone();
        let view = &view.table;
        let mut by_square: BTreeMap<SquareId, Vec<usize>> = BTreeMap::new();
        for (index, option) in decision.options.iter().enumerate() {
            if let Some(square) = option.square.or_else(|| view.pieces[option.piece?].square) {
                by_square.entry(square).or_default().push(index);
            }
        }
        Some(Self {
            hand: Hand::offered(&decision, view),
            answers: (0..decision.options.len()).map(|option| question.answer(option)).collect(),
            forbidden,
            decision,
            by_square,
            fork: None,
            pointed_at: None,
            pointing_at: None,
            odds: BTreeMap::new(),
            wanted_odds: None,
            counting: None,
        })
    }

    /// Counts the odds of the option that the pointer is on, one option at a time.
    pub fn begin_frame(&mut self, ctx: &Context, host: &Host) {
        self.pointed_at = self.pointing_at.take();
        self.odds.extend(Job::finish(&mut self.counting).and_then(Result::ok));
        let wanted = self.wanted_odds.take().filter(|option| !self.odds.contains_key(option));
        if let (Some(option), None) = (wanted, &self.counting) {
            self.counting = Some(host.count_odds(ctx, self.decision.seat, option));
        }
    }

    /// Has the option's way shown and its odds counted.
    pub fn point_at(&mut self, ctx: &Context, option: usize) {
        self.pointing_at = Some(option);
        self.wanted_odds = Some(option);
        if self.pointed_at != Some(option) || self.counting.is_none() && !self.odds.contains_key(&option) {
            ctx.request_repaint();
        }
    }

    pub fn choose(&self, option: usize) -> Request {
        Request::answer(self.answers[option])
    }

    /// Makes a widget stand for an option: it tells the odds, and a click chooses it.
    pub fn offer(&mut self, response: Response, option: usize, requests: &mut Vec<Request>) {
        if response.hovered() {
            self.point_at(&response.ctx, option);
        }
        // A way's button already says all, unless something is at stake.
        let has_odds =
            self.odds.get(&option).and_then(Option::as_ref).is_some_and(|odds| !odds.chances.is_empty());
        let is_worth_telling = has_odds || self.decision.options[option].way.is_none();
        let response =
            if is_worth_telling { response.on_hover_ui(|ui| self.describe(ui, option)) } else { response };
        if response.clicked() {
            requests.push(self.choose(option));
        }
    }

    /// An option's label, and what may come of it.
    pub fn describe(&self, ui: &mut Ui, option: usize) {
        ui.label(RichText::new(&self.decision.options[option].label).font(bold(13.0)));
        match self.odds.get(&option) {
            Some(Some(odds)) => show_odds(ui, odds),
            Some(None) => {}
            None => _ = ui.weak("Counting the odds…"),
        }
    }
}

fn show_odds(ui: &mut Ui, odds: &Odds) {
    let palette = Palette::of(ui);
    ui.spacing_mut().interact_size.y = 14.0;
    for chance in &odds.chances {
        ui.horizontal(|ui| {
            let (mut bar, _) = ui.allocate_exact_size(vec2(44.0, 7.0), Sense::hover());
            ui.painter().rect_filled(bar, 3, palette.line);
            bar.set_width((bar.width() * chance.probability as f32).max(3.0));
            ui.painter().rect_filled(bar, 3, palette.accent);
            ui.add(egui::Label::new(chance.to_string()).wrap());
        });
    }
    for note in odds.notes() {
        ui.weak(note);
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
