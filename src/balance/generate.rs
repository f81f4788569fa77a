//! A deck in the shape of the published ones. Each card has a long, a middling and a short haul, with three different
//! loads and cities. Loads are wanted about equally often, and cities by their size.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::error::BalanceError;
use crate::audit::{Haul, Matrix, Rate};
use crate::board::{Board, Card, CitySize, Demand};
use crate::control::Control;
use crate::deck::MAX_CARD_NUMBER;
use crate::money::Money;
use crate::plan::Position;

/// A demand is chosen among this many of the cities that are furthest behind their share. None of them may be more
/// than a few turns ahead of the last.
const CITIES_IN_TURN: usize = 6;
const MOST_TURNS_AHEAD: f64 = 1.5;
/// The cheapest tenth of all hauls is too trifling to print, and the rest fall into three equal bands.
const BAND_STARTS_IN_TENTHS: [usize; 3] = [1, 4, 7];
/// A load with many suppliers is carried by more trains at once, and gets a chip more.
const CHIPS: u32 = 3;
const MANY_SUPPLIERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub cards: usize,
    pub rate: Rate,
    /// The same seed gives the same deck.
    pub seed: u64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { cards: 120, rate: Rate::PUBLISHED, seed: 1 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewDeck {
    pub cards: Vec<Card>,
    /// For each load that is supplied. One that the board counts already keeps its count.
    pub chips: IndexMap<String, u32>,
}

/// On a board with fewer than three loads or cities, a card has as many demands as it can.
pub fn generate(board: &Arc<Board>, recipe: Recipe, control: &Control) -> Result<NewDeck, BalanceError> {
    if !(1..=MAX_CARD_NUMBER).contains(&recipe.cards) {
        return Err(BalanceError::CardCount);
    }
    let position = Position::open(board.clone());
    let matrix = Matrix::new(&position, control)?;
    let mut maker = DeckMaker::new(&position, &matrix, recipe)?;
    let cards = (0..recipe.cards).map(|_| maker.next_card()).collect();
    let chips_of = |load: &str| {
        let usual = CHIPS + u32::from(board.suppliers(load).count() >= MANY_SUPPLIERS);
        (load.into(), board.draft().chips_of(load).unwrap_or(usual))
    };
    Ok(NewDeck { cards, chips: board.loads().into_iter().map(chips_of).collect() })
}

/// How often cities of each size are wanted, against each other.
fn weight(size: CitySize) -> f64 {
    match size {
        CitySize::Small => 4.0,
        CitySize::Medium => 7.0,
        CitySize::Major => 12.0,
    }
}

/// A demand that could be printed.
#[derive(Clone, Copy)]
struct Candidate {
    city: usize,
    load: usize,
    haul: Haul,
    times_printed: u32,
}

/// What speaks against a candidate, the weightiest first. The least is printed.
#[derive(PartialEq, PartialOrd)]
struct Objections {
    is_city_used: bool,
    is_load_used: bool,
    bands_away: usize,
    times_printed: u32,
    /// How many times its city and its load have had their turn.
    turns_had: f64,
}

struct DeckMaker<'a> {
    board: &'a Board,
    loads: Vec<&'a str>,
    rate: Rate,
    /// For each city, the loads that it lacks and could be brought.
    candidates: Vec<Vec<Candidate>>,
    band_starts: [Money; 3],
    city_uses: Vec<u32>,
    load_uses: Vec<u32>,
    rng: fastrand::Rng,
}

impl<'a> DeckMaker<'a> {
    fn new(position: &'a Position, matrix: &Matrix, recipe: Recipe) -> Result<Self, BalanceError> {
        let board = position.board();
        let (loads, mut candidates) = (board.loads(), vec![Vec::new(); board.cities().len()]);
        for (load, name) in loads.iter().enumerate() {
            let suppliers = board.suppliers(name).collect_vec();
            for city in (0..candidates.len()).filter(|city| !suppliers.contains(city)) {
                let haul = Haul::cheapest(position, matrix, &suppliers, city);
                candidates[city].extend(haul.map(|haul| Candidate { city, load, haul, times_printed: 0 }));
            }
        }
        let costs = candidates.iter().flatten().map(|candidate| candidate.haul.usual_cost).sorted().collect_vec();
        if costs.is_empty() {
            return Err(BalanceError::NoHaul);
        }
        Ok(Self {
            board,
            rate: recipe.rate,
            band_starts: BAND_STARTS_IN_TENTHS.map(|tenths| costs[costs.len() * tenths / 10]),
            city_uses: vec![0; candidates.len()],
            load_uses: vec![0; loads.len()],
            rng: fastrand::Rng::with_seed(recipe.seed),
            loads,
            candidates,
        })
    }

    fn next_card(&mut self) -> Card {
        let mut chosen = Vec::new();
        for band in (1..=self.band_starts.len()).rev() {
            chosen.extend(self.choose(band, &chosen));
        }
        let demand = |candidate: &Candidate| Demand {
            load: self.loads[candidate.load].into(),
            to: self.board.cities()[candidate.city].name.clone(),
            pays: self.rate.payoff(candidate.haul),
        };
        chosen.iter().map(demand).sorted_by_key(|demand| Reverse(demand.pays)).collect()
    }

    /// Takes the best demand of about this band that shares nothing with those `on_card`.
    fn choose(&mut self, band: usize, on_card: &[Candidate]) -> Option<Candidate> {
        let fits = |new: &Candidate| on_card.iter().all(|old| old.city != new.city && old.load != new.load);
        let mut cities =
            (0..self.candidates.len()).filter(|&city| self.candidates[city].iter().any(fits)).collect_vec();
        self.rng.shuffle(&mut cities);
        cities.sort_by(|&a, &b| self.turns_of_city(a).total_cmp(&self.turns_of_city(b)));
        let most_turns = self.turns_of_city(*cities.first()?) + MOST_TURNS_AHEAD;
        cities.retain(|&city| self.turns_of_city(city) <= most_turns);
        let in_turn = cities.iter().take(CITIES_IN_TURN).flat_map(|&city| &self.candidates[city]);
        let mut candidates = in_turn.copied().filter(fits).collect_vec();
        self.rng.shuffle(&mut candidates);
        let judged = candidates.into_iter().map(|candidate| (self.objections(candidate, band), candidate));
        let (_, best) = judged.reduce(|best, next| if next.0 < best.0 { next } else { best })?;

        self.city_uses[best.city] += 1;
        self.load_uses[best.load] += 1;
        self.candidates[best.city].iter_mut().find(|candidate| candidate.load == best.load)?.times_printed += 1;
        Some(best)
    }

    /// A middling city has had one turn for each demand, and a major city takes more demands to a turn.
    fn turns_of_city(&self, city: usize) -> f64 {
        f64::from(self.city_uses[city]) * weight(CitySize::Medium) / weight(self.board.cities()[city].size)
    }

    fn objections(&self, candidate: Candidate, band: usize) -> Objections {
        let own_band = self.band_starts.iter().filter(|&&start| candidate.haul.usual_cost >= start).count();
        Objections {
            is_city_used: self.city_uses[candidate.city] > 0,
            is_load_used: self.load_uses[candidate.load] > 0,
            bands_away: own_band.abs_diff(band),
            times_printed: candidate.times_printed,
            turns_had: self.turns_of_city(candidate.city) + f64::from(self.load_uses[candidate.load]),
        }
    }
}
