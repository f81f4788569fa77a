//! Boards: the saved [`Draft`], its validation, and the [`Board`] that plans are made on.

mod draft;
mod landmarks;
mod prices;
mod rows;
mod rules;
mod source;
mod validate;

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use draft::{Card, City, CitySize, Demand, Draft, Link, LinkKind, Photo, Water};
pub use landmarks::Bearing;
pub use prices::{PriceChanges, PriceError, PriceId, Prices};
pub use rows::Rows;
pub use rules::{PlayersAllowed, Rules, TrainKind};
pub use source::{BUNDLED, Source};
pub use validate::{Fault, Faults, MAX_POSTS, check_map_size};

use crate::grid::{Edge, Grid, Heading, Point};
use crate::names::{self, NameError};

/// A milepost's number on one board. Anything that outlives the board holds a [`Point`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PostId(pub u32);

const NO_POST: PostId = PostId(u32::MAX);

impl PostId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A valid board.
///
/// ```
/// let board = milepost::board::Source::Bundled("tutorial").board()?;
/// assert!(board.post_count() > 100);
/// # Ok::<(), milepost::files::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    /// With its names tidied.
    draft: Draft,
    size: (i32, i32),
    prices: Prices,
    /// [`NO_POST`] where there is none; an `Option` would take twice the room.
    ids: Rows<PostId>,
    posts: Vec<Post>,
    areas: Vec<Vec<PostId>>,
    features: FxHashMap<Edge, Features>,
    /// The link that serves each ferry port.
    ferries: FxHashMap<PostId, usize>,
    /// The far ends of the links at a milepost.
    linked: FxHashMap<PostId, Vec<PostId>>,
    water_prices: Vec<PriceId>,
    diagonal: Option<PriceId>,
    city_names: names::Index,
    deck_faults: Vec<Fault>,
}

#[derive(Clone, Copy, Debug)]
struct Post {
    at: Point,
    /// Its terrain, or the size of the city on it.
    price: PriceId,
    city: Option<u16>,
    /// Some edge here has features. Most have none, and skip the look-up.
    featured: bool,
}

/// What lies on an edge. Numbers are indices into the board's links and waters.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub barrier: bool,
    pub link: Option<usize>,
    pub waters: Vec<usize>,
}

impl Features {
    fn is_by_land(&self) -> bool {
        self.link.is_none() && !self.barrier
    }
}

impl Board {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn name(&self) -> &str {
        &self.draft.name
    }

    pub fn grid(&self) -> Grid {
        self.draft.grid
    }

    pub fn rules(&self) -> &Rules {
        &self.draft.rules
    }

    pub fn prices(&self) -> &Prices {
        &self.prices
    }

    pub fn cities(&self) -> &[City] {
        &self.draft.cities
    }

    pub fn links(&self) -> &[Link] {
        &self.draft.links
    }

    pub fn waters(&self) -> &[Water] {
        &self.draft.waters
    }

    /// Whether x + y is odd for the mileposts of a hex grid.
    pub fn is_odd(&self) -> bool {
        self.posts[0].at.is_odd()
    }

    pub fn post_count(&self) -> usize {
        self.posts.len()
    }

    pub fn posts(&self) -> impl Iterator<Item = PostId> + use<> {
        (0..self.posts.len() as u32).map(PostId)
    }

    pub fn post(&self, at: Point) -> Option<PostId> {
        self.ids.get(at).copied().filter(|&post| post != NO_POST)
    }

    pub fn point(&self, post: PostId) -> Point {
        self.posts[post.index()].at
    }

    pub fn edge(&self, a: PostId, b: PostId) -> Edge {
        Edge::new(self.point(a), self.point(b))
    }

    /// The mileposts at the ends of an edge, if a step could ever join them.
    pub fn ends(&self, edge: Edge) -> Option<[PostId; 2]> {
        let [a, b] = edge.ends();
        let (a, b) = (self.post(a)?, self.post(b)?);
        self.beside(a).any(|other| other == b).then_some([a, b])
    }

    /// Whether a point lies within the map, milepost or not.
    pub fn contains(&self, at: Point) -> bool {
        (0..self.size.0).contains(&at.x) && (0..self.size.1).contains(&at.y)
    }

    /// A milepost's neighbours on the grid, and the far ends of its links.
    pub fn beside(&self, post: PostId) -> impl Iterator<Item = PostId> {
        let Post { at, featured, .. } = self.posts[post.index()];
        let linked = featured.then(|| self.linked.get(&post)).flatten().map_or(&[][..], Vec::as_slice);
        let neighbours = self.grid().neighbours(at, |at| self.post(at).is_some()).filter_map(|at| self.post(at));
        neighbours.filter(|other| !linked.contains(other)).chain(linked.iter().copied())
    }

    #[inline]
    pub fn features(&self, a: PostId, b: PostId) -> Option<&Features> {
        let both = self.posts[a.index()].featured && self.posts[b.index()].featured;
        both.then(|| self.features.get(&self.edge(a, b))).flatten()
    }

