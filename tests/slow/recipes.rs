//! Each ready-made rule, alone, in whole races of every game that offers it.

use std::sync::Arc;

use chicane::files::built_in_names;
use chicane::recipes::{NewMark, Recipes};
use chicane::track::MarkValue;
use chicane::track::edit::{Edit, apply};
use chicane::{Bots, BuiltIns, Driver, FileKind, Game, Rules, Track};

use crate::table::{built_in, setup, step, track_from, try_rules};

/// Random seats may take very long to finish, or never do on a blocked track.
const MOST_MOVES: usize = 1500;

fn race(rules: &Rules, track: Option<&Arc<Track>>, seed: u64) -> Result<(), String> {
    let setup = setup(rules.usual_players(), Driver::Random, seed, &[]);
    let mut game = Game::new(rules, track.cloned(), &setup).map_err(|errors| errors.to_string())?;
    while game.moves_made() < MOST_MOVES
        && step(&mut game, &mut Bots::default()).map_err(|error| error.to_string())?
    {}
    Ok(())
}

/// With oil on every seventh square, though not where pieces start.
fn oily(track: &Track) -> Arc<Track> {
    let squares = track
        .square_ids()
        .filter(|square| square.index() % 7 == 3 && !track.grid().contains(square))
        .collect();
    let edit = Edit::Mark { name: "oil".to_owned(), squares, value: Some(MarkValue::Flag) };
    track_from(&apply(track.source(), &[edit]).unwrap().text)
}

#[test]
fn every_recipe_plays_in_every_game_that_offers_it() {
    let oil = NewMark { label: "Oil".to_owned(), colour: "black".to_owned(), style: "dot".to_owned() };
    let mut faults = Vec::new();
    for name in built_in_names(FileKind::Rules) {
        let base = built_in(name);
        let track = base.default_track(&BuiltIns).unwrap().map(|track| oily(&track));
        let recipes = Recipes::new(&base);
        let rules = recipes
            .rules()
            .into_iter()
            .map(|recipe| (recipe, recipes.write_rule(recipe, &recipe.defaults(), false, 2)));
        let marks = recipes
            .effects()
            .into_iter()
            .map(|effect| (effect, recipes.write_mark(&oil, effect, &effect.defaults()).unwrap()));
        for (recipe, lines) in rules.chain(marks) {
            let rules =
                try_rules(&format!("language 2\ngame \"Variant\" extends \"{name}\"\n{lines}")).unwrap();
            faults.extend(
                race(&rules, track.as_ref(), 1)
                    .err()
                    .map(|fault| format!("{name}, {}: {fault}", recipe.title)),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
