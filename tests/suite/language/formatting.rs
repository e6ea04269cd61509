//! The formatter changes nothing but the spaces.

use std::sync::Arc;

use chicane::files::{built_in, built_in_names};
use chicane::random::Stream;
use chicane::syntax::lexer::TokenKind;
use chicane::syntax::{File, format};
use chicane::{Bots, Driver, FileKind, Source};

use crate::table::{setup, start, step, try_rules};

fn formatted(text: &str) -> String {
    format(&Source::new("test.rules", text)).unwrap_or_else(|errors| panic!("{errors}"))
}

const UNTIDY: &str = "

language 1
  game   \"T\"# the title
table Gear{
|name|label|bonus|
|:---|-----------|--:|
  # the slow one
      | low|\"低速\"| -1 |   # crawls
|top|  |1+2|
}



define worth( car )=
car.tyres*- 2   +max (
1 , [ 2,3 ] [1] ,
4
)
rule  late \"It  is {  laps }\"
    after turn when heat>1
and true
{

if heat>2{end;end}
else{
player chooses {
\"A\"{}
\"B\" {
heat -=1
# nothing more
}
}
}

}
# the end   ";

const TIDY: &str = "\
language 1
game \"T\"    # the title
table Gear {
  | name | label  | bonus |
  | :--- | ------ | ----: |
  # the slow one
  | low  | \"低速\" | -1    |  # crawls
  | top  |        | 1 + 2 |
}

define worth(car) =
  car.tyres * -2 + max(
    1, [2, 3][1],
    4
  )
rule late \"It  is {  laps }\"
after turn when heat > 1
  and true
{
  if heat > 2 { end; end }
  else {
    player chooses {
      \"A\" { }
      \"B\" {
        heat -= 1
        # nothing more
      }
    }
  }
}
# the end
";

#[test]
fn it_indents_spaces_and_aligns_and_keeps_the_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        assert_eq!(formatted(&UNTIDY.replace('\n', line_end)), TIDY.replace('\n', line_end));
    }
    assert_eq!(formatted(TIDY), TIDY);
    assert_eq!(formatted(""), "");
}

#[test]
fn a_file_with_errors_is_refused_with_all_of_them() {
    let errors = format(&Source::new("test.rules", "die d6 1\nplayers two\n")).unwrap_err();
    assert_eq!(errors.0.len(), 2);
}

/// The built-in games, and their companions.
fn shipped() -> impl Iterator<Item = Arc<Source>> {
    let names = built_in_names(FileKind::Rules).into_iter();
    names
        .flat_map(|name| [name.to_owned(), format!("{name}.companion")])
        .filter_map(|name| built_in(FileKind::Rules, &name))
}

#[test]
fn the_shipped_games_are_formatted() {
    for source in shipped() {
        assert!(
            formatted(source.text()) == source.text(),
            "run `chicane fmt rules`: {} is untidy",
            source.name()
        );
    }
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = File::parse(&Source::new("test.rules", text), 0).tokens();
    let comments = tokens.into_iter().filter(|token| token.kind == TokenKind::Comment);
    comments.map(|token| text[token.range].trim_end()).collect()
}

/// Other spaces everywhere, with new comments, blank lines and breaks wherever the language allows them.
fn disarranged(text: &str, stream: &mut Stream) -> String {
    const SPACES: [&str; 5] = [" ", " ", "   ", "\t", "\u{a0}"];
    let mut untidy = String::new();
    let mut done = 0;
    let mut is_in_text = false;
    let mut follows_comment = false;
    for token in File::parse(&Source::new("test.rules", text), 0).tokens() {
        let (gap, word) = (&text[done..token.range.start], &text[token.range.clone()]);
        let line = text[..token.range.start].rsplit('\n').next().unwrap_or_default();
        // The `and` between the tallies of a pick is no operator.
        let may_break = gap.contains('\n')
            || !line.trim_start().starts_with("picks")
                && !word.starts_with('#')
                && ["and", "or", "when", "where", "{"].contains(&word);
        if is_in_text {
            untidy += gap;
        } else {
            if may_break && stream.below(4) == 0 {
                let comment = format!(" # {} \"{{|", stream.below(1000));
                untidy += &[
                    if follows_comment { "" } else { &comment },
                    "\n",
                    ["", "\n\n", "#\n"][stream.below(3)],
                ]
                .concat();
            } else if gap.contains('\n') {
                untidy += "\n";
            }
            if !gap.is_empty() || stream.below(4) == 0 {
                untidy += SPACES[stream.below(SPACES.len())];
            }
        }
        untidy += word;
        done = token.range.end;
        is_in_text ^= word == "\"";
        follows_comment = token.kind == TokenKind::Comment;
    }
    untidy
}

fn opening_moves(text: &str) -> String {
    let rules = try_rules(text).unwrap_or_else(|errors| panic!("{errors}"));
    let mut game = start(&rules, &setup(rules.usual_players(), Driver::Random, 7, &[]));
    while game.moves_made() < 60 && step(&mut game, &mut Bots::default()).unwrap() {}
    game.transcript()
}

#[test]
fn formatting_changes_no_game_loses_no_comment_and_settles_at_once() {
    for (seed, source) in (1..).zip(shipped()) {
        let name = source.name();
        let untidy = disarranged(source.text(), &mut Stream::new(seed));
        let tidy = formatted(&untidy);
        assert!(tidy != untidy && comments(&untidy).len() > comments(source.text()).len(), "{name}");
        assert_eq!(comments(&tidy), comments(&untidy), "{name}");
        assert_eq!(formatted(&tidy), tidy, "{name}");
        assert_eq!(opening_moves(&tidy), opening_moves(source.text()), "{name}");
    }
}
