//! What a view can ask for. Actions, dialogs and purposes share a file, since each may lead on to the others.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::model::{
    Abandoned, BoardEdit, Change, CheapestLine, ComparedWith, Documents, GameEdit, Message, Navigation, Opened,
    TracingEdit,
};
use crate::audit::Rate;
use crate::balance::{Chosen, Recipe};
use crate::board::{Board, Draft, Source};
use crate::control::Control;
use crate::document::{Document, Replace};
use crate::export::{Format, Paper};
use crate::import::Imported;
use crate::json::Kind;
use crate::report::Report;
use crate::trace::Picture;
use crate::words;

#[derive(Clone)]
pub enum Action {
    Change(Change),
    Navigate(Navigation),
    EditTracing(TracingEdit),
    Undo,
    Redo,
    /// Finds the line on this board, and then draws it.
    DrawCheapestLine(Arc<Board>, CheapestLine),
    /// Finds the river that is printed near a stroke, and then draws it.
    FollowRiver {
        name: String,
        kind: String,
        stroke: Vec<egui::Pos2>,
        picture: Arc<Picture>,
    },
    Say(Option<Message>),
    CancelWork(Control),
    ShowDialog(Dialog),
    /// Closes the dialog with this serial number.
    CloseDialog(u64),
    /// Asks for a path.
    Choose(Purpose),
    Open(OpenRequest),
    /// Reads the board's file again. Whether that may replace unsaved changes is the user's to say.
    Reload(Replace),
    Reloaded {
        document: Document<Draft>,
        draft: Arc<Draft>,
        replace: Replace,
    },
    /// Saves, asking where if need be, and then goes on.
    Save {
        kind: Kind,
        then: Then,
    },
    SaveAt {
        kind: Kind,
        path: PathBuf,
        replace: Replace,
        then: Then,
    },
    /// How the documents stand now that the file at `path` is written.
    Saved {
        documents: Box<Documents>,
        path: PathBuf,
        then: Then,
    },
    Export(Export, PathBuf),
    /// Puts a report on the clipboard, as text.
    Copy(Arc<Report>),
    /// Replaces the deck with that of a spreadsheet.
    ReadDeck(PathBuf),
    GenerateDeck(Arc<Board>, Recipe),
    /// With no rate, the deck keeps its own.
    MakeFair(Arc<Board>, Chosen, Option<Rate>),
    /// Gives up something that is open, once the user has been asked about any work that would be lost.
    Leave(Leave),
    LeaveUnsaved(Leave),
    /// Gives up the tracing, and goes on.
    StopTracing(Then),
    DiscardRecovered(Arc<Abandoned>),
}

/// What to do next, if an action succeeds.
pub type Then = Option<Box<Action>>;

/// The ways to give up work. All of them pass the same questions.
#[derive(Clone)]
pub enum Leave {
    /// With the request that it was read by, if it comes from files.
    Install(Box<Opened>, Option<OpenRequest>),
    Restore(Arc<Abandoned>),
    Trace(Arc<Picture>),
    NewGame,
    Quit,
}

#[derive(Clone)]
pub struct OpenRequest {
    /// A file, a folder or a bundled board's name.
    pub path: PathBuf,
    /// For a game, where the user says that its board is now.
    pub board: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Export {
    pub report: Arc<Report>,
    pub format: Format,
    pub paper: Paper,
}

/// A question or a message that waits for an answer.
#[derive(Clone)]
pub enum Dialog {
    Notice {
        message: String,
        /// The first is highlighted, and loses no work.
        answers: Vec<Answer>,
    },
    /// What is unsaved, and what would lose it.
    Unsaved(Vec<Kind>, Leave),
    /// Asks for a typed path, starting from this suggestion.
    Path(Purpose, String),
    Recover(Arc<Abandoned>),
    NewBoard,
    Imported(Arc<Imported>),
    Help,
}

/// A button of a notice. With no action it only closes it.
#[derive(Clone)]
pub struct Answer {
    pub label: &'static str,
    pub action: Then,
}

impl Answer {
    pub fn closing(label: &'static str) -> Self {
        Self { label, action: None }
    }

    pub fn doing(label: &'static str, action: Action) -> Self {
        Self { label, action: Some(action.into()) }
    }
}

/// What a path is wanted for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    Import,
    Trace,
    Compare,
    Deck,
    /// The board of the game in this file.
    FindBoard(PathBuf),
    Save(Kind, Then),
    Export(Export),
}

