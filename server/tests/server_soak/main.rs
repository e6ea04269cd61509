//! Long runs against the server: `cargo test --test server_soak`.

// The quick tests use more of these.
#![allow(dead_code)]

#[path = "../tables/client.rs"]
mod client;
#[path = "../tables/process.rs"]
mod process;
#[path = "../tables/setting.rs"]
mod setting;

use chicane::FileKind;
use chicane::files::built_in_names;
use chicane_protocol::Phase;

use crate::setting::{assert_has_seen, begin, play_to_the_end, replayed, server, shipped};

#[test]
fn people_play_every_shipped_game_to_its_end_and_it_opens_again_as_they_left_it() {
    for name in built_in_names(FileKind::Rules) {
        let running = server();
        let mut people = begin::<2>(running.address(), &shipped(name));
        play_to_the_end(&mut people, 2_000);
        assert_eq!(people[1].room().phase, Phase::Over, "{name}");
        let play = replayed(&people[0].save(1));
        let running = running.restarted();
        for person in &people {
            assert_has_seen(person, &play);
            assert_eq!(person.again(running.address()).view(), person.view(), "{name}");
        }
    }
}

#[test]
fn two_hundred_kills_lose_no_move() {
    assert_eq!(process::play_through_kills(2, 50, 1), 200);
}
