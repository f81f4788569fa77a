//! The games that have been played on one board, and their figures.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::record::{DemandId, PlayerRecord, Record, Use};
use super::statistics::{Estimate, Share};
use crate::board::Board;
use crate::grid::Edge;

#[derive(Clone, Debug)]
pub struct Results {
    pub board: Arc<Board>,
    pub players: usize,
    /// In the order of their numbers.
    pub games: Vec<Arc<Record>>,
}

/// Something on the board that a game may use. Each number is an index into the list of that name in a [`Record`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    City(usize),
    Supplier(usize),
    Load(usize),
    Link(usize),
}

impl Part {
    pub fn use_in(self, game: &Record) -> Use {
        match self {
            Self::City(city) => game.cities[city],
            Self::Supplier(city) => game.suppliers[city],
            Self::Load(load) => game.loads[load],
            Self::Link(link) => game.links[link],
        }
    }

    pub fn name(self, board: &Board) -> String {
        match self {
            Self::City(city) | Self::Supplier(city) => board.cities()[city].name.clone(),
            Self::Load(load) => board.loads()[load].into(),
            Self::Link(link) => board.links()[link].label(),
        }
    }
}

impl Results {
    pub fn cities(&self) -> Vec<Part> {
        (0..self.board.cities().len()).map(Part::City).collect()
    }

    pub fn loads(&self) -> Vec<Part> {
        (0..self.board.loads().len()).map(Part::Load).collect()
    }

    /// The ferries and tunnels.
    pub fn links(&self) -> Vec<Part> {
        self.board.links().iter().positions(|link| link.kind.has_price()).map(Part::Link).collect()
    }

    /// The games that somebody won.
    pub fn finished(&self) -> impl Iterator<Item = &Record> {
        self.games.iter().map(Arc::as_ref).filter(|game| game.winner.is_some())
    }

    pub fn mean(&self, value: impl Fn(&Record) -> f64) -> Estimate {
        Estimate::mean(&self.games.iter().map(|game| value(game)).collect_vec())
    }

    /// Of the games that somebody won.
    pub fn rounds(&self) -> Estimate {
        Estimate::mean(&self.finished().map(|game| f64::from(game.rounds)).collect_vec())
    }

    /// For each length from the shortest game that was won to the longest, how many there were.
    pub fn lengths(&self) -> Vec<(u32, usize)> {
        let counts = self.finished().map(|game| game.rounds).counts();
        let Some((&shortest, &longest)) = counts.keys().minmax().into_option() else { return Vec::new() };
        (shortest..=longest).map(|rounds| (rounds, counts.get(&rounds).copied().unwrap_or(0))).collect()
    }

    pub fn share_of_games(&self, holds: impl Fn(&Record) -> bool) -> Share {
        Share { times: self.games.iter().filter(|game| holds(game)).count(), of: self.games.len() }
    }

    /// The games in which somebody built to a city or a link.
    pub fn built_to(&self, part: Part) -> Share {
        self.share_of_games(|game| part.use_in(game).builders > 0)
    }

    /// Of the demands that were dealt for a city or a load, those that were met.
    pub fn demands_met(&self, part: Part) -> Share {
        let total = |count: fn(Use) -> u32| self.games.iter().map(|game| count(part.use_in(game)) as usize).sum();
        Share { times: total(|used| used.times), of: total(|used| used.dealt) }
    }

    /// The wins of the players who are `chosen` by their seat and their record, in the games that somebody won.
    pub fn wins(&self, chosen: impl Fn(usize, &PlayerRecord) -> bool) -> Share {
        let mut wins = Share::default();
        for game in self.finished() {
            for (seat, _) in game.players.iter().enumerate().filter(|(seat, player)| chosen(*seat, player)) {
                wins.of += 1;
                wins.times += usize::from(game.winner == Some(seat));
            }
        }
        wins
    }

    /// For each demand of the deck, how often it was met, of the times that it was dealt.
    pub fn demands(&self) -> Vec<(DemandId, Share)> {
        let dealt = self.games.iter().flat_map(|game| &game.dealt).counts();
        let met = self.games.iter().flat_map(|game| &game.delivered).counts();
        let cards = self.board.draft().cards.iter().enumerate();
        let ids = cards.flat_map(|(card, demands)| (0..demands.len()).map(move |demand| DemandId { card, demand }));
        let share = |id: DemandId| Share { times: *met.get(&id).unwrap_or(&0), of: *dealt.get(&id.card).unwrap_or(&0) };
        ids.map(|id| (id, share(id))).collect()
    }

    /// Each section that was built, and in how many games, the commonest first.
    pub fn track(&self) -> Vec<(Edge, usize)> {
        let mut counts = FxHashMap::<Edge, usize>::default();
        for &section in self.games.iter().flat_map(|game| &game.players).flat_map(|player| &player.track) {
            *counts.entry(section).or_default() += 1;
        }
        counts.into_iter().sorted_by_key(|&(section, games)| (Reverse(games), section)).collect()
    }
}
