//! A board, a price list and the track on it, as one player sees them.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Closed, Estimate, Graph, Plan, Price, Step, StepKind, Way};
use crate::board::{Board, CitySize, LinkKind, PostId, PriceChanges, PriceError, Prices, Source};
use crate::game::{Game, Player};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::names::{self, NameError};

/// Everything but the board that a [`Position`] is made from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting {
    /// The game, and the seat of the player to advise.
    pub game: Option<(Arc<Game>, usize)>,
    /// Changes on top of the board's prices and the player's own.
    pub prices: PriceChanges,
    pub avoid: Vec<Avoid>,
}

/// Something that plans keep away from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Avoid {
    Post(Point),
    /// The ferry, tunnel or seam with these ends.
    Link(Edge),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error(transparent)]
    Price(#[from] PriceError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("there is no milepost at {0} to avoid")]
    NoPost(Point),
}

impl Avoid {
    pub fn link(self) -> Option<Edge> {
        if let Self::Link(ends) = self { Some(ends) } else { None }
    }

    /// A milepost as `x,y`, a link by name, or every milepost of a city.
    pub fn parse(text: &str, board: &Board) -> Result<Vec<Self>, SettingError> {
        if let Ok(at) = text.parse() {
            return board.post(at).map(|_| vec![Self::Post(at)]).ok_or(SettingError::NoPost(at));
        }
        let names =
            board.cities().iter().map(|city| city.name.clone()).chain(board.links().iter().map(|link| link.label()));
        let found = names::Index::new("city or link", names).find(text)?;
        Ok(match found.checked_sub(board.cities().len()) {
            Some(link) => vec![Self::Link(board.links()[link].ends)],
            None => board.area(found).iter().map(|&post| Self::Post(board.point(post))).collect(),
        })
    }
}

/// A place with as many rivals as it allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Full {
    City,
    Ferry,
}

impl fmt::Display for Full {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = if *self == Self::City { "city" } else { "ferry" };
        write!(f, "the {place} has as many players as it allows")
    }
}

/// What the price of a step depends on.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub board: Arc<Board>,
    pub prices: Prices,
    pub seat: usize,
    pub owners: FxHashMap<Edge, usize>,
    pub closed: FxHashMap<PostId, Closed>,
    pub avoided_links: Vec<usize>,
}

/// Prepared once, and shared by any number of questions.
#[derive(Clone, Debug)]
pub struct Position {
    ground: Ground,
    setting: Setting,
    graph: Graph,
    estimate: Estimate,
    starts: Vec<bool>,
    has_track: bool,
    my_track: Vec<PostId>,
    rooms: FxHashMap<PostId, usize>,
}

/// The seats whose track touches each milepost, as bits.
type Touches = FxHashMap<PostId, u16>;

impl Position {
    /// An empty board at its own prices.
    pub fn open(board: Arc<Board>) -> Self {
        let prices = board.prices().clone();
        Self::priced(board, Setting::default(), prices)
    }

    pub fn new(board: Arc<Board>, setting: Setting) -> Result<Self, SettingError> {
        let mut changes =
            setting.game.as_ref().map(|(game, seat)| game.players[*seat].prices.clone()).unwrap_or_default();
        for (name, &amount) in &setting.prices {
            changes.shift_remove(name);
            changes.insert(name.clone(), amount);
        }
        let prices = board.prices_with(&changes)?;
        Ok(Self::priced(board, setting, prices))
    }

    /// The same position under another price list.
    pub fn repriced(&self, prices: Prices) -> Self {
        Self::priced(self.ground.board.clone(), self.setting.clone(), prices)
    }

    /// The position once the player has built a plan.
    pub fn after_building(&self, plan: &Plan) -> Self {
        self.with_track(plan, |_, seat| seat)
    }

    /// The position once a rival, seated for the purpose, has built a plan.
    pub fn after_rival_builds(&self, plan: &Plan) -> Self {
        self.with_track(plan, |game, _| {
            game.add_player();
            game.players.len() - 1
        })
    }

    fn with_track(&self, plan: &Plan, builder: impl FnOnce(&mut Game, usize) -> usize) -> Self {
        let alone = || (Game::new(&Source::default(), 1), 0);
        let (mut game, seat) = self.setting.game.as_ref().map_or_else(alone, |(game, seat)| (Game::clone(game), *seat));
        let builder = builder(&mut game, seat);
        game.players[builder].track.extend(plan.sections().map(Step::edge));
        let setting = Setting { game: Some((game.into(), seat)), ..self.setting.clone() };
        Self::priced(self.ground.board.clone(), setting, self.prices().clone())
    }

