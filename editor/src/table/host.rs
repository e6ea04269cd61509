//! Runs the match on this computer. It alone holds the secrets: the table sends it commands, and gets views back.

use chicane::tasks::{CountOdds, FindPreview, PlayOn, Played};
use chicane::{Command, Diagnostic, Diagnostics, Match, MatchView, Viewer, Waiting};
use egui::Context;

use super::settings::{Speed, TableSettings};
use crate::platform::Job;

/// Bots are stopped each time that they have made this many moves, in case their game has no end.
const MOVES_BETWEEN_PAUSES: usize = 50_000;

pub struct Host {
    play: Match,
    /// A copy of the match that bots and dice are moving on.
    playing: Option<Job<PlayOn>>,
    pub is_paused: bool,
    /// Whether they play once more, even if the table is paused or goes step by step.
    pub must_play_once: bool,
    /// The seats whose people have left their qualifying runs to a bot.
    left_to_bot: Vec<usize>,
    /// How many percent of their training the bots have done, while they are at it.
    learning: Option<u8>,
}

impl Host {
    pub fn new(mut play: Match, settings: TableSettings) -> Self {
        play.arrange(settings.arrangement());
        Self {
            play,
            playing: None,
            is_paused: false,
            must_play_once: true,
            left_to_bot: Vec::new(),
            learning: None,
        }
    }

    /// The whole match, to save it or to begin another like it. No panel looks at this.
    pub fn whole_match(&self) -> &Match {
        &self.play
    }

    /// What the screen may show.
    pub fn view(&self) -> MatchView {
        self.play.view(self.play.screen())
    }

    pub fn refresh(&self, view: &mut MatchView) {
        let viewer = self.play.screen();
        if viewer == view.viewer || !view.has_secrets {
            view.follow(self.play.view_since(viewer, view.bookmark));
        } else {
            *view = self.view();
        }
    }

    /// Brings a view of what everybody knows up to date, and gives where the news begins in its log.
    pub fn refresh_public(&self, view: &mut MatchView) -> usize {
        view.follow(self.play.view_since(view.viewer, view.bookmark))
    }

    pub fn public_view(&self) -> MatchView {
        self.play.view(Viewer::Onlooker)
    }

    /// What the bots were working on is dropped, since it may no longer follow.
    pub fn send(&mut self, command: Command) -> Result<(), Diagnostics> {
        self.playing = None;
        self.play.apply(command)
    }

    /// Follows a change of real dice or cards. Says whether there was one.
    pub fn arrange(&mut self, settings: TableSettings) -> bool {
        let has_changed = self.play.arrangement() != settings.arrangement();
        if has_changed {
            self.playing = None;
            self.play.arrange(settings.arrangement());
        }
        has_changed
    }

    /// Stops the game where it stands.
    pub fn pause(&mut self) {
        self.is_paused = true;
        self.must_play_once = false;
        self.playing = None;
        self.left_to_bot.clear();
    }

    /// Has a bot choose for a seat until qualifying is over, or the table is paused.
    pub fn leave_to_bot(&mut self, seat: usize) {
        self.left_to_bot.push(seat);
        self.resume();
    }

    pub fn is_standing_in(&self) -> bool {
        !self.left_to_bot.is_empty()
    }

    pub fn resume(&mut self) {
        self.is_paused = false;
        self.must_play_once = true;
    }

    /// How many percent of the game the bots have learnt, until they are ready.
    pub fn learning(&self) -> Option<u8> {
        self.learning.filter(|_| self.is_playing())
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn wants_to_play(&self, speed: Speed) -> bool {
        let may_play = self.must_play_once || !self.is_paused && speed != Speed::StepByStep;
        may_play && self.play.waiting() == Waiting::Step
            || PlayOn::has_work_for_stand_in(&self.play, &self.left_to_bot)
    }

    /// Lets bots and dice play in the background, for as much as can be taken in at this speed.
    pub fn start_playing(&mut self, ctx: &Context, speed: Speed) {
        self.must_play_once = false;
        self.learning = None;
        let task = PlayOn {
            play: self.play.clone(),
            is_hurried: speed == Speed::Instant,
            left_to_bot: self.left_to_bot.clone(),
        };
        self.playing = Some(Job::start(ctx, task));
    }

    /// Takes in what they have played, once they have. A fault pauses the table.
    pub fn finish_playing(&mut self) -> Option<Result<(), Diagnostic>> {
        let fault = match Job::follow(&mut self.playing, |share| self.learning = Some((100.0 * share) as u8))?
        {
            Ok(Played { play, fault }) => {
                let pauses_due = |play: &Match| play.game().moves_made() / MOVES_BETWEEN_PAUSES;
                self.is_paused |= pauses_due(&play) > pauses_due(&self.play);
                self.left_to_bot.retain(|_| play.game().view(Viewer::Onlooker).is_qualifying);
                self.play = play;
                fault
            }
            Err(fault) => Some(fault),
        };
        if fault.is_some() {
            self.pause();
        }
        Some(fault.map_or(Ok(()), Err))
    }

    pub fn count_odds(&self, ctx: &Context, seat: usize, option: usize) -> Job<CountOdds> {
        Job::start(ctx, CountOdds { play: self.play.clone(), seat, option })
    }

    pub fn preview(&self, ctx: &Context, seat: usize, option: usize) -> Job<FindPreview> {
        Job::start(ctx, FindPreview { play: self.play.clone(), seat, option })
    }
}
