//! A playtest on threads of its own, which hands over fresh reports as it goes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use chicane::diagnostic::Diagnostic;
use chicane::playtest::{Playtest, PlaytestStage, Report, Version};

use crate::platform::Job;

/// Dropping a run stops it.
pub struct Run {
    /// The latest, one for each version. Empty until the first games are in.
    pub reports: Vec<Report>,
    pub wanted: u64,
    /// Whether it ended early because no game finishes.
    pub gave_up: bool,
    fresh: Receiver<Vec<Report>>,
    job: Option<Job<Result<PlaytestStage, Diagnostic>>>,
    stop: Arc<AtomicBool>,
}

impl Run {
    pub fn start(ctx: &egui::Context, versions: Vec<Version>, wanted: u64, threads: usize) -> Self {
        let (stop, (sender, fresh)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let (window, stopped) = (ctx.clone(), Arc::clone(&stop));
        let job = Job::start(ctx, move || {
            let seed = versions.first().map_or(0, |version| version.program.setup().seed);
            let mut playtest = Playtest::of(versions, seed, wanted)?.with_threads(threads);
            let mut has_more = true;
            while has_more && !stopped.load(Ordering::Relaxed) {
                has_more = playtest.step();
                sender.send(playtest.reports()).ok();
                window.request_repaint();
            }
            Ok(playtest.stage())
        });
        Self { reports: Vec::new(), wanted, gave_up: false, fresh, job: Some(job), stop }
    }

    /// Takes in the latest reports. Fails, once, if the games could not begin.
    pub fn catch_up(&mut self) -> Result<(), Diagnostic> {
        let ending = Job::finish(&mut self.job);
        if let Some(reports) = self.fresh.try_iter().filter(|reports| reports[0].games > 0).last() {
            self.reports = reports;
        }
        if let Some(ending) = ending {
            self.gave_up = ending?? == PlaytestStage::GaveUp;
        }
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn played(&self) -> u64 {
        self.reports.first().map_or(0, |report| report.games)
    }

    /// Ends it after the games in hand, and keeps the results.
    pub fn cancel(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}
