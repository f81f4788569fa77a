//! A board's rules as they are saved, and what applies where one is left out.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::is_default;
use crate::money::Money;

/// A limit that is left out does not apply. Any other rule that is left out is as in the series.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The most that one turn may spend on track.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_budget: Option<Money>,
    /// Track may start at any major city, with this many sections out of them in a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub major_city_starts: Option<u32>,
    /// The most sections that one player may have at a small or medium city.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub city_sections: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub players_allowed: PlayersAllowed,
    /// How many major cities the winner must join.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub majors_to_win: Option<u32>,
    /// What a turn on one rival's track costs; 4 without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track_fee: Option<Money>,
    /// Mileposts a turn, for a player who names no kind of train.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub train_speed: Option<u32>,
    /// What each player starts with; 50 without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_cash: Option<Money>,
    /// The rounds at the start that are for building only; 2 without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening_turns: Option<u32>,
    /// What the winner must have; 250 without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cash_to_win: Option<Money>,
    /// What a train of the next level costs; 20 without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrade_price: Option<Money>,
    /// Whether the far port is the first milepost of a train's turn; true without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ferry_landing_counts: Option<bool>,
    /// The kinds of train. Players start with the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trains: Option<Vec<TrainKind>>,
}

/// How many players may build to a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayersAllowed {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub small: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub medium: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ferry: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrainKind {
    pub name: String,
    /// An upgrade gives any train of the next level.
    pub level: u32,
    /// Mileposts a turn.
    pub speed: u32,
    /// How many loads it carries.
    pub loads: u32,
}

impl TrainKind {
    pub fn is_upgrade_from(&self, old: &Self) -> bool {
        self.level.checked_sub(1) == Some(old.level)
    }
}

static SERIES_TRAINS: LazyLock<Vec<TrainKind>> = LazyLock::new(|| {
    let train = |name: &str, level, speed, loads| TrainKind { name: name.into(), level, speed, loads };
    vec![
        train("Freight", 1, 9, 2),
        train("Fast Freight", 2, 12, 2),
        train("Heavy Freight", 2, 9, 3),
        train("Superfreight", 3, 12, 3),
    ]
});

impl Rules {
    /// The sections that a turn may draw out of major cities, where track may start there.
    pub fn starts_per_turn(&self) -> Option<u32> {
        self.major_city_starts.filter(|&starts| starts > 0)
    }

    pub fn track_fee(&self) -> Money {
        self.track_fee.unwrap_or(Money(4))
    }

    pub fn start_cash(&self) -> Money {
        self.start_cash.unwrap_or(Money(50))
    }

    pub fn opening_turns(&self) -> u32 {
        self.opening_turns.unwrap_or(2)
    }

    pub fn cash_to_win(&self) -> Money {
        self.cash_to_win.unwrap_or(Money(250))
    }

    pub fn upgrade_price(&self) -> Money {
        self.upgrade_price.unwrap_or(Money(20))
    }

    pub fn ferry_landing_counts(&self) -> bool {
        self.ferry_landing_counts.unwrap_or(true)
    }

    /// The train of a player who names no kind.
    pub fn first_train(&self) -> TrainKind {
        let first = &self.trains()[0];
        TrainKind { speed: self.train_speed.unwrap_or(first.speed), ..first.clone() }
    }

    pub fn trains(&self) -> &[TrainKind] {
        self.trains.as_deref().unwrap_or(&SERIES_TRAINS)
    }
}
