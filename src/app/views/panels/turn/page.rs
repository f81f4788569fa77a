//! The parts of the page, in order.

use egui::Ui;

use super::event_form::EventForm;
use super::hand::Hand;
use super::runs::Runs;
use super::train::TrainForm;
use super::{by_hand, events, new_game, scoreboard, steps};
use crate::app::model::TrainQuestion;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets;

#[derive(Default)]
pub struct TurnPage {
    hand: Hand,
    train: TrainForm,
    event: Option<EventForm>,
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
        // No turn can be advised or played without it.
        if cx.model.train_question(board) == Some(TrainQuestion::Place) {
            return scoreboard::ui(ui, cx, board, lit);
        }
        steps::ui(ui, cx, board, lit);
        ui.separator();
        by_hand::ui(ui, cx, board, &mut self.event);
        if self.event.as_mut().is_some_and(|form| !form.ui(ui, cx, board, lit)) {
            self.event = None;
            self.hand.take_cursor();
        }
        events::ui(ui, cx, board);
        ui.separator();
        scoreboard::ui(ui, cx, board, lit);
        ui.separator();
        self.runs.ui(ui, cx, lit);
    }
}
