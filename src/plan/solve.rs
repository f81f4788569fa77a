//! Branch and bound over [the cases](super::cases) of a task.
//!
//! A case whose best tree overfills a city or a port splits into one case for each section there. Cases are taken
//! lowest bound first, until none can beat the best legal plan.

use super::cases::{Case, CaseQueue};
use super::network::{Bound, Grower, Problem, exact};
use super::route::Router;
use super::task::Task;
use super::three_stops;
use super::tree::{Solution, Tree};
use crate::board::PostId;
use crate::control::{Control, Progress, Stopped};
use crate::memory::Claim;
use crate::money::Money;

/// Up to this many stops, the exact search takes long strides.
const FEW_STOPS: usize = 24;
/// A plan this far above the bound is worth growing a second time.
const WIDE_GAP: Money = Money(2);

#[derive(Default)]
pub(super) struct Outcome {
    pub best: Option<Solution>,
    /// The least that any plan can cost, if the search ended before it proved the best.
    pub open_bound: Option<Money>,
    /// Some case was dropped for its bound, so that a lack of plans may be the budget's doing.
    pub passed_budget: bool,
    pub explored: Vec<PostId>,
}

/// Told of each better plan, with the lower bound at the time.
pub(super) type Show<'a> = &'a mut dyn FnMut(&Solution, Money);

struct Solver<'a, 'b> {
    task: &'a Task<'a>,
    control: &'a Control,
    show: Show<'b>,
    /// Plans that cost more are of no interest.
    budget: Option<Money>,
    cases: CaseQueue,
    memory_for_cases: Claim,
    /// The bound of the case in hand.
    bound: Money,
    /// The least bound of the cases given up.
    abandoned: Option<Money>,
    outcome: Outcome,
}

pub(super) fn solve(task: &Task, budget: Option<Money>, control: &Control, show: Show) -> Outcome {
    let mut cases = CaseQueue::default();
    let is_for_router = matches!(task.places.len(), 2 | 3) && task.quota() == 0;
    // Past a lopsided step, the stops may need a further line to reach the far end from, and so a network.
    if !is_for_router || !task.one_way && task.position.has_lopsided_step() {
        Case::for_each_root(task).into_iter().for_each(|case| cases.open(case, Money::ZERO));
    }
    if is_for_router {
        cases.open(Case::default(), Money::ZERO);
    }
    let outcome = Outcome::default();
    let memory_for_cases = control.claim_memory();
    Solver { task, control, show, budget, cases, memory_for_cases, bound: Money::ZERO, abandoned: None, outcome }.run()
}

impl Solver<'_, '_> {
    fn run(mut self) -> Outcome {
        while let Some((case, bound)) = self.cases.pop() {
            self.bound = bound;
            // A route must also be the shortest of the cheapest, so its cases are tried even when they can only tie.
            let may_tie = case.is_for_router() && self.best_cost() == Some(bound);
            if !self.is_worthwhile(bound) && !may_tie {
                continue;
            }
            let result = if case.is_for_router() { self.route(&case) } else { self.network(&case) };
            self.outcome.passed_budget |= self.budget.is_some_and(|budget| self.bound > budget);
            if result.is_err() {
                self.abandoned = Some(self.lower_bound());
                if self.keep_going().is_err() {
                    break;
                }
            }
        }
        let open_bound = self.abandoned.filter(|&bound| self.best_cost().is_none_or(|best| bound < best));
        Outcome { open_bound, ..self.outcome }
    }

    fn best_cost(&self) -> Option<Money> {
        self.outcome.best.as_ref().map(|best| best.cost)
    }

    /// Whether a plan of this cost would be an improvement.
    fn is_worthwhile(&self, cost: Money) -> bool {
        self.best_cost().is_none_or(|best| cost < best) && self.budget.is_none_or(|budget| cost <= budget)
    }

    fn lower_bound(&self) -> Money {
        self.cases.lowest_bound().into_iter().chain(self.abandoned).fold(self.bound, Money::min)
    }

    fn keep_going(&mut self) -> Result<(), Stopped> {
        self.memory_for_cases.grow_to(self.cases.bytes())?;
        self.control.may_improve()
    }

    /// Takes a legal plan, if it is the best so far.
    fn offer(&mut self, solution: Solution) {
        if self.outcome.best.as_ref().is_none_or(|best| solution.is_better_than(best)) {
            let lower_bound = self.lower_bound();
            (self.show)(&solution, lower_bound);
            self.outcome.best = Some(solution);
        }
    }

    fn offer_improved(&mut self, solution: Option<Solution>, grower: &mut Grower) {
        if let Some(solution) = solution {
            self.offer(grower.improve(solution));
        }
    }

    /// Takes the best tree of a case: as a plan if it is legal, or else as the reason to split the case.
    fn settle(&mut self, case: &Case, solution: Solution) {
        let Some(sections) = solution.tree.overfill(self.task.position) else { return self.offer(solution) };
        self.bound = solution.cost;
        for section in sections {
            self.cases.open(case.banning(section), self.bound);
        }
    }

