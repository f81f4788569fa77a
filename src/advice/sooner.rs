//! The same track in fewer turns. Only so many sections a turn may be drawn out of major cities, and a line that pays
//! to enter its city does without one.

use itertools::Itertools;

use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::plan::{Plan, Question, Task, Tree};

/// A plan with more sections out of major cities tries this many of them at each step.
const SECTIONS_TRIED: usize = 16;
const MAX_STEPS: usize = 32;

/// Turns the sections out of major cities round one by one, the cheapest to turn first, and returns each plan.
pub(super) fn sooner(
    task: &Task,
    question: &Question,
    cheapest: &Plan,
    control: &Control,
) -> Result<Vec<Plan>, Stopped> {
    let board = task.position.board();
    let start = cheapest.assumed_start.or(cheapest.stops.first().map(|visit| visit.at)).and_then(|at| board.post(at));
    let Some(start) = start.filter(|_| cheapest.starts_cost_a_turn) else { return Ok(Vec::new()) };
    let tree = Tree::span(start, cheapest.posts(board));
    let (mut task, mut plans) = (task.clone(), Vec::<Plan>::new());
    while plans.len() < MAX_STEPS {
        control.may_improve()?;
        let last = plans.last().unwrap_or(cheapest);
        if !last.starts_cost_a_turn {
            break;
        }
        let sections = last.sections().filter_map(|step| Some([board.post(step.from)?, board.post(step.to)?]));
        let out_of_cities =
            sections.filter(|&[from, _]| board.major_at(from).is_some()).take(SECTIONS_TRIED).collect_vec();
        let turned_round = |section: [PostId; 2]| {
            task.barred.push(section);
            let plan = Plan::itemized(&task, question, &tree, start);
            task.barred.pop();
            Some((section, plan?))
        };
        let turned = out_of_cities.into_iter().filter_map(turned_round);
        let Some((section, plan)) = turned.min_by_key(|(_, plan)| (plan.total, plan.turns)) else { break };
        task.barred.push(section);
        plans.push(plan);
    }
    Ok(plans)
}
