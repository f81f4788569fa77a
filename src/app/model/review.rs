//! The walk over a traced or imported board, with one question at each step.

use itertools::Itertools;

use crate::board::Draft;
use crate::edit;
use crate::grid::{Edge, Point};

/// A step holds places and no indices, since the answers change the draft's lists.
#[derive(Clone, Debug, PartialEq)]
pub enum ReviewStep {
    /// A reading that the tracing is not sure of.
    Doubt(Point),
    City(Point),
    Strait(Vec<Edge>),
    River(Vec<Edge>),
}

impl ReviewStep {
    /// From the top left, each time to the nearest that is left.
    pub fn of_cities(draft: &Draft) -> Vec<Self> {
        let (mut left, mut here, mut steps) =
            (draft.cities.iter().map(|city| city.at).collect_vec(), Point::ZERO, Vec::new());
        while let Some(nearest) = left.iter().position_min_by_key(|at| draft.grid.distance(here, *at)) {
            here = left.remove(nearest);
            steps.push(Self::City(here));
        }
        steps
    }

    /// The straits, and then the rivers from fork to fork.
    pub fn of_waters(draft: &Draft) -> Vec<Self> {
        let (rivers, others): (Vec<_>, Vec<_>) = draft.waters.iter().partition(|water| water.is_river());
        let straits = others.into_iter().flat_map(|water| edit::stretches(draft.grid, &water.edges)).map(Self::Strait);
        let reaches = rivers.into_iter().flat_map(|water| edit::reaches(draft.grid, &water.edges)).map(Self::River);
        straits.chain(reaches).collect()
    }

    pub fn edges(&self) -> &[Edge] {
        match self {
            Self::Doubt(_) | Self::City(_) => &[],
            Self::Strait(edges) | Self::River(edges) => edges,
        }
    }

    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Doubt(at) | Self::City(at) => vec![*at],
            Self::Strait(edges) | Self::River(edges) => edges.iter().flat_map(|edge| edge.ends()).collect(),
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
