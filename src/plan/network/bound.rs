//! The lower bound on the relaxed costs.
//!
//! Around each place lie regions without the root, which any tree must enter. A *toll* is charged for each, and taken
//! off the cost of every step into it. The tolls add up to the bound, and what is left on a step, its *slack*, is what
//! a tree that uses it must cost beyond the bound. No step may be charged more than it costs.

use itertools::Itertools;

use super::ascent::{Regions, ascend};
use super::problem::Problem;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::memory::Claim;
use crate::money::Money;
use crate::plan::graph::{Graph, Way};

/// The tolls round each place but the root's.
#[derive(Clone)]
pub(in crate::plan) struct Tolls {
    pub(super) regions: Vec<Regions>,
    /// Tolls and slack are counted in this many parts of a million.
    pub(super) parts: u32,
}

pub(in crate::plan) struct Bound {
    /// For each way of the graph, the slack on the step from its far end to the milepost that lists it.
    pub(super) slack: Vec<u32>,
    pub tolls: Tolls,
    /// The tolls that every tree pays.
    paid: u64,
    _memory: Claim,
}

impl Tolls {
    /// The toll of each of a problem's choices.
    pub(super) fn of_choices(&self, problem: &Problem) -> impl Iterator<Item = u64> {
        let tolls = self.regions.iter().skip(problem.places.len() - 1).map(|regions| regions.toll);
        tolls.pad_using(problem.choices.len(), |_| 0)
    }

    /// What they leave of the cost of each step.
    fn slack(&self, problem: &Problem) -> Vec<u32> {
        let (graph, mut slack) = (&*problem.graph, problem.costs_inward(self.parts));
        let mut depth_at = vec![0; graph.post_count()];
        for regions in &self.regions {
            regions.depths().for_each(|(post, depth)| depth_at[post] = depth);
            for (post, depth) in regions.depths() {
                for way in graph.way_ids(post) {
                    if slack[way] != Way::CLOSED {
                        slack[way] -= depth.saturating_sub(depth_at[graph.all_ways()[way].to]) as u32;
                    }
                }
            }
            regions.depths().for_each(|(post, _)| depth_at[post] = 0);
        }
        slack
    }

    /// Both sets of regions as one nest for each place, which charges no step more than the two did.
    fn with(&self, more: &[Regions], post_count: usize) -> Self {
        let mut depth_at = vec![0; post_count];
        let merged = |(old, new): (&Regions, &Regions)| {
            let (toll, both) = (old.toll + new.toll, || old.depths().chain(new.depths()));
            both().for_each(|(post, depth)| depth_at[post] += depth);
            let depths = both().map(|(post, _)| (post, std::mem::take(&mut depth_at[post])));
            let members = depths.filter(|&(_, depth)| depth > 0).map(|(post, depth)| (post, toll - depth));
            Regions { toll, members: members.collect() }
        };
        Self { regions: self.regions.iter().zip(more).map(merged).collect(), parts: self.parts }
    }
}

impl Bound {
    /// `None` if some place cannot be joined at all.
    pub fn new(problem: &Problem, control: &Control) -> Result<Option<Self>, Stopped> {
        let mut slack = problem.costs_inward(1);
        let Some(regions) = ascend(problem, &mut slack, control)? else { return Ok(None) };
        Self::of(problem, Tolls { regions, parts: 1 }, slack, control).map(Some)
    }

    /// As [`Self::new`], going on from some tolls for the same places. They may come from a case with more steps open.
    pub fn from_tolls(problem: &Problem, tolls: &Tolls, control: &Control) -> Result<Option<Self>, Stopped> {
        let Some(more) = ascend(problem, &mut tolls.slack(problem), control)? else { return Ok(None) };
        let tolls = tolls.with(&more, problem.graph.post_count());
        let slack = tolls.slack(problem);
        Self::of(problem, tolls, slack, control).map(Some)
    }

    fn of(problem: &Problem, tolls: Tolls, slack: Vec<u32>, control: &Control) -> Result<Self, Stopped> {
        let (mut memory, members) = (control.claim_memory(), tolls.regions.iter().map(|regions| regions.members.len()));
        memory.grow_to(members.sum::<usize>() * size_of::<(PostId, u64)>())?;
        let of_places: u64 = tolls.regions.iter().take(problem.places.len() - 1).map(|regions| regions.toll).sum();
        let paid = of_places + tolls.of_choices(problem).k_smallest(problem.wanted).sum::<u64>();
        Ok(Self { slack, tolls, paid, _memory: memory })
    }

    /// The mileposts in any region.
    pub fn explored(&self, problem: &Problem) -> Vec<PostId> {
        let graph = &*problem.graph;
        let mut is_explored = vec![false; graph.post_count()];
        self.tolls.regions.iter().flat_map(|regions| &regions.members).for_each(|&(post, _)| is_explored[post] = true);
        graph.posts().filter(|&post| is_explored[post]).collect()
    }

    /// The slack on the step from `parent` to `child`, if it is open.
    pub(super) fn slack_on(&self, graph: &Graph, parent: PostId, child: PostId) -> Option<u32> {
        let way = graph.way_ids(child).find(|&way| graph.all_ways()[way].to == parent)?;
        Some(self.slack[way]).filter(|&slack| slack != Way::CLOSED)
    }

    /// Rounded up, since every tree costs whole millions.
    pub fn total(&self) -> Money {
        Money(self.paid.div_ceil(self.tolls.parts.into()))
    }

    /// How many parts a cost is above the bound. It must not be under [`Self::total`].
    pub(super) fn gap_to(&self, cost: Money) -> u64 {
        cost.0 * u64::from(self.tolls.parts) - self.paid
    }

    pub fn is_above(&self, other: &Self) -> bool {
        self.paid * u64::from(other.tolls.parts) > other.paid * u64::from(self.tolls.parts)
    }
}
