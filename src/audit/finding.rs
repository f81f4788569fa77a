//! What `check` can find.

use crate::board::Fault;
use crate::grid::{Edge, Point};
use crate::keywords::keywords;
use crate::money::Money;

keywords! {
    /// A note may be intended, and the board can mark it as accepted.
    Severity { Error = "error", Note = "note", Accepted = "accepted" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub problem: Problem,
    pub severity: Severity,
    pub at: Vec<Point>,
}

/// Things go by name here, since a draft with faults has no ids.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Invalid(Fault),
    /// With `turn_budget` if it is only sections dearer than that which lead there.
    Unreachable {
        city: String,
        turn_budget: Option<Money>,
    },
    /// One dry edge between two loose ends of a water.
    Gap {
        water: String,
        edge: Edge,
    },
    Unsupplied {
        load: String,
    },
    Unwinnable {
        wanted: u32,
        majors: usize,
    },
    Island {
        at: Point,
        posts: usize,
    },
    StrayWater {
        waters: Vec<String>,
        edge: Edge,
        cause: Stray,
    },
    ShortMajor {
        city: String,
        posts: usize,
        whole: usize,
    },
    FewWays {
        city: String,
        allowed: usize,
        ways: usize,
    },
    Undemanded {
        load: String,
    },
    TooDear {
        price: String,
        cost: Money,
        sections: usize,
    },
    UnusedPrice {
        price: String,
    },
}

/// Why water on an edge does no good.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stray {
    OnNoStep,
    UnderLink,
    OnBarrier,
    Shared,
    Alone,
}

impl Problem {
    pub(super) fn found_at(self, at: impl IntoIterator<Item = Point>) -> Finding {
        let is_error = matches!(
            self,
            Self::Invalid(_)
                | Self::Unreachable { .. }
                | Self::Gap { .. }
                | Self::Unsupplied { .. }
                | Self::Unwinnable { .. }
        );
        let severity = if is_error { Severity::Error } else { Severity::Note };
        Finding { problem: self, severity, at: at.into_iter().collect() }
    }

    /// Its kind and what it is about, as a board's `accepted` lists it.
    pub fn key(&self) -> String {
        match self {
            Self::Invalid(_) => "invalid".into(),
            Self::Unreachable { city, .. } => format!("unreachable {city}"),
            Self::Gap { edge, .. } => format!("gap {edge}"),
            Self::Unsupplied { load } => format!("unsupplied {load}"),
            Self::Unwinnable { .. } => "unwinnable".into(),
            Self::Island { at, .. } => format!("island {at}"),
            Self::StrayWater { edge, .. } => format!("stray-water {edge}"),
            Self::ShortMajor { city, .. } => format!("short-major {city}"),
            Self::FewWays { city, .. } => format!("few-ways {city}"),
            Self::Undemanded { load } => format!("undemanded {load}"),
            Self::TooDear { price, cost, .. } => format!("too-dear {price} {}", cost.0),
            Self::UnusedPrice { price } => format!("unused-price {price}"),
        }
    }
}
