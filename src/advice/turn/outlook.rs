//! The measure of a run: the turns left to win, which is its own turns and an estimate for the position after it.

use itertools::Itertools;

use super::judgement::{
    INVESTED_SHARE, NETWORK_TRACK_WEIGHT, NEW_CARD_IN_PAYOFFS, OVERSHOOT_IN_PAYOFFS, RATE_OF_ANY_TRAIN, RATE_PER_LOAD,
    REMOTENESS_WEIGHT, RESERVE_IN_PAYOFFS, SHORTAGE_WEIGHT, TRUST_PER_DELIVERY,
};
use super::lines::Weights;
use super::situation::{Situation, Want, amount};

/// What the board and the deck say about the rest of the game.
pub(super) struct Outlook {
    /// What a turn is worth, in money.
    pub rate: f64,
    /// The usual payoff.
    pub payoff: f64,
    pub weights: Weights,
    /// The cash to win, if it is counted and a winning network can be had.
    target: Option<i64>,
    /// What is still to be earned, with the winning network paid for.
    needed: f64,
    /// For each city, the turns by which it is further from the deck's loads than most.
    remoteness: Vec<f64>,
}

/// A run so far.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub cash: f64,
    pub turns: f64,
    /// What it has earned, less what as many turns usually earn.
    pub gain: f64,
    /// What the rest of the run counts for.
    trust: f64,
}

impl Outlook {
    pub fn new(situation: &Situation, network_cost: Option<i64>) -> Self {
        let board = situation.board;
        let cards = if situation.deck.is_empty() { &situation.hand } else { &situation.deck };
        let distance =
            |a: usize, b: usize| f64::from(board.grid().distance(board.cities()[a].at, board.cities()[b].at));
        let to_load = |city: usize, load: usize| {
            situation.loads[load].suppliers.iter().map(|&supplier| distance(city, supplier)).reduce(f64::min)
        };
        let wants = cards.iter().flatten().collect_vec();
        let hauls = wants.iter().filter_map(|want| to_load(want.city, want.load)).sum::<f64>();
        let pays = wants.iter().map(|want| want.pays as f64).sum::<f64>().max(1.0);
        let per_milepost = pays / hauls.max(1.0);
        let rate =
            per_milepost * situation.speed() * (RATE_OF_ANY_TRAIN + RATE_PER_LOAD * f64::from(situation.train.loads));

        let demanded = wants.iter().map(|want| want.load).counts().into_iter().sorted().collect_vec();
        let turns_to_loads = |city| {
            let mileposts = demanded.iter().filter_map(|&(load, count)| Some(to_load(city, load)? * count as f64));
            mileposts.sum::<f64>() / wants.len().max(1) as f64 / situation.speed()
        };
        let mut remoteness = (0..board.cities().len()).map(turns_to_loads).collect_vec();
        let usual = wants.iter().map(|want: &&Want| remoteness[want.city]).sum::<f64>() / wants.len().max(1) as f64;
        remoteness.iter_mut().for_each(|turns| *turns = if situation.deck.is_empty() { 0.0 } else { *turns - usual });

        let cash_to_win = amount(board.rules().cash_to_win());
        let target = network_cost.filter(|_| situation.is_cash_counted).map(|_| cash_to_win);
        let needed = match target {
            Some(target) => target + network_cost.unwrap_or(0) - situation.cash,
            None => 4 * cash_to_win,
        } as f64;
        // Track is an investment while much of the game is left, and a plain cost at the end.
        let share_left = (needed / cash_to_win.max(1) as f64).clamp(0.0, 1.0);
        let track = 1.0 - INVESTED_SHARE * share_left;
        let milepost = rate / situation.speed();
        let weights = Weights { track, network_track: track * NETWORK_TRACK_WEIGHT, milepost: Some(milepost) };
        Self { rate, payoff: pays / wants.len().max(1) as f64, weights, target, needed, remoteness }
    }

    pub fn is_won_with(&self, cash: f64, network_cost: i64) -> bool {
        self.target.is_some_and(|target| cash >= (target + network_cost) as f64)
    }

    pub fn can_win(&self) -> bool {
        self.target.is_some()
    }

    /// The turns to win by a run that ends at `city`, and leaves `network_cost` of the network to build.
    pub fn turns_to_win(&self, tally: &Tally, city: usize, network_cost: i64) -> f64 {
        if self.is_won_with(tally.cash, network_cost) {
            return tally.turns;
        }
        let shortage = (RESERVE_IN_PAYOFFS * self.payoff - tally.cash).max(0.0);
        let gain = tally.gain - SHORTAGE_WEIGHT * shortage;
        let turns = (self.needed - gain) / self.rate + REMOTENESS_WEIGHT * self.remoteness[city];
        turns.max(tally.turns) + OVERSHOOT_IN_PAYOFFS * self.payoff / self.rate
    }
}

impl Tally {
    pub fn new(situation: &Situation) -> Self {
        Self { cash: situation.cash as f64, turns: 0.0, gain: 0.0, trust: 1.0 }
    }

    /// Goes on to the time `turns`, paying `money`, of which `burden` is not an investment.
    pub fn travel(&mut self, outlook: &Outlook, turns: f64, money: f64, burden: f64) {
        self.cash -= money;
        self.gain -= self.trust * (burden + outlook.rate * (turns - self.turns));
        self.turns = turns;
    }

    pub fn deliver(&mut self, outlook: &Outlook, pays: i64) {
        self.cash += pays as f64;
        self.gain += self.trust * (pays as f64 + NEW_CARD_IN_PAYOFFS * outlook.payoff);
        self.trust *= TRUST_PER_DELIVERY;
    }
}
