//! What it roughly takes to get from one city to another, each leg taken alone.

use super::judgement::LEAST_SHARE_OF_SPUR;
use super::lines::{Hop, LineFinder, Outset, Planned, Toll, Weights, rent_per_milepost};
use super::situation::Situation;
use crate::board::PostId;
use crate::play::Stride;

#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    pub turns: f64,
    pub track: f64,
    /// The part of `track` that the winning network needs anyway.
    pub network_track: f64,
    pub fees: f64,
}

/// For each city, the leg to it.
type Row = Vec<Option<Leg>>;

/// A row is worked out when it is first needed.
pub(super) struct Legs {
    from_train: Row,
    from_cities: Vec<Option<Row>>,
    /// For each city, the least that it costs to build there.
    spurs: Vec<f64>,
}

/// The mileposts from which the player's first line may be drawn.
pub(super) fn starts(situation: &Situation) -> Vec<PostId> {
    let position = situation.position;
    let reached = situation.board.posts().filter(|&post| position.starts()[post]);
    if position.has_track() { position.my_track().to_vec() } else { reached.collect() }
}

impl Legs {
    pub fn new(situation: &Situation, finder: &mut LineFinder, nothing: &Planned, weights: Weights) -> Self {
        let starts = starts(situation);
        let from_starts = Outset { posts: &starts, behind: None, is_assumed: false };
        let spurs = row(situation, finder, nothing, from_starts, Weights { milepost: None, ..weights });
        let from_train = match situation.at {
            Some(at) => {
                let outset = Outset { posts: &[at], behind: situation.behind, is_assumed: false };
                row(situation, finder, nothing, outset, weights)
            }
            // A train starts wherever it likes.
            None => spurs.iter().map(|leg| leg.map(|leg| Leg { turns: 0.0, ..leg })).collect(),
        };
        let spurs = spurs.iter().map(|leg| leg.map_or(0.0, |leg| leg.track)).collect();
        Self { from_train, from_cities: vec![None; situation.board.cities().len()], spurs }
    }

    /// Works out the rows of the cities that some cards name.
    pub fn prepare(
        &mut self,
        situation: &Situation,
        finder: &mut LineFinder,
        nothing: &Planned,
        weights: Weights,
        cities: impl Iterator<Item = usize>,
    ) {
        for city in cities {
            if self.from_cities[city].is_none() {
                let posts = situation.board.area(city);
                let outset = Outset { posts, behind: None, is_assumed: situation.position.closed(posts[0]).is_none() };
                self.from_cities[city] = Some(row(situation, finder, nothing, outset, weights));
            }
        }
    }

    /// The leg from a city, or with `None` from the train. Track to a city that has been visited is not paid again.
    pub fn between(&self, from: Option<usize>, to: usize, has_visited_end: bool) -> Option<Leg> {
        let Some(from) = from else { return self.from_train[to] };
        let leg = self.from_cities[from].as_ref()?[to]?;
        let (paid, least) =
            if has_visited_end { (self.spurs[to], 0.0) } else { (0.0, self.spurs[to] * LEAST_SHARE_OF_SPUR) };
        let track = (leg.track - self.spurs[from] - paid).max(least.min(leg.track));
        Some(Leg { track, network_track: leg.network_track.min(track), ..leg })
    }
}

fn row(situation: &Situation, finder: &mut LineFinder, nothing: &Planned, outset: Outset, weights: Weights) -> Row {
    finder.sweep(nothing, outset, weights);
    let (per_milepost, rent) = (1.0 / situation.speed(), rent_per_milepost(situation));
    let add = |mut leg: Leg, hop: Hop| {
        leg.turns += if hop.stride == Stride::Milepost { per_milepost } else { 1.0 };
        match hop.toll {
            Toll::Free => {}
            Toll::Rent(_) => leg.fees += rent,
            Toll::Build { cost, .. } => {
                leg.track += f64::from(cost);
                leg.network_track += if hop.is_on_network { f64::from(cost) } else { 0.0 };
            }
        }
        leg
    };
    let leg_to = |city| Some(finder.hops_back_from(nothing, situation.board.area(city))?.fold(Leg::default(), add));
    (0..situation.board.cities().len()).map(leg_to).collect()
}
