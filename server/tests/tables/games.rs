//! Whole games over sockets.

use chicane::files::built_in_names;
use chicane::{Driver, FileKind, Viewer};
use chicane_protocol::{Holder, Phase, RefusalKind, Reply, Request};

use crate::setting::{assert_has_seen, begin, play_to_the_end, replayed, server, shipped};

/// People make the first choices, and bots the rest. The soak has people make them all.
#[test]
fn every_shipped_game_is_played_to_its_end() {
    let running = server();
    for name in built_in_names(FileKind::Rules) {
        let mut people = begin::<2>(running.address(), &shipped(name));
        let mut watcher = people[0].visitor();
        play_to_the_end(&mut people, 8);
        assert_eq!(people[1].room().phase, Phase::Over, "{name}");
        let play = replayed(&people[0].save(1));
        people.iter().chain([&*watcher.catch_up()]).for_each(|client| assert_has_seen(client, &play));
        assert_eq!(watcher.game.as_ref().unwrap().1, play.game().how_to_play(), "{name}");
    }
}

#[test]
fn previews_odds_and_reasons_are_those_of_the_library() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &shipped("sprint-cup"));
    let (asked, other) = match host.catch_up().view().question.is_some() {
        true => (&mut host, &mut guest),
        false => (&mut guest, &mut host),
    };
    let shown = asked.question();
    let (question, seat) = (shown.id, shown.decision.seat);
    let preview = asked.ask(Request::Preview { question, option: 0 });
    let odds = asked.ask(Request::Odds { question, option: 0 });
    assert_eq!(asked.is_refused(Request::Odds { question, option: 99 }), RefusalKind::Invalid);
    assert_eq!(other.is_refused(Request::Preview { question, option: 0 }), RefusalKind::Stale);

    host.does(Request::End { game: 1 });
    let play = replayed(&host.save(1));
    assert!(!play.preview(seat, 0).unwrap().landings.is_empty());
    // Chances are compared as text, since reading JSON may change a fraction's last bit.
    let rounded = |reply: Reply| format!("{reply:.9?}");
    assert_eq!(
        preview.map(rounded),
        Ok(rounded(Reply::Preview { question, option: 0, preview: play.preview(seat, 0) }))
    );
    assert_eq!(odds.map(rounded), Ok(rounded(Reply::Odds { question, option: 0, odds: play.odds(seat, 0) })));
    assert_eq!(shown.forbidden, play.view(Viewer::Seat(seat)).question.unwrap().forbidden);
}

#[test]
fn a_championship_goes_from_race_to_race_and_through_a_restart_of_the_server() {
    let running = server();
    let mut design = shipped("sprint-cup");
    design.tracks = vec![design.tracks[0].clone(); 3];
    let [mut host] = begin(running.address(), &design);
    assert_eq!(host.is_refused(Request::NextRace { race: 1 }), RefusalKind::NotNow);
    host.does(Request::HandSeat { seat: 0, to: Holder::Bot(Driver::Quick) });
    host.wait_until(|host| host.view().is_over());
    assert_eq!((host.room().phase, host.view().seed), (Phase::Playing, None));
    assert_eq!(host.is_refused(Request::Save { game: 1 }), RefusalKind::NotNow);
    host.does(Request::NextRace { race: 1 });
    assert_eq!(host.is_refused(Request::NextRace { race: 1 }), RefusalKind::Stale);
    let before = host.wait_until(|host| host.view().is_over()).view().clone();

    let running = running.restarted();
    let mut people = [host.again(running.address())];
    assert_eq!(*people[0].view(), before);
    play_to_the_end(&mut people, 0);
    let play = replayed(&people[0].save(1));
    assert_eq!(people[0].view().race, 2);
    assert_eq!(people[0].view().championship, play.championship().unwrap());
    assert_has_seen(&people[0], &play);
}
