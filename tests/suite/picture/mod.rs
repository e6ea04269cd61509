//! Layouts, scenes and exported files.

mod command;
mod export;
mod layout;
mod scene;
