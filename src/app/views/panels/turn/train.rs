//! The round, the player's train and its loads, and the question of where it stands.

use egui::containers::menu::MenuButton;
use egui::{Align, Button, Layout, RichText, Ui};

use crate::app::model::{GameEdit, Navigation, TrainQuestion};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};
use crate::board::{Board, TrainKind};
use crate::report::places::city_or_landmark;
use crate::{play, words};

#[derive(Default)]
pub struct TrainForm {
    /// The city that is being typed.
    typed: String,
    /// Why the last one was refused.
    refusal: Option<String>,
}

impl TrainForm {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
        if let Some(question) = cx.model.train_question(board) {
            widgets::boxed(ui, ui.visuals().selection.bg_fill, |ui| match question {
                TrainQuestion::Place => self.place_ui(ui, cx, board),
                TrainQuestion::Heading => {
                    ui.label(RichText::new("Which way is your train heading?").size(17.0));
                    hint(ui, "Click the milepost that it came from, since it cannot turn round here.");
                }
            });
        }
        // One line, whatever is aboard, so that the button that plays the turn stays put.
        ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| {
                loads_ui(ui, cx, board);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| kind_ui(ui, cx, board));
            })
        });
    }

    fn place_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
        ui.label(RichText::new("Where is your train?").size(17.0));
        hint(ui, "Click its milepost with the Train tool, or type its city.");
        ui.horizontal_wrapped(|ui| {
            if !cx.showing.is_placing_train && ui.button("Point at it").clicked() {
                cx.act(Navigation::PlaceTrain(true));
            }
            let cities = || board.cities().iter().map(|city| city.name.clone()).collect();
            let (_, is_taken) = widgets::type_ahead(ui, "Train's city", &mut self.typed, 130.0, cities);
            if is_taken {
                let city = board.city_names().find(&std::mem::take(&mut self.typed)).map_err(words::sentence);
                self.refusal = city.map(|city| cx.put_train_down(Some(board.cities()[city].at))).err();
            }
            if ui.button("It has not started").clicked() {
                cx.put_train_down(None);
                cx.act(GameEdit::SetRound(play::round(board, &cx.state.game, cx.state.seat())));
            }
            if cx.showing.is_placing_train && ui.button("Cancel").clicked() {
                cx.act(Navigation::PlaceTrain(false));
            }
        });
        self.refusal.iter().for_each(|cause| widgets::warning(ui, cause));
    }
}

/// The train in words, as a menu of ways to correct it.
fn kind_ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
    let (trains, train) = (board.rules().trains(), &cx.state.player().train);
    let mut kind = train.kind.as_ref().unwrap_or(&trains[0].name);
    let place = train.at.map_or("not started".into(), |at| city_or_landmark(at, board));
    let (button, _) = MenuButton::from_button(Button::new(format!("{kind}, {place}")).truncate()).ui(ui, |ui| {
        let label = |train: &TrainKind| {
            format!("{}: speed {}, {}", train.name, train.speed, words::count(train.loads as usize, "load"))
        };
        if widgets::choice(ui, &mut kind, trains.iter().map(|train| (&train.name, label(train)))) {
            cx.act(GameEdit::SetTrainKind(kind.clone()));
        }
        ui.separator();
        if ui.button("Put it somewhere else").clicked() {
            cx.act(Navigation::PlaceTrain(true));
        }
    });
    button.on_hover_text("Correct the train or its place, at no cost");
}

fn loads_ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
    let player = cx.state.player();
    let mut aboard = player.aboard.clone();
    aboard.retain(|load| !widgets::chip(ui, load));
    let room = player.train_kind(board.rules()).map_or(0, |train| train.loads as usize);
    if player.aboard.len() < room {
        let label = if player.aboard.is_empty() { "No loads  +" } else { "+" };
        let menu = ui.menu_button(label, |ui| aboard.extend(widgets::pick(ui, board.loads()).map(String::from)));
        menu.response.accessible_name("Add a load").on_hover_text("Add a load that is on your train already");
    } else if player.aboard.len() > room {
        widgets::warning(ui, format!("It has room for only {room}."));
    }
    if aboard != player.aboard {
        cx.act(GameEdit::SetAboard(aboard));
    }
}
