//! What crosses the socket, and what does not.

use chicane::{Driver, Viewer, Waiting};
use chicane_protocol::{News, RefusalKind, Request, ServerMessage};

use crate::client::Client;
use crate::setting::{BIDS, GAMBLE, begin, design, play_to_the_end, replayed, server, shipped};

/// A high bet adds lines to the log that only its owner reads.
const BETS: &str = "players 2
    player { secret bet = 0 \"Bet\", secret bold = 0 \"Bold\" }
    action round {
      for player in players {
        player secretly chooses bet from 1 to 4 \"Your bet\"
        player.bet = bet
        if bet > 2 { player.bold += 1 }
      }
    }";

/// But for the invitation, and for who is connected, which depends on when each came.
fn bytes_of_the_game(client: &mut Client) -> Vec<String> {
    let is_of_the_game =
        |text: &&String| !text.contains("\"joined\"") && !text.starts_with("{\"news\":{\"room\"");
    client.catch_up().heard.iter().filter(is_of_the_game).cloned().collect()
}

#[test]
fn two_games_that_differ_in_one_seat_s_secrets_send_the_others_the_same_bytes() {
    let running = server();
    let [low, high] = [0, 3].map(|bet| {
        let [mut host, mut guest] = begin(running.address(), &design(BETS, 2));
        let mut watcher = host.visitor();
        for tag in 0..3 {
            host.choose(bet);
            guest.does(Request::Note { tag, race: 0, moment: usize::MAX, text: "hm".to_owned() });
            let question = guest.question().id;
            guest.ask(Request::Odds { question, option: 1 }).unwrap();
            guest.choose(1);
        }
        let mut late = guest.again(running.address());
        [&mut host, &mut guest, &mut watcher, &mut late].map(bytes_of_the_game)
    });
    assert_ne!(low[0], high[0]);
    assert_eq!(low[1..], high[1..]);
}

#[test]
fn no_count_tells_how_many_moves_are_sealed() {
    let running = server();
    let mut game = design(BIDS, 3);
    game.seats[0].driver = Driver::Random;
    let [mut host, mut guest] = begin(running.address(), &game);
    guest.question();
    let heard = guest.heard.len();
    host.choose(0);
    assert_eq!(guest.catch_up().heard.len(), heard + 1, "nothing but the answer to catching up");
    let view = guest.view();
    assert_eq!((view.moves_made, view.moves_known, view.bookmark), (0, 0, Default::default()));

    host.does(Request::End { game: 1 });
    assert_eq!(replayed(&host.save(1)).game().moves_made(), 3, "the bot had played its part");
}

#[test]
fn no_hand_but_one_s_own_and_no_seed_is_sent_while_a_game_of_cards_runs() {
    let running = server();
    for name in ["motogp", "redline"] {
        let mut people = begin::<2>(running.address(), &shipped(name));
        let mut watcher = people[0].visitor();
        for _ in 0..12 {
            people[0].wait_until(|host| matches!(host.view().waiting, Waiting::People(_)));
            for person in &mut people {
                if person.catch_up().view().question.is_some() {
                    person.choose(0);
                }
            }
        }
        assert_eq!(people[0].is_refused(Request::Save { game: 1 }), RefusalKind::NotNow);
        let [host, guest] = &mut people;
        let heard = [&mut *host, guest, &mut watcher].map(|client| client.catch_up().heard.clone());
        host.does(Request::End { game: 1 });
        let play = replayed(&host.save(1));
        let seed = play.game().setup().seed.to_string();

        for (heard, seat) in heard.iter().zip([Some(0), Some(1), None]) {
            let bytes = heard.concat();
            assert!(!bytes.contains(&seed));
            let may_read = play.game().log(seat.map_or(Viewer::Onlooker, Viewer::Seat));
            let mut secrets = play.game().log(Viewer::Referee);
            secrets.retain(|line| !may_read.iter().any(|open| open.text.contains(&line.text)));
            assert!(!secrets.is_empty() && !secrets.iter().any(|line| bytes.contains(&line.text)), "{name}");
            for message in heard.iter().map(|text| ServerMessage::read(text).unwrap()) {
                let ServerMessage::News(News::View(update)) = message else { continue };
                let mut shown = update.view.table.piles.iter().filter(|pile| pile.cards.is_some());
                assert!(shown.all(|pile| pile.name != "deck" && (pile.name != "hand" || pile.seat == seat)));
                assert!(update.view.question.is_none_or(|asked| Some(asked.decision.seat) == seat));
            }
        }
    }
}

#[test]
fn the_server_chooses_the_seed_and_keeps_it_to_the_end_even_of_an_open_game() {
    let running = server();
    let seeds = [(); 2].map(|()| {
        let mut people = begin::<1>(running.address(), &design(&GAMBLE.replace("100", "3"), 1));
        people[0].choose(0);
        let so_far = people[0].heard.concat();
        play_to_the_end(&mut people, 9);
        let seed = people[0].view().seed.unwrap();
        assert!(!so_far.contains(&seed.to_string()));
        seed
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn a_fault_that_quotes_a_secret_is_told_only_once_the_game_has_ended() {
    let running = server();
    let rules = "players 2\ndie d6 = 1 to 6\nplayer { secret pin = 0 }
        action setup { for player in players { player.pin = 1000000 + 234567 } }
        action round { for player in players {
          player chooses {
            \"Now\" { player.pin *= player.pin }
            \"After a roll\" { let pips = roll d6\n player.pin *= player.pin + pips }
          }
        } }";
    let [mut host, mut guest] = begin(running.address(), &design(rules, 2));
    let question = host.question().id;
    let refusal = host.ask(Request::Choose { question, option: 0 }).unwrap_err();
    assert_eq!((refusal.kind, refusal.details), (RefusalKind::Rules, None));
    assert_eq!(guest.catch_up().room().fault, None);
    host.choose(1);
    let told = guest.wait_until(|guest| guest.room().fault.is_some()).room().fault.clone().unwrap();
    assert_eq!((told.message, told.details), (refusal.message, None));

    host.does(Request::End { game: 1 });
    let whole = guest.catch_up().room().fault.clone().unwrap().details.unwrap();
    assert!(whole.contains("player.pin *= player.pin + pips"), "{whole}");
}

#[test]
fn nobody_is_sent_another_s_key() {
    let running = server();
    let mut people = begin::<2>(running.address(), &design(BIDS, 2));
    play_to_the_end(&mut people, 99);
    people[0].save(1);
    let all = people.iter().flat_map(|person| &person.heard).cloned().collect::<String>();
    assert!(people.iter().all(|person| !all.contains(&person.key.reveal())));
}

#[test]
fn rules_that_are_sent_read_no_file() {
    let running = server();
    let base = running.folder.path().join("base.rules");
    std::fs::write(&base, "language 2\ngame \"Private\"\nplayers 2\naction round { end }").unwrap();
    for name in [base.to_str().unwrap(), "pig"] {
        let mut variant = design("", 2);
        variant.rules[0].text = format!("language 2\ngame \"Variant\" extends {name:?}");
        let refusal = Client::connect(running.address()).try_to_open(&variant).unwrap_err();
        assert_eq!(refusal.kind, RefusalKind::Rules);
        assert!(refusal.message.contains("does not hold"), "{refusal:?}");
    }
    let mut trackless = shipped("sprint-cup");
    trackless.tracks.clear();
    let refusal = Client::connect(running.address()).try_to_open(&trackless).unwrap_err();
    assert!(refusal.message.contains("needs a track"), "{refusal:?}");
}
