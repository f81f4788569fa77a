//! How much work the adviser does. It is counted in work, so that every machine gives the same advice.

use super::judgement::{FAIR_HAND_IN_PAYOFFS, GOOD_HAND_IN_PAYOFFS};
use crate::board::Board;
use crate::keywords::keywords;

/// The searches of one piece of advice are held to about this many mileposts in all.
const MILEPOSTS_SEARCHED: usize = 4_000_000;
/// About how many searches it takes to work one run out.
const SEARCHES_PER_RUN: usize = 12;
/// There is a leg to guess for each pair of cities.
const MAX_CITIES_GUESSED: usize = 300;

keywords! {
    Effort { Quick = "quick", Normal = "normal" }
}

#[derive(Clone, Copy)]
pub(super) struct Work {
    /// How many orders of each length the rough search keeps: for the hand, and for a hand that may come.
    pub orders: usize,
    pub orders_in_future: usize,
    /// How many runs are worked out exactly.
    pub runs: usize,
    /// How many hands from the deck a discard is judged by.
    pub hands: usize,
    /// How many orders of the deck the runs are tried on.
    pub futures: usize,
    /// How many deliveries each future plays after a run's first.
    pub deliveries: usize,
    /// Legs are searched for only from the cities that the hand names, and from a supplier only to what is near. The
    /// others are guessed.
    pub guesses_legs: bool,
    /// A hand that gains more than this many usual payoffs is kept without a look at others.
    pub good_hand: f64,
}

impl Work {
    pub fn new(effort: Effort, board: &Board) -> Self {
        let work = match effort {
            Effort::Quick => Self {
                orders: 60,
                orders_in_future: 8,
                runs: 2,
                hands: 10,
                futures: 0,
                deliveries: 0,
                guesses_legs: true,
                good_hand: FAIR_HAND_IN_PAYOFFS,
            },
            Effort::Normal => Self {
                orders: 300,
                orders_in_future: 16,
                runs: 5,
                hands: 24,
                futures: 60,
                deliveries: 1,
                guesses_legs: false,
                good_hand: GOOD_HAND_IN_PAYOFFS,
            },
        };
        let searches = MILEPOSTS_SEARCHED / board.post_count().max(1);
        let runs = work.runs.min(searches / SEARCHES_PER_RUN).max(2);
        // Cards to come need a search from every city.
        if board.cities().len() > searches {
            Self { runs, hands: 0, futures: 0, guesses_legs: false, ..work }
        } else {
            Self { runs, guesses_legs: work.guesses_legs && board.cities().len() <= MAX_CITIES_GUESSED, ..work }
        }
    }
}
