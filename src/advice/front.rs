//! Every route between two stops that no other beats on both money and mileposts.
//!
//! Routes grow a step at a time, in the two states of the router. One is kept only if it comes to its state more
//! cheaply than every shorter one.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::{Departure, Graph, Plan, Question, Reach, Router, State, Task, Tree};

/// About 400 MB.
const MAX_LABELS: usize = 16_000_000;

#[derive(Clone, Copy)]
struct Label {
    cost: u64,
    post: PostId,
    reach: Reach,
    parent: Option<u32>,
}

/// The front, perhaps with some beaten routes among it.
pub(super) fn front(task: &Task, question: &Question, control: &Control) -> Result<Vec<Plan>, Stopped> {
    let Some((departure, to)) = task.ends() else { return Ok(Vec::new()) };
    let (mut plans, mut seen, mut bans) = (Vec::new(), FxHashSet::default(), vec![Vec::new()]);
    while let Some(banned) = bans.pop() {
        let graph = task.position.graph().without(&banned);
        let Some(cheapest) = Router::default().route(task.position, &graph, departure, to) else { continue };
        for line in lines(&graph, departure, to, cheapest.posts.len() - 1, control)? {
            let start = line[if task.anchor == 0 { 0 } else { line.len() - 1 }];
            let tree = Tree::span(line[0], line.iter().copied().tuple_windows().map(|(a, b)| [a, b]));
            match tree.overfill(task.position) {
                None => plans.extend(Plan::itemized(task, question, &tree.straightened(task), start).map(Plan::chosen)),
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

fn lines(
    graph: &Graph,
    departure: Departure,
    to: &[PostId],
    most_steps: usize,
    control: &Control,
) -> Result<Vec<Vec<PostId>>, Stopped> {
    let steps_left = graph.steps_from(to);
    let first = |&post| Label { cost: 0, post, reach: departure.reach_at(post), parent: None };
    let (mut offers, mut labels): (Vec<_>, Vec<Label>) = (departure.posts.iter().map(first).collect(), Vec::new());
    let (mut least, mut arrivals) = (vec![u64::MAX; State::PER_POST * graph.post_count()], Vec::<usize>::new());
    for steps in 0..=most_steps {
        control.in_time()?;
        let layer = labels.len();
        offers.sort_by_key(|offer| offer.cost);
        for offer in offers.drain(..) {
            let is_hopeless = arrivals.last().is_some_and(|&best| labels[best].cost <= offer.cost);
            let least = &mut least[State::new(offer.post, offer.reach).index()];
            if offer.cost < *least && !is_hopeless {
                *least = offer.cost;
                if offer.reach == Reach::Reached && steps_left[offer.post] == 0 {
                    arrivals.push(labels.len());
                }
                labels.push(offer);
            }
        }
        if labels.len() > MAX_LABELS {
            return Err(Stopped);
        }
        for (index, label) in labels.iter().enumerate().skip(layer) {
            for way in graph.ways(label.post).iter().filter(|way| (steps_left[way.to] as usize) < most_steps - steps) {
                for (next, cost) in departure.steps(label.reach, way) {
                    let cost = label.cost + u64::from(cost);
                    if cost < least[next.index()] {
                        offers.push(Label { cost, post: way.to, reach: next.reach(), parent: Some(index as u32) });
                    }
                }
            }
        }
    }
    let line = |&last: &usize| {
        let chain = std::iter::successors(Some(&labels[last]), |label| Some(&labels[label.parent? as usize]));
        chain.map(|label| label.post).collect_vec().into_iter().rev().collect()
    };
    Ok(arrivals.iter().map(line).collect())
}
