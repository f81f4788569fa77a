//! The advice for a whole turn.

use super::candidate::{Candidate, Surveyor};
use super::choose::{Chooser, Chosen};
use super::effort::{Effort, Work};
use super::lines::LineFinder;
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
    let rails = Rails::new(position, situation.game, situation.seat, &situation.train);
    let surveyor = Surveyor::new(situation, LineFinder::new(position, &rails, control));
    control.may_improve()?;
    if let Some(network) = surveyor.network.as_ref().filter(|_| surveyor.outlook.is_won(&surveyor.tally_now())) {
        let actions = spending::for_network(situation, network).into_iter().collect();
        return Ok(TurnAdvice { actions: legal_part(situation, actions), runs: Vec::new(), has_cash_to_win: true });
    }
    let mut chooser = Chooser::new(surveyor, Work::new(effort, situation.board), control);
    let Chosen { runs, by_discard } = chooser.choose();
    let may_discard =
        situation.is_fresh() && situation.waits == 0 && !situation.deck.is_empty() && !situation.hand.is_empty();
    let wants_discard = runs.first().is_none_or(|best| by_discard.is_some_and(|turns| turns < best.turns_to_win));
    let actions = match runs.first() {
        _ if wants_discard && may_discard => vec![Action::Discard],
        None => Vec::new(),
        Some(best) => follow(situation, &chooser, best, wants_discard),
    };
    // A search that was stopped finds nothing, which must not pass for an answer.
    control.may_improve()?;
    let runs = runs.iter().take(RUNS_OFFERED).map(|run| Run::new(situation, run, &runs[0])).collect();
    Ok(TurnAdvice { actions: legal_part(situation, actions), runs, has_cash_to_win: false })
}

/// With a discard due next turn, the train goes on only as far as it can for nothing, and no track is bought.
fn follow(situation: &Situation, chooser: &Chooser, run: &Candidate, is_discard_due: bool) -> Vec<Action> {
    let mut walk = Walk::new(situation, &run.layout, run.upgrade);
    walk.run();
    let stages = if is_discard_due { walk.stage.min(run.layout.stages_without_fee()) } else { walk.stage };
    let mut actions =
        running::follow(situation, &chooser.surveyor.outlook, &chooser.legs.spurs, &run.layout.stages, stages).actions;
    if !is_discard_due && !matches!(actions.last(), Some(Action::Deliver { .. })) {
        actions.extend(spending::for_run(situation, &chooser.surveyor.outlook, run, walk));
    }
    actions
}

/// The rules have the last word: a player is never told to break one, even if the adviser has a bug.
fn legal_part(situation: &Situation, actions: Vec<Action>) -> Vec<Action> {
    let (mut game, mut turn) = (situation.game.clone(), Turn::new(situation.board.clone(), situation.seat));
    let is_legal = |action: &Action| {
        let result = turn.apply(&mut game, action);
        debug_assert!(result.is_ok(), "the advice to {action:?} is refused: {result:?}");
        result.is_ok()
    };
    actions.into_iter().take_while(is_legal).collect()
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
            track: sections.iter().map(|section| section.drawn(board)).collect(),
            track_cost: money(candidate.layout.cost(0..sections.len())),
            fees: money(candidate.arrivals.last().map_or(0, |last| last.fees)),
            turns_behind: candidate.turns_to_win - best.turns_to_win,
            winning_turn: Some(candidate.turns_to_win),
        }
    }
}
