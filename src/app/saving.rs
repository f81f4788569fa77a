//! Choosing paths, saving and exporting.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use super::App;
use super::action::Action;
use super::dialogs::Dialog;
use super::documents::Kind;
use crate::board::Source;
use crate::export::{self, Format};
use crate::game::{self, Game};
use crate::report::Report;
use crate::{files, json, names};

/// Nobody cancels a dialog this fast: the system has none to show.
const NO_DIALOG: Duration = Duration::from_millis(500);

pub(super) struct Export {
    pub report: Arc<Report>,
    pub format: Format,
}

/// What a path is wanted for.
pub(super) enum Purpose {
    Open,
    Import,
    Trace,
    Compare,
    Save(Kind, Option<Box<Action>>),
    Export(Export),
}

impl Purpose {
    pub fn title(&self) -> String {
        match self {
            Self::Open => "Open a board or a game".into(),
            Self::Import => "Import a folder with master_map.json or gridPoints.json".into(),
            Self::Trace => "Trace a photograph of a board".into(),
            Self::Compare => "Compare with an earlier version".into(),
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

    pub fn at(self, path: PathBuf) -> Action {
        match self {
            Self::Open | Self::Import | Self::Trace => Action::Open(path),
            Self::Compare => Action::CompareWith(Some(Source::named(path, Path::new("")))),
            Self::Save(kind, then) => Action::SaveAt(kind, path, then),
            Self::Export(export) => Action::Export(export, path),
        }
    }

    fn ask_system(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new().set_title(self.title()).set_directory(folder);
        match self {
            Self::Open | Self::Compare => dialog.add_filter("Boards and games", &["json"]).pick_file(),
            Self::Import => dialog.pick_folder(),
            Self::Trace => dialog.add_filter("Pictures", &["jpg", "jpeg", "png"]).pick_file(),
            Self::Save(..) | Self::Export(_) => dialog.set_file_name(name).save_file(),
        }
    }
}

impl App {
    pub(super) fn choose(&mut self, purpose: Purpose) {
        let beside = self.documents.paths().last().or(self.documents.recent.first()).map(|path| files::folder_of(path));
        let folder = beside.unwrap_or_else(|| files::absolute(Path::new(".")));
        let title = match &purpose {
            Purpose::Save(Kind::Game, _) => format!("{} game", self.draft().name),
            Purpose::Export(export) => export.report.title.clone(),
            _ => self.draft().name.clone(),
        };
        let title = names::fold(&title);
        let words: Vec<_> =
            title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let name = purpose.writes().map(|extension| words.join("-") + &extension).unwrap_or_default();
        let suggestion = if name.is_empty() { String::new() } else { folder.join(&name).display().to_string() };
        if !self.uses_system_dialogs {
            return self.dialogs.push(Dialog::path(purpose, suggestion));
        }
        self.one_off_jobs.start(&self.ctx, "Waiting for the file dialog".into(), move |_| {
            let asked = Instant::now();
            match purpose.ask_system(&folder, &name) {
                Some(path) => purpose.at(path),
                None if asked.elapsed() < NO_DIALOG => Action::Show(Dialog::path(purpose, suggestion)),
                None => Action::Say(String::new()),
            }
        });
    }

    pub(super) fn save_document(&mut self, kind: Kind, then: Option<Box<Action>>) {
        match self.documents.path(kind).map(Path::to_owned) {
            _ if self.board_comes_first(kind) => self.offer_to_save_board(Action::Save(kind, then)),
            Some(path) if self.documents.would_replace_unseen(kind) => {
                let message = format!("{} has changed on disk. To keep both, use Save {kind} as.", path.display());
                self.dialogs
                    .push(Dialog::Failure(message, Some(("Replace it", Box::new(Action::SaveAt(kind, path, then))))));
            }
            Some(path) => self.save_at(kind, &path, then),
            None => self.choose(Purpose::Save(kind, then)),
        }
    }

    /// A game names its board's file, so that file must hold the board that the game is played on.
    fn board_comes_first(&self, kind: Kind) -> bool {
        kind == Kind::Game && self.documents.is_unsaved(Kind::Board, self.history.now())
    }

    fn offer_to_save_board(&mut self, then: Action) {
        let message = "The game is played on a board with unsaved changes, so the board must be saved first.".into();
        self.dialogs.push(Dialog::Failure(
            message,
            Some(("Save both", Box::new(Action::Save(Kind::Board, Some(Box::new(then)))))),
        ));
    }

    pub(super) fn save_at(&mut self, kind: Kind, path: &Path, then: Option<Box<Action>>) {
        if self.board_comes_first(kind) {
            return self.offer_to_save_board(Action::SaveAt(kind, path.into(), then));
        }
        let other = self.documents.path(if kind == Kind::Game { Kind::Board } else { Kind::Game });
        let text = match kind {
            _ if other.is_some_and(|other| files::same(other, path)) => {
                Err(format!("{} is in use; choose another file", path.display()))
            }
            Kind::Board => Ok(self.draft().to_text(Some(path))),
            Kind::Game => self.game().validate().map(|()| json::to_text(&self.game_to_save(path))),
        };
        if let Err(cause) = text.and_then(|text| files::write(path, text.as_bytes()).map_err(|cause| cause.to_string()))
        {
            let elsewhere = Box::new(Action::Choose(Purpose::Save(kind, then)));
            let message = format!("The {kind} is not saved: {cause}");
            return self.dialogs.push(Dialog::Failure(message, Some(("Save it elsewhere", elsewhere))));
        }
        let (state, source) = (self.history.now(), Some(Source::File(files::absolute(path))));
        match kind {
            Kind::Game => self.documents.mark_game_saved(Some(path), state, self.fingerprint()),
            Kind::Board => {
                // A saved game still names the board's old place.
                if self.documents.game.is_some() && self.documents.board != source {
                    self.documents.mark_unsaved(Kind::Game, SystemTime::now());
                }
                self.documents.mark_board_saved(source, state);
            }
        }
        self.message = format!("Saved {}.", path.display());
        then.into_iter().for_each(|then| self.apply(*then));
    }

    /// Of the board as it stands, or as it last stood if it now has faults.
    fn fingerprint(&self) -> Option<String> {
        self.results.board().map(|board| game::fingerprint(board)).or(self.documents.fingerprint.clone())
    }

    fn game_to_save(&self, path: &Path) -> Game {
        let mut game = Game { fingerprint: self.fingerprint(), ..self.game().clone() };
        self.documents.board.iter().for_each(|board| game.set_board(board, Some(path)));
        game
    }

    pub(super) fn export(&mut self, Export { report, format }: Export, path: PathBuf) {
        let (draft, mut sources) = (self.history.now().draft.clone(), self.documents.paths());
        let compared = self.panels.design.other_version.as_ref().and_then(Source::path);
        sources.extend(compared.into_iter().chain(draft.photo_path()).map(Path::to_owned));
        self.one_off_jobs.start(&self.ctx, "Exporting".into(), move |control| {
            let export = || -> Result<_, Box<dyn std::error::Error>> {
                crate::files::spare_sources(&path, &sources)?;
                let rendered = export::render(&report, &draft, Format::of_path(&path).unwrap_or(format), control)?;
                files::write_with(&path, |out| rendered.write_to(out))?;
                Ok(Action::Say(format!("Exported {}.", path.display())))
            };
            export().unwrap_or_else(Action::fail)
        });
    }
}
