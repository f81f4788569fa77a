//! How far a train runs between the stops of a plan.

use rustc_hash::FxHashSet;

use super::ledger::{Plan, Visit};
use super::position::Position;
use super::question::MAX_STOPS;
use super::search::Search;
use crate::board::PostId;
use crate::control::{Control, Stopped};

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub from: Visit,
    pub to: Visit,
    pub mileposts: usize,
    pub ferries: usize,
}

impl Plan {
    /// The train's shortest way between each pair of stations. `majors:N` can make more stations than a question has
    /// stops, and those past that limit are left out.
    pub fn trips(&self, position: &Position, control: &Control) -> Result<Vec<Trip>, Stopped> {
        let (board, mut stations) = (position.board(), self.stations());
        stations.truncate(MAX_STOPS);
        let (mut rails, mut trips) = (Rails::new(position, self), Vec::new());
        for next in 1..stations.len() {
            control.in_time()?;
            let from = stations[next - 1];
            rails.set_out_from(&from.arrival(board));
            for &to in &stations[next..] {
                if let Some((end, mileposts)) = rails.nearest(&to.arrival(board)) {
                    trips.push(Trip {
                        from: from.clone(),
                        to: to.clone(),
                        mileposts,
                        ferries: rails.ferries[end] as usize,
                    });
                }
            }
        }
        Ok(trips)
    }
}

/// The train's shortest ways over a plan and the player's own track.
pub(crate) struct Rails<'a> {
    position: &'a Position,
    planned: FxHashSet<[PostId; 2]>,
    /// Most neighbours of a line are off the plan, and skip the look-up.
    is_on_plan: Vec<bool>,
    search: Search,
    /// The crossings on the way to each milepost.
    ferries: Vec<u32>,
}

impl<'a> Rails<'a> {
    pub fn new(position: &'a Position, plan: &Plan) -> Self {
        let count = position.board().post_count();
        let planned: FxHashSet<_> = plan.posts(position.board()).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        let mut is_on_plan = vec![false; count];
        planned.iter().flatten().for_each(|&post| is_on_plan[post] = true);
        Self { position, planned, is_on_plan, search: Search::new(count), ferries: vec![0; count] }
    }

    /// Finds the ways from the nearest of `posts` to everywhere.
    pub fn set_out_from(&mut self, posts: &[PostId]) {
        let Self { position, planned, is_on_plan, search, ferries } = self;
        search.clear();
        for &post in posts {
            search.start_at(post.0);
            ferries[post] = 0;
        }
        search.explore(|search, node| {
            let post = PostId(node);
            for way in position.graph().ways(post) {
                let is_planned = is_on_plan[way.to] && planned.contains(&[post.min(way.to), post.max(way.to)]);
                if (is_planned || position.is_free(post, way)) && search.offer(node, way.to.0, 1) {
                    ferries[way.to] = ferries[post] + u32::from(position.board().is_ferry_crossing(post, way.to));
                }
            }
        });
    }

    /// The one of `posts` that the train gets to first, and after how many mileposts.
    pub fn nearest(&self, posts: &[PostId]) -> Option<(PostId, usize)> {
        posts
            .iter()
            .filter_map(|&post| Some((post, self.search.steps_to(post)?)))
            .min_by_key(|&(post, steps)| (steps, post))
    }

    /// The mileposts from `end` back to where the train set out.
    pub fn line_back(&self, end: PostId) -> impl Iterator<Item = PostId> {
        self.search.path_back(end.0).map(PostId)
    }
}
