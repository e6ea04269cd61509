use chicane::random::Stream;
use chicane::{Action, Command, Driver, Match, Viewer, Waiting};

use super::{answer, arrange, begin, people_at, question};
use crate::table::{built_in, rules_from, setup};

/// How many dice and questions a part has depends on its answers.
const PRESS_ON: &str = "players 2 to 4
    die d6 = 1 to 6
    player { total = 0 \"Total\" }
    action round {
      together for player in players {
        repeat {
          let pips = roll d6
          player chooses \"You have {player.total}, and rolled {pips}\" {
            \"Stop\" { break }
            \"Keep it\" { player.total += pips }
            \"Roll it twice\" { player.total += roll d6 + roll d6 }
          }
        }
      }
      if round_number == 4 { end }
    }
    rank player in players by highest player.total";

const BIDS: &str = "players 2 to 3
    player { bid = 0 \"Bid\" }
    action round {
      together for player in players {
        player chooses bid from 0 to 5 \"Bid\"
        player.bid = round_down(60 / bid)
      }
      end
    }";

/// Each seat always gives the same run of answers, and `order` picks who is next. Gives what each was asked.
fn play_in_any_order(play: &mut Match, mut order: impl FnMut(&[usize]) -> usize) -> Vec<Vec<String>> {
    let mut seats: Vec<_> = (0..4).map(|seat| (Stream::new(seat), Vec::new())).collect();
    while let Waiting::People(asked) = play.waiting() {
        let seat = order(&asked);
        let (answers, prompts) = &mut seats[seat];
        let decision = question(play, seat).decision;
        answer(play, seat, answers.below(decision.options.len()));
        prompts.push(decision.prompt);
    }
    seats.into_iter().map(|(_, prompts)| prompts).collect()
}

#[test]
fn any_order_of_answers_gives_the_same_questions_dice_and_result() {
    let mut table = setup(4, Driver::Human, 3, &[]);
    table.seats[1].driver = Driver::Random;
    let start = begin(&rules_from(PRESS_ON), &table);
    assert_eq!(start.waiting(), Waiting::People(vec![0, 2, 3]));
    let mut in_order = start.clone();
    let questions = play_in_any_order(&mut in_order, |asked| asked[0]);
    assert!(in_order.waiting() == Waiting::Nothing && questions[3].len() > 4);
    for seed in 0..10 {
        let (mut play, mut order) = (start.clone(), Stream::new(seed));
        assert_eq!(play_in_any_order(&mut play, |asked| asked[order.below(asked.len())]), questions);
        assert_eq!(play.save(), in_order.save());
    }
    // Nobody was asked twice, which would be the way out if a copy had differed from the game.
    let game = in_order.game();
    assert_eq!(
        (0..game.moves_made()).filter(|index| game.mover(*index) == Some(3)).count(),
        questions[3].len()
    );
}

#[test]
fn motogp_s_grid_is_the_same_from_the_last_seat_to_the_first_as_at_one_screen() {
    let mut apart = begin(&built_in("motogp"), &setup(4, Driver::Human, 5, &[]));
    let mut shared = apart.clone();
    arrange(&mut shared, |arrangement| arrangement.one_screen = true);
    [3, 2, 1, 0, 0, 1, 2, 3].into_iter().for_each(|seat| answer(&mut apart, seat, 1));
    [0, 0, 1, 1, 2, 2, 3, 3].into_iter().for_each(|seat| answer(&mut shared, seat, 1));
    assert!(apart.game().transcript().contains("Round 1"));
    assert_eq!(apart.save(), shared.save());
}

#[test]
fn others_learn_only_that_a_seat_has_answered_and_it_may_change_its_mind_until_they_have() {
    let [mut low, mut high] = [(); 2].map(|()| people_at(BIDS, 3));
    answer(&mut low, 1, 1);
    answer(&mut high, 1, 5);
    for viewer in [Viewer::Seat(0), Viewer::Seat(2), Viewer::Onlooker] {
        assert_eq!(low.view(viewer), high.view(viewer));
    }
    answer(&mut low, 2, 2);
    low.apply(Command::by_seat(1, Action::Undo)).unwrap();
    assert_eq!(low.waiting(), Waiting::People(vec![0, 1]));
    answer(&mut low, 1, 3);
    answer(&mut low, 0, 4);
    let players = low.view(Viewer::Onlooker).table.players;
    assert_eq!(
        players.iter().map(|player| player.fields[0].text.as_str()).collect::<Vec<_>>(),
        ["15", "20", "30"]
    );
}

#[test]
fn an_early_answer_that_runs_into_a_fault_is_asked_for_again() {
    let mut play = people_at(BIDS, 2);
    answer(&mut play, 1, 0);
    play.apply(question(&play, 0).answer(1)).unwrap();
    assert!(play.play_on().unwrap_err().message.contains("divides by zero"));
    assert_eq!(play.waiting(), Waiting::People(vec![1]));
    answer(&mut play, 1, 2);
    assert_eq!(play.waiting(), Waiting::Nothing);
}
