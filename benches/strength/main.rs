//! How often one kind of bot beats another, as rows of a table. `docs/bots.md` has the results.
//!
//! The arguments are games, by name or as files, and any of `bot=trained`, `against=quick`, `players=2` and `games=400`.
//! With no game named, it measures every built-in one.

use chicane::bots::Runner;
use chicane::compile::Program;
use chicane::engine::{Nobody, Position};
use chicane::files::{FileKind, built_in_names};
use chicane::{Disk, Driver, Rules, Setup};

/// Standard errors in a 95% interval.
const WIDTH: f64 = 1.96;

struct Plan {
    bot: Driver,
    against: Driver,
    players: usize,
    games: usize,
}

/// What the bot's seat has done in each game so far.
#[derive(Default)]
struct Results {
    /// A shared first place is split. Racers that nobody owns are left out, so the players' shares add up to 1.
    firsts: Vec<f64>,
    /// The share of its pieces that did not retire.
    survivors: Vec<f64>,
    /// The game's first `figure`.
    figures: Vec<f64>,
    failures: usize,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut plan = Plan { bot: Driver::Trained, against: Driver::Quick, players: 2, games: 400 };
    let mut names = Vec::new();
    for argument in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        match argument.split_once('=') {
            Some(("bot", driver)) => plan.bot = driver.parse()?,
            Some(("against", driver)) => plan.against = driver.parse()?,
            Some(("players", number)) => plan.players = number.parse()?,
            Some(("games", number)) => plan.games = number.parse()?,
            _ => names.push(argument),
        }
    }
    if names.is_empty() {
        names.extend(built_in_names(FileKind::Rules).into_iter().map(str::to_owned));
    }
    println!("| game | players | games | `{}` comes first | its pieces that retire |", plan.bot);
    for name in names {
        let rules = Rules::open(&name, &Disk)?;
        let players = plan.players.clamp(*rules.players().start(), *rules.players().end());
        let results = play(&rules, players, &plan)?;
        let result = if players == 1 { mean(&results.figures) } else { share(&results.firsts) };
        let retiring: Vec<f64> = results.survivors.iter().map(|share| 1.0 - share).collect();
        let games = results.firsts.len();
        println!("| {} | {players} | {games} | {result} | {} |", rules.title(), share(&retiring));
        if results.failures > 0 {
            println!("{} more games stalled or faulted", results.failures);
        }
    }
    Ok(())
}

/// The bot takes each seat in turn, for as many games.
fn play(rules: &Rules, players: usize, plan: &Plan) -> Result<Results, Box<dyn std::error::Error>> {
    let mut results = Results::default();
    for seat in 0..players {
        let mut setup = Setup::new(players, plan.against);
        setup.seats[seat].driver = plan.bot;
        let program = Program::new(rules, rules.default_track(&Disk)?, &setup)?;
        let mut runner = Runner::new(&program)?;
        for seed in (seat..plan.games).step_by(players) {
            match runner.play(seed as u64, &mut Nobody).and_then(|()| runner.figures()) {
                Ok(figures) => {
                    results.figures.extend(figures.first().copied().flatten().map(f64::from));
                    results.note(runner.position(), seat, players);
                }
                Err(_) => results.failures += 1,
            }
        }
    }
    Ok(results)
}

impl Results {
    fn note(&mut self, end: Position<'_>, seat: usize, players: usize) {
        let is_first = |seat: &usize| end.seat_rank(*seat) == Some(1);
        self.firsts.push(f64::from(is_first(&seat)) / (0..players).filter(is_first).count() as f64);
        let own: Vec<usize> =
            (0..end.piece_count()).filter(|piece| end.owner(*piece) == Some(seat)).collect();
        if !own.is_empty() {
            let survivors = own.iter().filter(|piece| !end.has_retired(**piece)).count();
            self.survivors.push(survivors as f64 / own.len() as f64);
        }
    }
}

/// With Wilson's interval.
fn share(samples: &[f64]) -> String {
    if samples.is_empty() {
        return String::new();
    }
    let count = samples.len() as f64;
    let share = samples.iter().sum::<f64>() / count;
    let padding = WIDTH * WIDTH / count;
    let middle = (share + padding / 2.0) / (1.0 + padding);
    let reach = (padding * share * (1.0 - share) + padding * padding / 4.0).sqrt() / (1.0 + padding);
    format!(
        "{:.0}% ({:.0} to {:.0})",
        100.0 * share,
        100.0 * (middle - reach).max(0.0),
        100.0 * (middle + reach)
    )
}

fn mean(samples: &[f64]) -> String {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let reach = WIDTH * (variance / count).sqrt();
    format!("{mean:.1} ({:.1} to {:.1})", mean - reach, mean + reach)
}
