//! The Chicane workshop in a window.
//!
//! The [`workshop`] holds the current game and track as plain data. Each view draws it and queues
//! [`command`]s, which the [`Editor`] carries out once the frame is drawn. The modules import one way
//! only, from `timer` up to `shell`, which a test checks.

mod actions;
pub mod board;
pub mod command;
mod dialogs;
pub mod document;
pub mod draw;
pub mod lab;
mod look;
pub mod online;
mod paths;
mod picture_files;
pub mod platform;
pub mod rules;
mod settings;
mod shell;
mod storage;
pub mod table;
mod text;
mod timer;
pub mod workshop;

pub use shell::{Editor, Settings};

/// Each frame builds and frees megabytes of triangles. The system's allocator may hand that memory back every
/// time, and fetching it again then costs more than the drawing.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
