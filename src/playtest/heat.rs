//! Heat maps: how often something happened on each square, and in what colour to show it.

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use crate::compile::Program;
use crate::picture::{Look, Paint};
use crate::track::{Colour, MarkDeclaration, MarkStyle, SquareId, Track};

/// From the coolest square to the hottest. It grows darker and more solid, so that it also reads without colour.
const RAMP: [[u8; 4]; 4] =
    [[255, 232, 130, 70], [255, 190, 60, 185], [245, 110, 35, 220], [205, 15, 50, 240]];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeatMap {
    pub subject: Subject,
    /// One for each square of the track.
    pub counts: Vec<u64>,
    /// The first of the squares with the highest count.
    pub hottest: SquareId,
}

/// What a heat map counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    #[default]
    Stops,
    Traffic,
    Blocks,
    Overtakes,
    Retirements,
    /// The rule of this name.
    Rule(String),
}

impl HeatMap {
    /// Those on which anything happened.
    pub(super) fn all(program: &Program, counts: &Counts) -> Vec<Self> {
        let Some(track) = program.track() else { return Vec::new() };
        let general = [
            (Subject::Stops, &counts.stops),
            (Subject::Traffic, &counts.traffic),
            (Subject::Blocks, &counts.blocks),
            (Subject::Overtakes, &counts.overtakes),
            (Subject::Retirements, &counts.retirements),
        ];
        let rules = program.model().rules.iter().zip(&counts.rules);
        let rules = rules.map(|(rule, counts)| (Subject::Rule(rule.name.clone()), &counts.squares));
        let maps = general.into_iter().chain(rules).filter(|(_, counter)| !counter.0.is_empty());
        maps.filter_map(|(subject, counter)| {
            let mut counts = counter.0.clone();
            counts.resize(track.squares().len(), 0);
            let hottest = track.square_ids().rev().max_by_key(|square| counts[square.index()])?;
            Some(Self { subject, counts, hottest })
        })
        .collect()
    }

    pub fn count(&self, square: SquareId) -> u64 {
        self.counts.get(square.index()).copied().unwrap_or(0)
    }

    /// What to lay over a square; nothing if it never happened there.
    pub fn paint(&self, square: SquareId) -> Option<Paint> {
        let count = self.count(square);
        (count > 0).then(|| Self::ramp(count as f64 / self.count(self.hottest) as f64))
    }

    /// Every mark of the track in this grey, for a board under a heat map: a red square would be taken for a hot one.
    pub fn grey_marks(track: &Track, declared: &[MarkDeclaration], grey: Colour) -> Vec<MarkDeclaration> {
        let greyed = |Look { name, label, kind, is_between_rows, style, sign, times, .. }| {
            // Even a grey fill would shift the colour above it, but a map would lose its walls without.
            let is_outlined = style == MarkStyle::Fill && !track.is_map();
            let (colour, style) = (Some(grey), Some(if is_outlined { MarkStyle::Box } else { style }));
            MarkDeclaration {
                label,
                is_between_rows,
                colour,
                style,
                sign,
                times,
                ..MarkDeclaration::new(&name, kind)
            }
        };
        Look::of_all(track, declared).into_iter().map(greyed).collect()
    }

    /// The paint for this share of the hottest square's count.
    pub fn ramp(heat: f64) -> Paint {
        let along = heat.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
        let step = (along as usize).min(RAMP.len() - 2);
        let [red, green, blue, opacity] = std::array::from_fn(|part| {
            let (from, to) = (f64::from(RAMP[step][part]), f64::from(RAMP[step + 1][part]));
            (from + (to - from) * (along - step as f64)).round() as u8
        });
        Paint { colour: Colour(red, green, blue), opacity }
    }
}

impl Subject {
    pub fn label(&self) -> String {
        match self {
            Self::Stops => "Where pieces stop".to_owned(),
            Self::Traffic => "Where they pass".to_owned(),
            Self::Blocks => "Where they get blocked".to_owned(),
            Self::Overtakes => "Where they overtake".to_owned(),
            Self::Retirements => "Where they retire".to_owned(),
            Self::Rule(name) => format!("Rule {name}"),
        }
    }
}
