//! Layouts, scenes and exported files.

mod command;
mod export;
#[cfg(feature = "cli")]
mod kit;
mod layout;
mod own_art;
mod public_api;
mod scene;
