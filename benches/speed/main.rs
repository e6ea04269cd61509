//! How fast games run, in CPU time on one thread, each beside its baseline. `docs/performance.md` has the results.
//!
//! OpenSpiel's Pig is timed too if `python3` can import it.

mod by_hand;
mod long_games;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use chicane::bots::Runner;
use chicane::compile::Program;
use chicane::engine::{Nobody, State};
use chicane::files::{FileKind, built_in_names};
use chicane::random::Stream;
use chicane::{BuiltIns, Driver, Rules, Setup, Source, Track};
use cpu_time::ThreadTime;
use criterion::Criterion;

/// Runs benchmarks, and remembers each one's samples in seconds for each unit of work, to compare them at the end.
struct Bench {
    criterion: Criterion,
    samples: BTreeMap<String, Vec<f64>>,
}

impl Bench {
    /// `work` gets a seed, and says how many units it did.
    fn time(&mut self, name: &str, mut work: impl FnMut(u64) -> usize) {
        let (mut samples, mut seed) = (Vec::new(), 0);
        self.criterion.bench_function(name, |bencher| {
            bencher.iter_custom(|times| {
                let start = ThreadTime::now();
                let units: usize = (seed..seed + times).map(&mut work).sum();
                let spent = start.elapsed();
                seed += times;
                samples.push(spent.as_secs_f64() / units as f64);
                spent
            });
        });
        self.samples.insert(name.to_owned(), samples);
    }

    /// `per_decision` makes a decision the unit, and not a game.
    fn games(&mut self, name: &str, program: &Program, per_decision: bool) {
        let mut runner = Runner::new(program).expect("the game starts");
        self.time(name, |seed| {
            runner.play(seed, &mut Nobody).expect("the game ends");
            if per_decision { runner.position().decisions() } else { 1 }
        });
    }

    fn median(&self, name: &str) -> Option<f64> {
        let mut samples = self.samples.get(name)?.clone();
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }

    fn compare(&self, name: &str, baseline: &str) {
        if let (Some(time), Some(base)) = (self.median(name), self.median(baseline)) {
            println!(
                "{name}: {:.2} µs; {baseline}: {:.2} µs; ratio {:.2}",
                time * 1e6,
                base * 1e6,
                time / base
            );
        }
    }
}

fn main() {
    let criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2));
    let mut bench =
        Bench { criterion: criterion.sample_size(20).configure_from_args(), samples: BTreeMap::new() };
    let (pig, gear_race) = (open("pig"), open("gear-race"));
    let track =
        gear_race.default_track(&BuiltIns).expect("the track is sound").expect("the game has a track");
    let race = |track: &Arc<Track>, driver, laps| {
        program(&gear_race, Some(Arc::clone(track)), 6, driver, Some(laps))
    };

    bench.games("pig", &program(&pig, None, 2, Driver::Random, None), false);
    if bench.median("pig").is_some() {
        bench.samples.insert("pig in OpenSpiel".to_owned(), open_spiel().into_iter().collect());
    }
    bench.games("gear race", &race(&track, Driver::Random, 3), false);
    let mut by_hand = by_hand::Race::new(&track, 6);
    bench.time("gear race by hand", |seed| {
        black_box(by_hand.play(&mut Stream::new(seed)));
        1
    });
    bench.games("random decision", &race(&track, Driver::Random, 3), true);
    bench.games("quick decision", &race(&track, Driver::Quick, 3), true);
    // Alone, since in a long race the lapped cars would retire and leave less to do.
    let solo = |track: &Arc<Track>, laps| {
        program(&gear_race, Some(Arc::clone(track)), 1, Driver::Random, Some(laps))
    };
    bench.games("3 laps", &solo(&track, 3), false);
    bench.games("30 laps", &solo(&track, 30), false);
    bench.games("100 squares", &race(&ring(100, 2), Driver::Random, 3), false);
    bench.games("1,000 squares", &race(&ring(1000, 2), Driver::Random, 3), false);
    long_move(&mut bench);
    long_games::time(&mut bench);
    for name in built_in_names(FileKind::Rules) {
        bench.time(&format!("check and compile {name}"), |_| {
            let rules = open(name);
            black_box(program(
                &rules,
                rules.default_track(&BuiltIns).expect("the track is sound"),
                *rules.players().end(),
                Driver::Random,
                None,
            ));
            1
        });
    }

    println!();
    bench.compare("pig in OpenSpiel", "pig");
    bench.compare("gear race", "gear race by hand");
    bench.compare("quick decision", "random decision");
    bench.compare("30 laps", "3 laps");
    bench.compare("1,000 squares", "100 squares");
    bench.compare("30-square move", "3-square move");
    bench.compare("choose, save and undo after 5,000 choices", "choose, save and undo after 500 choices");
}

/// One search on three lanes, with a tally and a note.
fn long_move(bench: &mut Bench) {
    for steps in [3, 30] {
        let text = format!(
            "language 1\ngame \"Long move\" extends \"sprint-cup\"\n\
             replace action turn(car) {{ let speed = {steps}; car chooses gear from [low]; car chooses way from drive(car, speed) }}\n\
             extend piece car {{ replace tyres = 1000 }}"
        );
        let rules =
            Rules::load(Source::new("long-move.rules", text), &BuiltIns).expect("the rules are sound");
        let program = program(&rules, Some(ring(100, 3)), 1, Driver::Random, None);
        let mut start = State::new(&program).expect("the game starts");
        start.advance(&program, &mut Nobody).expect("the first round begins");
        let mut state = start.clone();
        bench.time(&format!("{steps}-square move"), |_| {
            state.clone_from(&start);
            state.advance(&program, &mut Nobody).expect("there are ways");
            1
        });
    }
}

fn open(name: &str) -> Rules {
    Rules::open(name, &BuiltIns).expect("the game is sound")
}

fn program(
    rules: &Rules,
    track: Option<Arc<Track>>,
    players: usize,
    driver: Driver,
    laps: Option<i32>,
) -> Program {
    let mut setup = Setup::new(players, driver);
    setup.settings.extend(laps.map(|laps| ("laps".to_owned(), laps)));
    Program::new(rules, track, &setup).expect("the game compiles")
}

/// A lap with a mild limit in one lane of every twentieth row.
fn ring(squares: usize, lanes: usize) -> Arc<Track> {
    let sections = (0..squares / 20)
        .map(|index| format!("[[section]]\nname = \"S{index}\"\nsquares = 20\nat.10a = {{ limit = 8 }}\n"));
    let text = format!("format = 1\nname = \"Ring\"\nlanes = {lanes}\n{}", sections.collect::<String>());
    Arc::new(Track::parse(&Source::new("ring.toml", text)).expect("the track is sound"))
}

/// CPU seconds for a random game of Pig.
fn open_spiel() -> Option<f64> {
    let output =
        std::process::Command::new("python3").arg("-c").arg(include_str!("open_spiel.py")).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

impl by_hand::Table for Stream {
    fn lot(&mut self, cars: &[usize]) -> usize {
        self.below(cars.len())
    }

    fn roll(&mut self) -> i32 {
        1 + self.below(6) as i32
    }

    fn gear(&mut self, gears: std::ops::RangeInclusive<i32>) -> i32 {
        gears.start() + self.below((gears.end() - gears.start() + 1) as usize) as i32
    }

    fn face(&mut self) -> i32 {
        self.roll()
    }

    fn way(&mut self, ways: &[by_hand::Way]) -> usize {
        self.below(ways.len())
    }
}
