//! Finding a place on a printed board, which has cities and no coordinates.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Board, PostId};
use crate::grid::{Point, Stretch};

const CITIES_TRIED: usize = 4;
/// What makes a bearing harder to follow, in mileposts of further counting.
const FOR_A_BEND: u32 = 2;
const FOR_A_GAP: u32 = 3;
/// The search for a port's city gives up after this many mileposts.
const MAX_HINTERLAND: usize = 2000;

/// The way to count to a milepost from the centre of a city.
#[derive(Clone, Debug, PartialEq)]
pub struct Bearing {
    /// An index into the board's cities.
    pub city: usize,
    pub stretches: Vec<Stretch>,
}

impl Board {
    /// The easiest bearing: short, straight, and with a milepost to count at each step. `None` with no cities.
    pub fn bearing(&self, at: Point) -> Option<Bearing> {
        self.post(at)?;
        let mut bearings = Vec::new();
        for city in self.nearest_cities(at) {
            let stretches = self.grid().stretches(self.cities()[city].at, at);
            let other_way_round = stretches.iter().copied().rev().collect();
            bearings.extend([stretches, other_way_round].map(|stretches| Bearing { city, stretches }));
        }
        bearings.into_iter().min_by_key(|bearing| self.trouble_of(bearing))
    }

    fn nearest_cities(&self, at: Point) -> impl Iterator<Item = usize> {
        let distances = self.cities().iter().map(|city| self.grid().distance(city.at, at));
        distances.zip(0..).k_smallest(CITIES_TRIED).map(|(_, city)| city)
    }

    fn trouble_of(&self, bearing: &Bearing) -> u32 {
        let (mut at, mut trouble) = (self.cities()[bearing.city].at, 0);
        for stretch in &bearing.stretches {
            trouble += FOR_A_BEND + stretch.count;
            for _ in 0..stretch.count {
                at = at.shifted(stretch.step);
                trouble += if self.post(at).is_none() { FOR_A_GAP } else { 0 };
            }
        }
        trouble
    }

    /// The city that a port serves: the nearest by land, or else as the crow flies.
    pub fn city_behind(&self, port: PostId) -> Option<usize> {
        let (mut seen, mut queue) = (FxHashSet::from_iter([port]), VecDeque::from([port]));
        while let Some(post) = queue.pop_front().filter(|_| seen.len() < MAX_HINTERLAND) {
            if let Some(city) = self.city_index(post) {
                return Some(city);
            }
            let by_land = self.beside(post).filter(|&next| self.features(post, next).is_none_or(|on| on.is_by_land()));
            queue.extend(by_land.filter(|&next| seen.insert(next)));
        }
        self.nearest_cities(self.point(port)).next()
    }
}
