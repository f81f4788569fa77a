//! A plan as scripts read it. The names of these fields are a promise.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::orders::Orders;
use super::plan::station_name;
use super::{advice, steps};
use crate::advice::{Alternative, Rental};
use crate::board::Board;
use crate::grid::{Heading, Point};
use crate::money::Money;
use crate::plan::{LegalOpening, NoPlan, Plan, Position, Step, StepKind, Visit};
use crate::play::{Journey, Trip};

/// The whole answer of `plan`.
#[derive(Clone, Serialize)]
pub struct AnswerJson {
    #[serde(flatten)]
    plan: PlanJson,
    orders: Vec<Orders>,
    trips: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rentals: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) alternatives: Option<Vec<AlternativeJson>>,
}

impl AnswerJson {
    pub(super) fn new(plan: &Arc<Plan>, board: &Arc<Board>, orders: Vec<Orders>, trips: &[Trip]) -> Self {
        let trip = |trip: &Trip| {
            let [from, to] = [&trip.from, &trip.to].map(|visit| station_name(visit.station(), board));
            let Journey { mileposts, ferries, clock } = trip.journey;
            json!({ "from": from, "to": to, "mileposts": mileposts, "ferries": ferries, "train_turns": clock.turns() })
        };
        let trips = trips.iter().map(trip).collect();
        Self { plan: PlanJson::new(plan, board), orders, trips, rentals: None, alternatives: None }
    }
}

pub fn no_plan_json(none: &NoPlan, rentals: &[Rental], position: &Position) -> Value {
    json!({ "reason": none.reason(), "says": none.to_string(), "rentals": rentals_json(rentals, position) })
}

pub(super) fn rentals_json(rentals: &[Rental], position: &Position) -> Vec<Value> {
    let rental = |rental: &Rental| {
        let Rental { fees, track, instead, line, journey, .. } = rental;
        json!({ "says": advice::rental(rental, position), "fees": fees, "track": track, "instead": instead, "line": line,
            "train_turns": journey.clock.turns(), "trips_to_repay": rental.trips_to_repay() })
    };
    rentals.iter().map(rental).collect()
}

#[derive(Clone, Serialize)]
pub(super) struct AlternativeJson {
    mileposts: usize,
    ferries: usize,
    train_turns: usize,
    says: String,
    #[serde(flatten)]
    plan: PlanJson,
}

impl AlternativeJson {
    pub fn new(other: &Alternative, says: String, board: &Arc<Board>) -> Self {
        let Alternative { mileposts, ferries, train_turns, .. } = *other;
        Self { mileposts, ferries, train_turns, says, plan: PlanJson::new(&other.plan, board) }
    }
}

#[derive(Clone, Serialize)]
struct PlanJson {
    #[serde(flatten)]
    head: Value,
    steps: StepsJson,
}

impl PlanJson {
    fn new(plan: &Arc<Plan>, board: &Arc<Board>) -> Self {
        let city = |city: usize| &board.cities()[city].name;
        let visit = |visit: &Visit| json!({ "stop": visit.stop.to_string(), "at": visit.at, "city": visit.city.map(city), "added": visit.added });
        let branches = plan.branches.iter().map(|branch| json!({ "from": branch.from, "to": branch.to, "steps": branch.steps, "subtotal": branch.subtotal }));
        let legal_opening = match plan.legal_opening {
            Some(LegalOpening::Costs { total, proven }) => json!({ "total": total, "proven": proven }),
            Some(LegalOpening::Undecided) | None => Value::Null,
        };
        let head = json!({
            "total": plan.total,
            "proven": plan.proven,
            "lower_bound": plan.lower_bound,
            "assumed_start": plan.assumed_start,
            "legal_opening": legal_opening,
            "outward_saving": plan.outward_saving.map(|saving| json!({ "saved": saving.saved, "same_track": saving.same_track })),
            "after_events": plan.after_events,
            "turns": plan.turns,
            "starts_cost_a_turn": plan.starts_cost_a_turn,
            "stops": plan.stops.iter().map(visit).collect::<Value>(),
            "left_out": plan.left_out.iter().copied().map(city).collect::<Vec<_>>(),
            "search": { "cheapest_step": plan.search.cheapest_step, "explored": plan.search.explored.len() },
            "branches": branches.collect::<Value>(),
        });
        Self { head, steps: StepsJson { plan: plan.clone(), board: board.clone() } }
    }
}

/// A plan can have a million steps, so each is put into words only as it is written.
#[derive(Clone)]
struct StepsJson {
    plan: Arc<Plan>,
    board: Arc<Board>,
}

impl Serialize for StepsJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.plan.steps.iter().map(|step| StepJson::new(step, &self.board)))
    }
}

#[derive(Serialize)]
struct StepJson<'a> {
    from: Point,
    to: Point,
    heading: Heading,
    kind: StepKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
    branch: usize,
    terrain: &'a str,
    terrain_cost: Money,
    water: Option<String>,
    water_kind: Option<&'a str>,
    water_cost: Money,
    extra: Option<&'a str>,
    extra_cost: Money,
    cost: Money,
    running_total: Money,
    drawn_back: bool,
    meets: bool,
}

impl<'a> StepJson<'a> {
    fn new(step: &Step, board: &'a Board) -> Self {
        Self {
            from: step.from,
            to: step.to,
            heading: step.heading,
            kind: step.kind,
            order: step.order,
            turn: step.turn,
            branch: step.branch,
            terrain: steps::terrain(step, board),
            terrain_cost: step.price.post_cost,
            water: steps::water(step, board),
            water_kind: steps::water_kind(step, board),
            water_cost: step.price.water_cost,
            extra: steps::extra(step, board),
            extra_cost: step.price.extra_cost,
            cost: step.cost,
            running_total: step.running_total,
            drawn_back: step.drawn_back,
            meets: step.meets,
        }
    }
}
