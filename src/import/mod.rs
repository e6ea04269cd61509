//! From an outline to a track: [`read`] finds the lines in a file, and [`fit`] lays squares along one.

mod curve;
mod fit;
mod laps;
mod outline;
mod read;

pub use fit::{FitSettings, Furnishings, fit};
pub use outline::{Outline, choose};
pub use read::read;
