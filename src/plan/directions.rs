//! The cheapest direction in which to draw each step of a tree.

use super::graph::Graph;
use super::reach::{Direction, Reach};
use super::tree::Tree;
use crate::board::PostId;
use crate::money::Money;

pub(super) struct Directions {
    pub cost: Money,
    /// For each milepost but the root, how the step from its parent is drawn.
    pub of_step: Vec<Direction>,
}

/// What drawing some steps takes. Of equal costs, fewer steps drawn back is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    cost: i64,
    drawn_back: i64,
}

impl Effort {
    fn plus(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, drawn_back: self.drawn_back + other.drawn_back }
    }

    fn minus(self, other: Self) -> Self {
        Self { cost: self.cost - other.cost, drawn_back: self.drawn_back - other.drawn_back }
    }
}

/// One way to draw a step and everything below it.
#[derive(Clone, Copy)]
struct Choice {
    effort: Effort,
    direction: Direction,
    /// How the milepost at its far end then stands.
    leaves: Reach,
}

/// What is known of everything below one milepost.
#[derive(Clone, Copy, Default)]
struct Below {
    /// The effort, if the milepost is reached.
    when_reached: Effort,
    /// If it is waiting, one child must reach it: the one that adds the least effort by doing so.
    supplier: Option<Supplier>,
}

#[derive(Clone, Copy)]
struct Supplier {
    child: usize,
    added: Effort,
}

impl Below {
    fn effort(&self, reach: Reach) -> Option<Effort> {
        match reach {
            Reach::Reached => Some(self.when_reached),
            Reach::Waiting => Some(self.when_reached.plus(self.supplier?.added)),
        }
    }
}

impl Tree {
    /// Of equally cheap ways to draw it, the one that draws most from the root outward. `None` if there is no way.
    /// No step is drawn from the first milepost of a `barred` pair to the second.
    pub(super) fn directions(&self, graph: &Graph, is_start: &[bool], barred: &[[PostId; 2]]) -> Option<Directions> {
        // The best way to draw the step to a child and all below it, from a parent that stands so.
        let best_choice = |child: usize, parent: Reach, below: &Below| {
            let [from, to] = self.step(child);
            let way = graph.way(from, to)?;
            let choice = |direction: Direction| {
                let drawn = if direction == Direction::Outward { [from, to] } else { [to, from] };
                let leaves = parent.after(direction, is_start[to]).filter(|_| !barred.contains(&drawn))?;
                let step =
                    Effort { cost: direction.cost(&way)?.into(), drawn_back: (direction == Direction::Back).into() };
                Some(Choice { effort: step.plus(below.effort(leaves)?), direction, leaves })
            };
            Direction::BOTH.into_iter().filter_map(choice).min_by_key(|choice| choice.effort)
        };

        let mut below = vec![Below::default(); self.posts.len()];
        for child in (1..self.posts.len()).rev() {
            let freely = best_choice(child, Reach::Reached, &below[child])?;
            let supplying = best_choice(child, Reach::Waiting, &below[child]);
            let parent = &mut below[self.parents[child]];
            parent.when_reached = parent.when_reached.plus(freely.effort);
            if let Some(added) = supplying.map(|supplying| supplying.effort.minus(freely.effort))
                && parent.supplier.is_none_or(|best| added < best.added)
            {
                parent.supplier = Some(Supplier { child, added });
            }
        }

        let root = if is_start[self.posts[0]] { Reach::Reached } else { Reach::Waiting };
        let cost = Money(below[0].effort(root)?.cost as u64);
        let (mut reaches, mut of_step) = (vec![root], vec![Direction::Outward]);
        for child in 1..self.posts.len() {
            let parent = self.parents[child];
            let is_supplier = below[parent].supplier.is_some_and(|supplier| supplier.child == child);
            // Its other children are drawn once the supplier has reached it.
            let parent_reach = if is_supplier { reaches[parent] } else { Reach::Reached };
            let choice = best_choice(child, parent_reach, &below[child])?;
            reaches.push(choice.leaves);
            of_step.push(choice.direction);
        }
        Some(Directions { cost, of_step })
    }
}
