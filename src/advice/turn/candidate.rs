//! A run worked out exactly: laid out on the map, walked through the turns, and measured.

use super::judgement::{UPGRADE_DELAY_TURNS, UPGRADE_RESERVE_IN_PAYOFFS};
use super::layout::Layout;
use super::legs;
use super::network::Network;
use super::orders::{Call, opening};
use super::outlook::Outlook;
use super::prospect::Prospect;
use super::running::Runner;
use super::situation::Situation;
use super::tally::Tally;
use super::walk::{Arrival, Upgrade, Walk};
use crate::advice::line::{LineFinder, Planned, Weights};

const UPGRADE_TURNS_TRIED: usize = 24;
const UPGRADES_COMPARED: usize = 4;
/// Of runs that win in the same turn the richest is best, and each unit of cash counts as this many turns.
const TIE_BREAK_TURNS: f64 = 1e-6;

/// A run that can be paid for as it goes.
pub(super) struct Candidate<'a> {
    pub calls: Vec<Call>,
    weights: Weights,
    pub layout: Layout,
    pub upgrade: Option<Upgrade<'a>>,
    pub arrivals: Vec<Arrival>,
    pub turns_to_win: f64,
    /// What the winning network lacks after it.
    pub network: Option<Network>,
    /// If it brings the cash to win, the turn of the win, from 0 for this one.
    pub winning_turn: Option<usize>,
}

/// Lays runs out on one position.
pub(super) struct Surveyor<'a> {
    pub situation: &'a Situation<'a>,
    pub finder: LineFinder<'a>,
    pub nothing: Planned,
    /// What the winning network lacks now.
    pub network: Option<Network>,
    pub outlook: Outlook,
}

impl<'a> Surveyor<'a> {
    pub fn new(situation: &'a Situation, mut finder: LineFinder<'a>) -> Self {
        let nothing = Planned::nothing(situation.position, finder.rails);
        let network = Network::new(situation, &mut finder, &nothing);
        finder.favour(network.iter().flat_map(|network| &network.sections));
        let outlook = Outlook::new(situation, network.as_ref());
        Self { situation, finder, nothing, network, outlook }
    }

    pub fn tally_now(&self) -> Tally {
        Tally::new(self.situation, self.network.as_ref())
    }

    pub fn lay_out(&mut self, calls: &[Call], weights: Weights) -> Option<(Layout, Planned)> {
        let mut planned = self.nothing.clone();
        Some((Layout::new(self.situation, &mut self.finder, &mut planned, calls, weights)?, planned))
    }

