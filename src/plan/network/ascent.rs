//! Wong's dual ascent, which charges [the bound's](super::bound) tolls greedily.
//!
//! A region starts as one place. It is charged as much as the cheapest step into it can bear, and then grows across the
//! steps that have become free, until it takes in the root.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::place_set::PlaceSet;
use super::problem::Problem;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::graph::Way;

/// The regions may list this many mileposts between them, about 130 MB. The ascent is valid wherever it stops.
const MAX_MEMBERS: usize = 8_000_000;

/// The nested regions round one place.
#[derive(Clone, Default)]
pub(super) struct Regions {
    /// Of them all.
    pub toll: u64,
    /// Each milepost, with the toll of the regions that leave it out.
    pub members: Vec<(PostId, u64)>,
}

impl Regions {
    /// Each milepost that some toll is charged round, with the toll of the regions that hold it.
    pub fn depths(&self) -> impl Iterator<Item = (PostId, u64)> {
        self.members.iter().filter(|&&(_, before)| before < self.toll).map(|&(post, before)| (post, self.toll - before))
    }
}

/// Charges what `slack` can bear, and takes it off. `None` if some place cannot be joined at all.
pub(super) fn ascend(problem: &Problem, slack: &mut [u32], control: &Control) -> Result<Option<Vec<Regions>>, Stopped> {
    let places: Vec<_> = problem.places[1..].iter().chain(&problem.choices).take(PlaceSet::CAPACITY).collect();
    let is_choice = |index: usize| index >= problem.places.len() - 1;
    let mut ascent = Ascent {
        problem,
        inside: vec![PlaceSet::default(); problem.graph.post_count()],
        slack,
        regions: vec![Regions::default(); places.len()],
        borders: vec![Vec::new(); places.len()],
        members: 0,
    };
    for (index, place) in places.iter().enumerate() {
        place.iter().for_each(|&post| ascent.take_in(index, post));
    }
    let mut growing = (0..places.len()).map(PlaceSet::of).fold(PlaceSet::default(), PlaceSet::union);
    let mut turns: BinaryHeap<_> = (0..places.len()).map(|index| Reverse((Rank::default(), index))).collect();
    // Once enough choices have been joined to the root, a higher toll on the others is paid by no tree.
    // Those that there is no room for have no toll, and count as joined.
    let mut choices_joined = (problem.places.len() - 1 + problem.choices.len()) - places.len();
    let mut memory = control.claim_memory();
    while let Some(Reverse((_, index))) = turns.pop().filter(|_| ascent.members < MAX_MEMBERS) {
        control.may_improve()?;
        memory.grow_to(ascent.members * size_of::<(PostId, u64)>())?;
        let toll = ascent.spread(index);
        let holds = |other: usize| places[other].iter().all(|&post| ascent.inside[post].holds(index));
        let others = growing.without(PlaceSet::of(index));
        // A region that holds another place leaves the growing to that place's smaller region.
        let is_joined =
            ascent.inside[problem.root()].holds(index) || others.iter().filter(|&other| !is_choice(other)).any(holds);
        if is_joined || is_choice(index) && (toll.is_none() || choices_joined >= problem.wanted) {
            (growing, ascent.borders[index]) = (others, Vec::new());
            choices_joined += usize::from(is_joined && is_choice(index));
            continue;
        }
        let (Some(toll), border) = (toll, &ascent.borders[index]) else { return Ok(None) };
        let rank = |regions: &Regions| Rank {
            toll_of_choice: if is_choice(index) { regions.toll } else { 0 },
            border: border.len(),
        };
        if turns.peek().is_none_or(|next| rank(&ascent.regions[index]) <= next.0.0) {
            ascent.regions[index].toll += u64::from(toll);
            border.iter().for_each(|&way| ascent.slack[way as usize] -= toll);
        }
        turns.push(Reverse((rank(&ascent.regions[index]), index)));
    }
    Ok(Some(ascent.regions))
}

/// The region with the lowest rank is charged next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Only the lowest tolls of the choices count, so they rise together.
    toll_of_choice: u64,
    /// A short border uses up the least slack for its toll.
    border: usize,
}

struct Ascent<'a> {
    problem: &'a Problem<'a>,
    /// The regions that each milepost is in.
    inside: Vec<PlaceSet>,
    slack: &'a mut [u32],
    regions: Vec<Regions>,
    /// For each place, the ways that lead into its region, and some that no longer do.
    borders: Vec<Vec<u32>>,
    members: usize,
}

impl Ascent<'_> {
    fn take_in(&mut self, index: usize, post: PostId) {
        self.inside[post] = self.inside[post].union(PlaceSet::of(index));
        self.members += 1;
        let (graph, regions) = (&self.problem.graph, &mut self.regions[index]);
        regions.members.push((post, regions.toll));
        let leads_in =
            |&way: &usize| self.slack[way] != Way::CLOSED && !self.inside[graph.all_ways()[way].to].holds(index);
        self.borders[index].extend(graph.way_ids(post).filter(leads_in).map(|way| way as u32));
    }

    /// Grows a region across every step without slack, and returns the least slack on its new border.
    fn spread(&mut self, index: usize) -> Option<u32> {
        let ways = self.problem.graph.all_ways();
        let mut next = 0;
        while let Some(&way) = self.borders[index].get(next) {
            let outside = ways[way as usize].to;
            if self.slack[way as usize] == 0 && !self.inside[outside].holds(index) {
                self.take_in(index, outside);
                // Nothing more can be charged, and flooding the rest of the board would take long.
                if outside == self.problem.root() {
                    return None;
                }
            }
            next += 1;
        }
        self.borders[index].retain(|&way| !self.inside[ways[way as usize].to].holds(index));
        self.borders[index].iter().map(|&way| self.slack[way as usize]).min()
    }
}
