//! A plan, itemized: every step in travel order, with its price, its direction of drawing and its turn.

use itertools::Itertools;

use super::price::{Price, StepKind};
use super::question::Stop;
use crate::board::{Board, PostId};
use crate::grid::{Drawn, Edge, Heading, Point};
use crate::money::Money;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub total: Money,
    /// No plan for these stops is cheaper. One that is not proven is still legal.
    pub proven: bool,
    /// No plan for these stops costs less than this.
    pub lower_bound: Money,
    /// It is a sketch or an alternative, and never set out to be the cheapest.
    pub is_picked: bool,
    /// The milepost of the first stop that was taken as reached.
    pub assumed_start: Option<Point>,
    pub legal_opening: Option<LegalOpening>,
    pub outward_saving: Option<Saving>,
    /// What the stops cost once the events are over, if that is less.
    pub after_events: Option<Money>,
    /// `None` on a board without `turn_budget`.
    pub turns: Option<u32>,
    /// It is the limit on sections out of major cities, and not money, that costs a turn.
    pub starts_cost_a_turn: bool,
    pub stops: Vec<Visit>,
    /// The major cities that `majors:N` did without, as indices into the board's cities.
    pub left_out: Vec<usize>,
    pub search: SearchWork,
    pub branches: Vec<Branch>,
    pub steps: Vec<Step>,
}

/// The same stops joined to a major city, where a game's first track must start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LegalOpening {
    Costs {
        total: Money,
        proven: bool,
    },
    /// A limit ended the search before it found one.
    Undecided,
}

/// What drawing from more than one start saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Saving {
    pub saved: Money,
    /// Measured against this same track drawn one way, and not against the cheapest one-way plan.
    pub same_track: bool,
}

/// Where a plan satisfies a stop. `majors:N` has one for each city.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub stop: Stop,
    pub at: Point,
    /// An index into the board's cities.
    pub city: Option<usize>,
    /// The rules added this stop to those asked for.
    pub added: bool,
}

/// What a train knows a stop as. Two stops that are met in one city are one station.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Station {
    City(usize),
    Post(Point),
    MyTrack,
}

/// How the search went.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchWork {
    pub cheapest_step: f64,
    /// The mileposts that the search between two stops stepped on from; for more, those that the bound looked at.
    pub explored: Vec<Point>,
}

/// A run of the ledger that a train travels without turning back.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub from: Point,
    pub to: Point,
    pub steps: usize,
    pub subtotal: Money,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The direction of drawing; for a free step, of travel.
    pub from: Point,
    pub to: Point,
    pub heading: Heading,
    pub kind: StepKind,
    pub order: Option<usize>,
    pub turn: Option<u32>,
    /// From 1.
    pub branch: usize,
    /// The parts of `cost`.
    pub price: Price,
    pub cost: Money,
    pub running_total: Money,
    /// It is drawn against the direction of travel.
    pub drawn_back: bool,
    /// It ends on track that is already there.
    pub meets: bool,
}

impl Step {
    pub fn drawn(&self) -> Drawn {
        Drawn { from: self.from, to: self.to }
    }

    pub fn edge(&self) -> Edge {
        Edge::new(self.from, self.to)
    }
}

impl Visit {
    pub fn station(&self) -> Station {
        match (&self.stop, self.city) {
            (Stop::MyTrack, _) => Station::MyTrack,
            (Stop::Post(_), _) | (_, None) => Station::Post(self.at),
            (_, Some(city)) => Station::City(city),
        }
    }

    /// The middle of the city visited, or else the milepost.
    pub fn centre(&self, board: &Board) -> Point {
        match self.station() {
            Station::City(city) => board.cities()[city].at,
            Station::Post(_) | Station::MyTrack => self.at,
        }
    }

    /// The mileposts at which a train has arrived here.
    pub(crate) fn arrival(&self, board: &Board) -> Vec<PostId> {
        match self.station() {
            Station::City(city) => board.area(city).to_vec(),
            Station::Post(_) | Station::MyTrack => board.post(self.at).into_iter().collect(),
        }
    }
}

impl Plan {
    /// The stops that a train would travel between, each once.
    pub fn stations(&self) -> Vec<&Visit> {
        self.stops.iter().filter(|visit| !visit.added).unique_by(|visit| visit.station()).collect()
    }

    /// Marks track that was picked and not searched for. `lower_bound` is what is known of the cheapest plan.
    pub(crate) fn picked(self, lower_bound: Money) -> Self {
        Self { is_picked: true, proven: self.total <= lower_bound, lower_bound, ..self }
    }

    /// The sections, in the order of drawing.
    pub fn sections(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.kind == StepKind::Build).sorted_by_key(|step| step.order)
    }

    /// The sections as a game lists them.
    pub fn new_track(&self) -> impl Iterator<Item = Edge> {
        self.sections().map(Step::edge)
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.steps.iter().map(Step::edge)
    }

    /// Every milepost of the plan, some more than once.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.steps.iter().flat_map(|step| [step.from, step.to]).chain(self.stops.iter().map(|visit| visit.at))
    }

    /// The steps as mileposts of the board that the plan was made on.
    pub(crate) fn posts<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = [PostId; 2]> + 'a {
        self.steps.iter().filter_map(|step| Some([board.post(step.from)?, board.post(step.to)?]))
    }
}
