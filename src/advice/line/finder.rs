//! The train's best line from one place to another, weighing money against time.

use super::planned::{Hop, Planned, Toll};
use super::rails::{RailKind, Rails};
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::{Found, Position, Search};
use crate::play::{self, Stride};
use itertools::Itertools;

/// The search counts in whole numbers: this many to a milepost and a unit of money together.
const RESOLUTION: f64 = 16.0;
const STEPS_BETWEEN_CHECKS: usize = 1024;

/// What each part of a line is worth, in money.
#[derive(Clone, Copy)]
pub struct Weights {
    /// For each unit that new track costs.
    pub track: f64,
    /// The same, for track that the winning network needs anyway.
    pub network_track: f64,
    /// For each unit of the fees that are paid to rivals.
    pub fee: f64,
    /// With `None` the line is only to be built, and no train need be able to run it.
    pub milepost: Option<f64>,
}

impl Weights {
    pub const MONEY_ALONE: Self = Self { track: 1.0, network_track: 1.0, fee: 1.0, milepost: None };
    /// For a player who is short of money: time only breaks ties.
    pub const THRIFTY: Self = Self { milepost: Some(0.07), ..Self::MONEY_ALONE };
}

/// [`Weights`] in the search's whole numbers.
struct Scores {
    is_for_train: bool,
    milepost: u64,
    crossing: u64,
    track: u64,
    network_track: u64,
    fee: u64,
    rent: u64,
}

/// Where a line sets out.
#[derive(Clone, Copy)]
pub struct Outset<'a> {
    pub posts: &'a [PostId],
    /// The milepost that the train cannot go back to before it has turned round.
    pub behind: Option<PostId>,
    /// Track may be drawn from here, whether or not any reaches it yet.
    pub is_assumed: bool,
}

/// A node of the search: a milepost, and how the train stands there.
#[derive(Clone, Copy)]
struct Node {
    post: PostId,
    is_stranded: bool,
    /// The train has not yet been anywhere that it could turn round.
    is_facing: bool,
}

/// Numbers the nodes so that the commonest kind, neither stranded nor facing, lie together in memory.
#[derive(Clone, Copy)]
struct Numbering {
    posts: u32,
}

impl Numbering {
    const KINDS: u32 = 4;

    #[inline]
    fn number(self, node: Node) -> u32 {
        node.post.0 + self.posts * (2 * u32::from(node.is_facing) + u32::from(node.is_stranded))
    }

    /// The node that is neither stranded nor facing. A train can do as much from there as from any other.
    #[inline]
    fn at_ease(self, post: PostId) -> u32 {
        post.0
    }

    #[inline]
    fn node(self, number: u32) -> Node {
        if number < self.posts {
            return Node { post: PostId(number), is_facing: false, is_stranded: false };
        }
        let kind = number / self.posts;
        Node { post: PostId(number % self.posts), is_facing: kind >= 2, is_stranded: kind % 2 == 1 }
    }
}

/// The steps from each node under one set of weights, worked out once for many sweeps. The train may set out in any
/// direction.
pub struct StepTable {
    first: Vec<u32>,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    next: u32,
    score: u32,
    rail: u32,
}

/// How the search came to a node.
#[derive(Clone, Copy, Default)]
struct Arrival {
    rail: u32,
    is_built: bool,
}

pub struct LineFinder<'a> {
    position: &'a Position,
    pub rails: &'a Rails,
    /// Once it says to stop, no more lines are found.
    control: &'a Control,
    /// For each rail, whether the winning network has it.
    is_on_network: Vec<bool>,
    numbering: Numbering,
    search: Search,
    arrivals: Vec<Arrival>,
}

impl<'a> LineFinder<'a> {
    pub fn new(position: &'a Position, rails: &'a Rails, control: &'a Control) -> Self {
        let posts = position.board().post_count();
        let nodes = posts * Numbering::KINDS as usize;
        Self {
            position,
            rails,
            control,
            is_on_network: vec![false; rails.all.len()],
            numbering: Numbering { posts: posts as u32 },
            search: Search::new(nodes),
            arrivals: vec![Arrival::default(); nodes],
        }
    }

