//! The advice for a whole turn.

use super::candidate::{Candidate, Surveyor};
use super::choose::{Chooser, Chosen};
use super::demands::{self, SingleDemand};
use super::effort::{Effort, Work};
use super::itinerary::Itinerary;
use super::oddities::{self, Oddity};
use super::run::{RankedRun, Run};
use super::situation::{Situation, SituationError, money};
use super::spending;
use crate::advice::line::{LineFinder, Rails};
use crate::control::{Control, Stopped};
use crate::money::Money;
use crate::plan::Position;
use crate::play::{Action, Effect, Turn, ends_in_delivery};

/// After the second, a run that is this far behind the best is not worth offering.
const FAR_BEHIND_TURNS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub verdict: Verdict,
    /// The rest of this turn, up to its first delivery.
    pub actions: Vec<Action>,
    /// What comes of each action.
    pub effects: Vec<Effect>,
    /// The actions of the next turns, for as long as nothing changes, and up to the next delivery at most.
    pub later_turns: Vec<Vec<Action>>,
    /// The best first. Each can be paid for as it goes.
    pub runs: Vec<RankedRun>,
    pub following: Following,

    /// About when the win comes by these actions, from 1 for this turn.
    pub winning_turn: Option<f64>,
    pub oddities: Vec<Oddity>,
    /// In the order of the hand.
    pub demands: Vec<SingleDemand>,
    /// A limit ended the search, and this is the best that it had found.
    pub is_cut_short: bool,
}

impl Advice {
    /// The run that the actions are a part of, unless they are for something else.
    pub fn followed(&self) -> Option<&Run> {
        let ranked = self.runs.get(self.following.index())?;
        (self.verdict == Verdict::Run).then_some(&ranked.run)
    }
}

/// Which run the actions are to follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Following {
    Best,
    /// The player's own choice, by its index among the runs.
    Chosen(usize),
    /// The best, since the player's own choice can no longer be made or paid for.
    BestInstead,
}

impl Following {
    /// Among the runs.
    pub fn index(self) -> usize {
        if let Self::Chosen(index) = self { index } else { 0 }
    }
}

