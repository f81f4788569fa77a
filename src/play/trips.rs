//! How long a train takes between the stops of a plan.

use rustc_hash::{FxHashMap, FxHashSet};

use super::journey::Journey;
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::{MAX_STOPS, Plan, Position, Search, Visit};

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub from: Visit,
    pub to: Visit,
    pub journey: Journey,
}

/// The train's quickest way between each pair of a plan's stations. `majors:N` can make more stations than a question
/// has stops, and those past that limit are left out.
pub fn trips(position: &Position, plan: &Plan, control: &Control) -> Result<Vec<Trip>, Stopped> {
    let (board, mut stations) = (position.board(), plan.stations());
    stations.truncate(MAX_STOPS);
    let (mut ways, mut trips) = (Ways::new(position, plan), Vec::new());
    for next in 1..stations.len() {
        control.in_time()?;
        let from = stations[next - 1];
        ways.set_out_from(&from.arrival(board));
        for &to in &stations[next..] {
            let journey = ways.quickest(&to.arrival(board));
            trips.extend(journey.map(|journey| Trip { from: from.clone(), to: to.clone(), journey }));
        }
    }
    Ok(trips)
}

/// The train's quickest ways over a plan and the player's own track.
struct Ways<'a> {
    position: &'a Position,
    planned: FxHashSet<[PostId; 2]>,
    /// Most neighbours of a line are off the plan, and skip the look-up.
    is_on_plan: Vec<bool>,
    search: Search,
    journeys: FxHashMap<PostId, Journey>,
}

impl<'a> Ways<'a> {
    fn new(position: &'a Position, plan: &Plan) -> Self {
        let count = position.board().post_count();
        let planned: FxHashSet<_> = plan.posts(position.board()).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        let mut is_on_plan = vec![false; count];
        planned.iter().flatten().for_each(|&post| is_on_plan[post] = true);
        Self { position, planned, is_on_plan, search: Search::new(count), journeys: FxHashMap::default() }
    }

    /// Finds the ways from the nearest of `posts` to everywhere. A train that sets out sooner never arrives later, so
    /// the search may take time for its cost.
    fn set_out_from(&mut self, posts: &[PostId]) {
        let Self { position, planned, is_on_plan, search, journeys } = self;
        search.clear();
        journeys.clear();
        let setting_out = Journey::new(position.train().speed);
        for &post in posts {
            search.start_at(post.0);
            journeys.insert(post, setting_out);
        }
        search.explore(|search, node| {
            let post = PostId(node);
            let so_far = journeys[&post];
            for way in position.graph().ways(post) {
                let is_planned = is_on_plan[way.to] && planned.contains(&[post.min(way.to), post.max(way.to)]);
                if !is_planned && !position.is_free(post, way) {
                    continue;
                }
                let next = so_far.after(position.board(), post, way.to);
                if search.offer(node, way.to.0, (next.clock.time() - so_far.clock.time()) as u64) {
                    journeys.insert(way.to, next);
                }
            }
        });
    }

    fn quickest(&self, posts: &[PostId]) -> Option<Journey> {
        let journeys = posts.iter().filter_map(|post| self.journeys.get(post).copied());
        journeys.min_by_key(|journey| (journey.clock.time(), journey.mileposts))
    }
}
