//! Every route between two stops that no other beats on both money and mileposts.
//!
//! Routes grow a step at a time, the cheapest first, through the states of the drawing rule. One is kept only if it
//! comes to its state in fewer steps than every cheaper one.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::Way;
use crate::plan::{Departure, Found, Graph, Length, Plan, Question, Reach, Router, Search, State, Task, Tree};

/// About what the search keeps for each partial route.
const BYTES_PER_ROUTE: usize = 36;

/// The front, perhaps with some beaten routes among it.
pub(super) fn front(task: &Task, question: &Question, control: &Control) -> Result<Vec<Plan>, Stopped> {
    let Some((departure, to)) = task.ends() else { return Ok(Vec::new()) };
    let (mut plans, mut seen, mut bans) = (Vec::new(), FxHashSet::default(), vec![Vec::new()]);
    while let Some(banned) = bans.pop() {
        control.may_improve()?;
        let graph = task.position.graph().without(&banned);
        let Some(cheapest) = Router::default().route(task.position, &graph, departure, to) else { continue };
        for line in lines(&graph, departure, to, cheapest.posts.len() - 1, control)? {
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

/// The routes of at most `most_steps` that are shorter than every cheaper one.
fn lines(
    graph: &Graph,
    departure: Departure,
    to: &[PostId],
    most_steps: usize,
    control: &Control,
) -> Result<Vec<Vec<PostId>>, Stopped> {
    let to_goal = graph.count_steps(to);
    // Each node of this search is one partial route, and `ends` has the state that it has come to.
    let (mut search, mut ends) = (Search::new(0), Vec::<State>::new());
    for &post in departure.posts {
        let route = search.add_node();
        search.start_at(route);
        ends.push(State::new(post, departure.reach_at(post)));
    }
    let mut records = vec![Record::NONE; State::PER_POST * graph.post_count()];
    let (mut arrivals, mut steps_to_beat) = (Vec::new(), most_steps + 1);
    let mut memory = control.claim_memory();
    search.nearest(|search, route| {
        let (end, length) = (ends[route as usize], search.length(route).unwrap_or(Length::ZERO));
        let steps = length.steps();
        if steps >= steps_to_beat || steps >= records[end.index()].fewest_steps as usize {
            return Ok(Found::Passed);
        }
        records[end.index()].fewest_steps = steps as u32;
        if end.reach() == Reach::Reached && to_goal.steps_to(end.post()) == Some(0) {
            arrivals.push(route);
            steps_to_beat = steps;
        }
        let may_arrive_sooner =
            |way: &&Way| to_goal.steps_to(way.to).is_some_and(|left| steps + 1 + left < steps_to_beat);
        for way in graph.ways(end.post()).iter().filter(may_arrive_sooner) {
            for (next, cost) in departure.steps(end.reach(), way) {
                if records[next.index()].admits(length.after_step(cost)) {
                    let longer = search.add_node();
                    search.offer(route, longer, cost.into());
                    ends.push(next);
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
        let mut posts = search.path_back(route).map(|route| ends[route as usize].post()).collect_vec();
        posts.reverse();
        posts
    };
    Ok(arrivals.into_iter().map(line).collect())
}

/// What is known of the partial routes that come to one state.
#[derive(Clone, Copy)]
struct Record {
    /// Of those that have been followed on, which are no dearer than any still to come.
    fewest_steps: u32,
    last_admitted: Length,
}

impl Record {
    const NONE: Self = Self { fewest_steps: u32::MAX, last_admitted: Length::NEVER };

    /// Whether a new route is worth keeping, as far as this record can tell.
    fn admits(&mut self, length: Length) -> bool {
        let is_beaten = self.last_admitted.cost() <= length.cost() && self.last_admitted.steps() <= length.steps();
        if is_beaten || length.steps() >= self.fewest_steps as usize {
            return false;
        }
        self.last_admitted = length;
        true
    }
}
