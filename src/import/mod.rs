//! From an outline to a track: [`read`] finds the lines in a file, and [`fit`] lays squares along one.

mod curve;
mod fit;
mod laps;
mod marks;
mod outline;
mod read;

pub use fit::{FitSettings, Furnishings, fit};
pub use marks::built_in_marks;
pub use outline::{Outline, choose};
pub use read::{about_the_file, read};
