//! Putting sections in an order that can be drawn, in few turns and few strokes.
//!
//! A *stroke* is a line that is drawn without lifting the crayon. The end of a turn ends it.

use rustc_hash::FxHashMap;

use crate::board::PostId;
use crate::money::Money;

/// Shuffled orders are tried until this many sections have been placed in all.
const EFFORT: usize = 20_000;
const MAX_ORDERS: usize = 300;
/// Once no turn can be saved, this many orders are tried for each pair of lines.
const ORDERS_PER_PAIR_OF_LINES: usize = 4;

/// A section, between two pieces that are numbered from 0.
pub(super) struct Section {
    pub from: usize,
    pub to: usize,
    /// The mileposts that it is drawn from and to.
    pub ends: [PostId; 2],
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

impl Limits {
    pub const NONE: Self = Self { budget: Money(u64::MAX), first_budget: Money(u64::MAX), starts: usize::MAX };
}

/// Sections by index, in the order of drawing, each with its turn.
pub(super) type Schedule = Vec<(usize, u32)>;

pub(super) struct Scheduler<'a> {
    sections: &'a [Section],
    reached: &'a [bool],
    /// For each piece, the sections that are drawn from it.
    leaving: Vec<Vec<usize>>,
    /// For each section, the least that a stroke costs from there to the end of a line.
    costs_to_end: Vec<Money>,
}

pub(super) fn turn_count(schedule: &Schedule) -> u32 {
    schedule.last().map_or(0, |&(_, turn)| turn)
}

/// How one order is made.
struct Recipe {
    /// For each section; the lowest goes first.
    ranks: Vec<usize>,
    style: Style,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Whole lines where they fit. Up to so much of the turns' money is left unspent, in place of cutting a line.
    Tidy { spare: Money },
    /// It goes on with a line while it can, and spends all that it can.
    Eager,
    /// By rank alone.
    Loose,
}

/// The turn that is being filled.
struct Filling {
    turn: u32,
    money: Money,
    starts: usize,
    /// Where the crayon is, once something has been drawn.
    crayon: Option<PostId>,
}

impl Filling {
    fn fits(&self, section: &Section) -> bool {
        section.cost <= self.money && (self.starts > 0 || !section.leaves_major)
    }
}

impl<'a> Scheduler<'a> {
    /// `sections` are in the order preferred, and `reached` says which pieces are reached at the outset.
    pub fn new(sections: &'a [Section], reached: &'a [bool]) -> Self {
        let mut leaving = vec![Vec::new(); reached.len()];
        sections.iter().enumerate().for_each(|(index, section)| leaving[section.from].push(index));
        let mut scheduler = Self { sections, reached, leaving, costs_to_end: vec![Money::ZERO; sections.len()] };
        scheduler.measure_lines();
        scheduler
    }

    fn measure_lines(&mut self) {
        let any_order = Recipe { ranks: (0..self.sections.len()).collect(), style: Style::Eager };
        for (index, _) in self.fill(Limits::NONE, &any_order).into_iter().rev() {
            let section = &self.sections[index];
            let onward =
                self.leaving[section.to].iter().filter(|&&next| self.sections[next].ends[0] == section.ends[1]);
            let rest = onward.map(|&next| self.costs_to_end[next]).min().unwrap_or_default();
            self.costs_to_end[index] = section.cost + rest;
        }
    }

    /// The preferred order, unless another saves a turn, or a stroke in as many turns.
    pub fn schedule(&self, limits: Limits) -> Schedule {
        let mut best = self.with_fewest_turns(limits);
        let (turns, lines) = (turn_count(&best), self.line_count());
        let (mut fewest, mut random) = (self.stroke_count(&best), fastrand::Rng::with_seed(1));
        let money =
            limits.budget.0.saturating_mul(turns.saturating_sub(1).into()).saturating_add(limits.first_budget.0);
        let spare = Money(money).saturating_sub(self.total());
        let mut recipe = Recipe { ranks: (0..self.sections.len()).collect(), style: Style::Tidy { spare } };
        for attempt in 0..self.orders_to_try().min(ORDERS_PER_PAIR_OF_LINES * lines * lines) {
            if fewest <= lines.max(turns as usize) {
                break;
            }
            let schedule = self.fill(limits, &recipe);
            let strokes = self.stroke_count(&schedule);
            let is_as_soon = turn_count(&schedule) <= turns && self.urgent_turns(&schedule) <= self.urgent_turns(&best);
            if is_as_soon && strokes < fewest {
                (best, fewest) = (schedule, strokes);
            }
            random.shuffle(&mut recipe.ranks);
            // Money that one turn leaves unspent may be missed in a later one.
            recipe.style = Style::Tidy { spare: if attempt % 2 == 0 { Money(random.u64(..=spare.0)) } else { spare } };
        }
        best
    }