/// What the actions are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// They follow a run.
    Run,
    /// A new hand is likely to win sooner, by about so many turns. If the turn has begun, the discard is for the next.
    Discard { turns_saved: f64 },
    /// No run can be paid for. With a deck, a new hand is the way on.
    NoRun { has_deck: bool },
    /// The player has the cash to win, even after the `track_left` of the winning network.
    Finish { track_left: Money },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AdviceError {
    #[error(transparent)]
    Situation(#[from] SituationError),
    #[error("the search was stopped before it found a run")]
    Stopped(#[from] Stopped),
}

/// What the position's player should do with the rest of this turn. It depends on the position and the effort alone.
pub fn advise(position: &Position, effort: Effort, control: &Control) -> Result<Advice, AdviceError> {
    advise_listing(position, effort, control, |chooser| demands::each_alone(chooser, control))
}

/// As [`advise`], without the single demands.
pub fn advise_turn(position: &Position, effort: Effort, control: &Control) -> Result<Advice, AdviceError> {
    advise_listing(position, effort, control, |_| Vec::new())
}

fn advise_listing(
    position: &Position,
    effort: Effort,
    control: &Control,
    list_demands: impl FnOnce(&mut Chooser) -> Vec<SingleDemand>,
) -> Result<Advice, AdviceError> {
    let (conditions, calm) = (position.conditions(), position.after_events());
    let position = calm.as_ref().unwrap_or(position);
    let situation = &Situation::new(position, conditions)?;
    let rails = Rails::new(position, situation.game, situation.seat);
    let surveyor = Surveyor::new(situation, LineFinder::new(position, &rails, control));
    let mut chooser = Chooser::new(surveyor, Work::new(effort, situation.board), control);
    let mut chosen = chooser.choose();
    let following = following(&mut chooser, &mut chosen);
    let is_cut_short = control.may_improve().is_err();
    // A search that was stopped finds nothing, which must not pass for an answer.
    if is_cut_short && chosen.runs.is_empty() {
        return Err(Stopped.into());
    }
    chosen.by_discard.take_if(|_| is_cut_short);
    let verdict = verdict(&chooser, &chosen);
    let is_finish = matches!(verdict, Verdict::Finish { .. });
    if is_finish {
        // More cash can break a tie, or pay to enter a major city a turn sooner. So the train goes on as far as it can
        // for nothing, by a run that costs nothing if there is one. Only a fresh turn sets out for loads, or the turn
        // might never end.
        chosen.runs.retain(|run| situation.is_fresh() || run.calls.iter().all(|call| call.is_delivery));
        chosen.runs.sort_by_key(|run| run.arrivals.iter().any(|arrival| arrival.track + arrival.fees > 0));
    }
    let mut turns = match chosen.runs.get(following.index()) {
        Some(run) if verdict == Verdict::Run => Itinerary::new(&chooser, run).turns().into_iter(),
        run => turns_without_run(&chooser, verdict, run).into_iter(),
    };
    let (actions, effects) = legal_part(situation, turns.next().unwrap_or_default());
    let Surveyor { outlook, network, .. } = &chooser.surveyor;
    let network_cost = network.as_ref().map_or(0, |network| network.cost);
    let ranked = |run| RankedRun::new(situation, outlook, network_cost, run, &chosen.runs[0]);
    let mut runs: Vec<_> = chosen.runs.iter().filter(|_| !is_finish).map(ranked).collect();
    let worth_offering = runs.partition_point(|run| run.turns_behind < FAR_BEHIND_TURNS).max(2);
    runs.truncate(worth_offering.max(following.index() + 1));
    let winning_turn = match (verdict, chosen.by_discard) {
        (Verdict::Discard { .. }, Some(turns)) => outlook.turn_of_win(situation, turns),
        (Verdict::Finish { .. }, _) => network
            .as_ref()
            .and_then(|network| spending::turns_for_network(situation, network))
            .map(|turns| turns as f64),
        _ => runs.get(following.index()).and_then(|run| run.winning_turn),
    };
    Ok(Advice {
        verdict,
        actions,
        effects,
        later_turns: turns.collect(),
        runs,
        following,
        winning_turn,
        oddities: oddities::find(situation),
        demands: list_demands(&mut chooser),
        is_cut_short,
    })
}

/// A run of the player's own choice is followed whatever a discard might bring, unless only the network is left to build.
fn following<'a>(chooser: &mut Chooser<'a>, chosen: &mut Chosen<'a>) -> Following {
    let Surveyor { situation, outlook, .. } = &chooser.surveyor;
    if situation.game.players[situation.seat].run.is_empty() || outlook.is_won(&chooser.surveyor.tally_now()) {
        return Following::Best;
    }
    let Some(index) = chooser.find_own_choice(&mut chosen.runs) else { return Following::BestInstead };
    chosen.by_discard = None;
    Following::Chosen(index)
}

fn verdict(chooser: &Chooser, chosen: &Chosen) -> Verdict {
    let (Surveyor { situation, outlook, .. }, now) = (&chooser.surveyor, chooser.surveyor.tally_now());
    if outlook.is_won(&now) {
        return Verdict::Finish { track_left: money(now.network as i64) };
    }
    let Some(best) = chosen.runs.first() else { return Verdict::NoRun { has_deck: !situation.deck.is_empty() } };
    match chosen.by_discard {
        Some(turns) if turns < best.turns_to_win => {
            let turns_saved = outlook.forecast(situation, best.turns_to_win) - outlook.forecast(situation, turns);
            Verdict::Discard { turns_saved }
        }
        _ => Verdict::Run,
    }
}

/// Where no run is followed, the train goes on along the `best` only as far as it can for nothing.
fn turns_without_run(chooser: &Chooser, verdict: Verdict, best: Option<&Candidate>) -> Vec<Vec<Action>> {
    let Surveyor { situation, network, .. } = &chooser.surveyor;
    let is_finish = matches!(verdict, Verdict::Finish { .. });
    if !is_finish && situation.may_discard() {
        return vec![vec![Action::Discard]];
    }
    let mut actions = best.map(|run| Itinerary::new(chooser, run).free_running()).unwrap_or_default();
    if let Some(network) = network.as_ref().filter(|_| is_finish && !ends_in_delivery(&actions)) {
        actions.extend(spending::for_network(situation, network));
    }
    let discards_next = matches!(verdict, Verdict::Discard { .. }) && !ends_in_delivery(&actions);
    [actions].into_iter().chain(discards_next.then(|| vec![Action::Discard])).collect()
}

/// The rules have the last word: a player is never told to break one, even if the adviser has a bug.
fn legal_part(situation: &Situation, actions: Vec<Action>) -> (Vec<Action>, Vec<Effect>) {
    let (mut game, mut turn) = (situation.game.clone(), Turn::new(situation.board.clone(), situation.seat));
    let with_effect = |action: Action| {
        let result = turn.apply(&mut game, &action);
        debug_assert!(result.is_ok(), "the advice to {action:?} is refused: {result:?}");
        Some((action, result.ok()?))
    };
    actions.into_iter().map_while(with_effect).unzip()
}
