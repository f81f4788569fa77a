//! Which stop is to blame when nothing joins the stops.

use rustc_hash::FxHashSet;

use super::graph::{Graph, Way};
use super::price::Closed;
use super::question::Stop;
use super::refusal::NoPlan;
use super::task::{Place, Task};

/// Names a stop outside the stretch of country that holds the most stops.
pub(super) fn blame(task: &Task) -> NoPlan {
    let position = task.position;
    let is_met = stops_in_best_country(task, position.graph());
    let stop = |met: bool| Some(task.places[is_met.iter().position(|&other| other == met)?].stop.clone());
    let lost = stop(false);
    let last = task.places[task.asked - 1].stop.clone();
    if let Some(turn_budget) = position.board().rules().turn_budget
        && is_for_want_of_budget(task, lost.is_some())
    {
        return NoPlan::TooDear { stop: lost.unwrap_or(last), turn_budget };
    }
    match lost {
        Some(lost) => NoPlan::CutOff { other: stop(true).filter(|_| !matches!(lost, Stop::Majors(_))), stop: lost },
        None => NoPlan::NoRoom { stop: last },
    }
}

/// Whether the stops could be joined if a turn could spend more.
fn is_for_want_of_budget(task: &Task, are_apart: bool) -> bool {
    let (position, board) = (task.position, task.position.board());
    if !are_apart {
        // Steps join them, so either a limit on sections is in the way, or some step can be drawn one way only.
        return position.limits().all().is_empty() || position.graph().has_one_way_section();
    }
    let cost = |from, to| match position.step(from, to) {
        Err(Closed::TooDear(_)) => 0,
        _ => position.graph().way(from, to).map_or(Way::CLOSED, |way| way.out),
    };
    let without_budget = Graph::new(board.post_count(), 0, |from| {
        board.beside(from).map(move |to| Way { to, out: cost(from, to), back: cost(to, from) })
    });
    !stops_in_best_country(task, &without_budget).contains(&false)
}

/// For each stop, whether it is met within the stretch of country that meets the most of them.
fn stops_in_best_country(task: &Task, graph: &Graph) -> Vec<bool> {
    let position = task.position;
    let can_enter = |_, way: &Way| way.out != Way::CLOSED || position.starts()[way.to];
    let count = |is_met: &[bool]| is_met.iter().filter(|&&met| met).count();
    let mut seen = vec![false; graph.post_count()];
    let mut best = vec![false; task.places.len()];
    for &seed in task.places.iter().flat_map(|place| &place.posts) {
        let country = graph.flood(&[seed], |post| !std::mem::replace(&mut seen[post], true), can_enter);
        let majors: FxHashSet<_> = country.iter().filter_map(|&post| position.board().major_at(post)).collect();
        let meets = |place: &Place| majors.len() >= place.quota() && country.iter().any(|&post| place.holds(post));
        let is_met: Vec<_> = task.places.iter().map(meets).collect();
        if count(&is_met) > count(&best) {
            best = is_met;
        }
    }
    best
}
