//! The integration tests, as one program so that they link once.
mod boards;
mod import;
mod picture;
mod playtest;
mod racing;
mod track;
mod track_edit;
