//! The train's best line from one place to another, weighing money against time, and the track that such lines add.

use super::judgement::RENT_WASTE;
use super::rails::{Rail, RailKind, Rails};
use super::situation::Situation;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::{Direction, Found, Reach, Search, Way};
use crate::play::{self, Stride};

/// The search counts in whole numbers: this many to a milepost and a unit of money together.
const RESOLUTION: f64 = 16.0;
const STEPS_BETWEEN_CHECKS: usize = 1024;

/// What each part of a line is worth, in money.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// For each unit that new track costs.
    pub track: f64,
    /// The same, for track that the winning network needs anyway.
    pub network_track: f64,
    /// With `None` the line is only to be built, and no train need be able to run it.
    pub milepost: Option<f64>,
}

/// Where a line sets out.
#[derive(Clone, Copy)]
pub(super) struct Outset<'a> {
    pub posts: &'a [PostId],
    /// The milepost that the train cannot go back to before it has turned round.
    pub behind: Option<PostId>,
    /// Track may be drawn from here, whether or not any reaches it yet.
    pub is_assumed: bool,
}

/// One step of a line.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub from: PostId,
    pub to: PostId,
    pub stride: Stride,
    pub toll: Toll,
    pub is_on_network: bool,
    /// The player's own track will reach `to`.
    is_reached: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Toll {
    Free,
    /// The seat that is paid a fee.
    Rent(u8),
    Build {
        cost: u32,
        /// It is drawn from the hop's far end.
        is_drawn_back: bool,
    },
}

/// A node of the search: a milepost, and how the train stands there.
#[derive(Clone, Copy)]
struct Node {
    post: PostId,
    /// None of the player's track reaches it, so nothing can be drawn from it.
    is_stranded: bool,
    /// The train has not yet been anywhere that it could turn round.
    is_facing: bool,
}

impl Node {
    const PER_POST: u32 = 4;

    #[inline]
    fn number(self) -> u32 {
        Self::PER_POST * self.post.0 + 2 * u32::from(self.is_facing) + u32::from(self.is_stranded)
    }

    #[inline]
    fn of_number(number: u32) -> Self {
        Self { post: PostId(number / Self::PER_POST), is_facing: number % 4 >= 2, is_stranded: number % 2 == 1 }
    }
}

/// The track that earlier lines have added, which later ones use for nothing.
#[derive(Clone)]
pub(super) struct Planned {
    /// For each rail.
    is_planned: Vec<bool>,
    /// For each milepost.
    is_reached: Vec<bool>,
    /// For each milepost, how many more sections may touch its city or port.
    room: Vec<u8>,
}

impl Planned {
    pub fn nothing(situation: &Situation, rails: &Rails) -> Self {
        let mut room = vec![u8::MAX; situation.board.post_count()];
        for limit in situation.position.limits().all() {
            limit.posts.iter().for_each(|&post| room[post] = limit.room.min(u8::MAX.into()) as u8);
        }
        Self { is_planned: vec![false; rails.all.len()], is_reached: situation.position.starts().to_vec(), room }
    }

    /// Takes a line's new track as built. Fails if some city has no room for it.
    pub fn add(&mut self, situation: &Situation, rails: &Rails, line: &mut [Hop]) -> Option<()> {
        let limits = situation.position.limits();
        for hop in line {
            self.is_reached[hop.to] |= hop.is_reached;
            if !matches!(hop.toll, Toll::Build { .. }) {
                continue;
            }
            // A train that goes to turn round may come back over the same new track.
            if rails.between(hop.from, hop.to).any(|rail| std::mem::replace(&mut self.is_planned[rail], true)) {
                hop.toll = Toll::Free;
                continue;
            }
            self.is_reached[hop.from] = true;
            for limit in [hop.from, hop.to].into_iter().filter_map(|end| limits.index_at(end)) {
                for &post in &limits.all()[limit].posts {
                    self.room[post] = self.room[post].checked_sub(1)?;
                }
            }
        }
        Some(())
    }

    /// What it takes to use a rail, and whether the train is then stranded.
    #[inline]
    fn toll(&self, node: Node, index: usize, rail: &Rail) -> Option<(Toll, bool)> {
        let is_beyond_reach = !self.is_reached[rail.way.to];
        Some(match rail.kind {
            RailKind::Unbuilt if !self.is_planned[index] => {
                // A line is built in the order that the train needs it, so no part of it waits to be met.
                let reach = if node.is_stranded { Reach::Waiting } else { Reach::Reached };
                let is_legal = |direction| reach.after(direction, !is_beyond_reach) == Some(Reach::Reached);
                let out = if is_legal(Direction::Outward) { rail.way.out } else { Way::CLOSED };
                let back = if is_legal(Direction::Back) { rail.way.back } else { Way::CLOSED };
                let cost = Some(out.min(back)).filter(|&cost| cost != Way::CLOSED)?;
                (Toll::Build { cost, is_drawn_back: back < out }, false)
            }
            RailKind::Ferry { rival, .. } if node.is_stranded && is_beyond_reach => (Toll::Rent(rival?), true),
            RailKind::Rival(rival) => (Toll::Rent(rival), is_beyond_reach),
            _ => (Toll::Free, node.is_stranded && is_beyond_reach),
        })
    }
}

