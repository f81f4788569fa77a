//! The orders in which a hand's demands could be picked up and delivered, ranked by rough legs.
//!
//! Orders grow a call at a time. Of each length, only the most promising are kept.

use super::judgement::DEBT_IN_PAYOFFS;
use super::legs::Legs;
use super::outlook::Outlook;
use super::prospect::Prospect;
use super::situation::{Situation, Want};
use super::tally::Tally;
use crate::game::MAX_CARDS;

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
    pub after_opening: Tally,
}

impl Order {
    pub fn opening(&self) -> &[Call] {
        opening(&self.calls)
    }
}

/// The *opening* of a run is its calls up to the first delivery. After that, a new card may change everything.
pub(super) fn opening(calls: &[Call]) -> &[Call] {
    calls.split_inclusive(|call| call.is_delivery).next().unwrap_or_default()
}

/// How far one card has been served. The numbers are of its demands.
#[derive(Clone, Copy, PartialEq)]
enum Served {
    Not,
    Carrying(u8),
    Delivered(u8),
}

/// An order so far.
#[derive(Clone, Copy)]
struct Partial {
    served: [Served; MAX_CARDS],
    last: Option<LastCall>,
    tally: Tally,
    track: f64,
    /// The turns to win if it takes on nothing more. With loads still to deliver, that is a guess.
    turns_to_win: f64,
}

#[derive(Clone, Copy)]
struct LastCall {
    city: usize,
    card: usize,
    /// The index of the order before this call.
    before: usize,
}

/// What every search of one position shares.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    pub situation: &'a Situation<'a>,
    pub outlook: &'a Outlook,
    pub legs: &'a Legs,
}

pub(super) struct OrderSearch<'a> {
    survey: Survey<'a>,
    prospect: &'a Prospect<'a>,
    /// For each city that the hand names, what track to it would save on the winning network.
    network_savings: Vec<f64>,
    partials: Vec<Partial>,
    /// The indices of the orders with nothing left to deliver.
    finished: Vec<usize>,
}

impl<'a> OrderSearch<'a> {
    /// Keeps `width` orders of each length.
    pub fn new(survey: Survey<'a>, prospect: &'a Prospect, width: usize) -> Self {
        let network_savings = network_savings(survey, prospect);
        let mut search = Self { survey, prospect, network_savings, partials: Vec::new(), finished: Vec::new() };
        search.add_outsets();
        let (mut layer, mut longer) = (0..search.partials.len(), Vec::new());
        while !layer.is_empty() {
            for index in layer.clone() {
                search.extend(index, &mut longer);
            }
            if longer.len() > width {
                longer.select_nth_unstable_by(width, |a, b| a.turns_to_win.total_cmp(&b.turns_to_win));
            }
            search.partials.extend(longer.drain(..).take(width));
            layer = layer.end..search.partials.len();
        }
        search
    }

    pub fn best(&self) -> Option<Order> {
        let turns = |index: usize| self.partials[index].turns_to_win;
        let best = self.finished.iter().copied().min_by(|&a, &b| turns(a).total_cmp(&turns(b)));
        best.map(|index| self.order(index))
    }

    /// The best first.
    pub fn all(mut self) -> impl Iterator<Item = Order> {
        let mut finished = std::mem::take(&mut self.finished);
        finished.sort_by(|&a, &b| self.partials[a].turns_to_win.total_cmp(&self.partials[b].turns_to_win));
        finished.into_iter().map(move |index| self.order(index))
    }

    fn order(&self, index: usize) -> Order {
        let (mut calls, mut after_opening) = (Vec::new(), self.prospect.tally);
        for (partial, LastCall { city, card, .. }) in self.calls_back(index) {
            let (demand, is_delivery) = match partial.served[card] {
                Served::Delivered(demand) => (demand, true),
                Served::Carrying(demand) => (demand, false),
                Served::Not => continue,
            };
            calls.push(Call { city, card, want: self.prospect.hand[card][usize::from(demand)], is_delivery });
            if is_delivery {
                after_opening = partial.tally;
            }
        }
        calls.reverse();
        Order { calls, turns_to_win: self.partials[index].turns_to_win, after_opening }
    }

    fn calls_back(&self, index: usize) -> impl Iterator<Item = (&Partial, LastCall)> {
        let with_call = |index: usize| Some((&self.partials[index], self.partials[index].last?));
        std::iter::successors(with_call(index), move |(_, last)| with_call(last.before))
    }

    /// Each way to set the loads that are aboard against demands.
    fn add_outsets(&mut self) {
        let Prospect { hand, aboard, tally, .. } = self.prospect;
        let served = [Served::Not; MAX_CARDS];
        self.partials.push(Partial { served, last: None, tally: *tally, track: 0.0, turns_to_win: 0.0 });
        for (card, wants) in hand.iter().enumerate() {
            for index in 0..self.partials.len() {
                for (demand, want) in wants.iter().enumerate() {
                    let mut outset = self.partials[index];
                    outset.served[card] = Served::Carrying(demand as u8);
                    let is_same = |&load: &usize| load == want.load;
                    let carried = self.carried(&outset).map(|want| want.load).filter(is_same).count();
                    if carried <= aboard.iter().copied().filter(is_same).count() {
                        self.partials.push(outset);
                    }
                }
            }
        }
    }

