//! The measure of a run: the turns left to win, which is its own turns and an estimate for the position after it.

use itertools::Itertools;

use super::judgement::{
    FEE_WEIGHT, FORECAST_FAR_SHARE, FORECAST_NEAR_TURNS, GROWTH_PER_CAPACITY, INVESTED_SHARE, LATER_RIDES,
    NETWORK_TRACK_WEIGHT, OVERSHOOT_IN_PAYOFFS, RATE_GROWTH, RATE_OF_ANY_TRAIN, RATE_PER_LOAD, REMOTENESS_WEIGHT,
    RESERVE_IN_PAYOFFS, SHORTAGE_WEIGHT,
};
use super::network::Network;
use super::situation::{Situation, Want, amount};
use super::tally::{Tally, Worth};
use crate::advice::line::Weights;
use crate::board::TrainKind;

/// What the board and the deck say about the rest of the game.
pub(super) struct Outlook {
    pub worth: Worth,
    /// What chooses a line.
    pub weights: Weights,
    /// The cash to win, if it is counted and a winning network can be had.
    target: Option<f64>,
    /// What is still to be earned, with the winning network paid for.
    needed: f64,
    /// What the dearest line of the winning network costs.
    pub dearest_major: f64,
    budget: f64,
    /// For each city, the turns by which it is further from the deck's loads than most.
    remoteness: Vec<f64>,
}

impl Outlook {
    pub fn new(situation: &Situation, network: Option<&Network>) -> Self {
        let board = situation.board;
        let cards = if situation.deck.is_empty() { &situation.hand } else { &situation.deck };
        let wants = cards.iter().flatten().collect_vec();
        let hauls = wants.iter().filter_map(|want| mileposts_to_load(situation, want.city, want.load)).sum::<f64>();
        let pays = wants.iter().map(|want| want.pays as f64).sum::<f64>().max(1.0);

        let cash_to_win = amount(board.rules().cash_to_win());
        let network = network.filter(|_| situation.is_cash_counted);
        let needed = network.map_or(4 * cash_to_win, |network| cash_to_win + network.cost - situation.cash) as f64;
        // Track is an investment while much of the game is left, and a plain cost at the end.
        let share_left = (needed / cash_to_win.max(1) as f64).clamp(0.0, 1.0);
        let track_weight = 1.0 - INVESTED_SHARE * share_left;
        let later_rides = if situation.deck.is_empty() { 0.0 } else { LATER_RIDES * share_left };
        let fee_weight = FEE_WEIGHT + later_rides;
        let share_earned = RATE_OF_ANY_TRAIN + RATE_PER_LOAD * f64::from(situation.train.loads);
        let per_milepost = pays / hauls.max(1.0) * share_earned * (1.0 + RATE_GROWTH * (1.0 - share_left));
        Self {
            worth: Worth {
                turn: per_milepost * situation.speed(),
                payoff: pays / wants.len().max(1) as f64,
                track: track_weight,
                fee: fee_weight,
            },
            weights: Weights {
                track: track_weight,
                network_track: track_weight * NETWORK_TRACK_WEIGHT,
                fee: fee_weight,
                milepost: Some(per_milepost),
            },
            target: network.map(|_| cash_to_win as f64),
            needed,
            dearest_major: network.map_or(0.0, |network| network.dearest_line as f64),
            budget: situation.budget as f64,
            remoteness: remoteness(situation),
        }
    }

    pub fn is_won(&self, tally: &Tally) -> bool {
        self.target.is_some_and(|target| tally.cash >= target + tally.network)
    }

    pub fn can_win(&self) -> bool {
        self.target.is_some()
    }

    /// The turns to win by a run that ends at `city`, or with `None` nowhere in particular.
    #[inline]
    pub fn turns_to_win(&self, tally: &Tally, city: Option<usize>) -> f64 {
        if self.is_won(tally) {
            // On average, half of the last turn is left over.
            return tally.turns.max(tally.network / self.budget) + 0.5;
        }
        let shortage = (RESERVE_IN_PAYOFFS * self.worth.payoff - tally.cash).max(0.0);
        let gain = tally.gain - SHORTAGE_WEIGHT * shortage;
        let turns = (self.needed - gain) / self.worth.turn + city.map_or(0.0, |city| self.remoteness[city]);
        turns.max(tally.turns) + OVERSHOOT_IN_PAYOFFS * self.worth.payoff / self.worth.turn
    }

    /// The turns that are likely to be played, for a run that measures `turns_to_win`. That measure is made to rank
    /// runs: it keeps to today's train, and undervalues the choice that later cards bring.
    pub fn forecast(&self, situation: &Situation, turns_to_win: f64) -> f64 {
        let speed = self.better_train(situation).map_or(situation.speed(), |train| train.speed.into());
        let (near, far) = (turns_to_win.min(FORECAST_NEAR_TURNS), (turns_to_win - FORECAST_NEAR_TURNS).max(0.0));
        near + far * FORECAST_FAR_SHARE * situation.speed() / speed
    }

    /// The forecast from 1 for this turn, if there is a win to be had and a deck to go by.
    pub fn turn_of_win(&self, situation: &Situation, turns_to_win: f64) -> Option<f64> {
        let before_running = situation.waits as f64 + situation.pace.share_used();
        (self.can_win() && !situation.deck.is_empty()).then(|| before_running + self.forecast(situation, turns_to_win))
    }

    /// The train of the next level that is best to have, if it would repay its price before the end.
    pub fn better_train<'a>(&self, situation: &'a Situation) -> Option<&'a TrainKind> {
        let (rules, old) = (situation.board.rules(), &situation.train);
        let growth = |train: &TrainKind| {
            let by_loads = 1.0 + GROWTH_PER_CAPACITY * (f64::from(train.loads) / f64::from(old.loads) - 1.0);
            f64::from(train.speed) / f64::from(old.speed) * by_loads
        };
        let offered = rules.trains().iter().filter(|train| train.is_upgrade_from(old));
        let best = offered.max_by(|a, b| growth(a).total_cmp(&growth(b)))?;
        let price = amount(rules.upgrade_price());
        let repays = self.needed * (growth(best) - 1.0) > price as f64;
        (repays && price <= situation.budget && !situation.deck.is_empty()).then_some(best)
    }
}

/// As the crow flies.
fn mileposts_to_load(situation: &Situation, city: usize, load: usize) -> Option<f64> {
    let (grid, cities) = (situation.board.grid(), situation.board.cities());
    let suppliers = situation.loads[load].suppliers.iter();
    suppliers.map(|&supplier| grid.distance(cities[city].at, cities[supplier].at)).min().map(f64::from)
}

fn remoteness(situation: &Situation) -> Vec<f64> {
    let wants: Vec<&Want> = situation.deck.iter().flatten().collect();
    let demanded = wants.iter().map(|want| want.load).counts().into_iter().sorted().collect_vec();
    let turns_to_loads = |city| {
        let mileposts =
            demanded.iter().filter_map(|&(load, count)| Some(mileposts_to_load(situation, city, load)? * count as f64));
        mileposts.sum::<f64>() / wants.len().max(1) as f64 / situation.speed()
    };
    let turns = (0..situation.board.cities().len()).map(turns_to_loads).collect_vec();
    let usual = wants.iter().map(|want| turns[want.city]).sum::<f64>() / wants.len().max(1) as f64;
    turns.iter().map(|turns| REMOTENESS_WEIGHT * (turns - usual)).collect()
}
