//! How fast the table goes, and who rolls its dice.

use chicane::Arrangement;

/// How the people at the table like to play. It outlasts a race.
#[derive(Clone, Copy, Default)]
pub struct TableSettings {
    pub speed: Speed,
    /// Whether people roll real dice and say what they show.
    pub real_dice: bool,
    /// The same for cards and lots.
    pub real_cards: bool,
    /// Whether the log shows its lines rather than a story.
    pub shows_every_line: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Speed {
    StepByStep,
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Self; 5] = [Self::StepByStep, Self::Slow, Self::Normal, Self::Fast, Self::Instant];

    pub fn label(self) -> &'static str {
        match self {
            Self::StepByStep => "Step by step",
            Self::Slow => "Slow",
            Self::Normal => "Normal",
            Self::Fast => "Fast",
            Self::Instant => "Instant",
        }
    }

    /// How many times longer than usual everything takes.
    pub fn slowness(self) -> f64 {
        match self {
            Self::Slow => 2.0,
            Self::StepByStep | Self::Normal => 1.0,
            Self::Fast => 0.3,
            Self::Instant => 0.0,
        }
    }
}

impl TableSettings {
    pub fn arrangement(self) -> Arrangement {
        let mut arrangement = Arrangement::default();
        arrangement.one_screen = true;
        arrangement.real_dice = self.real_dice;
        arrangement.real_cards = self.real_cards;
        arrangement
    }
}
