//! The Train tool: dragging the train by the rules, and saying where it stands.

use std::sync::Arc;

use egui::Ui;

use crate::app::action::Action;
use crate::app::model::{GameEdit, TrainQuestion, TurnEdit};
use crate::app::views::context::ViewContext;
use crate::board::Board;
use crate::drawing::{Ink, Line, Overlay, Pin, Style, View};
use crate::game::Game;
use crate::grid::{Edge, Point};
use crate::play::{self, Turn, Way, Ways};
use crate::words::count;

/// In pixels: a press this near the train takes hold of it.
const GRIP_REACH: f32 = 18.0;

/// The train while it is being dragged.
pub struct HeldTrain {
    at: Point,
    ways: Ways,
}

impl HeldTrain {
    /// If the button has just gone down on the train.
    pub fn take(ui: &Ui, cx: &ViewContext, view: &View) -> Option<Self> {
        let (board, at) = (cx.derived.setup.board()?, cx.state.player().train.at?);
        let press = ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.primary_pressed()))?;
        if view.to_screen(board.grid().position(at)).distance(press) > GRIP_REACH
            || cx.model.train_question(board).is_some()
        {
            return None;
        }
        let (mut game, seat) = (Game::clone(&cx.state.game), cx.state.seat());
        play::give_turn(board, &mut game, seat);
        Some(Self { at, ways: Turn::new(board.clone(), seat).ways(&game).unwrap_or_default() })
    }

    pub fn let_go(self, cx: &mut ViewContext, over: Option<Point>) {
        if let Some(end) = over.filter(|&end| end != self.at) {
            cx.play(TurnEdit::RunTo(end));
        }
    }

    /// Rings where it can get to, and the way to the milepost under the pointer.
    pub fn add_to(&self, overlay: &mut Overlay, over: Option<Point>) {
        overlay.pins.extend(self.ways.keys().map(|&at| (at, Pin::Ring(Ink::Other))));
        if let Some((&end, Way { path, fees })) =
            over.filter(|&end| end != self.at).and_then(|end| self.ways.get_key_value(&end))
        {
            let way = Line::through(&[&[self.at], &path[..]].concat(), Ink::Other, Style::Glow);
            overlay.add(&Overlay { lines: vec![way], ..Overlay::default() });
            let fees = if *fees == 0 { String::new() } else { format!(", {}", count(*fees, "fee")) };
            overlay.pins.push((end, Pin::Tag(format!("run {}{fees}", path.len()), Ink::Other)));
        }
    }
}

/// A click answers the question about the train, or starts it at a city.
pub fn click(cx: &mut ViewContext, board: &Arc<Board>, at: Point) {
    let game = &cx.state.game;
    match (cx.model.train_question(board), cx.state.player().train.at) {
        (Some(TrainQuestion::Place), _) => cx.put_train_down(Some(at)),
        (Some(TrainQuestion::Heading), Some(train)) => match board.ends(Edge::new(at, train)) {
            Some(_) => cx.act(GameEdit::SetHeading(at)),
            None => cx.act(Action::refuse("click a milepost next to the train")),
        },
        (_, None) if game.round.is_some() && board.city_at(at).is_some() => {
            cx.play(TurnEdit::Do(play::Action::Start { at }))
        }
        _ => {}
    }
}