    #[inline]
    fn carried(&self, partial: &Partial) -> impl Iterator<Item = &Want> {
        self.prospect.hand.iter().zip(partial.served).filter_map(|(wants, served)| match served {
            Served::Carrying(demand) => Some(&wants[usize::from(demand)]),
            _ => None,
        })
    }

    /// Adds each order that is one call longer to `longer`.
    fn extend(&mut self, index: usize, longer: &mut Vec<Partial>) {
        let (situation, partial) = (self.survey.situation, self.partials[index]);
        let carried = self.carried(&partial).count();
        if carried == 0 && partial.last.is_some() {
            self.finished.push(index);
            if self.survey.outlook.is_won(&partial.tally) {
                return;
            }
        }
        for (card, wants) in self.prospect.hand.iter().enumerate() {
            match partial.served[card] {
                Served::Carrying(demand) => {
                    let city = wants[usize::from(demand)].city;
                    longer.extend(self.after(index, city, card, Served::Delivered(demand)));
                }
                Served::Not if carried < situation.train.loads as usize => {
                    for (demand, want) in
                        wants.iter().enumerate().filter(|(_, want)| self.may_fetch(&partial, want.load))
                    {
                        for &city in &situation.loads[want.load].suppliers {
                            longer.extend(self.after(index, city, card, Served::Carrying(demand as u8)));
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether a chip of the load is left, and the train does not have one to spare.
    fn may_fetch(&self, partial: &Partial, load: usize) -> bool {
        let carried = self.carried(partial).filter(|want| want.load == load).count();
        let aboard = self.prospect.aboard.iter().filter(|&&other| other == load).count();
        let has_delivered = partial.served.iter().any(|served| matches!(served, Served::Delivered(_)));
        let chips = self.survey.situation.loads[load].chips;
        carried < chips.saturating_add(aboard) && (carried >= aboard || has_delivered)
    }

    /// The order with this index, with one more call.
    fn after(&self, index: usize, city: usize, card: usize, served: Served) -> Option<Partial> {
        let (Survey { situation, outlook, legs }, prospect) = (self.survey, self.prospect);
        let mut next = self.partials[index];
        let is_pickup = |served| matches!(served, Served::Carrying(_));
        // Calls at one city are tried in one order only: deliveries first, and then by card.
        if let Some(last) = next.last.filter(|last| last.city == city && last.card != card)
            && (is_pickup(served), card) < (is_pickup(next.served[last.card]), last.card)
        {
            return None;
        }
        let from = next.last.map(|last| last.city).or(prospect.city);
        let leg = legs.between(from, city)?;
        let mut track = leg.track;
        if track > 0.0 {
            let visited = self.calls_back(index).map(|(_, last)| legs.cost(last.city, city));
            track = track.min(visited.fold(prospect.spurs[city], f64::min) + leg.shortcut);
        }
        next.track += track;
        // The train waits for track that takes longer to build than to run. Opening turns are gone in any case.
        let built_by = prospect.tally.turns + next.track / situation.budget as f64 - prospect.waits as f64;
        let turns = (next.tally.turns + leg.turns).max(built_by);
        next.tally.travel(&outlook.worth, turns, track, leg.fees, self.network_savings[city]);
        if next.tally.cash < -DEBT_IN_PAYOFFS * outlook.worth.payoff {
            return None;
        }
        if let Served::Delivered(demand) = served {
            next.tally.deliver(&outlook.worth, prospect.hand[card][usize::from(demand)].pays);
        }
        next.served[card] = served;
        next.last = Some(LastCall { city, card, before: index });
        next.turns_to_win = self.turns_with_loads_delivered(&next, city)?;
        Some(next)
    }

    /// Takes the train to the furthest place that its loads are for, and the others as on the way.
    fn turns_with_loads_delivered(&self, partial: &Partial, city: usize) -> Option<f64> {
        let Survey { outlook, legs, .. } = self.survey;
        let (mut tally, mut end) = (partial.tally, city);
        let (mut turns, mut track, mut fees, mut pays) = (0.0, 0.0, 0.0, 0);
        for want in self.carried(partial) {
            let leg = legs.between(Some(city), want.city)?;
            if leg.turns >= turns {
                (turns, fees, end) = (leg.turns, leg.fees, want.city);
            }
            track += leg.track.min(self.prospect.spurs[want.city] + leg.shortcut);
            pays += want.pays;
        }
        if pays > 0 {
            tally.travel(&outlook.worth, tally.turns + turns, track, fees, self.network_savings[end]);
            tally.deliver(&outlook.worth, pays);
        }
        Some(outlook.turns_to_win(&tally, Some(end)))
    }
}

fn network_savings(Survey { situation, outlook, legs }: Survey, prospect: &Prospect) -> Vec<f64> {
    let mut savings = vec![0.0; prospect.spurs.len()];
    if prospect.tally.network <= 0.0 {
        return savings;
    }
    for &major in situation.majors.iter().filter(|&&major| prospect.spurs[major] > 0.0) {
        // A major city that is dearer than any in the network could take the place of the dearest.
        let worth = prospect.spurs[major].min(outlook.dearest_major);
        for city in situation.cities_named_by(&prospect.hand) {
            let saving = legs.between(Some(city), major).map_or(0.0, |leg| worth - leg.track - leg.fees);
            savings[city] = saving.max(savings[city]);
        }
    }
    savings
}
