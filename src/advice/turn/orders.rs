//! The orders in which a hand's demands could be picked up and delivered, ranked by rough legs.

use rustc_hash::FxHashMap;

use super::legs::Legs;
use super::outlook::{Outlook, Tally};
use super::situation::{Situation, Want};
use crate::game::MAX_CARDS;

/// A rough leg may overstate its track, so an order is kept until it is this many usual payoffs in debt.
const DEBT_ALLOWED: f64 = 0.25;

/// A stop at a city, for one demand of the card with this index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Call {
    pub city: usize,
    pub card: usize,
    pub want: Want,
    pub is_delivery: bool,
}

pub(super) struct Order {
    pub calls: Vec<Call>,
    pub turns_to_win: f64,
}

/// How far one card has been served. The numbers are of its demands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Served {
    Not,
    Carrying(u8),
    Delivered(u8),
}

/// An order so far.
#[derive(Clone, Copy)]
struct Partial {
    served: [Served; MAX_CARDS],
    /// The last call, and the index of the order before it.
    last: Option<(Call, usize)>,
    tally: Tally,
    track: f64,
}

pub(super) struct OrderSearch<'a> {
    pub situation: &'a Situation<'a>,
    pub outlook: &'a Outlook,
    pub legs: &'a Legs,
    pub hand: &'a [Vec<Want>],
    pub network_cost: i64,
}

impl OrderSearch<'_> {
    /// The best order for each choice of demands and each last city, the best first.
    pub fn all(&self) -> Vec<Order> {
        let mut partials = self.outsets();
        let (mut layer, mut best) = (0..partials.len(), FxHashMap::default());
        let mut finished = Vec::new();
        // Each layer has one call more. Of orders that have done the same and stand at one city, the best is kept.
        while !layer.is_empty() {
            best.clear();
            for index in layer.clone() {
                let partial = partials[index];
                let is_empty = !partial.served.iter().any(|served| matches!(served, Served::Carrying(_)));
                if let Some((call, _)) = partial.last.filter(|_| is_empty) {
                    finished.push((self.outlook.turns_to_win(&partial.tally, call.city, self.network_cost), index));
                    if self.outlook.is_won_with(partial.tally.cash, self.network_cost) {
                        continue;
                    }
                }
                self.for_each_next_call(&partial, |call, served| {
                    let Some(next) = self.after(&partials, index, call, served) else { return };
                    let slot = *best.entry((next.served, call.city)).or_insert(partials.len());
                    match partials.get_mut(slot) {
                        Some(kept) if kept.tally.gain >= next.tally.gain => {}
                        Some(kept) => *kept = next,
                        None => partials.push(next),
                    }
                });
            }
            layer = layer.end..partials.len();
        }
        finished.sort_by(|a, b| a.0.total_cmp(&b.0));
        let order = |(turns_to_win, index)| {
            let mut calls: Vec<_> = calls_back(&partials, index).collect();
            calls.reverse();
            Order { calls, turns_to_win }
        };
        finished.into_iter().map(order).collect()
    }

    /// Each way to set the loads that are aboard against demands.
    fn outsets(&self) -> Vec<Partial> {
        let tally = Tally::new(self.situation);
        let mut outsets = vec![Partial { served: [Served::Not; MAX_CARDS], last: None, tally, track: 0.0 }];
        for (card, wants) in self.hand.iter().enumerate() {
            for mut outset in outsets.clone() {
                for (demand, want) in wants.iter().enumerate() {
                    outset.served[card] = Served::Carrying(demand as u8);
                    let aboard = self.situation.aboard.iter().filter(|&&load| load == want.load).count();
                    if self.carried(&outset).filter(|other| other.load == want.load).count() <= aboard {
                        outsets.push(outset);
                    }
                }
            }
        }
        outsets
    }

    fn carried(&self, partial: &Partial) -> impl Iterator<Item = Want> {
        self.hand.iter().zip(partial.served).filter_map(|(wants, served)| match served {
            Served::Carrying(demand) => Some(wants[usize::from(demand)]),
            _ => None,
        })
    }

    fn for_each_next_call(&self, partial: &Partial, mut visit: impl FnMut(Call, Served)) {
        let situation = self.situation;
        let has_room = self.carried(partial).count() < situation.train.loads as usize;
        for (card, wants) in self.hand.iter().enumerate() {
            match partial.served[card] {
                Served::Carrying(demand) => {
                    let want = wants[usize::from(demand)];
                    visit(Call { city: want.city, card, want, is_delivery: true }, Served::Delivered(demand));
                }
                Served::Not if has_room => {
                    for (demand, &want) in wants.iter().enumerate() {
                        let load = &situation.loads[want.load];
                        let own = situation.aboard.iter().filter(|&&other| other == want.load).count();
                        let in_use = self.carried(partial).filter(|other| other.load == want.load).count();
                        for &city in load.suppliers.iter().filter(|_| in_use < load.chips.saturating_add(own)) {
                            visit(Call { city, card, want, is_delivery: false }, Served::Carrying(demand as u8));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn after(&self, partials: &[Partial], index: usize, call: Call, served: Served) -> Option<Partial> {
        let (situation, outlook, mut next) = (self.situation, self.outlook, partials[index]);
        let has_visited = calls_back(partials, index).any(|earlier| earlier.city == call.city);
        let leg = self.legs.between(next.last.map(|(last, _)| last.city), call.city, has_visited)?;
        next.track += leg.track;
        // The train waits for track that takes longer to build than to run. Opening turns are gone in any case.
        let building_turns = next.track / situation.budget as f64 - situation.waits as f64;
        let turns = (next.tally.turns + leg.turns).max(building_turns);
        let weights = outlook.weights;
        let burden = (leg.track - leg.network_track) * weights.track + leg.network_track * weights.network_track;
        next.tally.travel(outlook, turns, leg.track + leg.fees, burden + leg.fees);
        if next.tally.cash < -DEBT_ALLOWED * outlook.payoff {
            return None;
        }
        if call.is_delivery {
            next.tally.deliver(outlook, call.want.pays);
        }
        next.served[call.card] = served;
        next.last = Some((call, index));
        Some(next)
    }
}

fn calls_back(partials: &[Partial], index: usize) -> impl Iterator<Item = Call> {
    std::iter::successors(partials[index].last, |&(_, before)| partials[before].last).map(|(call, _)| call)
}
