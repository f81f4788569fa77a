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

    /// Cash as it is typed over this amount: "27" or "8+19" takes its place, and "+19" or "-4" changes it.
    pub fn retyped(self, typed: &str) -> Result<Self, String> {
        let unreadable = || format!("\"{}\" is not an amount; type 27, +19, -4 or 8+19", typed.trim());
        let sum = typed.trim().replace('−', "-").replace('-', "+-");
        let (mut total, terms) = match sum.strip_prefix('+') {
            Some(terms) => (i128::from(self.0), terms),
            None => (0, sum.as_str()),
        };
        for term in terms.split('+') {
            let (sign, amount) = term.strip_prefix('-').map_or((1, term), |amount| (-1, amount));
            let digits = amount.trim().trim_start_matches('$').trim_end_matches(['M', 'm']).trim();
            total += sign * i128::from(digits.parse::<u64>().map_err(|_| unreadable())?);
        }
        match u64::try_from(total) {
            Ok(cash) if cash <= Self::MAX_PRICE.0 => Ok(Self(cash)),
            _ if total < 0 => Err(format!("that would leave {total}, and there is no credit")),
            _ => Err(format!("{total} is over the limit of 1,000,000")),
        }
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

#[cfg(test)]
mod tests {
    use super::Money;

    #[test]
    fn cash_is_typed_whole_or_as_a_change() {
        for (typed, cash) in [("27", 27), ("+19", 27), ("8+19", 27), (" - 4", 4), ("$8M + 19 − 4", 23), ("+1-9", 0)] {
            assert_eq!(Money(8).retyped(typed), Ok(Money(cash)), "{typed}");
        }
        for (typed, cause) in
            [("-9", "no credit"), ("1 9", "not an amount"), ("8+", "not an amount"), ("2000000", "limit")]
        {
            assert!(Money(8).retyped(typed).unwrap_err().contains(cause), "{typed}");
        }
    }
}
