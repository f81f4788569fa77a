//! Cost against length: dearer plans that shorten the train's way.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::front::front;
use super::shortcuts::shortcuts;
use crate::control::{Control, Stopped};
use crate::plan::{Plan, Position, Question, Station, StepKind, Task};

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub plan: Arc<Plan>,
    /// The length of a route, or of all a network's trips between stops together.
    pub mileposts: usize,
    pub ferries: usize,
    pub gain: Gain,
}

/// What an alternative gains over the cheapest plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    /// It is the cheapest plan itself.
    Nothing,
    Mileposts(usize),
    /// In a network, the trip that is shortened most, with its old and new mileposts.
    Trip {
        ends: [Station; 2],
        old: usize,
        new: usize,
    },
}

/// A plan and how long it is.
struct Measured {
    plan: Arc<Plan>,
    mileposts: usize,
    /// For a network, the mileposts between each two stations.
    trips: BTreeMap<[Station; 2], usize>,
}

/// `cheapest`, then ever dearer and shorter plans. Between two stops these are all that no other beats on both
/// money and mileposts; for a network they are good ones, unproven.
pub fn alternatives(
    position: &Position,
    question: &Question,
    cheapest: &Arc<Plan>,
    control: &Control,
) -> Result<Vec<Alternative>, Stopped> {
    let Ok(task) = Task::new(position, question) else { return Ok(Vec::new()) };
    let is_route = task.ends().is_some();
    let found =
        if is_route { front(&task, question, control)? } else { shortcuts(&task, question, cheapest, control)? };
    let measure = |plan: Arc<Plan>| -> Result<_, Stopped> {
        if is_route {
            return Ok(Measured { mileposts: plan.steps.len(), trips: BTreeMap::new(), plan });
        }
        let mut trips = BTreeMap::new();
        for trip in plan.trips(position, control)? {
            let (from, to) = (trip.from.station(), trip.to.station());
            trips.insert([from.min(to), from.max(to)], trip.mileposts);
        }
        Ok(Measured { mileposts: trips.values().sum(), trips, plan })
    };
    let affordable = found.into_iter().filter(|plan| question.budget.is_none_or(|budget| plan.total <= budget));
    let mut others =
        affordable.map(|plan| measure(plan.picked(cheapest.lower_bound).into())).collect::<Result<Vec<_>, _>>()?;
    others.sort_by_key(|other| (other.plan.total, other.mileposts));

    let (mut kept, mut gains) = (vec![measure(cheapest.clone())?], vec![Gain::Nothing]);
    for other in others {
        if let Some(gain) = other.gain_over(&kept) {
            kept.push(other);
            gains.push(gain);
        }
    }
    let alternative = |(Measured { plan, mileposts, .. }, gain): (Measured, Gain)| {
        let ferries = plan.steps.iter().filter(|step| step.kind == StepKind::Ferry).count();
        Alternative { plan, mileposts, ferries, gain }
    };
    Ok(kept.into_iter().zip(gains).map(alternative).collect())
}

impl Measured {
    /// What it gains over the first of some cheaper plans, if it offers something that none of them does.
    fn gain_over(&self, cheaper: &[Self]) -> Option<Gain> {
        let is_shortest = cheaper.iter().all(|other| self.mileposts < other.mileposts);
        let trips = self.trips.iter().filter_map(|(&ends, &new)| Some((ends, *cheaper[0].trips.get(&ends)?, new)));
        let Some((ends, old, new)) = trips.filter(|(_, old, new)| new < old).max_by_key(|(_, old, new)| old - new)
        else {
            return is_shortest.then(|| Gain::Mileposts(cheaper[0].mileposts - self.mileposts));
        };
        let is_best_there = cheaper.iter().all(|other| other.trips.get(&ends).is_none_or(|&theirs| new < theirs));
        let is_worth_saying = old - new >= (old / 10).max(2);
        ((is_shortest || is_best_there) && is_worth_saying).then_some(Gain::Trip { ends, old, new })
    }
}
