//! What the panels of the table answer with.

use chicane::diagnostic::Location;

/// What a panel may ask of the table.
pub enum Request {
    Move(Move),
    ShowRule(Location),
    /// The Race! button: it starts a race, or repeats one after an edit, and leaves alone one that is under way.
    Race,
    Start,
    RaceAgain,
    BackToRace,
    RaceWithNewSeed,
    NextRace,
    SetUp,
    PreviousRace,
    Save,
    KeepAsTest,
}

/// What people can do to the game on the table.
#[derive(Clone, Copy)]
pub enum Move {
    Choose(usize),
    /// What a real die or card shows.
    Enter(usize),
    /// Lets the seed decide after all.
    Roll,
    Uncover,
    Undo,
    Redo,
    GoTo(usize),
    StepBack,
    Step,
    Pause,
    PlayOn,
}
