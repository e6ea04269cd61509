//! Gives the points of a map their distances, from its finish line or its goal.

use std::collections::VecDeque;
use std::iter::successors;
use std::sync::Arc;

use super::Builder;
use crate::track::direction::Direction;
use crate::track::file::{Keyword, MapCourse, MapEntry};
use crate::track::graph::{MapLine, SquareId, Track};

impl Builder<'_> {
    /// A course that leads nowhere is only warned of, since a map passes through that state while it is drawn.
    pub(super) fn add_course(&mut self, map: &MapEntry) {
        match &map.course {
            Some(MapCourse::Lap { line, heading }) => self.add_lap(map, line, *heading),
            Some(MapCourse::Goal(mark)) => self.add_goal(map, mark),
            None => {}
        }
    }

    fn add_lap(&mut self, map: &MapEntry, name: &str, heading: Direction) {
        let Some(point) = self.named_square(name, map.spans.of("line")) else { return };
        let points = points_abreast(&self.track, point, heading);
        self.set_line(Some(MapLine { heading, points: points.clone() }));
        let track = &self.track;
        let lasts =
            track.square_ids().filter(|&id| track.square(id).links.iter().any(|link| link.crosses_line));
        let steps = steps_to(track, lasts.collect());
        // As on a road, a lap is as long as its longest lane.
        let Some(longest) = points.iter().filter_map(|id| steps[id.index()]).max() else {
            self.set_line(None);
            let message = format!("no way leads {} from `{name}` and round to it again", heading.keyword());
            let hint = "a lap needs a ring of points round a gap, and a line that is crossed along the ring";
            return self.warn(map.spans.of("line"), message, hint);
        };
        self.set_distances(&steps, longest);
    }

    fn add_goal(&mut self, map: &MapEntry, mark: &str) {
        let track = &self.track;
        let goal = track.square_ids().filter(|&id| track.square(id).marks.contains_key(mark));
        let steps = steps_to(track, goal.collect());
        match steps.iter().flatten().max() {
            Some(&furthest) => self.set_distances(&steps, furthest),
            None => {
                let hint = format!("give the goal a symbol in `legend`, with `{mark} = true`");
                self.warn(map.spans.of("goal"), format!("no point of this map is marked `{mark}`"), hint);
            }
        }
    }

    fn set_line(&mut self, line: Option<MapLine>) {
        self.track.map_line = line;
        for from in self.track.square_ids() {
            for index in 0..self.track.square(from).links.len() {
                let crossings = self.track.map_line_crossings(from, self.track.square(from).links[index].to);
                let link = &mut self.square_mut(from).links[index];
                link.crosses_line = crossings > 0;
                link.crosses_line_backwards = crossings < 0;
            }
        }
    }

    /// A point that lies `from_start` steps from the end, or more, has distance 0.
    fn set_distances(&mut self, steps: &[Option<u32>], from_start: u32) {
        self.track.length = from_start as i32 + 1;
        let most = steps.iter().flatten().max().copied().unwrap_or(0);
        for (square, steps) in Arc::make_mut(&mut self.track.squares).iter_mut().zip(steps) {
            let steps = steps.unwrap_or(most);
            square.distance = from_start.saturating_sub(steps) as i32;
            square.progress = most - steps;
        }
    }
}

/// `point` and those to each side of it as far as a gap or an edge, in reading order.
fn points_abreast(track: &Track, point: SquareId, heading: Direction) -> Vec<SquareId> {
    let (east, south) = heading.on_map().unwrap_or_default();
    let sideways = |sign: i32| {
        move |&id: &SquareId| {
            let square = track.square(id);
            track.point_at(square.x + sign * south.abs(), square.y + sign * east.abs())
        }
    };
    successors(successors(Some(point), sideways(-1)).last(), sideways(1)).collect()
}

/// For each point, the fewest steps to one of `ends` that do not pass the finish line; nothing if there is no such way.
fn steps_to(track: &Track, ends: Vec<SquareId>) -> Vec<Option<u32>> {
    let mut leading_to = vec![Vec::new(); track.squares().len()];
    for from in track.square_ids() {
        for link in &track.square(from).links {
            if !link.crosses_line && !link.crosses_line_backwards {
                leading_to[link.to.index()].push(from);
            }
        }
    }
    let mut steps = vec![None; leading_to.len()];
    let mut waiting: VecDeque<(SquareId, u32)> = ends.into_iter().map(|id| (id, 0)).collect();
    while let Some((id, count)) = waiting.pop_front() {
        if steps[id.index()].is_none() {
            steps[id.index()] = Some(count);
            waiting.extend(leading_to[id.index()].iter().map(|&from| (from, count + 1)));
        }
    }
    steps
}
