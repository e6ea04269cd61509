//! Each takes any text through all that a user would do with such a file, and says whether it could be used.
//!
//! They panic if Chicane does, if a refusal points nowhere, or if a game does not survive being saved.

use std::sync::{Arc, LazyLock};

use chicane::import::{self, FitSettings};
use chicane::link::{Link, LinkKind, Project};
use chicane::picture::{self, ExportSettings, Format, Kit};
use chicane::record::examples::run_examples;
use chicane::record::{Championship, Status};
use chicane::{
    Bots, BuiltIns, Diagnostic, Diagnostics, Driver, FileKind, Game, Rules, Setup, Source, Track, Viewer,
};

const MOVES: usize = 80;

static RACE: LazyLock<Rules> = LazyLock::new(|| Rules::open("gear-race", &BuiltIns).unwrap());

pub fn rules(text: &str) -> bool {
    let Some(rules) = accepted(Rules::load(Source::new("game.rules", text), &BuiltIns)) else { return false };
    drop((rules.outline(), rules.names(), rules.settings()));
    for example in run_examples(&rules, &BuiltIns) {
        accepted(example.failure.map_or(Ok(()), Err));
    }
    let Some(track) = accepted(rules.default_track(&BuiltIns)) else { return false };
    drop(track.clone().map(|track| Kit::of(&rules, track)));
    accepted(Game::new(&rules, track, &Setup::new(rules.usual_players(), Driver::Random))).map(play).is_some()
}

pub fn track(text: &str) -> bool {
    let Some(track) = accepted(Track::parse(&Source::new("track.toml", text))) else { return false };
    let settings = ExportSettings::new(Format::Svg);
    drop(picture::export(&track, RACE.marks(), None, &settings));
    let rewritten = Track::parse(&Source::new("again.toml", track.file().to_toml())).unwrap();
    assert_eq!(rewritten.squares().len(), track.squares().len());
    accepted(Game::new(&RACE, Some(Arc::new(track)), &Setup::new(3, Driver::Random))).map(play).is_some()
}

pub fn save(text: &str) -> bool {
    let Some((mut game, damage)) = accepted(Game::load(&Source::new("game.chicane", text))) else {
        return false;
    };
    accepted(damage.map_or(Ok(()), |damage| Err(damage.into())));
    game.go_to(game.moves_made() / 2);
    play(game);
    true
}

/// Next to no damaged link gets past its checksum, so the text is also tried as what lies behind that: as packed
/// bytes, and as the saved game that they hold.
pub fn link(text: &str) -> bool {
    let packed = Link { kind: LinkKind::Race, packed: text.chars().map(|letter| letter as u8).collect() };
    let links = [Link::read(text), Link::read(&packed.address(None)), Link::packing(LinkKind::Game, text)];
    let opened = links
        .into_iter()
        .filter_map(|link| link.ok()?.open().inspect_err(|errors| drop(errors.to_string())).ok());
    let copied = opened.map(|(linked, _)| {
        let Ok(copy) = Project::copy_of(&linked, None, &|_| false) else { return };
        for file in [FileKind::Rules, FileKind::Track].into_iter().flat_map(|kind| copy.files(kind)) {
            assert!(
                !file.name().contains(['/', '\\', ':']) && !file.name().starts_with('.'),
                "{}",
                file.name()
            );
        }
        assert_eq!(copy.rules().unwrap().title(), linked.game().rules().title());
        assert!(copy.tracks().unwrap().iter().all(|track| track.file().pictures().next().is_none()));
    });
    copied.count() > 0
}

pub fn outline(text: &str) -> bool {
    let Ok(import::Reading { outlines, .. }) =
        import::read(&Source::new("outline", text), None).inspect_err(|error| drop(error.to_string()))
    else {
        return false;
    };
    let settings = FitSettings { closed: outlines[0].closed, squares: Some(20), ..FitSettings::default() };
    let Ok(file) = import::fit(&outlines[0].points, &settings) else { return false };
    assert_eq!(Track::parse(&Source::new("track.toml", file.to_toml())).unwrap().length(), 20);
    true
}

fn accepted<T>(result: Result<T, Diagnostics>) -> Option<T> {
    let points_somewhere = |errors: &Diagnostics| {
        let words = errors.to_string();
        // What may be somebody's private file is only named, since pointing into it would quote it.
        let is_placed =
            |error: &Diagnostic| error.location.is_some() || error.message.starts_with("`game.chicane`");
        assert!(!words.is_empty() && errors.0.iter().all(is_placed), "{words}");
    };
    result.inspect_err(points_somewhere).ok()
}

/// Plays a few moves, asks all that a table would, and opens the saved game.
fn play(mut game: Game) {
    let mut bots = Bots::default();
    for count in 0..MOVES {
        drop((game.decision(), game.forbidden(), game.chance(), game.view(Viewer::Seat(0))));
        let made = match game.status() {
            Status::Over => {
                drop(Championship::default().add(&game));
                break;
            }
            Status::Chance => game.roll(),
            Status::Decision { .. } => {
                // Thinking is slow, so it is tried on about one file in eight.
                let thinks = count % 20 < 2 && game.rules().sources()[0].text().len().is_multiple_of(8);
                drop(thinks.then(|| chicane::odds(&game, 0)));
                let option = bots.choose(&game, if thinks { Driver::Quick } else { Driver::Random });
                game.choose(option.unwrap())
            }
        };
        if accepted(made.map_err(Diagnostics::from)).is_none() {
            break;
        }
    }
    let (loaded, damage) = Game::load(&Source::new("game.chicane", game.save())).unwrap();
    assert_eq!((loaded.transcript(), damage), (game.transcript(), None));
}
