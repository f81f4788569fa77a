//! A run as it is offered to the player.

use super::candidate::Candidate;
use super::layout::{Layout, StageKind};
use super::outlook::Outlook;
use super::situation::{Situation, money};
use super::walk::{Arrival, Upgrade};
use crate::board::{Board, Demand};
use crate::game::{CallKind, ChosenCall};
use crate::grid::{Drawn, Point};
use crate::money::Money;

/// Some pickups and deliveries, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub calls: Vec<RunCall>,
    /// The mileposts that the train passes, from where it stands or starts.
    pub line: Vec<Point>,
    /// In the order that the train needs it.
    pub track: Vec<RunSection>,
    pub fees: Money,
    pub upgrade: Option<RunUpgrade>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunCall {
    /// An index into the board's cities.
    pub city: usize,
    pub demand: Demand,
    pub is_delivery: bool,
    /// This turn is 1.
    pub turn: usize,
    /// After the call, if cash is counted.
    pub cash: Option<Money>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunSection {
    pub drawn: Drawn,
    pub cost: Money,
    /// The index of the first call that needs it.
    pub for_call: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunUpgrade {
    pub train: String,
    /// This turn is 1.
    pub turn: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RankedRun {
    pub run: Run,
    /// About how much later the win comes by this run than by the best.
    pub turns_behind: f64,
    /// About when the win comes, from 1 for this turn. It is known only with counted cash, and a deck or a winning run.
    pub winning_turn: Option<f64>,
    /// Its last delivery brings the cash to win.
    pub wins: bool,
    /// What its track takes off the cost of the winning network.
    pub network_saving: Money,
}

/// The plainest way in which one run is ahead of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Wins,
    WinsSooner,
    EarnsFaster,
    BuildsNetwork,
    NewCardSooner,
    BetterPlaced,
}

impl Run {
    pub(super) fn new(situation: &Situation, layout: &Layout, arrivals: &[Arrival], upgrade: Option<Upgrade>) -> Self {
        let board = situation.board;
        let call = |arrival: &Arrival| {
            let want = arrival.call.want;
            let (load, to) = (situation.loads[want.load].name.clone(), board.cities()[want.city].name.clone());
            RunCall {
                city: arrival.call.city,
                demand: Demand { load, to, pays: money(want.pays) },
                is_delivery: arrival.call.is_delivery,
                turn: arrival.turn + 1,
                cash: situation.is_cash_counted.then(|| money(arrival.cash)),
            }
        };
        let entered = layout.stages.iter().filter_map(|stage| match stage.what {
            StageKind::Start(post) => Some(post),
            StageKind::Move(hop) => Some(hop.to),
            StageKind::Call(_) => None,
        });
        let track = layout.sections.iter().enumerate().map(|(index, section)| RunSection {
            drawn: section.drawn(board),
            cost: money(section.cost),
            for_call: arrivals.partition_point(|arrival| layout.stages[arrival.stage].needs <= index),
        });
        Self {
            calls: arrivals.iter().map(call).collect(),
            line: situation.at.into_iter().chain(entered).map(|post| board.point(post)).collect(),
            track: track.collect(),
            fees: money(arrivals.last().map_or(0, |last| last.fees)),
            upgrade: upgrade.map(|upgrade| RunUpgrade { train: upgrade.train.name.clone(), turn: upgrade.turn + 1 }),
        }
    }

    pub fn deliveries(&self) -> impl Iterator<Item = &RunCall> {
        self.calls.iter().filter(|call| call.is_delivery)
    }

    /// As a player saves it, to follow it.
    pub fn as_choice(&self, board: &Board) -> Vec<ChosenCall> {
        let call = |call: &RunCall| ChosenCall {
            kind: if call.is_delivery { CallKind::Deliver } else { CallKind::PickUp },
            load: call.demand.load.clone(),
            at: board.cities()[call.city].name.clone(),
        };
        self.calls.iter().map(call).collect()
    }

    pub fn pays(&self) -> Money {
        self.deliveries().map(|call| call.demand.pays).sum()
    }

    pub fn track_cost(&self) -> Money {
        self.track.iter().map(|section| section.cost).sum()
    }

    /// What it pays, less its track and fees.
    pub fn net(&self) -> i64 {
        self.pays().minus(self.track_cost() + self.fees)
    }

    pub fn mileposts(&self) -> usize {
        self.line.len().saturating_sub(1)
    }

    pub fn first_delivery_turn(&self) -> usize {
        self.deliveries().next().map_or(0, |call| call.turn)
    }

    /// The turn of its last delivery, from 1 for this one.
    pub fn turns(&self) -> usize {
        self.calls.last().map_or(0, |call| call.turn)
    }
}

impl RankedRun {
    /// `network_cost` is what the winning network lacks now.
    pub(super) fn new(
        situation: &Situation,
        outlook: &Outlook,
        network_cost: i64,
        run: &Candidate,
        best: &Candidate,
    ) -> Self {
        let turns_of = |run: &Candidate| outlook.forecast(situation, run.turns_to_win);
        let winning_turn = match run.winning_turn {
            Some(turn) => Some(turn as f64 + 1.0),
            None => {
                let earliest = run.arrivals.last().map_or(0, |last| last.turn) + 2;
                outlook.turn_of_win(situation, run.turns_to_win).map(|turn| turn.max(earliest as f64))
            }
        };
        let left = run.network.as_ref().map_or(network_cost, |network| network.cost);
        Self {
            run: Run::new(situation, &run.layout, &run.arrivals, run.upgrade),
            turns_behind: turns_of(run) - turns_of(best),
            winning_turn,
            wins: run.winning_turn.is_some(),
            network_saving: money(network_cost - left),
        }
    }

    /// Why this run is ranked above `other`.
    pub fn reason_over(&self, other: &Self) -> Reason {
        let net_per_turn = |run: &Run| run.net() as f64 / run.turns() as f64;
        if self.wins && other.wins {
            Reason::WinsSooner
        } else if self.wins {
            Reason::Wins
        } else if net_per_turn(&self.run) > net_per_turn(&other.run).max(0.0) {
            Reason::EarnsFaster
        } else if self.network_saving > other.network_saving {
            Reason::BuildsNetwork
        } else if self.run.first_delivery_turn() < other.run.first_delivery_turn() {
            Reason::NewCardSooner
        } else {
            Reason::BetterPlaced
        }
    }
}
