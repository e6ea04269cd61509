//! Keeps the messages about a track few and short, however much is wrong with it.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;

/// After this many, further messages only bury the first.
const MOST_MESSAGES: usize = 20;

/// The first few of `messages` as they stand in the file.
pub(super) fn in_reading_order(mut messages: Vec<Diagnostic>) -> Diagnostics {
    messages.sort_by_key(|message| message.location.as_ref().map(|location| location.range.start));
    messages.truncate(MOST_MESSAGES);
    Diagnostics(messages)
}

/// Whether there is any point in collecting another message.
pub(super) fn has_room(messages: &[Diagnostic]) -> bool {
    messages.len() < MOST_MESSAGES
}

/// As much of something that the author typed as belongs in a message.
pub(super) fn shortened(text: &str) -> String {
    let mut short: String = text.chars().take(limits::NAME_LETTERS).collect();
    if short.len() < text.len() {
        short.push_str("...");
    }
    short
}
