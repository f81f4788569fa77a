//! The command line. Arguments are parsed, then resolved, and each command gives a report and an exit status.

mod args;
mod commands;
mod deck;
mod inputs;
mod outcome;
mod output;
mod playtest;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use self::outcome::{Failure, Outcome};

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
