//! How the searches rank lines: by cost, and then by steps.

use crate::money::Money;

/// A cost and a number of steps, which compare in that order. They share one word, so that it is one comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(u64);

impl Length {
    /// Enough for two states of a million mileposts, and leaves enough for a million of the dearest sections.
    const STEP_BITS: u32 = 21;
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(u64::MAX);

    /// Before any step.
    pub(super) fn of_cost(cost: u32) -> Self {
        Self(u64::from(cost) << Self::STEP_BITS)
    }

    #[inline]
    pub fn after_step(self, cost: u32) -> Self {
        Self(self.0 + (u64::from(cost) << Self::STEP_BITS) + 1)
    }

    /// As [`Self::after_step`], for any cost. A length that cannot be held is [`Self::NEVER`].
    #[inline]
    pub(super) fn after_any_step(self, cost: u64) -> Self {
        Self(self.0.saturating_add(cost.saturating_mul(1 << Self::STEP_BITS)).saturating_add(1))
    }

    #[inline]
    pub fn cost(self) -> Money {
        Money(self.0 >> Self::STEP_BITS)
    }

    pub fn steps(self) -> usize {
        (self.0 & ((1 << Self::STEP_BITS) - 1)) as usize
    }
}
