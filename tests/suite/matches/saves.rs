use chicane::play::{GrowingSave, SaveEdit, SaveUpdate};
use chicane::random::Stream;
use chicane::{Action, Command, Driver, Game, Match, Source, Viewer, Waiting};

use super::{GAMBLE, answer, begin, people_at, reopened};
use crate::table::{built_in, built_in_track, rules_from, setup};

fn finish(play: &mut Match) {
    play.play_on().unwrap();
    while play.waiting() == Waiting::NextRace {
        play.apply(Command::by_host(Action::NextRace)).unwrap();
        play.play_on().unwrap();
    }
}

/// Ten moves into the second of three races.
fn championship_under_way() -> Match {
    let tracks = ["test-oval", "jerez", "test-oval"].map(built_in_track);
    let mut play =
        Match::new(&built_in("motogp"), tracks, &setup(2, Driver::Random, 8, &[("laps", 1)])).unwrap();
    play.play_on().unwrap();
    play.apply(Command::by_host(Action::NextRace)).unwrap();
    assert!((0..10).all(|_| play.step().unwrap()));
    play
}

#[test]
fn a_championship_is_saved_and_resumed_whole() {
    let mut play = championship_under_way();
    let mut resumed = reopened(&play.save());
    let (race, _) = Game::load(&Source::new("game.chicane", play.save())).unwrap();
    assert_eq!((race.transcript(), resumed.view(Viewer::Onlooker).race), (play.game().transcript(), 1));
    finish(&mut play);
    finish(&mut resumed);
    assert_eq!(resumed.championship().unwrap().unwrap().races().len(), 3);
    assert_eq!((resumed.championship(), resumed.save()), (play.championship(), play.save()));
}

#[test]
fn a_championship_whose_other_races_are_damaged_opens_as_the_race_in_hand() {
    let text = championship_under_way().save().replacen(r#"{\"draw\":\""#, r#"{\"draw\":\"x"#, 1);
    let (play, damage) = Match::load(&Source::new("game.chicane", text)).unwrap();
    assert_eq!(damage.unwrap().message, "this saved game is damaged: its other races cannot be read");
    assert_eq!((play.game().moves_made(), play.championship()), (10, Ok(None)));
}

/// Gives the bytes written. `each_edit` sees the file wherever a crash could leave it.
fn keep(file: &mut String, save: &mut GrowingSave, play: &Match, each_edit: impl Fn(&str)) -> usize {
    let edits = match save.update(play).unwrap() {
        SaveUpdate::Whole(text) => vec![SaveEdit::Cut(0), SaveEdit::Write { at: 0, text }],
        SaveUpdate::Edits(edits) => edits,
    };
    let mut written = 0;
    for edit in edits {
        match edit {
            SaveEdit::Cut(length) => file.truncate(length),
            SaveEdit::Write { at, text } => {
                file.replace_range(at..file.len().min(at + text.len()), &text);
                written += text.len();
            }
        }
        each_edit(file);
    }
    written
}

#[test]
fn saving_after_a_choice_writes_as_little_late_in_a_game_as_early() {
    let (mut play, mut save, mut file) = (people_at(GAMBLE, 1), GrowingSave::default(), String::new());
    keep(&mut file, &mut save, &play, |_| {});
    for _ in 0..500 {
        play.apply(Command::by_seat(0, Action::Choose(0))).unwrap();
        play.play_on().unwrap();
        // Two lines such as {"pick":"1"}, and ten places for the count.
        assert_eq!(keep(&mut file, &mut save, &play, |_| {}), 2 * 13 + 10);
    }
    assert_eq!(reopened(&file).save(), play.save());
}

#[test]
fn a_growing_save_follows_undos_and_opens_wherever_its_writing_stops() {
    let (mut play, mut save, mut file) = (people_at(GAMBLE, 1), GrowingSave::default(), String::new());
    keep(&mut file, &mut save, &play, |_| {});
    let mut stream = Stream::new(2);
    for _ in 0..20 {
        (0..3).for_each(|_| answer(&mut play, 0, stream.below(3)));
        (0..stream.below(4)).for_each(|_| play.apply(Command::by_host(Action::Undo)).unwrap());
        keep(&mut file, &mut save, &play, |file| {
            let (_, damage) = Match::load(&Source::new("game.chicane", file)).unwrap();
            assert!(damage.is_none_or(|damage| damage.message.contains("goes on after its last move")));
        });
        assert_eq!(reopened(&file).save(), play.save());
        play.apply(Command::by_host(Action::GoTo(play.game().moves_made() / 4 * 2))).unwrap();
    }
}

#[test]
fn options_that_are_spelt_alike_replay_as_themselves() {
    let ways = r#"players 2
        track "test-oval"
        piece car
        route hop(car) { steps 1 to 3; tally trail = []; each step { trail = trail + step.to } }
        action setup { for car in shuffled(cars) { place car on grid } }
        action round {
          for car in cars {
            car chooses way from hop(car) + hop(car)
            move car along way
            car chooses 2 ways from hop(car)
            for one in ways { say "{one.steps} by {one.trail}" }
            move car along first(shuffled(hop(car)))
          }
          if round_number == 4 { end }
        }"#;
    let texts = r#"players 2
        action round {
          first(players) chooses 1 to 2 words from ["a", "b", "a, b"]
          say "{count(words)}"
          if round_number == 30 { end }
        }"#;
    for body in [ways, texts] {
        let play = begin(&rules_from(body), &setup(2, Driver::Random, 0, &[]));
        assert_eq!(reopened(&play.save()).game().transcript(), play.game().transcript());
    }
}
