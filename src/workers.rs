//! Working through a list on several cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use crate::control::{Control, Stopped};

/// A plan's search keeps tables for every milepost, so those that run at once have this many between them at most.
const MAX_POSTS_AT_ONCE: usize = 2_000_000;

/// How many items are worked on at once.
#[derive(Clone, Copy)]
pub struct Workers(usize);

impl Workers {
    pub fn every_core() -> Self {
        Self(rayon::current_num_threads())
    }

    /// As many as memory allows, if each makes plans on a board of `post_count` mileposts.
    pub fn for_plans(post_count: usize) -> Self {
        Self((MAX_POSTS_AT_ONCE / post_count.max(1)).clamp(1, Self::every_core().0))
    }

    /// Runs `work` for each of `count` items, starting them in order, and returns the results in that order. Each
    /// worker has scratch space `S` of its own. The progress reads "`what` 3 of 60".
    pub fn each<S: Default, T: Send>(
        self,
        count: usize,
        what: &str,
        control: &Control,
        work: impl Fn(usize, &mut S) -> T + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let next = AtomicUsize::new(0);
        let take_next = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        let worker = |_| {
            let (mut scratch, mut done) = (S::default(), Vec::new());
            while let Some(index) = take_next().filter(|_| control.wanted().is_ok()) {
                control.report(format!("{what} {} of {count}", index + 1));
                done.push((index, work(index, &mut scratch)));
            }
            done
        };
        let done: Vec<_> = (0..self.0).into_par_iter().flat_map_iter(worker).collect();
        control.wanted()?;
        Ok(done.into_iter().sorted_by_key(|(index, _)| *index).map(|(_, result)| result).collect())
    }
}
