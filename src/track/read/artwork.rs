//! Reads the background and the decorations.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::values::{Reader, Value, decimal};
use crate::track::artwork::{Background, Decoration, Shown};
use crate::track::marks::Colour;

const BACKGROUND_KEYS: &[&str] = &["path", "scale", "offset", "angle", "mirrored", "opacity", "print"];
const DECORATION_KEYS: &[&str] = &["text", "picture", "scenery", "at", "size", "angle", "colour"];
/// In lane widths.
const SIZES: std::ops::RangeInclusive<f64> = 0.1..=200.0;

impl Reader<'_> {
    pub(super) fn background(&mut self, key: &str, value: &Value<'_>) -> Option<Background> {
        let table = self.table(key, value, "begin it with the heading `[background]`")?;
        let fields = self.fields_of("the background", table, value.span(), BACKGROUND_KEYS);
        let usual = Background::new("");
        let path = self.required(&fields, "path", "\"sketch.png\"", Self::path);
        Some(Background {
            scale: self.optional(&fields, "scale", Self::size).unwrap_or(usual.scale),
            offset: self.optional(&fields, "offset", Self::point).unwrap_or(usual.offset),
            angle: self.optional(&fields, "angle", Self::angle).unwrap_or(usual.angle),
            is_mirrored: self.optional(&fields, "mirrored", Self::flag).unwrap_or(usual.is_mirrored),
            opacity: self.optional(&fields, "opacity", Self::share).unwrap_or(usual.opacity),
            print: self.optional(&fields, "print", Self::keyword).unwrap_or(usual.print),
            path: path?,
        })
    }

    pub(super) fn decoration(&mut self, table: &DeTable<'_>, heading: Range<usize>) -> Option<Decoration> {
        let fields = self.fields_of("a decoration", table, heading.clone(), DECORATION_KEYS);
        let at = self.required(&fields, "at", "[300, 60]", Self::point);
        let size = self.optional(&fields, "size", Self::lane_widths);
        let angle = self.optional(&fields, "angle", Self::angle).unwrap_or(0.0);
        let colour = self.optional(&fields, "colour", Self::colour);
        let shows = match ["text", "picture", "scenery"].map(|key| fields.get(key).is_some()) {
            [true, false, false] => Shown::Text(self.optional(&fields, "text", Self::name)?, colour),
            [false, true, false] => Shown::Picture(self.optional(&fields, "picture", Self::path)?),
            [false, false, true] => Shown::Scenery(self.optional(&fields, "scenery", Self::keyword)?),
            _ => {
                let hint = "such as `text = \"Paddock\"`, `picture = \"logo.png\"` or `scenery = \"lake\"`";
                self.refuse(heading, "a decoration has exactly one of `text`, `picture` and `scenery`", hint);
                return None;
            }
        };
        let usual = Decoration::new(shows, at?);
        Some(Decoration { size: size.unwrap_or(usual.size), angle, ..usual })
    }

    fn angle(&mut self, key: &str, value: &Value<'_>) -> Option<f64> {
        let found = decimal(value).filter(|degrees| degrees.abs() <= 360.0);
        self.expect(found, key, value, "a number of degrees from -360 to 360", "such as 90")
    }

    fn lane_widths(&mut self, key: &str, value: &Value<'_>) -> Option<f64> {
        let wanted = format!("a number of lane widths from {} to {}", SIZES.start(), SIZES.end());
        self.expect(decimal(value).filter(|size| SIZES.contains(size)), key, value, &wanted, "such as 2.5")
    }

    fn colour(&mut self, key: &str, value: &Value<'_>) -> Option<Colour> {
        let found = value.get_ref().as_str().and_then(Colour::from_hex);
        self.expect(found, key, value, "a colour as the web writes it", "such as \"#c8322b\"")
    }

    /// The name of a file keeps its unusual spaces, so it is read again from the text as it was typed.
    fn path(&mut self, key: &str, value: &Value<'_>) -> Option<String> {
        let plain = self.text(key, value)?;
        let typed = self.source.text().get(value.span()).and_then(|typed| DeValue::parse(typed).ok());
        Some(typed.as_ref().and_then(|typed| typed.get_ref().as_str()).unwrap_or(plain).to_owned())
    }
}
