//! Edits to a board of points, where each different set of marks needs a symbol in the legend.

use std::collections::{HashMap, HashSet};

use super::{Editing, dropped_link, dropped_mark, missing};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::track::{LegendEntry, MapCourse, MapEntry, MarkEntry, SquareId, Track, WrittenValue};

const SPARE_SYMBOLS: &str = "#*+o~x=@%&ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";

impl Editing<'_> {
    pub(super) fn map(&mut self) -> Result<&mut MapEntry, Diagnostic> {
        self.file.map.as_mut().ok_or_else(|| missing("map"))
    }

    pub(super) fn resize_map(&mut self, columns: usize, rows: usize) -> Result<(), Diagnostic> {
        if !(1..=limits::SQUARES).contains(&columns.saturating_mul(rows)) {
            return Err(Diagnostic::error("a map needs a point or more, and no more than a track may have"));
        }
        let old = self.track()?;
        let map = self.map()?;
        map.rows.resize(rows, Vec::new());
        map.rows.iter_mut().for_each(|row| row.resize(columns, MapEntry::PLAIN.to_owned()));
        self.forget_lost_points(&old)
    }

    pub(super) fn set_map_points(
        &mut self,
        places: &[(usize, usize)],
        present: bool,
    ) -> Result<(), Diagnostic> {
        let old = self.track()?;
        let map = self.map()?;
        for &(column, row) in places {
            let symbol =
                map.rows.get_mut(row).and_then(|row| row.get_mut(column)).ok_or_else(|| missing("point"))?;
            if (symbol != MapEntry::GAP) != present {
                *symbol = if present { MapEntry::PLAIN } else { MapEntry::GAP }.to_owned();
            }
        }
        self.forget_lost_points(&old)
    }

    /// Drops the marks and links that were on points which have gone, or that named one.
    fn forget_lost_points(&mut self, old: &Track) -> Result<(), Diagnostic> {
        let map = self.file.map.as_mut().ok_or_else(|| missing("map"))?;
        let is_lost = |id: &SquareId| {
            let (column, row) = place_of(old, *id);
            map.rows.get(row).and_then(|row| row.get(column)).is_none_or(|symbol| symbol == MapEntry::GAP)
        };
        let lost: Vec<_> = old.square_ids().filter(is_lost).map(|id| old.square(id)).collect();
        let marks =
            lost.iter().flat_map(|square| square.marks.keys().map(|mark| dropped_mark(mark, &square.name)));
        self.dropped.extend(marks);
        let lost: HashSet<&str> = lost.iter().map(|square| square.name.as_str()).collect();
        for LegendEntry { symbol, marks } in &mut map.legend {
            let dangles = |mark: &mut MarkEntry| matches!(&mark.value, WrittenValue::Square(to) if lost.contains(&**to));
            self.dropped.extend(marks.extract_if(.., dangles).map(|mark| dropped_mark(&mark.name, symbol)));
        }
        let is_cut =
            |course: &mut MapCourse| matches!(course, MapCourse::Lap { line, .. } if lost.contains(&**line));
        self.dropped.extend(map.course.take_if(is_cut).map(|_| "the finish line".to_owned()));
        let links =
            self.file.links.extract_if(.., |link| lost.contains(&*link.from) || lost.contains(&*link.to));
        self.dropped.extend(links.map(|link| dropped_link(&link)));
        Ok(())
    }
}

fn place_of(track: &Track, id: SquareId) -> (usize, usize) {
    (track.square(id).x as usize - 1, track.square(id).y as usize - 1)
}

pub(super) fn mark(
    map: &mut MapEntry,
    track: &Track,
    name: &str,
    squares: &[SquareId],
    value: Option<&WrittenValue>,
) -> Result<(), Diagnostic> {
    // Points with one symbol all change alike, so the legend is searched once for each symbol.
    let mut successors: HashMap<String, String> = HashMap::new();
    for &id in squares {
        let (column, row) = place_of(track, id);
        let old = map.rows[row][column].clone();
        if !successors.contains_key(&old) {
            let mut marks = marks_of(map, &old).to_vec();
            marks.retain(|mark| mark.name != name);
            marks.extend(value.map(|value| MarkEntry::new(name, value.clone())));
            let is_same = says_the_same(&marks, marks_of(map, &old));
            successors.insert(old.clone(), if is_same { old.clone() } else { symbol_for(map, marks)? });
        }
        map.rows[row][column].clone_from(&successors[&old]);
    }
    let in_use: HashSet<&String> = map.rows.iter().flatten().collect();
    map.legend.retain(|entry| in_use.contains(&entry.symbol) || !successors.contains_key(&entry.symbol));
    Ok(())
}

fn marks_of<'map>(map: &'map MapEntry, symbol: &str) -> &'map [MarkEntry] {
    map.legend.iter().find(|entry| entry.symbol == symbol).map_or(&[], |entry| &entry.marks)
}

fn says_the_same(one: &[MarkEntry], other: &[MarkEntry]) -> bool {
    one.len() == other.len() && one.iter().all(|mark| other.contains(mark))
}

/// The symbol that stands for these marks. A new one is the last mark's number or initial, if that is free.
fn symbol_for(map: &mut MapEntry, marks: Vec<MarkEntry>) -> Result<String, Diagnostic> {
    let explained = map.legend.iter().map(|entry| (&*entry.symbol, &*entry.marks));
    let mut known = std::iter::once((MapEntry::PLAIN, marks_of(map, MapEntry::PLAIN))).chain(explained);
    if let Some((symbol, _)) =
        known.find(|(symbol, own)| *symbol != MapEntry::GAP && says_the_same(own, &marks))
    {
        return Ok(symbol.to_owned());
    }
    let telling = marks.last().and_then(|mark| match mark.value {
        WrittenValue::Number(number) => char::from_digit(number.try_into().ok()?, 10),
        _ => mark.name.chars().find(|letter| letter.is_alphanumeric()),
    });
    let letters = telling.into_iter().chain(SPARE_SYMBOLS.chars()).chain('\u{c0}'..='\u{24f}');
    let symbol =
        letters.map(String::from).find(|symbol| map.legend.iter().all(|entry| entry.symbol != *symbol));
    let symbol = symbol.ok_or_else(|| Diagnostic::error("this map has too many different sets of marks"))?;
    map.legend.push(LegendEntry { symbol: symbol.clone(), marks });
    Ok(symbol)
}
