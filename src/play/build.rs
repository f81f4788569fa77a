//! Adding track to a game. Every way of doing so comes through here.

use crate::board::Board;
use crate::game::{Game, Player};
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

pub(super) fn pay(player: &mut Player, cost: Money) -> Result<(), NotEnoughCash> {
    check_cash(player, cost)?;
    player.cash = player.cash.map(|cash| cash.saturating_sub(cost));
    Ok(())
}

/// Gives the player all of the sections and takes their cost, which it returns; or changes nothing.
pub fn build(player: &mut Player, sections: &[PricedSection]) -> Result<Money, NotEnoughCash> {
    let cost = sections.iter().map(|section| section.cost).sum();
    pay(player, cost)?;
    player.track.extend(sections.iter().map(|section| section.drawn.edge()));
    Ok(cost)
}

/// As [`build`], for track that is recorded and not played by the rules. In a game that counts rounds, it counts
/// against the player's turn.
pub fn record(board: &Board, game: &mut Game, seat: usize, sections: &[PricedSection]) -> Result<Money, NotEnoughCash> {
    let player = &mut game.players[seat];
    let cost = build(player, sections)?;
    if game.round.is_some() && !player.has_played && !sections.is_empty() {
        let leaves_major =
            |section: &&PricedSection| board.post(section.drawn.from).and_then(|post| board.major_at(post)).is_some();
        let so_far = player.begin_turn();
        so_far.spend(cost);
        so_far.starts = so_far.starts.saturating_add(sections.iter().filter(leaves_major).count() as u32);
    }
    Ok(cost)
}
