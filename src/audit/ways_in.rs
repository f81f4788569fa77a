//! How many players can get to a city, each by a line of their own.

use rustc_hash::FxHashSet;

use crate::board::PostId;
use crate::plan::{Found, Position, Search, Way};

/// Counts lines that share no section, from a city to where track comes from: a major city, or on a board with none,
/// any other city. A way in that is a dead end so counts for nothing.
pub(super) struct WaysIn<'a> {
    position: &'a Position,
    sources: Vec<usize>,
    search: Search,
}

impl<'a> WaysIn<'a> {
    pub fn new(position: &'a Position) -> Self {
        let board = position.board();
        let mut sources: Vec<_> = board.majors().collect();
        if sources.is_empty() {
            sources.extend(0..board.cities().len());
        }
        Self { position, sources, search: Search::new(board.post_count()) }
    }

    /// For a small or medium city, up to `enough`. `None` if no track can come there from anywhere.
    pub fn count(&mut self, city: usize, enough: usize) -> Option<usize> {
        let (position, board) = (self.position, self.position.board());
        let others = self.sources.iter().filter(|&&other| other != city).map(|&other| board.cities()[other].at);
        let nearest = others.min_by_key(|&at| board.grid().distance(at, board.cities()[city].at))?;
        let distance = |post| board.grid().distance(board.point(post), nearest);
        let is_source = |post| {
            board.city_index(post).is_some_and(|other| other != city && self.sources.binary_search(&other).is_ok())
        };
        // The sections of the lines so far, in their direction. A later line may run back along one, and so reroute it.
        let mut taken = FxHashSet::default();
        for lines in 0..enough {
            self.search.clear();
            self.search.start_at(board.area(city)[0].0);
            let Ok(end) = self.search.nearest(|search, node| -> Result<_, !> {
                let post = PostId(node);
                if is_source(post) {
                    return Ok(Found::Goal);
                }
                let is_open = |way: &&Way| !taken.contains(&[post, way.to]) || position.is_free(post, way);
                let open_ways = position.graph().ways(post).iter().filter(is_open);
                // Any line will do. Trying the one step that heads for the nearest source first finds one soonest.
                let onward = open_ways.clone().map(|way| way.to).min_by_key(|&next| distance(next));
                for way in open_ways {
                    search.offer(node, way.to.0, u64::from(Some(way.to) != onward));
                }
                Ok(Found::Passed)
            });
            let Some(end) = end else { return Some(lines).filter(|&lines| lines > 0) };
            let line: Vec<_> = self.search.path_back(end).map(PostId).collect();
            for &[to, from] in line.array_windows() {
                if !taken.remove(&[to, from]) {
                    taken.insert([from, to]);
                }
            }
        }
        Some(enough)
    }
}
