//! The integration tests, as one program so that they link once.

mod boards;
mod command;
mod import;
mod language;
mod layers;
mod links;
mod matches;
mod mutation;
mod picture;
mod play;
mod playtest;
mod racing;
mod secrets;
mod table;
mod tasks;
mod track;
mod track_edit;
