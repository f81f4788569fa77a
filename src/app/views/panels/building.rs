//! The buttons that build a plan in a game.

use egui::{Button, Ui};
use itertools::Itertools;

use crate::app::derived::Standing;
use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{hint, primary};
use crate::plan::{Plan, Step};
use crate::play::{self, PricedSection};
use crate::report::games;

/// "Build next turn", on a board with turns, and "Build this plan".
pub fn ui(ui: &mut Ui, cx: &mut ViewContext, plan: &Plan) {
    let whole = plan.sections().collect_vec();
    let next_turn = &whole[..whole.partition_point(|step| step.turn == Some(1))];
    ui.horizontal(|ui| {
        if plan.turns.is_some() {
            button_ui(ui, cx, "Build next turn", next_turn, plan, true);
        }
        button_ui(ui, cx, "Build this plan", &whole, plan, plan.turns.is_none());
    });
    if let Err(short) = play::check_cash(cx.state.player(), plan.total) {
        hint(ui, games::not_enough_cash("The whole plan", cx.state.player(), short));
    }
}

fn button_ui(ui: &mut Ui, cx: &mut ViewContext, label: &str, steps: &[&Step], plan: &Plan, is_primary: bool) {
    let cost = steps.iter().map(|step| step.cost).sum();
    let is_ready = cx.derived.plans.standing() == Standing::Final && !steps.is_empty();
    let can_build = is_ready && play::check_cash(cx.state.player(), cost).is_ok();
    let text = format!("{label}, {cost}");
    let button = if is_primary { primary(text, cx) } else { Button::new(text) };
    if ui.add_enabled(can_build, button).accessible_name(label).clicked()
        && let Some(board) = cx.derived.setup.board()
    {
        let sections = steps.iter().map(|&step| PricedSection::from(step)).collect();
        cx.act(GameEdit::Build {
            board: board.clone(),
            sections,
            is_whole_plan: steps.len() == plan.sections().count(),
        });
    }
}
