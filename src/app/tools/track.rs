//! The tools that enter players' track.

use std::sync::Arc;

use egui::Ui;

use super::{Drag, Pointer, Tool, Tools, rubbed};
use crate::app::action::{Action, Desk};
use crate::app::job::{ByAddress, Job};
use crate::app::results::{Played, Results};
use crate::app::widgets;
use crate::board::Board;
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::drawing::Ink;
use crate::grid::Point;
use crate::plan::{self, Position, Question, Setting, Stop};
use crate::report::games;
use crate::words::{self};

/// Whose track is being entered.
#[derive(Default)]
pub(super) struct Pen {
    seat: usize,
    /// The board as that player sees it.
    position: Job<(Played, usize), Option<ByAddress<Position>>>,
}

impl Pen {
    fn seat(&self, desk: &Desk) -> usize {
        self.seat.min(desk.state.game.players.len() - 1)
    }

    pub fn ink(&self, desk: &Desk) -> Ink {
        Ink::Player(desk.state.game.crayon(self.seat(desk)))
    }

    pub fn prepare(&mut self, ctx: &egui::Context, desk: &Desk, results: &Results, is_needed: bool) {
        let key = results
            .board()
            .filter(|_| is_needed)
            .map(|board| ((ByAddress(board.clone()), ByAddress(desk.state.game.clone())), self.seat(desk)));
        self.position.ask(ctx, key, |((board, game), seat), _| {
            Position::new(board.0, Setting { game: Some((game.0, seat)), ..Setting::default() })
                .ok()
                .map(|position| ByAddress(position.into()))
        });
    }

    pub fn position(&self) -> Option<ByAddress<Position>> {
        self.position.settled()?.clone()
    }
}

pub(super) fn line_question(from: Point, to: Point) -> Question {
    Question { one_way: true, ..Question::joining([from, to].map(Stop::Post)) }
}

fn draw(desk: &mut Desk, board: &Arc<Board>, seat: usize, line: Vec<Point>) {
    let board = board.clone();
    desk.act(Action::Change(Box::new(move |state| {
        let game = Arc::make_mut(&mut state.game);
        let drawn = crate::play::price_line(&board, game, seat, &line).map_err(words::sentence)?;
        let player = &mut game.players[seat];
        let cost =
            crate::play::build(player, &drawn.sections).map_err(|short| games::not_enough_cash(player, short))?;
        let built = games::built(player, drawn.sections.len(), cost);
        Ok(itertools::join([built].into_iter().chain(games::passed_over(&drawn.passed_over, game)), " "))
    })));
}

impl Tools {
    pub(super) fn pen_ui(&mut self, ui: &mut Ui, desk: &Desk) {
        let (game, is_drawing) = (&desk.state.game, matches!(self.tool, Tool::Draw | Tool::Line));
        ui.weak("Draw for");
        for (seat, player) in game.players.iter().enumerate() {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.add_space(12.0);
            widgets::swatch(ui, desk.palette.ink(Ink::Player(game.crayon(seat))));
            let button = ui.selectable_label(is_drawing && seat == self.pen.seat(desk), &player.name);
            if button.accessible_name(format!("Draw for {}", player.name)).clicked()
                || desk.pressed_number(ui) == Some(seat)
            {
                self.pen.seat = seat;
                self.take(if is_drawing { self.tool } else { Tool::Draw });
            }
        }
    }

    pub(super) fn lay_track(&mut self, desk: &mut Desk, board: &Arc<Board>, pointer: Option<&Pointer>, drag: &Drag) {
        let seat = self.pen.seat(desk);
        match self.tool {
            Tool::Draw => {
                self.extend_trail(board, drag);
                if drag.is_released && self.trail.len() > 1 {
                    draw(desk, board, seat, self.trail.clone());
                }
            }
            Tool::Erase if !drag.fresh.is_empty() => {
                let is_rubbed = rubbed(desk, drag);
                desk.change_game(move |game| game.erase(is_rubbed));
            }
            Tool::Line => {
                let Some(at) = pointer.filter(|pointer| pointer.clicked).and_then(|pointer| pointer.post(board)) else {
                    return;
                };
                let Some((from, position)) = self.anchor.zip(self.pen.position()) else {
                    return self.anchor = Some(at);
                };
                self.anchor = None;
                match plan::cheapest_plan(
                    &position,
                    &line_question(from, at),
                    &Control::default().within(DEFAULT_TIME_LIMIT),
                ) {
                    Ok(plan) => draw(
                        desk,
                        board,
                        seat,
                        [from].into_iter().chain(plan.steps.iter().map(|step| step.to)).collect(),
                    ),
                    Err(cause) => desk.act(Action::Say(words::sentence(cause))),
                }
            }
            _ => {}
        }
    }
}
