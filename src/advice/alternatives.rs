//! Cost against length: dearer plans that shorten the train's way.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::front::front;
use super::shortcuts::shortcuts;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::{Plan, Position, Question, StepKind, Task, Trip};
use crate::table::{Table, row};
use crate::words::count;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Alternative {
    /// The length of a route, or of all a network's trips between stops together.
    pub mileposts: usize,
    pub ferries: usize,
    pub says: String,
    #[serde(flatten)]
    pub plan: Plan,
}

/// `cheapest`, then ever dearer and shorter plans. Between two stops these are all that no other beats on both
/// money and mileposts; for a network they are good ones, unproven.
pub fn alternatives(
    position: &Position,
    question: &Question,
    cheapest: &Plan,
    control: &Control,
) -> Result<Vec<Alternative>, Stopped> {
    let Ok(task) = Task::new(position, question) else { return Ok(Vec::new()) };
    let is_route = task.ends().is_some();
    let others = match is_route {
        true => front(&task, question, control)?,
        false => shortcuts(&task, question, cheapest, control)?,
    };
    let measure = |plan: Plan| {
        let trips: Trips = if is_route { Trips::new() } else { plan.trips(position).into_iter().map(keyed).collect() };
        (if is_route { plan.steps.len() } else { trips.values().sum() }, trips, plan)
    };
    let affordable = others.into_iter().filter(|plan| question.budget.is_none_or(|budget| plan.total <= budget));
    let others = affordable.map(measure).sorted_by_key(|(mileposts, _, plan)| (plan.total, *mileposts));
    let mut kept = Vec::<(Alternative, Trips)>::new();
    for (mileposts, trips, plan) in std::iter::once(measure(cheapest.clone())).chain(others) {
        let gain = kept.first().and_then(|(_, first)| best_gain(first, &trips));
        let is_shorter = kept.iter().all(|(other, _)| mileposts < other.mileposts);
        let is_best_at_its_gain = gain
            .is_some_and(|(ends, _, new)| kept.iter().all(|(_, other)| other.get(ends).is_none_or(|&old| new < old)));
        let extra = match plan.total.saturating_sub(cheapest.total) {
            Money::ZERO => "The same money".into(),
            extra => format!("{extra} more"),
        };
        let says = match (kept.first(), gain) {
            _ if !is_shorter && !is_best_at_its_gain => continue,
            (_, Some((_, old, new))) if old - new < (old / 10).max(2) => continue,
            (None, _) => "The cheapest".into(),
            (_, Some(([from, to], old, new))) => format!("{extra} cuts {from} to {to} from {old} mileposts to {new}"),
            (Some((first, _)), None) => format!("{extra} saves {}", count(first.mileposts - mileposts, "milepost")),
        };
        let ferries = plan.steps.iter().filter(|step| step.kind == StepKind::Ferry).count();
        kept.push((Alternative { mileposts, ferries, says, plan }, trips));
    }
    Ok(kept.into_iter().map(|(alternative, _)| alternative).collect())
}

/// The mileposts between each two stops.
type Trips = BTreeMap<[String; 2], usize>;

fn keyed(trip: Trip) -> ([String; 2], usize) {
    let mut ends = [trip.from, trip.to];
    ends.sort();
    (ends, trip.mileposts)
}

/// The trip that is shortened most, with its old and new length.
fn best_gain<'a>(before: &Trips, after: &'a Trips) -> Option<(&'a [String; 2], usize, usize)> {
    let trips = after.iter().filter_map(|(ends, &new)| Some((ends, *before.get(ends)?, new)));
    trips.filter(|(_, old, new)| new < old).max_by_key(|(_, old, new)| old - new)
}

impl Alternative {
    pub fn table(alternatives: &[Self]) -> Table {
        let rows = alternatives.iter().map(|other| {
            row![other.plan.total, other.mileposts, Some(other.ferries).filter(|&ferries| ferries > 0), &other.says]
        });
        let is_network = alternatives.first().is_some_and(|first| first.plan.stations().len() > 2);
        Table::new("Alternatives", &["Cost", "Mileposts", "Ferries", "Trade"], rows).noted(match is_network {
            true => "Mileposts are those of the trips between every pair of stops, added up.",
            false => "A ferry stops the train, which then runs a turn at half speed.",
        })
    }
}
