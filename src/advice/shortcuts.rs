//! Near-cheapest networks with shorter trips: fix a direct line between two stops that the cheapest network joins
//! by a detour, and plan the rest around it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::front::front;
use crate::control::{Control, Stopped};
use crate::plan::{Plan, Question, Stop, Task, Tree, Visit, cheapest_plan};
use crate::play;
use crate::workers::Workers;

const DETOURS_TRIED: usize = 8;
/// Of the lines between two stops, the cheapest few.
const LINES_TRIED: usize = 3;

pub(super) fn shortcuts(
    task: &Task,
    question: &Question,
    cheapest: &Plan,
    control: &Control,
) -> Result<Vec<Plan>, Stopped> {
    let (position, board) = (task.position, task.position.board());
    let stop = |visit: &Visit| match visit.stop {
        Stop::Post(_) | Stop::MyTrack => Stop::Post(visit.at),
        _ => Stop::at(visit.at, board),
    };
    let mut detours = Vec::new();
    for trip in play::trips(position, cheapest, control)? {
        let detour = trip.journey.clock.time().saturating_sub(board.grid().distance(trip.from.at, trip.to.at) as usize);
        detours.extend((detour > 0).then(|| (detour, [stop(&trip.from), stop(&trip.to)])));
    }
    detours.sort_by_key(|(detour, _)| Reverse(*detour));
    detours.truncate(DETOURS_TRIED);
    let around_detour = |index: usize, (): &mut ()| {
        let (_, ends) = &detours[index];
        let pair = Question { one_way: task.one_way, detached: true, ..Question::joining(ends.clone()) };
        let lines = Task::new(position, &pair).ok().and_then(|task| front(&task, &pair, control).ok());
        let lines = lines.into_iter().flatten().sorted_by_key(|line| line.total).take(LINES_TRIED);
        lines.filter_map(|line| around(task, question, &line, control)).collect_vec()
    };
    let plans = Workers::for_plans(board.post_count()).each(detours.len(), "Shortcut", control, around_detour)?;
    control.may_improve()?;
    let near = cheapest.total.0 + (cheapest.total.0 / 5).max(5);
    Ok(plans.into_iter().flatten().filter(|plan| plan.total.0 <= near).collect())
}

/// The cheapest network that holds `line`, found by taking the line as built.
fn around(task: &Task, question: &Question, line: &Plan, control: &Control) -> Option<Plan> {
    control.may_improve().ok()?;
    let (position, board) = (task.position, task.position.board());
    let fixed = |stop: &Stop| match stop {
        Stop::MyTrack => Stop::Post(board.point(position.my_track()[0])),
        stop => stop.clone(),
    };
    let stops = task.places.iter().map(|place| fixed(&place.stop)).chain([Stop::Post(line.stops.first()?.at)]);
    let rest = Question { one_way: task.one_way, detached: true, ..Question::joining(stops) };
    let rest = cheapest_plan(&position.after_building(line.new_track()), &rest, control).ok()?;
    let start = board.post(rest.stops.first()?.at)?;
    let needed = rest.stops.iter().chain(&line.stops).map(|visit| visit.at).collect_vec();
    let tree = Tree::span(start, line.posts(board).chain(rest.posts(board)))
        .trimmed(|post| !needed.contains(&board.point(post)));
    tree.overfill(position).is_none().then(|| Plan::itemized(task, question, &tree, start))?
}
