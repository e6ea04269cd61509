//! The reader of what an online table's clients send, and of what its server does.

use chicane::Match;
use chicane_protocol::{ClientMessage, Design, Request, ServerMessage};

/// Each line is a message. Gives how many a server would take.
///
/// It panics if Chicane does, if a request changes by being written again, or if a refusal is long enough to quote its cause.
pub fn conversation(text: &str) -> usize {
    text.lines().filter(|line| is_request(line)).count()
}

fn is_request(text: &str) -> bool {
    drop(ServerMessage::read(text).map(|message| message.write()));
    match ClientMessage::read(text) {
        Ok(message) => {
            assert_eq!(ClientMessage::read(&message.write()).as_ref(), Ok(&message));
            match &message.request {
                Request::Open { design, .. } | Request::Restart { design, .. } => is_playable(design),
                _ => true,
            }
        }
        Err((_, refusal)) => {
            assert!(refusal.message.len() < 120 && refusal.details.is_none(), "{refusal:?}");
            false
        }
    }
}

fn is_playable(design: &Design) -> bool {
    let set_out = || Match::new(&design.read_rules()?, design.read_tracks()?, &design.setup());
    set_out().map(|play| play.game().how_to_play()).map_err(|errors| errors.to_string()).is_ok()
}
