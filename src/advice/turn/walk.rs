//! A layout walked through the turns with its cash: running, then spending.

use std::ops::Range;

use super::judgement::USABLE_BUDGET;
use super::layout::{Layout, Stage, StageKind};
use super::orders::Call;
use super::purse::Purse;
use super::situation::{Situation, amount};
use crate::board::TrainKind;
use crate::play::{self, Clock, Pace};

/// A call as it was made.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub call: Call,
    /// An index into the layout's stages.
    pub stage: usize,
    /// From 0, for this turn.
    pub turn: usize,
    /// The turns since now, with parts of one. Opening turns do not count.
    pub time: f64,
    /// After the call.
    pub cash: i64,
    /// What the track and the fees up to here cost.
    pub track: i64,
    pub fees: i64,
}

/// A better train, and the turn in which it is bought.
#[derive(Clone, Copy)]
pub(super) struct Upgrade<'a> {
    pub train: &'a TrainKind,
    pub turn: usize,
}

pub(super) struct Walk<'a> {
    situation: &'a Situation<'a>,
    layout: &'a Layout,
    upgrade: Option<Upgrade<'a>>,
    /// The indices of the next stage and the next section.
    pub stage: usize,
    built: usize,
    /// From 0, for this turn.
    pub turn: usize,
    pace: Pace,
    /// The seats that have had their fee this turn.
    paid: Vec<usize>,
    fees: i64,
    pub purse: Purse,
    arrivals: Vec<Arrival>,
}

impl<'a> Walk<'a> {
    pub fn new(situation: &'a Situation, layout: &'a Layout, upgrade: Option<Upgrade<'a>>) -> Self {
        Self {
            situation,
            layout,
            upgrade,
            stage: 0,
            built: 0,
            turn: 0,
            pace: situation.pace,
            paid: situation.paid.clone(),
            fees: 0,
            purse: Purse::now(situation),
            arrivals: Vec::new(),
        }
    }

    /// Walks to the end, or fails if the money runs out.
    pub fn finish(mut self) -> Option<Vec<Arrival>> {
        loop {
            let before = (self.stage, self.built);
            self.run();
            if self.stage == self.layout.stages.len() {
                return Some(self.arrivals);
            }
            self.spend()?;
            let is_stuck = before == (self.stage, self.built) && !self.situation.may_hold_up(self.turn);
            if is_stuck && self.upgrade.is_none_or(|upgrade| upgrade.turn != self.turn) {
                return None;
            }
            self.begin_next_turn();
        }
    }

    pub fn begin_next_turn(&mut self) {
        self.pace = Pace::fresh(self.next_speed());
        self.turn += 1;
        self.paid.clear();
        self.purse = Purse::new(self.situation, self.purse.cash);
    }

    fn next_speed(&self) -> u32 {
        let bought = self.upgrade.filter(|upgrade| upgrade.turn <= self.turn);
        bought.map_or(self.pace.speed, |upgrade| upgrade.train.speed)
    }

    /// Runs as far as this turn allows.
    pub fn run(&mut self) {
        while self.situation.may_run_in(self.turn) && self.take_stage().is_some() {
            self.stage += 1;
        }
    }

    fn take_stage(&mut self) -> Option<()> {
        let situation = self.situation;
        let stage = self.layout.stages.get(self.stage).filter(|stage| stage.needs <= self.built)?;
        match stage.what {
            StageKind::Start(_) => {}
            StageKind::Move(hop) => {
                let (conditions, ends) = (situation.conditions, [hop.from, hop.to]);
                if conditions.bar_running(situation.board, ends, self.turn) {
                    return None;
                }
                let pace = self.pace.in_weather(hop.stride, conditions.slow_down(ends, self.turn)).after(hop.stride)?;
                if let Some(rival) = hop.rival()
                    && !self.paid.contains(&rival.into())
                {
                    self.purse.cash = Some(self.purse.cash - situation.fee()).filter(|&cash| cash >= 0)?;
                    self.fees += situation.fee();
                    self.paid.push(rival.into());
                }
                self.pace = pace;
            }
            StageKind::Call(call) if situation.conditions.bar_loading(call.city, self.turn) => return None,
            StageKind::Call(call) => {
                self.purse.cash += if call.is_delivery { call.want.pays } else { 0 };
                self.arrivals.push(Arrival {
                    call,
                    stage: self.stage,
                    turn: self.turn,
                    time: (self.turn - situation.waits) as f64 + self.pace.share_used() - situation.pace.share_used(),
                    cash: self.purse.cash,
                    track: self.layout.cost(0..stage.needs),
                    fees: self.fees,
                });
            }
        }
        Some(())
    }

    /// Buys the train if it is due, and the track that cannot be put off without holding the train up. Money that is
    /// kept is still free for whatever the next card brings. Returns the indices of the sections.
    pub fn spend(&mut self) -> Option<Range<usize>> {
        if self.upgrade.is_some_and(|upgrade| upgrade.turn == self.turn) {
            self.purse.buy(self.upgrade_price()).filter(|()| self.situation.lost_turn != Some(self.turn))?;
        }
        let (first, urgent, fees) = (self.built, self.urgent_track(), self.fees_ahead());
        let mut spent = 0;
        while let Some(section) = self.layout.sections.get(self.built) {
            let is_wanted = (spent as f64) < urgent || section.cost == 0;
            let is_paid_for = self.purse.can_draw(section) && section.cost <= self.purse.cash - fees;
            if !is_wanted || !is_paid_for || !self.situation.may_build_in(self.turn, [section.from, section.to]) {
                break;
            }
            spent += section.cost;
            self.purse.draw(section);
            self.built += 1;
        }
        Some(first..self.built)
    }

    fn upgrade_price(&self) -> i64 {
        amount(self.situation.board.rules().upgrade_price())
    }

    /// What the next `turns` turns can be counted on to spend on track.
    fn later_budget(&self, turns: usize) -> f64 {
        let has_upgrade =
            self.upgrade.is_some_and(|upgrade| (self.turn + 1..=self.turn + turns).contains(&upgrade.turn));
        let for_upgrade = if has_upgrade { self.upgrade_price() } else { 0 };
        USABLE_BUDGET * (self.situation.budget as f64 * turns as f64 - for_upgrade as f64)
    }

    /// What must be spent on track this turn.
    fn urgent_track(&self) -> f64 {
        let (mut clock, mut counted, mut cost, mut urgent) = (Clock::new(self.next_speed()), self.built, 0, 0.0);
        for stage in &self.layout.stages[self.stage..] {
            if let Some(hop) = stage.hop() {
                clock = clock.after(hop.stride);
            }
            if stage.needs > counted {
                cost += self.layout.cost(counted..stage.needs);
                counted = stage.needs;
                urgent = f64::max(urgent, cost as f64 - self.later_budget(clock.turns_ended()));
            }
        }
        urgent
    }

    /// What must be kept for fees before the next payoff.
    fn fees_ahead(&self) -> i64 {
        let is_delivery = |stage: &Stage| stage.call().is_some_and(|call| call.is_delivery);
        let stages = self.layout.stages[self.stage..].iter().take_while(|stage| !is_delivery(stage));
        let steps = stages.filter_map(Stage::hop).map(|hop| (hop.stride, hop.rival()));
        self.situation.fee() * play::fees_due(self.next_speed(), steps) as i64
    }
}
