//! Layouts, scenes and exported files.

mod command;
mod export;
mod layout;
mod public_api;
mod scene;
