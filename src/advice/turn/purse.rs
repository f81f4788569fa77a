//! What a player may still spend in a turn.

use super::layout::Section;
use super::situation::{Situation, amount};

#[derive(Clone, Copy)]
pub(super) struct Purse {
    pub cash: i64,
    budget: i64,
    /// How many more sections may be drawn out of major cities.
    pub starts: u32,
}

impl Purse {
    /// At the start of a turn.
    pub fn new(situation: &Situation, cash: i64) -> Self {
        let starts = situation.board.rules().starts_per_turn().unwrap_or(u32::MAX);
        Self { cash, budget: situation.budget, starts }
    }

    /// For what is left of this turn.
    pub fn now(situation: &Situation) -> Self {
        let mut purse = Self::new(situation, situation.cash);
        if let Some(so_far) = &situation.game.players[situation.seat].turn {
            purse.budget -= amount(so_far.spent.unwrap_or_default());
            purse.starts = purse.starts.saturating_sub(so_far.starts);
        }
        purse
    }

    pub fn can_draw(&self, section: &Section) -> bool {
        section.cost <= self.cash.min(self.budget) && u32::from(section.leaves_major) <= self.starts
    }

    pub fn draw(&mut self, section: &Section) {
        self.cash -= section.cost;
        self.budget -= section.cost;
        self.starts -= u32::from(section.leaves_major);
    }

    /// Fails if the price is too high.
    pub fn buy(&mut self, price: i64) -> Option<()> {
        (price <= self.cash.min(self.budget)).then(|| {
            self.cash -= price;
            self.budget -= price;
        })
    }
}
