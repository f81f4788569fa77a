//! Noticing that a file has been written.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(700);

/// Watches one file, on a thread that ends when this is dropped.
pub struct Watcher {
    path: PathBuf,
    is_touched: Arc<AtomicBool>,
}

/// When a file was written, and its size.
fn last_write(path: &Path) -> Option<(SystemTime, u64)> {
    let file = std::fs::metadata(path).ok().filter(|file| file.is_file())?;
    Some((file.modified().ok()?, file.len()))
}

impl Watcher {
    pub fn new(ctx: &egui::Context, path: &Path) -> Self {
        let watcher = Self { path: path.into(), is_touched: Arc::default() };
        let (flag, ctx, path) = (Arc::downgrade(&watcher.is_touched), ctx.clone(), path.to_owned());
        std::thread::spawn(move || {
            // The first look counts as news, since the file may have changed between being read and being watched.
            let mut seen = None;
            loop {
                std::thread::sleep(LOOK_EVERY);
                let Some(flag) = flag.upgrade() else { return };
                if let Some(now) = last_write(&path).filter(|&now| Some(now) != seen) {
                    seen = Some(now);
                    flag.store(true, Ordering::Relaxed);
                    ctx.request_repaint();
                }
            }
        });
        watcher
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file may have changed since this was last asked. Its bytes say whether it has.
    pub fn take_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}
