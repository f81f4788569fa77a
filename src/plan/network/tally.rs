//! Counting which of a problem's places a tree satisfies, as mileposts come and go.

use rustc_hash::FxHashMap;

use super::problem::Problem;
use crate::board::PostId;

/// The places that each milepost satisfies. They are numbered from 0, and the problem's choices follow them.
pub(super) struct PlaceIndex {
    places_at: FxHashMap<PostId, Vec<usize>>,
    /// Most mileposts are in no place, and skip the look-up.
    is_place: Vec<bool>,
    places: usize,
    choices: usize,
    wanted: usize,
}

impl PlaceIndex {
    pub fn new(problem: &Problem) -> Self {
        let mut places_at = FxHashMap::<_, Vec<_>>::default();
        let mut is_place = vec![false; problem.graph.post_count()];
        for (place, posts) in problem.places.iter().chain(&problem.choices).enumerate() {
            for &post in posts {
                places_at.entry(post).or_default().push(place);
                is_place[post] = true;
            }
        }
        Self {
            places_at,
            is_place,
            places: problem.places.len(),
            choices: problem.choices.len(),
            wanted: problem.wanted,
        }
    }

    #[inline]
    fn at(&self, post: PostId) -> &[usize] {
        if self.is_place[post] { &self.places_at[&post] } else { &[] }
    }

    pub fn is_in_choice(&self, post: PostId) -> bool {
        self.at(post).iter().any(|&place| self.is_choice(place))
    }

    fn is_choice(&self, place: usize) -> bool {
        place >= self.places
    }
}

/// How many mileposts of a tree lie in each place and choice.
pub(super) struct Tally<'a> {
    index: &'a PlaceIndex,
    counts: Vec<usize>,
    /// How many of the choices are satisfied.
    chosen: usize,
}

impl<'a> Tally<'a> {
    pub fn of(index: &'a PlaceIndex, posts: &[PostId]) -> Self {
        let mut tally = Self { index, counts: vec![0; index.places + index.choices], chosen: 0 };
        posts.iter().for_each(|&post| tally.add(post));
        tally
    }

    pub fn add(&mut self, post: PostId) {
        for &place in self.index.at(post) {
            self.chosen += usize::from(self.counts[place] == 0 && self.index.is_choice(place));
            self.counts[place] += 1;
        }
    }

    pub fn remove(&mut self, post: PostId) {
        for &place in self.index.at(post) {
            self.counts[place] -= 1;
            self.chosen -= usize::from(self.counts[place] == 0 && self.index.is_choice(place));
        }
    }

    /// Whether this milepost would satisfy something that is still wanted.
    #[inline]
    pub fn lacks(&self, post: PostId) -> bool {
        let is_wanted = |place| !self.index.is_choice(place) || self.chosen < self.index.wanted;
        self.index.at(post).iter().any(|&place| self.counts[place] == 0 && is_wanted(place))
    }

    /// Whether the tree would fall short without this milepost.
    pub fn needs(&self, post: PostId) -> bool {
        let is_needed = |place| !self.index.is_choice(place) || self.chosen <= self.index.wanted;
        self.index.at(post).iter().any(|&place| self.counts[place] == 1 && is_needed(place))
    }

    pub fn is_complete(&self) -> bool {
        self.chosen >= self.index.wanted && !self.counts[..self.index.places].contains(&0)
    }
}