pub(super) struct LineFinder<'a> {
    situation: &'a Situation<'a>,
    rails: &'a Rails,
    /// Once it says to stop, no more lines are found.
    control: &'a Control,
    /// For each rail, whether the winning network has it.
    pub is_on_network: Vec<bool>,
    search: Search,
    /// The rail by which the search came to each node, and whether it must be built.
    arrivals: Vec<(u32, bool)>,
}

impl<'a> LineFinder<'a> {
    pub fn new(situation: &'a Situation, rails: &'a Rails, control: &'a Control) -> Self {
        let nodes = situation.board.post_count() * Node::PER_POST as usize;
        let (search, arrivals) = (Search::new(nodes), vec![(0, false); nodes]);
        Self { situation, rails, control, is_on_network: vec![false; rails.all.len()], search, arrivals }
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
        Some((line, Node::of_number(end).post))
    }

    /// Finds the best lines to everywhere, for [`Self::hops_back_from`].
    pub fn sweep(&mut self, planned: &Planned, outset: Outset, weights: Weights) {
        self.search(planned, outset, weights, |_| false);
    }

    /// The last sweep's line to the nearest of `posts`, from its end.
    pub fn hops_back_from(&self, planned: &Planned, posts: &[PostId]) -> Option<impl Iterator<Item = Hop>> {
        let nodes = posts.iter().flat_map(|post| Node::PER_POST * post.0..Node::PER_POST * (post.0 + 1));
        let (_, end) = nodes.filter_map(|node| Some((self.search.length(node)?, node))).min()?;
        Some(self.hops_back(planned, end))
    }

    fn hops_back(&self, planned: &Planned, end: u32) -> impl Iterator<Item = Hop> {
        let steps = self.search.path_back(end).zip(self.search.path_back(end).skip(1));
        steps.filter_map(move |(to, from)| {
            let (index, from) = (self.arrivals[to as usize].0 as usize, Node::of_number(from));
            let rail = &self.rails.all[index];
            let (toll, is_stranded) = planned.toll(from, index, rail)?;
            let is_on_network = self.is_on_network[index];
            Some(Hop {
                from: from.post,
                to: rail.way.to,
                stride: rail.stride,
                toll,
                is_on_network,
                is_reached: !is_stranded,
            })
        })
    }

    fn search(
        &mut self,
        planned: &Planned,
        outset: Outset,
        weights: Weights,
        is_goal: impl Fn(PostId) -> bool,
    ) -> Option<u32> {
        let Self { situation, rails, control, is_on_network, search, arrivals } = self;
        let (per_milepost, is_for_train) = (weights.milepost.unwrap_or(0.0), weights.milepost.is_some());
        let scale = RESOLUTION / (per_milepost + weights.track);
        let whole = |money: f64| (money * scale).round() as u64;
        let (milepost, crossing) = (whole(per_milepost), whole(per_milepost * situation.speed()));
        let (track, network_track) = (whole(weights.track).max(1), whole(weights.network_track).max(1));
        let (fee, rent) = (whole(situation.fee() as f64), whole(rent_per_milepost(situation)).max(1));

        search.clear();
        for &post in outset.posts {
            let is_stranded = !outset.is_assumed && !planned.is_reached[post];
            let number = Node { post, is_stranded, is_facing: outset.behind.is_some() }.number();
            search.start_at(number);
            arrivals[number as usize] = (0, false);
        }
        let mut visited = 0;
        let end = search.nearest(|search, number| -> Result<_, Stopped> {
            if visited % STEPS_BETWEEN_CHECKS == 0 {
                control.may_improve()?;
            }
            visited += 1;
            let node = Node::of_number(number);
            if is_goal(node.post) {
                return Ok(Found::Goal);
            }
            let behind = outset.behind.filter(|_| node.is_facing && outset.posts.contains(&node.post));
            let is_facing = node.is_facing && !play::may_turn_round(situation.board, node.post);
            let has_room = planned.room[node.post] > u8::from(arrivals[number as usize].1);
            for index in rails.from(node.post) {
                let rail = &rails.all[index];
                let Some((toll, is_stranded)) = planned.toll(node, index, rail) else { continue };
                let is_barred = is_for_train && matches!(rail.kind, RailKind::Ferry { carries_train: false, .. });
                if is_barred || behind == Some(rail.way.to) {
                    continue;
                }
                let is_crossing = rail.stride != Stride::Milepost;
                let money = match toll {
                    Toll::Free => 0,
                    Toll::Rent(_) if !is_for_train => continue,
                    Toll::Rent(_) => {
                        if is_crossing {
                            fee
                        } else {
                            rent
                        }
                    }
                    Toll::Build { .. } if !has_room || planned.room[rail.way.to] == 0 => continue,
                    Toll::Build { cost, .. } => {
                        u64::from(cost) * if is_on_network[index] { network_track } else { track }
                    }
                };
                let next = Node { post: rail.way.to, is_stranded, is_facing }.number();
                if search.offer(number, next, money + if is_crossing { crossing } else { milepost }) {
                    arrivals[next as usize] = (index as u32, matches!(toll, Toll::Build { .. }));
                }
            }
            Ok(Found::Passed)
        });
        end.ok().flatten()
    }
}

pub(super) fn rent_per_milepost(situation: &Situation) -> f64 {
    RENT_WASTE * situation.fee() as f64 / situation.speed()
}
