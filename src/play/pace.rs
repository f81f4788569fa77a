//! How far a train gets in a turn.

use crate::board::{Board, Link, PostId};

/// What one step takes of a train's turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    Milepost,
    /// It must be the first step of a turn, which is then run at half speed.
    Ferry {
        landing_counts: bool,
    },
}

impl Stride {
    pub fn between(board: &Board, from: PostId, to: PostId) -> Self {
        if board.link_between(from, to).is_some_and(Link::stops_trains) {
            Self::Ferry { landing_counts: board.rules().ferry_landing_counts() }
        } else {
            Self::Milepost
        }
    }
}

/// A train's movement within one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub speed: u32,
    pub moved: u32,
    pub half_rate: bool,
}

impl Pace {
    pub fn fresh(speed: u32) -> Self {
        Self { speed, moved: 0, half_rate: false }
    }

    /// The pace after a step, or `None` if that must wait for the next turn.
    pub fn after(self, stride: Stride) -> Option<Self> {
        let next = match stride {
            Stride::Milepost => Self { moved: self.moved.saturating_add(1), ..self },
            Stride::Ferry { .. } if self != Self::fresh(self.speed) => return None,
            Stride::Ferry { landing_counts } => Self { moved: landing_counts.into(), half_rate: true, ..self },
        };
        (next.moved <= next.allowance()).then_some(next)
    }

    /// The pace before a step that bad weather may slow. That halves what is left of the turn, once, rounding up.
    pub fn in_weather(self, stride: Stride, is_slow: bool) -> Self {
        if !is_slow || self.half_rate || stride != Stride::Milepost {
            return self;
        }
        let left = self.speed.saturating_sub(self.moved).div_ceil(2);
        Self { moved: self.speed.div_ceil(2) - left, half_rate: true, ..self }
    }

    /// The pace of a train that has stopped for the turn.
    pub fn stopped(self) -> Self {
        Self { moved: self.allowance(), ..self }
    }

    /// The share of the turn's movement that is gone.
    pub fn share_used(self) -> f64 {
        1.0 - f64::from(self.allowance().saturating_sub(self.moved)) / f64::from(self.speed)
    }

    fn allowance(self) -> u32 {
        if self.half_rate { self.speed.div_ceil(2) } else { self.speed }
    }
}

/// How long a train has run, since the start of some turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    turns_ended: usize,
    pace: Pace,
}

impl Clock {
    pub fn new(speed: u32) -> Self {
        Self { turns_ended: 0, pace: Pace::fresh(speed.max(1)) }
    }

    /// After one more step, which may have to wait for the next turn.
    pub fn after(self, stride: Stride) -> Self {
        let fresh = Pace::fresh(self.pace.speed);
        match self.pace.after(stride) {
            Some(pace) => Self { pace, ..self },
            None => Self { turns_ended: self.turns_ended + 1, pace: fresh.after(stride).unwrap_or(fresh) },
        }
    }

    pub fn turns_ended(self) -> usize {
        self.turns_ended
    }

    /// The time gone, as the mileposts that could have been run in it. Without ferries, that is the mileposts run.
    pub fn time(self) -> usize {
        let left = self.pace.allowance().saturating_sub(self.pace.moved);
        (self.turns_ended + 1) * self.pace.speed as usize - left as usize
    }

    /// The time gone in turns, with parts of one.
    pub fn time_in_turns(self) -> f64 {
        self.time() as f64 / f64::from(self.pace.speed)
    }

    /// The turns in which the train has moved.
    pub fn turns(self) -> usize {
        self.turns_ended + usize::from(self.pace != Pace::fresh(self.pace.speed))
    }
}
