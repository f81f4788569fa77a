//! The advice for a turn, as the My turn page shows it.

use crate::advice::{Advice, Following, Run};
use crate::app::model::TurnEdit;
use crate::board::Demand;
use crate::drawing::Overlay;
use crate::game::ChosenCall;
use crate::grid::Point;
use crate::plan::Position;
use crate::play::Action;
use crate::report::runs::{self, RunText};
use crate::report::turn::{self, Instruction};

pub struct AdviceView {
    actions: Vec<Action>,
    pub instructions: Vec<Instruction>,
    pub reasons: Vec<String>,
    pub following: Following,
    /// About when the win comes, from 1 for this turn.
    pub winning_turn: Option<f64>,
    /// This turn in bold, over the rest of its run.
    pub overlay: Overlay,
    /// The mileposts that the run passes and this turn builds to.
    pub points: Vec<Point>,
    /// The demands that the run serves.
    pub served: Vec<Demand>,
    pub runs: Vec<Offered>,
    pub demands: Vec<Offered>,
}

/// A run or a single demand that the player may choose to follow.
pub struct Offered {
    pub text: RunText,
    /// With none, it cannot be made or paid for.
    pub calls: Vec<ChosenCall>,
}

impl AdviceView {
    pub(super) fn new(advice: Advice, position: &Position) -> Self {
        let board = position.board();
        let followed = advice.followed();
        let runs = (1..).zip(&advice.runs).map(|(number, ranked)| Offered {
            text: RunText::of_run(number, ranked, position),
            calls: ranked.run.as_choice(board),
        });
        let demands = advice.demands.iter().map(|single| {
            let affordable = single.served.as_ref().ok().filter(|served| served.shortfall.is_none());
            let calls = affordable.map(|served| served.run.as_choice(board)).unwrap_or_default();
            Offered { text: RunText::of_demand(single, position), calls }
        });
        let built = advice.actions.iter().flat_map(Action::sections).flat_map(|section| [section.from, section.to]);
        Self {
            instructions: turn::instructions(&advice, position),
            reasons: turn::reasons(&advice),
            following: advice.following,
            winning_turn: advice.winning_turn,
            overlay: runs::turn_overlay(&advice.actions, followed, position),
            points: followed.iter().flat_map(|run| run.line.clone()).chain(built).collect(),
            served: followed.into_iter().flat_map(Run::deliveries).map(|call| call.demand.clone()).collect(),
            runs: runs.collect(),
            demands: demands.collect(),
            actions: advice.actions,
        }
    }

    pub fn to_play(&self) -> TurnEdit {
        TurnEdit::Follow { actions: self.actions.clone(), gives_up_run: self.following == Following::BestInstead }
    }
}
