//! `egui-file-dialog` asks for egui 0.36, and works unchanged with ours. Delete this package once it asks for that.

pub use ours::*;
