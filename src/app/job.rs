//! Work off the window's thread.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::control::Control;

/// How long a frame waits for new work, so that quick answers never flicker.
const PATIENCE: Duration = Duration::from_millis(3);

/// Equal only to the very same value, which is all that a job's key needs and costs nothing to compare.
#[derive(Debug)]
pub(super) struct ByAddress<T>(pub Arc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone)]
pub(super) struct Progress {
    pub control: Control,
    pub since: Instant,
}

/// What work reports through.
pub(super) struct Worker<V> {
    pub control: Control,
    ctx: egui::Context,
    results: Option<mpsc::Sender<V>>,
}

impl<V> Worker<V> {
    /// Shows a result, which a later one may replace.
    pub fn show(&self, value: V) {
        if self.results.as_ref().is_some_and(|results| results.send(value).is_ok()) {
            self.ctx.request_repaint();
        }
    }
}

impl<V> Drop for Worker<V> {
    fn drop(&mut self) {
        self.results = None;
        self.ctx.request_repaint();
    }
}

struct Running<V> {
    progress: Progress,
    results: Receiver<V>,
    /// Its result is no longer wanted.
    is_outdated: bool,
}

impl<V: Send + 'static> Running<V> {
    fn start(ctx: &egui::Context, work: impl FnOnce(&Worker<V>) -> V + Send + 'static) -> Self {
        let ((sender, results), control) = (mpsc::channel(), Control::default());
        let worker = Worker { control: control.clone(), ctx: ctx.clone(), results: Some(sender) };
        std::thread::spawn(move || worker.show(work(&worker)));
        Self { progress: Progress { control, since: Instant::now() }, results, is_outdated: false }
    }

    /// The latest result, and whether the work has ended.
    fn poll(&self, wait: Duration) -> (Option<V>, bool) {
        let (mut latest, deadline) = (None, Instant::now() + wait);
        loop {
            match self.results.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(value) => latest = Some(value),
                Err(why) => return (latest, why == RecvTimeoutError::Disconnected),
            }
        }
    }
}

impl<V> Drop for Running<V> {
    fn drop(&mut self) {
        self.progress.control.cancel();
    }
}

/// A value that is worked out from a key, again whenever the key changes. One worker runs at a time.
pub(super) struct Job<K, V> {
    key: Option<K>,
    running: Option<Running<V>>,
    value: Option<V>,
    is_current: bool,
}

impl<K, V> Default for Job<K, V> {
    fn default() -> Self {
        Self { key: None, running: None, value: None, is_current: false }
    }
}

impl<K: PartialEq + Clone + Send + 'static, V: Send + 'static> Job<K, V> {
    /// Call it every frame. With no key there is no value.
    pub fn ask(&mut self, ctx: &egui::Context, key: Option<K>, work: impl FnOnce(K, &Worker<V>) -> V + Send + 'static) {
        if self.key != key {
            (self.key, self.is_current) = (None, false);
            self.value.take_if(|_| key.is_none());
            if let Some(running) = &mut self.running {
                running.is_outdated = true;
                running.progress.control.cancel();
            }
        }
        self.poll(Duration::ZERO);
        if let Some(key) = key.filter(|_| self.key.is_none() && self.running.is_none()) {
            self.key = Some(key.clone());
            self.running = Some(Running::start(ctx, |worker| work(key, worker)));
            self.poll(PATIENCE);
        }
    }

    fn poll(&mut self, wait: Duration) {
        let Some(running) = &self.running else { return };
        let (value, has_ended) = running.poll(wait);
        if value.is_some() && !running.is_outdated {
            (self.value, self.is_current) = (value, true);
        }
        self.running.take_if(|_| has_ended);
    }

    /// The last value, which may be for an earlier key.
    pub fn latest(&self) -> Option<&V> {
        self.value.as_ref()
    }

    /// The finished value for the present key.
    pub fn settled(&self) -> Option<&V> {
        self.value.as_ref().filter(|_| self.is_current && self.running.is_none())
    }

    pub fn progress(&self) -> Option<Progress> {
        self.running.as_ref().map(|running| running.progress.clone())
    }

    /// Works the value out again, as after it was cancelled.
    pub fn retry(&mut self) {
        self.key = None;
    }
}

/// Work that is done once: opening, exporting, a file dialog.
pub(super) struct OneOffJobs<V>(Vec<Running<V>>);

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

    /// The results that have come in. An errand that is cancelled is forgotten.
    pub fn finished(&mut self) -> Vec<V> {
        let mut results = Vec::new();
        self.0.retain(|running| {
            running.progress.control.wanted().is_ok() && {
                let (value, has_ended) = running.poll(Duration::ZERO);
                results.extend(value);
                !has_ended
            }
        });
        results
    }

    pub fn progress(&self) -> Option<Progress> {
        self.0.first().map(|running| running.progress.clone())
    }
}
