//! Edits that change which squares a road has. Each says where every old square goes, and `carry_over` then
//! brings along the marks and everything that names a square.

use std::collections::{BTreeMap, BTreeSet};

use super::mark_entries::{self, Cells};
use super::{Editing, dropped_link, dropped_mark, missing, written};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::track::{
    Align, BranchEntry, Place, SectionEntry, Side, Square, SquareCount, SquareId, Track, WrittenValue,
};

/// Where a square lies: in which road and lane, and its number there.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub road: usize,
    lane: u8,
    number: u32,
}

impl Spot {
    fn of(square: &Square) -> Self {
        Self { road: square.section, lane: square.lane, number: square.number }
    }

    fn lies_within(self, lengths: &[Vec<u32>]) -> bool {
        lengths[self.road].get(usize::from(self.lane)).is_some_and(|&length| self.number <= length)
    }

    /// The nearest spot that there is.
    fn pulled_within(self, lengths: &[Vec<u32>]) -> Self {
        let lane = self.lane.min(lengths[self.road].len() as u8 - 1);
        Self { lane, number: self.number.min(lengths[self.road][usize::from(lane)]), ..self }
    }

    /// The row in which it begins; nothing if its road is now too short for it.
    pub fn row_at_back_edge(self, lengths: &[Vec<u32>]) -> Option<u32> {
        let rows = *lengths[self.road].iter().max()?;
        let squares = lengths[self.road].get(usize::from(self.lane)).copied().unwrap_or(rows);
        let row = (u64::from(self.number - 1) * u64::from(rows) / u64::from(squares)) as u32 + 1;
        (row <= rows).then_some(row)
    }

    fn cell(self, cells: &mut Cells) -> &mut Option<WrittenValue> {
        &mut cells[usize::from(self.lane)][self.number as usize - 1]
    }
}

