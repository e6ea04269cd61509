//! What a server does with a match: puts it away, takes it up again, and hands its seats over.

use chicane::play::{GrowingSave, SaveUpdate, Unsaved};
use chicane::{Action, Command, Driver, Game, Match, Note, Source, Viewer, Waiting};

use super::{GAMBLE, answer, people_at, question, reopened};
use crate::table::{rules_from, setup};

/// Each is asked twice in one `together`, with a die in between.
const TWO_BIDS: &str = "players 3
    die d6 = 1 to 6
    player { purse = 0 \"Purse\" }
    action round {
      together for player in players {
        player chooses first from 1 to 3 \"First\"
        player.purse += first * roll d6
        player chooses second from 1 to 3 \"Second\"
        player.purse += second
      }
      if round_number == 3 { end }
    }";

const PEOPLE: [Driver; 3] = [Driver::Human; 3];

fn unplayed() -> Match {
    Match::new(&rules_from(TWO_BIDS), None, &setup(3, Driver::Human, 1, &[])).unwrap()
}

fn hosted() -> Match {
    let mut play = unplayed();
    play.resume(&PEOPLE, &Unsaved::default());
    play
}

fn taken_up_again(play: &Match) -> Match {
    let mut again = unplayed();
    assert!((0..play.game().moves_made()).all(|index| again.replay(&play.saved_move(index))));
    let drivers: Vec<Driver> = play.view(Viewer::Onlooker).seats.iter().map(|seat| seat.driver).collect();
    again.resume(&drivers, &play.unsaved());
    again
}

#[test]
fn a_match_is_taken_up_again_as_it_was_after_every_answer_and_step() {
    let mut play = hosted();
    play.hand_over(1, Driver::Random);
    let mut twin = play.clone();
    while play.waiting() != Waiting::Nothing {
        for each in [&mut play, &mut twin] {
            match each.waiting() {
                Waiting::People(seats) => {
                    each.apply(question(each, seats[seats.len() - 1]).answer(1)).unwrap()
                }
                _ => assert!(each.step().unwrap()),
            }
        }
        twin = taken_up_again(&twin);
        for seat in 0..3 {
            assert_eq!(twin.view(Viewer::Seat(seat)), play.view(Viewer::Seat(seat)));
        }
    }
    assert_eq!(twin.save(), play.save());
}

#[test]
fn a_match_that_is_taken_up_again_at_a_die_lets_nobody_undo_the_answers_that_it_holds() {
    let mut play = hosted();
    for seat in [0, 0, 1, 1, 2, 2] {
        play.apply(question(&play, seat).answer(0)).unwrap();
    }
    play.step().unwrap();
    let mut again = taken_up_again(&play);
    assert!(again.apply(Command::by_seat(0, Action::Undo)).is_err());
    assert_eq!(again.unsaved(), play.unsaved());
}

#[test]
fn handing_a_seat_over_leaves_the_answers_and_questions_of_the_others() {
    let mut play = hosted();
    answer(&mut play, 0, 0);
    answer(&mut play, 2, 2);
    let asked = [1, 2].map(|seat| question(&play, seat));
    play.hand_over(0, Driver::Random);
    play.play_on().unwrap();
    assert_eq!([1, 2].map(|seat| question(&play, seat)), asked);
    assert_eq!(play.unsaved().answers, [(2, 2)]);

    play.hand_over(0, Driver::Human);
    assert_eq!(play.waiting(), Waiting::People(vec![1, 2]), "the bot has played this part");
    for seat in [1, 1, 2] {
        answer(&mut play, seat, 0);
    }
    assert_eq!(play.waiting(), Waiting::People(vec![0, 1, 2]));
    assert_eq!(reopened(&play.save()).game().transcript(), play.game().transcript());
}

#[test]
fn notes_travel_in_the_save_which_a_reader_of_single_games_still_opens() {
    let mut play = people_at(GAMBLE, 2);
    let mut growing = GrowingSave::default();
    growing.update(&play).unwrap();
    assert!(!play.save().contains("notes"));
    answer(&mut play, 0, 1);
    let note = Note::new(0, 1, "Blue", "too {\"lucky\"}\nby far");
    play.add_note(note.clone());

    assert_eq!(reopened(&play.save()).notes(), std::slice::from_ref(&note));
    let SaveUpdate::Whole(text) = growing.update(&play).unwrap() else {
        panic!("the first line has changed")
    };
    assert_eq!(reopened(&text).notes(), [note]);
    assert!(text.starts_with("{\"chicane_save\":1,"));
    let (game, damage) = Game::load(&Source::new("game.chicane", text)).unwrap();
    assert_eq!((game.moves_made(), damage), (2, None));
}
