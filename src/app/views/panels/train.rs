//! The player's train: its kind, where it stands, and the round.

use egui::Ui;

use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::board::Board;
use crate::grid::Point;
use crate::{play, words};

#[derive(Default)]
pub struct TrainForm {
    /// The place that is being typed.
    typed: Option<String>,
    /// Why the last one was refused.
    refusal: Option<String>,
}

impl TrainForm {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let Some(board) = cx.derived.setup.board() else { return };
        ui.horizontal(|ui| {
            kind_ui(ui, cx, board);
            ui.weak("at");
            self.place_ui(ui, cx, board);
            let mut round = play::round(board, &cx.state.game, cx.state.seat());
            ui.weak("in round");
            if widgets::number(ui, "Round", &mut round, 1..=999).changed() {
                cx.act(GameEdit::SetRound(round));
            }
        });
        self.refusal.iter().for_each(|cause| widgets::warning(ui, cause));
    }

    fn place_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
        let name = |at: Point| board.city_at(at).map_or(at.to_string(), |city| city.name.clone());
        let shown = cx.state.player().train.at.map(name).unwrap_or_default();
        let mut text = self.typed.take().unwrap_or_else(|| shown.clone());
        let cities = || board.cities().iter().map(|city| city.name.clone()).collect();
        let (field, is_taken) = widgets::type_ahead(ui, "Train's city or x,y", &mut text, 130.0, cities);
        if field.gained_focus() {
            widgets::focus_and_select(&field);
        }
        if is_taken && text != shown {
            self.refusal = place(&text, board).map(|at| cx.act(GameEdit::PlaceTrain(at))).err();
        } else if text != shown {
            self.typed = Some(text);
        }
    }
}

fn kind_ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board) {
    let trains = board.rules().trains();
    let mut kind = cx.state.player().train.kind.as_ref().unwrap_or(&trains[0].name);
    ui.menu_button(kind, |ui| {
        if widgets::choice(ui, &mut kind, trains.iter().map(|train| (&train.name, &train.name))) {
            cx.act(GameEdit::SetTrainKind(kind.clone()));
        }
    });
}

/// With no text, the train has not started.
fn place(text: &str, board: &Board) -> Result<Option<Point>, String> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    match text.parse::<Point>() {
        Ok(at) => board.post(at).map(|_| Some(at)).ok_or(format!("There is no milepost at {at}.")),
        Err(_) => board.city_names().find(text).map(|city| Some(board.cities()[city].at)).map_err(words::sentence),
    }
}
