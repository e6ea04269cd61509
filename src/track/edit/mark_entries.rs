//! Finds the lines that put a mark on exactly the wanted squares of a road, changing as few as it can.

use crate::track::{MarkEntry, MarkedRun, Place, Run, SectionEntry, Spans, WrittenValue};

/// What one mark holds on each square of each lane.
pub(super) type Cells = Vec<Vec<Option<WrittenValue>>>;

const EVERYWHERE: Run = Run { numbers: None, lane: None };
/// Fewer squares in a row than this read better on lines of their own.
const SHORTEST_RUN: usize = 3;
const TAKEN_OFF: WrittenValue = WrittenValue::Flag(false);

/// The lists of marks of a road, each with the squares that it covers, the weakest first.
fn lines(road: &mut SectionEntry) -> Vec<(Run, &mut Vec<MarkEntry>)> {
    let mut lines = vec![(EVERYWHERE, &mut road.marks)];
    lines.extend(road.runs.iter_mut().map(|at| (at.run, &mut at.marks)));
    let mut places: Vec<_> = road.at.iter_mut().collect();
    places.sort_by_key(|at| at.place.lane.is_some());
    lines.extend(places.into_iter().map(|at| {
        (Run { numbers: Some((at.place.number, at.place.number)), lane: at.place.lane }, &mut at.marks)
    }));
    lines
}

/// The lane and the index within it of each square that `run` covers.
fn covered(run: Run, cells: &Cells) -> Vec<(usize, usize)> {
    let lanes = (0..).zip(cells).map(|(lane, cells)| (usize::from(lane), run.within(lane, cells.len())));
    lanes.flat_map(|(lane, indexes)| indexes.map(move |index| (lane, index))).collect()
}

fn held(value: &WrittenValue) -> Option<WrittenValue> {
    Some(value.clone()).filter(|value| *value != TAKEN_OFF)
}

fn blank(lengths: impl Iterator<Item = usize>) -> Cells {
    lengths.map(|length| vec![None; length]).collect()
}

fn paint(cells: &mut Cells, run: Run, value: &WrittenValue) {
    for (lane, index) in covered(run, cells) {
        cells[lane][index] = held(value);
    }
}

/// What the road's lines say about the mark `name`, if its lanes have these lengths.
pub(super) fn read(road: &mut SectionEntry, name: &str, lengths: impl Iterator<Item = usize>) -> Cells {
    let mut cells = blank(lengths);
    for (run, marks) in lines(road) {
        marks.iter().filter(|mark| mark.name == name).for_each(|mark| paint(&mut cells, run, &mark.value));
    }
    cells
}

/// Whether the square has the mark from a line about whole lanes or rows that goes on being true, once the
/// lanes have these lengths. Taking such a square away loses nothing that the author wrote.
pub(super) fn outlives(road: &mut SectionEntry, name: &str, number: u32, lane: u8, lengths: &[u32]) -> bool {
    let gives = |(run, marks): &(Run, &mut Vec<MarkEntry>)| {
        run.covers(number, lane) && marks.iter().any(|mark| mark.name == name)
    };
    lines(road).into_iter().rfind(gives).is_some_and(|(run, _)| match (run.numbers, run.lane) {
        (None, None) => true,
        (None, Some(_)) => usize::from(lane) < lengths.len(),
        (Some(_), None) => lengths.iter().any(|&length| number <= length),
        (Some(_), Some(_)) => false,
    })
}

