//! Looking past the hand: playing on from each choice with cards drawn from the deck.
//!
//! Every choice is tried on the same futures, so that luck mostly cancels.

use itertools::Itertools;

use super::effort::Work;
use super::futures::Futures;
use super::judgement::{DISCARD_TURNS, PLAYED_TURN_WEIGHT};
use super::legs::Legs;
use super::orders::{Order, OrderSearch, Survey};
use super::prospect::Prospect;
use crate::control::{Control, Stopped};

/// Choices are compared each time that they have been tried on this many more futures.
const BATCH: usize = 12;
/// A choice is given up once it is behind by this many standard errors.
const CLEARLY_BEHIND: f64 = 2.5;

pub(super) struct Lookahead<'a> {
    pub survey: Survey<'a>,
    pub futures: &'a Futures<'a>,
    pub work: Work,
    /// The turns that a new hand saves on average, against having nothing to run.
    pub new_hand_saves: f64,
}

/// A position to play on from.
pub(super) struct Choice<'a> {
    pub prospect: Prospect<'a>,
    /// How many deliveries are played. All choices come to the same number since now.
    pub deliveries: usize,
    /// What is known beforehand of the error in its rough figures, in turns.
    pub correction: f64,
}

impl<'a> Lookahead<'a> {
    /// The turns to win by each choice. Those that fall clearly behind are tried on fewer futures.
    pub fn compare(&self, choices: &[Choice<'a>], control: &Control) -> Result<Vec<f64>, Stopped> {
        let mut results = vec![Vec::new(); choices.len()];
        let (mut alive, mut leader) = ((0..choices.len()).collect_vec(), 0);
        for batch in &(0..self.work.futures).chunks(BATCH) {
            control.may_improve()?;
            for future in batch {
                for &index in &alive {
                    results[index].push(self.play(&choices[index], future) + choices[index].correction);
                }
            }
            let total = |index: usize| results[index].iter().sum::<f64>();
            leader = alive.iter().copied().min_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or(leader);
            alive.retain(|&index| index == leader || !Gap::new(&results[index], &results[leader]).is_clear());
            if alive.len() == 1 {
                break;
            }
        }
        let best = results[leader].iter().sum::<f64>() / results[leader].len() as f64;
        let turns = |index: usize| {
            let least_gap = if index == leader { 0.0 } else { 0.01 };
            best + Gap::new(&results[index], &results[leader]).mean.max(least_gap)
        };
        Ok((0..choices.len()).map(turns).collect())
    }

    /// The turns to win in one future, for a player who takes the best rough order each time.
    fn play(&self, choice: &Choice<'a>, future: usize) -> f64 {
        let Survey { situation, outlook, legs } = self.survey;
        let (mut prospect, mut deliveries) = (choice.prospect.clone(), choice.deliveries);
        let (mut draws, mut has_discarded) = (self.futures.draws(future), false);
        loop {
            let (played, as_it_stands) = (prospect.tally.turns, outlook.turns_to_win(&prospect.tally, prospect.city));
            if outlook.is_won(&prospect.tally) {
                return as_it_stands;
            }
            prospect.hand.extend(draws.by_ref().take(situation.hand.len() - prospect.hand.len()));
            let by_discard = (as_it_stands - self.new_hand_saves).max(played + 1.0) + DISCARD_TURNS;
            let best = OrderSearch::new(self.survey, &prospect, self.work.orders_in_future).best();
            let best = best.filter(|order| order.turns_to_win < by_discard);
            if deliveries == 0 || best.is_none() && has_discarded {
                let turns = best.map_or(by_discard, |order| order.turns_to_win);
                // Near the end there is no time left for a later card to make up.
                let share_left = 1.0 - played / as_it_stands.max(1.0);
                return turns + (PLAYED_TURN_WEIGHT - 1.0) * played * share_left;
            }
            has_discarded = best.is_none();
            if let Some(order) = best {
                follow(&mut prospect, &order, legs, situation.train.loads as usize);
                deliveries -= 1;
            } else {
                prospect.hand.clear();
                prospect.tally.wait(&outlook.worth, 1.0);
            }
        }
    }
}

/// Follows an order up to its first delivery, whose card leaves the hand.
fn follow(prospect: &mut Prospect, order: &Order, legs: &Legs, room: usize) {
    for call in order.opening() {
        for (city, spur) in prospect.spurs.iter_mut().enumerate() {
            *spur = spur.min(legs.cost(call.city, city));
        }
        prospect.city = Some(call.city);
        if call.is_delivery {
            prospect.hand.remove(call.card);
            prospect.aboard.iter().position(|&load| load == call.want.load).map(|index| prospect.aboard.remove(index));
        } else {
            prospect.aboard.push(call.want.load);
        }
        if prospect.aboard.len() > room {
            let is_spare = |&load: &usize| order.calls.iter().all(|call| call.want.load != load);
            prospect.aboard.remove(prospect.aboard.iter().position(is_spare).unwrap_or(0));
        }
    }
    prospect.waits = 0;
    prospect.tally = order.after_opening.with_new_card();
}

/// How far one choice is behind another, on the futures that both were tried on.
struct Gap {
    mean: f64,
    standard_error: f64,
}

impl Gap {
    fn new(results: &[f64], leader: &[f64]) -> Self {
        let gaps = results.iter().zip(leader).map(|(result, leader)| result - leader).collect_vec();
        let count = gaps.len() as f64;
        let mean = gaps.iter().sum::<f64>() / count;
        let variance = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        Self { mean, standard_error: (variance / count).sqrt() }
    }

    fn is_clear(&self) -> bool {
        self.mean >= CLEARLY_BEHIND * self.standard_error
    }
}
