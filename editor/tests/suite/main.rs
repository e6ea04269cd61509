//! The editor's tests, as one program so that they link once. None needs a display.

mod any_gestures;
mod bad_files;
mod dialogs;
mod draw_marks;
mod draw_shape;
mod draw_whole;
mod files;
mod history;
mod lab;
mod links;
mod online;
mod phone;
mod platform;
mod project;
mod rules_pane;
mod seat;
mod session;
mod story;
mod table;
mod table_files;
mod table_teaching;
mod writing;
