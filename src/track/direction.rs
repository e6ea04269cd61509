//! The directions and sides that both a track's file and its graph speak of.

/// Which way a step leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Along the lane, or into or out of a branch.
    Ahead,
    Diagonal,
    North,
    South,
    East,
    West,
}

impl Direction {
    /// The columns and the rows that one step this way gains on a map. Nothing for a direction of the road.
    pub fn on_map(self) -> Option<(i32, i32)> {
        match self {
            Self::Ahead | Self::Diagonal => None,
            Self::North => Some((0, -1)),
            Self::South => Some((0, 1)),
            Self::East => Some((1, 0)),
            Self::West => Some((-1, 0)),
        }
    }
}

/// A side of the road, in the direction of travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
