//! Work off the window's thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::control::Control;

/// How long a frame waits for all of its new work, so that quick answers never flicker.
const PATIENCE: Duration = Duration::from_millis(2);

/// Work that is going on, as the status bar shows it.
#[derive(Clone)]
pub struct Activity {
    pub control: Control,
    pub since: Instant,
}

/// Work ended in a panic, with this message. That is always a bug.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("Milepost met a fault of its own, and has no answer: {0}")]
pub struct Crash(String);

/// What work reports through.
pub struct Worker<V> {
    pub control: Control,
    ctx: egui::Context,
    results: mpsc::Sender<Result<V, Crash>>,
}

impl<V> Worker<V> {
    /// Shows a result, which a later one may replace.
    pub fn show(&self, value: V) {
        if self.results.send(Ok(value)).is_ok() {
            self.ctx.request_repaint();
        }
    }

    fn run(self, work: impl FnOnce(&Self) -> V) {
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(&self))).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Crash(message.unwrap_or("no message").into())
        });
        // Nobody waits for a result that is no longer wanted.
        self.results.send(result).ok();
        // The frame that this wakes must find the work ended.
        drop(self.results);
        self.ctx.request_repaint();
    }
}

struct Running<V> {
    activity: Activity,
    results: Receiver<Result<V, Crash>>,
    /// Its result is no longer wanted.
    is_outdated: bool,
}

/// What has come of some work since it was last asked.
struct News<V> {
    latest: Option<Result<V, Crash>>,
    has_ended: bool,
}

impl<V: Send + 'static> Running<V> {
    fn start(ctx: &egui::Context, work: impl FnOnce(&Worker<V>) -> V + Send + 'static) -> Self {
        let ((sender, results), control) = (mpsc::channel(), Control::default());
        let worker = Worker { control: control.clone(), ctx: ctx.clone(), results: sender };
        std::thread::spawn(move || worker.run(work));
        Self { activity: Activity { control, since: Instant::now() }, results, is_outdated: false }
    }

    fn poll(&self, wait: Duration) -> News<V> {
        let (mut latest, deadline) = (None, Instant::now() + wait);
        loop {
            match self.results.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(result) => latest = Some(result),
                Err(why) => return News { latest, has_ended: why == RecvTimeoutError::Disconnected },
            }
        }
    }
}

impl<V> Drop for Running<V> {
    fn drop(&mut self) {
        self.activity.control.cancel();
    }
}

/// A value that is worked out from a key, again whenever the key changes. One worker runs at a time.
pub struct Job<K, V> {
    key: Option<K>,
    running: Option<Running<V>>,
    result: Option<Result<V, Crash>>,
    /// The result is for the present key.
    is_current: bool,
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Self { key: None, running: None, result: None, is_current: false }
    }
}

impl<K: PartialEq + Clone + Send + 'static, V: Send + 'static> Job<K, V> {
    /// Call it every frame. With no key there is no value.
    pub fn ask(&mut self, ctx: &egui::Context, key: Option<K>, work: impl FnOnce(K, &Worker<V>) -> V + Send + 'static) {
        if self.key != key {
            (self.key, self.is_current) = (None, false);
            if let Some(running) = &mut self.running {
                running.is_outdated = true;
                running.activity.control.cancel();
            }
        }
        self.poll(Duration::ZERO);
        let Some(key) = key else { return self.result = None };
        if self.key.is_none() && self.running.is_none() {
            self.key = Some(key.clone());
            self.running = Some(Running::start(ctx, |worker| work(key, worker)));
            self.poll(patience_left(ctx));
        }
    }

    fn poll(&mut self, wait: Duration) {
        let Some(running) = &self.running else { return };
        let news = running.poll(wait);
        if news.latest.is_some() && !running.is_outdated {
            (self.result, self.is_current) = (news.latest, true);
        }
        self.running.take_if(|_| news.has_ended);
    }

