//! Where a command's result goes, and what it may not replace.

use std::io::{ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use super::outcome::{Failure, Outcome};
use super::{args, terminal};
use crate::board::Draft;
use crate::control::Control;
use crate::export::{self, Format, Paper, Rendered};
use crate::report::Report;
use crate::{document, files};

/// A file that may be written, or standard output. Every command writes through one. Those that take long check it
/// first, so that no work is wasted.
pub(super) struct Sink {
    file: Option<PathBuf>,
}

impl Sink {
    pub const STANDARD_OUTPUT: Self = Self { file: None };

    /// `sources` are the files that the result comes from, which not even `--force` replaces.
    pub fn new(destination: &args::Destination, sources: &[PathBuf]) -> Result<Self, Failure> {
        let Some(path) = destination.output.as_deref().filter(|path| *path != Path::new("-")) else {
            return Ok(Self::STANDARD_OUTPUT);
        };
        files::spare_sources(path, sources)?;
        match document::kind_of_file(path).filter(|_| !destination.force) {
            Some(kind) => {
                Err(format!("{} holds a {kind}; choose another file, or add --force to replace it", path.display())
                    .into())
            }
            None => Ok(Self { file: Some(path.into()) }),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn write(&self, rendered: &Rendered) -> Result<Outcome, Failure> {
        terminal::end_progress();
        match &self.file {
            Some(path) => files::write_with(path, |out| rendered.write_to(out))?,
            None => match files::write_buffered(std::io::stdout().lock(), |out| rendered.write_to(out)) {
                // Whoever reads has seen enough.
                Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {}
                written => written.map_err(|cause| format!("cannot write the output: {cause}"))?,
            },
        }
        Ok(Outcome::Done)
    }

    pub fn write_text(&self, text: String) -> Result<Outcome, Failure> {
        self.write(&Rendered::Bytes(text.into()))
    }
}

/// Where a report goes, and in which form.
pub(super) struct ReportSink {
    sink: Sink,
    pub format: Format,
    paper: Paper,
    table: Option<String>,
}

impl ReportSink {
    pub fn new(output: &args::Output, sources: &[PathBuf]) -> Result<Self, Failure> {
        let sink = Sink::new(&output.destination, sources)?;
        let format = match (output.format, sink.file()) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::of_path(path)?,
            (None, None) => Format::Text,
        };
        if format.is_binary() && sink.file().is_none() && std::io::stdout().is_terminal() {
            return Err(format!("{format} cannot be shown on a terminal; name a file with --output").into());
        }
        Ok(Self { sink, format, paper: output.paper, table: output.table.clone() })
    }

    /// `draft` is the board that pictures show.
    pub fn deliver(&self, report: Report, draft: &Draft, control: &Control) -> Result<Outcome, Failure> {
        let report = match &self.table {
            Some(table) => report.only(table)?,
            None => report,
        };
        self.sink.write(&export::render(&report, draft, self.format, self.paper, control)?)
    }
}
