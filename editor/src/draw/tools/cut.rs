//! The two tools that draw a line across the road: to split a section, and to move the finish.

use egui::{Color32, CursorIcon};

use super::{Hand, Phase, road_square_near};
use crate::board::{Board, Canvas, ink};
use crate::command::Change;
use crate::draw::shaping::{self, Cut};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Split,
    Finish,
}

#[derive(Default)]
pub struct CutTool {
    shown: Option<([kurbo::Point; 2], String)>,
}

impl CutTool {
    pub fn act(&mut self, hand: &Hand<'_>, board: &Board, purpose: Purpose) -> Option<Change> {
        let square = road_square_near(board, hand.at)?;
        let cut = Cut::near(board, board.track.square(square).section, hand.at);
        // Between two sections there is nothing to split, and a click heals the cut.
        let change = match purpose {
            Purpose::Finish => ("Finish line here", shaping::move_finish(board, cut)),
            Purpose::Split if cut.is_within_section() => ("Split here", shaping::split(board, cut)),
            Purpose::Split if cut.share == 0.0 => {
                ("Merge these two", shaping::merge(board, cut.section.checked_sub(1)?))
            }
            Purpose::Split => return None,
        };
        hand.ui.set_cursor_icon(CursorIcon::Crosshair);
        self.shown = Some((cut.ends(board), change.0.to_owned()));
        (!hand.secondary && matches!(hand.phase, Phase::Click | Phase::Release)).then_some(change.1)
    }

    pub fn paint(&mut self, canvas: &Canvas, board: &Board) {
        for section in 0..board.track.file().sections.len() {
            ink::line(canvas, &Cut { section, share: 0.0 }.ends(board), 1.5, Color32::WHITE);
        }
        if let Some((ends, words)) = self.shown.take() {
            ink::line(canvas, &ends, 4.0, ink::BLUE);
            ink::tag(canvas, if ends[0].y < ends[1].y { ends[0] } else { ends[1] }, &words);
        }
    }
}
