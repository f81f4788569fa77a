//! The one-way routes from each city to every other, exactly as `plan FROM TO --one-way` prices them.

use crate::board::PostId;
use crate::control::Control;
use crate::grid::Point;
use crate::money::Money;
use crate::plan::{Plan, Position, Question, Router, Stop, cheapest_plan};

pub(super) struct RoutesFrom<'a> {
    position: &'a Position,
    from: usize,
    /// `None` where a city's limit on sections can bar a line, which only the full planner heeds.
    router: Option<&'a Router>,
}

impl<'a> RoutesFrom<'a> {
    pub fn new(position: &'a Position, from: usize, router: &'a mut Router) -> Self {
        router.sweep_one_way(position, position.board().area(from));
        Self { position, from, router: (!position.has_tight_place()).then_some(router) }
    }

    /// The cost and the mileposts of the route to a city.
    pub fn length(&self, to: usize) -> Option<(Money, usize)> {
        let Some(router) = self.router else { return self.plan(to).map(|plan| (plan.total, plan.steps.len())) };
        let length = self.position.board().area(to).iter().filter_map(|&post| router.length(post)).min()?;
        Some((length.cost(), length.steps()))
    }

    /// Empty if there is no route.
    pub fn line(&self, to: usize) -> Vec<PostId> {
        let board = self.position.board();
        let line = match self.router {
            Some(router) => router.nearest(board.area(to)).map(|end| router.posts_to(end)),
            None => self.plan(to).map(|plan| itertools::Itertools::dedup(plan.posts(board).flatten()).collect()),
        };
        line.unwrap_or_default()
    }

    pub fn points(&self, to: usize) -> Vec<Point> {
        self.line(to).into_iter().map(|post| self.position.board().point(post)).collect()
    }

    fn plan(&self, to: usize) -> Option<Plan> {
        let stops = [self.from, to].map(|city| Stop::City(self.position.board().cities()[city].name.clone()));
        cheapest_plan(self.position, &Question { one_way: true, ..Question::joining(stops) }, &Control::default()).ok()
    }
}
