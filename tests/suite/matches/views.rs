use chicane::random::Stream;
use chicane::{Action, Bookmark, Command, Driver, Match, MatchView, Viewer, Waiting};

use super::{GAMBLE, answer, arrange, begin, people_at, question};
use crate::table::{GAMES, built_in, built_in_track, play_out, setup, start};

fn sent(view: &MatchView) -> MatchView {
    serde_json::from_str(&serde_json::to_string(view).unwrap()).unwrap()
}

#[test]
fn a_seat_that_gets_only_json_keeps_a_true_view_through_moves_and_undos() {
    for name in ["gear-race", "motogp", "trajectory", "two-tanks", "cycling-sprint"] {
        let mut play = begin(&built_in(name), &setup(2, Driver::Human, 2, &[]));
        let (mut remote, mut stream) = (sent(&play.view(Viewer::Seat(1))), Stream::new(9));
        for _ in 0..40 {
            let Waiting::People(asked) = play.waiting() else { break };
            let seat = asked[stream.below(asked.len())];
            let options = question(&play, seat).decision.options.len();
            answer(&mut play, seat, stream.below(options));
            if stream.below(4) == 0 {
                play.apply(Command::by_host(Action::Undo)).unwrap();
            }
            // It misses some of what happens, as over a poor line.
            if stream.below(2) == 0 {
                remote.follow(sent(&play.view_since(remote.viewer, remote.bookmark)));
                assert_eq!(remote, play.view(Viewer::Seat(1)), "{name}");
            }
        }
    }
}

#[test]
fn an_update_holds_only_the_end_of_the_log() {
    let mut play = people_at(GAMBLE, 1);
    (0..50).for_each(|_| answer(&mut play, 0, 0));
    let mut view = play.view(Viewer::Seat(0));
    answer(&mut play, 0, 1);
    let update = play.view_since(view.viewer, view.bookmark);
    assert!(update.log.len() < 10 && play.view_since(view.viewer, Bookmark::default()).log.len() > 200);
    let news = view.follow(update);
    assert_eq!((view.log[news].text.as_str(), view.log.len() - news), ("Red chooses stake 2.", 4));
}

#[test]
fn a_reason_leads_back_to_its_rule() {
    let rules = built_in("gear-race");
    let mut play = begin(&rules, &setup(1, Driver::Human, 1, &[]));
    // Third gear, and a way. Neutral is then forbidden.
    [3, 0].into_iter().for_each(|option| answer(&mut play, 0, option));
    let cited = sent(&play.view(Viewer::Seat(0))).question.unwrap().forbidden[0].reasons[0].location;
    assert_eq!(cited.location(&rules), Some(play.game().forbidden()[0].reasons[0].location.clone()));
}

#[test]
fn a_match_of_bots_is_the_game_that_its_seed_gives() {
    for name in GAMES {
        let rules = built_in(name);
        let table = setup(2, Driver::Random, 4, &[]);
        assert_eq!(begin(&rules, &table).save(), play_out(start(&rules, &table)).save(), "{name}");
    }
}

#[test]
fn no_seat_sees_the_seed_of_a_match_with_secrets_before_its_last_race_is_over() {
    assert_eq!(people_at(GAMBLE, 1).view(Viewer::Seat(0)).seed, Some(1));
    let tracks = ["test-oval", "test-oval"].map(built_in_track);
    let table = setup(2, Driver::Random, 123_456_789, &[("laps", 1)]);
    let mut play = Match::new(&built_in("motogp"), tracks, &table).unwrap();
    let seeds = |play: &Match| [Viewer::Seat(0), Viewer::Onlooker].map(|viewer| play.view(viewer).seed);
    play.play_on().unwrap();
    assert_eq!((play.waiting(), seeds(&play)), (Waiting::NextRace, [None; 2]));
    assert!(!serde_json::to_string(&play.view(Viewer::Seat(0))).unwrap().contains("123456789"));
    play.apply(Command::by_host(Action::NextRace)).unwrap();
    play.play_on().unwrap();
    assert_eq!(seeds(&play), [Some(play.game().setup().seed); 2]);
}

#[test]
fn only_the_host_sees_what_a_real_card_may_be() {
    let rules = built_in("motogp");
    let mut play = Match::new(&rules, [built_in_track("jerez")], &setup(2, Driver::Human, 1, &[])).unwrap();
    arrange(&mut play, |arrangement| arrangement.real_cards = true);
    assert!(play.view(Viewer::Seat(0)).chance.is_none() && play.view(Viewer::Referee).chance.is_some());
    assert!(play.apply(Command::by_seat(0, Action::Enter(0))).is_err());
}

#[test]
fn a_race_that_is_over_tells_the_order_of_each_round() {
    let view =
        begin(&built_in("sprint-cup"), &setup(3, Driver::Random, 1, &[("laps", 1)])).view(Viewer::Onlooker);
    assert_eq!(view.order_by_round.len(), view.table.round + 1);
    assert_eq!(view.order_by_round.last(), Some(&view.table.standings));
}
