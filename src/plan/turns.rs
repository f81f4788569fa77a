//! Putting sections in an order that can be drawn, in few turns.

use crate::money::Money;

/// Shuffled orders are tried until this many sections have been placed in all.
const EFFORT: usize = 20_000;

/// A section, between two pieces that are numbered from 0.
pub(super) struct Section {
    pub from: usize,
    pub to: usize,
    pub cost: Money,
    pub leaves_major: bool,
    /// It goes before the others whenever it can.
    pub is_urgent: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub budget: Money,
    pub first_budget: Money,
    pub starts: usize,
}

/// Sections by index, in the order of drawing, each with its turn.
pub(super) type Schedule = Vec<(usize, u32)>;

pub(super) struct Scheduler<'a> {
    sections: &'a [Section],
    reached: &'a [bool],
    leaving: Vec<Vec<usize>>,
}

pub(super) fn turn_count(schedule: &Schedule) -> u32 {
    schedule.last().map_or(0, |&(_, turn)| turn)
}

impl<'a> Scheduler<'a> {
    /// `sections` are in the order preferred, and `reached` says which pieces are reached at the outset.
    pub fn new(sections: &'a [Section], reached: &'a [bool]) -> Self {
        let mut leaving = vec![Vec::new(); reached.len()];
        sections.iter().enumerate().for_each(|(index, section)| leaving[section.from].push(index));
        Self { sections, reached, leaving }
    }

    /// The preferred order, unless a shuffled one saves a turn.
    pub fn schedule(&self, limits: Limits) -> Schedule {
        let mut ranks: Vec<_> = (0..self.sections.len()).collect();
        let (mut best, mut random) = (self.fill(limits, &ranks, true), fastrand::Rng::with_seed(1));
        let fewest = self.fewest_turns(limits);
        for attempt in 0..(EFFORT / self.sections.len().max(1)).min(300) {
            if u64::from(turn_count(&best)) <= fewest {
                break;
            }
            random.shuffle(&mut ranks);
            // Orders that finish each line are easier to draw, so they are tried first.
            let schedule = self.fill(limits, &ranks, attempt < 10);
            if turn_count(&schedule) < turn_count(&best) {
                best = schedule;
            }
        }
        best
    }

    fn fewest_turns(&self, limits: Limits) -> u64 {
        let total: Money = self.sections.iter().map(|section| section.cost).sum();
        let starts = self.sections.iter().filter(|section| section.leaves_major).count();
        let by_money = 1 + total.saturating_sub(limits.first_budget).0.div_ceil(limits.budget.0.max(1));
        by_money.max(starts.div_ceil(limits.starts) as u64)
    }

    /// Fills each turn with the best-ranked sections that fit.
    fn fill(&self, limits: Limits, ranks: &[usize], keeps_to_lines: bool) -> Schedule {
        let mut reached = self.reached.to_vec();
        let mut open: Vec<_> = (0..self.sections.len()).filter(|&index| reached[self.sections[index].from]).collect();
        let (mut schedule, mut turn, mut money, mut starts, mut crayon) =
            (Schedule::new(), 1, limits.first_budget, limits.starts, None);
        while !open.is_empty() {
            let fits = |section: &Section| section.cost <= money && (starts > 0 || !section.leaves_major);
            let rank = |index: usize| {
                let section = &self.sections[index];
                (!section.is_urgent, keeps_to_lines && crayon != Some(section.from), ranks[index])
            };
            let Some(slot) =
                (0..open.len()).filter(|&slot| fits(&self.sections[open[slot]])).min_by_key(|&slot| rank(open[slot]))
            else {
                (turn, money, starts) = (turn + 1, limits.budget, limits.starts);
                continue;
            };
            let index = open.swap_remove(slot);
            let section = &self.sections[index];
            (money, starts, crayon) =
                (money.saturating_sub(section.cost), starts - usize::from(section.leaves_major), Some(section.to));
            if !std::mem::replace(&mut reached[section.to], true) {
                open.extend(&self.leaving[section.to]);
            }
            schedule.push((index, turn));
        }
        schedule
    }
}
