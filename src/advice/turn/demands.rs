//! Each demand of the hand alone, from where the train stands.

use super::choose::Chooser;
use super::layout::Layout;
use super::orders::{Call, OrderSearch};
use super::prospect::Prospect;
use super::purse::Purse;
use super::run::Run;
use super::situation::{MAX_SUPPLIERS, PLENTY, Situation, Want, money};
use super::walk::Walk;
use crate::advice::line::Weights;
use crate::board::Demand;
use crate::control::Control;
use crate::money::Money;
use crate::names::NameError;

#[derive(Clone, Debug, PartialEq)]
pub struct SingleDemand {
    /// From 1.
    pub card: usize,
    pub demand: Demand,
    pub served: Result<Served, Hindrance>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Served {
    pub run: Run,
    /// How much more cash it takes than the player has. The run is timed as if they had that too.
    pub shortfall: Option<Money>,
    /// The fewest turns in which its track can be drawn in that order, on a board with a `turn_budget`.
    pub build_turns: Option<usize>,
}

/// Why a demand cannot be served.
#[derive(Clone, Debug, PartialEq)]
pub enum Hindrance {
    /// The board has no such load or city.
    Name(NameError),
    NoChipLeft,
    NoWay,
    /// A limit ended the search.
    Undecided,
}

pub(super) fn each_alone(chooser: &mut Chooser, control: &Control) -> Vec<SingleDemand> {
    let situation = chooser.surveyor.situation;
    let mut demands = Vec::new();
    for (index, card) in situation.game.players[situation.seat].hand.iter().enumerate() {
        for demand in card {
            let served = serve(chooser, demand);
            // A search that was stopped finds nothing, which must not pass for an answer.
            let served = if control.may_improve().is_ok() { served } else { Err(Hindrance::Undecided) };
            demands.push(SingleDemand { card: index + 1, demand: demand.clone(), served });
        }
    }
    demands
}

fn serve(chooser: &mut Chooser, demand: &Demand) -> Result<Served, Hindrance> {
    let situation = chooser.surveyor.situation;
    let want = situation.want(demand).map_err(Hindrance::Name)?;
    if situation.loads[want.load].chips == 0 && !situation.aboard.contains(&want.load) {
        return Err(Hindrance::NoChipLeft);
    }
    let calls = best_calls(chooser, want, situation.cash).or_else(|| best_calls(chooser, want, PLENTY));
    let calls = calls.ok_or(Hindrance::NoWay)?;
    let usual = chooser.surveyor.outlook.weights;
    let mut by = |weights| served_by(situation, &chooser.surveyor.lay_out(&calls, weights)?.0);
    let quick = by(usual).filter(|served| served.shortfall.is_none());
    quick.or_else(|| by(Weights::THRIFTY)).ok_or(Hindrance::NoWay)
}

/// The pickup and the delivery that are best for a player with so much cash.
fn best_calls(chooser: &Chooser, want: Want, cash: i64) -> Option<Vec<Call>> {
    let card = [want];
    let mut prospect = Prospect { hand: vec![&card], ..chooser.now() };
    // The extra cash is a loan, which brings the win no nearer.
    prospect.tally.network += cash as f64 - prospect.tally.cash;
    prospect.tally.cash = cash as f64;
    Some(OrderSearch::new(chooser.survey(), &prospect, MAX_SUPPLIERS).best()?.calls)
}

fn served_by(situation: &Situation, layout: &Layout) -> Option<Served> {
    let walk_with = |cash| {
        let mut walk = Walk::new(situation, layout, None);
        walk.purse.cash = cash;
        walk.finish()
    };
    let needed = walk_with(PLENTY)?.last().map(|last| last.track + last.fees)?;
    let arrivals = walk_with(situation.cash.max(needed))?;
    Some(Served {
        run: Run::new(situation, layout, &arrivals, None),
        shortfall: (needed > situation.cash).then(|| money(needed - situation.cash)),
        build_turns: situation.board.rules().turn_budget.map(|_| build_turns(situation, layout)),
    })
}

fn build_turns(situation: &Situation, layout: &Layout) -> usize {
    let (mut turns, mut purse) = (usize::from(!layout.sections.is_empty()), Purse::new(situation, PLENTY));
    for section in &layout.sections {
        if !purse.can_draw(section) {
            (turns, purse) = (turns + 1, Purse::new(situation, PLENTY));
        }
        purse.draw(section);
    }
    turns
}
