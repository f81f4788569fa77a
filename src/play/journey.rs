//! A train's journey over many turns.

use itertools::Itertools;

use super::pace::{Clock, Stride};
use crate::board::{Board, PostId};

/// It starts with a fresh turn, and waits for nothing but ferries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Journey {
    pub mileposts: usize,
    pub ferries: usize,
    pub clock: Clock,
}

impl Journey {
    pub fn new(speed: u32) -> Self {
        Self { mileposts: 0, ferries: 0, clock: Clock::new(speed) }
    }

    pub fn along(board: &Board, speed: u32, steps: impl Iterator<Item = [PostId; 2]>) -> Self {
        steps.fold(Self::new(speed), |journey, [from, to]| journey.after(board, from, to))
    }

    /// The same journey with one more step.
    pub fn after(self, board: &Board, from: PostId, to: PostId) -> Self {
        Self {
            mileposts: self.mileposts + 1,
            ferries: self.ferries + usize::from(board.is_ferry_crossing(from, to)),
            clock: self.clock.after(Stride::between(board, from, to)),
        }
    }
}

/// How many fees a journey pays: one for each rival in each turn. Each step comes with the rival that owns it, if any.
pub fn fees_due(speed: u32, steps: impl Iterator<Item = (Stride, Option<u8>)>) -> usize {
    let mut clock = Clock::new(speed);
    let fees = steps.filter_map(|(stride, rival)| {
        clock = clock.after(stride);
        Some((clock.turns_ended(), rival?))
    });
    fees.unique().count()
}
