//! What the events in force forbid, turn by turn.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Game;
use super::event::{Event, EventKind};
use super::extent::{EventError, Extent};
use crate::board::{Board, PostId};
use crate::grid::Edge;

/// The terrains that snow may close.
const MOUNTAINS: [&str; 2] = ["mountain", "alpine"];

/// For each place, the turns for which something holds there.
#[derive(Clone, Debug)]
struct Lasting<T>(FxHashMap<T, usize>);

impl<T> Default for Lasting<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Lasting<T> {
    fn add(&mut self, places: impl IntoIterator<Item = T>, turns: usize) {
        for place in places {
            let longest = self.0.entry(place).or_default();
            *longest = turns.max(*longest);
        }
    }

    fn holds(&self, place: T, turn: usize) -> bool {
        self.0.get(&place).is_some_and(|&turns| turn < turns)
    }

    fn holds_at_either(&self, ends: [T; 2], turn: usize) -> bool {
        ends.into_iter().any(|end| self.holds(end, turn))
    }
}

/// As one player meets them. In every question, `turn` counts that player's turns from 0 for this one.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// The events in force, each with where it lies.
    pub events: Vec<(Event, Extent)>,
    turns: usize,
    flooded: Lasting<Edge>,
    slow: Lasting<PostId>,
    no_building: Lasting<PostId>,
    impassable: Lasting<PostId>,
    closed_ports: Lasting<PostId>,
    /// By city.
    on_strike: Lasting<usize>,
}

impl Conditions {
    pub fn new(board: &Board, game: &Game, seat: usize) -> Result<Self, EventError> {
        let mut conditions = Self::default();
        for event in &game.events {
            let turns = event.turns.saturating_sub(game.players[seat].has_played.into());
            if turns > 0 {
                let extent = event.extent(board)?;
                conditions.add(board, event, &extent, turns as usize);
                conditions.events.push((Event { turns, ..event.clone() }, extent));
            }
        }
        Ok(conditions)
    }

    fn add(&mut self, board: &Board, event: &Event, extent: &Extent, turns: usize) {
        self.turns = self.turns.max(turns);
        let posts = || extent.posts.iter().copied();
        match event.kind {
            EventKind::Flood => self.flooded.add(extent.crossings.iter().copied(), turns),
            EventKind::Snow | EventKind::Fog | EventKind::Gale => self.slow.add(posts(), turns),
            EventKind::Strike => {
                let inside: FxHashSet<_> = posts().filter_map(|post| board.city_index(post)).collect();
                let struck = (0..board.cities().len()).filter(|city| inside.contains(city) != event.outside);
                self.on_strike.add(struck, turns);
            }
        }
        if event.stops_building {
            self.no_building.add(posts(), turns);
        }
        if event.closes_mountains {
            let is_mountain = |&post: &PostId| MOUNTAINS.contains(&board.prices().name(board.terrain(post)));
            self.impassable.add(posts().filter(is_mountain), turns);
        }
        if event.closes_ferries {
            self.closed_ports.add(posts().filter(|&post| board.ferry_at(post).is_some()), turns);
        }
    }

    /// Whether any event is still in force.
    #[inline]
    pub fn hold_in(&self, turn: usize) -> bool {
        turn < self.turns
    }

    #[inline]
    pub fn bar_building(&self, board: &Board, ends: [PostId; 2], turn: usize) -> bool {
        self.hold_in(turn) && (self.cut(board, ends, turn) || self.no_building.holds_at_either(ends, turn))
    }

    pub fn bar_running(&self, board: &Board, ends: [PostId; 2], turn: usize) -> bool {
        let is_closed_ferry =
            || board.is_ferry_crossing(ends[0], ends[1]) && self.closed_ports.holds_at_either(ends, turn);
        self.hold_in(turn) && (self.cut(board, ends, turn) || is_closed_ferry())
    }

    fn cut(&self, board: &Board, ends: [PostId; 2], turn: usize) -> bool {
        self.flooded.holds(board.edge(ends[0], ends[1]), turn) || self.impassable.holds_at_either(ends, turn)
    }

    /// Whether a step is run at half speed.
    pub fn slow_down(&self, ends: [PostId; 2], turn: usize) -> bool {
        self.hold_in(turn) && self.slow.holds_at_either(ends, turn)
    }

    /// Whether nothing may be picked up or delivered at a city.
    pub fn bar_loading(&self, city: usize, turn: usize) -> bool {
        self.on_strike.holds(city, turn)
    }
}
