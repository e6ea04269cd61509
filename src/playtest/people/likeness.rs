//! Whether a saved game is still a game of the rules and the track as they are now.
//!
//! A designer goes on writing comments and examples, and moving the drawing, long after friends have played.

use crate::check::Rules;
use crate::compile::Program;
use crate::diagnostic::Source;
use crate::syntax::File;
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Item, ItemKind};
use crate::track::Track;

/// Whether they differ only in layout, comments, and declarations that cannot change a move.
pub(super) fn play_alike(one: &Rules, other: &Rules) -> bool {
    let texts = |rules| Rules::sources(rules).iter().map(|source| source.text());
    let words = |rules| Rules::sources(rules).iter().map(words_that_count);
    texts(one).eq(texts(other)) || words(one).eq(words(other))
}

fn words_that_count(source: &std::sync::Arc<Source>) -> Vec<&str> {
    let file = File::parse(source, 0);
    let mut tokens = file.tokens();
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let of_item = |item: &Item| {
        let range = item.whole.range();
        let from = |at: usize| tokens.partition_point(|token| token.range.start < at);
        &tokens[from(range.start)..from(range.end)]
    };
    let counted = file.items.iter().filter(|item| !is_beside_the_game(item)).flat_map(of_item);
    counted.map(|token| &source.text()[token.range.clone()]).collect()
}

/// A new kind of declaration counts as a rule until it is listed here, which at worst leaves a save out.
fn is_beside_the_game(item: &Item) -> bool {
    matches!(
        item.kind,
        ItemKind::Game { .. }
            | ItemKind::About(_)
            | ItemKind::Companion(_)
            | ItemKind::Track(_)
            | ItemKind::Teaching(_)
            | ItemKind::Figure(_)
            | ItemKind::Prefer(_)
            | ItemKind::Example(_)
    )
}

/// Whether they have the same squares, links and marks, however they are drawn.
pub(super) fn are_alike(one: Option<&Track>, other: Option<&Track>) -> bool {
    let graph =
        |track| (Track::squares(track), Track::lines(track), Track::map_line(track), Track::grid(track));
    one.map(graph) == other.map(graph)
}

/// Each option and rule of `played` that `tested` has otherwise, such as "laps=2".
pub(super) fn setting_differences(played: &Program, tested: &Program) -> Vec<String> {
    let tested = settings(tested);
    settings(played).into_iter().filter(|setting| !tested.contains(setting)).collect()
}

fn settings(program: &Program) -> Vec<String> {
    let model = program.model();
    let options = model.options.iter().zip(&program.options).map(|(option, value)| match option.bounds {
        Some(_) => format!("{}={value}", option.name),
        None => format!("{}={}", option.name, *value != 0),
    });
    let rules =
        model.rules.iter().zip(&program.in_force).map(|(rule, is_on)| format!("{}={is_on}", rule.name));
    options.chain(rules).collect()
}
