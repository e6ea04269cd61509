//! Heat maps on the web page. Each board and each square is drawn once, and used by every map.

use std::sync::Arc;

use super::{card, columns, element, note, table};
use crate::limits;
use crate::picture::{Layout, Paint, Palette, Scene};
use crate::playtest::{HeatMap, Report, Subject, Table};
use crate::track::{Colour, Track};

/// The longer side of a board, in the units of its SVG.
const SIDE: f64 = 1000.0;
const GREY: Colour = Colour(0xc8, 0xcc, 0xd2);

#[derive(Default)]
pub(super) struct Boards(Vec<Board>);

struct Board {
    track: Arc<Track>,
    /// Its `width` and `height`.
    size: [f64; 2],
    /// Absent if it is too much to draw.
    definitions: Option<String>,
}

impl Boards {
    pub fn heat_maps(&mut self, report: &Report) -> String {
        let Some(track) = report.program.track().filter(|_| !report.heat_maps.is_empty()) else {
            return String::new();
        };
        let known = self.0.iter().position(|board| Arc::ptr_eq(&board.track, track));
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push(Board::new(index, track, report));
        }
        if self.0[index].definitions.is_none() {
            let hottest = table(&Table::of_heat_maps(report), |_| None);
            return card("Heat maps", &(note("This track is too large or too tangled to draw.") + &hottest));
        }
        let cards = |of_rules: bool| -> Vec<String> {
            let maps =
                report.heat_maps.iter().filter(|map| matches!(map.subject, Subject::Rule(_)) == of_rules);
            maps.map(|map| card(&map.subject.label(), &self.0[index].heat_map(index, map, report))).collect()
        };
        let (mut maps, rules) = (columns("pair", cards(false)), cards(true));
        if !rules.is_empty() {
            maps += &format!(
                "<details><summary>Where each rule applies</summary>{}</details>",
                columns("pair", rules)
            );
        }
        maps
    }

    pub fn definitions(&self) -> String {
        let boards: String = self.0.iter().filter_map(|board| board.definitions.as_deref()).collect();
        format!("<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n{boards}</defs></svg>\n")
    }
}

impl Board {
    fn new(index: usize, track: &Arc<Track>, report: &Report) -> Self {
        let layout = Layout::new(track);
        let marks = HeatMap::grey_marks(track, report.program.rules().marks(), GREY);
        let palette = Palette { kerb: GREY.into(), ..Palette::PLAIN };
        let scene = Scene::new(track, &layout, &marks, &palette);
        let scale = SIDE / scene.bounds.size().max_side();
        let size =
            [scene.bounds.width(), scene.bounds.height()].map(|side| (side * scale * 100.0).round() / 100.0);
        let can_be_drawn = scene.point_count() <= limits::DOCUMENT_POINTS && scene.check_effort().is_ok();
        let definitions = can_be_drawn.then(|| definitions(index, track, &layout, &scene, scale));
        Self { track: Arc::clone(track), size, definitions }
    }

    fn heat_map(&self, index: usize, map: &HeatMap, report: &Report) -> String {
        let [width, height] = self.size;
        let squares = self.track.square_ids().filter_map(|square| {
            let (fill, tip) = (css(map.paint(square)?), element("title", &report.on_square(map, square)));
            Some(format!("<use href=\"#b{index}s{}\" fill=\"{fill}\">{tip}</use>", square.0))
        });
        let ramp: Vec<String> = (0..=6).map(|step| css(HeatMap::ramp(f64::from(step) / 6.0))).collect();
        format!(
            "<svg class=\"board\" role=\"img\" viewBox=\"0 0 {width} {height}\">{}\
             <use href=\"#b{index}\" width=\"{width}\" height=\"{height}\"/><g>{}</g></svg>\
             <div class=\"ramp\" style=\"background:linear-gradient(90deg,{})\"></div>{}",
            element("desc", &map.subject.label()),
            squares.collect::<String>(),
            ramp.join(","),
            note(&format!("Most of all on {}.", report.on_square(map, map.hottest)))
        )
    }
}

/// The drawing of a board, and the outline of each of its squares.
fn definitions(index: usize, track: &Track, layout: &Layout, scene: &Scene, scale: f64) -> String {
    let mut definitions = scene.to_svg(scale).replacen("<svg ", &format!("<svg id=\"b{index}\" "), 1);
    for square in track.square_ids() {
        let outline = layout.square(square).ribbon.outline().into_iter();
        let outline = outline.map(|point| (point - scene.bounds.origin()) * scale);
        let points: Vec<String> = outline.map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
        definitions += &format!("<polygon id=\"b{index}s{}\" points=\"{}\"/>\n", square.0, points.join(" "));
    }
    definitions
}

fn css(paint: Paint) -> String {
    format!("{}{:02x}", paint.colour, paint.opacity)
}