/// Makes the road's lines say `wanted` about the mark `name`. Call [`tidy`] after the last mark.
pub(super) fn write(road: &mut SectionEntry, name: &str, wanted: &Cells) {
    let lengths = || wanted.iter().map(Vec::len);
    let fits = |run: Run| {
        let last = run.numbers.map_or(1, |(_, last)| last);
        !covered(Run { numbers: Some((last, last)), ..run }, wanted).is_empty()
    };
    for (_, marks) in lines(road).into_iter().filter(|(run, _)| !fits(*run)) {
        marks.retain(|mark| mark.name != name);
    }
    if read(road, name, lengths()) == *wanted {
        return;
    }
    let first = wanted.iter().flatten().next().cloned().flatten();
    if wanted.iter().flatten().all(|cell| *cell == first) {
        lines(road).into_iter().for_each(|(_, marks)| marks.retain(|mark| mark.name != name));
        return road.marks.extend(first.map(|value| MarkEntry::new(name, value)));
    }
    keep_true_lines(road, name, wanted);
    add_rows(road, name, wanted);
    for lane in 0..wanted.len() {
        let said = read(road, name, lengths());
        let wrong = (0..wanted[lane].len()).filter(|&index| said[lane][index] != wanted[lane][index]);
        let wrong: Vec<_> = wrong.map(|index| (index, &wanted[lane][index])).collect();
        add_lines(road, name, &wrong, Some(lane as u8), wanted[lane].len());
    }
    // A new run is weaker than a row that was kept; a line for one square always wins.
    let said = read(road, name, lengths());
    for (lane, index) in covered(EVERYWHERE, wanted) {
        if said[lane][index] != wanted[lane][index] {
            let place = Place { number: index as u32 + 1, lane: Some(lane as u8) };
            road.mark_at(place, entry(name, &wanted[lane][index]));
        }
    }
}

/// Keeps a line if it is right about most of its squares, and says something that the lines before do not.
fn keep_true_lines(road: &mut SectionEntry, name: &str, wanted: &Cells) {
    let mut said = blank(wanted.iter().map(Vec::len));
    for (run, marks) in lines(road) {
        let squares = covered(run, wanted);
        marks.retain(|mark| {
            if mark.name != name {
                return true;
            }
            let count = |cells: &Cells| {
                squares.iter().filter(|&&(lane, index)| cells[lane][index] == held(&mark.value)).count()
            };
            let is_kept = 2 * count(wanted) > squares.len() && count(&said) < squares.len();
            if is_kept {
                paint(&mut said, run, &mark.value);
            }
            is_kept
        });
    }
}

/// Writes the rows in which every lane wants the same, and none has it yet.
fn add_rows(road: &mut SectionEntry, name: &str, wanted: &Cells) {
    let said = read(road, name, wanted.iter().map(Vec::len));
    let longest = wanted.iter().map(Vec::len).max().unwrap_or(0);
    let rows = (0..longest).filter_map(|index| {
        let value = wanted.first()?.get(index)?;
        let is_missing = |(wanted, said): (&Vec<_>, &Vec<_>)| {
            wanted.get(index) == Some(value) && said.get(index) != Some(value)
        };
        wanted.iter().zip(&said).all(is_missing).then_some((index, value))
    });
    add_lines(road, name, &rows.collect::<Vec<_>>(), None, longest);
}

/// Writes these values, each with its index, in one lane or in all. Neighbours that agree share a line.
fn add_lines(
    road: &mut SectionEntry,
    name: &str,
    values: &[(usize, &Option<WrittenValue>)],
    lane: Option<u8>,
    length: usize,
) {
    for stretch in values.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
        let mark = entry(name, stretch[0].1);
        let (first, last) = (stretch[0].0 as u32 + 1, (stretch[0].0 + stretch.len()) as u32);
        let is_whole_lane = lane.is_some() && stretch.len() == length;
        if stretch.len() < SHORTEST_RUN && !(is_whole_lane && length > 1) {
            (first..=last).for_each(|number| road.mark_at(Place { number, lane }, mark.clone()));
            continue;
        }
        let run = Run { numbers: (!is_whole_lane).then_some((first, last)), lane };
        match road.runs.iter_mut().find(|at| at.run == run) {
            Some(at) => {
                at.marks.retain(|other| other.name != name);
                at.marks.push(mark);
            }
            None => road.runs.push(MarkedRun { run, marks: vec![mark], spans: Spans::default() }),
        }
    }
}

fn entry(name: &str, value: &Option<WrittenValue>) -> MarkEntry {
    MarkEntry::new(name, value.clone().unwrap_or(TAKEN_OFF))
}

/// Removes the lines that have no marks left.
pub(super) fn tidy(road: &mut SectionEntry) {
    road.runs.retain(|at| !at.marks.is_empty());
    road.at.retain(|at| !at.marks.is_empty());
}