    fn priced(board: Arc<Board>, setting: Setting, prices: Prices) -> Self {
        let (owners, seat) =
            setting.game.as_ref().map(|(game, seat)| (game.lay_on(&board).0, *seat)).unwrap_or_default();
        let mut touches = Touches::default();
        for (edge, &owner) in &owners {
            for post in edge.ends().into_iter().filter_map(|at| board.post(at)) {
                *touches.entry(post).or_default() |= 1 << owner;
            }
        }
        let mut ground =
            Ground { board, prices, seat, owners, closed: FxHashMap::default(), avoided_links: Vec::new() };
        ground.close_full_places(&touches);
        let rooms = ground.rooms(&touches, setting.game.as_ref().map_or(1, |(game, _)| game.players.len()));
        ground.avoid(&setting.avoid);
        let graph = ground.graph(&rooms);
        let estimate = Estimate::new(&ground.board, &ground.prices, &graph);
        let mut own: Vec<_> =
            touches.iter().filter(|(_, seats)| *seats & 1 << seat != 0).map(|(&post, _)| post).collect();
        own.sort_by_key(|&post| ground.board.point(post));
        let mut position = Self {
            ground,
            setting,
            graph,
            estimate,
            starts: Vec::new(),
            has_track: !own.is_empty(),
            my_track: Vec::new(),
            rooms,
        };
        position.my_track = position.largest_piece(&own);
        let board = position.board();
        if board.rules().starts_per_turn().is_some() {
            own.extend(board.majors().flat_map(|city| board.area(city)));
        }
        let mut starts = vec![false; board.post_count()];
        position.piece(&own).into_iter().for_each(|post| starts[post] = true);
        position.starts = starts;
        position
    }

    /// `own` is in order of x, then y, so that the first of equal pieces wins.
    fn largest_piece(&self, own: &[PostId]) -> Vec<PostId> {
        let is_own = |from, way: &&Way| self.owner(self.board().edge(from, way.to)) == Some(self.ground.seat);
        let sections = |piece: &Vec<PostId>| -> usize {
            piece.iter().map(|&post| self.graph.ways(post).iter().filter(|way| is_own(post, way)).count()).sum()
        };
        self.pieces(own).into_iter().min_by_key(|piece| Reverse(sections(piece))).unwrap_or_default()
    }

    /// Everything joined to `seeds` by free steps.
    pub fn piece(&self, seeds: &[PostId]) -> Vec<PostId> {
        let mut seen = FxHashSet::default();
        self.graph.flood(seeds, |post| seen.insert(post), |from, way| self.is_free(from, way))
    }

    /// The separate pieces that `seeds` lie in, each starting with its first seed.
    pub(super) fn pieces(&self, seeds: &[PostId]) -> Vec<Vec<PostId>> {
        let mut seen = FxHashSet::default();
        let piece = |&seed| self.graph.flood(&[seed], |post| seen.insert(post), |from, way| self.is_free(from, way));
        seeds.iter().map(piece).filter(|piece| !piece.is_empty()).collect()
    }

    /// Whether a way is free, and not merely a section priced 0.
    pub fn is_free(&self, from: PostId, way: &Way) -> bool {
        way.out == 0 && self.step(from, way.to).is_ok_and(|price| price.kind != StepKind::Build)
    }

    /// The price of drawing between two mileposts that are beside each other.
    pub fn step(&self, from: PostId, to: PostId) -> Result<Price, Closed> {
        self.ground.step(from, to)
    }

    /// What drawing to a milepost costs, before any surcharge.
    pub fn post_price(&self, post: PostId) -> Money {
        self.prices().amount(self.ground.paid_for(post))
    }

    pub fn board(&self) -> &Board {
        &self.ground.board
    }

