//! The lower bound: Wong's dual ascent on the relaxed costs.
//!
//! Around each place lies a region without the root, which any tree must enter. A *toll* is charged for that and
//! taken off the cost of every step into the region, as much as the cheapest of them can bear. The region then
//! grows across the steps that have become free, until it takes in the root. The tolls add up to the bound, and
//! what is left on a step, its *slack*, is what a tree that uses it must cost beyond the bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::place_set::PlaceSet;
use super::problem::Problem;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::memory::Claim;
use crate::money::Money;
use crate::plan::graph::{Graph, Way};

/// The regions may list this many mileposts between them, about 130 MB. The ascent is valid wherever it stops.
const MAX_MEMBERS: usize = 8_000_000;

pub(in crate::plan) struct Bound {
    /// For each way of the graph, the slack on the step from its far end to the milepost that lists it.
    slack: Vec<u32>,
    pub(super) regions: Vec<Region>,
    /// The mileposts in any region.
    pub explored: Vec<PostId>,
    _memory: Claim,
}

#[derive(Default)]
pub(super) struct Region {
    pub toll: u64,
    /// Each milepost, with the toll that had been charged before it was taken in.
    pub members: Vec<(PostId, u64)>,
    /// The ways that lead in, and some that no longer do.
    border: Vec<u32>,
}

impl Bound {
    /// `None` if some place cannot be joined at all.
    pub fn new(problem: &Problem, control: &Control) -> Result<Option<Self>, Stopped> {
        let graph = &*problem.graph;
        let inward = |post| graph.ways(post).iter().map(move |way| problem.relaxed(way.to, post, way.back, way.out));
        let mut slack = Vec::with_capacity(graph.all_ways().len());
        graph.posts().for_each(|post| slack.extend(inward(post)));
        // To want some of the choices is to want one of any so many that the rest are too few.
        let spare = problem.choices.len() - problem.wanted;
        let one_of_each = problem.choices.chunks_exact(spare + 1).map(|choices| choices.concat());
        let places: Vec<_> = problem.places[1..].iter().cloned().chain(one_of_each).take(PlaceSet::CAPACITY).collect();
        let mut ascent = Ascent { problem, inside: vec![PlaceSet::default(); graph.post_count()], slack, members: 0 };
        let mut regions: Vec<_> = places.iter().map(|_| Region::default()).collect();
        for (index, place) in places.iter().enumerate() {
            place.iter().for_each(|&post| ascent.take_in(&mut regions[index], index, post));
        }
        let mut is_growing = vec![true; places.len()];
        // The region with the shortest border goes next: it uses up the least slack for its toll.
        let mut turns: BinaryHeap<_> = (0..places.len()).map(|index| Reverse((0, index))).collect();
        let mut memory = control.claim_memory();
        while let Some(Reverse((_, index))) = turns.pop().filter(|_| ascent.members < MAX_MEMBERS) {
            control.may_improve()?;
            memory.grow_to(ascent.members * size_of::<(PostId, u64)>())?;
            let region = &mut regions[index];
            let toll = ascent.spread(region, index);
            let holds = |other: usize| places[other].iter().all(|&post| ascent.inside[post].holds(index));
            // A region that holds another place leaves the growing to that place's smaller region.
            if ascent.inside[problem.root()].holds(index)
                || (0..places.len()).any(|other| other != index && is_growing[other] && holds(other))
            {
                is_growing[index] = false;
                region.border = Vec::new();
                continue;
            }
            let Some(toll) = toll else { return Ok(None) };
            if turns.peek().is_none_or(|next| region.border.len() <= next.0.0) {
                region.toll += u64::from(toll);
                region.border.iter().for_each(|&way| ascent.slack[way as usize] -= toll);
            }
            turns.push(Reverse((region.border.len(), index)));
        }
        let explored = graph.posts().filter(|&post| !ascent.inside[post].is_empty()).collect();
        Ok(Some(Self { slack: ascent.slack, regions, explored, _memory: memory }))
    }

    /// The slack on the step from `parent` to `child`, if it is open.
    pub(super) fn slack_on(&self, graph: &Graph, parent: PostId, child: PostId) -> Option<u32> {
        let way = graph.way_ids(child).find(|&way| graph.all_ways()[way].to == parent)?;
        Some(self.slack[way]).filter(|&slack| slack != Way::CLOSED)
    }

    pub fn total(&self) -> Money {
        Money(self.regions.iter().map(|region| region.toll).sum())
    }
}

struct Ascent<'a> {
    problem: &'a Problem<'a>,
    /// The regions that each milepost is in.
    inside: Vec<PlaceSet>,
    slack: Vec<u32>,
    members: usize,
}

impl Ascent<'_> {
    fn take_in(&mut self, region: &mut Region, index: usize, post: PostId) {
        self.inside[post] = self.inside[post].union(PlaceSet::of(index));
        self.members += 1;
        region.members.push((post, region.toll));
        let graph = &self.problem.graph;
        let leads_in =
            |&way: &usize| self.slack[way] != Way::CLOSED && !self.inside[graph.all_ways()[way].to].holds(index);
        region.border.extend(graph.way_ids(post).filter(leads_in).map(|way| way as u32));
    }

    /// Grows a region across every step without slack, and returns the least slack on its new border.
    fn spread(&mut self, region: &mut Region, index: usize) -> Option<u32> {
        let ways = self.problem.graph.all_ways();
        let mut next = 0;
        while let Some(&way) = region.border.get(next) {
            let outside = ways[way as usize].to;
            if self.slack[way as usize] == 0 && !self.inside[outside].holds(index) {
                self.take_in(region, index, outside);
            }
            next += 1;
        }
        region.border.retain(|&way| !self.inside[ways[way as usize].to].holds(index));
        region.border.iter().map(|&way| self.slack[way as usize]).min()
    }
}