    /// Whether a step is on open ground: not a diagonal, not within a city, and over no water, barrier or link.
    #[inline]
    pub fn is_plain_step(&self, a: PostId, b: PostId) -> bool {
        let (first, second) = (self.posts[a.index()], self.posts[b.index()]);
        let is_in_city = first.city.is_some() && second.city.is_some();
        !is_in_city && !self.grid().is_diagonal(first.at, second.at) && self.features(a, b).is_none()
    }

    /// The entry of the price list for a milepost's terrain or city.
    pub fn terrain(&self, post: PostId) -> PriceId {
        self.posts[post.index()].price
    }

    pub fn water_price(&self, water: usize) -> PriceId {
        self.water_prices[water]
    }

    /// The names of the rivers and other waters that have one, each once, in alphabetical order.
    pub fn water_names(&self) -> Vec<String> {
        let named = self.waters().iter().filter_map(Water::given_name);
        named.sorted_by_cached_key(|name| names::fold(name)).unique_by(|name| names::key(name)).collect()
    }

    /// The waters of one name. A river may be several, as where it ends in an inlet.
    pub fn waters_called(&self, name: &str) -> impl Iterator<Item = &Water> {
        let key = names::key(name);
        self.waters().iter().filter(move |water| water.given_name().is_some_and(|other| names::key(&other) == key))
    }

    /// The steps that cross a water. A link passes under or round it.
    pub fn crossings(&self, water: &Water) -> impl Iterator<Item = Edge> {
        let is_link = |edge: Edge| self.features.get(&edge).is_some_and(|features| features.link.is_some());
        water.edges.iter().copied().filter(move |&edge| !is_link(edge))
    }

    pub fn diagonal_price(&self) -> Option<PriceId> {
        self.diagonal
    }

    /// The link whose ferry port this is.
    pub fn ferry_at(&self, post: PostId) -> Option<usize> {
        self.posts[post.index()].featured.then(|| self.ferries.get(&post).copied()).flatten()
    }

    /// The link that joins two mileposts.
    pub fn link_between(&self, a: PostId, b: PostId) -> Option<&Link> {
        Some(&self.links()[self.features(a, b)?.link?])
    }

    /// The way that a train faces on a step.
    pub fn heading(&self, from: PostId, to: PostId) -> Heading {
        let is_seam = self.link_between(from, to).is_some_and(|link| link.kind == LinkKind::Seam);
        let (grid, from, to) = (self.grid(), self.point(from), self.point(to));
        if is_seam && !grid.are_adjacent(from, to) {
            grid.heading_round_the_back(from, to)
        } else {
            grid.heading(from, to)
        }
    }

    /// Whether the step between two mileposts is one that nobody draws: a city hop, a gate or a ferry crossing.
    pub fn needs_no_track(&self, a: PostId, b: PostId) -> bool {
        let is_open_link = |link: &Link| matches!(link.kind, LinkKind::Ferry | LinkKind::Gate);
        self.link_between(a, b).is_some_and(is_open_link) || self.is_city_hop(a, b)
    }

    pub fn is_ferry_crossing(&self, a: PostId, b: PostId) -> bool {
        self.ferry_at(a).is_some() && self.ferry_at(a) == self.ferry_at(b)
    }

    pub fn city_index(&self, post: PostId) -> Option<usize> {
        self.posts[post.index()].city.map(usize::from)
    }

    pub fn city_at(&self, at: Point) -> Option<&City> {
        Some(&self.cities()[self.city_index(self.post(at)?)?])
    }

    /// The major city that a milepost is part of.
    pub fn major_at(&self, post: PostId) -> Option<usize> {
        self.city_index(post).filter(|&city| self.cities()[city].size == CitySize::Major)
    }

    /// Whether two mileposts are neighbours within one major city.
    #[inline]
    pub fn is_city_hop(&self, a: PostId, b: PostId) -> bool {
        self.major_at(a).is_some()
            && self.city_index(a) == self.city_index(b)
            && self.grid().neighbours(self.point(a), |at| self.post(at).is_some()).any(|at| at == self.point(b))
    }

    /// A city's mileposts, its centre first.
    pub fn area(&self, city: usize) -> &[PostId] {
        &self.areas[city]
    }

    pub fn majors(&self) -> impl Iterator<Item = usize> {
        (0..self.cities().len()).filter(|&city| self.cities()[city].size == CitySize::Major)
    }

    /// What is wrong with the deck. It does not keep a draft from being a board, since track is planned without it.
    pub fn deck_faults(&self) -> &[Fault] {
        &self.deck_faults
    }

    pub fn city_names(&self) -> &names::Index {
        &self.city_names
    }

    /// Every load that some city supplies, in alphabetical order.
    pub fn loads(&self) -> Vec<&str> {
        let mut loads: Vec<_> = self.cities().iter().flat_map(|city| &city.loads).map(String::as_str).collect();
        loads.sort_unstable();
        loads.dedup();
        loads
    }

    /// A supplied load as the board spells it.
    pub fn find_load(&self, typed: &str) -> Result<&str, NameError> {
        let loads = self.loads();
        names::Index::new("supplied load", &loads).find(typed).map(|index| loads[index])
    }

    /// The cities that supply a load, given as the board spells it.
    pub fn suppliers(&self, load: &str) -> impl Iterator<Item = usize> {
        (0..self.cities().len()).filter(move |&city| self.cities()[city].loads.iter().any(|other| other == load))
    }
}
