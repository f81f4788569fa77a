//! A position as the rough search sees it: now, or after some deliveries.

use super::legs::Legs;
use super::orders::Order;
use super::situation::{Situation, Want};
use super::tally::Tally;

#[derive(Clone)]
pub(super) struct Prospect<'a> {
    /// With `None` the train is where it stands now.
    pub city: Option<usize>,
    pub hand: Vec<&'a [Want]>,
    pub aboard: Vec<usize>,
    /// For each city, what it costs to join it to the player's track.
    pub spurs: Vec<f64>,
    /// The opening turns that are left.
    pub waits: usize,
    pub tally: Tally,
}

impl<'a> Prospect<'a> {
    pub fn now(situation: &'a Situation, legs: &Legs, tally: Tally) -> Self {
        Self {
            city: None,
            hand: situation.hand.iter().map(Vec::as_slice).collect(),
            aboard: situation.aboard.clone(),
            spurs: legs.spurs.clone(),
            waits: situation.waits,
            tally,
        }
    }

    /// Follows an order up to its first delivery, whose card leaves the hand.
    pub fn follow(&mut self, order: &Order, legs: &Legs, room: usize) {
        for call in order.opening() {
            for (city, spur) in self.spurs.iter_mut().enumerate() {
                *spur = spur.min(legs.cost(call.city, city));
            }
            self.city = Some(call.city);
            if call.is_delivery {
                self.hand.remove(call.card);
                self.aboard.iter().position(|&load| load == call.want.load).map(|index| self.aboard.remove(index));
            } else {
                self.aboard.push(call.want.load);
            }
            if self.aboard.len() > room {
                let is_spare = |&load: &usize| order.calls.iter().all(|call| call.want.load != load);
                self.aboard.remove(self.aboard.iter().position(is_spare).unwrap_or(0));
            }
        }
        self.waits = 0;
        self.tally = order.after_opening.with_new_card();
    }
}
