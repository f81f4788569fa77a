//! Taking the cases in turn, and keeping the best plan.

use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::memory::Claim;
use crate::money::Money;
use crate::plan::cases::{Case, CaseQueue};
use crate::plan::network::{Bound, Grower, Problem, Tolls};
use crate::plan::route::Router;
use crate::plan::task::Task;
use crate::plan::three_stops;
use crate::plan::tree::{Solution, Tree};

#[derive(Default)]
pub(in crate::plan) struct Outcome {
    pub best: Option<Solution>,
    /// The least that any plan can cost, if the search ended before it proved the best.
    pub open_bound: Option<Money>,
    /// Some case was dropped for its bound, so that a lack of plans may be the budget's doing.
    pub passed_budget: bool,
    pub explored: Vec<PostId>,
}

/// Told of each better plan, with the lower bound at the time.
pub(in crate::plan) type Show<'a> = &'a mut dyn FnMut(&Solution, Money);

pub(super) struct Solver<'a, 'b> {
    pub task: &'a Task<'a>,
    pub control: &'a Control,
    show: Show<'b>,
    /// Plans that cost more are of no interest.
    pub budget: Option<Money>,
    pub cases: CaseQueue,
    memory_for_cases: Claim,
    /// The bound of the case in hand.
    pub bound: Money,
    /// The least bound of the cases given up.
    abandoned: Option<Money>,
    /// The last case without bans whose tolls were sharpened. They hold for the cases that it is split into.
    pub sharpened: Option<(Case, Tolls)>,
    pub outcome: Outcome,
}

pub(in crate::plan) fn solve(task: &Task, budget: Option<Money>, control: &Control, show: Show) -> Outcome {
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
    Solver {
        task,
        control,
        show,
        budget,
        cases,
        memory_for_cases,
        bound: Money::ZERO,
        abandoned: None,
        sharpened: None,
        outcome,
    }
    .run()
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

    pub fn best_cost(&self) -> Option<Money> {
        self.outcome.best.as_ref().map(|best| best.cost)
    }

    /// Whether a plan of this cost would be an improvement.
    pub fn is_worthwhile(&self, cost: Money) -> bool {
        self.best_cost().is_none_or(|best| cost < best) && self.budget.is_none_or(|budget| cost <= budget)
    }

    pub fn lower_bound(&self) -> Money {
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

    pub fn offer_improved(&mut self, solution: Option<Solution>, grower: &mut Grower) {
        if let Some(solution) = solution {
            self.offer(grower.improve(solution));
        }
    }

    /// Takes the best tree of a case: as a plan if it is legal, or else as the reason to split the case.
    pub fn settle(&mut self, case: &Case, solution: Solution) {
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

        let bound = match self.sharpened.as_ref().filter(|(whole, _)| case.is_part_of(whole)) {
            Some((_, tolls)) => Bound::from_tolls(&problem, tolls, self.control)?,
            None => Bound::new(&problem, self.control)?,
        };
        let Some(bound) = bound else { return Ok(()) };
        if self.outcome.explored.is_empty() {
            self.outcome.explored = bound.explored(&problem);
        }
        let is_raised = bound.total() > self.bound;
        self.bound = self.bound.max(bound.total());
        self.offer_improved(first_plan, &mut grower);

        if problem.has_choices() {
            self.choose_cities(case, &problem, &bound, &mut grower)?;
        } else if is_raised && self.cases.lowest_bound().is_some_and(|next| next < self.bound) {
            // The other case's plan may rule this one out.
            self.cases.put_back(case.clone(), self.bound);
        } else {
            self.close_gap(case, &problem, bound, &mut grower)?;
        }
        if self.cases.lowest_bound().is_some() { self.keep_going() } else { Ok(()) }
    }
}
