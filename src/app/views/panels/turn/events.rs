//! The events that are in force.

use egui::Ui;

use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};
use crate::board::Board;
use crate::drawing::Ink;
use crate::game::MAX_EVENT_TURNS;
use crate::report::events;
use crate::words;

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
    let fill = cx.palette.paper.lerp_to_gamma(cx.palette.ink(Ink::Warning), 0.1);
    for (index, event) in cx.state.game.events.iter().enumerate() {
        let (title, mut turns) = (events::title(event), event.turns);
        widgets::boxed(ui, fill, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                widgets::at_right(ui, |ui| {
                    if widgets::remove_button(ui, &title) {
                        turns = 0;
                    }
                    ui.weak(if turns == 1 { "round" } else { "rounds" });
                    widgets::number(ui, &format!("Rounds of {title}"), &mut turns, 1..=MAX_EVENT_TURNS);
                    ui.vertical(|ui| ui.add(egui::Label::new(words::capitalized(&title)).wrap()));
                })
            });
            hint(ui, words::sentence(events::effects(event)));
            events::washed_out(event, board).into_iter().for_each(|bridges| _ = ui.label(bridges));
        });
        if turns != event.turns {
            cx.act(GameEdit::SetEventTurns(index, turns));
        }
    }
}
