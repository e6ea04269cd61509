//! A playtest in the background, with the latest that it has told.

use chicane::diagnostic::Diagnostic;
use chicane::playtest::Report;
use chicane::tasks::{PlaytestNews, RunPlaytest};

use crate::platform::Job;

/// Dropping a run stops it.
pub struct Run {
    pub latest: PlaytestNews,
    job: Option<Job<RunPlaytest>>,
}

impl Run {
    pub fn start(ctx: &egui::Context, playtest: RunPlaytest) -> Self {
        let latest = PlaytestNews { doing: "Getting ready".to_owned(), ..PlaytestNews::default() };
        Self { latest, job: Some(Job::start(ctx, playtest)) }
    }

    /// Takes in the latest news. Fails, once, if the games could not begin.
    pub fn catch_up(&mut self) -> Result<(), Diagnostic> {
        let mut take_in = |news: PlaytestNews| {
            self.latest = PlaytestNews { learnt: news.learnt.or(self.latest.learnt.take()), ..news };
        };
        if let Some(ending) = Job::follow(&mut self.job, &mut take_in) {
            take_in(ending??);
        }
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn reports(&self) -> &[Report] {
        &self.latest.reports
    }

    /// Ends it at once, and keeps the results so far.
    pub fn cancel(&mut self) {
        self.job = None;
    }
}