    /// The preferred order, unless a shuffled one saves a turn.
    pub fn with_fewest_turns(&self, limits: Limits) -> Schedule {
        let mut recipe = Recipe { ranks: (0..self.sections.len()).collect(), style: Style::Eager };
        let (mut best, mut random) = (self.fill(limits, &recipe), fastrand::Rng::with_seed(1));
        let fewest = self.fewest_turns(limits);
        for attempt in 0..self.orders_to_try() {
            if u64::from(turn_count(&best)) <= fewest {
                break;
            }
            random.shuffle(&mut recipe.ranks);
            // Orders that keep to a line are easier to draw, so they are tried first.
            recipe.style = if attempt < self.orders_to_try() / 2 { Style::Eager } else { Style::Loose };
            let schedule = self.fill(limits, &recipe);
            if turn_count(&schedule) < turn_count(&best) {
                best = schedule;
            }
        }
        best
    }

    fn orders_to_try(&self) -> usize {
        (EFFORT / self.sections.len().max(1)).clamp(1, MAX_ORDERS)
    }

    fn total(&self) -> Money {
        self.sections.iter().map(|section| section.cost).sum()
    }

    fn fewest_turns(&self, limits: Limits) -> u64 {
        let starts = self.sections.iter().filter(|section| section.leaves_major).count();
        let by_money = 1 + self.total().saturating_sub(limits.first_budget).0.div_ceil(limits.budget.0.max(1));
        by_money.max(starts.div_ceil(limits.starts) as u64)
    }

    /// The strokes that it would take if no turn ended.
    fn line_count(&self) -> usize {
        let mut more_leaving = FxHashMap::<PostId, isize>::default();
        for &Section { ends: [from, to], .. } in self.sections {
            *more_leaving.entry(from).or_default() += 1;
            *more_leaving.entry(to).or_default() -= 1;
        }
        more_leaving.into_values().map(|more| more.max(0) as usize).sum()
    }

    fn stroke_count(&self, schedule: &Schedule) -> usize {
        let goes_on = |&(a, turn_of_a): &(usize, u32), &(b, turn_of_b): &(usize, u32)| {
            turn_of_a == turn_of_b && self.sections[a].ends[1] == self.sections[b].ends[0]
        };
        schedule.chunk_by(goes_on).count()
    }

    /// The turn in which the last urgent section is drawn.
    fn urgent_turns(&self, schedule: &Schedule) -> Option<u32> {
        schedule.iter().rfind(|&&(index, _)| self.sections[index].is_urgent).map(|&(_, turn)| turn)
    }

    /// Fills each turn with the best-ranked sections that fit.
    fn fill(&self, limits: Limits, recipe: &Recipe) -> Schedule {
        let mut reached = self.reached.to_vec();
        let mut open: Vec<_> = (0..self.sections.len()).filter(|&index| reached[self.sections[index].from]).collect();
        let mut now = Filling { turn: 1, money: limits.first_budget, starts: limits.starts, crayon: None };
        let (mut schedule, mut style) = (Schedule::with_capacity(self.sections.len()), recipe.style);
        let (has_urgent, mut just_opened) = (self.sections.iter().any(|section| section.is_urgent), 0);
        while let Some(&last) = open.last() {
            // Most sections only carry a line on, and need no weighing against the others.
            let carries_on = just_opened == 1 && now.crayon == Some(self.sections[last].ends[0]);
            let is_plain = carries_on && now.fits(&self.sections[last]) && style != Style::Loose && !has_urgent;
            let slot =
                if is_plain { Some(open.len() - 1) } else { self.next_section(&open, &now, &recipe.ranks, style) };
            let Some(slot) = slot else {
                if let Style::Tidy { spare } = &mut style {
                    *spare = spare.saturating_sub(now.money);
                }
                now = Filling { turn: now.turn + 1, money: limits.budget, starts: limits.starts, crayon: None };
                continue;
            };
            let index = open.swap_remove(slot);
            let section = &self.sections[index];
            now.money = now.money.saturating_sub(section.cost);
            now.starts -= usize::from(section.leaves_major);
            now.crayon = Some(section.ends[1]);
            just_opened =
                if std::mem::replace(&mut reached[section.to], true) { 0 } else { self.leaving[section.to].len() };
            open.extend(&self.leaving[section.to][..just_opened]);
            schedule.push((index, now.turn));
        }
        schedule
    }

    /// The place in `open` of the section to draw next, or `None` to end the turn.
    fn next_section(&self, open: &[usize], now: &Filling, ranks: &[usize], style: Style) -> Option<usize> {
        let lifts_crayon = |index: usize| now.crayon != Some(self.sections[index].ends[0]);
        let is_cut = |index: usize| self.costs_to_end[index] > now.money;
        let rank = |index: usize| {
            let (lifts, is_cut) = match style {
                Style::Tidy { .. } => (lifts_crayon(index), now.crayon.is_some() && is_cut(index)),
                Style::Eager => (lifts_crayon(index), false),
                Style::Loose => (false, false),
            };
            (!self.sections[index].is_urgent, lifts, is_cut, ranks[index])
        };
        let fitting = (0..open.len()).filter(|&slot| now.fits(&self.sections[open[slot]]));
        let slot = fitting.min_by_key(|&slot| rank(open[slot]))?;
        let is_stub = now.crayon.is_some() && lifts_crayon(open[slot]) && is_cut(open[slot]);
        let may_stop = matches!(style, Style::Tidy { spare } if now.money <= spare);
        (!is_stub || !may_stop).then_some(slot)
    }
}
