//! Damaged copies of the shipped files are refused or played, and never panic.

use chicane::files::{built_in, built_in_names};
use chicane::random::Stream;
use chicane::syntax::lexer::tokens;
use chicane::{Bots, BuiltIns, Driver, FileKind, Game, Source, Track, Viewer};

use crate::table::{self, one_of, setup, start, step, try_rules};

/// Drops, doubles or replaces a few words, or cuts the text short.
fn mutated(text: &str, stream: &mut Stream) -> String {
    let mut text = text.to_owned();
    for _ in 0..=stream.below(2) {
        let tokens = tokens(&text);
        let Some(token) = tokens.get(stream.below(tokens.len())) else { break };
        let alike: Vec<_> = tokens.iter().filter(|other| other.kind == token.kind).collect();
        let new = match stream.below(12) {
            0 => String::new(),
            1 => format!("{0} {0}", &text[token.range.clone()]),
            2 | 3 => (*one_of(stream, &["0", "-1", "none", "2147483647", "[]", "nan", "70000"])).to_owned(),
            4 => return text[..token.range.start].to_owned(),
            _ => text[one_of(stream, &alike).range.clone()].to_owned(),
        };
        text.replace_range(token.range.clone(), &new);
    }
    text
}

/// Plays a few moves, and asks all that a table would.
fn exercise(mut game: Game) {
    let mut bots = Bots::default();
    for _ in 0..150 {
        drop((game.decision(), game.forbidden(), game.chance(), game.view(Viewer::Seat(0))));
        if !matches!(step(&mut game, &mut bots), Ok(true)) {
            break;
        }
    }
    let (loaded, damage) = Game::load(&Source::new("game", game.save())).unwrap();
    assert_eq!((loaded.transcript(), damage), (game.transcript(), None));
}

#[test]
fn rules() {
    let (mut stream, mut played) = (Stream::new(1), 0);
    for name in built_in_names(FileKind::Rules) {
        let source = built_in(FileKind::Rules, name).unwrap();
        for _ in 0..40 {
            let text = mutated(source.text().split("\nexample ").next().unwrap(), &mut stream);
            let game = try_rules(&text).and_then(|rules| {
                Game::new(
                    &rules,
                    rules.default_track(&BuiltIns)?,
                    &setup(rules.usual_players(), Driver::Random, 1, &[]),
                )
            });
            match game {
                Ok(game) => {
                    played += 1;
                    exercise(game);
                }
                Err(errors) => assert!(
                    errors.0.iter().all(|error| error.location.is_some()) && !errors.to_string().is_empty(),
                    "{errors}"
                ),
            }
        }
    }
    assert!(played > 30, "only {played} were played");
}

#[test]
fn tracks() {
    let (mut stream, mut played, rules) = (Stream::new(2), 0, table::built_in("gear-race"));
    for name in built_in_names(FileKind::Track) {
        for _ in 0..12 {
            let text = mutated(built_in(FileKind::Track, name).unwrap().text(), &mut stream);
            let track = Track::parse(&Source::new("track.toml", text));
            if let Ok(game) = track
                .and_then(|track| Game::new(&rules, Some(track.into()), &setup(3, Driver::Random, 1, &[])))
            {
                played += 1;
                exercise(game);
            }
        }
    }
    assert!(played > 20, "only {played} were played");
}

#[test]
fn saves() {
    let mut stream = Stream::new(3);
    let save =
        table::play_out(start(&table::built_in("sprint-cup"), &setup(2, Driver::Random, 1, &[("laps", 1)])))
            .save();
    let opened =
        (0..300).filter(|_| Game::load(&Source::new("game", mutated(&save, &mut stream))).is_ok()).count();
    assert!(opened > 150, "only {opened} opened");
}
