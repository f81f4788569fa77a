//! What [the bound](super::bound) says of the major cities that may count towards `majors:N`.
//!
//! The bound counts the lowest tolls among them. A tree that takes in a city with a higher one pays the difference, and
//! the slack on the way there. A tree that leaves out a city with a low toll pays the next one in its place.

use itertools::Itertools;

use super::bound::Bound;
use super::problem::Problem;
use super::reduced::{FAR, distances};
use crate::board::PostId;
use crate::money::Money;

/// How far above the bound a tree must be if it takes in one city, and if it leaves it out.
#[derive(Clone, Copy)]
pub(in crate::plan) struct Choice {
    /// `None` if no track can join it.
    pub with: Option<Money>,
    pub without: Money,
}

/// In the order of the problem's choices. The bound's tolls must be whole millions.
pub(in crate::plan) fn weigh_choices(problem: &Problem, bound: &Bound) -> Vec<Choice> {
    let (graph, tolls) = (&*problem.graph, bound.tolls.of_choices(problem).collect_vec());
    let sorted = tolls.iter().copied().sorted().collect_vec();
    let (last_counted, first_spare) = (sorted[problem.wanted - 1], sorted[problem.wanted]);
    let slack = |parent, child| bound.slack_on(graph, parent, child).map_or(FAR, u64::from);
    let from_root = distances(graph, &[problem.root()], FAR - 1, slack);
    let weigh = |(city, toll): (&Vec<PostId>, u64)| {
        let way_there = city.iter().map(|&post| from_root[post]).filter(|&slack| slack < FAR).min();
        let with = way_there.map(|slack| Money(slack + toll.saturating_sub(last_counted)));
        Choice { with, without: Money(first_spare.saturating_sub(toll)) }
    };
    problem.choices.iter().zip(tolls).map(weigh).collect()
}
