//! How rivals limit a player at cities and ferries: which are full, and how many sections there is room for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::price::{Closed, Pricer, StepKind};
use crate::board::{Board, CitySize, LinkKind, PlayersAllowed, PostId};
use crate::grid::Edge;

/// A city or a ferry port at which the player may not draw every open section.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionLimit {
    pub posts: Vec<PostId>,
    /// How many more sections may touch `posts`.
    pub room: usize,
}

/// The limits of a position. No milepost is under two.
#[derive(Clone, Debug, Default)]
pub struct SectionLimits {
    limits: Vec<SectionLimit>,
    by_post: FxHashMap<PostId, usize>,
}

impl SectionLimits {
    pub fn all(&self) -> &[SectionLimit] {
        &self.limits
    }

    /// The index in [`Self::all`] of the limit at a milepost.
    pub fn index_at(&self, post: PostId) -> Option<usize> {
        self.by_post.get(&post).copied()
    }

    /// How many more sections may touch the city or port that a milepost is in, if it has a limit.
    pub fn room(&self, post: PostId) -> Option<usize> {
        Some(self.limits[self.index_at(post)?].room)
    }

    /// Only a city that is also a port comes twice, and it keeps the tighter limit.
    fn add(&mut self, posts: &[PostId], room: usize) {
        if let Some(index) = self.index_at(posts[0]) {
            self.limits[index].room = self.limits[index].room.min(room);
            return;
        }
        self.by_post.extend(posts.iter().map(|&post| (post, self.limits.len())));
        self.limits.push(SectionLimit { posts: posts.to_vec(), room });
    }
}

/// A city or a ferry, with the players who have track there.
struct Place {
    posts: Vec<PostId>,
    kind: PlaceKind,
    /// How many players may come, if the rules say.
    allowed: Option<usize>,
    rivals: usize,
    has_player: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum PlaceKind {
    Ferry,
    MajorCity,
    OtherCity,
}

/// Every city and ferry of a board, as one player finds them.
pub(super) struct Crowding {
    places: Vec<Place>,
    players: usize,
}

impl Crowding {
    pub fn new(board: &Board, owners: &FxHashMap<Edge, usize>, seat: usize, players: usize) -> Self {
        let place = |posts: Vec<PostId>, kind, allowed: Option<u32>| {
            let sections = posts.iter().flat_map(|&post| board.beside(post).map(move |other| board.edge(post, other)));
            let mut seats: FxHashSet<usize> = sections.filter_map(|section| owners.get(&section).copied()).collect();
            let has_player = seats.remove(&seat);
            Place { posts, kind, allowed: allowed.map(|allowed| allowed as usize), rivals: seats.len(), has_player }
        };
        let allowed = board.rules().players_allowed;
        let mut places = Vec::new();
        for ferry in board.links().iter().filter(|link| link.kind == LinkKind::Ferry) {
            let ports = board.ends(ferry.ends).into_iter().flatten().collect();
            places.push(place(ports, PlaceKind::Ferry, ferry.players.or(allowed.ferry)));
        }
        // Where the rules limit players anywhere, every player has a place at a major city.
        let everyone = (allowed != PlayersAllowed::default()).then_some(players as u32);
        for (index, city) in board.cities().iter().enumerate() {
            let area = board.area(index).to_vec();
            places.push(match city.size {
                CitySize::Major => place(area, PlaceKind::MajorCity, everyone),
                size => place(area, PlaceKind::OtherCity, allowed.in_city(size)),
            });
        }
        Self { places, players }
    }

    /// The mileposts of the places that have as many rivals as they allow.
    pub fn full_posts(&self) -> FxHashMap<PostId, Closed> {
        let mut full = FxHashMap::default();
        for place in &self.places {
            if !place.has_player && place.allowed.is_some_and(|allowed| place.rivals >= allowed) {
                let cause = if place.kind == PlaceKind::Ferry { Closed::FullFerry } else { Closed::FullCity };
                full.extend(place.posts.iter().map(|&post| (post, cause)));
            }
        }
        full
    }

    /// A player must leave an open section for each rival who still has a place, and keep within `city_sections`.
    pub fn section_limits(&self, pricer: &Pricer) -> SectionLimits {
        let mut limits = SectionLimits::default();
        for place in &self.places {
            let owed = place.allowed.unwrap_or(0).min(self.players).saturating_sub(1 + place.rivals);
            let most = pricer.board.rules().city_sections.filter(|_| place.kind == PlaceKind::OtherCity);
            // Each port of a ferry has its own ways in.
            let area_size = if place.kind == PlaceKind::Ferry { 1 } else { place.posts.len() };
            for area in place.posts.chunks(area_size) {
                let Sections { open, own } = Sections::at(area, pricer);
                let within_rule = most.map_or(usize::MAX, |most| (most as usize).saturating_sub(own));
                let first_section = usize::from(own == 0);
                let room = open.saturating_sub(owed).min(within_rule).max(first_section);
                if room < open {
                    limits.add(area, room);
                }
            }
        }
        limits
    }
}

/// The sections that touch a city or a port.
#[derive(Default)]
struct Sections {
    open: usize,
    own: usize,
}

impl Sections {
    fn at(area: &[PostId], pricer: &Pricer) -> Self {
        let can_draw = |from, to| pricer.step(from, to).is_ok_and(|price| price.kind == StepKind::Build);
        let mut sections = Self::default();
        for &post in area {
            for other in pricer.board.beside(post) {
                let is_own = pricer.owners.get(&pricer.board.edge(post, other)) == Some(&pricer.seat);
                sections.own += usize::from(is_own);
                sections.open += usize::from(can_draw(post, other) || can_draw(other, post));
            }
        }
        sections
    }
}
