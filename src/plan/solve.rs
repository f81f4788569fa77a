//! Branch and bound over what the route and network searches leave open.
//!
//! Those searches want one root, a fixed list of places and no limits at cities. So a *case* fixes the root and
//! the major cities that count, and bans some sections. A case whose best tree overfills a city splits into one
//! case for each section there. Cases are taken lowest bound first, until none can beat the best legal plan.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::network::{Bound, Grower, Problem, exact};
use super::tree::Solution;
use super::{Router, Task, Tree, fork};
use crate::board::PostId;
use crate::control::{Control, Stopped};
use crate::money::Money;

/// The cases waiting may list this many mileposts and cities between them: about 200 MB.
const MAX_CASE_ITEMS: usize = 10_000_000;

const FEW_STOPS: usize = 24;

#[derive(Default)]
pub(super) struct Outcome {
    pub best: Option<Solution>,
    /// The least that any plan can cost, if the search ended before it proved the best.
    pub open_bound: Option<Money>,
    /// Some case was dropped for its bound, so that a lack of plans may be the budget's doing.
    pub passed_budget: bool,
    pub explored: Vec<PostId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Case {
    /// The anchor's mileposts within one piece. Empty for two or three stops, which need no root.
    root: Vec<PostId>,
    /// The major cities that count towards `majors:N`, and those that yet may.
    counted: Vec<usize>,
    undecided: Vec<usize>,
    banned: Vec<[PostId; 2]>,
}

/// Told of each better plan, with the lower bound at the time.
pub(super) type Show<'a> = &'a mut dyn FnMut(&Solution, Money);

struct Solver<'a, 'b> {
    task: &'a Task<'a>,
    control: &'a Control,
    show: Show<'b>,
    /// Plans that cost more are of no interest.
    budget: Option<Money>,
    cases: BinaryHeap<(Reverse<Money>, usize, Case)>,
    seen: FxHashSet<Case>,
    case_items: usize,
    /// The bound of the case in hand, and the least bound of the cases given up.
    bound: Money,
    abandoned: Option<Money>,
    outcome: Outcome,
}

pub(super) fn solve(task: &Task, budget: Option<Money>, control: &Control, show: Show) -> Outcome {
    let mut solver = Solver {
        task,
        control,
        show,
        budget,
        cases: BinaryHeap::new(),
        seen: FxHashSet::default(),
        case_items: 0,
        bound: Money::ZERO,
        abandoned: None,
        outcome: Outcome::default(),
    };
    let is_for_router = matches!(task.places.len(), 2 | 3) && task.quota() == 0;
    // Past a lopsided step, the stops may need a further line to reach the far end from, and so a network.
    if !is_for_router || !task.one_way && task.position.has_lopsided_step(task.position.graph()) {
        solver.open_network_cases();
    }
    if is_for_router {
        solver.open(Case::default());
    }
    while let Some((Reverse(bound), _, case)) = solver.cases.pop() {
        solver.bound = bound;
        // A route must also be the shortest of the cheapest, so its cases are tried even when they can only tie.
        let is_route = case.root.is_empty();
        let may_tie = is_route && solver.outcome.best.as_ref().is_some_and(|best| best.cost == bound);
        if !solver.is_worthwhile(bound) && !may_tie {
            continue;
        }
        let result = if is_route { solver.route(&case) } else { solver.network(&case) };
        solver.outcome.passed_budget |= budget.is_some_and(|budget| solver.bound > budget);
        if result.is_err() {
            solver.abandoned = Some(solver.lower_bound());
            if control.in_time().is_err() || solver.case_items > MAX_CASE_ITEMS {
                break;
            }
        }
    }
    let best = solver.outcome.best.as_ref().map(|best| best.cost);
    Outcome { open_bound: solver.abandoned.filter(|&bound| best.is_none_or(|best| bound < best)), ..solver.outcome }
}

impl<'a> Solver<'a, '_> {
    fn open(&mut self, case: Case) {
        if self.seen.insert(case.clone()) {
            self.case_items += 16 + case.root.len() + case.counted.len() + case.undecided.len() + case.banned.len();
            // Of equal bounds the newest case goes first, which reaches a legal plan soonest.
            self.cases.push((Reverse(self.bound), self.seen.len(), case));
        }
    }