    /// The quick way if it can be paid for, or else the cheap way.
    pub fn candidate(&mut self, calls: &[Call]) -> Option<Candidate<'a>> {
        let Some(quick) = self.candidate_by(calls, self.outlook.weights) else {
            return self.candidate_by(calls, Weights::THRIFTY);
        };
        // A run that just misses the cash to win may get there by a cheaper way.
        let (last, mut if_free) = (quick.arrivals.last()?, self.tally(&quick.arrivals, quick.network.as_ref()));
        if_free.cash += (last.track + last.fees) as f64;
        let may_win = quick.winning_turn.is_none() && self.outlook.is_won(&if_free);
        let cheap = may_win.then(|| self.candidate_by(calls, Weights::THRIFTY)).flatten();
        Some(cheap.filter(|cheap| cheap.turns_to_win < quick.turns_to_win).unwrap_or(quick))
    }

    fn candidate_by(&mut self, calls: &[Call], weights: Weights) -> Option<Candidate<'a>> {
        let (situation, (layout, planned)) = (self.situation, self.lay_out(calls, weights)?);
        let arrivals = Walk::new(situation, &layout, None).finish()?;
        let network = self.network_after(&layout, &planned);
        let wins = self.outlook.is_won(&self.tally(&arrivals, network.as_ref()));
        let (upgrade, arrivals) = match self.best_upgrade(&layout, &arrivals).filter(|_| !wins) {
            Some((upgrade, arrivals)) => (Some(upgrade), arrivals),
            None => (None, arrivals),
        };
        let (tally, last) = (self.tally(&arrivals, network.as_ref()), arrivals.last()?);
        let winning_turn = network.as_ref().filter(|_| wins).map(|network| turn_of_win(situation, last, network));
        let turns_to_win = match winning_turn {
            // Only whole turns count.
            Some(turn) => {
                (turn + 1 - situation.waits) as f64 - situation.pace.share_used() - tally.cash * TIE_BREAK_TURNS
            }
            None => self.outlook.turns_to_win(&tally, Some(last.call.city)),
        };
        Some(Candidate { calls: calls.into(), weights, layout, upgrade, arrivals, turns_to_win, network, winning_turn })
    }

    fn network_after(&mut self, layout: &Layout, planned: &Planned) -> Option<Network> {
        let network = self.network.as_ref()?;
        if network.sections.is_empty() || layout.sections.is_empty() {
            return Some(network.clone());
        }

        Some(network.after(self.situation, &mut self.finder, planned).unwrap_or_else(|| network.without_sections()))
    }

    /// The turn for a better train that ends the run soonest, of the first few that do not hold it up.
    fn best_upgrade(&self, layout: &Layout, without: &[Arrival]) -> Option<(Upgrade<'a>, Vec<Arrival>)> {
        let (train, without) = (self.outlook.better_train(self.situation)?, without.last()?);
        let bought_in = |turn| {
            let upgrade = Upgrade { train, turn };
            let arrivals = Walk::new(self.situation, layout, Some(upgrade)).finish()?;
            let with = *arrivals.last()?;
            let leaves_enough = with.cash as f64 >= UPGRADE_RESERVE_IN_PAYOFFS * self.outlook.worth.payoff;
            (leaves_enough && with.time <= without.time + UPGRADE_DELAY_TURNS).then_some((with.time, upgrade, arrivals))
        };
        let turns = (self.situation.waits..without.turn).take(UPGRADE_TURNS_TRIED);
        let (_, upgrade, arrivals) =
            turns.filter_map(bought_in).take(UPGRADES_COMPARED).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((upgrade, arrivals))
    }

    /// The run up to the last of `arrivals`, which leaves `network` to build.
    fn tally(&self, arrivals: &[Arrival], network: Option<&Network>) -> Tally {
        let (mut tally, mut track, mut fees) = (self.tally_now(), 0, 0);
        let network_left = network.map_or(0.0, |network| network.cost as f64);
        let all_track = arrivals.last().map_or(0, |last| last.track).max(1) as f64;
        let share_saved = (tally.network - network_left).max(0.0) / all_track;
        for arrival in arrivals.iter().filter(|arrival| arrival.call.is_delivery) {
            let (new_track, new_fees) = ((arrival.track - track) as f64, (arrival.fees - fees) as f64);
            tally.travel(&self.outlook.worth, arrival.time, new_track, new_fees, share_saved * new_track);
            tally.deliver(&self.outlook.worth, arrival.call.want.pays);
            tally.cash = arrival.cash as f64;
            (track, fees) = (arrival.track, arrival.fees);
        }
        tally.network = network_left;
        tally
    }

    /// The position after a run's first delivery, before the new card is drawn.
    pub fn after_opening(&mut self, run: &Candidate, spurs_now: &[f64]) -> Option<Prospect<'a>> {
        let (situation, calls) = (self.situation, opening(&run.calls));
        let (arrivals, delivery) = (&run.arrivals[..calls.len()], calls.last()?);
        let arrival = arrivals.last()?;
        let (network, spurs) = if arrival.track == 0 {
            (self.network.clone(), spurs_now.to_vec())
        } else {
            let (layout, planned) = self.lay_out(calls, run.weights)?;
            let mut track = situation.position.my_track().to_vec();
            track.extend(layout.sections.iter().map(|section| section.to));
            (self.network_after(&layout, &planned), legs::spurs(situation, &mut self.finder, &planned, &track))
        };
        let mut hand: Vec<_> = situation.hand.iter().map(Vec::as_slice).collect();
        hand.remove(delivery.card);
        let mut runner = Runner::new(situation, &self.outlook, spurs_now, &run.layout.stages);
        runner.follow(&run.layout.stages[..=arrival.stage]);
        Some(Prospect {
            city: Some(delivery.city),
            hand,
            aboard: runner.aboard,
            spurs,
            waits: 0,
            tally: self.tally(arrivals, network.as_ref()),
        })
    }
}

/// The turn in which the winning network is finished, by a run whose `last` delivery brings the cash to win. Before
/// that delivery, it is built with whatever cash and budget the run leaves over.
fn turn_of_win(situation: &Situation, last: &Arrival, network: &Network) -> usize {
    let spare_cash = last.cash - last.call.want.pays;
    let spare_budget = situation.budget.saturating_mul(last.turn as i64) - last.track;
    let left = network.cost - spare_cash.min(spare_budget).max(0);
    let turns = (left.max(0) as f64 / situation.budget as f64).ceil() as usize;
    last.turn + turns.saturating_sub(1)
}
