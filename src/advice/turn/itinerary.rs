//! A run's actions, turn by turn, up to its first delivery.

use super::candidate::{Candidate, Surveyor};
use super::choose::Chooser;
use super::layout::Section;
use super::outlook::Outlook;
use super::running::Runner;
use super::situation::Situation;
use super::spending;
use super::walk::Walk;
use crate::play::{Action, ends_in_delivery};

pub(super) struct Itinerary<'a> {
    situation: &'a Situation<'a>,
    outlook: &'a Outlook,
    run: &'a Candidate<'a>,
    walk: Walk<'a>,
    runner: Runner<'a>,
    built: Vec<Section>,
}

impl<'a> Itinerary<'a> {
    pub fn new(chooser: &'a Chooser, run: &'a Candidate) -> Self {
        let Surveyor { situation, outlook, .. } = &chooser.surveyor;
        let runner = Runner::new(situation, outlook, &chooser.legs.spurs, &run.layout.stages);
        Self {
            situation,
            outlook,
            run,
            walk: Walk::new(situation, &run.layout, run.upgrade),
            runner,
            built: Vec::new(),
        }
    }

    /// This turn's running, as far as it costs nothing.
    pub fn free_running(mut self) -> Vec<Action> {
        self.walk.run();
        let count = self.walk.stage.min(self.run.layout.stages_without_fee());
        self.runner.follow(&self.run.layout.stages[..count])
    }

    /// This turn, and those after it up to the first delivery. While an event is in force, it is this turn only.
    pub fn turns(mut self) -> Vec<Vec<Action>> {
        let delivery = self.run.arrivals.iter().find(|arrival| arrival.call.is_delivery);
        let last_turn = delivery.filter(|_| !self.situation.conditions.hold_in(0)).map_or(0, |delivery| delivery.turn);
        let mut turns = vec![self.turn()];
        while self.walk.turn < last_turn {
            self.walk.begin_next_turn();
            turns.push(self.turn());
        }
        turns
    }

    fn turn(&mut self) -> Vec<Action> {
        let first = self.walk.stage;
        self.walk.run();
        let mut actions = self.runner.follow(&self.run.layout.stages[first..self.walk.stage]);
        if !ends_in_delivery(&actions) {
            actions.extend(spending::for_run(self.situation, self.outlook, self.run, &mut self.walk, &mut self.built));
        }
        actions
    }
}
