//! What a link gives away, and what it leaves out.

use crate::diagnostic::{Diagnostic, words};
use crate::picture::CardFace;
use crate::play::{Match, Waiting};

pub(super) fn secrets(play: &Match) -> Option<Diagnostic> {
    let is_running = play.waiting() != Waiting::Nothing;
    (is_running && play.game().program().conceals_anything()).then(|| {
        Diagnostic::warning(
            "this link gives away every secret of the race: what each player holds or has chosen, and the dice and \
             cards to come",
        )
        .hint("send it to nobody who is still playing")
    })
}

pub(super) fn missing_pictures(play: &Match) -> Option<Diagnostic> {
    let tracks = play.tracks();
    let paths = tracks.iter().flat_map(|track| track.file().pictures());
    let mut missing: Vec<String> =
        paths.map(|path| format!("`{}`", super::project::file_name(path))).collect();
    missing.sort();
    missing.dedup();
    if CardFace::any_has_a_picture(play.game().program()) {
        missing.insert(0, "the pictures on the cards".to_owned());
    }
    (!missing.is_empty()).then(|| {
        Diagnostic::warning(format!(
            "a link holds no pictures, so it leaves out {}",
            words::join_some(&missing, "and")
        ))
        .hint("it plays the same without them")
    })
}