impl Editing<'_> {
    pub(super) fn road(&mut self, road: usize) -> Result<&mut SectionEntry, Diagnostic> {
        let entry = match road.checked_sub(self.file.sections.len()) {
            None => self.file.sections.get_mut(road),
            Some(branch) => self.file.branches.get_mut(branch).map(|branch| &mut branch.road),
        };
        entry.ok_or_else(|| missing("section"))
    }

    fn branch_index(&self, road: usize) -> Result<usize, Diagnostic> {
        let index = road.checked_sub(self.file.sections.len());
        index.filter(|&index| index < self.file.branches.len()).ok_or_else(|| missing("branch"))
    }

    fn section_lengths(&self, section: usize) -> Result<Vec<u32>, Diagnostic> {
        Ok(self.file.sections.get(section).ok_or_else(|| missing("section"))?.lane_lengths(self.file.lanes))
    }

    /// `name` if no road has it, or else with the next free number at its end.
    fn free_name(&self, name: &str) -> String {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let candidates = (2..).map(|number| match stem.ends_with(' ') {
            true => format!("{name}.{number}"),
            false => format!("{name} {number}"),
        });
        let taken: BTreeSet<&String> = self.file.roads().map(|road| &road.name).collect();
        let is_free = |name: &String| !taken.contains(name);
        std::iter::once(name.to_owned()).chain(candidates).find(is_free).unwrap_or_default()
    }

    pub(super) fn rename(&mut self, road: usize, name: &str) -> Result<(), Diagnostic> {
        let old = self.track()?;
        self.road(road)?.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        self.carry_over(&old, |square| Some(Spot::of(square)))
    }

    pub(super) fn resize(&mut self, usual_lanes: u8, lane_lengths: &[Vec<u32>]) -> Result<(), Diagnostic> {
        if self.file.sections.is_empty() && self.file.map.is_none() {
            self.file.lanes = usual_lanes;
            return Ok(());
        }
        let old = self.track()?;
        let squares: u64 = lane_lengths.iter().flatten().map(|&length| u64::from(length)).sum();
        let is_road = |lanes: &Vec<u32>| (1..=limits::LANES).contains(&lanes.len()) && !lanes.contains(&0);
        if lane_lengths.len() != self.file.roads().count() || !lane_lengths.iter().all(is_road) {
            let message = format!("a section has 1 to {} lanes, each with a square or more", limits::LANES);
            return Err(Diagnostic::error(message));
        }
        if squares > limits::SQUARES as u64 {
            return Err(Diagnostic::error("that would be more squares than a track may have"));
        }
        self.file.lanes = usual_lanes;
        let now: Vec<Vec<u32>> = self.file.lane_lengths().collect();
        for (road, lengths) in
            lane_lengths.iter().enumerate().filter(|(road, lengths)| now[*road] != **lengths)
        {
            let usual = if old.sections()[road].is_branch { 1 } else { usual_lanes };
            set_lengths(self.road(road)?, lengths, usual);
        }
        self.carry_over(&old, |square| Some(Spot::of(square)))
    }

    pub(super) fn split(&mut self, section: usize, after: &[u32]) -> Result<(), Diagnostic> {
        let old = self.track()?;
        let lengths = self.section_lengths(section)?;
        if after.len() != lengths.len()
            || after.iter().zip(&lengths).any(|(cut, length)| !(1..*length).contains(cut))
        {
            return Err(Diagnostic::error("there is no room to split the section here")
                .hint("each part needs a square in every lane"));
        }
        let whole = &self.file.sections[section];
        let name = self.free_name(&whole.name);
        let mut second =
            SectionEntry { name, through: Vec::new(), runs: Vec::new(), at: Vec::new(), ..whole.clone() };
        let rest: Vec<u32> = lengths.iter().zip(after).map(|(length, cut)| length - cut).collect();
        set_lengths(&mut second, &rest, self.file.lanes);
        set_lengths(&mut self.file.sections[section], after, self.file.lanes);
        self.file.sections.insert(section + 1, second);
        // A part whose lanes came out equal no longer shows its inside, so it must state it.
        for part in &mut self.file.sections[section..=section + 1] {
            if lengths.first() != lengths.last() && matches!(part.squares, SquareCount::Each(_)) {
                part.inside = Some(old.sections()[section].inside);
            }
        }
        self.carry_over(&old, |square| {
            let spot = Spot::of(square);
            let cut = after.get(usize::from(spot.lane)).copied().unwrap_or(0);
            Some(match spot.road {
                road if road == section && spot.number > cut => {
                    Spot { road: road + 1, number: spot.number - cut, ..spot }
                }
                road if road > section => Spot { road: road + 1, ..spot },
                _ => spot,
            })
        })
    }

    pub(super) fn merge(&mut self, section: usize) -> Result<(), Diagnostic> {
        let old = self.track()?;
        let first = self.section_lengths(section)?;
        let second = self.section_lengths(section + 1).map_err(|_| {
            Diagnostic::error("a section cannot reach across the finish line").hint("move the line first")
        })?;
        if first.len() != second.len() {
            return Err(Diagnostic::error(
                "sections can only be merged if they have the same number of lanes",
            ));
        }
        let gone = self.file.sections.remove(section + 1);
        let lengths: Vec<u32> = first.iter().zip(&second).map(|(first, second)| first + second).collect();
        let merged = &mut self.file.sections[section];
        set_lengths(merged, &lengths, self.file.lanes);
        merged.through.extend(gone.through);
        merged.inside = merged.inside.or(gone.inside);
        self.carry_over(&old, |square| {
            let spot = Spot::of(square);
            let before = if spot.road == section + 1 { first[usize::from(spot.lane)] } else { 0 };
            Some(Spot {
                road: spot.road - usize::from(spot.road > section),
                number: spot.number + before,
                ..spot
            })
        })
    }

    pub(super) fn start_at(&mut self, section: usize) -> Result<(), Diagnostic> {
        self.section_lengths(section)?;
        if !self.file.closed {
            return Err(Diagnostic::error("an open road starts at one end and finishes at the other"));
        }
        self.changes_play = true;
        self.file.sections.rotate_left(section);
        Ok(())
    }

    pub(super) fn reverse(&mut self) -> Result<(), Diagnostic> {
        let old = self.track()?;
        let sections = self.file.sections.len();
        if sections == 0 {
            return Err(missing("road"));
        }
        let lengths: Vec<Vec<u32>> = self.file.lane_lengths().collect();
        self.reverse_points();
        for road in 0..lengths.len() {
            mirror(self.road(road)?);
        }
        self.file.sections.reverse();
        for branch in &mut self.file.branches {
            std::mem::swap(&mut branch.leaves, &mut branch.joins);
        }
        for link in &mut self.file.links {
            std::mem::swap(&mut link.from, &mut link.to);
        }
        let goes_to = |square: &Square| {
            let Spot { road, lane, number } = Spot::of(square);
            Some(Spot {
                road: if road < sections { sections - 1 - road } else { road },
                lane: lengths[road].len() as u8 - 1 - lane,
                number: lengths[road][usize::from(lane)] + 1 - number,
            })
        };
        self.carry_lines_over(&old, goes_to, true)?;
        self.carry_squares_over(&old, goes_to)
    }

    /// Swaps the left and the right of every road.
    pub(super) fn mirror_lanes(&mut self) -> Result<(), Diagnostic> {
        let old = self.track()?;
        for road in 0..old.sections().len() {
            mirror(self.road(road)?);
        }
        self.carry_over(&old, |square| {
            let lanes = old.sections()[square.section].lanes.len() as u8;
            Some(Spot { lane: lanes - 1 - square.lane, ..Spot::of(square) })
        })
    }

    /// Each section takes the next one's first point for its own. The ends of an open road stay in their sections.
    fn reverse_points(&mut self) {
        let (sections, closed) = (&mut self.file.sections, self.file.closed);
        let firsts: Vec<_> = sections.iter().map(|section| section.through.first().copied()).collect();
        for (index, section) in sections.iter_mut().enumerate() {
            let is_last = index + 1 == firsts.len();
            section.through.extend(firsts[(index + 1) % firsts.len()].filter(|_| closed || !is_last));
            section.through.reverse();
            if firsts[index].is_some() && (closed || index > 0) {
                section.through.pop();
            }
        }
        self.file.branches.iter_mut().for_each(|branch| branch.road.through.reverse());
    }

    pub(super) fn add_branch(&mut self, branch: &BranchEntry) {
        let mut branch = branch.clone();
        branch.road.name = self.free_name(&branch.road.name);
        self.file.branches.push(branch);
        self.changes_play = true;
    }

    pub(super) fn move_branch_ends(
        &mut self,
        road: usize,
        leaves: SquareId,
        joins: SquareId,
    ) -> Result<(), Diagnostic> {
        let (track, index) = (self.track()?, self.branch_index(road)?);
        let name =
            |id: SquareId| Ok(track.squares().get(id.index()).ok_or_else(|| missing("square"))?.name.clone());
        let branch = &mut self.file.branches[index];
        branch.leaves = name(leaves)?;
        branch.joins = name(joins)?;
        Ok(())
    }

    pub(super) fn remove_branch(&mut self, road: usize) -> Result<(), Diagnostic> {
        let old = self.track()?;
        self.file.branches.remove(self.branch_index(road)?);
        self.carry_over(&old, |square| {
            let spot = Spot::of(square);
            (spot.road != road).then(|| Spot { road: spot.road - usize::from(spot.road > road), ..spot })
        })
    }

    pub(super) fn mark_roads(
        &mut self,
        track: &Track,
        name: &str,
        squares: &[SquareId],
        value: Option<&WrittenValue>,
    ) -> Result<(), Diagnostic> {
        let mut spots: Vec<Spot> = squares.iter().map(|&id| Spot::of(track.square(id))).collect();
        spots.sort_by_key(|spot| spot.road);
        for spots in spots.chunk_by(|a, b| a.road == b.road) {
            let lengths = track.sections()[spots[0].road].lanes.iter().map(Vec::len);
            let road = self.road(spots[0].road)?;
            let mut cells = mark_entries::read(road, name, lengths);
            spots.iter().for_each(|spot| *spot.cell(&mut cells) = value.cloned());
            mark_entries::write(road, name, &cells);
            mark_entries::tidy(road);
        }
        Ok(())
    }

    /// Moves everything from the squares of `old` to where `goes_to` says; nowhere means that the whole road has gone.
    fn carry_over(
        &mut self,
        old: &Track,
        goes_to: impl Fn(&Square) -> Option<Spot>,
    ) -> Result<(), Diagnostic> {
        self.carry_lines_over(old, &goes_to, false)?;
        self.carry_squares_over(old, &goes_to)
    }

    /// New squares get what the entries about their whole road, lane or row give them.
    fn carry_squares_over(
        &mut self,
        old: &Track,
        goes_to: impl Fn(&Square) -> Option<Spot>,
    ) -> Result<(), Diagnostic> {
        let lengths: Vec<Vec<u32>> = self.file.lane_lengths().collect();
        let names: Vec<String> = self.file.roads().map(|road| road.name.clone()).collect();
        let name_at =
            |spot: Spot| Place { number: spot.number, lane: Some(spot.lane) }.name_in(&names[spot.road]);
        let new_name = |id| goes_to(old.square(id)).filter(|spot| spot.lies_within(&lengths)).map(name_at);

        let mut wanted: BTreeMap<usize, Cells> = BTreeMap::new();
        let marks: BTreeSet<&String> = old.file().square_marks().map(|mark| &mark.name).collect();
        for mark in marks {
            wanted.clear();
            for (square, spot) in old.squares().iter().filter_map(|square| Some((square, goes_to(square)?))) {
                let had = square.marks.get(mark);
                let value = had.and_then(|value| written(*value, new_name));
                let road = self.road(spot.road)?;
                let is_kept = if spot.lies_within(&lengths) {
                    let sizes = lengths[spot.road].iter().map(|&length| length as usize);
                    let cells =
                        wanted.entry(spot.road).or_insert_with(|| mark_entries::read(road, mark, sizes));
                    spot.cell(cells).clone_from(&value);
                    value.is_some()
                } else {
                    had.is_some()
                        && mark_entries::outlives(road, mark, spot.number, spot.lane, &lengths[spot.road])
                };
                if had.is_some() && !is_kept {
                    self.dropped.push(dropped_mark(mark, &square.name));
                }
            }
            for (&road, cells) in &wanted {
                mark_entries::write(self.road(road)?, mark, cells);
            }
        }
        for road in 0..lengths.len() {
            mark_entries::tidy(self.road(road)?);
        }

        for end in self.file.branches.iter_mut().flat_map(|branch| [&mut branch.leaves, &mut branch.joins]) {
            if let Some(spot) = old.find(end).and_then(|id| goes_to(old.square(id))) {
                *end = name_at(spot.pulled_within(&lengths));
            }
        }
        self.file.links.retain_mut(|link| {
            let ends = [&link.from, &link.to].map(|end| old.find(end).and_then(new_name));
            let [Some(from), Some(to)] = ends else {
                self.dropped.push(dropped_link(link));
                return false;
            };
            link.from = from;
            link.to = to;
            true
        });
        Ok(())
    }
}

/// States the lengths as briefly as the file allows.
fn set_lengths(road: &mut SectionEntry, lengths: &[u32], usual_lanes: u8) {
    let lanes = lengths.len() as u8;
    let is_even = lengths.iter().all(|length| *length == lengths[0]);
    road.squares =
        if is_even { SquareCount::Each(lengths[0]) } else { SquareCount::PerLane(lengths.to_vec()) };
    road.lanes = (road.lanes == Some(lanes) || is_even && lanes != usual_lanes).then_some(lanes);
}

/// Swaps left and right, as they are for someone who has turned round.
fn mirror(road: &mut SectionEntry) {
    if let SquareCount::PerLane(lengths) = &mut road.squares {
        lengths.reverse();
    }
    road.inside = road.inside.map(Side::opposite);
    road.align = road.align.map(|align| match align {
        Align::Left => Align::Right,
        Align::Centre => Align::Centre,
        Align::Right => Align::Left,
    });
}