    /// The last value, which may be for an earlier key.
    pub fn latest(&self) -> Option<&V> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// The value for the present key, which the work may yet improve.
    pub fn current(&self) -> Option<&V> {
        self.latest().filter(|_| self.is_current)
    }

    /// The finished value for the present key.
    pub fn settled(&self) -> Option<&V> {
        self.current().filter(|_| self.running.is_none())
    }

    pub fn status(&self) -> Status<'_> {
        let crash = self.result.as_ref().and_then(|result| result.as_ref().err());
        Status { activity: self.running.as_ref().map(|running| &running.activity), crash }
    }
}

/// The frame's first new job starts the clock.
fn patience_left(ctx: &egui::Context) -> Duration {
    let (frame, now) = (ctx.cumulative_frame_nr(), Instant::now());
    ctx.data_mut(|data| {
        let (waiting_frame, since) = data.get_temp_mut_or(egui::Id::unique("patience"), (frame, now));
        if *waiting_frame != frame {
            (*waiting_frame, *since) = (frame, now);
        }
        PATIENCE.saturating_sub(since.elapsed())
    })
}

/// How a job stands, whatever its value.
#[derive(Clone, Copy, Default)]
pub struct Status<'a> {
    pub activity: Option<&'a Activity>,
    pub crash: Option<&'a Crash>,
}

impl Status<'_> {
    /// The first activity and the first crash among several jobs.
    pub fn of_all(all: impl IntoIterator<Item = Self>) -> Self {
        let both = |a: Self, b: Self| Self { activity: a.activity.or(b.activity), crash: a.crash.or(b.crash) };
        all.into_iter().fold(Self::default(), both)
    }
}

/// Work that is done once: opening, exporting, a file dialog.
pub struct OneOffJobs<V>(Vec<Running<V>>);

impl<V> Default for OneOffJobs<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Send + 'static> OneOffJobs<V> {
    pub fn start(&mut self, ctx: &egui::Context, what: String, work: impl FnOnce(&Control) -> V + Send + 'static) {
        self.0.push(Running::start(ctx, |worker| {
            worker.control.report(what);
            work(&worker.control)
        }));
    }

    pub fn forget_cancelled(&mut self) {
        self.0.retain(|running| running.activity.control.wanted().is_ok());
    }

    /// The results that have come in. A job that has given its result is over.
    pub fn finished(&mut self) -> Vec<Result<V, Crash>> {
        let mut results = Vec::new();
        self.0.retain(|running| {
            let news = running.poll(Duration::ZERO);
            let is_over = news.has_ended || news.latest.is_some();
            results.extend(news.latest);
            !is_over
        });
        results
    }

    pub fn activity(&self) -> Option<&Activity> {
        self.0.first().map(|running| &running.activity)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask_until_ended(job: &mut Job<u32, u32>, key: u32, work: fn(u32, &Worker<u32>) -> u32) {
        let ctx = egui::Context::default();
        job.ask(&ctx, Some(key), work);
        while job.status().activity.is_some() {
            job.ask(&ctx, Some(key), work);
        }
    }

    #[test]
    fn a_worker_that_panics_takes_the_old_value_away() {
        let mut job = Job::default();
        ask_until_ended(&mut job, 1, |key, _| key);
        assert_eq!(job.settled(), Some(&1));
        ask_until_ended(&mut job, 2, |key, _| panic!("no answer for {key}"));
        assert_eq!((job.latest(), job.status().crash), (None, Some(&Crash("no answer for 2".into()))));
        ask_until_ended(&mut job, 3, |key, _| key);
        assert_eq!((job.settled(), job.status().crash), (Some(&3), None));
    }

    #[test]
    fn the_old_value_is_not_current_while_the_new_one_is_worked_out() {
        let (mut job, (release, released)) = (Job::default(), mpsc::channel());
        ask_until_ended(&mut job, 1, |key, _| key);
        job.ask(&egui::Context::default(), Some(2), move |_, _| released.recv().unwrap());
        assert_eq!((job.latest(), job.current()), (Some(&1), None));
        release.send(2).unwrap();
    }
}
