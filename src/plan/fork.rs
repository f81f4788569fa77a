//! Three stops, which is a route and its legal opening, or a demand and the player's track.
//!
//! Three lines meet at one milepost, so a sweep from each stop finds the best place. One of the lines must reach
//! it; the other two may be drawn back from it.

use super::{Departure, Graph, Length, Router, Task, Tree};
use crate::board::PostId;
use crate::control::{Control, Stopped};

/// Cost, then steps. It saturates only at places far dearer than the best.
fn score(length: Option<Length>) -> u64 {
    length.map_or(u64::MAX, |length| length.cost().0.saturating_mul(1 << 22).saturating_add(length.steps() as u64))
}

/// The cheapest tree, and of those the smallest, rooted where it satisfies the anchor.
pub(super) fn cheapest(task: &Task, graph: &Graph, control: &Control) -> Result<Option<Tree>, Stopped> {
    let mut router = Router::default();
    let mut starts = if task.one_way { vec![false; graph.post_count()] } else { task.position.starts().to_vec() };
    fn departure<'a>(task: &'a Task, leg: usize, starts: &'a [bool]) -> Departure<'a> {
        let assumed = task.assumed && leg == 0;
        Departure { posts: &task.places[leg].posts, assumed, starts: Some(starts) }
    }
    // For each milepost: the score of the lines so far if it is given, and if one of them reaches it; and which.
    let (mut given, mut reached) = (vec![0u64; graph.post_count()], vec![u64::MAX; graph.post_count()]);
    let mut supplier = vec![0u8; graph.post_count()];
    for leg in 0..task.places.len() {
        control.wanted()?;
        router.sweep(graph, departure(task, leg, &starts));
        for post in graph.posts() {
            let (own, either) = (score(router.length(post)), score(router.length_in_either_state(post)));
            let (by_this, by_another) = (given[post].saturating_add(own), reached[post].saturating_add(either));
            if by_this < by_another {
                supplier[post] = leg as u8;
            }
            (given[post], reached[post]) = (given[post].saturating_add(either), by_this.min(by_another));
        }
    }
    let Some(fork) = graph.posts().filter(|&post| reached[post] < u64::MAX).min_by_key(|&post| reached[post]) else {
        return Ok(None);
    };
    let (is_start, mut lines) = (starts[fork], Vec::<Vec<PostId>>::new());
    for leg in 0..task.places.len() {
        starts[fork] = is_start || leg != usize::from(supplier[fork]);
        lines.extend(
            router.route(task.position, graph, departure(task, leg, &starts), &[fork]).map(|route| route.posts),
        );
    }
    let steps = lines.iter().flat_map(|line| line.windows(2).map(|pair| [pair[0], pair[1]]));
    Ok(Some(Tree::span(lines[task.anchor][0], steps)))
}
