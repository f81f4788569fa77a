//! What a new game asks for: the board, the players and the user's cards.

use egui::Ui;

use super::hand::Hand;
use crate::app::action::{Action, Purpose};
use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::panels::players;
use crate::app::views::widgets::{self, hint};
use crate::board::BUNDLED;
use crate::game::Game;
use crate::names;

/// Whether the user has yet to begin. A rival who goes first may have.
pub fn is_due(game: &Game) -> bool {
    let player = &game.players[game.advised_seat()];
    game.round.is_none() && player.track.is_empty() && player.train.at.is_none()
}

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, hand: &mut Hand) {
    ui.label(egui::RichText::new("New game").size(24.0));
    widgets::heading(ui, "1. The board");
    ui.horizontal(|ui| {
        ui.label(names::tidy(&cx.state.draft.name));
        ui.menu_button("Another board", |ui| boards_ui(ui, cx));
    });
    widgets::heading(ui, "2. The players");
    players::seats_ui(ui, cx, false);
    widgets::heading(ui, "3. Your cards");
    hand.ui(ui, cx);
    ui.add_space(6.0);
    if ui.add_sized(widgets::LARGE_BUTTON, widgets::primary("Start the game", cx)).clicked() {
        cx.act(GameEdit::StartGame);
    }
    hint(ui, "To join a game that is under way, draw everyone's track first.");
}

fn boards_ui(ui: &mut Ui, cx: &mut ViewContext) {
    let bundled = BUNDLED.map(|(name, _)| (name, Action::open(name)));
    let from_files = [("Open…", Action::Choose(Purpose::Open)), ("Import…", Action::Choose(Purpose::Import))];
    for (label, action) in bundled.into_iter().chain(from_files) {
        if ui.button(label).clicked() {
            cx.act(action);
        }
    }
}
