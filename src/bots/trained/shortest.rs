//! The shortest way along a road. The inside of a corner has fewer squares, so rows alone do not say who has less to go.

use crate::track::{Link, SquareId, Track};

/// More than any road has.
const FAR: i32 = i32::MAX / 4;

pub(super) struct ShortestWay {
    /// For each square, the steps to the end of an open road, or to the end of the next lap.
    pub to_go: Vec<i32>,
    /// For each square, the first of those steps.
    pub onward: Vec<usize>,
    /// The steps in a lap, or in the whole of an open road.
    pub length: i32,
}

impl ShortestWay {
    pub fn along(track: &Track) -> Self {
        let nothing = vec![0; track.squares().len()];
        let (this_lap, _) = to_the_line(track, &nothing);
        // The lane in which to cross the line depends on what follows it.
        let (to_go, onward) = to_the_line(track, &this_lap);
        let starts = track.squares().iter().zip(&this_lap).filter(|(square, _)| square.distance == 0);
        let length = starts.map(|(_, steps)| *steps).min().unwrap_or(1).max(1);
        Self { to_go, onward, length }
    }
}

/// The fewest steps from each square, with `beyond` more from the square just past the line; and where the first leads.
fn to_the_line(track: &Track, beyond: &[i32]) -> (Vec<i32>, Vec<usize>) {
    let mut backwards: Vec<SquareId> = track.square_ids().collect();
    backwards.sort_by_key(|square| std::cmp::Reverse(track.square(*square).progress));
    let mut to_go = vec![FAR; backwards.len()];
    let mut onward: Vec<usize> = (0..backwards.len()).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &square in &backwards {
            let after = |link: &Link| if link.crosses_line { beyond } else { &to_go }[link.to.index()];
            let ways = main_links(track, square).map(|link| (1 + after(link), link.to.index()));
            let (steps, next) = ways.min_by_key(|(steps, _)| *steps).unwrap_or((0, square.index()));
            if steps < to_go[square.index()] {
                to_go[square.index()] = steps;
                onward[square.index()] = next;
                has_changed = true;
            }
        }
    }
    (to_go, onward)
}

/// A branch is often closed, or slow, as a pit lane is. So the way never turns into one.
fn main_links(track: &Track, from: SquareId) -> impl Iterator<Item = &Link> {
    let section = |square| track.square(square).section;
    let is_main = move |link: &&Link| {
        section(link.to) == section(from) || !track.sections()[section(link.to)].is_branch
    };
    track.square(from).links.iter().filter(is_main)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Source;

    /// Two straights of 4, and two bends of 5 outside and 3 inside.
    const OVAL: &str = r#"format = 1
name = "Oval"
lanes = 2

[[section]]
name = "Home"
squares = 4

[[section]]
name = "North"
squares = [5, 3]
inside = "right"

[[section]]
name = "Back"
squares = 4

[[section]]
name = "South"
squares = [5, 3]
inside = "right"
"#;

    #[test]
    fn it_takes_the_inside_of_each_bend() {
        let track = Track::parse(&Source::new("oval.toml", OVAL)).unwrap();
        let way = ShortestWay::along(&track);
        let square = |name| track.find(name).unwrap().index();
        assert_eq!((track.length(), way.length), (18, 14));
        assert_eq!(way.onward[square("Home:4b")], square("North:1b"));
        assert_eq!(way.to_go[square("Home:1b")] - way.to_go[square("Back:1b")], 7);
    }
}
