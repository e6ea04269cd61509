//! What the Rules view knows of the words in its text: their meanings, their declarations, and what fits where.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane::check::Rules;
use chicane::diagnostic::{Source, words};
use chicane::syntax::glossary;
use chicane::syntax::index::{Declaration, Found, Index, Kind, Wanted};

use crate::paths;
use crate::platform::Files;
use crate::text::{Explanation, Guide, Offer};

/// The index of the text as it was last asked about.
#[derive(Default)]
pub struct LatestIndex(Option<(Arc<Source>, Index)>);

pub struct RulesGuide<'a> {
    pub latest: &'a mut LatestIndex,
    /// The name and the place of the text, which say where the files that it names are.
    pub name: String,
    pub path: Option<PathBuf>,
    /// The last version that had no errors, which alone knows the kinds of values.
    pub rules: Option<&'a Rules>,
}

impl RulesGuide<'_> {
    fn index(&mut self, text: &str) -> &(Arc<Source>, Index) {
        self.latest.0.take_if(|(source, _)| source.text() != text || source.path() != self.path.as_deref());
        self.latest.0.get_or_insert_with(|| {
            let source = match &self.path {
                Some(path) => Source::at_path(path, text),
                None => Source::new(&self.name, text),
            };
            let index = Index::new(&source, &Files);
            (source, index)
        })
    }
}

impl Guide for RulesGuide<'_> {
    fn offers(&mut self, text: &str, word: Range<usize>) -> Vec<Offer> {
        let rules = self.rules;
        let (source, index) = self.index(text);
        let fitting = index.fitting(source, word.start, &text[word.clone()]);
        let offer = |name: &str, note: &str| Offer { word: name.to_owned(), note: note.to_owned() };
        // The word that is being typed may look like a declaration itself.
        let is_typed = |found: &Declaration| found.location.source == *source && found.location.range == word;
        let declared = fitting.names.iter().filter(|found| !is_typed(found));
        let mut offers: Vec<Offer> = declared.map(|found| offer(&found.name, noun(found.kind))).collect();
        offers.extend(fitting.built_in.iter().map(|name| offer(name, "built in")));
        if let Some(Wanted::Member(path)) = &fitting.wanted
            && let Some(members) = rules.and_then(|rules| rules.members_after(path))
        {
            let known = |name: &String| offers.iter().find(|known| known.word == *name).cloned();
            offers = members.iter().map(|name| known(name).unwrap_or_else(|| offer(name, ""))).collect();
        }
        offers.extend(fitting.keywords.iter().map(|word| offer(word.text, "keyword")));
        offers
    }

    fn explain(&mut self, text: &str, byte: usize) -> Option<Explanation> {
        let (source, index) = self.index(text);
        let (bytes, found) = index.word_at(source, byte)?;
        let (meaning, example) = match found {
            Found::Keyword(word) => (word.meaning, word.example),
            Found::Undeclared(name, wanted) => glossary::explain(&name, &wanted)?,
            Found::Declared(found) if found.location.source == *source && found.location.range == bytes => {
                return None;
            }
            Found::Declared(found) => {
                let declaration = Some(found.location.clone());
                return Some(Explanation {
                    bytes,
                    meaning: describe(found, source),
                    code: found.line().to_owned(),
                    declaration,
                });
            }
        };
        Some(Explanation {
            bytes,
            meaning: words::as_sentence(meaning),
            code: example.to_owned(),
            declaration: None,
        })
    }
}

/// Such as "A field of `car`, on line 20 of sprint-cup.rules."
fn describe(found: &Declaration, shown: &Arc<Source>) -> String {
    let what = match found.kind {
        Kind::Action => "Instructions with a name".to_owned(),
        Kind::Define => "A formula with a name".to_owned(),
        kind => words::label_from_name(&words::with_article(noun(kind))),
    };
    let owner = found.owner.as_ref().filter(|_| found.kind != Kind::Piece);
    let owner =
        owner.map(|owner| format!(" {} `{owner}`", if found.kind == Kind::Local { "in" } else { "of" }));
    let file = &found.location.source;
    let file = (file != shown).then(|| format!(" of {}", paths::file_name(Path::new(file.name()))));
    let (line, _) = found.location.line_and_column();
    format!("{what}{}, on line {line}{}.", owner.unwrap_or_default(), file.unwrap_or_default())
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Option => "option",
        Kind::Unit => "measure",
        Kind::Mark => "mark",
        Kind::Die => "die",
        Kind::Table => "table",
        Kind::Row => "row",
        Kind::Column => "column",
        Kind::Pile => "pile",
        Kind::Piece => "kind of piece",
        Kind::Field => "field",
        Kind::Define => "formula",
        Kind::Action => "action",
        Kind::Route => "route",
        Kind::Rule => "rule",
        Kind::Local => "name",
    }
}
