//! The drawing rule: every section is drawn from a milepost that is already reached.
//!
//! Follow a line from its first milepost. While its sections are drawn *outward*, in the direction that it is
//! followed, each milepost is *reached* by the one behind. A section may instead be drawn *back*, so that two lines
//! meet. The milepost that it is drawn from is then *waiting*: something further on must reach it. So every section
//! from there is drawn back too, until the line comes to a *start*, a milepost that is reached at the outset.

use super::graph::Way;
use crate::board::PostId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Reached,
    Waiting,
}

/// How a section is drawn, compared with the direction in which its line is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Outward,
    Back,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Outward, Self::Back];

    /// What a way costs when it is drawn in this direction, if it can be.
    #[inline]
    pub fn cost(self, way: &Way) -> Option<u32> {
        let cost = match self {
            Self::Outward => way.out,
            Self::Back => way.back,
        };
        (cost != Way::CLOSED).then_some(cost)
    }
}

impl Reach {
    /// How the next milepost of a line stands after a step to it, or `None` if the step cannot be drawn that way.
    #[inline]
    pub fn after(self, direction: Direction, next_is_start: bool) -> Option<Self> {
        match (self, direction) {
            (Self::Reached, Direction::Outward) => Some(Self::Reached),
            (Self::Waiting, Direction::Outward) => None,
            (_, Direction::Back) if next_is_start => Some(Self::Reached),
            (_, Direction::Back) => Some(Self::Waiting),
        }
    }
}

/// A milepost and whether it is reached, numbered from 0 for the searches' tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State(pub u32);

impl State {
    /// How many states each milepost has.
    pub const PER_POST: usize = 2;

    #[inline]
    pub fn new(post: PostId, reach: Reach) -> Self {
        Self(2 * post.0 + u32::from(reach == Reach::Waiting))
    }

    #[inline]
    pub fn post(self) -> PostId {
        PostId(self.0 / 2)
    }

    #[inline]
    pub fn reach(self) -> Reach {
        if self.0.is_multiple_of(2) { Reach::Reached } else { Reach::Waiting }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a line sets out from, and where else its drawing may start.
#[derive(Clone, Copy)]
pub(crate) struct Departure<'a> {
    pub posts: &'a [PostId],
    /// `posts` are taken as reached, whatever `starts` says.
    pub assumed: bool,
    /// For each milepost, whether it is a start. With `None`, every section is drawn outward.
    pub starts: Option<&'a [bool]>,
}

impl<'a> Departure<'a> {
    pub fn one_way(posts: &'a [PostId]) -> Self {
        Self { posts, assumed: true, starts: None }
    }

    /// How a line stands on one of `posts`.
    pub fn reach_at(&self, post: PostId) -> Reach {
        let is_reached = self.assumed || self.starts.is_none_or(|starts| starts[post]);
        if is_reached { Reach::Reached } else { Reach::Waiting }
    }

    /// The states that a line can come to along one way, each with its cost.
    #[inline]
    pub fn steps(&self, from: Reach, way: &Way) -> impl Iterator<Item = (State, u32)> {
        Direction::BOTH.into_iter().filter_map(move |direction| {
            let is_start = match direction {
                Direction::Outward => false,
                Direction::Back => self.starts?[way.to],
            };
            Some((State::new(way.to, from.after(direction, is_start)?), direction.cost(way)?))
        })
    }
}
