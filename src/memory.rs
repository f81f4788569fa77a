//! The memory that a job's searches may take between them, however many run at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// With the largest board and the searches' tables for each milepost, this keeps a process under 1 GB.
const MAX_BYTES: usize = 420 << 20;

/// The bytes in use. Its copies share one count.
#[derive(Clone, Debug, Default)]
pub struct Allowance(Arc<AtomicUsize>);

/// One search's part of an [`Allowance`], which is given back when this is dropped.
#[derive(Debug)]
pub struct Claim {
    allowance: Allowance,
    bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutOfMemory;

impl Allowance {
    /// A claim to nothing, as yet.
    pub fn claim(&self) -> Claim {
        Claim { allowance: self.clone(), bytes: 0 }
    }
}

impl Claim {
    /// Raises the claim to `bytes` in all, and fails if the job then has too much.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        let more = bytes.saturating_sub(self.bytes);
        self.bytes += more;
        let in_use = self.allowance.0.fetch_add(more, Ordering::Relaxed) + more;
        if in_use > MAX_BYTES { Err(OutOfMemory) } else { Ok(()) }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.allowance.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_share_one_allowance_and_give_back_what_they_took() {
        let allowance = Allowance::default();
        let (mut first, mut second) = (allowance.claim(), allowance.claim());
        assert_eq!(first.grow_to(MAX_BYTES - 10), Ok(()));
        assert_eq!(second.grow_to(11), Err(OutOfMemory));
        drop(first);
        assert_eq!(second.grow_to(MAX_BYTES), Ok(()));
    }
}
