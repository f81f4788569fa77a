//! What to buy this turn: the run's track, a better train, or the winning network.

use super::choose::Candidate;
use super::judgement::{GROWTH_PER_CAPACITY, NETWORK_LEAD_TURNS, UPGRADE_DELAY_TURNS, UPGRADE_RESERVE_IN_PAYOFFS};
use super::layout::Section;
use super::lines::Hop;
use super::network::Network;
use super::outlook::Outlook;
use super::situation::{Situation, amount};
use super::walk::Walk;
use crate::board::TrainKind;
use crate::play::{Action, Drawn};

/// `walk` has run as far as this turn allows.
pub(super) fn for_run(situation: &Situation, outlook: &Outlook, run: &Candidate, mut walk: Walk) -> Option<Action> {
    if let Some(train) = upgrade(situation, outlook, run, &walk) {
        return Some(Action::Upgrade { to: train.name.clone() });
    }
    let built = walk.build();
    let mut purse = Purse { cash: walk.cash, budget: walk.budget, starts: walk.starts, sections: Vec::new() };
    purse.sections.extend(&run.layout.sections[built]);
    if let Some(network) = run.network.as_ref().filter(|_| outlook.can_win()) {
        let rest = &run.layout.sections[walk.built..];
        let owed =
            rest.iter().map(|section| section.cost).sum::<i64>() + run.arrivals.last().map_or(0, |last| last.fees);
        let building_turns = (network.cost + owed) as f64 / situation.budget as f64;
        if run.turns_to_win < building_turns + NETWORK_LEAD_TURNS {
            purse.cash -= owed + if run.wins { 0 } else { (2.0 * outlook.payoff) as i64 };
            let spare = if run.wins { run.arrivals.last().map_or(0, |last| last.cash) } else { 0 };
            let is_late = run.arrivals.last().is_some_and(|last| last.turn <= 1);
            purse.build_network(situation, network, if is_late { spare } else { 0 });
        }
    }
    purse.into_action(situation)
}

/// For a player who has the money to win, and lacks only the network.
pub(super) fn for_network(situation: &Situation, network: &Network) -> Option<Action> {
    let starts = situation.board.rules().starts_per_turn().unwrap_or(u32::MAX);
    let mut purse = Purse { cash: situation.cash, budget: situation.budget, starts, sections: Vec::new() };
    purse.build_network(situation, network, situation.cash);
    purse.into_action(situation)
}

/// The train that repays its price best, if buying it now does not hold the run up.
fn upgrade<'a>(situation: &'a Situation, outlook: &Outlook, run: &Candidate, walk: &Walk) -> Option<&'a TrainKind> {
    let (rules, old) = (situation.board.rules(), &situation.train);
    let growth = |train: &TrainKind| {
        let by_loads = 1.0 + GROWTH_PER_CAPACITY * (f64::from(train.loads) / f64::from(old.loads) - 1.0);
        f64::from(train.speed) / f64::from(old.speed) * by_loads
    };
    let offered = rules.trains().iter().filter(|train| train.is_upgrade_from(old));
    let best = offered.max_by(|a, b| growth(a).total_cmp(&growth(b)))?;
    let turns_saved = run.turns_to_win * (1.0 - 1.0 / growth(best));
    let repays = turns_saved * outlook.rate > amount(rules.upgrade_price()) as f64;
    if !repays || run.wins || situation.waits > 0 || situation.deck.is_empty() {
        return None;
    }
    let arrivals = walk.clone().upgrading_to(best)?.finish()?;
    let (with, without) = (arrivals.last()?, run.arrivals.last()?);
    let leaves_enough = with.cash as f64 >= UPGRADE_RESERVE_IN_PAYOFFS * outlook.payoff;
    (leaves_enough && with.time <= without.time + UPGRADE_DELAY_TURNS).then_some(best)
}

/// A section of the winning network.
struct Unbuilt {
    cheap: Section,
    /// The same section drawn from its other end, if it can be.
    turned: Option<Section>,
    /// `cheap` is drawn from the end that its line comes to.
    is_drawn_back: bool,
}

impl Unbuilt {
    fn new(situation: &Situation, hop: &Hop) -> Option<Self> {
        let cheap = Section::of(hop)?;
        let price = situation.position.step(cheap.to, cheap.from).ok();
        let turned = price.map(|price| Section { from: cheap.to, to: cheap.from, cost: amount(price.total()) });
        Some(Self { cheap, turned, is_drawn_back: cheap.from == hop.to })
    }
}

/// What this turn has built, and may still.
struct Purse {
    cash: i64,
    budget: i64,
    starts: u32,
    sections: Vec<Section>,
}

impl Purse {
    /// Builds what it can of a network. Of `final_cash`, what the win does not need may pay to enter major cities,
    /// where no more sections may be drawn out of them this turn.
    fn build_network(&mut self, situation: &Situation, network: &Network, final_cash: i64) {
        let (position, board) = (situation.position, situation.board);
        let mut surplus = final_cash - network.cost - amount(board.rules().cash_to_win());
        let mut reached = position.starts().to_vec();
        self.sections.iter().for_each(|section| reached[section.to] = true);
        let mut left: Vec<_> = network.sections.iter().filter_map(|hop| Unbuilt::new(situation, hop)).collect();
        loop {
            let is_start = |section: &Section| u32::from(board.major_at(section.from).is_some());
            let can_draw = |section: &Section| {
                reached[section.from] && is_start(section) <= self.starts && section.cost <= self.cash.min(self.budget)
            };
            // A line that can only begin in a major city has the first claim on the turn's sections out of them.
            let claims: u32 = left.iter().filter(|next| !next.is_drawn_back).map(|next| is_start(&next.cheap)).sum();
            let way_to_draw = |next: &Unbuilt| {
                let dear = next.turned.filter(|turned| turned.cost - next.cheap.cost <= surplus.max(0));
                let ways = if next.is_drawn_back && is_start(&next.cheap) > 0 && claims >= self.starts {
                    [dear, Some(next.cheap)]
                } else {
                    [Some(next.cheap), dear]
                };
                ways.into_iter().flatten().find(can_draw)
            };
            let next = left.iter().enumerate().find_map(|(index, next)| Some((index, way_to_draw(next)?)));
            let Some((index, section)) = next else { return };
            surplus -= section.cost - left.remove(index).cheap.cost;
            self.starts -= is_start(&section);
            self.cash -= section.cost;
            self.budget -= section.cost;
            self.sections.push(section);
            position.piece(&[section.to]).into_iter().for_each(|post| reached[post] = true);
        }
    }

    fn into_action(self, situation: &Situation) -> Option<Action> {
        let board = situation.board;
        let drawn = |section: &Section| Drawn { from: board.point(section.from), to: board.point(section.to) };
        (!self.sections.is_empty()).then(|| Action::Build { sections: self.sections.iter().map(drawn).collect() })
    }
}
