//! The advice for a turn, as the Cards page shows it.

use std::sync::Arc;

use crate::advice::Advice;
use crate::board::Board;
use crate::drawing::{Ink, Line, Overlay, Style};
use crate::plan::Position;
use crate::play::Action;
use crate::report::runs::RunText;
use crate::report::turn;

pub struct AdviceView {
    pub board: Arc<Board>,
    pub actions: Vec<Action>,
    /// The actions in words.
    pub steps: Vec<String>,
    pub reasons: Vec<String>,
    /// What this turn builds.
    pub building: Overlay,
    pub runs: Vec<RunText>,
    pub demands: Vec<RunText>,
}

impl AdviceView {
    pub(super) fn new(advice: Advice, position: &Position) -> Self {
        let board = position.board();
        let built = advice.actions.iter().flat_map(|action| match action {
            Action::Build { sections } => &sections[..],
            _ => &[],
        });
        let built = Line::new(built.map(|section| section.edge()), Ink::Plan, Style::Track);
        Self {
            board: board.clone(),
            steps: turn::instructions(&advice, position).into_iter().map(|step| step.text).collect(),
            reasons: turn::reasons(&advice),
            building: Overlay { lines: vec![built], ..Overlay::default() },
            runs: (1..).zip(&advice.runs).map(|(number, run)| RunText::of_run(number, run, board)).collect(),
            demands: advice.demands.iter().map(|single| RunText::of_demand(single, position)).collect(),
            actions: advice.actions,
        }
    }
}
