//! What it roughly takes to get from one city to another, each leg taken alone.

use itertools::Itertools;

use super::situation::Situation;
use super::tally::Worth;
use crate::advice::line::{Hop, LineFinder, Outset, Planned, StepTable, Toll, Weights};
use crate::board::PostId;
use crate::play::Stride;

#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    pub turns: f64,
    pub track: f64,
    /// The part of `track` that only makes the way shorter: what it costs beyond the spurs to its two ends.
    pub shortcut: f64,
    pub fees: f64,
}

impl Leg {
    fn then(self, next: Self) -> Self {
        Self {
            turns: self.turns + next.turns,
            track: self.track + next.track,
            shortcut: 0.0,
            fees: self.fees + next.fees,
        }
    }
}

/// For each city, the leg to it.
type Row = Vec<Option<Leg>>;

/// A row is worked out when it is first needed.
pub(super) struct Legs {
    steps: StepTable,
    from_train: Row,
    from_cities: Vec<Option<Row>>,
    /// For each city, its *spur*: the least that it costs to join it to the player's track.
    pub spurs: Vec<f64>,
}

impl Legs {
    pub fn new(situation: &Situation, finder: &mut LineFinder, nothing: &Planned, weights: Weights) -> Self {
        let steps = finder.step_table(nothing, weights);
        let mut from_train = match situation.at {
            Some(at) => {
                let is_assumed = situation.cut_off_at().is_some() || situation.position.may_start_anywhere();
                let outset = Outset { posts: &[at], behind: situation.behind, is_assumed };
                if nothing.reaches(at) && outset.behind.is_none() {
                    finder.sweep_by(&steps, nothing, outset, usize::MAX);
                } else {
                    finder.sweep(nothing, outset, weights);
                }
                row(situation, finder, nothing)
            }
            // A train starts wherever it likes.
            None => {
                finder.sweep(nothing, situation.first_outset(), Weights::MONEY_ALONE);
                row(situation, finder, nothing)
                    .into_iter()
                    .map(|leg| leg.map(|leg| Leg { turns: 0.0, ..leg }))
                    .collect()
            }
        };
        let spurs = spurs(situation, finder, nothing, situation.position.my_track());
        mark_shortcuts(&mut from_train, 0.0, &spurs);
        Self { steps, from_train, from_cities: vec![None; situation.board.cities().len()], spurs }
    }

    /// Finds the legs from a city to those within the nearest `most_posts` mileposts.
    pub fn prepare(
        &mut self,
        situation: &Situation,
        finder: &mut LineFinder,
        nothing: &Planned,
        city: usize,
        most_posts: usize,
    ) {
        if self.from_cities[city].is_some() {
            return;
        }
        let posts = situation.board.area(city);
        let outset = Outset { posts, behind: None, is_assumed: situation.position.closed(posts[0]).is_none() };
        finder.sweep_by(&self.steps, nothing, outset, most_posts);
        let mut row = row(situation, finder, nothing);
        mark_shortcuts(&mut row, self.spurs[city], &self.spurs);
        self.from_cities[city] = Some(row);
    }

    /// Fills in the missing legs without a search. One that is known the other way is turned round, and any other goes
    /// by way of the handiest city that has been prepared.
    pub fn guess_the_rest(&mut self, worth: &Worth) {
        let burden = |leg: Leg| worth.turn * leg.turns + worth.track * leg.track + worth.fee * leg.fees;
        let known: Vec<&Row> = self.from_cities.iter().flatten().collect();
        let burdens_to = |city: usize| known.iter().map(|row| row[city].map_or(f64::INFINITY, burden)).collect_vec();
        let burdens = (0..self.spurs.len()).map(burdens_to).collect_vec();
        let leg_between = |from: usize, to: usize| {
            let found = |from: usize, to: usize| self.from_cities[from].as_ref()?[to];
            if let Some(leg) = found(from, to).or_else(|| found(to, from)) {
                return Some(leg);
            }
            let by_way_of = burdens[from].iter().zip(&burdens[to]).map(|(first, second)| first + second);
            let (handiest, _) =
                by_way_of.enumerate().reduce(|best, other| if other.1 < best.1 { other } else { best })?;
            Some(known[handiest][from]?.then(known[handiest][to]?))
        };
        let guess = |from: usize| {
            let mut row: Row = (0..self.spurs.len()).map(|to| leg_between(from, to)).collect();
            row[from] = Some(Leg::default());
            mark_shortcuts(&mut row, self.spurs[from], &self.spurs);
            row
        };
        self.from_cities = (0..self.spurs.len()).map(|city| Some(guess(city))).collect();
    }

    /// The leg from a city that has been prepared, or with `None` from the train.
    #[inline]
    pub fn between(&self, from: Option<usize>, to: usize) -> Option<&Leg> {
        match from {
            Some(from) => self.from_cities[from].as_ref()?[to].as_ref(),
            None => self.from_train[to].as_ref(),
        }
    }

    /// What it costs to get to `to` once the track has come to `from`.
    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> f64 {
        self.between(Some(from), to).map_or(f64::INFINITY, |leg| leg.track + leg.fees)
    }
}

fn mark_shortcuts(row: &mut Row, spur_of_start: f64, spurs: &[f64]) {
    for (leg, spur) in row.iter_mut().zip(spurs) {
        if let Some(leg) = leg {
            leg.shortcut = (leg.track - spur_of_start - spur).max(0.0);
        }
    }
}

/// For each city, the least that it costs to build there from `track`. It is infinite where that cannot be done.
pub(super) fn spurs(situation: &Situation, finder: &mut LineFinder, planned: &Planned, track: &[PostId]) -> Vec<f64> {
    let outset = Outset { posts: track, behind: None, is_assumed: false };
    finder.sweep(planned, outset, Weights::MONEY_ALONE);
    row(situation, finder, planned).iter().map(|leg| leg.map_or(f64::INFINITY, |leg| leg.track)).collect()
}

/// The legs that the last sweep found.
fn row(situation: &Situation, finder: &LineFinder, planned: &Planned) -> Row {
    let (per_milepost, rent) = (1.0 / situation.speed(), finder.rails.rent_per_milepost());
    let add = |mut leg: Leg, hop: Hop| {
        let is_milepost = hop.stride == Stride::Milepost;
        leg.turns += if is_milepost { per_milepost } else { 1.0 };
        match hop.toll {
            Toll::Free => {}
            Toll::Rent(_) => leg.fees += if is_milepost { rent } else { situation.fee() as f64 },
            Toll::Build { cost, .. } => leg.track += f64::from(cost),
        }
        leg
    };
    let leg_to = |city| Some(finder.hops_back_from(planned, situation.board.area(city))?.fold(Leg::default(), add));
    (0..situation.board.cities().len()).map(leg_to).collect()
}
