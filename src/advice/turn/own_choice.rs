//! The run that the player has chosen, fitted to the position as it now is.

use std::cmp::Reverse;

use super::orders::Call;
use super::situation::Situation;
use crate::game::{CallKind, ChosenCall};

/// The calls that are still to make, or `None` if the cards, the loads or the train no longer allow them.
pub(super) fn calls(situation: &Situation, chosen: &[ChosenCall]) -> Option<Vec<Call>> {
    let mut calls: Vec<Option<Call>> = vec![None; chosen.len()];
    let mut unclaimed = situation.aboard.clone();
    for (index, named) in chosen.iter().enumerate().filter(|(_, call)| call.kind == CallKind::Deliver) {
        let delivery = delivery(situation, named, &calls)?;
        calls[index] = Some(delivery);
        // A load that is aboard needs no pickup.
        if let Some(place) = unclaimed.iter().position(|&load| load == delivery.want.load) {
            unclaimed.remove(place);
            continue;
        }
        let is_free_pickup = |&earlier: &usize| {
            let call = &chosen[earlier];
            calls[earlier].is_none()
                && call.kind == CallKind::PickUp
                && situation.load(&call.load) == Ok(delivery.want.load)
        };
        let pickup = (0..index).rfind(is_free_pickup)?;
        let city = situation.board.city_names().whole(&chosen[pickup].at).ok()?;
        calls[pickup] = Some(Call { city, is_delivery: false, ..delivery });
    }
    let calls: Vec<_> = calls.into_iter().flatten().collect();
    (!calls.is_empty() && can_be_carried(situation, &calls)).then_some(calls)
}

/// For the card that pays most, of those that no other call has taken.
fn delivery(situation: &Situation, named: &ChosenCall, others: &[Option<Call>]) -> Option<Call> {
    let load = situation.load(&named.load).ok()?;
    let city = situation.board.city_names().whole(&named.at).ok()?;
    let is_free = |card: usize| others.iter().flatten().all(|call| call.card != card);
    let cards = situation.hand.iter().enumerate().filter(|&(card, _)| is_free(card));
    let calls =
        cards.flat_map(|(card, wants)| wants.iter().map(move |&want| Call { city, card, want, is_delivery: true }));
    calls.filter(|call| call.want.load == load && call.want.city == city).min_by_key(|call| Reverse(call.want.pays))
}

/// Whether each pickup has a supplier, a chip, and room on the train.
fn can_be_carried(situation: &Situation, calls: &[Call]) -> bool {
    let is_fetched = |delivery: &Call| calls.iter().any(|call| !call.is_delivery && call.card == delivery.card);
    let mut carried: Vec<Call> = calls.iter().filter(|call| !is_fetched(call)).copied().collect();
    for &call in calls {
        if call.is_delivery {
            carried.retain(|other| other.card != call.card);
            continue;
        }
        carried.push(call);
        let load = &situation.loads[call.want.load];
        let chips_needed = carried.iter().filter(|other| other.want.load == call.want.load).count();
        let chips_aboard = situation.aboard.iter().filter(|&&other| other == call.want.load).count();
        let is_supplied = situation.board.suppliers(&load.name).any(|city| city == call.city);
        let has_room = carried.len() <= situation.train.loads as usize;
        if !is_supplied || !has_room || chips_needed > load.chips.saturating_add(chips_aboard) {
            return false;
        }
    }
    true
}
