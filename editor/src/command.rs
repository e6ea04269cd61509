//! What a view may ask of the window. Views only queue these; they are carried out once the frame is drawn.

use std::path::PathBuf;

use chicane::diagnostic::{Diagnostic, Location};
use chicane::files::FileKind;
use chicane::link::LinkKind;
use chicane::record::Game;
use chicane::track::edit::Edit;
use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::look::theme::Appearance;
use crate::paths::{KINDS, file_stem};
use crate::platform::FileQuestion;

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    Start,
    Draw,
    Rules,
    Play,
    Lab,
}

#[derive(Clone, Debug)]
pub enum Command {
    Show(View),
    /// Shows this stretch of a rules file or of the track's text.
    ShowLocation(Location),
    /// Goes to the table to race the current game on the current track.
    Race,
    /// Opens the page that teaches the game, when the table is next shown.
    ShowHowToPlay,
    /// Puts a game on the table, with its own rules and track.
    Watch(Box<Game>),
    /// Clears the table for the race that is waiting, after asking about the one that is there.
    ClearTable,
    /// Good news, which fades.
    Say(String),
    /// A failure, which stays until it is dismissed.
    Complain(Diagnostic),
    AskPath(PathRequest),
    /// Asks which file to open.
    Browse,
    /// Opens a file of any kind that the editor knows, and shows it.
    Open(PathBuf),
    /// Makes a file or a built-in the current game or track, and stays in the view.
    Pick(FileKind, Origin),
    /// Makes a document the current game or track, after asking about unsaved work, and then shows a view.
    Adopt(Box<Document>, Option<View>),
    /// Changes the track, as one step of undo.
    EditTrack(Change),
    /// Changes the track as part of a step that goes on, as while a number is typed or slid.
    AdjustTrack(Change),
    /// Ends that step.
    FinishAdjusting,
    NewTrack,
    NewMap,
    NewVariant(Origin),
    /// Saves the document of the view, or both from a view that has none.
    Save,
    SaveAs,
    /// In a browser, hands work to the user as a file.
    Download(Download),
    /// In a browser, opens the list of the files that it keeps.
    ShowKeptFiles,
    /// Opens the dialog that makes a link, on this kind of link if there is a choice.
    Share(LinkKind),
    /// Keeps the address of the site that links should lead to.
    RememberSite(String),
    /// Asks which link to open.
    AskLink,
    /// Opens the link that is in this text, beside the user's own work.
    OpenLink(String),
    CloseLink,
    /// Opens the dialog that prints or exports the board.
    Export,
    Undo,
    Redo,
    Find,
    /// Formats the game's text.
    Tidy,
    /// Opens the dialog of ready-made rules.
    AddRule,
    /// Opens the dialog that makes a new mark.
    AddMark,
    /// Takes up the brush of the mark with this name, in Draw.
    PickBrush(String),
    Zoom(Zoom),
    SetAppearance(Appearance),
    ShowShortcuts,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Download {
    File(PathBuf),
    /// The current game and track, with all that they use.
    Project,
    /// All that the browser keeps, and the race on the table.
    Everything,
}

/// Something that can be saved, and so also lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Document(FileKind),
    /// The one on the table.
    Race,
}

impl Work {
    pub const ALL: [Self; 3] = [Self::Document(FileKind::Track), Self::Document(FileKind::Rules), Self::Race];
}

/// Where a game or a track comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Origin {
    BuiltIn(String),
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

/// Edits that make one step of undo, and what menus call it.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub label: String,
    pub edits: Vec<Edit>,
    /// Something to tell the user once it is done.
    pub remark: Option<&'static str>,
}

impl Change {
    pub fn new(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { label: label.into(), edits, remark: None }
    }
}

/// A file to ask the user for, and why.
#[derive(Clone, Debug)]
pub struct PathRequest {
    pub question: FileQuestion,
    pub purpose: Purpose,
}

/// What is done with the path once it is chosen.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    Pick(FileKind),
    /// Adds the track there to the championship that is being set up.
    AddRace,
    /// Has the Lab compare with the game or the track there.
    Compare,
    /// Has the Lab read the save there, and all beside it.
    Saves,
    /// Puts the picture there on the board.
    Decorate,
    /// Writes a copy of the open link's game there.
    CopyLink,
    /// Saves there, and goes on with what was waiting for that.
    Save(Work, Option<Box<Command>>),
    /// Writes these bytes there, and says how it went.
    Write(Vec<u8>),
}

impl PathRequest {
    pub fn to_open(title: &str, endings: &[&'static str], purpose: Purpose) -> Self {
        let question =
            FileQuestion { title: title.to_owned(), endings: endings.to_vec(), new_file_name: None };
        Self { question, purpose }
    }

    /// Offers a file name made from `name`, which may be a title such as "Sprint Cup".
    pub fn to_write(title: &str, name: &str, ending: &'static str, purpose: Purpose) -> Self {
        let mut request = Self::to_open(title, &[ending], purpose);
        request.question.new_file_name = Some(format!("{}.{ending}", file_stem(name)));
        request
    }
}

impl Command {
    /// Whether a drag or a run of typing may go on while it is carried out.
    pub fn leaves_gestures_alone(&self) -> bool {
        let is_an_edit = matches!(self, Self::EditTrack(_) | Self::AdjustTrack(_) | Self::FinishAdjusting);
        is_an_edit || matches!(self, Self::Say(_) | Self::Complain(_) | Self::Zoom(_))
    }

    /// What is gone once it has been carried out.
    pub fn closes(&self) -> Vec<Work> {
        match self {
            Self::Adopt(document, _) => vec![Work::Document(document.kind())],
            Self::ClearTable => vec![Work::Race],
            Self::Quit => Work::ALL.to_vec(),
            _ => Vec::new(),
        }
    }
}

impl View {
    /// The view that edits documents of this kind.
    pub fn of(kind: FileKind) -> Self {
        match kind {
            FileKind::Rules => Self::Rules,
            FileKind::Track => Self::Draw,
        }
    }

    /// The kind of document that the view edits.
    pub fn edits(self) -> Option<FileKind> {
        KINDS.into_iter().find(|&kind| Self::of(kind) == self)
    }
}
