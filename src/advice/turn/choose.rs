//! Choosing a run: rank the orders roughly, then lay the best few out and walk them.

use itertools::Itertools;

use super::judgement::{DISCARD_TURNS, NETWORK_CREDIT};
use super::layout::Layout;
use super::legs::Legs;
use super::lines::{LineFinder, Planned, Weights};
use super::network::Network;
use super::orders::{Call, Order, OrderSearch};
use super::outlook::{Outlook, Tally};
use super::rails::Rails;
use super::situation::{Situation, Want};
use super::walk::{Arrival, Walk};
use crate::control::Control;

/// For a player who is short of money: time only breaks ties.
const THRIFTY: Weights = Weights { track: 1.0, network_track: 1.0, milepost: Some(0.07) };

/// A run that can be paid for as it goes.
pub(super) struct Candidate {
    pub layout: Layout,
    pub arrivals: Vec<Arrival>,
    pub turns_to_win: f64,
    /// What the winning network lacks after it.
    pub network: Option<Network>,
    pub wins: bool,
}

pub(super) struct Chooser<'a> {
    situation: &'a Situation<'a>,
    rails: &'a Rails,
    finder: LineFinder<'a>,
    nothing: Planned,
    legs: Legs,
    pub network: Option<Network>,
    pub outlook: Outlook,
}

impl<'a> Chooser<'a> {
    pub fn new(situation: &'a Situation, rails: &'a Rails, control: &'a Control) -> Self {
        let (mut finder, nothing) = (LineFinder::new(situation, rails, control), Planned::nothing(situation, rails));
        let network = Network::new(situation, rails, &mut finder, &nothing);
        for hop in network.iter().flat_map(|network| &network.sections) {
            rails.between(hop.from, hop.to).for_each(|rail| finder.is_on_network[rail] = true);
        }
        let outlook = Outlook::new(situation, network.as_ref().map(|network| network.cost));
        let legs = Legs::new(situation, &mut finder, &nothing, outlook.weights);
        Self { situation, rails, finder, nothing, legs, network, outlook }
    }

    pub fn network_cost(&self) -> i64 {
        self.network.as_ref().map_or(0, |network| network.cost)
    }

    /// The best first.
    pub fn orders(&mut self, hand: &[Vec<Want>]) -> Vec<Order> {
        let situation = self.situation;
        let named = |want: &Want| situation.loads[want.load].suppliers.iter().copied().chain([want.city]);
        let cities = hand.iter().flatten().flat_map(named);
        self.legs.prepare(situation, &mut self.finder, &self.nothing, self.outlook.weights, cities);
        let network_cost = self.network_cost();
        OrderSearch { situation, outlook: &self.outlook, legs: &self.legs, hand, network_cost }.all()
    }

    /// The first `count` orders that can be paid for, by their exact worth.
    pub fn candidates(&mut self, orders: &[Order], count: usize) -> Vec<Candidate> {
        // A short order is likelier to be within the cash, so those are tried even if the others have failed.
        let (first, rest) = orders.split_at(orders.len().min(2 * count));
        let short = rest.iter().filter(|order| order.calls.len() <= 2);
        let tried = first.iter().chain(short);
        let mut found = tried.filter_map(|order| self.candidate(&order.calls)).take(count).collect_vec();
        found.sort_by(|a, b| a.turns_to_win.total_cmp(&b.turns_to_win));
        found
    }

    /// The quick way if it can be paid for, or else the cheap way.
    fn candidate(&mut self, calls: &[Call]) -> Option<Candidate> {
        self.lay_out(calls, self.outlook.weights).or_else(|| self.lay_out(calls, THRIFTY))
    }

    fn lay_out(&mut self, calls: &[Call], weights: Weights) -> Option<Candidate> {
        let (situation, rails, mut planned) = (self.situation, self.rails, self.nothing.clone());
        let layout = Layout::new(situation, rails, &mut self.finder, &mut planned, calls, weights)?;
        let arrivals = Walk::new(situation, &layout).finish()?;
        let network = match &self.network {
            Some(network) if network.cost > 0 && !layout.sections.is_empty() => {
                network.after(situation, rails, &mut self.finder, &planned).or_else(|| Some(network.clone()))
            }
            same => same.clone(),
        };
        let (last, network_cost) = (*arrivals.last()?, network.as_ref().map_or(0, |network| network.cost));
        let saved_on_network = (self.network_cost() - network_cost).max(0) as f64;
        let share_saved = (saved_on_network / last.track.max(1) as f64).min(1.0);
        let per_track = self.outlook.weights.track * (1.0 - NETWORK_CREDIT * share_saved);

        let (mut tally, mut track, mut fees) = (Tally::new(situation), 0, 0);
        for arrival in arrivals.iter().filter(|arrival| arrival.call.is_delivery) {
            let (new_track, new_fees) = ((arrival.track - track) as f64, (arrival.fees - fees) as f64);
            tally.travel(&self.outlook, arrival.time, new_track + new_fees, per_track * new_track + new_fees);
            tally.deliver(&self.outlook, arrival.call.want.pays);
            (track, fees) = (arrival.track, arrival.fees);
        }
        let turns_to_win = self.outlook.turns_to_win(&tally, last.call.city, network_cost);
        let wins = self.outlook.is_won_with(tally.cash, network_cost);
        Some(Candidate { layout, arrivals, turns_to_win, network, wins })
    }

    /// Whether a new hand, on average, would more than make up for the turn that it takes.
    pub fn is_worth_discarding(&mut self, best: &Order, hands: usize) -> bool {
        let (deck, size) = (&self.situation.deck, self.situation.hand.len());
        // The same hands every time, so that the advice depends on the files alone.
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut total, without_a_run) = (0.0, best.turns_to_win + 1.0);
        for tried in 1..=hands {
            let hand = (0..size).map(|_| deck[rng.u32(..deck.len() as u32) as usize].clone()).collect_vec();
            total += self.orders(&hand).first().map_or(without_a_run, |order| order.turns_to_win);
            // Most hands are plainly good enough.
            if tried >= 3 && total / tried as f64 > best.turns_to_win + 2.0 / tried as f64 {
                return false;
            }
        }
        total / hands as f64 + DISCARD_TURNS < best.turns_to_win
    }
}
