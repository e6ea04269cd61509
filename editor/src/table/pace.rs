//! Plays the moves that no person makes, a beat at a time: as much as can be taken in at a glance.

use std::time::{Duration, Instant};

use chicane::bots::Bots;
use chicane::compile::Driver;
use chicane::diagnostic::Diagnostic;
use chicane::record::{Detail, Game, Line, LineKind, Status, Viewer};

/// However fast the bots go, the table is shown again after this long.
const LONGEST_BEAT: Duration = Duration::from_millis(120);

/// How the people at the table like to play. It outlasts a race.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub speed: Speed,
    /// Whether people roll real dice and say what they show.
    pub real_dice: bool,
    /// The same for cards and lots.
    pub real_cards: bool,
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

impl Manner {
    /// Whether the game waits for a person's choice, die or card.
    pub fn needs_a_person(self, game: &Game) -> bool {
        match game.status() {
            Status::Decision { seat } => game.setup().seats[seat].driver == Driver::Human,
            Status::Chance if self.real_dice == self.real_cards => self.real_dice,
            Status::Chance => is_rolling(game) == self.real_dice,
            Status::Over => false,
        }
    }
}

fn is_rolling(game: &Game) -> bool {
    game.chance().is_some_and(|chance| chance.is_roll)
}

/// Whether a piece travels in this line, rather than being put down.
fn is_journey(line: &Line) -> bool {
    matches!(&line.detail, Detail::Path(path) if path.len() > 1)
}

/// Whether stepping through a game stops at this line.
pub fn is_landmark(line: &Line) -> bool {
    is_journey(line) || matches!(line.kind, LineKind::Roll | LineKind::Choice)
}

/// Plays until there is something to show, or a person is needed. A fault leaves the game just before it.
pub fn play_a_beat(game: &mut Game, bots: &mut Bots, manner: Manner) -> Result<(), Diagnostic> {
    let (start, (_, mut read)) = (Instant::now(), game.log_from(Viewer::Onlooker, usize::MAX));
    let (mut has_rolled, mut chooser) = (false, None);
    while !manner.needs_a_person(game) && start.elapsed() < LONGEST_BEAT {
        match game.status() {
            Status::Over => break,
            Status::Chance => game.roll()?,
            Status::Decision { seat } if chooser.is_some_and(|chooser| chooser != seat) => break,
            Status::Decision { seat } => {
                let Some(option) = bots.choose(game, game.setup().seats[seat].driver) else { break };
                game.choose(option)?;
            }
        }
        if manner.speed != Speed::Instant {
            let lines;
            (lines, read) = game.log_from(Viewer::Onlooker, read);
            has_rolled |= lines.iter().any(|line| line.kind == LineKind::Roll);
            chooser =
                lines.iter().rfind(|line| line.kind == LineKind::Choice).map_or(chooser, |line| line.seat);
            // Dice that are thrown together are shown together.
            if lines.iter().any(is_journey) || has_rolled && !is_rolling(game) {
                break;
            }
        }
    }
    Ok(())
}
