//! What one connection has been shown of the race, and what it is shown next.
//!
//! The library's view counts moves, some of which are hidden, and repeats lines from a move's boundary on. Here every number
//! is made anew from the lines that the viewer may read, and an update is sent only if they can see a difference.

use chicane::{Bookmark, Citation, Line, LineKind, Match, MatchView, Question, Viewer};
use chicane_protocol::{Phase, ViewUpdate};

pub struct Screen {
    pub viewer: Viewer,
    bookmark: Bookmark,
    /// One for each line that has been shown.
    marks: Vec<Mark>,
    /// The last of those lines as the match gave them, which it may give again.
    tail: Vec<Line<Citation>>,
    /// Without its log.
    shown: Option<MatchView>,
}

#[derive(Clone, Copy)]
struct Mark {
    moves: usize,
    moment: usize,
}

impl Screen {
    /// A screen only goes forward. When the match goes back, it is replaced.
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, bookmark: Bookmark::default(), marks: Vec::new(), tail: Vec::new(), shown: None }
    }

    pub fn question(&self) -> Option<&Question> {
        self.shown.as_ref()?.question.as_ref()
    }

    /// How many moves had been made at one of this viewer's moments.
    pub fn moves_at(&self, moment: usize) -> usize {
        self.marks.iter().rfind(|mark| mark.moment <= moment).map_or(0, |mark| mark.moves)
    }

    pub fn moment_at(&self, moves: usize) -> usize {
        self.marks[..self.marks.partition_point(|mark| mark.moves <= moves)]
            .last()
            .map_or(0, |mark| mark.moment)
    }

    pub fn update(&mut self, play: &Match, phase: Phase, can_take_back: bool) -> Option<ViewUpdate> {
        let mut view = play.view_since(self.viewer, self.bookmark);
        self.bookmark = std::mem::take(&mut view.bookmark);
        let lines_before = self.marks.len();
        let (kept, news) = self.take_in(std::mem::take(&mut view.log), view.log_from);

        view.log_from = 0;
        view.moves_made = self.marks.last().map_or(0, |mark| mark.moment);
        view.moves_known = view.moves_made;
        view.can_undo = can_take_back;
        match phase {
            // Even where nothing is concealed, the seed tells the dice to come.
            Phase::Gathering | Phase::Playing => view.seed = None,
            Phase::Over | Phase::Ended => view.question = None,
        }
        if news.is_empty() && kept == lines_before && self.shown.as_ref() == Some(&view) {
            return None;
        }
        let is_jump = self.shown.replace(view.clone()).is_none();
        view.log = news;
        Some(ViewUpdate { kept, is_jump, view })
    }

    /// `lines` are all from the move `from` on. Gives how many shown lines stand, and those that follow, with their moments.
    fn take_in(&mut self, lines: Vec<Line<Citation>>, from: usize) -> (usize, Vec<Line<Citation>>) {
        let earlier = self.marks.partition_point(|mark| mark.moves < from);
        let given_before = self.tail.iter().skip_while(|line| line.moves_made < from);
        let repeated = given_before.zip(&lines).take_while(|(old, new)| old == new).count();
        self.marks.truncate(earlier + repeated);
        let mut news = lines[repeated..].to_vec();
        for (index, line) in (repeated..).zip(&mut news) {
            let before = self.marks.last().map_or(0, |mark| mark.moment);
            let moment = before + usize::from(begins_a_moment(line, lines[..index].last()));
            self.marks.push(Mark { moves: line.moves_made, moment });
            line.moves_made = moment;
        }
        self.tail = lines;
        (earlier + repeated, news)
    }
}

/// Cards that are passed straight on belong to the moment in which they came, as the story of a log expects.
fn begins_a_moment(line: &Line<Citation>, before: Option<&Line<Citation>>) -> bool {
    matches!(line.kind, LineKind::Roll | LineKind::Choice)
        || line.kind == LineKind::Cards && before.is_none_or(|before| before.detail != line.detail)
}
