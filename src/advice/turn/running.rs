//! The actions of a turn's running, with spare loads taken on the way.

use itertools::Itertools;

use super::layout::{Stage, StageKind};
use super::orders::Call;
use super::outlook::Outlook;
use super::situation::Situation;
use super::spares;
use crate::board::PostId;
use crate::play::Action;

pub(super) struct Runner<'a> {
    situation: &'a Situation<'a>,
    /// The calls still to make.
    calls: Vec<Call>,
    pub aboard: Vec<usize>,
    actions: Vec<Action>,
    /// For each load, what it is worth as a spare.
    promises: Vec<f64>,
}

impl<'a> Runner<'a> {
    /// At the start of a run's `stages`.
    pub fn new(situation: &'a Situation, outlook: &Outlook, spurs: &[f64], stages: &[Stage]) -> Self {
        let calls: Vec<Call> = stages.iter().filter_map(Stage::call).collect();
        let promises = spares::promises(situation, outlook, spurs, &calls);
        Self { situation, promises, calls, aboard: situation.aboard.clone(), actions: Vec::new() }
    }

    /// The actions for the next few stages, up to the first delivery.
    pub fn follow(&mut self, stages: &[Stage]) -> Vec<Action> {
        for stage in stages {
            match stage.what {
                StageKind::Start(post) => self.actions.push(Action::Start { at: self.situation.board.point(post) }),
                StageKind::Move(hop) => {
                    self.take_spare_loads(hop.from);
                    self.move_to(hop.to);
                }
                StageKind::Call(call) if call.is_delivery => {
                    self.actions.push(Action::Deliver { load: self.name(call.want.load), card: call.card + 1 });
                    self.unload(call.want.load);
                    break;
                }
                StageKind::Call(call) => self.pick_up_for(call),
            }
        }
        std::mem::take(&mut self.actions)
    }

    fn name(&self, load: usize) -> String {
        self.situation.loads[load].name.clone()
    }

    fn move_to(&mut self, post: PostId) {
        let at = self.situation.board.point(post);
        match self.actions.last_mut() {
            Some(Action::Move { path }) => path.push(at),
            _ => self.actions.push(Action::Move { path: vec![at] }),
        }
    }

    fn is_full(&self) -> bool {
        self.aboard.len() >= self.situation.train.loads as usize
    }

    fn pick_up_for(&mut self, call: Call) {
        // A spare load of the right kind needs only to be kept.
        if !self.spare_loads().contains(&call.want.load) {
            while let Some(spare) = self.worst_spare().filter(|_| self.is_full()) {
                self.drop(spare);
            }
            self.pick_up(call.want.load);
        }
        self.calls.retain(|other| *other != call);
    }

    fn pick_up(&mut self, load: usize) {
        self.aboard.push(load);
        self.actions.push(Action::PickUp { load: self.name(load) });
    }

    fn drop(&mut self, load: usize) {
        self.unload(load);
        // A load that would be dropped in the turn that picks it up is better left where it is.
        let pickup = Action::PickUp { load: self.name(load) };
        match self.actions.iter().rposition(|action| *action == pickup) {
            Some(index) => self.forget(index),
            None => self.actions.push(Action::Drop { load: self.name(load) }),
        }
    }

    /// Takes an action out, and joins the moves on either side of it.
    fn forget(&mut self, index: usize) {
        self.actions.remove(index);
        let join = |first, second| match (first, second) {
            (Action::Move { path }, Action::Move { path: rest }) => Ok(Action::Move { path: [path, rest].concat() }),
            others => Err(others),
        };
        self.actions = std::mem::take(&mut self.actions).into_iter().coalesce(join).collect();
    }

    fn unload(&mut self, load: usize) {
        if let Some(index) = self.aboard.iter().position(|&other| other == load) {
            self.aboard.remove(index);
        }
    }

    /// The loads aboard that no delivery of the run is waiting for.
    fn spare_loads(&self) -> Vec<usize> {
        let mut spare = self.aboard.clone();
        let is_still_to_fetch = |card| self.calls.iter().any(|call| call.card == card && !call.is_delivery);
        for call in self.calls.iter().filter(|call| !is_still_to_fetch(call.card)) {
            spare.iter().position(|&load| load == call.want.load).map(|index| spare.remove(index));
        }
        spare
    }

    fn worst_spare(&self) -> Option<usize> {
        self.spare_loads().into_iter().min_by(|&a, &b| self.promises[a].total_cmp(&self.promises[b]))
    }

    /// Fills the train's empty room, and trades a spare load for a likelier one. That costs nothing.
    fn take_spare_loads(&mut self, post: PostId) {
        let situation = self.situation;
        let Some(city) = situation.board.city_index(post) else { return };
        if situation.conditions.bar_loading(city, 0) {
            return;
        }
        let is_offered =
            |&load: &usize| situation.loads[load].chips > 1 && situation.loads[load].suppliers.contains(&city);
        let offered = (0..situation.loads.len())
            .filter(is_offered)
            .sorted_by(|&a, &b| self.promises[b].total_cmp(&self.promises[a]));
        for load in offered {
            let promise = self.promises[load];
            if promise == 0.0 || self.aboard.contains(&load) {
                continue;
            }
            if let Some(spare) = self.worst_spare().filter(|&spare| self.is_full() && self.promises[spare] < promise) {
                self.drop(spare);
            }
            if !self.is_full() {
                self.pick_up(load);
            }
        }
    }
}
