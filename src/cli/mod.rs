//! The command line. Arguments are parsed, then resolved, and each command gives a report and an exit status.

mod args;
mod commands;
mod inputs;
mod terminal;

use std::io::{ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::board::Draft;
use crate::control::Control;
use crate::export::{self, Format, Rendered};
use crate::files;
use crate::report::Report;

/// Any bad input, as its message.
type Failure = Box<dyn std::error::Error>;

/// How a command ended that had something to say.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Done,
    /// There is no plan, or `check` found errors.
    Negative,
    /// Some of the input was bad, and has been named.
    Partial,
}

/// Runs the process's arguments. With no command, `open_window` is given the file to open, if any.
pub fn run(open_window: impl FnOnce(Option<PathBuf>) -> Result<(), String>) -> ExitCode {
    let arguments = args::Arguments::parse();
    let outcome = match arguments.command {
        Some(command) => terminal::with_progress(|control| commands::run(command, control)),
        None => {
            (args::file_to_open(arguments.file).and_then(open_window)).map(|()| Outcome::Done).map_err(Failure::from)
        }
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Negative) => ExitCode::from(1),
        Ok(Outcome::Partial) => ExitCode::from(2),
        Err(cause) => {
            terminal::say(cause);
            ExitCode::from(2)
        }
    }
}

impl args::Output {
    /// `-` is standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Checked before the work starts, so that none of it is wasted.
    fn resolve(&self, sources: &[PathBuf]) -> Result<Format, Failure> {
        self.file().into_iter().try_for_each(|path| crate::files::spare_sources(path, sources))?;
        let format = match (self.format, self.file()) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::of_path(path)?,
            (None, None) => Format::Text,
        };
        if format.is_binary() && self.file().is_none() && std::io::stdout().is_terminal() {
            return Err(format!("{format} cannot be shown on a terminal; name a file with --output").into());
        }
        Ok(format)
    }

    fn deliver(&self, report: Report, draft: &Draft, format: Format, control: &Control) -> Result<Outcome, Failure> {
        self.file()
            .into_iter()
            .try_for_each(|path| crate::files::spare_sources(path, draft.photo_path().as_slice()))?;
        let report = match &self.table {
            Some(table) => report.only(table)?,
            None => report,
        };
        emit(&export::render(&report, draft, format, control)?, self.file())
    }
}

fn emit(rendered: &Rendered, path: Option<&Path>) -> Result<Outcome, Failure> {
    terminal::end_progress();
    match path {
        Some(path) => files::write_with(path, |out| rendered.write_to(out))?,
        None => match files::write_buffered(std::io::stdout().lock(), |out| rendered.write_to(out)) {
            // Whoever reads has seen enough.
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {}
            written => written.map_err(|cause| format!("cannot write the output: {cause}"))?,
        },
    }
    Ok(Outcome::Done)
}
