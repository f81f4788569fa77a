//! The parts of the page, in order.

use egui::Ui;

use super::hand::Hand;
use super::runs::Runs;
use super::train::TrainForm;
use super::{new_game, scoreboard, steps};
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets;

#[derive(Default)]
pub struct TurnPage {
    hand: Hand,
    train: TrainForm,
    runs: Runs,
}

impl TurnPage {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
        if let Some(cause) = cx.derived.obstacle() {
            widgets::warning(ui, cause);
        }
        let Some(board) = cx.derived.setup.board() else { return };
        if new_game::is_due(&cx.state.game) {
            return new_game::ui(ui, cx, &mut self.hand);
        }
        self.train.ui(ui, cx, board);
        self.hand.ui(ui, cx);
        ui.separator();
        steps::ui(ui, cx, board, lit);
        ui.separator();
        ui.separator();
        scoreboard::ui(ui, cx, board, lit);
        ui.separator();
        self.runs.ui(ui, cx, lit);
    }
}