    pub fn prices(&self) -> &Prices {
        &self.ground.prices
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The player who is advised, in a game.
    pub fn player(&self) -> Option<&Player> {
        self.setting.game.as_ref().map(|(game, seat)| &game.players[*seat])
    }

    /// The mileposts that are closed to the player, and why.
    pub fn closed_posts(&self) -> impl Iterator<Item = (Point, Closed)> {
        self.ground.closed.iter().map(|(&post, &why)| (self.board().point(post), why))
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn estimate(&self) -> &Estimate {
        &self.estimate
    }

    /// For each milepost, whether it is reached at the outset.
    pub fn starts(&self) -> &[bool] {
        &self.starts
    }

    pub fn has_track(&self) -> bool {
        self.has_track
    }

    /// The player's largest piece of track.
    pub fn my_track(&self) -> &[PostId] {
        &self.my_track
    }

    /// The seat that has drawn a section.
    pub fn owner(&self, section: Edge) -> Option<usize> {
        self.ground.owners.get(&section).copied()
    }

    pub fn closed(&self, post: PostId) -> Option<Closed> {
        self.ground.closed.get(&post).copied()
    }

    /// How many more sections the player may draw at a milepost, where there is a limit that could bind.
    pub fn room(&self, post: PostId) -> Option<usize> {
        self.rooms.get(&post).copied()
    }

    /// Whether some line cannot be drawn from its other end for the same cost, give or take the price of its ends.
    /// The fast searches rest on that.
    pub(super) fn has_lopsided_step(&self, graph: &Graph) -> bool {
        self.has_lopsided_gate() || graph.has_one_way_section()
    }

    /// Whether a line through some gate pays more from one side than from the other.
    pub(super) fn has_lopsided_gate(&self) -> bool {
        self.gates().any(|[a, b]| !self.starts[a] && self.post_price(a) != self.post_price(b))
    }

    /// The ends of each gate.
    pub(super) fn gates(&self) -> impl Iterator<Item = [PostId; 2]> {
        let gates = self.board().links().iter().filter(|link| link.kind == LinkKind::Gate);
        gates.filter_map(|gate| self.board().ends(gate.ends))
    }

    /// Whether some city has too little room for a line to pass through it.
    pub fn has_tight_city(&self) -> bool {
        self.rooms.values().any(|&room| room == 1)
    }
}

impl Ground {
    fn small_cities(&self) -> Vec<(PostId, Option<u32>)> {
        let board = &self.board;
        let cities = board.cities().iter().enumerate().filter(|(_, city)| city.size != CitySize::Major);
        cities.map(|(index, city)| (board.area(index)[0], board.rules().players_allowed.in_city(city.size))).collect()
    }

    fn close_full_places(&mut self, touches: &Touches) {
        let board = &self.board;
        let cities = self.small_cities().into_iter().map(|(post, allowed)| (vec![post], allowed, Full::City));
        let ferries = board.links().iter().filter(|link| link.kind == LinkKind::Ferry).map(|ferry| {
            let ports = ferry.ends.ends().into_iter().filter_map(|at| board.post(at)).collect();
            (ports, ferry.players.or(board.rules().players_allowed.ferry), Full::Ferry)
        });
        for (posts, allowed, full) in ferries.chain(cities) {
            let seats = posts.iter().filter_map(|post| touches.get(post)).fold(0, |all, seats| all | seats);
            if seats & 1 << self.seat == 0 && allowed.is_some_and(|allowed| seats.count_ones() >= allowed) {
                self.closed.extend(posts.into_iter().map(|post| (post, Closed::Full(full))));
            }
        }
    }

    fn rooms(&self, touches: &Touches, players: usize) -> FxHashMap<PostId, usize> {
        let room = |(city, allowed): (PostId, Option<u32>)| {
            let is = |kind, from, to| self.step(from, to).is_ok_and(|price| price.kind == kind);
            let beside = || self.board.beside(city);
            let unbuilt =
                beside().filter(|&other| is(StepKind::Build, city, other) || is(StepKind::Build, other, city)).count();
            let mine =
                beside().filter(|&other| self.owners.get(&self.board.edge(city, other)) == Some(&self.seat)).count();
            let rivals = (touches.get(&city).unwrap_or(&0) & !(1 << self.seat)).count_ones() as usize;
            let owed = (allowed.unwrap_or(0) as usize).min(players).saturating_sub(1 + rivals);
            let by_rule =
                self.board.rules().city_sections.map_or(usize::MAX, |most| (most as usize).saturating_sub(mine));
            let room = by_rule.min(unbuilt.saturating_sub(owed)).max(usize::from(mine == 0));
            (room < unbuilt).then_some((city, room))
        };
        self.small_cities().into_iter().filter_map(room).collect()
    }

    fn avoid(&mut self, avoid: &[Avoid]) {
        for &avoided in avoid {
            match avoided {
                Avoid::Post(at) => self.closed.extend(self.board.post(at).map(|post| (post, Closed::Avoided))),
                Avoid::Link(ends) => {
                    self.avoided_links.extend(self.board.links().iter().position(|link| link.ends == ends))
                }
            }
        }
    }

    fn graph(&self, rooms: &FxHashMap<PostId, usize>) -> Graph {
        let board = &self.board;
        let no_room: Vec<_> = rooms.iter().filter(|(_, room)| **room == 0).map(|(&city, _)| city).collect();
        let cost = |from, to| match self.step(from, to) {
            Ok(price) if price.kind != StepKind::Build || !no_room.contains(&from) && !no_room.contains(&to) => {
                price.total().0 as u32
            }
            _ => Way::CLOSED,
        };
        let most_ways = board.post_count() * board.grid().offsets().len() + 2 * board.links().len();
        Graph::new(board.post_count(), most_ways, |from| {
            board.beside(from).map(move |to| Way { to, out: cost(from, to), back: cost(to, from) })
        })
    }
}
