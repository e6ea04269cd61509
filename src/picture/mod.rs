//! Draws a track: a [`Layout`] says where each square lies, and a [`Scene`] is what screen and paper show.

mod bitmap;
mod board;
mod box_tree;
mod complexity;
mod default_marks;
mod drawing;
mod figures;
mod font;
pub(crate) mod geometry;
mod layout;
mod looks;
mod palette;
mod png;
mod print;
mod ribbon;
mod shape;
mod svg;
mod text;

pub use bitmap::{Bitmap, OpenPicture, Pictures};
pub use board::Scene;
pub use default_marks::default_marks;
pub use drawing::{Drawing, SquareOutline};
pub use figures::DieLook;
pub use font::{Weight, system_fonts_for};
pub use geometry::bounds_of;
pub use layout::{Faults, LANE_SHARE, Layout, Road, SquareShape, Station};
pub use looks::Look;
pub use palette::{Paint, Palette};
pub use print::{
    CardFace, CardSize, Export, ExportSettings, Format, Kit, Paper, export, export_board,
    export_with_pictures,
};
pub use ribbon::Ribbon;
pub use shape::Shape;
pub use text::Text;
