//! Which demands to serve: every combination of up to one from each card, with its shared track priced exactly.

use std::cmp::Reverse;

use itertools::Itertools;

use super::rent::{Rental, rentals};
use crate::board::{Board, Demand, PostId};
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::names::{self};
use crate::plan::{NoPlan, Plan, PlanError, Position, Question, Rails, Stop, StopError, cheapest_plan};
use crate::play::{self, Stride};
use crate::workers::Workers;

/// A combination may take this many times its even share of the time that is left, so that a hard one leaves time for
/// the rest.
const SHARES_OF_TIME: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Each demand alone, in the order of the hand, with its card from 1.
    pub demands: Vec<(usize, Choice)>,
    /// Those that can be built, the greatest net gain first.
    pub combinations: Vec<Choice>,
    /// How many combinations the time limit left without a plan.
    pub undecided: usize,
    pub cash: Option<Money>,
    /// The player has no track yet.
    pub is_opening: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub deliveries: Vec<Delivery>,
    pub stops: Vec<Stop>,
    pub plan: Result<Plan, PlanError>,
    /// For a demand that cannot be built to, the ways over rivals' track.
    pub rentals: Vec<Rental>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub demand: Demand,
    /// `None` if the load is aboard, or the track cannot be built.
    pub haul: Option<Haul>,
}

/// The train's run from pickup to delivery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haul {
    /// Of the suppliers that the finished track reaches, the nearest, as an index into the board's cities.
    pub supplier: usize,
    pub mileposts: usize,
    pub turns: usize,
}

/// Prices the hand of the position's player. Every figure is a legal build.
pub fn advise(position: &Position, control: &Control) -> Result<Advice, Stopped> {
    let hand = position.player().map_or(&[][..], |player| &player.hand);
    let picks = hand
        .iter()
        .enumerate()
        .map(|(card, demands)| std::iter::once(None).chain(demands.iter().map(move |demand| Some((card + 1, demand)))));
    let picks = picks.multi_cartesian_product().map(|pick| pick.into_iter().flatten().collect_vec());
    // Each demand alone goes first, since those matter most if time runs out.
    let picks = picks.filter(|pick| !pick.is_empty()).sorted_by_key(Vec::len).collect_vec();
    let price = |index: usize, (): &mut ()| {
        let control = control.with_share(SHARES_OF_TIME / (picks.len() - index) as f64);
        choose(position, picks[index].iter().map(|(_, demand)| *demand), &control)
    };
    let choices = Workers::for_plans(position.board().post_count()).each(picks.len(), "Combination", control, price)?;
    let is_undecided = |choice: &&Choice| matches!(choice.plan, Err(PlanError::NoPlan(NoPlan::Undecided { .. })));
    let undecided = choices.iter().filter(is_undecided).count();
    let alone = picks.iter().zip(&choices).filter(|(pick, _)| pick.len() == 1);
    let demands = alone.map(|(pick, choice)| (pick[0].0, choice.clone())).sorted_by_key(|(card, _)| *card).collect();
    let rank = |choice: &Choice| (Reverse(choice.net()), choice.cost());
    Ok(Advice {
        demands,
        undecided,
        combinations: choices.into_iter().filter(|choice| choice.plan.is_ok()).sorted_by_key(rank).collect(),
        cash: position.player().and_then(|player| player.cash),
        is_opening: !position.has_track(),
    })
}

fn choose<'a>(position: &Position, demands: impl Iterator<Item = &'a Demand>, control: &Control) -> Choice {
    let board = position.board();
    let mut aboard =
        position.player().iter().flat_map(|player| &player.aboard).map(|load| names::fold(load)).collect_vec();
    // A load on the train serves one demand only.
    let mut must_fetch = |load: &str| {
        aboard.iter().position(|other| *other == names::fold(load)).map(|index| aboard.remove(index)).is_none()
    };
    let demands = demands.map(|demand| (demand, must_fetch(&demand.load))).collect_vec();
    let ends = |&(demand, must_fetch): &(&Demand, bool)| -> Result<_, StopError> {
        let load = must_fetch.then(|| board.find_load(&demand.load)).transpose()?;
        Ok((load, board.city_names().whole(&demand.to)?))
    };
    let ends = demands.iter().map(ends).collect::<Result<Vec<_>, _>>();
    let stops = ends.iter().flatten().flat_map(|&(load, city)| {
        load.map(|load| Stop::Load(load.into())).into_iter().chain([Stop::City(board.cities()[city].name.clone())])
    });
    let stops = stops.unique().collect_vec();
    let plan = match &ends {
        Err(cause) => Err(cause.clone().into()),
        Ok(_) if control.in_time().is_err() => Err(NoPlan::Undecided { budget: None }.into()),
        Ok(_) => cheapest_plan(position, &Question::joining(stops.clone()), control),
    };
    let mut rails = plan.as_ref().ok().map(|plan| Rails::new(position, plan));
    let mut shortest_haul = |index: usize| {
        let (load, city) = ends.as_ref().ok()?[index];
        let (suppliers, rails) = (board.suppliers(load?), rails.as_mut()?);
        rails.set_out_from(board.area(city));
        let haul = |supplier| {
            let (pickup, mileposts) = rails.nearest(board.area(supplier))?;
            Some(Haul {
                supplier,
                mileposts,
                turns: train_turns(board, rails.line_back(pickup), position.train().speed as usize),
            })
        };
        suppliers.filter_map(haul).min_by_key(|haul| (haul.turns, haul.mileposts))
    };
    let delivery = |(index, &(demand, _)): (usize, &(&Demand, bool))| Delivery {
        demand: demand.clone(),
        haul: shortest_haul(index),
    };
    let deliveries = demands.iter().enumerate().map(delivery).collect();
    let is_shut_out = demands.len() == 1 && matches!(plan, Err(PlanError::NoPlan(_)));
    let rentals = is_shut_out
        .then(|| rentals(position, &Question::joining(stops.clone()), control).ok())
        .flatten()
        .unwrap_or_default();
    Choice { deliveries, stops, plan, rentals }
}

fn train_turns(board: &Board, line: impl Iterator<Item = PostId>, speed: usize) -> usize {
    play::turns_to_run(speed as u32, line.tuple_windows().map(|(from, to)| Stride::between(board, from, to)))
}

impl Choice {
    pub fn pays(&self) -> Money {
        self.deliveries.iter().map(|delivery| delivery.demand.pays).sum()
    }

    pub fn cost(&self) -> Option<Money> {
        self.plan.as_ref().ok().map(|plan| plan.total)
    }

    pub fn net(&self) -> Option<i64> {
        self.cost().map(|cost| self.pays().minus(cost))
    }
}

impl Advice {
    /// How much more than the player's cash a choice costs to build, if it does.
    pub fn shortfall(&self, choice: &Choice) -> Option<Money> {
        Some(choice.cost()?.saturating_sub(self.cash?)).filter(|&short| short > Money::ZERO)
    }
}