    /// Answers a case of two or three stops.
    fn route(&mut self, case: &Case) -> Result<(), Stopped> {
        let (task, is_first_case) = (self.task, case.banned.is_empty());
        if !is_first_case {
            self.keep_going()?;
        }
        let graph = case.graph(task.position.graph());
        let solution = if let Some((departure, to)) = task.ends() {
            let mut router = Router::default();
            let Some(route) = router.route(task.position, &graph, departure, to) else { return Ok(()) };
            if is_first_case {
                self.outcome.explored = router.explored(task.position, to, route.cost);
            }
            Solution { start: task.start_of(&route.posts), cost: route.cost, tree: Tree::line(route.posts) }
        } else {
            let Some(tree) = three_stops::cheapest(task, &graph, self.control)? else { return Ok(()) };
            if is_first_case {
                self.outcome.explored = graph.posts().collect();
            }
            let start = tree.posts[0];
            let Some(directions) = tree.directions(&graph, &task.reached(start), &[]) else { return Ok(()) };
            Solution { cost: directions.cost, tree, start }
        };
        self.settle(case, solution);
        Ok(())
    }

    /// Bounds a case of many stops, and then splits it, puts it off or answers it.
    fn network(&mut self, case: &Case) -> Result<(), Stopped> {
        let Some(problem) = Problem::new(self.task, case) else { return Ok(()) };
        let mut grower = Grower::new(&problem, self.control);
        // The very first plan comes before the bound, so that there is one to show.
        let first_plan = if self.outcome.best.is_none() { grower.grow()? } else { None };
        if let Some(plan) = &first_plan {
            self.offer(plan.clone());
        }

        let Some(bound) = Bound::new(&problem, self.control)? else { return Ok(()) };
        if self.outcome.explored.is_empty() {
            self.outcome.explored = bound.explored(&problem);
        }
        let is_raised = bound.total() > self.bound;
        self.bound = self.bound.max(bound.total());
        let another_looks_better = self.cases.lowest_bound().is_some_and(|next| next < self.bound);

        if problem.has_choices() {
            case.deciding_one_city().into_iter().for_each(|case| self.cases.open(case, self.bound));
            self.offer_improved(first_plan, &mut grower);
        } else if first_plan.is_none() && is_raised && another_looks_better {
            // The other case's plan may rule this one out.
            self.cases.put_back(case.clone(), self.bound);
        } else {
            self.grow_plans(first_plan, &bound, &mut grower)?;
            self.close_gap(case, &problem, &bound, &mut grower)?;
        }
        if self.cases.lowest_bound().is_some() { self.keep_going() } else { Ok(()) }
    }

    /// Offers the heuristic's best for the case in hand, going on from `grown` if that is there already.
    fn grow_plans(&mut self, mut grown: Option<Solution>, bound: &Bound, grower: &mut Grower) -> Result<(), Stopped> {
        if grown.is_none() && self.is_worthwhile(self.bound) {
            grown = grower.grow()?;
        }
        self.offer_improved(grown, grower);
        // A wide gap is as often the heuristic's fault as the bound's.
        if self.is_worthwhile(self.bound + WIDE_GAP) && self.control.may_improve().is_ok() {
            let second = grower.grow_along(bound)?;
            self.offer_improved(second, grower);
        }
        Ok(())
    }

    /// Searches exactly for ever dearer trees, until one is found or the best plan is proven. The work grows
    /// steeply with the target, so the last search takes most of it, and each failure raises the bound.
    fn close_gap(&mut self, case: &Case, problem: &Problem, bound: &Bound, grower: &mut Grower) -> Result<(), Stopped> {
        while self.is_worthwhile(self.bound) {
            self.control.report(Progress::Searching { best: self.best_cost(), lower_bound: self.lower_bound() });
            let target = self.bound + self.stride(bound);
            match exact::cheapest(problem, bound, target, self.control)? {
                Some(solution) => {
                    self.bound = solution.cost;
                    let legal = grower.mend(&solution.tree)?;
                    self.offer_improved(legal, grower);
                    self.settle(case, solution);
                    break;
                }
                None if target >= problem.dearest_tree() => break,
                None => self.bound = target + Money(1),
            }
        }
        Ok(())
    }

    /// How far above the bound in hand the next exact search aims.
    fn stride(&self, first_bound: &Bound) -> Money {
        let below_best = self.best_cost().map(|best| Money(best.0 - 1));
        let Some(dearest_wanted) = below_best.into_iter().chain(self.budget).min() else {
            // With nothing to aim under, the stride doubles.
            return Money(self.bound.0 - first_bound.total().0 + self.bound.0 / 16);
        };
        let gap = dearest_wanted.0 - self.bound.0;
        // With few stops, two or three searches cost less than a long run of them. With many, a target above the
        // cheapest tree costs far more than one at it.
        if self.task.places.len().max(self.task.quota()) <= FEW_STOPS {
            Money(gap.div_ceil(2))
        } else {
            Money((gap / 6).max(self.bound.0 / 600).min(gap))
        }
    }
}
