//! Rows of numbers in layers, of which no two in a layer are the same.

/// With this many places or more for each row of a layer, two rows seldom want the same one.
const PLACES_FOR_A_ROW: usize = 4;
const FIRST_PLACES: usize = 64;
/// 2^64 over the golden ratio, which spreads near numbers far apart.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// All rows have the same width.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub cells: Vec<i32>,
    /// The node that each row was first reached from, and the steps that it took.
    pub origins: Vec<(u32, i32)>,
    /// The rows of the latest layer, by their hashes. Each is known by a serial number that goes on rising from search to
    /// search, so a place that holds a number from before the layer is free, and nothing ever needs wiping.
    places: Vec<u64>,
    /// The serial number before that of the first row, and the one before that of the layer's first.
    before_rows: u64,
    before_layer: u64,
}

impl Rows {
    pub fn clear(&mut self) {
        self.keep_first(0, 0);
    }

    /// Keeps so many rows, and begins a layer after them.
    pub fn keep_first(&mut self, rows: usize, width: usize) {
        self.before_rows += self.len() as u64;
        self.cells.truncate(rows * width);
        self.origins.truncate(rows);
        self.begin_layer();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    #[inline]
    pub fn begin_layer(&mut self) {
        self.before_layer = self.before_rows + self.len() as u64;
    }

    #[inline(always)]
    pub fn push(&mut self, row: &[i32], origin: (u32, i32)) {
        self.cells.extend_from_slice(row);
        self.origins.push(origin);
    }

    /// Adds the row unless the layer has it.
    #[inline(always)]
    pub fn merge(&mut self, row: &[i32], origin: (u32, i32)) {
        let serial = self.before_rows + self.len() as u64 + 1;
        if (serial - self.before_layer) as usize * PLACES_FOR_A_ROW > self.places.len() {
            self.grow(row.len());
        }
        if let Some(place) = self.place_for(row) {
            self.places[place] = serial;
            self.push(row, origin);
        }
    }

    /// Nothing if the layer has this row already.
    #[inline(always)]
    fn place_for(&self, row: &[i32]) -> Option<usize> {
        let hash = row.iter().fold(0u64, |hash, cell| hash.wrapping_add(*cell as u64).wrapping_mul(SPREAD));
        let mut place = (hash >> 32) as usize;
        loop {
            place &= self.places.len() - 1;
            if self.places[place] <= self.before_layer {
                return Some(place);
            }
            let other = (self.places[place] - self.before_rows - 1) as usize;
            if self.cells[other * row.len()..][..row.len()].iter().eq(row) {
                return None;
            }
            place += 1;
        }
    }

    #[cold]
    fn grow(&mut self, width: usize) {
        self.places = vec![0; (2 * self.places.len()).max(FIRST_PLACES)];
        for at in (self.before_layer - self.before_rows) as usize..self.len() {
            if let Some(place) = self.place_for(&self.cells[at * width..][..width]) {
                self.places[place] = self.before_rows + at as u64 + 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::Stream;

    #[test]
    fn each_layer_keeps_the_first_of_each_row_in_order() {
        let (mut rows, mut stream) = (Rows::default(), Stream::new(1));
        for _search in 0..20 {
            rows.clear();
            let mut expected = Vec::new();
            for _layer in 0..5 {
                rows.begin_layer();
                let mut seen = BTreeSet::new();
                for _ in 0..stream.below(400) {
                    let row = [(); 3].map(|()| stream.below(6) as i32 - 2);
                    rows.merge(&row, (0, 0));
                    expected.extend(seen.insert(row).then_some(row).into_iter().flatten());
                }
            }
            assert_eq!(rows.cells, expected);
        }
    }
}
