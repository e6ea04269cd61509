//! Checks a `mark` line: the kind of value, the look and the meaning.

use super::checker::Checker;
use super::declarations::label;
use crate::diagnostic::words;
use crate::syntax::tree::{self, Name};
use crate::track::{Colour, MarkDeclaration, MarkKind, MarkRole, MarkStyle};

const KINDS: &[(&str, MarkKind)] = &[("number", MarkKind::Number), ("square", MarkKind::Square)];

const STYLES: &[(&str, MarkStyle)] = &[
    ("fill", MarkStyle::Fill),
    ("sign", MarkStyle::Sign),
    ("line", MarkStyle::Line),
    ("box", MarkStyle::Box),
    ("dot", MarkStyle::Dot),
    ("stripes", MarkStyle::Stripes),
];

const ROLES: &[(&str, MarkRole)] = &[
    ("curve", MarkRole::Curve),
    ("limit", MarkRole::Limit),
    ("line", MarkRole::Line),
    ("pit_lane", MarkRole::PitLane),
    ("pit_box", MarkRole::PitBox),
    ("finish", MarkRole::Finish),
];

const COLOURS: &[(&str, Colour)] = &[
    ("red", Colour(0xd6, 0x3c, 0x35)),
    ("orange", Colour(0xee, 0x86, 0x24)),
    ("yellow", Colour(0xf2, 0xc6, 0x30)),
    ("green", Colour(0x3a, 0x9d, 0x55)),
    ("blue", Colour(0x35, 0x76, 0xd1)),
    ("purple", Colour(0x8a, 0x56, 0xc2)),
    ("pink", Colour(0xe8, 0x7b, 0xb0)),
    ("brown", Colour(0x8a, 0x5a, 0x36)),
    ("black", Colour(0x22, 0x24, 0x28)),
    ("grey", Colour(0x8c, 0x90, 0x96)),
    ("gray", Colour(0x8c, 0x90, 0x96)),
    ("white", Colour(0xf6, 0xf6, 0xf2)),
];

impl Colour {
    /// The colour that a rules file means by this word.
    pub fn named(word: &str) -> Option<Self> {
        COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, colour)| *colour)
    }
}

impl Checker<'_> {
    pub fn mark(&mut self, mark: &tree::Mark) {
        self.uses_track(mark.name.span);
        self.refuse_built_in(&mark.name, tree::Holder::Square);
        let unit = self.find_unit(mark.unit.as_ref());
        let declaration = MarkDeclaration {
            name: mark.name.text.clone(),
            label: label(mark.label.as_ref(), &mark.name),
            kind: self.one_of(mark.kind.as_ref(), "kind of mark", KINDS).unwrap_or(MarkKind::Flag),
            is_between_rows: mark.is_between_rows,
            colour: self.colour(mark.colour.as_ref()),
            style: self.one_of(mark.style.as_ref(), "style", STYLES),
            sign: mark.sign.as_ref().map(|sign| sign.text.clone()),
            role: self.one_of(mark.role.as_ref(), "meaning", ROLES),
            times: unit
                .map(|unit| &self.model.units[unit])
                .filter(|unit| unit.per == 1)
                .map_or(1, |unit| unit.times),
            range: mark.bounds,
        };
        if declaration.is_between_rows && declaration.kind == MarkKind::Square {
            let hint = "leave out `between rows`, or make it a `number`";
            self.fail(mark.name.span, "a line between rows cannot point at a square", hint);
        }
        self.model.marks.push(declaration);
        self.model.mark_units.push(unit);
    }

    pub fn colour(&mut self, name: Option<&Name>) -> Option<Colour> {
        Colour::from_hex(&name?.text).or_else(|| self.one_of(name, "colour", COLOURS))
    }

    /// The value of a word from a short fixed list.
    pub fn one_of<T: Copy>(&mut self, name: Option<&Name>, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let name = name?;
        let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&name.text));
        if found.is_none() {
            let known: Vec<String> = choices.iter().map(|(word, _)| (*word).to_owned()).collect();
            let hint = format!("it can be {}", words::join(&known, "or"));
            self.fail_name(name, format!("`{}` is not a {what}", name.text), known, hint);
        }
        found.map(|(_, value)| *value)
    }
}
