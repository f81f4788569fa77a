//! The question: its stops and its options.

use egui::{Key, Ui};

use crate::app::model::{Change, Mode};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::board::Board;
use crate::money::Money;
use crate::plan::{Question, Stop};
use crate::report::places;
use crate::words::{self, count};

#[derive(Default)]
pub struct Stops {
    typed: String,
    refusal: Option<String>,
}

fn offers(board: &Board, mode: Mode) -> Vec<String> {
    let majors = board.majors().count();
    let cities = board.cities().iter().map(|city| Stop::City(city.name.clone()));
    let loads = board.loads().into_iter().map(|load| Stop::Load(load.into()));
    let others =
        (majors > 0).then_some(Stop::AnyMajor).into_iter().chain((mode == Mode::Game).then_some(Stop::MyTrack));
    cities.chain(loads).chain(others).chain((2..=majors).map(Stop::Majors)).map(|stop| stop.to_string()).collect()
}

impl Stops {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let Some(board) = cx.derived.setup.position().map(|position| position.board()) else { return };
        let mut question = cx.state.question.clone();
        ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| {
                if ui.add_enabled(!question.stops.is_empty(), egui::Button::new("Clear")).clicked() {
                    question.stops.clear();
                }
                if ui
                    .add_enabled(question.stops.len() > 1, egui::Button::new("Swap"))
                    .on_hover_text("Reverse the stops")
                    .clicked()
                {
                    question.stops.reverse();
                }
                self.field_ui(ui, cx, board, &mut question);
            });
        });
        self.refusal.iter().for_each(|refusal| widgets::warning(ui, refusal));
        if !question.stops.is_empty() {
            ui.horizontal_wrapped(|ui| {
                question.stops.retain(|stop| !widgets::chip(ui, &places::stop(stop, board)));
            });
        }
        ui.horizontal_wrapped(|ui| options_ui(ui, cx, board, &mut question));
        if question != cx.state.question {
            cx.act(Change::Ask(question));
        }
    }

    fn field_ui(&mut self, ui: &mut Ui, cx: &ViewContext, board: &Board, question: &mut Question) {
        let width = ui.available_width();
        let (field, is_taken) =
            widgets::type_ahead(ui, "Add a stop", &mut self.typed, width, || offers(board, cx.mode));
        self.refusal.take_if(|_| field.changed());
        if cx.pressed(ui, Key::Slash) {
            field.request_focus();
        }
        if is_taken && !self.typed.trim().is_empty() {
            field.request_focus();
            match Stop::parse(&self.typed, board) {
                Err(cause) => self.refusal = Some(words::sentence(cause)),
                Ok(stop) => {
                    self.typed.clear();
                    question.stops.extend((!question.stops.contains(&stop)).then_some(stop));
                }
            }
        }
    }
}

fn options_ui(ui: &mut Ui, cx: &mut ViewContext, board: &Board, question: &mut Question) {
    if cx.mode == Mode::Game {
        let mut joins = !question.detached;
        ui.checkbox(&mut joins, "Join my track");
        question.detached = !joins;
    } else {
        ui.checkbox(&mut question.one_way, "One way")
            .on_hover_text("Grow all track from the first stop, and none out of other major cities");
    }
    widgets::optional(
        ui,
        "Budget",
        &mut question.budget,
        board.rules().turn_budget.unwrap_or(Money(20)),
        widgets::money,
    );
    if let Some(wanted) = board.rules().majors_to_win.filter(|&wanted| wanted > 0)
        && ui
            .button("Winning network")
            .on_hover_text(format!("Join any {}", count(wanted as usize, "major city")))
            .clicked()
    {
        question.stops = vec![Stop::Majors(wanted as usize)];
    }
    if cx.mode == Mode::Game && question.stops.len() > 1 {
        let label = question
            .reach_first
            .as_ref()
            .map_or("Reach first…".into(), |first| places::stop(first, board) + " first");
        ui.menu_button(label, |ui| {
            let stops = question.stops.iter().map(|stop| (Some(stop.clone()), places::stop(stop, board)));
            widgets::choice(ui, &mut question.reach_first, stops.chain([(None, "In any order".into())]));
        });
    }
    if !cx.state.avoid.is_empty()
        && ui.button(format!("Avoiding {}  ×", count(cx.state.avoid.len(), "place"))).clicked()
    {
        cx.act(Change::AvoidNothing);
    }
}
