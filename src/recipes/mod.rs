//! Ready-made rules, written out in a game's own names. The recipes themselves are data, in `recipes.toml`.

mod roles;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;

use self::roles::Roles;
use crate::check::Rules;
use crate::diagnostic::{Diagnostic, words};
use crate::limits;
use crate::syntax::{self, quoted};

#[derive(Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub title: String,
    pub about: String,
    #[serde(default)]
    pub numbers: Vec<Number>,
    /// Roles that it needs though its lines do not name them.
    #[serde(default)]
    needs: Vec<String>,
    /// The declarations that its rule needs.
    #[serde(default)]
    adds: String,
    rule: String,
}

/// One that a recipe asks for.
#[derive(Debug, Deserialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub struct Number {
    name: String,
    pub label: String,
    pub default: i32,
    pub from: i32,
    pub to: i32,
}

#[derive(Deserialize)]
struct Book {
    rule: Vec<Recipe>,
    mark: Vec<Recipe>,
}

static BOOK: LazyLock<Book> =
    LazyLock::new(|| toml::from_str(include_str!("recipes.toml")).expect("a test reads the recipes"));

/// A new mark, as its author describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewMark {
    /// Any words. The mark's name is made from them.
    pub label: String,
    /// As the rules write them.
    pub colour: String,
    pub style: String,
}

/// What the recipes need to know of one game.
pub struct Recipes {
    rules: Rules,
    roles: Roles,
    taken: BTreeSet<String>,
}

impl Recipe {
    pub fn defaults(&self) -> Vec<i32> {
        self.numbers.iter().map(|number| number.default).collect()
    }
}

impl Recipes {
    pub fn new(rules: &Rules) -> Self {
        let mut taken: BTreeSet<String> = rules.names().into_iter().collect();
        taken.extend(syntax::vocabulary::all().map(|word| word.text.to_owned()));
        Self { rules: rules.clone(), roles: roles::of(&rules.model), taken }
    }

    /// The version of the language that the game's own file is written in.
    pub fn language(&self) -> i32 {
        self.rules.model.languages[0]
    }

    /// The rules that fit the game.
    pub fn rules(&self) -> Vec<&'static Recipe> {
        BOOK.rule.iter().filter(|recipe| self.fits(recipe)).collect()
    }

    /// The effects that a new mark can have in the game. One without a board has none.
    pub fn effects(&self) -> Vec<&'static Recipe> {
        BOOK.mark.iter().filter(|recipe| self.rules.needs_track() && self.fits(recipe)).collect()
    }

    fn fits(&self, recipe: &Recipe) -> bool {
        let filler = Filler { recipes: self, recipe, numbers: &recipe.defaults(), mark: Default::default() };
        recipe.needs.iter().all(|role| self.roles.contains_key(role.as_str()))
            && [&recipe.adds, &recipe.rule].iter().all(|template| filler.lines(template).is_some())
    }

    /// The lines of one of [`Recipes::rules`], for a file in this version of the language.
    pub fn write_rule(&self, recipe: &Recipe, numbers: &[i32], is_house_rule: bool, language: i32) -> String {
        let filler = Filler { recipes: self, recipe, numbers, mark: Default::default() };
        let [adds, rule] =
            [&recipe.adds, &recipe.rule].map(|template| filler.lines(template).unwrap_or_default());
        match (is_house_rule, language) {
            (false, _) => format!("{adds}{rule}"),
            (true, 1) => format!("{adds}optional {rule}"),
            // What follows a house rule is switched with it.
            (true, _) => format!("optional {rule}{adds}"),
        }
    }

    /// The name of the mark with this label.
    pub fn name_mark(&self, label: &str) -> Result<String, Diagnostic> {
        let lowered = label.to_lowercase();
        let parts: Vec<&str> =
            lowered.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
        let name = parts.join("_");
        if !syntax::is_name(&name) && !self.taken.contains(&name) {
            return Err(
                Diagnostic::error("a mark's name begins with a letter").hint("such as Oil or Deep sand")
            );
        }
        if label.chars().count() > limits::NAME_LETTERS / 2 {
            return Err(Diagnostic::error("this name is too long").hint("a word or two will do"));
        }
        if self.rules.marks().iter().any(|mark| mark.name == name) {
            return Err(Diagnostic::error(format!("the game has a mark `{name}` already"))
                .hint("give this one another name"));
        }
        Ok(self.unused(&name))
    }

    /// The lines of a mark with one of [`Recipes::effects`].
    pub fn write_mark(&self, mark: &NewMark, effect: &Recipe, numbers: &[i32]) -> Result<String, Diagnostic> {
        let name = self.name_mark(&mark.label)?;
        let label = quoted(mark.label.trim());
        let filler =
            Filler { recipes: self, recipe: effect, numbers, mark: (&name, &label[1..label.len() - 1]) };
        let lines = [&effect.adds, &effect.rule].map(|template| filler.lines(template).unwrap_or_default());
        Ok(format!("mark {name} {label}, colour {}, style {}\n{}", mark.colour, mark.style, lines.concat()))
    }

    fn unused(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        std::iter::once(name.to_owned())
            .chain(numbered)
            .find(|name| !self.taken.contains(name))
            .unwrap_or_default()
    }
}

struct Filler<'a> {
    recipes: &'a Recipes,
    recipe: &'a Recipe,
    numbers: &'a [i32],
    /// Its name, and its label as it stands between quotes.
    mark: (&'a str, &'a str),
}

impl Filler<'_> {
    /// Nothing if the game lacks a role.
    fn lines(&self, template: &str) -> Option<String> {
        let lines = template.split_inclusive('\n').map(|line| match line.strip_prefix('?') {
            Some(line) => Some(self.line(line).unwrap_or_default()),
            None => self.line(line),
        });
        lines.collect()
    }

    fn line(&self, template: &str) -> Option<String> {
        let template = template.replace("<mark>", self.mark.0);
        let mut parts = template.split('<');
        let mut line = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            // The sign for "less than" has a space or a `=` after it.
            match part.split_once('>').filter(|_| part.starts_with(char::is_alphabetic)) {
                Some((blank, rest)) => line += &(self.blank(blank)? + rest),
                None => line += &format!("<{part}"),
            }
        }
        Some(line)
    }

    fn blank(&self, blank: &str) -> Option<String> {
        let number = |name: &str| {
            let at = self.recipe.numbers.iter().position(|number| number.name == name)?;
            self.numbers.get(at).copied()
        };
        let role = |role: &str| self.recipes.roles.get(role).cloned();
        match blank.split(' ').collect::<Vec<_>>()[..] {
            ["label"] => Some(self.mark.1.to_owned()),
            ["new", name] => Some(self.recipes.unused(name)),
            [name, "as", mark] => {
                let model = &self.recipes.rules.model;
                let mark = role(mark)?;
                let unit = model.mark_units[model.marks.iter().position(|other| other.name == mark)?];
                let number = number(name)?;
                let shown = quoted(&unit.map_or(number.to_string(), |unit| model.units[unit].show(number)));
                Some(shown[1..shown.len() - 1].to_owned())
            }
            [name, things] => {
                Some(words::count(usize::try_from(number(name)?).ok()?, things.trim_end_matches('s')))
            }
            _ => number(blank).map(|number| number.to_string()).or_else(|| role(blank)),
        }
    }
}
