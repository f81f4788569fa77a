//! What a player can do in a turn.

use serde::{Deserialize, Serialize};

use crate::grid::{Edge, Point};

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

/// A section in the direction of drawing.
#[derive(Clone, Copy, Debug, PartialEq, serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
pub struct Drawn {
    pub from: Point,
    pub to: Point,
}

impl Drawn {
    pub fn edge(self) -> Edge {
        Edge::new(self.from, self.to)
    }
}

impl std::fmt::Display for Drawn {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}

impl std::str::FromStr for Drawn {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let ends = text.split_once(' ').and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
        let (from, to) = ends.ok_or_else(|| format!("\"{text}\" is not two mileposts"))?;
        Ok(Self { from, to })
    }
}
