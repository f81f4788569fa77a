//! What a player can do in a turn.

use serde::{Deserialize, Serialize};

use crate::grid::{Drawn, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Start {
        at: Point,
    },
    /// `path` has the mileposts entered.
    Move {
        path: Vec<Point>,
    },
    PickUp {
        load: String,
    },
    Drop {
        load: String,
    },
    /// `card` counts from 1.
    Deliver {
        load: String,
        card: usize,
    },
    Build {
        sections: Vec<Drawn>,
    },
    Upgrade {
        to: String,
    },
    Discard,
}
