//! A playtest on threads of its own, which hands over fresh reports as it goes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use chicane::bots::Bots;
use chicane::diagnostic::Diagnostic;
use chicane::playtest::{Playtest, PlaytestStage, Report};

use crate::platform::{Job, Stopwatch};

/// How long the figures stand still while games are being played, at least.
const REFRESH_SECONDS: f64 = 0.25;

/// Dropping a run stops it.
pub struct Run {
    pub latest: News,
    fresh: Receiver<News>,
    job: Option<Job<Result<(), Diagnostic>>>,
    stop: Arc<AtomicBool>,
}

/// How a playtest stands.
#[derive(Default)]
pub struct News {
    /// One for each version. Empty until the first games are in.
    pub reports: Vec<Report>,
    pub doing: String,
    /// Of what it is doing, from 0 to 1.
    pub progress: f32,
    /// Whether it ended early because no game finishes.
    pub gave_up: bool,
    /// Those of the first version, once they have learnt it.
    pub bots: Option<Bots>,
}

impl Run {
    pub fn start(
        ctx: &egui::Context,
        plan: impl FnOnce() -> Result<Playtest, Diagnostic> + Send + 'static,
    ) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let (sender, fresh) = mpsc::channel();
        let (window, flag) = (ctx.clone(), Arc::clone(&stop));
        let job = Job::start(ctx, move || {
            let mut playtest = plan()?.with_stop(&flag);
            let mut since_news = Stopwatch::start();
            while playtest.step() {
                if since_news.seconds() > REFRESH_SECONDS {
                    sender.send(News::of(&playtest)).ok();
                    window.request_repaint();
                    since_news = Stopwatch::start();
                }
            }
            sender.send(News::of(&playtest)).ok();
            Ok(())
        });
        Self { latest: News::default(), fresh, job: Some(job), stop }
    }

    /// Takes in the latest news. Fails, once, if the games could not begin.
    pub fn catch_up(&mut self) -> Result<(), Diagnostic> {
        let ending = Job::finish(&mut self.job);
        if let Some(news) = self.fresh.try_iter().last() {
            self.latest = news;
        }
        ending.unwrap_or(Ok(Ok(())))?
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn reports(&self) -> &[Report] {
        &self.latest.reports
    }

    /// Ends it at once, and keeps the results.
    pub fn cancel(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl News {
    fn of(playtest: &Playtest) -> Self {
        let has_games = playtest.games() > 0;
        Self {
            reports: if has_games { playtest.reports() } else { Vec::new() },
            doing: playtest.doing(),
            progress: playtest.progress() as f32,
            gave_up: playtest.stage() == PlaytestStage::GaveUp,
            bots: playtest.bots().filter(|_| has_games).cloned(),
        }
    }
}
