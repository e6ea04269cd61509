//! A seat at a match that runs elsewhere. It knows no connection: views are handed in, and errands are fetched.

use std::collections::{BTreeMap, VecDeque};
use std::task::Poll;

use chicane::{Command, MatchView, Odds, Preview};
use chicane_protocol::ViewUpdate;

use super::feed::News;

/// With more views than this still to be shown, as after a while in another tab, the table skips to the present.
const MOST_ACTED_OUT: usize = 48;

/// What the seat needs of whoever runs the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Answer(Command),
    Preview { question: usize, option: usize },
    Odds { question: usize, option: usize },
}

#[derive(Default)]
pub struct RemoteSeat {
    /// Bots move faster than can be shown, so views wait here for their turn. Each follows the one before.
    arrived: VecDeque<ViewUpdate>,
    pub is_host: bool,
    /// The question that has been answered here, until a view no longer asks it.
    answered: Option<usize>,
    errands: Vec<Errand>,
    previews: Answers<Preview>,
    odds: Answers<Odds>,
}

/// What has been asked about the options of one question, and what has been heard.
struct Answers<T> {
    question: usize,
    by_option: BTreeMap<usize, Poll<Option<T>>>,
}

impl<T> Default for Answers<T> {
    fn default() -> Self {
        Self { question: 0, by_option: BTreeMap::new() }
    }
}

impl<T: Clone> Answers<T> {
    /// Calls `ask` if this is not known, and nothing else is being waited for: a pointer sweeps over many options.
    fn look_up(&mut self, question: usize, option: usize, ask: impl FnOnce()) -> Poll<Option<T>> {
        if std::mem::replace(&mut self.question, question) != question {
            self.by_option.clear();
        }
        if !self.by_option.contains_key(&option) && self.by_option.values().all(Poll::is_ready) {
            self.by_option.insert(option, Poll::Pending);
            ask();
        }
        self.by_option.get(&option).cloned().unwrap_or(Poll::Pending)
    }

    fn hear(&mut self, question: usize, option: usize, answer: Option<T>) {
        if let Some(asked) = self.by_option.get_mut(&option).filter(|_| question == self.question) {
            *asked = Poll::Ready(answer);
        }
    }
}

impl RemoteSeat {
    /// Takes a view that follows the one before. The panels trust its indexes, so they must have been checked.
    pub fn receive(&mut self, mut update: ViewUpdate) {
        update.is_jump |= self.arrived.len() >= MOST_ACTED_OUT;
        let is_jump = update.is_jump;
        self.arrived.push_back(update);
        if is_jump {
            self.skip_to_the_present();
        }
    }

    pub fn receive_preview(&mut self, question: usize, option: usize, preview: Option<Preview>) {
        self.previews.hear(question, option, preview);
    }

    pub fn receive_odds(&mut self, question: usize, option: usize, odds: Option<Odds>) {
        self.odds.hear(question, option, odds);
    }

    /// The answer was not taken, so the question is open again.
    pub fn withdraw_answer(&mut self, question: usize) {
        self.answered = self.answered.filter(|answered| *answered != question);
    }

    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.errands)
    }

    pub(super) fn answer(&mut self, command: Command) {
        if self.answered.is_none() {
            self.answered = command.question;
            self.errands.push(Errand::Answer(command));
        }
    }

    pub(super) fn preview(&mut self, question: usize, option: usize) -> Poll<Option<Preview>> {
        self.previews.look_up(question, option, || self.errands.push(Errand::Preview { question, option }))
    }

    pub(super) fn odds(&mut self, question: usize, option: usize) -> Poll<Option<Odds>> {
        self.odds.look_up(question, option, || self.errands.push(Errand::Odds { question, option }))
    }

    /// Whether the screen shows a moment that has passed.
    pub(super) fn is_behind(&self) -> bool {
        self.answered.is_some() || !self.arrived.is_empty()
    }

    pub(super) fn news(&mut self, slowness: f64, is_acting: bool) -> Option<News> {
        if slowness == 0.0 {
            self.skip_to_the_present();
        }
        let is_jump = self.arrived.front()?.is_jump;
        (is_jump || !is_acting || slowness == 0.0).then(|| News { slowness, is_jump, ..News::default() })
    }

    fn skip_to_the_present(&mut self) {
        let as_one = self.arrived.drain(..).reduce(|first, mut next| {
            let (kept, is_jump) = (first.kept.min(next.kept), first.is_jump || next.is_jump);
            next.kept -= kept;
            ViewUpdate { kept, is_jump, view: next.after(Some(first.view)) }
        });
        self.arrived.extend(as_one);
    }

    /// Moves `view` on to the next that has arrived, and gives where the news begins in its log.
    pub(super) fn refresh(&mut self, view: &mut MatchView) -> usize {
        let Some(next) = self.arrived.pop_front() else { return view.log.len() };
        let standing = next.kept.min(view.log.len());
        let earlier = std::mem::replace(view, next.view.clone());
        *view = next.after(Some(earlier));
        let asked = view.question.as_ref().map(|question| question.id);
        self.answered = self.answered.filter(|answered| Some(*answered) == asked);
        standing
    }
}
