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

impl Action {
    /// What it builds.
    pub fn sections(&self) -> &[Drawn] {
        if let Self::Build { sections } = self { sections } else { &[] }
    }

    /// The mileposts that it starts the train at or runs it to.
    pub fn path(&self) -> &[Point] {
        match self {
            Self::Start { at } => std::slice::from_ref(at),
            Self::Move { path } => path,
            _ => &[],
        }
    }
}

/// After a delivery a turn goes on, but only once the new card is known.
pub fn ends_in_delivery(actions: &[Action]) -> bool {
    matches!(actions.last(), Some(Action::Deliver { .. }))
}
