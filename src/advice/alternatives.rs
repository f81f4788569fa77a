//! Cost against time: dearer plans that the train runs sooner, or that are built sooner.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::front::front;
use super::shortcuts::shortcuts;
use super::sooner::sooner;
use crate::control::{Control, Stopped};
use crate::plan::{Plan, Position, Question, Station, StepKind, Task};
use crate::play::{self, Journey};

#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub plan: Arc<Plan>,
    /// These three are of a route from its first stop, or of all a network's trips between stops together.
    pub mileposts: usize,
    pub train_turns: usize,
    /// As [`play::Clock::time`].
    pub time: usize,
    pub ferries: usize,
    pub gain: Gain,
}

/// What an alternative gains over the cheapest plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    /// It is the cheapest plan itself.
    Nothing,
    Route {
        old: Journey,
        new: Journey,
    },
    /// In a network, the trip that gains most.
    Trip {
        ends: [Station; 2],
        old: Journey,
        new: Journey,
    },
    /// It takes this many turns to build, which is fewer.
    BuildTurns(u32),
}

/// A plan and how long it takes to run.
struct Measured {
    plan: Arc<Plan>,
    /// For a network, one between each two stations. A route has one, which needs no name.
    journeys: BTreeMap<Option<[Station; 2]>, Journey>,
}

/// `cheapest`, then ever dearer plans. Between two stops they include all that no other beats on both money and the
/// train's time; for a network they are good ones, unproven.
pub fn alternatives(
    position: &Position,
    question: &Question,
    cheapest: &Arc<Plan>,
    control: &Control,
) -> Result<Vec<Alternative>, Stopped> {
    let Ok(task) = Task::new(position, question) else { return Ok(Vec::new()) };
    let is_route = task.ends().is_some();
    let mut found =
        if is_route { front(&task, question, control)? } else { shortcuts(&task, question, cheapest, control)? };
    found.extend(sooner(&task, question, cheapest, control)?);
    let measure = |plan: Arc<Plan>| Measured::new(position, plan, is_route, control);
    let affordable = found.into_iter().filter(|plan| question.budget.is_none_or(|budget| plan.total <= budget));
    let mut others =
        affordable.map(|plan| measure(plan.picked(cheapest.lower_bound).into())).collect::<Result<Vec<_>, _>>()?;
    others.sort_by_key(|other| (other.plan.total, other.time(), other.plan.turns));

    let (mut kept, mut gains) = (vec![measure(cheapest.clone())?], vec![Gain::Nothing]);
    for other in others {
        if let Some(gain) = other.running_gain_over(&kept).or_else(|| other.building_gain_over(&kept)) {
            kept.push(other);
            gains.push(gain);
        }
    }
    Ok(kept.into_iter().zip(gains).map(|(measured, gain)| measured.into_alternative(gain)).collect())
}

impl Measured {
    fn new(position: &Position, plan: Arc<Plan>, is_route: bool, control: &Control) -> Result<Self, Stopped> {
        let (board, mut journeys) = (position.board(), BTreeMap::new());
        if is_route {
            journeys.insert(None, Journey::along(board, position.train().speed, plan.posts(board)));
        } else {
            for trip in play::trips(position, &plan, control)? {
                let (from, to) = (trip.from.station(), trip.to.station());
                journeys.insert(Some([from.min(to), from.max(to)]), trip.journey);
            }
        }
        Ok(Self { plan, journeys })
    }

    fn time(&self) -> usize {
        self.journeys.values().map(|journey| journey.clock.time()).sum()
    }

    /// What it gains over the first of some cheaper plans, on a journey that it makes quicker than all of them do.
    fn running_gain_over(&self, cheaper: &[Self]) -> Option<Gain> {
        let is_worth_saying = |&(ends, new): &(&Option<[Station; 2]>, &Journey)| {
            let times = cheaper.iter().filter_map(|other| Some(other.journeys.get(ends)?.clock.time()));
            let Some(to_beat) = times.min() else { return false };
            let least_saving = if ends.is_some() { (to_beat / 10).max(2) } else { 1 };
            new.clock.time() + least_saving <= to_beat
        };
        let quicker = self.journeys.iter().filter(is_worth_saying);
        let with_old = quicker.filter_map(|(&ends, &new)| Some((ends, *cheaper[0].journeys.get(&ends)?, new)));
        let (ends, old, new) = with_old.max_by_key(|(_, old, new)| old.clock.time() - new.clock.time())?;
        Some(ends.map_or(Gain::Route { old, new }, |ends| Gain::Trip { ends, old, new }))
    }

    fn building_gain_over(&self, cheaper: &[Self]) -> Option<Gain> {
        let turns = self.plan.turns?;
        cheaper.iter().all(|other| Some(turns) < other.plan.turns).then_some(Gain::BuildTurns(turns))
    }

    fn into_alternative(self, gain: Gain) -> Alternative {
        Alternative {
            mileposts: self.journeys.values().map(|journey| journey.mileposts).sum(),
            train_turns: self.journeys.values().map(|journey| journey.clock.turns()).sum(),
            time: self.time(),
            ferries: self.plan.steps.iter().filter(|step| step.kind == StepKind::Ferry).count(),
            plan: self.plan,
            gain,
        }
    }
}
