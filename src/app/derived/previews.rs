//! The plan that a click under the pointer would make.

use std::sync::Arc;

use egui::Context;

use super::setup::Setup;
use crate::app::by_address::ByAddress;
use crate::app::job::{Job, Status};
use crate::app::model::{CheapestLine, Mode, Model, Preview};
use crate::board::Board;
use crate::control::{Control, DEFAULT_TIME_LIMIT};
use crate::game::Game;
use crate::grid::Point;
use crate::plan::{self, Avoid, Plan, Position, Question, Setting, Stop};
use crate::{play, words};

pub struct Previewed {
    pub plan: Plan,
    pub of: Preview,
    /// The board that the plan was made on.
    pub board: Arc<Board>,
}

#[derive(Clone, PartialEq)]
struct Seated {
    board: ByAddress<Board>,
    game: ByAddress<Game>,
    seat: usize,
}

#[derive(Clone, PartialEq)]
struct Asked {
    position: ByAddress<Position>,
    question: Question,
    of: Preview,
}

#[derive(Default)]
pub struct Previews {
    /// The board as the player in some seat sees it.
    seat_position: Job<Seated, Option<ByAddress<Position>>>,
    plan: Job<Asked, Option<Previewed>>,
}

impl Previews {
    pub(super) fn update(&mut self, ctx: &Context, model: &Model, setup: &Setup) {
        let (game, preview) = (&model.state().game, model.showing.preview);
        let line = match preview {
            Some(Preview::Line(line)) if line.seat < game.players.len() => Some(line),
            _ => None,
        };
        let seated = setup.board().zip(line).map(|(board, line)| Seated {
            board: ByAddress(board.clone()),
            game: ByAddress(game.clone()),
            seat: line.seat,
        });
        self.seat_position.ask(ctx, seated, |Seated { board, game, seat }, _| {
            Position::new(board.0, Setting::of_player(game.0, seat)).ok().map(|position| ByAddress(position.into()))
        });
        let asked = preview.and_then(|preview| match preview {
            Preview::Stop(at) => {
                let position = setup.position()?;
                let question = stop_question(model, position, at)?;
                Some(Asked { position: position.clone(), question, of: preview })
            }
            Preview::Line(line) => {
                let position = self.seat_position.current()?.clone()?;
                let question = line_question(position.board(), game, line);
                Some(Asked { position, question, of: preview })
            }
        });
        self.plan.ask(ctx, asked, |Asked { position, question, of }, worker| {
            let control = worker.control.within(DEFAULT_TIME_LIMIT);
            let plan = match of {
                Preview::Stop(_) => plan::cheapest_plan(&position, &question, &control).ok()?,
                Preview::Line(_) => plan_line(&position, &question, &control).ok()?,
            };
            Some(Previewed { plan, of, board: position.board().clone() })
        });
    }

    pub fn latest(&self) -> Option<&Previewed> {
        self.plan.latest()?.as_ref()
    }

    pub(super) fn status(&self) -> Status<'_> {
        Status::of_all([self.seat_position.status(), self.plan.status()])
    }
}

/// What a click would ask, where that is a single line: from the player's track, or from the one stop so far.
fn stop_question(model: &Model, position: &Position, at: Point) -> Option<Question> {
    let (question, stop) = (model.state().question(model.showing.mode), Stop::at(at, position.board()));
    let joins_track = model.showing.mode == Mode::Game && position.has_track() && !question.detached;
    match &question.stops[..] {
        [] if joins_track => Some(Question::joining([stop])),
        [first] if *first != stop && !joins_track && !matches!(first, Stop::Majors(_)) => {
            Some(Question { stops: vec![first.clone(), stop], budget: None, ..question })
        }
        _ => None,
    }
}

/// The line in the direction that it will be paid for.
pub fn line_question(board: &Board, game: &Game, CheapestLine { seat, from, to }: CheapestLine) -> Question {
    let ends = if play::is_drawn_backwards(board, game, seat, [from, to]) { [to, from] } else { [from, to] };
    Question { one_way: true, ..Question::joining(ends.map(Stop::Post)) }
}

/// The cheapest line for a [`line_question`]. Where the player's track joins its ends already, it is a loop that they
/// have drawn, and so it keeps off that track.
pub fn plan_line(position: &Position, question: &Question, control: &Control) -> Result<Plan, String> {
    let plan = plan::cheapest_plan(position, question, control).map_err(words::sentence)?;
    let Some(player) = position.player().filter(|_| plan.sections().next().is_none()) else { return Ok(plan) };
    let setting =
        Setting { avoid: player.track.iter().copied().map(Avoid::Step).collect(), ..position.setting().clone() };
    let off_track = Position::new(position.board().clone(), setting).map_err(words::sentence)?;
    Ok(plan::cheapest_plan(&off_track, question, control).unwrap_or(plan))
}
