//! Every route between two stops that no other beats on both money and the train's time.
//!
//! Routes grow a step at a time, the cheapest first, through the states of the drawing rule. One is kept only if it
//! comes to its state sooner than every cheaper one.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::Way;
use crate::plan::{Departure, Found, Graph, Plan, Position, Question, Reach, Router, Search, State, Task, Tree};
use crate::play::{Clock, Journey, Stride};

/// About what the search keeps for each partial route.
const BYTES_PER_ROUTE: usize = 64;

/// The front, perhaps with some beaten routes among it.
pub(super) fn front(task: &Task, question: &Question, control: &Control) -> Result<Vec<Plan>, Stopped> {
    let Some((departure, to)) = task.ends() else { return Ok(Vec::new()) };
    let (mut plans, mut seen, mut bans) = (Vec::new(), FxHashSet::default(), vec![Vec::new()]);
    while let Some(banned) = bans.pop() {
        control.may_improve()?;
        let graph = task.position.graph().without(&banned);
        let Some(cheapest) = Router::default().route(task.position, &graph, departure, to) else { continue };
        for line in lines(task.position, &graph, departure, to, &cheapest.posts, control)? {
            control.in_time()?;
            let start = task.start_of(&line);
            let tree = Tree::span(line[0], line.iter().copied().tuple_windows().map(|(a, b)| [a, b]));
            match tree.overfill(task.position) {
                None => plans.extend(Plan::itemized(task, question, &tree.straightened(task), start)),
                // A legal route does without one of these sections.
                Some(sections) => bans.extend(
                    (sections.into_iter().map(|ban| banned.iter().copied().chain([ban]).sorted().collect_vec()))
                        .filter(|banned| seen.insert(banned.clone())),
                ),
            }
        }
    }
    Ok(plans)
}

/// The routes that are no slower than the `cheapest`, and quicker than every cheaper one.
fn lines(
    position: &Position,
    graph: &Graph,
    departure: Departure,
    to: &[PostId],
    cheapest: &[PostId],
    control: &Control,
) -> Result<Vec<Vec<PostId>>, Stopped> {
    let (board, speed, to_goal) = (position.board(), position.train().speed, graph.count_steps(to));
    // Each node of this search is one partial route, and `ends` has where it has come to.
    let (mut search, mut ends) = (Search::new(0), Vec::new());
    for &post in departure.posts {
        let route = search.add_node();
        search.start_at(route);
        ends.push(End { state: State::new(post, departure.reach_at(post)), clock: Clock::new(speed) });
    }
    let mut records = vec![Record::NONE; State::PER_POST * graph.post_count()];
    let slowest = Journey::along(board, speed, cheapest.iter().copied().array_windows());
    let (mut arrivals, mut time_to_beat) = (Vec::new(), slowest.clock.time() + 1);
    let mut memory = control.claim_memory();
    search.nearest(|search, route| {
        let End { state, clock } = ends[route as usize];
        let (cost, time) = (search.length(route).map_or(0, |length| length.cost().0), clock.time());
        if time >= time_to_beat || time >= records[state.index()].least_time as usize {
            return Ok(Found::Passed);
        }
        records[state.index()].least_time = time as u32;
        if state.reach() == Reach::Reached && to_goal.steps_to(state.post()) == Some(0) {
            arrivals.push(route);
            time_to_beat = time;
        }
        let may_arrive_sooner =
            |way: &&Way| to_goal.steps_to(way.to).is_some_and(|left| time + 1 + left < time_to_beat);
        for way in graph.ways(state.post()).iter().filter(may_arrive_sooner) {
            let clock = clock.after(Stride::between(board, state.post(), way.to));
            for (next, price) in departure.steps(state.reach(), way) {
                if records[next.index()].admits(cost + u64::from(price), clock.time() as u32) {
                    let longer = search.add_node();
                    search.offer(route, longer, price.into());
                    ends.push(End { state: next, clock });
                }
            }
        }
        // The claim is shared between the cores, and so is not raised at every step.
        if route.is_multiple_of(256) {
            memory.grow_to(ends.len() * BYTES_PER_ROUTE)?;
        }
        control.in_time_at(route).map(|()| Found::Passed)
    })?;
    let line = |route: u32| {
        let mut posts = search.path_back(route).map(|route| ends[route as usize].state.post()).collect_vec();
        posts.reverse();
        posts
    };
    Ok(arrivals.into_iter().map(line).collect())
}

#[derive(Clone, Copy)]
struct End {
    state: State,
    clock: Clock,
}

/// What is known of the partial routes that come to one state.
#[derive(Clone, Copy)]
struct Record {
    /// Of those that have been followed on, which are no dearer than any still to come.
    least_time: u32,
    /// Of the last to be admitted.
    last_time: u32,
    last_cost: u64,
}

impl Record {
    const NONE: Self = Self { least_time: u32::MAX, last_time: u32::MAX, last_cost: u64::MAX };

    /// Whether a new route is worth keeping, as far as this record can tell.
    fn admits(&mut self, cost: u64, time: u32) -> bool {
        let is_beaten = self.last_cost <= cost && self.last_time <= time;
        if is_beaten || time >= self.least_time {
            return false;
        }
        (self.last_cost, self.last_time) = (cost, time);
        true
    }
}
