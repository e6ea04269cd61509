//! Helpers for setting a game up and playing it.

use std::sync::Arc;

use chicane::bots::Runner;
use chicane::compile::Program;
use chicane::engine::Nobody;
use chicane::{
    Bots, BuiltIns, Diagnostics, Driver, FileKind, Game, Rules, Setup, Shelf, Source, Status, Track,
};

/// The five published games, with the cycling races.
pub const GAMES: [&str; 8] = [
    "gear-race",
    "motogp",
    "trajectory",
    "two-tanks",
    "cycling-sprint",
    "cycling-pursuit",
    "cycling-points",
    "cycling-elimination",
];

pub fn built_in(name: &str) -> Rules {
    Rules::open(name, &BuiltIns).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn built_in_track(name: &str) -> Arc<Track> {
    Arc::new(Track::parse(&BuiltIns.find(FileKind::Track, name, None).unwrap()).unwrap())
}

pub fn track_from(text: &str) -> Arc<Track> {
    Arc::new(
        Track::parse(&Source::new("track.toml", text)).unwrap_or_else(|errors| panic!("{errors}\n{text}")),
    )
}

pub fn try_rules(text: &str) -> Result<Rules, Diagnostics> {
    Rules::load(Source::new("test.rules", text), &BuiltIns)
}

/// `body` follows the two opening lines of a file.
pub fn rules_from(body: &str) -> Rules {
    try_rules(&format!("language 1\ngame \"Test\"\n{body}")).unwrap_or_else(|errors| panic!("{errors}"))
}

pub fn setup(players: usize, driver: Driver, seed: u64, settings: &[(&str, i32)]) -> Setup {
    let mut setup = Setup::new(players, driver);
    setup.seed = seed;
    setup.settings.extend(settings.iter().map(|(name, value)| ((*name).to_owned(), *value)));
    setup
}

/// A game on the rules' own track.
pub fn start(rules: &Rules, setup: &Setup) -> Game {
    Game::new(rules, rules.default_track(&BuiltIns).unwrap(), setup)
        .unwrap_or_else(|errors| panic!("{errors}"))
}

/// Makes one move, by the seed and the seats' own bots. Says whether the game goes on.
pub fn step(game: &mut Game, bots: &mut Bots) -> Result<bool, chicane::Diagnostic> {
    match game.status() {
        Status::Over => return Ok(false),
        Status::Chance => game.roll()?,
        Status::Decision { seat } => {
            game.choose(bots.choose(game, game.setup().seats[seat].driver).unwrap_or(0))?
        }
    }
    Ok(true)
}

pub fn play_out(mut game: Game) -> Game {
    let mut bots = Bots::default();
    while step(&mut game, &mut bots).unwrap_or_else(|error| panic!("{error}")) {}
    game
}

/// Takes the option with this name.
pub fn pick(game: &mut Game, name: &str) {
    let option = option(game, name);
    game.choose(option).unwrap();
}

pub fn option(game: &Game, name: &str) -> usize {
    let options = game.decision().expect("a decision").options;
    options
        .iter()
        .position(|option| option.name == name)
        .unwrap_or_else(|| panic!("no {name} in {options:?}"))
}

/// Enters the outcome with this label.
pub fn enter(game: &mut Game, label: &str) {
    let outcomes = game.chance().expect("a chance event").outcomes;
    game.enter(
        outcomes
            .iter()
            .position(|outcome| outcome.label == label)
            .unwrap_or_else(|| panic!("no {label} in {outcomes:?}")),
    )
    .unwrap();
}

/// Runs the examples of some rules, of which there must be some.
pub fn assert_examples_pass(rules: &Rules) {
    let results = chicane::record::examples::run_examples(rules, &BuiltIns);
    assert!(!results.is_empty(), "{} has no examples", rules.title());
    for result in results {
        assert!(result.failure.is_none(), "{}\n{}", result.title, result.failure.unwrap());
    }
}

/// The share of games that `driver` wins against `rival`, over both seatings.
pub fn win_rate(rules: &Rules, driver: Driver, rival: Driver, games: u64) -> f64 {
    let wins = [0, 1].map(|seat| {
        let mut setup = setup(2, rival, 0, &[]);
        setup.seats[seat].driver = driver;
        let program = Program::new(rules, rules.default_track(&BuiltIns).unwrap(), &setup).unwrap();
        let mut runner = Runner::new(&program).unwrap();
        let won = (0..games / 2).filter(|seed| {
            runner.play(2 * seed + seat as u64, &mut Nobody).is_ok() && runner.position().has_won(seat)
        });
        won.count()
    });
    (wins[0] + wins[1]) as f64 / games as f64
}