    fn open_network_cases(&mut self) {
        let (task, board) = (self.task, self.task.position.board());
        let within_one_major =
            |posts: &[PostId]| posts.iter().map(|&post| board.major_at(post)).all_equal_value().ok()?;
        let named: Vec<_> = task.places.iter().filter_map(|place| within_one_major(&place.posts)).unique().collect();
        let mut undecided: Vec<_> = board.majors().filter(|city| task.quota() > 0 && !named.contains(city)).collect();
        let anchor = &task.places[task.anchor];
        for mut root in task.position.pieces(&anchor.posts) {
            root.retain(|&post| anchor.holds(post));
            let (home, others): (Vec<_>, _) =
                undecided.iter().partition(|&&city| within_one_major(&root) == Some(city));
            self.open(Case {
                root: root.clone(),
                counted: [&named[..], &home].concat(),
                undecided: others,
                banned: Vec::new(),
            });
            // Any later root's network that took in this city would have been found from here.
            if !task.assumed && anchor.quota() > 0 {
                undecided.retain(|&city| !board.area(city).iter().all(|post| root.contains(post)));
            }
        }
    }

    /// Whether a plan of this cost would be an improvement.
    fn is_worthwhile(&self, cost: Money) -> bool {
        self.outcome.best.as_ref().is_none_or(|best| cost < best.cost)
            && self.budget.is_none_or(|budget| cost <= budget)
    }

    fn lower_bound(&self) -> Money {
        self.cases.peek().map(|case| case.0.0).into_iter().chain(self.abandoned).fold(self.bound, Money::min)
    }

    fn offer(&mut self, solution: Solution) {
        let rank = |solution: &Solution| (solution.cost, solution.tree.step_count());
        if self.outcome.best.as_ref().is_none_or(|best| rank(&solution) < rank(best)) {
            let lower_bound = self.lower_bound();
            (self.show)(&solution, lower_bound);
            self.outcome.best = Some(solution);
        }
    }

    /// Takes the best tree of a case: as a plan if it is legal, or else as the reason to split the case.
    fn settle(&mut self, case: &Case, solution: Solution) {
        let Some(sections) = solution.tree.overfill(self.task.position) else { return self.offer(solution) };
        self.bound = solution.cost;
        for [a, b] in sections {
            let banned = case.banned.iter().copied().chain([[a.min(b), a.max(b)]]).sorted().collect();
            self.open(Case { banned, ..case.clone() });
        }
    }

