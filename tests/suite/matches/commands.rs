use chicane::{Action, Command, Driver, Match, Viewer, Waiting};

use super::{GAMBLE, answer, arrange, begin, people_at, question};
use crate::table::{built_in, rules_from, setup};

#[track_caller]
fn refusal(play: &mut Match, command: Command) -> String {
    let before = play.view(Viewer::Referee);
    let message = play.apply(command).unwrap_err().0.remove(0).message;
    assert_eq!(play.view(Viewer::Referee), before);
    message
}

#[test]
fn a_command_is_refused_unless_it_is_that_seat_s_to_give() {
    let mut table = setup(3, Driver::Human, 1, &[]);
    table.seats[2].driver = Driver::Random;
    let mut play = begin(&rules_from(GAMBLE), &table);
    let cases = [
        (Command::by_seat(1, Action::Choose(0)), "Blue has nothing to choose just now"),
        (Command::by_seat(2, Action::Choose(0)), "no person has that seat"),
        (Command::by_seat(99, Action::Undo), "no person has that seat"),
        (Command::by_seat(0, Action::Choose(3)), "there is no option 3"),
        (Command::by_seat(0, Action::GoTo(0)), "only the host can do that"),
        (Command::by_seat(0, Action::Enter(5)), "no real die or card is being asked for"),
        (Command::by_host(Action::Choose(0)), "only a seat can do that"),
        (Command::by_host(Action::Undo), "there is nothing to take back"),
        (Command::by_host(Action::NextRace), "no race is waiting to begin"),
    ];
    for (command, message) in cases {
        assert_eq!(refusal(&mut play, command), message);
    }
}

#[test]
fn an_answer_that_comes_twice_answers_only_its_own_question() {
    let mut play = people_at(GAMBLE, 1);
    let sent = serde_json::to_string(&question(&play, 0).answer(2)).unwrap();
    assert_eq!(sent, r#"{"seat":0,"action":{"choose":2},"question":0}"#);
    play.apply(serde_json::from_str(&sent).unwrap()).unwrap();
    play.play_on().unwrap();
    assert_eq!(
        refusal(&mut play, serde_json::from_str(&sent).unwrap()),
        "that question is no longer being asked"
    );
}

#[test]
fn a_seat_takes_back_its_own_choice_and_nobody_else_s() {
    let mut play = people_at(GAMBLE, 2);
    answer(&mut play, 0, 0);
    answer(&mut play, 1, 0);
    assert_eq!([0, 1].map(|seat| play.view(Viewer::Seat(seat)).can_undo), [false, true]);
    assert_eq!(refusal(&mut play, Command::by_seat(0, Action::Undo)), "there is nothing to take back");
    play.apply(Command::by_seat(1, Action::Undo)).unwrap();
    assert_eq!(play.waiting(), Waiting::People(vec![1]));
}

#[test]
fn undo_takes_back_a_typed_die_and_then_the_choice_before_it() {
    let mut play = people_at(GAMBLE, 1);
    arrange(&mut play, |arrangement| arrangement.real_dice = true);
    answer(&mut play, 0, 2);
    let purse = |play: &Match| play.view(Viewer::Onlooker).table.players[0].fields[0].number;
    play.apply(Command::by_host(Action::Enter(0))).unwrap();
    play.apply(Command::by_host(Action::Undo)).unwrap();
    assert_eq!(play.view(Viewer::Seat(0)).chance.unwrap().prompt, "Red rolls d6");
    play.apply(Command::by_seat(0, Action::Enter(5))).unwrap();
    assert_eq!(purse(&play), Some(18));
    (0..2).for_each(|_| play.apply(Command::by_host(Action::Undo)).unwrap());
    assert_eq!((play.waiting(), purse(&play)), (Waiting::People(vec![0]), Some(0)));
    play.apply(Command::by_host(Action::Redo)).unwrap();
    assert_eq!(play.waiting(), Waiting::Entry);
}

#[test]
fn a_shared_screen_shows_a_hand_only_between_uncovering_and_the_next_person_s_question() {
    let mut play = begin(&built_in("motogp"), &setup(4, Driver::Human, 1, &[]));
    arrange(&mut play, |arrangement| arrangement.one_screen = true);
    let screen = |play: &Match| (play.screen(), play.view(play.screen()).hand_over_to);
    assert_eq!(screen(&play), (Viewer::Onlooker, Some(0)));
    assert_eq!(
        refusal(&mut play, Command::by_seat(1, Action::Uncover)),
        "Blue has nothing to choose just now"
    );
    play.apply(Command::by_seat(0, Action::Uncover)).unwrap();
    answer(&mut play, 0, 0);
    assert_eq!(screen(&play), (Viewer::Seat(0), None), "Red has a second bike");
    answer(&mut play, 0, 0);
    assert_eq!(screen(&play), (Viewer::Onlooker, Some(1)));
    play.apply(Command::by_seat(1, Action::Uncover)).unwrap();
    play.apply(Command::by_host(Action::Undo)).unwrap();
    assert_eq!(screen(&play), (Viewer::Onlooker, Some(0)));
}

#[test]
fn undo_replays_as_few_moves_late_in_a_game_as_early() {
    let mut play = people_at(GAMBLE, 1);
    let mut worst_of_the_next = |choices: usize| {
        let replayed = (0..choices).map(|_| {
            play.apply(Command::by_seat(0, Action::Choose(0))).unwrap();
            play.play_on().unwrap();
            let before = play.game().moves_run();
            play.apply(Command::by_host(Action::Undo)).unwrap();
            let replayed = play.game().moves_run() - before;
            play.apply(Command::by_host(Action::Redo)).unwrap();
            replayed
        });
        replayed.max().unwrap()
    };
    assert_eq!([worst_of_the_next(50), worst_of_the_next(450)], [30, 30]);
}
