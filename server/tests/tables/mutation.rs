//! Damaged copies of real requests are refused or carried out, and never bring a table down.

#[path = "../../../fuzz/src/damage.rs"]
mod damage;
#[path = "../../../fuzz/src/messages.rs"]
mod messages;

use chicane::random::Stream;
use chicane_protocol::{RefusalKind, Request};

use crate::released::lines;
use crate::setting::{GAMBLE, assert_has_seen, begin, design, replayed, server};

#[test]
fn the_reader_of_the_fuzz_target_takes_or_refuses_each() {
    let requests = lines("requests.jsonl");
    assert_eq!(messages::conversation(&requests.join("\n")), requests.len());
    let mut stream = Stream::new(1);
    let copies = requests.iter().flat_map(|text| std::iter::repeat_n(text, 30));
    let taken: usize = copies.map(|text| messages::conversation(&damage::damaged(text, &mut stream))).sum();
    assert!((10..requests.len() * 15).contains(&taken), "{taken}");
}

#[test]
fn a_table_answers_each_and_plays_on() {
    let running = server();
    let [mut host, mut guest] = begin(running.address(), &design(GAMBLE, 3));
    let mut requests = lines("requests.jsonl");
    requests.retain(|text| !["\"design\"", "\"end\"", "\"delete\""].iter().any(|word| text.contains(word)));
    let mut stream = Stream::new(1);
    for _ in 0..600 {
        let whole = &requests[stream.below(requests.len())];
        let text = if stream.below(4) == 0 { whole.clone() } else { damage::damaged(whole, &mut stream) };
        let sender = if stream.below(2) == 0 { &mut host } else { &mut guest };
        sender.send_text(&text);
        let refusal = sender.next_answer().unwrap().1.err();
        assert_ne!(refusal.map(|refusal| refusal.kind), Some(RefusalKind::Unavailable), "{text}");
    }
    host.does(Request::End { game: 1 });
    assert_has_seen(guest.catch_up(), &replayed(&host.save(1)));
}
