//! Amounts of the game's money.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

/// A whole number of millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Money(pub u64);

impl Money {
    pub const ZERO: Self = Self(0);
    /// The highest price or payoff that a file or an option may give.
    pub const MAX_PRICE: Self = Self(1_000_000);

    /// `self - other`, which may be negative.
    pub fn minus(self, other: Self) -> i64 {
        self.0 as i64 - other.0 as i64
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Why this amount cannot be a price, if it cannot.
    pub fn over_limit(self) -> Option<String> {
        (self > Self::MAX_PRICE).then(|| format!("{} is over the limit of 1,000,000 for a price", self.0))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${}M", self.0)
    }
}

impl std::ops::Add for Money {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl std::ops::AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.map(|amount| amount.0).sum())
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Whole;
        impl de::Visitor<'_> for Whole {
            type Value = Money;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a whole number, 0 or more")
            }
            fn visit_u64<E>(self, amount: u64) -> Result<Money, E> {
                Ok(Money(amount))
            }
        }
        deserializer.deserialize_u64(Whole)
    }
}
