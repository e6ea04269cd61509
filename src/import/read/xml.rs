//! One walk over XML for all the formats that are made of it. It never recurses, and follows no link out of the file.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// An element's beginning or end. Names come without their prefix.
pub(super) enum Tag<'a> {
    Open {
        name: &'a str,
        attributes: Attributes<'a>,
    },
    /// `inside` is all that stands between the two tags.
    Close {
        name: &'a str,
        parent: &'a str,
        inside: Range<usize>,
    },
}

pub(super) struct Attributes<'a> {
    start: BytesStart<'a>,
    /// Where the whole opening tag stands.
    pub tag: Range<usize>,
}

impl Attributes<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.start.attributes();
        let mut readable = attributes.with_checks(false).map_while(Result::ok);
        let found = readable.find(|attribute| attribute.key.local_name().as_ref() == name.as_bytes())?;
        Some(plain(&String::from_utf8_lossy(&found.value)).into_owned())
    }
}

/// Text without its escapes or its CDATA wrapping.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    match within_cdata(text, 0..text.len()) {
        wrapped if wrapped.len() < text.len() => Cow::Borrowed(&text[wrapped]),
        _ => escape::unescape(text).unwrap_or(Cow::Borrowed(text)),
    }
}

/// `range` of `text`, without its CDATA wrapping if it has one.
pub(super) fn within_cdata(text: &str, range: Range<usize>) -> Range<usize> {
    let Some(rest) = text[range.clone()].trim_start().strip_prefix("<![CDATA[") else { return range };
    let start = range.end - rest.len();
    rest.trim_end().strip_suffix("]]>").map_or(range, |wrapped| start..start + wrapped.len())
}

/// The outermost element's name, and where its tag stands.
pub(super) fn root(source: &Arc<Source>) -> Result<(&str, Range<usize>), Diagnostic> {
    let mut reader = Reader::from_str(source.text());
    loop {
        match next(source, &mut reader)? {
            (Event::Start(start) | Event::Empty(start), range) => {
                return Ok((name_of(source, &start, &range), range));
            }
            (Event::Eof, range) => return Err(cut_short(source, range.end)),
            _ => {}
        }
    }
}

/// Calls `visit` for each tag. An error of its that has no location gets the tag's.
pub(super) fn walk<'a>(
    source: &'a Arc<Source>,
    mut visit: impl FnMut(Tag<'a>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut reader = Reader::from_str(source.text());
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<(&str, Range<usize>)> = Vec::new();
    loop {
        let (tag, range) = match next(source, &mut reader)? {
            (Event::Start(_), range) if open.len() == limits::IMPORT_NESTING => {
                return Err(super::nested_too_deeply().at(source, range));
            }
            (Event::Start(start), range) => {
                let name = name_of(source, &start, &range);
                open.push((name, range.clone()));
                (Tag::Open { name, attributes: Attributes { start, tag: range.clone() } }, range)
            }
            (Event::End(_), end) => {
                let Some((name, range)) = open.pop() else { continue };
                let parent = open.last().map_or("", |(name, _)| name);
                (Tag::Close { name, parent, inside: range.end..end.start }, range)
            }
            (Event::Eof, _) if open.is_empty() => return Ok(()),
            (Event::Eof, range) => return Err(cut_short(source, range.end)),
            _ => continue,
        };
        visit(tag).map_err(|error| if error.location.is_some() { error } else { error.at(source, range) })?;
    }
}

fn next<'a>(
    source: &Arc<Source>,
    reader: &mut Reader<&'a [u8]>,
) -> Result<(Event<'a>, Range<usize>), Diagnostic> {
    // Names like "Q&A" are often written unescaped.
    reader.config_mut().allow_dangling_amp = true;
    let start = reader.buffer_position() as usize;
    match reader.read_event() {
        Ok(event) => Ok((event, start..reader.buffer_position() as usize)),
        Err(quick_xml::Error::Syntax(_)) if reader.buffer_position() as usize >= source.text().len() => {
            Err(cut_short(source, source.text().len()))
        }
        Err(_) => {
            let at = reader.error_position() as usize;
            Err(Diagnostic::error("this tag does not belong here")
                .at(source, at..(reader.buffer_position() as usize).max(at + 1))
                .hint("each `<tag>` needs its own `</tag>`, innermost first"))
        }
    }
}

fn name_of<'a>(source: &'a Source, start: &BytesStart<'_>, range: &Range<usize>) -> &'a str {
    let end = range.start + 1 + start.name().as_ref().len();
    source.text().get(end - start.local_name().as_ref().len()..end).unwrap_or_default()
}

fn cut_short(source: &Arc<Source>, end: usize) -> Diagnostic {
    let end = source.text().get(..end).map_or(end, |text| text.trim_end().len());
    super::cut_short().at(source, end.saturating_sub(1)..end)
}
