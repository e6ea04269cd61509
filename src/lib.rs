//! Chicane: a workshop for tabletop race games.

pub mod diagnostic;
pub mod files;
pub mod import;
pub mod limits;
pub mod picture;
pub mod random;
pub mod track;
