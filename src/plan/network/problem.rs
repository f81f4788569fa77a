//! What the network searches are given, and the relaxed cost of a step.

use std::borrow::Cow;

use crate::board::PostId;
use crate::money::Money;
use crate::plan::cases::Case;
use crate::plan::graph::{Graph, Way};
use crate::plan::position::Position;
use crate::plan::task::Task;
use crate::plan::tree::{Solution, Tree};

/// One case of a task: a root, places to join, and the steps that may be used.
pub(in crate::plan) struct Problem<'a> {
    pub(super) position: &'a Position,
    pub(super) graph: Cow<'a, Graph>,
    /// The root's place, then the others. Any one milepost satisfies a place.
    pub(super) places: Vec<Vec<PostId>>,
    /// Major cities of which `wanted` more must be joined. The exact search cannot choose among them.
    pub(super) choices: Vec<Vec<PostId>>,
    pub(super) wanted: usize,
    pub(super) reached: Vec<bool>,
    pub(super) premiums: Vec<u32>,
    /// Sections may be drawn towards the root.
    pub(super) two_way: bool,
}

impl<'a> Problem<'a> {
    /// `None` if the case leaves too few major cities.
    pub fn new(task: &Task<'a>, case: &Case) -> Option<Self> {
        let Case { root, counted, undecided, .. } = case;
        let mut wanted = task.quota().saturating_sub(counted.len());
        if wanted > undecided.len() {
            return None;
        }
        let graph = case.graph(task.position.graph());
        let position = task.position;
        let areas =
            |cities: &[usize]| cities.iter().map(|&city| position.board().area(city).to_vec()).collect::<Vec<_>>();
        let mut places = vec![root.to_vec()];
        places.extend(task.places.iter().filter(|place| place.quota() == 0).map(|place| place.posts.clone()));
        places.extend(areas(counted));
        let mut choices = areas(undecided);
        if wanted == choices.len() {
            places.append(&mut choices);
            wanted = 0;
        } else if wanted == 0 {
            choices.clear();
        }
        // A place that takes in the whole of another is satisfied with it.
        places.iter_mut().for_each(|place| place.sort_unstable());
        for index in (1..places.len()).rev() {
            let is_within = |other: &Vec<PostId>| other.iter().all(|post| places[index].binary_search(post).is_ok());
            if places.iter().enumerate().any(|(other, place)| other != index && is_within(place)) {
                places.remove(index);
            }
        }
        let reached = task.reached(root[0]);
        let mut premiums: Vec<_> = graph.posts().map(|post| position.post_price(post).0 as u32).collect();
        // A meeting may fall on either side of a gate, so both sides count as the cheaper.
        for piece in position.pieces(&position.gates().flatten().collect::<Vec<_>>()) {
            let least = piece.iter().map(|&post| premiums[post]).min().unwrap_or(0);
            piece.into_iter().for_each(|post| premiums[post] = least);
        }
        let cheapest = premiums.iter().copied().min().unwrap_or(0);
        graph.posts().for_each(|post| premiums[post] = if reached[post] { 0 } else { premiums[post] - cheapest });
        Some(Self { position, graph, places, choices, wanted, reached, premiums, two_way: !task.one_way })
    }

    /// Whether it is still open which major cities to join.
    pub fn has_choices(&self) -> bool {
        self.wanted > 0
    }

    pub(super) fn root(&self) -> PostId {
        self.places[0][0]
    }

    /// The relaxed cost of a step away from the root, given what it costs to draw that way and the other.
    #[inline]
    pub(super) fn relaxed(&self, from: PostId, to: PostId, out: u32, back: u32) -> u32 {
        if self.two_way && back != Way::CLOSED { out.min(back + self.premiums[to] - self.premiums[from]) } else { out }
    }

    /// For each way, the relaxed cost of the step from its far end, in so many parts of a million.
    pub(super) fn costs_inward(&self, parts: u32) -> Vec<u32> {
        let mut costs = Vec::with_capacity(self.graph.all_ways().len());
        for post in self.graph.posts() {
            let inward = self.graph.ways(post).iter().map(|way| self.relaxed(way.to, post, way.back, way.out));
            costs.extend(inward.map(|cost| if cost == Way::CLOSED { cost } else { cost * parts }));
        }
        costs
    }

    /// A tree with its true cost, if it can be drawn at all.
    pub(super) fn priced(&self, tree: Tree) -> Option<Solution> {
        let cost = tree.directions(&self.graph, &self.reached, &[])?.cost;
        let start = tree.posts.iter().copied().find(|post| self.places[0].binary_search(post).is_ok())?;
        Some(Solution { tree, cost, start })
    }

    /// No tree costs more than this.
    pub fn dearest_tree(&self) -> Money {
        let dearest = self.graph.all_ways().iter().map(|way| way.out).filter(|&cost| cost != Way::CLOSED).max();
        Money(u64::from(dearest.unwrap_or(0)) * self.graph.post_count() as u64)
    }
}
