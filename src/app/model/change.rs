//! Every change that can be undone, by name.

use std::sync::Arc;

use super::board_edit::BoardEdit;
use super::game_edit::GameEdit;
use super::state::State;
use super::turn_edit::TurnEdit;
use crate::board::{Board, Card, Draft, PriceChanges};
use crate::grid::Point;
use crate::plan::{Avoid, Question, Stop};
use crate::{report, words};

#[derive(Clone, Debug)]
pub enum Change {
    Ask(Question),
    /// Adds a stop, or takes it away if it is there.
    ToggleStop(Stop),
    RemoveLastStop,
    ToggleAvoid(Avoid),
    AvoidNothing,
    /// Goes on with the sketch if the line starts at its end, and otherwise starts a new one.
    Sketch(Vec<Point>),
    ClearSketch,
    SetWhatIf(PriceChanges),
    AdviseSeat(usize),
    Board(BoardEdit),
    /// The same cards, with other payoffs.
    SetPayoffs(Vec<Card>),
    /// Takes another version of the board, as when its file has changed.
    ReplaceBoard(Arc<Draft>),
    Game(GameEdit),
    Turn(Arc<Board>, TurnEdit),
}

impl Change {
    /// Returns what to say of it, or why it is refused. After a refusal, `state` is not fit to keep.
    pub fn apply(self, state: &mut State) -> Result<Option<String>, String> {
        match self {
            Self::Ask(question) => state.question = question,
            Self::ToggleStop(stop) => toggle(&mut state.question.stops, stop),
            Self::RemoveLastStop => _ = state.question.stops.pop(),
            Self::ToggleAvoid(avoid) => toggle(&mut state.avoid, avoid),
            Self::AvoidNothing => state.avoid.clear(),
            Self::Sketch(line) => match line.split_first() {
                Some((first, rest)) if state.sketch.last() == Some(first) => state.sketch.extend(rest),
                _ => state.sketch = line,
            },
            Self::ClearSketch => state.sketch.clear(),
            Self::SetWhatIf(prices) => state.what_if = prices,
            Self::AdviseSeat(seat) => {
                let game = Arc::make_mut(&mut state.game);
                game.advise(seat);
                if let Some(player) =
                    game.players.get_mut(seat).filter(|player| game.round.is_some() && player.track.is_empty())
                {
                    player.cash.get_or_insert(state.draft.rules.start_cash());
                }
            }
            Self::Board(edit) => edit.apply(state).map_err(words::sentence)?,
            Self::SetPayoffs(cards) => {
                let said = words::sentence(report::payoffs_changed(&state.draft.cards, &cards));
                Arc::make_mut(&mut state.draft).cards = cards;
                return Ok(Some(said));
            }
            Self::ReplaceBoard(draft) => {
                state.draft = draft;
                state.follow_map();
            }
            Self::Game(edit) => return edit.apply(state),
            Self::Turn(board, edit) => return edit.apply(&board, Arc::make_mut(&mut state.game)).map(Some),
        }
        Ok(None)
    }
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|other| *other == item) {
        Some(index) => _ = list.remove(index),
        None => list.push(item),
    }
}
