//! The event cards that are in force, as they are saved.

use serde::{Deserialize, Serialize};

use crate::grid::Edge;
use crate::json::is_default;
use crate::keywords::keywords;

pub const MAX_EVENTS: usize = 20;
pub const MAX_EVENT_TURNS: u32 = 9;
/// The most mileposts that an area reaches from its city or coast.
pub const MAX_REACH: u32 = 99;

keywords! {
    /// The events that last. A derailment or a tax is over at once, and is not saved.
    EventKind { Flood = "flood", Snow = "snow", Fog = "fog", Gale = "gale", Strike = "strike" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub kind: EventKind,
    /// The rounds that it still lasts, this one included.
    #[serde(default = "one")]
    pub turns: u32,
    /// Of a flood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub river: Option<String>,
    /// The bridges that a flood has erased.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub washed_out: Vec<Bridge>,
    /// Of any other kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// It strikes everywhere but in the area.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outside: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stops_building: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub closes_mountains: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub closes_ferries: bool,
}

fn one() -> u32 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bridge {
    pub owner: String,
    pub section: Edge,
}

/// The mileposts within so many of a place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub within: u32,
    pub of: AreaOrigin,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AreaOrigin {
    City(String),
    /// Every coast of the board.
    Coast,
    /// The shortest stretch of coast from near one city to near another.
    CoastBetween([String; 2]),
}

impl Event {
    fn new(kind: EventKind) -> Self {
        Self {
            kind,
            turns: 1,
            river: None,
            washed_out: Vec::new(),
            area: None,
            outside: false,
            stops_building: false,
            closes_mountains: false,
            closes_ferries: false,
        }
    }

    pub fn flood(river: impl Into<String>) -> Self {
        Self { river: Some(river.into()), ..Self::new(EventKind::Flood) }
    }

    pub fn in_area(kind: EventKind, area: Area) -> Self {
        Self { area: Some(area), ..Self::new(kind) }
    }

    /// What is wrong with it, whatever the board.
    pub(super) fn fault(&self) -> Option<String> {
        let is_flood = self.kind == EventKind::Flood;
        if !(1..=MAX_EVENT_TURNS).contains(&self.turns) {
            Some(format!("turns must be from 1 to {MAX_EVENT_TURNS}"))
        } else if self.river.is_some() != is_flood || self.area.is_some() == is_flood {
            Some("a flood has a river, and every other kind has an area".into())
        } else if self.area.as_ref().is_some_and(|area| area.within > MAX_REACH) {
            Some(format!("the area is over the limit of {MAX_REACH} mileposts"))
        } else {
            None
        }
    }
}

impl AreaOrigin {
    pub fn cities_mut(&mut self) -> &mut [String] {
        match self {
            Self::City(city) => std::slice::from_mut(city),
            Self::Coast => &mut [],
            Self::CoastBetween(cities) => cities,
        }
    }
}
