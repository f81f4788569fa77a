//! How far a train runs between the stops of a plan.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::search::Search;
use super::{Plan, Position, Stop, Visit};
use crate::board::{Board, PostId};
use crate::grid::Point;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trip {
    pub from: String,
    pub to: String,
    pub mileposts: usize,
    pub ferries: usize,
    #[serde(skip)]
    pub line: Vec<Point>,
}

impl Visit {
    /// The middle of the city visited, or else the milepost.
    pub fn centre(&self, board: &Board) -> Point {
        self.arrival(board).first().map_or(self.at, |&post| board.point(post))
    }

    /// The mileposts at which a train has arrived here.
    pub(crate) fn arrival(&self, board: &Board) -> Vec<PostId> {
        let post = board.post(self.at);
        match post.and_then(|post| board.city_index(post)) {
            Some(city) if !matches!(self.stop, Stop::Post(_) | Stop::MyTrack) => board.area(city).to_vec(),
            _ => post.into_iter().collect(),
        }
    }
}

impl Plan {
    /// The stops that a train would travel between.
    pub fn stations(&self) -> Vec<&Visit> {
        self.stops.iter().filter(|visit| !visit.added).unique_by(|visit| visit.label()).collect()
    }

    /// The train's shortest way between each pair of stops, over the plan and the player's own track.
    pub fn trips(&self, position: &Position) -> Vec<Trip> {
        let stations = self.stations();
        (1..stations.len()).flat_map(|next| self.trips_from(position, stations[next - 1], &stations[next..])).collect()
    }

    pub(crate) fn trips_from(&self, position: &Position, from: &Visit, to: &[&Visit]) -> Vec<Trip> {
        let board = position.board();
        let planned: FxHashSet<_> = self.posts(board).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        let mut search = Search::new(board.post_count());
        from.arrival(board).iter().for_each(|post| search.start_at(post.0));
        search.explore(|search, node| {
            let post = PostId(node);
            for way in position.graph().ways(post) {
                if planned.contains(&[post, way.to]) || position.is_free(post, way) {
                    search.offer(node, way.to.0, 1);
                }
            }
        });
        let trip = |to: &&Visit| {
            let (mileposts, end) =
                to.arrival(board).into_iter().filter_map(|post| Some((search.steps_to(post)?, post))).min()?;
            let posts: Vec<_> = search.path_back(end.0).map(PostId).collect();
            let is_ferry = |pair: &&[PostId]| board.is_ferry_crossing(pair[0], pair[1]);
            let line = posts.iter().rev().map(|&post| board.point(post)).collect();
            Some(Trip {
                from: from.label(),
                to: to.label(),
                mileposts,
                ferries: posts.windows(2).filter(is_ferry).count(),
                line,
            })
        };
        to.iter().filter_map(trip).collect()
    }
}