impl Action {
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::Open(OpenRequest { path: path.into(), board: None })
    }

    /// Whether it reads or changes how the board and the game stand with their files.
    pub fn concerns_files(&self) -> bool {
        matches!(
            self,
            Self::Open(_)
                | Self::Reload(_)
                | Self::Reloaded { .. }
                | Self::Save { .. }
                | Self::SaveAt { .. }
                | Self::Export(..)
                | Self::Leave(_)
                | Self::LeaveUnsaved(_)
        )
    }

    pub fn install(opened: Opened) -> Self {
        Self::Leave(Leave::Install(opened.into(), None))
    }

    pub fn say(message: impl Into<String>) -> Self {
        Self::Say(Some(Message::Done(message.into())))
    }

    pub fn refuse(cause: impl ToString) -> Self {
        Self::Say(Some(Message::Refused(words::sentence(cause))))
    }

    pub fn notice(message: impl ToString) -> Self {
        Self::ask(message, [Answer::closing("Close")])
    }

    /// A notice with buttons. The first must lose no work.
    pub fn ask(message: impl ToString, answers: impl Into<Vec<Answer>>) -> Self {
        Self::ShowDialog(Dialog::Notice { message: message.to_string(), answers: answers.into() })
    }

    /// A notice with a button that does `self`.
    pub fn offered(self, message: impl ToString, label: &'static str) -> Self {
        Self::ask(message, [Answer::doing(label, self), Answer::closing("Close")])
    }

    /// Saves, and then does `self`.
    pub fn after_saving(self, kind: Kind) -> Self {
        Self::Save { kind, then: Some(self.into()) }
    }
}

impl Leave {
    /// How to go on once something has been saved. That may have been the very file to open, so it is read again.
    pub fn once_saved(self) -> Action {
        match self {
            Self::Install(_, Some(request)) => Action::Open(request),
            leave => Action::Leave(leave),
        }
    }
}

impl Purpose {
    pub fn title(&self) -> String {
        match self {
            Self::Open => "Open a board or a game".into(),
            Self::Import => "Import the folder of a transcription".into(),
            Self::Trace => "Trace a photograph of a board".into(),
            Self::Compare => "Compare with an earlier version".into(),
            Self::Deck => "Read the deck from a spreadsheet".into(),
            Self::FindBoard(_) => "Find the game's board".into(),
            Self::Save(kind, _) => format!("Save the {kind}"),
            Self::Export(export) => format!("Export as {}", export.format.label()),
        }
    }

    /// The extension of the file that it writes, if it writes one.
    pub fn writes(&self) -> Option<String> {
        match self {
            Self::Save(..) => Some(".json".into()),
            Self::Export(export) => Some(export.format.extension()),
            _ => None,
        }
    }

    /// A path to write to, with an extension added unless it has one that fits or names a file that is there.
    pub fn completed(&self, path: &Path) -> PathBuf {
        let fits = match self {
            Self::Export(_) => Format::of_path(path).is_ok(),
            _ => path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")),
        };
        match self.writes().filter(|_| !fits && !path.is_file()) {
            Some(extension) => path.with_added_extension(&extension[1..]),
            None => path.into(),
        }
    }

    /// What to do with the path that the user chose. They have agreed to replace whatever is there.
    pub fn at(self, path: PathBuf) -> Action {
        match self {
            Self::Open | Self::Import | Self::Trace => Action::open(path),
            Self::Compare => Navigation::CompareWith(ComparedWith::File(Source::named(path, Path::new("")))).into(),
            Self::Deck => Action::ReadDeck(path),
            Self::FindBoard(game) => Action::Open(OpenRequest { path: game, board: Some(path) }),
            Self::Save(kind, then) => Action::SaveAt { kind, path, replace: Replace::Anything, then },
            Self::Export(export) => Action::Export(export, path),
        }
    }
}

impl From<Change> for Action {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl From<BoardEdit> for Action {
    fn from(edit: BoardEdit) -> Self {
        Self::Change(Change::Board(edit))
    }
}

impl From<GameEdit> for Action {
    fn from(edit: GameEdit) -> Self {
        Self::Change(Change::Game(edit))
    }
}

impl From<Navigation> for Action {
    fn from(navigation: Navigation) -> Self {
        Self::Navigate(navigation)
    }
}

impl From<TracingEdit> for Action {
    fn from(edit: TracingEdit) -> Self {
        Self::EditTracing(edit)
    }
}
