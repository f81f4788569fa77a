//! What the advised player does in a turn, under the rules, and what befalls them.

use std::sync::Arc;

use crate::board::Board;
use crate::game::{Area, Event, Game};
use crate::grid::Point;
use crate::play::{self, Action, Turn, ends_in_delivery};
use crate::report::places::city_or_landmark;
use crate::report::{events, games, turn};
use crate::words::sentence;

#[derive(Clone, Debug)]
pub enum TurnEdit {
    /// Carries out the advice, and ends the turn unless that stops at a delivery.
    Follow {
        actions: Vec<Action>,
        /// The advice no longer follows the run that was chosen.
        gives_up_run: bool,
    },
    /// One action of the player's own. A discard ends the turn.
    Do(Action),
    RunTo(Point),
    End,
    BeginEvent(Event),
    /// If the train is in the area, it loses a turn and this load.
    Derail(Area, Option<String>),
}

impl TurnEdit {
    /// Returns what to say of it, or why it is refused.
    pub fn apply(self, board: &Arc<Board>, game: &mut Game) -> Result<String, String> {
        let seat = game.advised_seat();
        match self {
            Self::Follow { actions, gives_up_run } => {
                if gives_up_run {
                    game.players[seat].run.clear();
                }
                let ends_turn = !ends_in_delivery(&actions);
                play(board, game, &actions, ends_turn)
            }
            Self::Do(action) => play(board, game, std::slice::from_ref(&action), action == Action::Discard),
            Self::RunTo(end) => {
                play::give_turn(board, game, seat);
                let way = Turn::new(board.clone(), seat).ways(game).map_err(sentence)?.remove(&end);
                let way =
                    way.ok_or_else(|| format!("The train cannot get to {} this turn.", city_or_landmark(end, board)))?;
                play(board, game, &[Action::Move { path: way.path }], false)
            }
            Self::End => play(board, game, &[], true),
            Self::BeginEvent(event) => {
                let event = play::begin_event(board, game, seat, event).map_err(sentence)?;
                let said = [sentence(events::title(event))].into_iter().chain(events::washed_out(event, board));
                Ok(itertools::join(said, " "))
            }
            Self::Derail(area, load) => {
                if !play::is_train_in(&area, board, game, seat).map_err(sentence)? {
                    return Ok("Your train is not in that area, and runs on.".into());
                }
                play::derail(game, seat, load.as_deref());
                let and_load = load.map(|load| format!(" and its {load}")).unwrap_or_default();
                Ok(format!("Your train is derailed, and loses a turn{and_load}."))
            }
        }
    }
}

fn play(board: &Arc<Board>, game: &mut Game, actions: &[Action], ends_turn: bool) -> Result<String, String> {
    let seat = game.advised_seat();
    play::give_turn(board, game, seat);
    let (mut turn, mut done) = (Turn::new(board.clone(), seat), Vec::new());
    for action in actions {
        let effect = turn.apply(game, action).map_err(sentence)?;
        done.push(turn::describe(action, &effect, board));
    }
    if ends_turn {
        turn.end(game);
        play::pass_turn(game, seat);
    }
    Ok(games::played(&game.players[seat], &done, ends_turn))
}
