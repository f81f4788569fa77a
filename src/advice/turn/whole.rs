//! The advice for a whole turn.

use super::choose::{Candidate, Chooser};
use super::effort::Effort;
use super::rails::Rails;
use super::situation::{Situation, SituationError};
use super::walk::Walk;
use super::{running, spending};
use crate::board::Demand;
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::Position;
use crate::play::{Action, Drawn, Turn};

/// How many runs are offered.
const RUNS_OFFERED: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TurnAdvice {
    /// The rest of this turn, up to its first delivery.
    pub actions: Vec<Action>,
    /// The best first. Each can be paid for as it goes.
    pub runs: Vec<Run>,
    /// The player needs no more runs, and at most has the winning network to finish.
    pub has_cash_to_win: bool,
}

/// Some pickups and deliveries, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub calls: Vec<RunCall>,
    /// In the order that the train needs it.
    pub track: Vec<Drawn>,
    pub track_cost: Money,
    pub fees: Money,
    /// About how much later the win comes by this run than by the best.
    pub turns_behind: f64,
    /// About when the win comes, from 1 for this turn.
    pub winning_turn: Option<f64>,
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

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TurnError {
    #[error(transparent)]
    Situation(#[from] SituationError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// What the position's player should do with the rest of this turn. It depends on the position alone.
pub fn advise_turn(position: &Position, effort: Effort, control: &Control) -> Result<TurnAdvice, TurnError> {
    let situation = &Situation::new(position)?;
    let rails = Rails::new(situation);
    let mut chooser = Chooser::new(situation, &rails, control);
    control.may_improve()?;
    let is_rich = chooser.outlook.is_won_with(situation.cash as f64, chooser.network_cost());
    if let Some(network) = chooser.network.as_ref().filter(|_| is_rich) {
        let actions = spending::for_network(situation, network).into_iter().collect();
        return Ok(TurnAdvice { actions: legal_part(situation, actions), runs: Vec::new(), has_cash_to_win: true });
    }
    let orders = chooser.orders(&situation.hand);
    let candidates = chooser.candidates(&orders, effort.runs_laid_out());
    let is_fresh = situation.game.players[situation.seat].turn.is_none();
    let may_discard = is_fresh && situation.waits == 0 && !situation.deck.is_empty() && !situation.hand.is_empty();
    let actions = match candidates.first() {
        None if may_discard => vec![Action::Discard],
        None => Vec::new(),
        Some(_) if may_discard && chooser.is_worth_discarding(&orders[0], effort.hands_sampled()) => {
            vec![Action::Discard]
        }
        Some(best) => follow(situation, &chooser, best),
    };
    // A search that was stopped finds nothing, which must not pass for an answer.
    control.may_improve()?;
    let runs = candidates.iter().take(RUNS_OFFERED).map(|run| Run::new(situation, run, &candidates[0])).collect();
    Ok(TurnAdvice { actions: legal_part(situation, actions), runs, has_cash_to_win: false })
}

fn follow(situation: &Situation, chooser: &Chooser, run: &Candidate) -> Vec<Action> {
    let mut walk = Walk::new(situation, &run.layout);
    walk.run();
    let mut actions = running::actions(situation, &run.layout.stages, walk.stage);
    if !matches!(actions.last(), Some(Action::Deliver { .. })) {
        actions.extend(spending::for_run(situation, &chooser.outlook, run, walk));
    }
    actions
}

/// The actions up to the first that the rules refuse. The search simplifies a few rare cases, and the rules do not.
fn legal_part(situation: &Situation, actions: Vec<Action>) -> Vec<Action> {
    let (mut game, mut turn) = (situation.game.clone(), Turn::new(situation.board.clone(), situation.seat));
    actions.into_iter().take_while(|action| turn.apply(&mut game, action).is_ok()).collect()
}

impl Run {
    fn new(situation: &Situation, candidate: &Candidate, best: &Candidate) -> Self {
        let (board, money) = (situation.board, |amount: i64| Money(amount.max(0) as u64));
        let calls = candidate.arrivals.iter().map(|arrival| {
            let want = arrival.call.want;
            let (load, to) = (situation.loads[want.load].name.clone(), board.cities()[want.city].name.clone());
            RunCall {
                city: arrival.call.city,
                demand: Demand { load, to, pays: money(want.pays) },
                is_delivery: arrival.call.is_delivery,
                turn: arrival.turn + 1,
                cash: situation.is_cash_counted.then(|| money(arrival.cash)),
            }
        });
        let sections = &candidate.layout.sections;
        Self {
            calls: calls.collect(),
            track: sections
                .iter()
                .map(|section| Drawn { from: board.point(section.from), to: board.point(section.to) })
                .collect(),
            track_cost: money(candidate.layout.cost(0..sections.len())),
            fees: money(candidate.arrivals.last().map_or(0, |last| last.fees)),
            turns_behind: candidate.turns_to_win - best.turns_to_win,
            winning_turn: Some(candidate.turns_to_win),
        }
    }
}
