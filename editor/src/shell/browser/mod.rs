//! What the window does otherwise in a browser, where there is no disk to save to and a tab may close at any moment.

mod arrivals;
mod downloads;
mod keeping;
mod kept_files;

pub use kept_files::KeptFiles;
