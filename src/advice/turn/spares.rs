//! What a load is worth carrying when no run needs it.

use super::judgement::{SPARE_SPUR_WEIGHT, SPARE_TIME_WEIGHT, UNSERVED_SHARE};
use super::orders::{Call, opening};
use super::outlook::Outlook;
use super::situation::{Situation, Want};

/// For each load, what it may come to earn after the first delivery of a run: on the card that is drawn then, or on
/// one in hand that the run leaves unserved. Distances are as the crow flies.
pub(super) fn promises(situation: &Situation, outlook: &Outlook, spurs: &[f64], calls: &[Call]) -> Vec<f64> {
    let mut promises = vec![0.0; situation.loads.len()];
    let Some(delivery) = opening(calls).last() else { return promises };
    let (grid, cities) = (situation.board.grid(), situation.board.cities());
    let worth = |want: &Want| {
        let mileposts = f64::from(grid.distance(cities[delivery.city].at, cities[want.city].at));
        let track = spurs[want.city].min(mileposts);
        let time = outlook.worth.turn * mileposts / situation.speed();
        let surplus = want.pays as f64 - SPARE_SPUR_WEIGHT * track - SPARE_TIME_WEIGHT * time;
        // Even a poor load is better than empty room.
        surplus.max(0.01 * want.pays as f64)
    };
    for want in situation.deck.iter().flatten() {
        promises[want.load] += worth(want) / situation.deck.len() as f64;
    }
    let unserved = (0..situation.hand.len()).filter(|&card| calls.iter().all(|call| call.card != card));
    for want in unserved.flat_map(|card| &situation.hand[card]) {
        promises[want.load] += UNSERVED_SHARE * worth(want);
    }
    promises
}
