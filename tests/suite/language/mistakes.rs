//! The mistakes of someone who has never programmed. Each is told what is wrong, and what to write.

use std::fmt::Write;

use chicane::files::built_in;
use chicane::random::Stream;
use chicane::syntax::File;
use chicane::{Diagnostic, FileKind, Source};

fn errors(text: &str) -> Vec<Diagnostic> {
    File::parse(&Source::new("test.rules", text), 0).errors
}

/// One mistake to a line, with `⏎` for a line break. A line after `=== ` says what stands round those below it.
#[test]
fn each_mistake_is_told_what_to_write() {
    let mut said = String::new();
    let mut frame = "";
    for line in include_str!("mistakes.txt").lines().filter(|line| !line.is_empty()) {
        if let Some(new) = line.strip_prefix("=== ") {
            frame = new;
            continue;
        }
        let text = frame.replace('…', line).replace('⏎', "\n") + "\n";
        let [error] = &errors(&text)[..] else { panic!("not exactly one error in:\n{text}") };
        let place = &text[error.location.as_ref().unwrap().range.clone()];
        writeln!(said, "{line}\n    at `{place}`: {}\n    {}", error.message, error.hint.as_ref().unwrap())
            .unwrap();
    }
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("mistakes", said);
    });
}

#[test]
fn whatever_word_is_lost_or_out_of_place_the_error_has_a_place_and_a_hint() {
    let source = built_in(FileKind::Rules, "sprint-cup").unwrap();
    let (text, tokens) = (source.text(), File::parse(&source, 0).tokens());
    let mut stream = Stream::new(1);
    let mut count = 0;
    for _ in 0..150 {
        let [here, there] = [(); 2].map(|()| tokens[stream.below(tokens.len())].range.clone());
        let mut damaged = text.to_owned();
        damaged.replace_range(here, ["", &text[there]][stream.below(2)]);
        for error in errors(&damaged) {
            assert!(
                error.location.is_some() && error.hint.is_some() && !error.message.contains("expected"),
                "{error}"
            );
            count += 1;
        }
    }
    assert!(count > 75);
}
