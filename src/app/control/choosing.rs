//! Asking the user for a path.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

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

    /// Opens the system's dialog. macOS wants that done on the window's thread, and the answer awaited on another.
    pub fn ask_system(self) -> impl Future<Output = Action> + Send {
        let asked = Instant::now();
        let dialog = AsyncFileDialog::new().set_title(self.purpose.title()).set_directory(&self.folder);
        let answer: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match self.purpose {
            Purpose::Open | Purpose::Compare | Purpose::FindBoard(_) => {
                Box::pin(dialog.add_filter("Boards and games", &in_both_cases(&["json"])).pick_file())
            }
            Purpose::Deck => {
                Box::pin(dialog.add_filter("Spreadsheets", &in_both_cases(&["csv", "xlsx", "tsv", "txt"])).pick_file())
            }
            Purpose::Import => Box::pin(dialog.pick_folder()),
            Purpose::Trace => {
                Box::pin(dialog.add_filter("Pictures", &in_both_cases(&["jpg", "jpeg", "png"])).pick_file())
            }
            Purpose::Save(..) | Purpose::Export(_) => {
                Box::pin(dialog.set_file_name(self.name.clone().unwrap_or_default()).save_file())
            }
        };
        async move {
            match answer.await {
                Some(file) => self.chosen(file.path()),
                None if asked.elapsed() < NO_DIALOG => self.typed(),
                None => Action::Say(None),
            }
        }
    }

    fn chosen(self, path: &Path) -> Action {
        let completed = self.purpose.completed(path);
        // The system has asked only about replacing a file of the name that was typed.
        if completed != path && completed.exists() {
            return Action::ShowDialog(Dialog::Path(self.purpose, completed.display().to_string()));
        }
        self.purpose.at(completed)
    }
}

/// On Linux a filter minds the case, and cameras write capitals.
fn in_both_cases(extensions: &[&str]) -> Vec<String> {
    extensions.iter().flat_map(|extension| [extension.to_string(), extension.to_uppercase()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gets_its_extension_and_then_replaces_nothing_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let choose = |name: &str| {
            let question =
                PathQuestion { purpose: Purpose::Save(Kind::Game, None), folder: PathBuf::new(), name: None };
            question.chosen(&folder.path().join(name))
        };
        for (typed, saved) in [("evening", "evening.json"), ("3.1.2027", "3.1.2027.json"), ("A.JSON", "A.JSON")] {
            assert!(matches!(choose(typed), Action::SaveAt { path, .. } if path == folder.path().join(saved)));
        }
        std::fs::write(folder.path().join("evening.json"), "").unwrap();
        assert!(matches!(choose("evening"), Action::ShowDialog(Dialog::Path(..))));
    }
}
