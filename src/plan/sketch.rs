//! Pricing a line of the player's own choosing.

use std::cmp::Reverse;

use itertools::Itertools;

use super::joins::Joins;
use super::ledger::Plan;
use super::position::Position;
use super::price::{Closed, StepKind};
use super::question::{Question, Stop};
use super::refusal::PlanError;
use super::task::Task;
use super::tree::Tree;
use crate::board::PostId;
use crate::grid::{Edge, Point};
use crate::money::Money;

/// Why a sketch cannot be built.
#[derive(Clone, Debug, PartialEq)]
pub enum SketchError {
    Empty,
    /// Two mileposts in a row are not beside each other.
    NoStep(Edge),
    Closed(Edge, Closed),
    /// The city or port here has no room for so many sections.
    NoRoom(Point),
    /// A section is over the turn's budget in the direction that it must be drawn.
    TooDear,
    Ends(PlanError),
}

/// The ledger of a line, drawn as cheaply as it can be. A section that it passes twice is drawn once.
pub fn price_sketch(position: &Position, line: &[Point], one_way: bool) -> Result<Plan, SketchError> {
    let board = position.board();
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return Err(SketchError::Empty) };
    let mut steps = Vec::new();
    for edge in Edge::along(line).unique() {
        let [a, b] = board.ends(edge).ok_or(SketchError::NoStep(edge))?;
        position.step(a, b).or_else(|_| position.step(b, a)).map_err(|cause| SketchError::Closed(edge, cause))?;
        steps.push([a, b]);
    }
    let question = Question { one_way, detached: true, ..Question::joining([first, last].map(Stop::Post)) };
    let mut task = Task::new(position, &question).map_err(SketchError::Ends)?;
    let start = task.places[0].posts[0];
    task.places.truncate(task.asked);
    task.assumed |= !line.iter().filter_map(|&at| board.post(at)).any(|post| position.starts()[post]);
    let (open_steps, closing) = without_loops(position, steps, &task.reached(start));
    let tree = Tree::span(start, open_steps);
    if let Some(sections) = tree.with_leaves(&closing).overfill(position) {
        let post = sections[0].into_iter().find(|&post| position.limits().room(post).is_some()).unwrap_or(start);
        return Err(SketchError::NoRoom(board.point(post)));
    }
    let plan = Plan::itemized_with_loops(&task, &question, &tree, &closing, start).ok_or(SketchError::TooDear)?;
    Ok(plan.picked(Money::ZERO))
}

type Steps = Vec<[PostId; 2]>;

/// The steps that make a tree, and the sections that close a loop, in their direction of drawing.
///
/// A loop pays a second time for the milepost at which it closes, and so does a line between two starts. So the
/// sections are taken in dearest first, which leaves the cheapest mileposts for that.
fn without_loops(position: &Position, mut steps: Steps, is_start: &[bool]) -> (Steps, Steps) {
    let is_free = |[a, b]: [PostId; 2]| position.step(a, b).is_ok_and(|price| price.kind != StepKind::Build);
    let cheaper_end = |[a, b]: [PostId; 2]| position.post_price(a).min(position.post_price(b));
    steps.sort_by_key(|&step| (!is_free(step), Reverse(cheaper_end(step))));

    let mut with_starts_joined = Joins::default();
    for (a, b) in steps.iter().flatten().filter(|&&post| is_start[post]).tuple_windows() {
        with_starts_joined.join(*a, *b);
    }
    let (first, meetings): (Steps, Steps) =
        steps.into_iter().partition(|&[a, b]| with_starts_joined.join(a, b) || is_free([a, b]));
    let mut joins = Joins::default();
    let (tree, loops): (Steps, Steps) = first.into_iter().chain(meetings).partition(|&[a, b]| joins.join(a, b));

    let cost = |[from, to]: [PostId; 2]| position.step(from, to).map_or(Money(u64::MAX), |price| price.total());
    let cheaper_way = |[a, b]: [PostId; 2]| if cost([a, b]) <= cost([b, a]) { [a, b] } else { [b, a] };
    (tree, loops.into_iter().filter(|&step| !is_free(step)).map(cheaper_way).collect())
}
