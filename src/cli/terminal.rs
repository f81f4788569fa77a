//! Messages and progress on standard error, and Ctrl-C.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::control::Control;

const QUIET_FOR: Duration = Duration::from_millis(700);
const REDRAW_EVERY: Duration = Duration::from_millis(150);
/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The width of the progress line that is showing, or `None` once no more may be shown.
static SHOWN: Mutex<Option<usize>> = Mutex::new(Some(0));

fn overwrite(line: &str, is_last: bool) {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(width) = shown.filter(|&width| width > 0 || !line.is_empty()) {
        // With standard error gone, there is nobody to tell.
        write!(std::io::stderr(), "\r{:width$}\r{line}", "").ok();
    }
    *shown = shown.filter(|_| !is_last).map(|_| line.width());
}

pub(super) fn end_progress() {
    overwrite("", true);
}

pub(super) fn say(message: impl std::fmt::Display) {
    overwrite("", false);
    writeln!(std::io::stderr(), "milepost: {message}").ok();
}

/// Once work has run for a while it shows its progress, and a first Ctrl-C asks it for the best that it has.
pub(super) fn with_progress<T>(work: impl FnOnce(&Control) -> T) -> T {
    let (control, (running, ended)) = (Control::default(), mpsc::channel::<()>());
    let watched = control.clone();
    control.report("Reading");
    std::thread::spawn(move || {
        let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if !goes_on(QUIET_FOR) {
            return;
        }
        let interrupted = watched.clone();
        // Without the handler, Ctrl-C simply ends the process.
        ctrlc::set_handler(move || {
            if interrupted.wanted().is_ok() { interrupted.cancel() } else { std::process::exit(INTERRUPTED) }
        })
        .ok();
        while std::io::stderr().is_terminal() && goes_on(REDRAW_EVERY) {
            overwrite(&format!("{} (Ctrl-C stops)", watched.progress()), false);
        }
    });
    let result = work(&control);
    drop(running);
    end_progress();
    result
}
