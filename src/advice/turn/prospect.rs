//! A position as the rough search sees it: now, or after some deliveries.

use super::legs::Legs;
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
}