    /// Takes some sections as those of the winning network.
    pub fn favour<'h>(&mut self, sections: impl Iterator<Item = &'h Hop>) {
        for hop in sections {
            self.rails.between(hop.from, hop.to).for_each(|rail| self.is_on_network[rail] = true);
        }
    }

    /// The best line to the nearest goal, and the milepost at which it ends.
    pub fn line(
        &mut self,
        planned: &Planned,
        outset: Outset,
        weights: Weights,
        is_goal: impl Fn(PostId) -> bool,
    ) -> Option<(Vec<Hop>, PostId)> {
        let end = self.search(planned, outset, weights, is_goal)?;
        let mut line: Vec<_> = self.hops_back(planned, end).collect();
        line.reverse();
        Some((line, self.numbering.node(end).post))
    }

    /// Finds the best lines to everywhere, for [`Self::hops_back_from`].
    pub fn sweep(&mut self, planned: &Planned, outset: Outset, weights: Weights) {
        self.search(planned, outset, weights, |_| false);
    }

    pub fn step_table(&self, planned: &Planned, weights: Weights) -> StepTable {
        let scores = Scores::new(self.rails, weights);
        let mut table = StepTable { first: vec![0], steps: Vec::with_capacity(self.rails.all.len()) };
        let kinds = if self.rails.has_rented() { 2 } else { 1 };
        for number in 0..kinds * self.numbering.posts {
            let node = self.numbering.node(number);
            for index in self.rails.from(node.post) {
                let Some((hop, score)) = scores.step(self.rails, &self.is_on_network, planned, node, index) else {
                    continue;
                };
                let next = self.numbering.number(Node { post: hop.to, is_stranded: !hop.is_reached, is_facing: false });
                table.steps.push(Step { next, score: score.min(u32::MAX.into()) as u32, rail: index as u32 });
            }
            table.first.push(table.steps.len() as u32);
        }
        table
    }

    /// As [`Self::sweep`], and twice as fast. It may pass through a city that has room for only one more section.
    /// It ends once it has passed about `most_posts` mileposts.
    pub fn sweep_by(&mut self, table: &StepTable, planned: &Planned, outset: Outset, most_posts: usize) {
        self.start(planned, outset);
        if self.control.may_improve().is_err() {
            return;
        }
        let (arrivals, mut passed) = (&mut self.arrivals, 0);
        let Ok(_) = self.search.nearest(|search, number| -> Result<_, !> {
            let Some(&[first, end]) = table.first.get(number as usize..number as usize + 2) else {
                return Ok(Found::Passed);
            };
            let steps = &table.steps[first as usize..end as usize];
            search.offer_each(
                number,
                steps,
                |step| (step.next, step.score),
                |step| arrivals[step.next as usize].rail = step.rail,
            );
            passed += 1;
            Ok(if passed < most_posts { Found::Passed } else { Found::Goal })
        });
    }

    /// The last sweep's line to the nearest of `posts`, from its end.
    pub fn hops_back_from(&self, planned: &Planned, posts: &[PostId]) -> Option<impl Iterator<Item = Hop>> {
        let nodes =
            posts.iter().flat_map(|post| (0..Numbering::KINDS).map(|kind| post.0 + kind * self.numbering.posts));
        let (_, end) = nodes.filter_map(|node| Some((self.search.length(node)?, node))).min()?;
        Some(self.hops_back(planned, end))
    }

    fn hops_back(&self, planned: &Planned, end: u32) -> impl Iterator<Item = Hop> {
        self.search.path_back(end).tuple_windows().filter_map(move |(to, from)| {
            let (index, from) = (self.arrivals[to as usize].rail as usize, self.numbering.node(from));
            planned.hop(from.post, from.is_stranded, index, &self.rails.all[index])
        })
    }

    fn start(&mut self, planned: &Planned, outset: Outset) {
        self.search.clear();
        for &post in outset.posts {
            let is_stranded = !outset.is_assumed && !planned.reaches(post);
            let number = self.numbering.number(Node { post, is_stranded, is_facing: outset.behind.is_some() });
            self.search.start_at(number);
            self.arrivals[number as usize] = Arrival::default();
        }
    }

    fn search(
        &mut self,
        planned: &Planned,
        outset: Outset,
        weights: Weights,
        is_goal: impl Fn(PostId) -> bool,
    ) -> Option<u32> {
        self.start(planned, outset);
        let Self { position, rails, control, is_on_network, numbering, search, arrivals } = self;
        let (scores, mut visited) = (Scores::new(rails, weights), 0);
        let end = search.nearest(|search, number| -> Result<_, Stopped> {
            if visited % STEPS_BETWEEN_CHECKS == 0 {
                control.may_improve()?;
            }
            visited += 1;
            let node = numbering.node(number);
            if is_goal(node.post) {
                return Ok(Found::Goal);
            }
            let behind = outset.behind.filter(|_| node.is_facing && outset.posts.contains(&node.post));
            let is_facing = node.is_facing && !play::may_turn_round(position.board(), node.post);
            let is_full = arrivals[number as usize].is_built && !planned.has_room(node.post, 2);
            for index in rails.from(node.post) {
                // Half of the rails lead back to where the search has been, and are not worth pricing.
                if search.is_no_further(numbering.at_ease(rails.all[index].way.to), number) {
                    continue;
                }
                let Some((hop, score)) = scores.step(rails, is_on_network, planned, node, index) else { continue };
                let is_built = matches!(hop.toll, Toll::Build { .. });
                if behind == Some(hop.to) || is_built && is_full {
                    continue;
                }
                let next = numbering.number(Node { post: hop.to, is_stranded: !hop.is_reached, is_facing });
                if search.offer(number, next, score) {
                    arrivals[next as usize] = Arrival { rail: index as u32, is_built };
                }
            }
            Ok(Found::Passed)
        });
        end.ok().flatten()
    }
}

