//! Adding track to a game. Every way of doing so comes through here.

use crate::game::Player;
use crate::grid::Drawn;
use crate::money::Money;
use crate::plan::Step;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PricedSection {
    pub drawn: Drawn,
    pub cost: Money,
}

impl From<&Step> for PricedSection {
    fn from(step: &Step) -> Self {
        Self { drawn: step.drawn(), cost: step.cost }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotEnoughCash {
    pub cost: Money,
    pub cash: Money,
}

/// A player whose cash is not counted can pay anything.
pub fn check_cash(player: &Player, cost: Money) -> Result<(), NotEnoughCash> {
    match player.cash {
        Some(cash) if cash < cost => Err(NotEnoughCash { cost, cash }),
        _ => Ok(()),
    }
}

/// Gives the player all of the sections and takes their cost, which it returns; or changes nothing.
pub fn build(player: &mut Player, sections: &[PricedSection]) -> Result<Money, NotEnoughCash> {
    let cost = sections.iter().map(|section| section.cost).sum();
    check_cash(player, cost)?;
    player.cash = player.cash.map(|cash| cash.saturating_sub(cost));
    player.track.extend(sections.iter().map(|section| section.drawn.edge()));
    Ok(cost)
}
