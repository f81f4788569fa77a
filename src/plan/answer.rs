//! From a question to a plan, or to the reason that there is none.

use super::cut_off;
use super::ledger::{LegalOpening, Plan, Saving, Step};
use super::position::Position;
use super::question::Question;
use super::refusal::{NoPlan, PlanError, Reason};
use super::solve::{Show, solve};
use super::task::Task;
use super::tree::Solution;
use crate::board::PostId;
use crate::control::Control;
use crate::money::Money;

const MAX_POSTS_FOR_TWO_SEARCHES: usize = 30_000;

/// The cheapest plan, or the best found when `control` ends the search.
pub fn plan(position: &Position, question: &Question, control: &Control) -> Result<Plan, PlanError> {
    plan_showing(position, question, control, None)
}

/// As [`plan`], and calls `show` with each better plan on the way.
pub fn plan_showing(
    position: &Position,
    question: &Question,
    control: &Control,
    mut show: Option<&mut dyn FnMut(Plan)>,
) -> Result<Plan, PlanError> {
    let task = Task::new(position, question)?;
    let mut show = |solution: &Solution, lower_bound| {
        let is_affordable = question.budget.is_none_or(|budget| solution.cost <= budget);
        if let Some(show) = show.as_mut().filter(|_| is_affordable && task.ends().is_none())
            && let Some(plan) = Plan::itemized(&task, question, &solution.tree, solution.start)
        {
            show(Plan { lower_bound, ..plan });
        }
    };
    let has_opening = task.assumed && !task.one_way && position.board().rules().starts_per_turn().is_some();
    let opening = || has_opening.then(|| legal_opening(&task, question, control)).flatten();
    // The opening is a second search as hard as the first. It gets the other core where memory allows.
    let is_worth_a_thread = has_opening && task.ends().is_none() && question.budget.is_none();
    std::thread::scope(|scope| {
        let beside = (is_worth_a_thread && position.board().post_count() <= MAX_POSTS_FOR_TWO_SEARCHES)
            .then(|| scope.spawn(opening));
        let found = search(&task, question, control, &mut show);
        let after_events = position.after_events().and_then(|calm| cheapest_plan(&calm, question, control).ok());
        let (mut plan, explored) = match (found, &after_events) {
            (Err(PlanError::NoPlan(none)), Some(later)) if none.reason() == Reason::Unreachable => {
                return Err(PlanError::NoPlan(NoPlan::Event { afterwards: later.total }));
            }
            (found, _) => found?,
        };
        plan.after_events = after_events.map(|later| later.total).filter(|&later| later < plan.total);
        plan.search.explored = explored.into_iter().map(|post| position.board().point(post)).collect();
        plan.outward_saving = outward_saving(&task, question, &plan, control);
        plan.legal_opening =
            beside.map_or_else(opening, |beside| beside.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug)));
        Ok(plan)
    })
}

/// `None` if no major city can be joined.
fn legal_opening(task: &Task, question: &Question, control: &Control) -> Option<LegalOpening> {
    let outcome = solve(&task.as_legal_opening(question).ok()?, None, &control.quiet(), &mut |_, _| ());
    match (outcome.best, outcome.open_bound) {
        (Some(best), open_bound) => Some(LegalOpening::Costs { total: best.cost, proven: open_bound.is_none() }),
        (None, Some(_)) => Some(LegalOpening::Undecided),
        (None, None) => None,
    }
}

/// As [`plan`], without the figures that take a further search, and without the list of mileposts explored.
pub fn cheapest_plan(position: &Position, question: &Question, control: &Control) -> Result<Plan, PlanError> {
    let (plan, _) = search(&Task::new(position, question)?, question, &control.quiet(), &mut |_, _| ())?;
    Ok(plan)
}

/// The plan, and the mileposts explored.
fn search(task: &Task, question: &Question, control: &Control, show: Show) -> Result<(Plan, Vec<PostId>), PlanError> {
    let outcome = solve(task, question.budget, control, show);
    let is_affordable = |cost: Money| question.budget.is_none_or(|budget| cost <= budget);
    let itemized = |best: &Solution| Plan::itemized(task, question, &best.tree.straightened(task), best.start);
    if let Some(mut plan) = outcome.best.as_ref().filter(|best| is_affordable(best.cost)).and_then(itemized) {
        (plan.proven, plan.lower_bound) = (outcome.open_bound.is_none(), outcome.open_bound.unwrap_or(plan.total));
        return Ok((plan, outcome.explored));
    }
    let may_be_affordable = outcome.open_bound.is_some_and(is_affordable);
    let found = outcome.best.map(|best| best.cost);
    Err(PlanError::NoPlan(match question.budget {
        budget if may_be_affordable => NoPlan::Undecided { budget },
        Some(budget) if found.is_some() || outcome.passed_budget => NoPlan::OverBudget { budget, found },
        _ => cut_off::blame(task),
    }))
}

fn outward_saving(task: &Task, question: &Question, plan: &Plan, control: &Control) -> Option<Saving> {
    if task.one_way || task.position.has_track() {
        return None;
    }
    let (position, same_track) = (task.position, task.ends().is_none() || task.asked < 2);
    let one_way = if same_track {
        let forward = |(step, [from, to]): (&Step, [PostId; 2])| match step.drawn_back {
            true => position.step(to, from).ok().map(|price| price.total()),
            false => Some(step.cost),
        };
        plan.steps.iter().zip(plan.posts(position.board())).map(forward).sum::<Option<Money>>()?
    } else {
        control.in_time().ok()?;
        let task = Task::new(position, &Question { one_way: true, ..question.clone() }).ok()?;
        solve(&task, None, &control.quiet(), &mut |_, _| ()).best?.cost
    };
    (one_way > plan.total).then(|| Saving { saved: one_way.saturating_sub(plan.total), same_track })
}
