//! Layouts, scenes and exported files.

mod export;
mod layout;
mod scene;
