//! The deadline, cancellation and progress of a long job.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Shared between a job and whoever waits for it. The default has no deadline.
#[derive(Clone, Debug, Default)]
pub struct Control {
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
    progress: Arc<Mutex<String>>,
}

/// A job ended early, because it was cancelled or ran out of time or memory.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the work was stopped before it finished")]
pub struct Stopped;

impl Control {
    /// A control that is cancelled with this one, and runs out `limit` from now.
    pub fn within(&self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self.clone() }
    }

    /// The same control for one part of a job, whose own progress is not worth showing.
    pub fn quiet(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job is cancelled. For work that has nothing to show until it ends, and so ignores the deadline.
    pub fn wanted(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// Fails once the job is cancelled or out of time.
    pub fn in_time(&self) -> Result<(), Stopped> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Stopped) } else { self.wanted() }
    }

    /// As [`Self::in_time`], for a loop too hot to read the clock each time round. It looks at one `count` in 256.
    #[inline]
    pub fn in_time_at(&self, count: u32) -> Result<(), Stopped> {
        if count.is_multiple_of(256) { self.in_time() } else { Ok(()) }
    }

    pub fn report(&self, progress: impl Into<String>) {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress.into();
    }

    pub fn progress(&self) -> String {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
