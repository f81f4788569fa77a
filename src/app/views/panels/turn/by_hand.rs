//! The buttons for a player who does their own thing.

use std::sync::Arc;

use egui::Ui;
use itertools::Itertools;

use super::event_form::EventForm;
use crate::app::model::{GameEdit, TurnEdit};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::board::Board;
use crate::game::{Game, Player};
use crate::play::{self, Action, Turn};
use crate::report::turn;
use crate::words;

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, board: &Arc<Board>, event: &mut Option<EventForm>) {
    let player = cx.state.player();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.menu_button("By hand", |ui| actions_ui(ui, cx, board));
        if ui.button("End turn").on_hover_text("End it as it stands, without the advice").clicked() {
            cx.play(TurnEdit::End);
        }
        if ui.add(egui::Button::new("Event card").selected(event.is_some())).clicked() {
            *event = event.is_none().then(EventForm::default);
        }
        let fee = board.rules().track_fee();
        if let Some(cash) = player.cash.filter(|_| cx.state.game.players.len() > 1)
            && ui.button(format!("Fee to me, +{fee}")).on_hover_text("A rival has run on your track").clicked()
        {
            cx.act(GameEdit::SetCash(cash + fee));
        }
    });
}

/// The actions that the rules allow now.
fn actions_ui(ui: &mut Ui, cx: &mut ViewContext, board: &Arc<Board>) {
    let (mut game, seat) = (Game::clone(&cx.state.game), cx.state.seat());
    play::give_turn(board, &mut game, seat);
    let upgrades = board.rules().trains().iter().map(|train| Action::Upgrade { to: train.name.clone() });
    for action in load_actions(cx.state.player(), board).into_iter().chain(upgrades).chain([Action::Discard]) {
        let Ok(effect) = Turn::new(board.clone(), seat).apply(&mut game.clone(), &action) else { continue };
        if ui.button(words::capitalized(&turn::describe(&action, &effect, board))).clicked() {
            cx.play(TurnEdit::Do(action));
        }
    }
    ui.set_max_width(280.0);
    widgets::hint(ui, "To run, drag your train. To build, draw your own track. Loads are handled at cities.");
}

/// What might be done with loads where the train stands.
fn load_actions(player: &Player, board: &Board) -> Vec<Action> {
    let Some(city) = player.train.at.and_then(|at| board.city_at(at)) else { return Vec::new() };
    let aboard = player.aboard.iter().unique();
    let cards = aboard.clone().cartesian_product(1..=player.hand.len());
    let deliveries = cards.map(|(load, card)| Action::Deliver { load: load.clone(), card });
    let pickups = city.loads.iter().map(|load| Action::PickUp { load: load.clone() });
    let drops = aboard.map(|load| Action::Drop { load: load.clone() });
    deliveries.chain(pickups).chain(drops).collect()
}
