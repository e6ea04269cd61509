//! What the panels of the table answer with.

use chicane::{Action, Citation, Command, Location};

/// What a panel may ask of the table.
pub enum Request {
    Control(Control),
    ShowCited(Citation),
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
    Share,
    KeepAsTest,
    HowToPlay,
    /// Opens an online table for what has been set up.
    InviteFriends,
    /// Sets the online table that the user hosts for what has been set up.
    RestartOnline,
    /// At this moment of an online race.
    PinNote(usize),
}

/// What people can do to the game on the table.
#[derive(Clone, Copy)]
pub enum Control {
    /// Answers what is asked, after which the game goes on.
    Answer(Command),
    /// Goes to another moment, and pauses there.
    Jump(Action),
    /// Has a bot qualify for this seat.
    LeaveToBot(usize),
    Step,
    Pause,
    PlayOn,
}

impl Request {
    pub fn answer(command: Command) -> Self {
        Self::Control(Control::Answer(command))
    }

    pub fn go_to(moves: usize) -> Self {
        Self::Control(Control::Jump(Action::GoTo(moves)))
    }
}
