//! The deadline, memory, cancellation and progress of a long job.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::memory::{Allowance, Claim, OutOfMemory};
use crate::money::Money;

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// However short the limit, a job gets this long to find a first answer.
const LEAST_TIME: Duration = Duration::from_millis(500);
/// A job stops improving its answer a fifth of the limit before the end, and at most this long before. It gives up
/// halfway from there to the end, which leaves time to write the answer.
const LONGEST_WIND_DOWN: Duration = Duration::from_secs(1);

/// Shared between a job and whoever waits for it. The default has no deadline.
#[derive(Clone, Debug, Default)]
pub struct Control {
    /// When to stop improving an answer, so that there is time to finish it.
    wind_down: Option<Instant>,
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
    progress: Arc<Mutex<Progress>>,
    memory: Allowance,
}

/// How far a job has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Progress {
    #[default]
    Unknown,
    /// The stage that it is in, in words.
    Stage(String),
    /// The best plan that a search has so far, and the least that any plan can cost.
    Searching { best: Option<Money>, lower_bound: Money },
}

impl<S: Into<String>> From<S> for Progress {
    fn from(stage: S) -> Self {
        Self::Stage(stage.into())
    }
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Unknown => f.write_str("Working"),
            Self::Stage(stage) => f.write_str(stage),
            Self::Searching { best, lower_bound } => {
                match best {
                    Some(best) => write!(f, "Best so far {best}")?,
                    None => f.write_str("No plan yet")?,
                }
                if *lower_bound > Money::ZERO {
                    write!(f, "; no plan costs less than {lower_bound}")?;
                }
                Ok(())
            }
        }
    }
}

/// A job ended early, because it was cancelled or ran out of time or memory.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the work was stopped before it finished")]
pub struct Stopped;

impl From<OutOfMemory> for Stopped {
    fn from(_: OutOfMemory) -> Self {
        Self
    }
}

impl Control {
    /// A control that is cancelled with this one, and runs out `limit` from now.
    pub fn within(&self, limit: Duration) -> Self {
        let now = Instant::now();
        let margin = LONGEST_WIND_DOWN.min(limit / 5);
        let wind_down = now.checked_add(limit - margin);
        let deadline = now.checked_add((limit - margin / 2).max(LEAST_TIME));
        Self { wind_down, deadline, ..self.clone() }
    }

    /// The same control for one part of a job, whose own progress is not worth showing.
    pub fn quiet(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    /// For a table that grows as a search goes on.
    pub(crate) fn claim_memory(&self) -> Claim {
        self.memory.claim()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the job is cancelled. For work that has no time limit.
    pub fn wanted(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// Fails once the job is cancelled or nearly out of time. For work that improves an answer.
    pub fn may_improve(&self) -> Result<(), Stopped> {
        self.before(self.wind_down)
    }

    /// Fails once the job is cancelled or out of time. For work without which there is no answer.
    pub fn in_time(&self) -> Result<(), Stopped> {
        self.before(self.deadline)
    }

    /// As [`Self::in_time`], for a loop too hot to read the clock each time round. It looks at one `count` in 256.
    #[inline]
    pub fn in_time_at(&self, count: u32) -> Result<(), Stopped> {
        if count.is_multiple_of(256) { self.in_time() } else { Ok(()) }
    }

    fn before(&self, end: Option<Instant>) -> Result<(), Stopped> {
        if end.is_some_and(|end| Instant::now() >= end) { Err(Stopped) } else { self.wanted() }
    }

    pub fn report(&self, progress: impl Into<Progress>) {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner) = progress.into();
    }

    pub fn progress(&self) -> Progress {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
