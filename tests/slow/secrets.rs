//! The secrecy property of `tests/suite/secrets`, over many more games.

#[path = "../suite/secrets/generator.rs"]
mod generator;
#[path = "../suite/secrets/twins.rs"]
mod twins;

use chicane::Driver;

#[test]
fn a_thousand_generated_games_keep_every_secret() {
    let compared =
        twins::assert_secrets_are_kept(0..1_000, generator::game, &[Driver::Random, Driver::Quick]);
    assert!(compared >= 1_000, "only {compared} decisions were compared");
}
