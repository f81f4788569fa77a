//! Choosing a run: rank the orders roughly, work the best few out exactly, and try those on cards to come.

use super::candidate::{Candidate, Surveyor};
use super::effort::Work;
use super::futures::Futures;
use super::judgement::{CONTENDER_TURNS, DISCARD_MARGIN_TURNS, DISCARD_TURNS, EXACT_SHARE, GUESS_ERROR_TURNS};
use super::legs::Legs;
use super::lookahead::{Choice, Lookahead};
use super::orders::{Order, OrderSearch, Survey, opening};
use super::own_choice;
use super::prospect::Prospect;
use super::situation::Want;
use crate::advice::line::Weights;
use crate::control::Control;

/// What is near a supplier is one part in this many of the board, and on a small board all of it.
const NEAR_PARTS: usize = 7;
const LEAST_NEAR_POSTS: usize = 300;

pub(super) struct Chooser<'a> {
    pub surveyor: Surveyor<'a>,
    pub legs: Legs,
    work: Work,
    control: &'a Control,
}

pub(super) struct Chosen<'a> {
    /// The best first.
    pub runs: Vec<Candidate<'a>>,
    /// The turns to win by a discard at the next chance, if one was worth weighing.
    pub by_discard: Option<f64>,
}

impl<'a> Chooser<'a> {
    pub fn new(mut surveyor: Surveyor<'a>, work: Work, control: &'a Control) -> Self {
        let Surveyor { situation, finder, nothing, outlook, .. } = &mut surveyor;
        let legs = Legs::new(situation, finder, nothing, outlook.weights);
        Self { surveyor, legs, work, control }
    }

    /// Finds the rough legs from each city that some cards name.
    fn prepare(&mut self, cards: &[&[Want]]) {
        let Surveyor { situation, finder, nothing, .. } = &mut self.surveyor;
        for city in situation.cities_named_by(cards) {
            self.legs.prepare(situation, finder, nothing, city, usize::MAX);
        }
    }

    /// Gives every city its rough legs, with few searches.
    fn prepare_by_guessing(&mut self, hand: &[&[Want]]) {
        let Surveyor { situation, finder, nothing, outlook, .. } = &mut self.surveyor;
        for want in hand.iter().copied().flatten() {
            self.legs.prepare(situation, finder, nothing, want.city, usize::MAX);
        }
        let near = (situation.board.post_count() / NEAR_PARTS).max(LEAST_NEAR_POSTS);
        for city in situation.cities_named_by(hand) {
            self.legs.prepare(situation, finder, nothing, city, near);
        }
        self.legs.guess_the_rest(&outlook.worth);
    }

