//! The window alone, for a double-click.
//!
//! On Windows a program either always has a console or never has one. `milepost` has, so that its commands can print.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

fn main() -> ExitCode {
    let Err(cause) = milepost::app::run(std::env::args_os().nth(1).map(Into::into)) else { return ExitCode::SUCCESS };
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Milepost").set_description(cause).show();
    ExitCode::FAILURE
}
