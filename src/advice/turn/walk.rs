//! A layout walked through the turns with its cash: running, then spending.

use std::ops::Range;

use super::layout::{Layout, StageKind};
use super::lines::Toll;
use super::orders::Call;
use super::situation::{Situation, amount};
use crate::board::TrainKind;
use crate::play::Pace;

/// Sections do not fill a turn's budget exactly, so later turns are counted on for this share of it.
const USABLE_BUDGET: f64 = 0.8;

/// A call as it was made.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub call: Call,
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

#[derive(Clone)]
pub(super) struct Walk<'a> {
    situation: &'a Situation<'a>,
    layout: &'a Layout,
    /// The indices of the next stage and the next section.
    pub stage: usize,
    pub built: usize,
    turn: usize,
    pace: Pace,
    /// The seats that have had their fee this turn.
    paid: Vec<usize>,
    fees: i64,
    pub cash: i64,
    /// What this turn may still spend, and how many more sections it may draw out of major cities.
    pub budget: i64,
    pub starts: u32,
    pub arrivals: Vec<Arrival>,
}

impl<'a> Walk<'a> {
    pub fn new(situation: &'a Situation, layout: &'a Layout) -> Self {
        Self {
            situation,
            layout,
            stage: 0,
            built: 0,
            turn: 0,
            pace: situation.pace,
            paid: (0..situation.game.players.len()).filter(|&seat| situation.has_paid(seat)).collect(),
            fees: 0,
            cash: situation.cash,
            budget: situation.budget,
            starts: situation.board.rules().starts_per_turn().unwrap_or(u32::MAX),
            arrivals: Vec::new(),
        }
    }

    /// Walks on to the end, or fails if the money runs out. It may be called between running and spending too.
    pub fn finish(mut self) -> Option<Vec<Arrival>> {
        loop {
            let before = (self.stage, self.built);
            self.run();
            if self.stage == self.layout.stages.len() {
                return Some(self.arrivals);
            }
            self.build();
            if before == (self.stage, self.built) && self.turn > self.situation.waits {
                return None;
            }
            self.next_turn(self.pace.speed);
        }
    }

    /// Buys a train in place of some track, and ends the turn.
    pub fn upgrading_to(mut self, train: &TrainKind) -> Option<Self> {
        let price = amount(self.situation.board.rules().upgrade_price());
        if price > self.cash.min(self.budget) {
            return None;
        }
        self.cash -= price;
        self.next_turn(train.speed);
        Some(self)
    }

    fn next_turn(&mut self, speed: u32) {
        self.turn += 1;
        self.pace = Pace::fresh(speed);
        self.paid.clear();
        self.budget = self.situation.budget;
        self.starts = self.situation.board.rules().starts_per_turn().unwrap_or(u32::MAX);
    }

    /// Runs as far as this turn allows.
    pub fn run(&mut self) {
        while self.turn >= self.situation.waits && self.take_stage().is_some() {
            self.stage += 1;
        }
    }

    fn take_stage(&mut self) -> Option<()> {
        let situation = self.situation;
        let stage = self.layout.stages.get(self.stage).filter(|stage| stage.needs <= self.built)?;
        match stage.what {
            StageKind::Start(_) => {}
            StageKind::Move(hop) => {
                let pace = self.pace.after(hop.stride)?;
                if let Toll::Rent(rival) = hop.toll
                    && !self.paid.contains(&rival.into())
                {
                    self.cash = Some(self.cash - situation.fee()).filter(|&cash| cash >= 0)?;
                    self.fees += situation.fee();
                    self.paid.push(rival.into());
                }
                self.pace = pace;
            }
            StageKind::Call(call) => {
                self.cash += if call.is_delivery { call.want.pays } else { 0 };
                let time = (self.turn - situation.waits) as f64 + self.pace.share_used() - situation.pace.share_used();
                let (track, fees) = (self.layout.cost(0..stage.needs), self.fees);
                self.arrivals.push(Arrival { call, turn: self.turn, time, cash: self.cash, track, fees });
            }
        }
        Some(())
    }

    /// Builds what cannot be put off without holding the train up, and returns the indices of those sections. Money
    /// that is kept is still free for whatever the next card brings.
    pub fn build(&mut self) -> Range<usize> {
        let (first, Ahead { urgent, fees }) = (self.built, self.look_ahead());
        let mut spent = 0;
        while let Some(section) = self.layout.sections.get(self.built) {
            let is_start = u32::from(self.situation.board.major_at(section.from).is_some());
            let is_wanted = (spent as f64) < urgent || section.cost == 0;
            if !is_wanted || section.cost > self.budget.min(self.cash - fees) || is_start > self.starts {
                break;
            }
            spent += section.cost;
            self.cash -= section.cost;
            self.budget -= section.cost;
            self.starts -= is_start;
            self.built += 1;
        }
        first..self.built
    }

    fn look_ahead(&self) -> Ahead {
        let (situation, speed) = (self.situation, self.pace.speed as usize);
        let (mut ahead, mut last_fee, mut has_delivered) = (Ahead { urgent: 0.0, fees: 0 }, None, false);
        let (mut mileposts, mut counted, mut cost) = (0, self.built, 0);
        for stage in &self.layout.stages[self.stage..] {
            let turns_to_spare = mileposts / speed;
            if stage.needs > counted {
                cost += self.layout.cost(counted..stage.needs);
                counted = stage.needs;
                let later = USABLE_BUDGET * situation.budget as f64 * turns_to_spare as f64;
                ahead.urgent = ahead.urgent.max(cost as f64 - later);
            }
            match stage.what {
                StageKind::Move(hop) => {
                    mileposts += 1;
                    if let Toll::Rent(rival) = hop.toll
                        && !has_delivered
                        && last_fee.replace((turns_to_spare, rival)) != Some((turns_to_spare, rival))
                    {
                        ahead.fees += situation.fee();
                    }
                }
                StageKind::Call(call) => has_delivered |= call.is_delivery,
                StageKind::Start(_) => {}
            }
        }
        ahead
    }
}

struct Ahead {
    /// What must be spent on track this turn.
    urgent: f64,
    /// What must be kept for fees before the next payoff.
    fees: i64,
}
