//! The colours of a text. Rules are coloured by their parser; a track has the same comments, quotes and numbers.

use std::ops::Range;

use chicane::diagnostic::Source;
use chicane::files::FileKind;
use chicane::syntax::File;
use chicane::syntax::lexer::{self, Token, TokenKind};
use egui::text::LayoutJob;
use egui::{Align, Color32, TextFormat, Ui};

use crate::look::Palette;
use crate::look::theme::rgb;

/// A longer text stays plain, since laying out hundreds of thousands of stretches takes seconds.
const LONGEST_COLOURED: usize = 128 << 10;

/// The text in its colours.
pub fn of_a_file(ui: &Ui, text: &str, kind: FileKind) -> LayoutJob {
    let tokens = match kind {
        _ if text.len() > LONGEST_COLOURED => Vec::new(),
        FileKind::Rules => File::parse(&Source::new("", text), 0).tokens(),
        FileKind::Track => {
            lexer::tokens(text).into_iter().filter(|token| token.kind != TokenKind::Keyword).collect()
        }
    };
    job(ui, text, tokens)
}

/// Some lines of rules, or a part of one.
pub fn of_a_fragment(ui: &Ui, text: &str) -> LayoutJob {
    of_a_file(ui, text, FileKind::Rules)
}

fn job(ui: &Ui, text: &str, tokens: Vec<Token>) -> LayoutJob {
    let plain = Palette::of(ui).text;
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    let mut add = |bytes: Range<usize>, color| {
        let format = TextFormat {
            line_height: Some(19.0),
            valign: Align::Center,
            ..TextFormat::simple(super::font(), color)
        };
        job.append(&text[bytes], 0.0, format);
    };
    let mut done = 0;
    for (bytes, color) in stretches(tokens, ui.visuals().dark_mode) {
        if done < bytes.start {
            add(done..bytes.start, plain);
        }
        done = bytes.end;
        add(bytes, color);
    }
    add(done..text.len(), plain);
    job
}

/// The coloured stretches, in order.
fn stretches(tokens: Vec<Token>, dark: bool) -> impl Iterator<Item = (Range<usize>, Color32)> {
    tokens.into_iter().filter_map(move |token| {
        let (on_dark, on_light) = match token.kind {
            TokenKind::Comment => (0x7f8898, 0x737b88),
            TokenKind::Text => (0x9ad68f, 0x1d7a3a),
            TokenKind::Number => (0xffb46b, 0xb35400),
            TokenKind::Keyword => (0x7fb2ff, 0x1758cf),
            TokenKind::Sign => (0x9aa3b2, 0x5d6572),
            TokenKind::Name => return None,
        };
        Some((token.range, rgb(if dark { on_dark } else { on_light })))
    })
}
