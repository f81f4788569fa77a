//! Writing a report to a file.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::action::{Action, Export};
use crate::app::model::{ComparedWith, Model};
use crate::board::Draft;
use crate::control::Control;
use crate::export::{self, Format};
use crate::{document, files};

/// All that an export needs once it is off the window's thread.
pub struct ExportJob {
    export: Export,
    draft: Arc<Draft>,
    sources: Vec<PathBuf>,
    compared_with: ComparedWith,
}

impl ExportJob {
    pub fn new(export: Export, model: &Model) -> Self {
        let (draft, mut sources) = (model.state().draft.clone(), model.documents.paths());
        sources.extend(draft.photo_path().map(PathBuf::from));
        Self { export, draft, sources, compared_with: model.showing.compared_with.clone() }
    }

    pub fn write(mut self, path: &Path, control: &Control) -> Result<Action, Box<dyn Error>> {
        let compared = if let ComparedWith::File(source) = self.compared_with { source.draft().ok() } else { None };
        self.sources.extend(compared.as_ref().and_then(Draft::photo_path).map(PathBuf::from));
        files::spare_sources(path, &self.sources)?;
        if let Some(kind) = document::kind_of_file(path) {
            return Err(format!("{} holds a {kind}; choose another file", path.display()).into());
        }
        let format = Format::of_path(path).unwrap_or(self.export.format);
        let rendered = export::render(&self.export.report, &self.draft, format, self.export.paper, control)?;
        files::write_with(path, |out| rendered.write_to(out))?;
        Ok(Action::say(format!("Exported {}.", path.display())))
    }
}
