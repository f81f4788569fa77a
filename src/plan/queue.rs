//! A priority queue for keys that never fall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: u64 = u64::BITS as u64;

/// A ring of buckets holds the next few keys, which on a board with small prices is all of them.
/// A heap holds the rest.
#[derive(Debug)]
pub(super) struct Queue {
    now: u64,
    ring: [Vec<u32>; RING as usize],
    /// A bit for each bucket that holds something.
    filled: u64,
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { now: 0, ring: std::array::from_fn(|_| Vec::new()), filled: 0, far: BinaryHeap::new() }
    }
}

impl Queue {
    /// Empties the queue, for keys from `lowest` up.
    pub fn restart(&mut self, lowest: u64) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.far.clear();
        (self.now, self.filled) = (lowest, 0);
    }

    #[inline]
    pub fn push(&mut self, key: u64, item: u32) {
        if key - self.now < RING {
            self.ring[(key % RING) as usize].push(item);
            self.filled |= 1 << (key % RING);
        } else {
            self.far.push(Reverse((key, item)));
        }
    }

    /// Keeps the items, and takes keys from 0 up again.
    pub fn rewind(&mut self) {
        if self.now == 0 {
            return;
        }
        for key in self.now..self.now + RING {
            let items = self.ring[(key % RING) as usize].drain(..);
            self.far.extend(items.map(|item| Reverse((key, item))));
        }
        (self.now, self.filled) = (0, 0);
    }

    #[inline]
    pub fn lowest(&self) -> Option<u64> {
        let ahead = self.filled.rotate_right((self.now % RING) as u32).trailing_zeros();
        let near = (self.filled != 0).then(|| self.now + u64::from(ahead));
        near.into_iter().chain(self.far.peek().map(|far| far.0.0)).min()
    }

    /// Moves the items with the lowest key into `batch`, and returns that key.
    pub fn pop_lowest(&mut self, batch: &mut Vec<u32>) -> Option<u64> {
        self.now = self.lowest()?;
        batch.clear();
        std::mem::swap(batch, &mut self.ring[(self.now % RING) as usize]);
        self.filled &= !(1 << (self.now % RING));
        while self.far.peek().is_some_and(|far| far.0.0 == self.now) {
            batch.extend(self.far.pop().map(|far| far.0.1));
        }
        Some(self.now)
    }
}
