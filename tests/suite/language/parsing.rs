//! The syntax tree loses nothing, and a mistake costs only the declaration that it is in.

use chicane::Source;
use chicane::syntax::File;
use chicane::syntax::lexer::TokenKind;

use crate::table::try_rules;

fn lines_with_errors(text: &str) -> Vec<usize> {
    let errors = try_rules(text).unwrap_err().0;
    errors.iter().map(|error| error.location.as_ref().unwrap().line_and_column().0).collect()
}

fn words_of(text: &str, kind: TokenKind) -> Vec<&str> {
    let tokens = File::parse(&Source::new("test.rules", text), 0).tokens();
    tokens.into_iter().filter(|token| token.kind == kind).map(|token| &text[token.range]).collect()
}

#[test]
fn each_broken_declaration_gets_one_error() {
    let text = "language 1\ngame \"T\"\nplayers two\nacton lap { }\n\
                action turn(car) {\n  let n 3\n  player chooses n from 1 to 6\n}\n\
                rule late \"Late\"\nafter turn when { end }\nafter round { end }\n\
                define half = 1.5\naction round { end }\ndie d6 1 to 6";
    assert_eq!(lines_with_errors(text), [3, 4, 6, 10, 12, 14]);
    assert_eq!(lines_with_errors(&text.replace("\n  ", "\n")), [3, 4, 6, 10, 12, 14]);
    assert_eq!(lines_with_errors(&text.replace('\n', "\r")), [3, 4, 6, 10, 12, 14]);
}

#[test]
fn a_missing_brace_does_not_hide_the_next_mistake() {
    let text = "language 1\ngame \"T\"\naction turn(car) {\n  if true { end\n}\n\n\
                action round {\n  player chooses n from 1 to 6\n}\ndie d6 1 to 6\n";
    assert_eq!(lines_with_errors(text), [3, 10]);
}

#[test]
fn the_parser_says_which_words_are_keywords() {
    let text = "players 2, usually 2\nstate { end = 1, times = 3 }\n\
                action place(draw) { repeat times times { end = draw not in [1] } ; END }";
    assert_eq!(
        words_of(text, TokenKind::Keyword),
        ["players", "usually", "state", "action", "repeat", "times", "not in", "END"]
    );
}

#[test]
fn only_spaces_lie_between_the_tokens() {
    let sound = "# top\ndefine a = 1 # one\n  # two\n  + 2\naction b # three\n{ say \"# {a} \" } # four";
    for text in [sound.to_owned(), sound.replace("= 1", "== 1"), sound.replace("say", "sya")] {
        assert_eq!(words_of(&text, TokenKind::Comment), ["# top", "# one", "# two", "# three", "# four"]);
        let mut done = 0;
        for token in File::parse(&Source::new("test.rules", &*text), 0).tokens() {
            assert_eq!(text[done..token.range.start].trim(), "");
            done = token.range.end;
        }
        assert_eq!(done, text.len());
    }
}
