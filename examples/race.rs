//! Plays Gear Race between a bot and a driver who always takes the last option, and prints the report.

use chicane::{Bots, BuiltIns, Driver, Game, Rules, Setup, Status};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::open("gear-race", &BuiltIns)?;
    let mut setup = Setup::new(2, Driver::Quick);
    setup.seats[0].driver = Driver::Human;
    setup.seed = 7;

    let mut game = Game::new(&rules, rules.default_track(&BuiltIns)?, &setup)?;
    let mut bots = Bots::default();
    loop {
        match game.status() {
            Status::Chance => game.roll()?,
            Status::Decision { seat } => {
                let last = game.decision().map_or(0, |decision| decision.options.len() - 1);
                let option = bots.choose(&game, setup.seats[seat].driver).unwrap_or(last);
                game.choose(option)?;
            }
            Status::Over => break,
        }
    }
    print!("{}", game.transcript());
    Ok(())
}
