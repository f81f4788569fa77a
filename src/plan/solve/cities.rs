//! Deciding which major cities count towards `majors:N`.

use std::cmp::Reverse;

use super::solver::Solver;
use crate::control::Stopped;
use crate::money::Money;
use crate::plan::cases::Case;
use crate::plan::network::{Bound, Grower, Problem, weigh_choices};

/// Improving a plan seldom takes more than one part in so many off its cost.
const IMPROVEMENT: u64 = 8;

impl Solver<'_, '_> {
    /// Settles the cities that a better plan must have or cannot have. If there are none, it splits the case on the
    /// city that costs the most to have.
    pub(super) fn choose_cities(
        &mut self,
        case: &Case,
        problem: &Problem,
        bound: &Bound,
        grower: &mut Grower,
    ) -> Result<(), Stopped> {
        if !self.is_worthwhile(self.bound) {
            return Ok(());
        }
        let promising =
            grower.grow()?.filter(|plan| self.is_worthwhile(Money(plan.cost.0 - plan.cost.0 / IMPROVEMENT)));
        self.offer_improved(promising, grower);

        let (mut settled, mut open) = (Case { undecided: Vec::new(), ..case.clone() }, Vec::new());
        for (&city, choice) in case.undecided.iter().zip(weigh_choices(problem, bound)) {
            let [with, without] =
                [choice.with, Some(choice.without)].map(|more| self.if_worthwhile(bound.total() + more?));
            match (with, without) {
                (Some(with), Some(without)) => open.push(OpenCity { city, with, without }),
                (Some(_), None) => settled.counted.push(city),
                (None, Some(_)) => {}
                (None, None) => return Ok(()),
            }
        }
        open.sort_by_key(|open| Reverse(open.with));
        settled.undecided = open.iter().map(|open| open.city).collect();
        if open.len() < case.undecided.len() {
            self.cases.open(settled, self.bound);
        } else {
            let [without, with] = settled.deciding_one_city();
            self.cases.open(without, self.bound.max(open[0].without));
            self.cases.open(with, self.bound.max(open[0].with));
        }
        Ok(())
    }

    fn if_worthwhile(&mut self, cost: Money) -> Option<Money> {
        self.outcome.passed_budget |= self.budget.is_some_and(|budget| cost > budget);
        self.is_worthwhile(cost).then_some(cost)
    }
}

/// A city that may yet count, and the least that a plan costs with it and without it.
struct OpenCity {
    city: usize,
    with: Money,
    without: Money,
}
