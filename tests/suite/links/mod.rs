//! Games and races as links.

mod command;
mod copies;
mod reading;
mod released;

use std::sync::Arc;

use chicane::link::{Link, Site};
use chicane::{BuiltIns, Driver, FileKind, Match, Rules, Shelf, Source, Track, Waiting};

use crate::table::{built_in, built_in_track, setup};

fn site() -> Site {
    "https://example.org/chicane/".parse().unwrap()
}

fn game_link(rules: &Rules, tracks: &[Arc<Track>], settings: &[(&str, i32)]) -> String {
    let setup = setup(rules.usual_players(), Driver::Random, 7, settings);
    Link::to_game(rules, tracks, &setup).unwrap().link.address(Some(&site()))
}

fn opened(address: &str) -> Match {
    let (play, damage) = Link::read(address).unwrap().open().unwrap();
    assert_eq!(damage, None);
    play
}

fn texts(play: &Match) -> Vec<String> {
    let tracks = play.tracks();
    let files = play.game().rules().files().iter().chain(tracks.iter().map(|track| track.source()));
    files.map(|file| file.text().to_owned()).collect()
}

#[test]
fn every_built_in_game_goes_whole_into_a_link_of_a_few_lines() {
    for name in chicane::files::built_in_names(FileKind::Rules) {
        let rules = built_in(name);
        let tracks = Vec::from_iter(rules.default_track(&BuiltIns).unwrap());
        let address = game_link(&rules, &tracks, &[]);
        let original = Match::new(&rules, tracks, &setup(rules.usual_players(), Driver::Random, 0, &[]));
        assert_eq!(texts(&opened(&address)), texts(&original.unwrap()), "{name}");
        assert!(address.len() < 2_000, "{name}: {}", address.len());
    }
}

/// A circuit that the dictionary has never seen: sixty points, and names and numbers of its own.
fn new_circuit() -> Arc<Track> {
    let mut stream = chicane::random::Stream::new(3);
    let mut text = "format = 2\nname = \"Lough Derg\"\nlanes = 2\n".to_owned();
    let names =
        ["Quay", "Abbey", "Mill race", "Heron", "Long acre", "Kiln", "Ferry", "Orchard", "Weir", "Gate"];
    for (section, name) in names.iter().enumerate() {
        let points = (0..6).map(|point| {
            let angle = (section * 6 + point) as f64 * std::f64::consts::TAU / 60.0;
            let radius = 900.0 + stream.below(40) as f64;
            format!("[{:.0}, {:.0}]", radius * angle.cos(), radius * angle.sin())
        });
        let through = points.collect::<Vec<_>>().join(", ");
        let squares = 5 + stream.below(6);
        text += &format!("\n[[section]]\nname = \"{name}\"\nsquares = {squares}\nthrough = [{through}]\n");
        text += &format!("at.2 = {{ limit = {} }}\n", 3 + stream.below(6));
    }
    crate::table::track_from(&text)
}

#[test]
fn a_variant_with_a_new_track_takes_under_two_thousand_characters() {
    let base = built_in("gear-race");
    let track = base.default_track(&BuiltIns).unwrap();
    let mut text = chicane::record::variant_of(&base, track, "Foggy morning", "gear-race", None).unwrap();
    text += "rule fog \"Mist off the lake hides the braking points, so every corner is one slower\"\n";
    text += "changes limit to limit - 1\n";
    let rules = Rules::load(Source::new("foggy.rules", text), &BuiltIns).unwrap();
    let address = game_link(&rules, &[new_circuit()], &[("laps", 2)]);
    assert!(address.len() < 2_000, "{}", address.len());
    let play = opened(&address);
    assert_eq!(play.game().rules().title(), "Foggy morning");
    assert_eq!(play.game().track().unwrap().name(), "Lough Derg");
    assert_eq!(play.game().setup().settings["laps"], 2);
}

/// The built-ins of some later release.
struct Changed;

impl Shelf for Changed {
    fn find(
        &self,
        kind: FileKind,
        name: &str,
        from: Option<&Source>,
    ) -> Result<Arc<Source>, chicane::Diagnostic> {
        let found = BuiltIns.find(kind, name, from)?;
        let more = if name == "sprint-cup" { "option gusts = 2 from 0 to 9 \"Gusts\"\n" } else { "" };
        Ok(Source::new(found.name(), found.text().to_owned() + more))
    }
}

#[test]
fn a_link_has_its_own_base_and_pays_only_for_how_that_differs() {
    let link_with = |shelf: &dyn Shelf| {
        let rules = Rules::open("sprint-cup-wet", shelf).unwrap();
        game_link(&rules, &Vec::from_iter(rules.default_track(shelf).unwrap()), &[])
    };
    let (today, other) = (link_with(&BuiltIns), link_with(&Changed));
    let has_gusts = |link| opened(link).game().rules().settings().iter().any(|option| option.name == "gusts");
    assert!(has_gusts(&other) && !has_gusts(&today));
    assert!(other.len() < today.len() + 80, "{} and {}", today.len(), other.len());
}

#[test]
fn a_game_keeps_its_seats_and_its_races_but_no_name_or_seed() {
    let mut table = setup(3, Driver::Easy, 99, &[("laps", 1)]);
    table.seats[0].name = "Private name".to_owned();
    table.seats[0].driver = Driver::Human;
    let tracks = ["monza", "spa"].map(built_in_track);
    let shared = Link::to_game(&built_in("gear-race"), &tracks, &table).unwrap();
    assert_eq!(shared.cautions, []);
    let play = opened(&shared.link.address(None));
    let seats: Vec<_> = play.game().setup().seats.iter().map(|seat| (&*seat.name, seat.driver)).collect();
    assert_eq!(seats, [("Red", Driver::Human), ("Blue", Driver::Easy), ("Green", Driver::Easy)]);
    assert_eq!(play.game().setup().seed, 0);
    assert_eq!(
        play.tracks().iter().map(|track| track.name()).collect::<Vec<_>>(),
        tracks.each_ref().map(|track| track.name())
    );
}

#[test]
fn a_position_plays_on_as_it_would_have_and_says_what_it_gives_away() {
    for (name, has_secrets) in [("sprint-cup", false), ("peloton", true)] {
        let rules = built_in(name);
        let track = rules.default_track(&BuiltIns).unwrap();
        let mut play = Match::new(&rules, track, &setup(2, Driver::Random, 5, &[])).unwrap();
        (0..12).for_each(|_| assert!(play.step().unwrap()));
        let shared = Link::to_race(&play).unwrap();
        let warns = shared.cautions.iter().any(|caution| caution.message.contains("gives away every secret"));
        assert_eq!(warns, has_secrets, "{name}");

        let mut theirs = opened(&shared.link.address(Some(&site())));
        assert_eq!(theirs.game().moves_made(), 12);
        play.play_on().unwrap();
        theirs.play_on().unwrap();
        assert_eq!(theirs.game().transcript(), play.game().transcript());

        let finished = Link::to_race(&play).unwrap();
        assert_eq!(finished.cautions, []);
        assert_eq!(opened(&finished.link.address(None)).waiting(), Waiting::Nothing);
    }
}
