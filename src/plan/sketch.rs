//! Pricing a line of the player's own choosing.

use super::ledger::Plan;
use super::position::Position;
use super::price::Closed;
use super::question::{Question, Stop};
use super::refusal::PlanError;
use super::task::Task;
use super::tree::Tree;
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

/// The ledger of a line, drawn as cheaply as it can be.
pub fn price_sketch(position: &Position, line: &[Point], one_way: bool) -> Result<Plan, SketchError> {
    let board = position.board();
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return Err(SketchError::Empty) };
    let mut steps = Vec::new();
    for edge in Edge::along(line) {
        let [a, b] = board.ends(edge).ok_or(SketchError::NoStep(edge))?;
        position.step(a, b).or_else(|_| position.step(b, a)).map_err(|cause| SketchError::Closed(edge, cause))?;
        steps.push([a, b]);
    }
    let question = Question { one_way, detached: true, ..Question::joining([first, last].map(Stop::Post)) };
    let mut task = Task::new(position, &question).map_err(SketchError::Ends)?;
    let start = task.places[0].posts[0];
    task.places.truncate(task.asked);
    let tree = Tree::span(start, steps);
    task.assumed |= !tree.posts.iter().any(|&post| position.starts()[post]);
    if let Some(sections) = tree.overfill(position) {
        let post = sections[0].into_iter().find(|&post| position.limits().room(post).is_some()).unwrap_or(start);
        return Err(SketchError::NoRoom(board.point(post)));
    }
    Plan::itemized(&task, &question, &tree, start).map(|plan| plan.picked(Money::ZERO)).ok_or(SketchError::TooDear)
}
