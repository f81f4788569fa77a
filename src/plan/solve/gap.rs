//! Closing the gap between a case's bound and the best plan.

use super::solver::Solver;
use crate::control::{Progress, Stopped};
use crate::money::Money;
use crate::plan::cases::Case;
use crate::plan::network::exact::{self, Cheapest};
use crate::plan::network::{Bound, Grower, Problem, Sharpener};

/// Up to this many stops, the exact search takes long strides.
const FEW_STOPS: usize = 14;
/// The work that the exact searches may take before sharpening the bound is likely to be quicker: at first, for each
/// milepost of the board, and then for each unit of the sharpener's size.
const WORK_PER_POST: usize = 350;
const WORK_PER_SHARPENING: usize = 80;
/// By this spell of sharpening the case is a hard one, and may meet the time limit. It gets a second heuristic plan.
const SPELL_OF_SECOND_PLAN: u32 = 3;

impl Solver<'_, '_> {
    /// Searches exactly for ever dearer trees, until one is found or the best plan is proven. Each failure raises the
    /// bound. The work grows steeply with the target's height over the tolls, so a search that grows long is given up,
    /// and tried again with sharper tolls and twice the patience.
    pub(super) fn close_gap(
        &mut self,
        case: &Case,
        problem: &Problem,
        mut bound: Bound,
        grower: &mut Grower,
    ) -> Result<(), Stopped> {
        let mut most_work = WORK_PER_POST * self.task.position.board().post_count();
        let mut work_left = most_work;
        let (mut sharpener, mut spells) = (None, 0);
        while self.is_worthwhile(self.bound) {
            self.control.report(Progress::Searching { best: self.best_cost(), lower_bound: self.lower_bound() });
            let target = self.bound + self.stride(&bound);
            match exact::cheapest(problem, &bound, target, &mut work_left, self.control)? {
                Cheapest::Found(solution) => {
                    self.bound = solution.cost;
                    let legal = grower.mend(&solution.tree)?;
                    self.offer_improved(legal, grower);
                    self.settle(case, solution);
                    break;
                }
                Cheapest::Dearer if target >= problem.dearest_tree() => break,
                Cheapest::Dearer => self.bound = target + Money(1),
                Cheapest::GivenUp => {
                    if spells == 0 {
                        sharpener = Sharpener::new(problem, &bound, self.control);
                    }
                    spells += 1;
                    if spells == SPELL_OF_SECOND_PLAN || sharpener.is_none() {
                        let second = grower.grow_along(&bound)?;
                        self.offer_improved(second, grower);
                    }
                    let Some(sharpener) = &mut sharpener else {
                        work_left = usize::MAX;
                        continue;
                    };
                    most_work = most_work.saturating_mul(2).max(WORK_PER_SHARPENING * sharpener.size());
                    work_left = most_work;
                    if let Some(sharper) = sharpener.run(self.control)?.filter(|sharper| sharper.is_above(&bound)) {
                        bound = sharper;
                        self.bound = self.bound.max(bound.total());
                    }
                }
            }
        }
        if case.banned.is_empty() && sharpener.is_some() {
            self.sharpened = Some((case.clone(), bound.tolls));
        }
        Ok(())
    }

    /// How far above the bound in hand the next exact search aims.
    fn stride(&self, by_tolls: &Bound) -> Money {
        let below_best = self.best_cost().map(|best| Money(best.0 - 1));
        let Some(dearest_wanted) = below_best.into_iter().chain(self.budget).min() else {
            // With nothing to aim under, the stride doubles.
            return Money(self.bound.0 - by_tolls.total().0 + self.bound.0 / 16);
        };
        let gap = dearest_wanted.0 - self.bound.0;
        // With few stops, two or three searches cost less than a long run of them, unless the best plan is a poor
        // one. With many, a target above the cheapest tree costs far more than one at it.
        if self.task.places.len().max(self.task.quota()) <= FEW_STOPS {
            Money(gap.div_ceil(2).min(self.bound.0 / 50))
        } else {
            Money((gap / 6).max(self.bound.0 / 600).min(gap))
        }
    }
}
