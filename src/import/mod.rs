//! From an outline to a track: [`read`] finds the lines in a file, and [`fit`] lays squares along one.

mod curve;
mod fit;
mod laps;
mod marking;
mod outline;
mod read;
mod whole_file;

pub use fit::{FitSettings, Furnishings, fit};
pub use marking::{Marker, with_role};
pub use outline::{Outline, choose, left_out};
pub use read::{Columns, Reading, about_the_file, read, unpack};
pub use whole_file::{Import, ImportSettings, import_track};
