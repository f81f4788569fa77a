//! The part of a problem that a tree within some target cost could use, by the bound's reckoning.

use super::bound::Bound;
use super::place_set::PlaceSet;
use super::problem::Problem;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::memory::Claim;
use crate::plan::graph::{Graph, Way};
use crate::plan::reach::Departure;
use crate::plan::route::Router;
use crate::plan::search::Search;

/// About what a node takes beside its tolls: here, and in the tables of the exact search.
const BYTES_PER_NODE: usize = 300;
pub(super) const FAR: u64 = u64::MAX / 4;

/// Its mileposts are numbered afresh, and are called nodes.
pub(super) struct Reduced {
    pub posts: Vec<PostId>,
    pub nodes: Vec<Node>,
    pub root: PostId,
    /// Tolls and allowances are counted in this many parts of a million.
    pub parts: u64,
    /// From each node to those that may be its parent, and to those that may be its child.
    pub up: Graph,
    pub down: Graph,
    /// The nodes of each place but the root's.
    pub places: Vec<Vec<PostId>>,
    /// For each node and place, the toll of the place's regions that leave the node out.
    tolls: Vec<u64>,
    /// For each two places, the toll of the first one's regions that do not hold the whole of the second.
    tolls_before: Vec<u64>,
    /// Sections may be drawn towards the root.
    pub two_way: bool,
    /// Any section here can be drawn the other way too, unless that is towards a milepost already reached.
    pub is_reversible: bool,
    /// Otherwise, the cheapest lines out of the mileposts that are reached.
    spurs: Option<Router>,
    _memory: Claim,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub is_start: bool,
    pub premium: u64,
    /// The places that the node satisfies.
    pub places: PlaceSet,
    /// How far above the bound a subtree here may be, once the way down from the root is paid for.
    pub allowance: u64,
}

impl Reduced {
    /// `None` if no tree is within `gap` of the bound.
    pub fn new(problem: &Problem, bound: &Bound, gap: u64, control: &Control) -> Result<Option<Self>, Stopped> {
        let (graph, count) = (&*problem.graph, problem.places.len() - 1);
        if count > PlaceSet::CAPACITY {
            return Err(Stopped);
        }
        let slack = |parent, child| bound.slack_on(graph, parent, child).map_or(FAR, u64::from);
        let from_root = distances(graph, &[problem.root()], gap, slack);
        let to_place = distances(graph, &problem.places[1..].concat(), gap, |child, parent| slack(parent, child));
        let posts: Vec<_> = graph.posts().filter(|&post| from_root[post] + to_place[post] <= gap).collect();
        let mut memory = control.claim_memory();
        memory.grow_to(posts.len() * (BYTES_PER_NODE + count * size_of::<u64>()))?;
        let mut node_of = vec![None; graph.post_count()];
        posts.iter().enumerate().for_each(|(node, &post)| node_of[post] = Some(PostId(node as u32)));
        let places: Vec<Vec<_>> =
            problem.places[1..].iter().map(|place| place.iter().filter_map(|&post| node_of[post]).collect()).collect();
        let Some(root) = node_of[problem.root()].filter(|_| places.iter().all(|place| !place.is_empty())) else {
            return Ok(None);
        };

        let is_usable = |parent, child| {
            child != problem.root() && from_root[parent] + slack(parent, child) + to_place[child] <= gap
        };
        let subgraph = |keep: &dyn Fn(PostId, PostId) -> bool| {
            Graph::new(posts.len(), 3 * posts.len(), |node| {
                let (post, node_of) = (posts[node], &node_of);
                graph
                    .ways(post)
                    .iter()
                    .filter_map(move |way| Some(Way { to: node_of[way.to].filter(|_| keep(post, way.to))?, ..*way }))
            })
        };
        let (up, down) = (subgraph(&|child, parent| is_usable(parent, child)), subgraph(&is_usable));
        let node = |&post: &PostId| Node {
            is_start: problem.reached[post],
            premium: problem.premiums[post].into(),
            places: PlaceSet::default(),
            allowance: gap - from_root[post],
        };
        let mut nodes: Vec<_> = posts.iter().map(node).collect();
        let mut tolls =
            bound.tolls.regions[..count].iter().map(|region| region.toll).collect::<Vec<_>>().repeat(posts.len());
        for (index, place) in places.iter().enumerate() {
            place.iter().for_each(|&node| nodes[node].places = nodes[node].places.union(PlaceSet::of(index)));
            for &(post, toll) in &bound.tolls.regions[index].members {
                node_of[post].inspect(|node| tolls[node.index() * count + index] = toll);
            }
        }
        let toll_before =
            |index, other: &Vec<PostId>| other.iter().map(|node| tolls[node.index() * count + index]).fold(0, u64::max);
        let tolls_before =
            (0..count).flat_map(|index| places.iter().map(move |other| toll_before(index, other))).collect();
        let can_enter = |node: PostId, cost| cost != Way::CLOSED || nodes[node].is_start;
        let is_open_both_ways =
            |node| up.ways(node).iter().all(|way| can_enter(way.to, way.out) && can_enter(node, way.back));
        let is_reversible =
            up.posts().all(is_open_both_ways) && !(problem.two_way && problem.position.has_lopsided_gate());
        let spurs = (problem.two_way && !is_reversible).then(|| {
            let (mut router, starts) =
                (Router::default(), graph.posts().filter(|&post| problem.reached[post]).collect::<Vec<_>>());
            router.sweep(graph, Departure::one_way(&starts));
            router
        });
        Ok(Some(Self {
            parts: bound.tolls.parts.into(),
            posts,
            nodes,
            root,
            up,
            down,
            places,
            tolls,
            tolls_before,
            two_way: problem.two_way,
            is_reversible,
            spurs,
            _memory: memory,
        }))
    }

    pub fn spur_cost(&self, node: PostId) -> Option<u64> {
        Some(self.spurs.as_ref()?.length(self.posts[node])?.cost().0)
    }

    pub fn spur(&self, node: PostId) -> Vec<[PostId; 2]> {
        let posts = self.spurs.as_ref().map(|router| router.posts_to(self.posts[node])).unwrap_or_default();
        posts.array_windows().copied().collect()
    }

    /// The toll of a place's regions that leave a node out.
    pub fn tolls(&self, node: PostId) -> &[u64] {
        &self.tolls[node.index() * self.places.len()..][..self.places.len()]
    }

    /// The toll of a place's regions that hold none of `others` whole.
    pub fn toll_before(&self, place: usize, others: PlaceSet) -> u64 {
        others.iter().map(|other| self.tolls_before[place * self.places.len() + other]).min().unwrap_or(FAR)
    }
}

/// The cost from the nearest of `sources` to each milepost, or [`FAR`] where that is over `most`.
pub(super) fn distances(
    graph: &Graph,
    sources: &[PostId],
    most: u64,
    cost: impl Fn(PostId, PostId) -> u64,
) -> Vec<u64> {
    let (mut search, mut distances) = (Search::new(graph.post_count()), vec![FAR; graph.post_count()]);
    sources.iter().for_each(|source| search.start_at(source.0));
    search.explore(|search, node| {
        let (post, so_far) = (PostId(node), search.length(node).map_or(FAR, |length| length.cost().0));
        distances[post] = so_far;
        for way in graph.ways(post).iter().filter(|way| distances[way.to] == FAR) {
            let step = cost(post, way.to);
            if so_far + step <= most {
                search.offer(node, way.to.0, step);
            }
        }
    });
    distances
}
