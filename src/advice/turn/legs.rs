//! What it roughly takes to get from one city to another, each leg taken alone.

use super::situation::Situation;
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
        let mut from_train = match situation.at {
            Some(at) => {
                let is_assumed = situation.cut_off_at().is_some() || situation.position.may_start_anywhere();
                finder.sweep(nothing, Outset { posts: &[at], behind: situation.behind, is_assumed }, weights);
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
        Self {
            steps: finder.step_table(nothing, weights),
            from_train,
            from_cities: vec![None; situation.board.cities().len()],
            spurs,
        }
    }

    pub fn prepare(&mut self, situation: &Situation, finder: &mut LineFinder, nothing: &Planned, city: usize) {
        if self.from_cities[city].is_some() {
            return;
        }
        let posts = situation.board.area(city);
        let outset = Outset { posts, behind: None, is_assumed: situation.position.closed(posts[0]).is_none() };
        finder.sweep_by(&self.steps, nothing, outset);
        let mut row = row(situation, finder, nothing);
        mark_shortcuts(&mut row, self.spurs[city], &self.spurs);
        self.from_cities[city] = Some(row);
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
