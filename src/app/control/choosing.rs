//! Asking the user for a path.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::app::action::{Action, Dialog, Purpose};
use crate::app::model::Model;
use crate::json::Kind;
use crate::{files, names};

/// Nobody cancels a dialog this fast: the system has none to show.
const NO_DIALOG: Duration = Duration::from_millis(500);
const MAX_WORDS_IN_NAME: usize = 6;

/// A question for a path, with where to start looking.
pub struct PathQuestion {
    purpose: Purpose,
    folder: PathBuf,
    /// The name suggested for a file that is to be written.
    name: Option<String>,
}

impl PathQuestion {
    pub fn new(purpose: Purpose, model: &Model) -> Self {
        let beside = match &purpose {
            Purpose::FindBoard(game) => Some(game.clone()),
            _ => model.documents.paths().pop().or(model.recent.first().cloned()),
        };
        let beside = files::absolute(&beside.unwrap_or(".".into()));
        let folder = beside.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")).into();
        let title = names::fold(&match &purpose {
            Purpose::Save(Kind::Game, _) => format!("{} game", model.state().draft.name),
            Purpose::Export(export) => export.report.title.clone(),
            _ => model.state().draft.name.clone(),
        });
        let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = purpose.writes().map(|extension| itertools::join(words.take(MAX_WORDS_IN_NAME), "-") + &extension);
        Self { purpose, folder, name }
    }

    /// Asks in a dialog of Milepost's own.
    pub fn typed(self) -> Action {
        let suggestion = self.name.map(|name| self.folder.join(name).display().to_string());
        Action::ShowDialog(Dialog::Path(self.purpose, suggestion.unwrap_or_default()))
    }

    /// Waits for the system's dialog, and falls back on a typed path if there is none.
    pub fn ask_system(self) -> Action {
        let (asked, dialog) =
            (Instant::now(), rfd::FileDialog::new().set_title(self.purpose.title()).set_directory(&self.folder));
        let path = match self.purpose {
            Purpose::Open | Purpose::Compare | Purpose::FindBoard(_) => {
                dialog.add_filter("Boards and games", &["json"]).pick_file()
            }
            Purpose::Deck => dialog.add_filter("Spreadsheets", &["csv", "xlsx", "tsv", "txt"]).pick_file(),
            Purpose::Import => dialog.pick_folder(),
            Purpose::Trace => dialog.add_filter("Pictures", &["jpg", "jpeg", "png"]).pick_file(),
            Purpose::Save(..) | Purpose::Export(_) => {
                dialog.set_file_name(self.name.clone().unwrap_or_default()).save_file()
            }
        };
        match path {
            Some(path) => self.purpose.at(path),
            None if asked.elapsed() < NO_DIALOG => self.typed(),
            None => Action::Say(None),
        }
    }
}
