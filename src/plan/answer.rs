//! From a question to a plan, or to the reason that there is none.

use serde::Serialize;

use super::solve::solve;
use super::tree::Solution;
use super::{Departure, LegalOpening, Plan, Position, Question, Router, Saving, Stop, StopError, Task, Tree};
use crate::board::PostId;
use crate::control::Control;
use crate::grid::{Edge, Point};
use crate::keywords::keywords;
use crate::money::Money;

const MAX_POSTS_FOR_TWO_SEARCHES: usize = 30_000;

keywords! {
    /// Why there is no plan.
    Reason {
        OffMap = "off_map", ImpassableGoal = "impassable_goal", CityFull = "city_full",
        TooFar = "too_far", Undecided = "undecided", Unreachable = "unreachable",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("{says}")]
pub struct NoPlan {
    pub reason: Reason,
    pub says: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlanError {
    /// The question is at fault.
    #[error(transparent)]
    Stop(#[from] StopError),
    #[error(transparent)]
    NoPlan(#[from] NoPlan),
}

pub(super) fn no_plan(reason: Reason, says: impl Into<String>) -> PlanError {
    NoPlan { reason, says: says.into() }.into()
}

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
    let opening = || has_opening.then(|| legal_opening(position, question, control)).flatten();
    // The opening is a second search as hard as the first. It gets the other core where memory allows.
    let is_worth_a_thread = has_opening && task.ends().is_none() && question.budget.is_none();
    std::thread::scope(|scope| {
        let beside = (is_worth_a_thread && position.board().post_count() <= MAX_POSTS_FOR_TWO_SEARCHES)
            .then(|| scope.spawn(opening));
        let mut plan = search(&task, question, control, &mut show)?;
        plan.outward_saving = outward_saving(&task, question, &plan, control);
        plan.legal_opening =
            beside.map_or_else(opening, |beside| beside.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug)));
        Ok(plan)
    })
}

fn legal_opening(position: &Position, question: &Question, control: &Control) -> Option<LegalOpening> {
    let opening = Question { stops: [&question.stops[..], &[Stop::AnyMajor]].concat(), ..question.clone() };
    let outcome = solve(&Task::new(position, &opening).ok()?, None, &control.quiet(), &mut |_, _| ());
    Some(LegalOpening { total: outcome.best?.cost, proven: outcome.open_bound.is_none() })
}

/// The plan without the figures that take a further search.
pub fn cheapest_plan(position: &Position, question: &Question, control: &Control) -> Result<Plan, PlanError> {
    search(&Task::new(position, question)?, question, &control.quiet(), &mut |_, _| ())
}

fn search(task: &Task, question: &Question, control: &Control, show: super::solve::Show) -> Result<Plan, PlanError> {
    let outcome = solve(task, question.budget, control, show);
    let is_affordable = |cost: Money| question.budget.is_none_or(|budget| cost <= budget);
    let itemized = |best: &Solution| Plan::itemized(task, question, &best.tree.straightened(task), best.start);
    if let Some(mut plan) = outcome.best.as_ref().filter(|best| is_affordable(best.cost)).and_then(itemized) {
        (plan.proven, plan.lower_bound) = (outcome.open_bound.is_none(), outcome.open_bound.unwrap_or(plan.total));
        plan.search.explored = outcome.explored.iter().map(|&post| task.position.board().point(post)).collect();
        return Ok(plan);
    }
    Err(match (question.budget, outcome.best, outcome.open_bound.is_some_and(is_affordable)) {
        (Some(budget), _, true) => {
            no_plan(Reason::Undecided, format!("The search ended before it found a plan within {budget}."))
        }
        (None, _, true) => no_plan(Reason::Undecided, "The search ended before it found a plan."),
        (Some(budget), Some(best), _) => no_plan(
            Reason::TooFar,
            format!("Every plan costs more than the budget of {budget}; one for {} was found.", best.cost),
        ),
        (Some(budget), None, _) if outcome.passed_budget => {
            no_plan(Reason::TooFar, format!("No plan is within the budget of {budget}."))
        }
        _ => no_plan(Reason::Unreachable, cut_off(task)),
    })
}

/// Names a stop outside the stretch of country that holds the most stops.
fn cut_off(task: &Task) -> String {
    let (graph, board) = (task.position.graph(), task.position.board());
    let mut seen = vec![false; graph.post_count()];
    let mut best = vec![false; task.places.len()];
    for &seed in task.places.iter().flat_map(|place| &place.posts) {
        let can_enter = |_, way: &super::Way| way.out != super::Way::CLOSED || task.position.starts()[way.to];
        let country = graph.flood(&[seed], |post| !std::mem::replace(&mut seen[post], true), can_enter);
        let majors: rustc_hash::FxHashSet<_> = country.iter().filter_map(|&post| board.major_at(post)).collect();
        let is_met =
            |place: &super::task::Place| majors.len() >= place.quota() && country.iter().any(|&post| place.holds(post));
        let met: Vec<_> = task.places.iter().map(is_met).collect();
        if met.iter().filter(|&&met| met).count() > best.iter().filter(|&&met| met).count() {
            best = met;
        }
    }
    let stop = |met| best.iter().position(|&other| other == met).map(|index| &task.places[index].stop);
    match (stop(false), stop(true)) {
        (Some(Stop::Majors(count)), _) => {
            format!("majors:{count} is cut off: no track can join that many major cities.")
        }
        (Some(lost), Some(other)) => format!("{lost} is cut off: no track can join it to {other}."),
        _ => {
            let last = &task.places[task.asked - 1].stop;
            format!(
                "{last} is cut off: every way there breaks a city's limit on sections or costs more than a turn may spend."
            )
        }
    }
}

fn outward_saving(task: &Task, question: &Question, plan: &Plan, control: &Control) -> Option<Saving> {
    if task.one_way || task.position.has_track() {
        return None;
    }
    let (position, same_track) = (task.position, task.ends().is_none() || task.asked < 2);
    let one_way = if same_track {
        let forward = |(step, [from, to]): (&super::Step, [PostId; 2])| match step.drawn_back {
            true => position.step(to, from).ok().map(|price| price.total()),
            false => Some(step.cost),
        };
        plan.steps.iter().zip(plan.posts(position.board())).map(forward).sum::<Option<Money>>()?
    } else {
        let task = Task::new(position, &Question { one_way: true, ..question.clone() }).ok()?;
        solve(&task, None, &control.quiet(), &mut |_, _| ()).best?.cost
    };
    (one_way > plan.total).then(|| Saving { saved: one_way.saturating_sub(plan.total), same_track })
}

/// Prices a line of the player's own choosing, drawn as cheaply as it can be. The error says why it cannot be built.
pub fn itemize(position: &Position, line: &[Point], one_way: bool) -> Result<Plan, String> {
    let board = position.board();
    let (Some(&first), Some(&last)) = (line.first(), line.last()) else { return Err("the line is empty".into()) };
    let mut steps = Vec::new();
    for edge in Edge::along(line) {
        let [a, b] = board.ends(edge).ok_or_else(|| format!("no step joins {edge}"))?;
        position.step(a, b).or_else(|_| position.step(b, a)).map_err(|closed| format!("{edge} is closed: {closed}"))?;
        steps.push([a, b]);
    }
    let question = Question { one_way, detached: true, ..Question::joining([first, last].map(Stop::Post)) };
    let mut task = Task::new(position, &question).map_err(|error| error.to_string())?;
    let start = task.places[0].posts[0];
    let tree = Tree::span(start, steps);
    task.places.truncate(task.asked);
    task.assumed |= !tree.posts.iter().any(|&post| position.starts()[post]);
    if let Some(sections) = tree.overfill(position) {
        let post = sections[0].into_iter().find(|&post| position.limits().room(post).is_some()).unwrap_or(start);
        return Err(format!("{} has no room for so many sections", board.place(board.point(post))));
    }
    Ok(Plan::itemized(&task, &question, &tree, start).ok_or("a section costs more than a turn may spend")?.chosen())
}

/// The cost from one stop to every milepost, as a plan between the two would price it with no other stop added.
#[derive(Clone, Debug)]
pub struct CostMap(Vec<Option<Money>>);

impl CostMap {
    pub fn new(position: &Position, from: &Stop, one_way: bool) -> Result<Self, PlanError> {
        let task = Task::new(position, &Question { one_way: true, ..Question::joining([from.clone()]) })?;
        let (graph, starts, mut router) = (position.graph(), position.starts(), Router::default());
        let departure = Departure { posts: &task.places[0].posts, assumed: true, starts: (!one_way).then_some(starts) };
        router.sweep(graph, departure);
        let mut costs: Vec<_> = graph.posts().map(|post| router.length(post).map(|length| length.cost())).collect();
        if !one_way && !departure.posts.iter().all(|&post| starts[post]) && starts.contains(&true) {
            // Towards a goal that is reached already, nothing is assumed.
            router.sweep(graph, Departure { assumed: false, ..departure });
            graph
                .posts()
                .filter(|&post| starts[post])
                .for_each(|post| costs[post] = router.length(post).map(|length| length.cost()));
        }
        Ok(Self(costs))
    }

    pub fn cost(&self, post: PostId) -> Option<Money> {
        self.0[post]
    }
}
