//! Which demands to serve: every combination of up to one from each card, with its shared track priced exactly.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::{Rental, rentals, train_speed};
use crate::board::{Board, Demand, Link};
use crate::control::{Control, Stopped};
use crate::grid::Point;
use crate::money::Money;
use crate::names::{self};
use crate::plan::{Plan, PlanError, Position, Question, Stop, StopError, Visit, cheapest_plan};
use crate::table::{Cell, Highlight, Table, row};
use crate::words::{self, list};

/// The turns that a player spends building before the train first runs.
const OPENING_TURNS: u32 = 2;
/// How the tables mark what the player cannot pay for.
pub const OVER_CASH: &str = "over your cash";

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Each demand alone, in the order of the hand, with its card from 1.
    pub demands: Vec<(usize, Choice)>,
    /// Those that can be built, the greatest net gain first.
    pub combinations: Vec<Choice>,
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
    /// Of the suppliers that the finished track reaches, the nearest. None if the load is aboard.
    pub supplier: Option<String>,
    /// The train's mileposts and turns from pickup to delivery.
    pub run: Option<(usize, usize)>,
}

/// Prices the hand of the position's player. Every figure is a legal build.
pub fn advise(position: &Position, control: &Control) -> Result<Advice, Stopped> {
    let hand = position.player().map_or(&[][..], |player| &player.hand);
    let picks = hand
        .iter()
        .enumerate()
        .map(|(card, demands)| std::iter::once(None).chain(demands.iter().map(move |demand| Some((card + 1, demand)))));
    let picks = picks.multi_cartesian_product().map(|pick| pick.into_iter().flatten().collect_vec());
    let picks = picks.filter(|pick| !pick.is_empty()).collect_vec();
    let done = AtomicUsize::new(0);
    let price = |pick: &Vec<(usize, &Demand)>| {
        control.wanted()?;
        control.report(format!("Combination {} of {}", done.fetch_add(1, Ordering::Relaxed) + 1, picks.len()));
        Ok(choose(position, pick.iter().map(|(_, demand)| *demand), control))
    };
    let choices = picks.par_iter().with_max_len(1).map(price).collect::<Result<Vec<_>, _>>()?;
    control.wanted()?;
    let alone = picks.iter().zip(&choices).filter(|(pick, _)| pick.len() == 1);
    let demands = alone.map(|(pick, choice)| (pick[0].0, choice.clone())).sorted_by_key(|(card, _)| *card).collect();
    let rank = |choice: &Choice| (Reverse(choice.net()), choice.cost());
    Ok(Advice {
        demands,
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
    let plan = (ends.clone().map_err(PlanError::from))
        .and_then(|_| cheapest_plan(position, &Question::joining(stops.clone()), control));
    let visit = |city: usize| {
        let city = &board.cities()[city];
        Visit { stop: Stop::City(city.name.clone()), at: city.at, city: Some(city.name.clone()), added: false }
    };
    let nearest_supplier = |index: usize| {
        let (load, city) = ends.as_ref().ok()?[index];
        let suppliers = board.suppliers(load?).map(visit).collect_vec();
        let trips = plan.as_ref().ok()?.trips_from(position, &visit(city), &suppliers.iter().collect_vec());
        let runs = trips
            .into_iter()
            .map(|trip| (train_turns(board, trip.line.iter().rev(), train_speed(position)), trip.mileposts, trip.to));
        runs.min().map(|(turns, mileposts, supplier)| (supplier, (mileposts, turns)))
    };
    let delivery = |(index, (demand, _)): (usize, &(&Demand, bool))| {
        let (supplier, run) = nearest_supplier(index).unzip();
        Delivery { demand: (*demand).clone(), supplier, run }
    };
    let is_shut_out = demands.len() == 1 && matches!(plan, Err(PlanError::NoPlan(_)));
    let rentals = is_shut_out
        .then(|| rentals(position, &Question::joining(stops.clone()), control).ok())
        .flatten()
        .unwrap_or_default();
    Choice { deliveries: demands.iter().enumerate().map(delivery).collect(), stops, plan, rentals }
}

/// A train stops at a ferry port, and goes on from the far one next turn at half speed.
fn train_turns<'a>(board: &Board, line: impl Iterator<Item = &'a Point>, speed: usize) -> usize {
    let (mut turns, mut left) = (0, 0);
    for (from, to) in line.filter_map(|&at| board.post(at)).tuple_windows() {
        (turns, left) = match left {
            _ if board.link_between(from, to).is_some_and(Link::stops_trains) => (turns + 1, speed.div_ceil(2)),
            0 => (turns + 1, speed - 1),
            _ => (turns, left - 1),
        };
    }
    turns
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
    /// The demands, then the combinations.
    pub fn tables(&self, board: &Board) -> Vec<Table> {
        let demands = self.demands.iter().map(|(card, choice)| {
            let Delivery { demand, supplier, run } = &choice.deliveries[0];
            let supplier = supplier.as_deref().or(choice.plan.is_ok().then_some("aboard"));
            let (mileposts, turns) = run.unzip();
            let cells = [row![*card, demand.to_string(), supplier], figures(choice), row![mileposts, turns]];
            ([cells.concat(), self.remarks(choice, board)].concat(), highlight(choice))
        });
        let combinations = self.combinations.iter().enumerate().map(|(rank, choice)| {
            let demands = choice.deliveries.iter().map(|delivery| &delivery.demand).join("; ");
            ([row![rank + 1, demands], figures(choice), self.remarks(choice, board)].concat(), highlight(choice))
        });
        let (figures, remarks) = (["Pays", "Track", "Net", "Build turns"], ["Start from", "Note"]);
        let columns = [&["Card", "Demand", "Supplier"][..], &figures, &["Mileposts", "Train turns"], &remarks].concat();
        vec![
            Table::spotted("Demands", &columns, demands).noted("The train's run is from pickup to delivery."),
            Table::spotted("Combinations", &[&["Rank", "Demands"][..], &figures, &remarks].concat(), combinations)
                .noted("Up to one demand from each card, with shared track paid once."),
        ]
    }

    fn remarks(&self, choice: &Choice, board: &Board) -> Vec<Cell> {
        let plan = match &choice.plan {
            Ok(plan) => plan,
            Err(cause) => {
                let rides =
                    choice.rentals.iter().filter(|rental| rental.instead.is_none()).map(|rental| rental.says.clone());
                return row!["", [words::sentence(cause)].into_iter().chain(rides).join(" ")];
            }
        };
        let start = plan.sections().next().and_then(|step| board.city_at(step.from)).filter(|_| self.is_opening);
        let early = plan.sections().filter(|step| step.turn.is_none_or(|turn| turn <= OPENING_TURNS));
        let opening = match early.map(|step| step.cost).sum::<Money>() {
            early if early == plan.total => "all in the two opening turns".into(),
            early => format!("{early} in the two opening turns"),
        };
        let short = self.cash.filter(|&cash| cash < plan.total).map(|cash| plan.total.saturating_sub(cash));
        let notes = [
            short.map(|short| format!("{short} {OVER_CASH}")),
            (self.is_opening && plan.turns.is_some() && short.is_none()).then_some(opening),
            (!plan.proven).then(|| format!("not proven: at least {}", plan.lower_bound)),
        ];
        row![start.map(|city| &city.name), list(notes.into_iter().flatten(), "and")]
    }
}

fn figures(choice: &Choice) -> Vec<Cell> {
    row![choice.pays(), choice.cost(), choice.net(), choice.plan.as_ref().ok().and_then(|plan| plan.turns)]
}

fn highlight(choice: &Choice) -> Highlight {
    Highlight::Network(choice.stops.iter().map(Stop::to_string).collect())
}
