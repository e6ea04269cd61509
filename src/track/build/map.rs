//! The squares of a map: points in rows and columns, each linked to its four neighbours.

use std::sync::Arc;

use super::Builder;
use super::links::step;
use crate::track::direction::{Direction, Side};
use crate::track::file::MapEntry;
use crate::track::graph::{Section, Square, SquareId};
use crate::track::names::column_letters;

const COMPASS: [(Direction, isize, isize); 4] =
    [(Direction::North, 0, -1), (Direction::South, 0, 1), (Direction::East, 1, 0), (Direction::West, -1, 0)];

impl Builder<'_> {
    pub(super) fn add_map(&mut self, map: &MapEntry) {
        let track = &mut self.track;
        let squares = Arc::make_mut(&mut track.squares);
        for (row, symbols) in map.rows.iter().enumerate() {
            let points = symbols.iter().enumerate().map(|(column, symbol)| {
                (symbol != MapEntry::GAP).then(|| {
                    let name = format!("{}{}", column_letters(column), row + 1);
                    squares.push(Square {
                        name,
                        row: row as u32 + 1,
                        x: column as i32 + 1,
                        y: row as i32 + 1,
                        ..Square::default()
                    });
                    SquareId(squares.len() as u32 - 1)
                })
            });
            track.map_rows.push(points.collect());
        }
        for square in squares {
            let (column, row) = (square.x as usize - 1, square.y as usize - 1);
            square.links.extend(COMPASS.iter().filter_map(|&(direction, across, down)| {
                let row = track.map_rows.get(row.checked_add_signed(down)?)?;
                Some(step((*row.get(column.checked_add_signed(across)?)?)?, direction, false))
            }));
            square.beside = square.links.iter().map(|link| link.to).collect();
        }
        track.sections.push(Section {
            name: self.file.name.clone(),
            is_branch: false,
            lanes: Vec::new(),
            inside: Side::Left,
            lane_shift: 0,
            ends: None,
        });
        if track.squares.is_empty() {
            let hint = format!("write a `{}` for each point", MapEntry::PLAIN);
            self.refuse(map.spans.of("rows"), "this map has no points yet", hint);
        }
    }
}
