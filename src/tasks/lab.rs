//! The work of the lab: playtests, people's saves, the web page, and the search for better numbers.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::{Environment, Task};
use crate::bots::{Bots, Learnt, Training};
use crate::compile::Program;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::playtest::tune::{Aim, Dial, Tuned, Tuning};
use crate::playtest::{self, People, Playtest, PlaytestStage, Report, SaveFile, Saves, Version};

/// How long the figures stand still while games are being played, at least.
const REFRESH_SECONDS: f64 = 0.25;

/// Plays the same games of each version, and hands over fresh reports as it goes.
#[derive(Serialize, Deserialize)]
pub struct RunPlaytest {
    pub versions: Vec<Version>,
    pub seed: u64,
    pub games: u64,
    pub training: Training,
    /// What the bots' training goes on from.
    #[serde(with = "crate::wire")]
    pub earlier: Option<Learnt>,
    /// Whether it runs beside the drawing of a track. It then leaves a processor for that, checks nothing with other
    /// bots, and says what its bots have learnt.
    pub is_live: bool,
}

/// How a playtest stands.
#[derive(Default, Serialize, Deserialize)]
pub struct PlaytestNews {
    /// One for each version. Empty until the first games are in.
    pub reports: Vec<Report>,
    pub doing: String,
    /// Of what it is doing, from 0 to 1.
    pub progress: f32,
    /// Whether it ended early because no game finishes.
    pub gave_up: bool,
    /// By the bots of the first version. It is large, so only one piece of news has it.
    #[serde(with = "crate::wire")]
    pub learnt: Option<Learnt>,
}

impl Task for RunPlaytest {
    type Progress = PlaytestNews;
    type Output = Result<PlaytestNews, Diagnostic>;

    fn run(self, environment: &Environment<'_, PlaytestNews>) -> Self::Output {
        let bots = match &self.earlier {
            Some(earlier) => earlier.going_on(self.training),
            None => Bots::with_training(self.training),
        };
        let mut playtest = Playtest::with_bots(self.versions, self.seed, self.games, &bots)?
            .with_threads(environment.threads - usize::from(self.is_live))
            .with_stop(&environment.stop);
        if self.is_live {
            playtest = playtest.without_checks();
        }
        let mut owes_learnt = self.is_live;
        let mut news_of = |playtest: &Playtest| {
            let reports = if playtest.games() > 0 { playtest.reports() } else { Vec::new() };
            let learnt = playtest.bots().zip(reports.first()).filter(|_| owes_learnt);
            let learnt = learnt.and_then(|(bots, report)| Learnt::of(bots, &report.program));
            owes_learnt &= learnt.is_none();
            PlaytestNews {
                reports,
                doing: playtest.doing(),
                progress: playtest.progress() as f32,
                gave_up: playtest.stage() == PlaytestStage::GaveUp,
                learnt,
            }
        };
        let mut last_told = (environment.seconds)();
        let mut stage = playtest.stage();
        while playtest.step() {
            let is_new_stage = std::mem::replace(&mut stage, playtest.stage()) != stage;
            if is_new_stage || (environment.seconds)() - last_told > REFRESH_SECONDS {
                (environment.tell)(news_of(&playtest));
                last_told = (environment.seconds)();
            }
        }
        Ok(news_of(&playtest))
    }
}

/// Sums up the saved games of one version. Its progress is how many files it has replayed.
#[derive(Serialize, Deserialize)]
pub struct ReadSaves {
    #[serde(with = "crate::wire")]
    pub tested: Arc<Program>,
    pub files: Vec<SaveFile>,
}

impl Task for ReadSaves {
    type Progress = usize;
    type Output = People;

    fn run(self, environment: &Environment<'_, usize>) -> People {
        let mut saves = Saves::default();
        let is_wanted = |_: &_| !environment.stop.load(Ordering::Relaxed);
        for (file, done) in self.files.into_iter().take_while(is_wanted).zip(1..) {
            saves.add(file, &self.tested);
            (environment.tell)(done);
        }
        People::of(saves, &self.tested)
    }
}

/// Reports as a web page.
#[derive(Serialize, Deserialize)]
pub struct WriteReport {
    pub reports: Vec<Report>,
}

impl Task for WriteReport {
    type Progress = ();
    type Output = String;

    fn run(self, _: &Environment<'_, ()>) -> String {
        playtest::to_html(&self.reports)
    }
}

/// Looks for the smallest change that meets the aims.
#[derive(Serialize, Deserialize)]
pub struct FindBalance {
    pub version: Version,
    pub dials: Vec<Dial>,
    pub aims: Vec<Aim>,
    /// The most for one try.
    pub games: u64,
    pub training: Training,
}

#[derive(Serialize, Deserialize)]
pub enum BalanceNews {
    Doing(String),
    /// The answer if the search were stopped now.
    BestSoFar(Box<Tuned>),
}

impl Task for FindBalance {
    type Progress = BalanceNews;
    type Output = Result<Tuned, Diagnostics>;

    fn run(self, environment: &Environment<'_, BalanceNews>) -> Self::Output {
        let tuning = Tuning {
            version: self.version,
            dials: self.dials,
            aims: self.aims,
            games: Some(self.games),
            bots: Bots::with_training(self.training),
            threads: environment.threads,
            stop: Arc::clone(&environment.stop),
        };
        let tell = environment.tell;
        tuning.run_in_view(&mut |doing| tell(BalanceNews::Doing(doing)), &mut |best| {
            tell(BalanceNews::BestSoFar(Box::new(best)));
        })
    }
}
