//! Where on a board an event lies.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::event::{Area, AreaOrigin, Event};
use crate::board::{Board, PostId, Water};
use crate::grid::{Edge, Point};
use crate::names::{self, NameError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EventError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("no one coast runs from {} to {}; enter an event for each shore", .0[0], .0[1])]
    NoCoast([String; 2]),
}

#[derive(Clone, Debug, Default)]
pub struct Extent {
    /// Of an area.
    pub posts: Vec<PostId>,
    /// Of a flooded river.
    pub crossings: Vec<Edge>,
}

impl Event {
    pub fn extent(&self, board: &Board) -> Result<Extent, EventError> {
        let mut extent = Extent::default();
        if let Some(river) = &self.river {
            extent.crossings = bridgeable(river, board)?;
        }
        if let Some(area) = &self.area {
            extent.posts = area.posts(board)?;
        }
        Ok(extent)
    }
}

/// The crossings of a river, without those of a lake or an inlet that shares its name.
fn bridgeable(typed: &str, board: &Board) -> Result<Vec<Edge>, NameError> {
    let names = board.water_names();
    let name = &names[names::Index::new("river", &names).whole(typed)?];
    let has_river = board.waters_called(name).any(Water::is_river);
    let waters = board.waters_called(name).filter(|water| water.is_river() || !has_river);
    Ok(waters.flat_map(|water| board.crossings(water)).collect())
}

impl Area {
    /// A city's centre counts as 0, and a milepost beside the sea as 1.
    pub fn posts(&self, board: &Board) -> Result<Vec<PostId>, EventError> {
        let centre = |name: &String| board.city_names().whole(name).map(|city| board.cities()[city].at);
        let shore = match &self.of {
            AreaOrigin::City(city) => return Ok(around(board, vec![centre(city)?], self.within)),
            AreaOrigin::Coast => coast(board),
            AreaOrigin::CoastBetween(cities) => {
                let stretch = coast_between(board, [centre(&cities[0])?, centre(&cities[1])?]);
                stretch.ok_or_else(|| EventError::NoCoast(cities.clone()))?
            }
        };
        Ok(self.within.checked_sub(1).map(|inland| around(board, shore, inland)).unwrap_or_default())
    }
}

/// The mileposts within `reach` steps of some points, over land or sea.
fn around(board: &Board, mut ring: Vec<Point>, reach: u32) -> Vec<PostId> {
    let mut seen: FxHashSet<_> = ring.iter().copied().collect();
    for _ in 0..reach {
        let beside = ring.iter().flat_map(|&at| board.grid().offsets().iter().map(move |&step| at.shifted(step)));
        ring = beside.filter(|&at| board.contains(at) && seen.insert(at)).collect();
    }
    seen.into_iter().filter_map(|at| board.post(at)).sorted().collect()
}

/// The mileposts beside the sea. The edge of the map is no coast.
fn coast(board: &Board) -> Vec<Point> {
    let is_sea = |at: Point| board.contains(at) && board.post(at).is_none() && board.draft().symbol(at) == ' ';
    let is_coastal = |at: &Point| board.grid().offsets().iter().any(|&step| is_sea(at.shifted(step)));
    board.posts().map(|post| board.point(post)).filter(is_coastal).collect()
}

fn coast_between(board: &Board, cities: [Point; 2]) -> Option<Vec<Point>> {
    let (grid, coast) = (board.grid(), coast(board));
    let [first, last] = cities.map(|city| coast.iter().copied().min_by_key(|&at| grid.distance(city, at)));
    let (first, last, coast) = (first?, last?, FxHashSet::from_iter(coast));
    let (mut came_from, mut ring) = (FxHashMap::from_iter([(first, first)]), vec![first]);
    while !came_from.contains_key(&last) && !ring.is_empty() {
        for at in std::mem::take(&mut ring) {
            for next in grid.neighbours(at, |next| coast.contains(&next)) {
                came_from.entry(next).or_insert_with(|| {
                    ring.push(next);
                    at
                });
            }
        }
    }
    came_from.get(&last)?;
    Some(std::iter::successors(Some(last), |&at| (at != first).then(|| came_from[&at])).collect())
}
