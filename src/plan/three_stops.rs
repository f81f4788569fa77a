//! Three stops, such as a route and its legal opening, or a demand and the player's track.
//!
//! Three lines meet at one milepost, the *junction*, so a sweep from each stop finds the best place. One of the lines
//! must reach it; the other two may be drawn back from it.

use super::graph::Graph;
use super::length::Length;
use super::reach::Departure;
use super::route::Router;
use super::task::Task;
use super::tree::Tree;
use crate::control::{Control, Stopped};

/// Cost, then steps, with room for three lines. It saturates only at places far dearer than the best.
type Score = u64;

fn score(length: Option<Length>) -> Score {
    length.map_or(Score::MAX, |length| length.cost().0.saturating_mul(1 << 22).saturating_add(length.steps() as u64))
}

/// Where the line from one of the stops sets out.
fn departure<'a>(task: &'a Task, stop: usize, starts: &'a [bool]) -> Departure<'a> {
    Departure { posts: &task.places[stop].posts, assumed: task.assumed && stop == 0, starts: Some(starts) }
}

/// The cheapest tree, and of those the smallest, rooted where it satisfies the anchor.
pub(super) fn cheapest(task: &Task, graph: &Graph, control: &Control) -> Result<Option<Tree>, Stopped> {
    let (mut router, count) = (Router::default(), graph.post_count());
    let mut starts = if task.one_way { vec![false; count] } else { task.position.starts().to_vec() };
    // For each milepost as the junction, the score of the lines so far: if they may all be drawn back from it, and if
    // one of them reaches it. `supplier` is the stop that that one comes from.
    let mut if_all_wait: Vec<Score> = vec![0; count];
    let mut if_reached = vec![Score::MAX; count];
    let mut supplier = vec![0u8; count];
    for stop in 0..task.places.len() {
        control.in_time()?;
        router.sweep(graph, departure(task, stop, &starts));
        for post in graph.posts() {
            let reaching = score(router.length(post));
            let either = score(router.length_in_either_state(post));
            let by_this_line = if_all_wait[post].saturating_add(reaching);
            let by_another = if_reached[post].saturating_add(either);
            if by_this_line < by_another {
                supplier[post] = stop as u8;
            }
            if_reached[post] = by_this_line.min(by_another);
            if_all_wait[post] = if_all_wait[post].saturating_add(either);
        }
    }
    let junctions = graph.posts().filter(|&post| if_reached[post] < Score::MAX);
    let Some(junction) = junctions.min_by_key(|&post| if_reached[post]) else { return Ok(None) };
    let (is_start, mut lines) = (starts[junction], Vec::new());
    for stop in 0..task.places.len() {
        control.in_time()?;
        // For the two lines that need not reach it, the junction is as good as a start.
        starts[junction] = is_start || stop != usize::from(supplier[junction]);
        let route = router.route_from_any_starts(task.position, graph, departure(task, stop, &starts), &[junction]);
        lines.extend(route.map(|route| route.posts));
    }
    let steps = lines.iter().flat_map(|line| line.array_windows().copied());
    Ok(Some(Tree::span(lines[task.anchor][0], steps)))
}