    fn graph(&self, case: &Case) -> Cow<'a, super::Graph> {
        let graph = self.task.position.graph();
        if case.banned.is_empty() { Cow::Borrowed(graph) } else { Cow::Owned(graph.without(&case.banned)) }
    }

    fn keep_going(&self) -> Result<(), Stopped> {
        if self.case_items > MAX_CASE_ITEMS { Err(Stopped) } else { self.control.in_time() }
    }

    fn route(&mut self, case: &Case) -> Result<(), Stopped> {
        let (position, mut router) = (self.task.position, Router::default());
        if !case.banned.is_empty() {
            self.keep_going()?;
        }
        let Some((departure, to)) = self.task.ends() else { return self.fork(case) };
        let Some(route) = router.route(position, &self.graph(case), departure, to) else { return Ok(()) };
        if case.banned.is_empty() {
            self.outcome.explored = router.explored(position, to, route.cost);
        }
        let start = route.posts[if self.task.anchor == 0 { 0 } else { route.posts.len() - 1 }];
        self.settle(case, Solution { tree: Tree::line(route.posts), cost: route.cost, start });
        Ok(())
    }

    fn fork(&mut self, case: &Case) -> Result<(), Stopped> {
        let graph = self.graph(case);
        let Some(tree) = fork::cheapest(self.task, &graph, self.control)? else { return Ok(()) };
        if case.banned.is_empty() {
            self.outcome.explored = graph.posts().collect();
        }
        let start = tree.posts[0];
        if let Some(directions) = tree.directions(&graph, &self.task.reached(start)) {
            self.settle(case, Solution { cost: directions.cost, tree, start });
        }
        Ok(())
    }

    fn network(&mut self, case: &Case) -> Result<(), Stopped> {
        let wanted = self.task.quota().saturating_sub(case.counted.len());
        let Some(spare) = case.undecided.len().checked_sub(wanted) else { return Ok(()) };
        let is_decided = wanted == 0 || spare == 0;
        let problem = Problem::new(self.task, self.graph(case), &case.root, &case.counted, &case.undecided, wanted);
        let mut grower = Grower::new(&problem, self.control);
        let mut grown = None;
        if self.outcome.best.is_none() {
            grown = grower.grow()?;
            grown.iter().for_each(|solution| self.offer(solution.clone()));
        }
        let Some(bound) = Bound::new(&problem, self.control)? else { return Ok(()) };
        if self.outcome.explored.is_empty() {
            self.outcome.explored = bound.explored.clone();
        }
        let is_raised = bound.total() > self.bound;
        self.bound = self.bound.max(bound.total());
        if !is_decided {
            let rest = case.undecided[1..].to_vec();
            self.open(Case { undecided: rest.clone(), ..case.clone() });
            self.open(Case {
                counted: [&case.counted[..], &case.undecided[..1]].concat(),
                undecided: rest,
                ..case.clone()
            });
        } else if grown.is_none() && is_raised && self.cases.peek().is_some_and(|next| next.0.0 < self.bound) {
            // Another case now looks better, and its plan may rule this one out.
            self.cases.push((Reverse(self.bound), self.seen.len(), case.clone()));
            return self.keep_going();
        }
        if grown.is_none() && is_decided && self.is_worthwhile(self.bound) {
            grown = grower.grow()?;
        }
        if let Some(solution) = grown {
            self.offer(grower.improve(solution));
        }
        if is_decided {
            // A wide gap is as often the heuristic's fault as the bound's.
            if self.is_worthwhile(self.bound + Money(2)) && self.control.in_time().is_ok() {
                grower.grow_along(&bound)?.into_iter().for_each(|solution| self.offer(grower.improve(solution)));
            }
            self.close_gap(case, &problem, &bound, &mut grower)?;
        }
        self.keep_going().or_else(|stopped| if self.cases.is_empty() { Ok(()) } else { Err(stopped) })
    }

    /// Searches exactly for ever dearer trees, until one is found or the best plan is proven. The work grows
    /// steeply with the target, so the last search takes most of it, and each failure raises the bound.
    fn close_gap(&mut self, case: &Case, problem: &Problem, bound: &Bound, grower: &mut Grower) -> Result<(), Stopped> {
        while self.is_worthwhile(self.bound) {
            let best = self.outcome.best.as_ref().map(|best| best.cost);
            let state = best.map_or("No plan yet".into(), |best| format!("Best so far {best}"));
            self.control.report(match self.lower_bound() {
                Money::ZERO => state,
                bound => format!("{state}; no plan costs less than {bound}"),
            });
            let ceiling = best.map(|best| best.0 - 1).into_iter().chain(self.budget.map(|budget| budget.0)).min();
            let stride = match ceiling {
                // With few stops, two or three searches cost less than a long run of them. With many, a target above the cheapest
                // tree costs far more than one at it.
                Some(ceiling) if self.task.places.len().max(self.task.quota()) <= FEW_STOPS => {
                    (ceiling - self.bound.0).div_ceil(2)
                }
                Some(ceiling) => ((ceiling - self.bound.0) / 6).max(self.bound.0 / 600).min(ceiling - self.bound.0),
                None => self.bound.0 - bound.total().0 + self.bound.0 / 16,
            };
            let target = Money(self.bound.0 + stride);
            match exact::cheapest(problem, bound, target, self.control)? {
                Some(solution) => {
                    self.bound = solution.cost;
                    grower.mend(&solution.tree)?.into_iter().for_each(|legal| self.offer(grower.improve(legal)));
                    self.settle(case, solution);
                    break;
                }
                None if target >= problem.dearest_tree() => break,
                None => self.bound = target + Money(1),
            }
        }
        Ok(())
    }
}
