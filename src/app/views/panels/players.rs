//! The players of a game.

use egui::{RichText, Ui};

use super::list::{self, Entry};
use crate::app::action::Action;
use crate::app::derived::Fit;
use crate::app::model::{Change, GameEdit, Navigation};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};
use crate::board::Rules;
use crate::drawing::Ink;
use crate::game::{Crayon, MAX_PLAYERS, Player};
use crate::names;
use crate::words::{self, count};

const MAX_LETTERS_IN_MENU: usize = 9;

/// Whom to advise, and their cash. Laid out from the right.
pub fn seat_ui(ui: &mut Ui, cx: &mut ViewContext) {
    let (game, mut seat) = (&cx.state.game, cx.state.seat());
    match widgets::cash(ui, "Cash", cx.state.player().cash) {
        Some(Ok(cash)) => cx.act(GameEdit::SetCash(cash)),
        Some(Err(cause)) => cx.act(Action::refuse(cause)),
        None => {}
    }
    ui.weak("cash");
    let name = names::tidy(&game.players[seat].name);
    let label = RichText::new(name.chars().take(MAX_LETTERS_IN_MENU).collect::<String>())
        .color(cx.palette.ink(Ink::Player(game.crayon(seat))));
    let menu = ui.menu_button(label, |ui| {
        if widgets::choice(ui, &mut seat, game.players.iter().map(|player| &player.name).enumerate()) {
            advise(cx, seat);
        }
    });
    menu.response.accessible_name(format!("Advice for {name}")).on_hover_text("Whose side to take");
}

/// Takes another player's side. If they have only been a rival so far, nobody has said where their train is.
fn advise(cx: &mut ViewContext, seat: usize) {
    let (game, player) = (&cx.state.game, &cx.state.game.players[seat]);
    let is_past_opening = game.round > Some(cx.state.draft.rules.opening_turns());
    let is_new = player.train.at.is_none() && player.hand.is_empty() && !player.track.is_empty();
    cx.act(Change::AdviseSeat(seat));
    cx.act(Navigation::PlaceTrain(is_new && is_past_opening));
}

pub fn ui(ui: &mut Ui, cx: &mut ViewContext) {
    seats_ui(ui, cx, true);
    hint(
        ui,
        "List everyone at the table: the number of players decides how much room must be left at a city. Where cash is counted, all new track is paid from it.",
    );
}

/// A row for each player, and `with_details` another for their cash and speed.
pub fn seats_ui(ui: &mut Ui, cx: &mut ViewContext, with_details: bool) {
    let game = &cx.state.game;
    for (seat, player) in game.players.iter().enumerate() {
        let mut edited = Player { color: Some(game.crayon(seat)), ..player.clone() };
        let before = edited.clone();
        ui.push_id(seat, |ui| {
            ui.horizontal(|ui| name_ui(ui, cx, seat, &mut edited));
            if with_details {
                ui.horizontal(|ui| details_ui(ui, &cx.state.draft.rules, &mut edited));
                ui.separator();
            }
        });
        if edited != before {
            cx.act(GameEdit::SetPlayer(seat, edited.into()));
        }
    }
    if ui.add_enabled(game.players.len() < MAX_PLAYERS, egui::Button::new("Add a player")).clicked() {
        cx.act(GameEdit::AddPlayer);
    }
    game.validate().err().into_iter().for_each(|cause| widgets::warning(ui, words::sentence(cause)));
}

fn name_ui(ui: &mut Ui, cx: &mut ViewContext, seat: usize, player: &mut Player) {
    let (game, crayon) = (&cx.state.game, cx.state.game.crayon(seat));
    widgets::swatch(ui, cx.palette.ink(Ink::Player(crayon)));
    widgets::text(ui, &format!("Name of player {}", seat + 1), &mut player.name, 140.0);
    if ui.radio(seat == cx.state.seat(), "Me").accessible_name(format!("I am {}", player.name)).clicked() {
        advise(cx, seat);
    }
    ui.menu_button(crayon.word(), |ui| {
        let mut chosen = crayon;
        if widgets::choice(ui, &mut chosen, Crayon::ALL.iter().map(|&crayon| (crayon, crayon))) {
            player.color = Some(chosen);
            if player.name.parse() == Ok(crayon) {
                player.name = words::capitalized(chosen.word());
            }
        }
    });
    if game.players.len() > 1 && widgets::at_right(ui, |ui| widgets::remove_button(ui, &player.name)) {
        cx.act(GameEdit::RemovePlayer(seat));
    }
}

fn details_ui(ui: &mut Ui, rules: &Rules, player: &mut Player) {
    let usual_speed = player.train_kind(rules).map_or(1, |train| train.speed);
    ui.add_space(19.0);
    widgets::optional(ui, "Count cash", &mut player.cash, rules.start_cash(), widgets::money);
    widgets::optional(ui, "Train speed", &mut player.speed, usual_speed, |ui, name, speed| {
        widgets::number(ui, name, speed, 1..=99)
    });
    ui.weak(count(player.track.len(), "section"));
}

/// The sections that the board has no place for. They stay in the game until the user removes them.
pub fn misfits_ui(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(Fit { misfits, fitting_fingerprints }) = cx.derived.setup.fit() else { return };
    if misfits.is_empty() {
        if cx.model.documents.fingerprint.as_ref().is_some_and(|saved| !fitting_fingerprints.contains(saved)) {
            hint(ui, "The board has changed since this game was saved. All the track still fits.");
        }
        return;
    }
    widgets::warning(
        ui,
        format!(
            "The board has no place for {}. They stay in the game, and plans pass them over.",
            count(misfits.len(), "section")
        ),
    );
    ui.collapsing("Show them", |ui| {
        for misfit in misfits.iter().take(list::MAX_ENTRIES) {
            if (Entry { title: misfit.to_string(), ..Entry::default() }).ui(ui).clicked() {
                cx.act(Navigation::LookAt(misfit.section.ends().into()));
            }
        }
        if ui.button("Remove them from the game").clicked() {
            cx.act(GameEdit::RemoveMisfits(misfits.clone()));
        }
    });
    ui.separator();
}
