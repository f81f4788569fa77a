//! What is said of a game that is replayed.

use crate::money::Money;
use crate::play::Action;
use crate::playtest::{PlayedAction, Round};
use crate::words::list;

/// What a player did in a round: "delivers Wine for $14M and builds for $12M".
pub fn deeds(round: &Round, seat: usize) -> String {
    let actions = || round.turns.iter().filter(|turn| turn.seat == seat).flat_map(|turn| &turn.actions);
    let deed = |played: &PlayedAction| match &played.action {
        Action::PickUp { load } => Some(format!("loads {load}")),
        Action::Drop { load } => Some(format!("drops {load}")),
        Action::Deliver { load, .. } => Some(format!("delivers {load} for {}", played.effect.amount)),
        Action::Upgrade { to } => Some(format!("buys a {to}")),
        Action::Discard => Some("discards".into()),
        Action::Start { .. } | Action::Move { .. } | Action::Build { .. } => None,
    };
    let mut deeds: Vec<_> = actions().filter_map(deed).collect();
    let built: Money =
        actions().filter(|played| !played.action.sections().is_empty()).map(|played| played.effect.amount).sum();
    deeds.extend((built > Money::ZERO).then(|| format!("builds for {built}")));
    if deeds.is_empty() {
        deeds.push(if actions().next().is_some() { "runs on" } else { "waits" }.into());
    }
    list(deeds, "and")
}