    pub fn now(&self) -> Prospect<'a> {
        Prospect::now(self.surveyor.situation, &self.legs, self.surveyor.tally_now())
    }

    pub fn survey(&self) -> Survey<'_> {
        Survey { situation: self.surveyor.situation, outlook: &self.surveyor.outlook, legs: &self.legs }
    }

    /// If the control stops it, this is the best found so far.
    pub fn choose(&mut self) -> Chosen<'a> {
        let mut orders = self.orders();
        let mut runs = self.candidates(&orders);
        if runs.is_empty() && self.surveyor.finder.rails.has_rented() {
            // The usual legs shun fees, but a player who cannot pay for track may still pay for a ride.
            let Surveyor { situation, finder, nothing, .. } = &mut self.surveyor;
            self.legs = Legs::new(situation, finder, nothing, Weights::THRIFTY);
            orders = self.orders();
            runs = self.candidates(&orders);
        }
        let (situation, now) = (self.surveyor.situation, self.now());
        let mut chosen = Chosen { runs, by_discard: None };
        let (outlook, can_draw) = (&self.surveyor.outlook, !situation.deck.is_empty() && self.work.hands > 0);
        let Some(best) = chosen.runs.first().map(|run| run.turns_to_win) else { return chosen };
        if !can_draw || outlook.is_won(&now.tally) {
            return chosen;
        }
        let idle = outlook.turns_to_win(&now.tally, None);
        let is_poor =
            situation.waits == 0 && (idle - best) * outlook.worth.turn < self.work.good_hand * outlook.worth.payoff;
        let contenders = chosen.runs.partition_point(|run| run.turns_to_win < best + CONTENDER_TURNS);
        let looks_ahead = self.work.futures > 0 && (contenders > 1 || is_poor);
        if !is_poor && !looks_ahead {
            return chosen;
        }
        let futures = Futures::new(situation);
        let with_new_hand = self.turns_with_new_hand(&futures, idle);
        if is_poor {
            // The new hands are judged roughly, and so are likely to be out by some of what this one is.
            let rough_error = EXACT_SHARE * (best - orders[0].turns_to_win);
            let waiting = situation.turns_to_discard() - 1.0;
            let guess_error = if self.work.guesses_legs { GUESS_ERROR_TURNS } else { 0.0 };
            chosen.by_discard = Some(with_new_hand + rough_error - guess_error + waiting + DISCARD_TURNS);
        }
        if looks_ahead {
            self.look_ahead(&mut chosen, contenders, &futures, idle - with_new_hand);
        }
        chosen
    }

    /// The index among `runs` of the run that the player has chosen, which is added if need be. `None` if it cannot be
    /// made or paid for.
    pub fn find_own_choice(&mut self, runs: &mut Vec<Candidate<'a>>) -> Option<usize> {
        let situation = self.surveyor.situation;
        let calls = own_choice::calls(situation, &situation.game.players[situation.seat].run)?;
        if let Some(index) = runs.iter().position(|run| run.calls == calls) {
            return Some(index);
        }
        let run = self.surveyor.candidate(&calls)?;
        let index = runs.partition_point(|other| other.turns_to_win <= run.turns_to_win);
        runs.insert(index, run);
        Some(index)
    }

    /// The hand's orders, the best first.
    fn orders(&mut self) -> Vec<Order> {
        let now = self.now();
        if self.work.guesses_legs {
            self.prepare_by_guessing(&now.hand)
        } else {
            self.prepare(&now.hand)
        }
        OrderSearch::new(self.survey(), &now, self.work.orders).all().collect()
    }

    /// The first few orders that can be paid for, by their exact worth. No two have the same opening.
    fn candidates(&mut self, orders: &[Order]) -> Vec<Candidate<'a>> {
        let (mut found, mut failures) = (Vec::<Candidate>::new(), 0);
        for order in orders {
            // A short order is likelier to be within the cash, so those are tried even if the others have failed.
            let is_hopeless = failures >= 2 * self.work.runs && order.calls.len() > 2;
            let is_same = |run: &Candidate| {
                let (a, b) = (opening(&run.calls), order.opening());
                a.last() == b.last() && a.len() == b.len() && a.iter().all(|call| b.contains(call))
            };
            if is_hopeless || found.iter().any(is_same) {
                continue;
            }
            match self.surveyor.candidate(&order.calls) {
                Some(run) => found.push(run),
                None => failures += 1,
            }
            if found.len() == self.work.runs {
                break;
            }
        }
        found.sort_by(|a, b| a.turns_to_win.total_cmp(&b.turns_to_win));
        found
    }

    /// The turns to win with a new hand, on average, if it took no time to get one.
    fn turns_with_new_hand(&mut self, futures: &Futures<'a>, idle: f64) -> f64 {
        let (mut prospect, mut total) = (self.now(), 0.0);
        for future in 0..self.work.hands {
            prospect.hand = futures.draws(future).take(prospect.hand.len()).collect();
            self.prepare(&prospect.hand);
            let best = OrderSearch::new(self.survey(), &prospect, self.work.orders_in_future).best();
            total += best.map_or(idle + 1.0, |order| order.turns_to_win);
        }
        total / self.work.hands as f64
    }

    /// Measures the first `contenders` runs again, and the discard, by playing on from each.
    fn look_ahead(
        &mut self,
        chosen: &mut Chosen<'a>,
        contenders: usize,
        futures: &Futures<'a>,
        new_hand_saves: f64,
    ) -> Option<()> {
        let (situation, work) = (self.surveyor.situation, self.work);
        self.prepare(&situation.unseen_cards());
        let mut choices: Vec<_> =
            chosen.runs[..contenders].iter().map(|run| self.choice_of(run)).collect::<Option<_>>()?;
        if chosen.by_discard.is_some() {
            let mut prospect = Prospect { hand: Vec::new(), ..self.now() };
            prospect.tally.wait(&self.surveyor.outlook.worth, situation.turns_to_discard());
            choices.push(Choice { prospect, deliveries: work.deliveries + 1, correction: DISCARD_MARGIN_TURNS });
        }
        let lookahead = Lookahead { survey: self.survey(), futures, work, new_hand_saves };
        let turns = lookahead.compare(&choices, self.control).ok()?;
        // Playing on says how the choices differ. The level stays that of the exact figures.
        let shift = chosen.runs[0].turns_to_win - turns[..contenders].iter().copied().fold(f64::INFINITY, f64::min);
        for (run, turns) in chosen.runs[..contenders].iter_mut().zip(&turns) {
            run.turns_to_win = turns + shift;
        }
        chosen.by_discard = turns.get(contenders).map(|turns| turns + shift);
        chosen.runs.sort_by(|a, b| a.turns_to_win.total_cmp(&b.turns_to_win));
        Some(())
    }

    /// The position after a run's first delivery. The rest of the run is known both exactly and roughly, and that
    /// shows how far the rough figures are out.
    fn choice_of(&mut self, run: &Candidate) -> Option<Choice<'a>> {
        let mut prospect = self.surveyor.after_opening(run, &self.legs.spurs)?;
        let outlook = &self.surveyor.outlook;
        let by_stopping = outlook.turns_to_win(&prospect.tally, prospect.city);
        let correction = if outlook.is_won(&prospect.tally) {
            run.turns_to_win - by_stopping
        } else {
            let rest = OrderSearch::new(self.survey(), &prospect, self.work.orders_in_future).best();
            EXACT_SHARE * (run.turns_to_win - rest.map_or(by_stopping, |rest| rest.turns_to_win.min(by_stopping)))
        };
        prospect.tally = prospect.tally.with_new_card();
        Some(Choice { prospect, deliveries: self.work.deliveries, correction })
    }
}
