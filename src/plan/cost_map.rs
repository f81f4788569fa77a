//! What it costs to get from one stop to everywhere.

use super::position::Position;
use super::question::{Question, Stop};
use super::reach::Departure;
use super::refusal::PlanError;
use super::route::Router;
use super::task::Task;
use crate::board::PostId;
use crate::money::Money;

/// The cost from one stop to every milepost, as a plan between the two would price it with no other stop added.
#[derive(Clone, Debug)]
pub struct CostMap(Vec<Option<Money>>);

impl CostMap {
    pub fn new(position: &Position, from: &Stop, one_way: bool) -> Result<Self, PlanError> {
        let task = Task::new(position, &Question { one_way: true, ..Question::joining([from.clone()]) })?;
        let (graph, starts, mut router) = (position.graph(), position.starts(), Router::default());
        let departure = Departure { posts: &task.places[0].posts, assumed: true, starts: (!one_way).then_some(starts) };
        router.sweep(graph, departure);
        let mut costs: Vec<_> = graph.posts().map(|post| router.length(post).map(|length| length.cost())).collect();
        if !one_way && !departure.posts.iter().all(|&post| starts[post]) && starts.contains(&true) {
            // Towards a goal that is reached already, nothing is assumed.
            router.sweep(graph, Departure { assumed: false, ..departure });
            graph
                .posts()
                .filter(|&post| starts[post])
                .for_each(|post| costs[post] = router.length(post).map(|length| length.cost()));
        }
        Ok(Self(costs))
    }

    pub fn cost(&self, post: PostId) -> Option<Money> {
        self.0[post]
    }
}
