//! Messages and progress on standard error, and Ctrl-C.

use std::io::Write;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use itertools::Itertools;

use crate::control::Control;
use crate::names;

const QUIET_FOR: Duration = Duration::from_millis(700);
const REDRAW_EVERY: Duration = Duration::from_millis(150);
/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

static PROGRESS: LazyLock<ProgressBar> =
    LazyLock::new(|| ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()));

pub(super) fn end_progress() {
    PROGRESS.finish_and_clear();
}

pub(super) fn say(message: impl std::fmt::Display) {
    let message = message.to_string().lines().map(names::printable).join("\n");
    // With standard error gone, there is nobody to tell.
    PROGRESS.suspend(|| writeln!(std::io::stderr(), "milepost: {message}").ok());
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
        PROGRESS.set_style(indicatif::ProgressStyle::default_spinner());
        PROGRESS.set_draw_target(ProgressDrawTarget::stderr());
        while goes_on(REDRAW_EVERY) && !PROGRESS.is_finished() {
            PROGRESS.set_message(names::printable(format!("{} (Ctrl-C stops)", watched.progress())));
            PROGRESS.tick();
        }
    });
    let result = work(&control);
    drop(running);
    end_progress();
    result
}
