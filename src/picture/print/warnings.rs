//! What will not look on an exported board as its author meant.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::join;
use crate::picture::board::LONGEST_ABOUT;
use crate::picture::{Layout, Shape, font};
use crate::track::Track;

pub(super) fn drawing_faults(track: &Track, layout: &Layout) -> Vec<Diagnostic> {
    let faults = layout.faults();
    let warning = |id, message: String, hint: &str| {
        let entry = track.file().roads().nth(track.square(id).section);
        let span = entry.map(|entry| entry.spans.of("through")).unwrap_or_default();
        Diagnostic::warning(message).at(track.source(), span).hint(hint)
    };
    let others = |all: usize| if all > 1 { format!(" (and {} more)", all - 1) } else { String::new() };
    let overlap = faults.overlapping.first().map(|&(a, b)| {
        let (first, second) = (&track.square(a).name, &track.square(b).name);
        let message = format!(
            "`{first}` and `{second}` are drawn on top of each other{}",
            others(faults.overlapping.len())
        );
        warning(b, message, "move the points apart, or lower `lane_width`")
    });
    let crush = faults.crushed.first().map(|&id| {
        let message = format!(
            "`{}` is drawn too small for a piece{}",
            track.square(id).name,
            others(faults.crushed.len())
        );
        warning(id, message, "give the section more room or fewer squares, or lower `lane_width`")
    });
    overlap.into_iter().chain(crush).collect()
}

pub(super) fn long_description(track: &Track) -> Option<Diagnostic> {
    track.file().about.as_ref()?.chars().nth(LONGEST_ABOUT)?;
    let warning =
        Diagnostic::warning(format!("only the first {LONGEST_ABOUT} letters of `about` are printed"));
    Some(warning.hint("shorten it").at(track.source(), track.file().spans.of("about")))
}

pub(super) fn missing_letters<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Option<Diagnostic> {
    let texts = shapes.filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None });
    let missing: BTreeSet<char> = texts.flat_map(|text| font::missing(&text.text, text.weight)).collect();
    let letters = join(missing.iter().take(5).map(|letter| format!("`{letter}`")), "or");
    let warning = Diagnostic::warning(format!("no font for printing has {letters}"));
    (!missing.is_empty())
        .then(|| warning.hint("such letters come out as empty boxes; for Chinese, Japanese or Korean, install a font such as Noto Sans CJK"))
}