impl Scores {
    fn new(rails: &Rails, weights: Weights) -> Self {
        let per_milepost = weights.milepost.unwrap_or(0.0);
        let scale = RESOLUTION / (per_milepost + weights.track);
        let whole = |money: f64| (money * scale).round() as u64;
        Self {
            is_for_train: weights.milepost.is_some(),
            milepost: whole(per_milepost),
            crossing: whole(per_milepost * rails.speed),
            track: whole(weights.track).max(1),
            network_track: whole(weights.network_track).max(1),
            fee: whole(weights.fee * rails.fee),
            rent: whole(weights.fee * rails.rent_per_milepost()).max(1),
        }
    }

    /// The step along the rail with this index and its score, if it can be taken.
    #[inline(always)]
    fn step(
        &self,
        rails: &Rails,
        is_on_network: &[bool],
        planned: &Planned,
        from: Node,
        index: usize,
    ) -> Option<(Hop, u64)> {
        let rail = &rails.all[index];
        if self.is_for_train && matches!(rail.kind, RailKind::Ferry { carries_train: false, .. }) {
            return None;
        }
        let hop = planned.hop(from.post, from.is_stranded, index, rail)?;
        let is_crossing = hop.stride != Stride::Milepost;
        let money = match hop.toll {
            Toll::Free => 0,
            Toll::Rent(_) if !self.is_for_train => return None,
            Toll::Rent(_) if is_crossing => self.fee,
            Toll::Rent(_) => self.rent,
            Toll::Build { .. } if !planned.has_room(hop.from, 1) || !planned.has_room(hop.to, 1) => return None,
            Toll::Build { cost, .. } if is_on_network[index] => u64::from(cost) * self.network_track,
            Toll::Build { cost, .. } => u64::from(cost) * self.track,
        };
        Some((hop, money + if is_crossing { self.crossing } else { self.milepost }))
    }
}
