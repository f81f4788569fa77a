//! What happens when an event card is drawn.

use super::standing::is_same_load;
use crate::board::Board;
use crate::game::{Area, Bridge, Event, EventError, Game, MAX_EVENTS};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EventRefused {
    #[error(transparent)]
    Place(#[from] EventError),
    #[error("that is over the limit of {MAX_EVENTS} events at once")]
    TooMany,
}

/// Puts an event in force, as the player in `seat` hears of it, and erases the bridges that it washes out.
///
/// It lasts until the end of the drawer's next turn. In the middle of this player's turn it is their own card, and so
/// holds for the rest of that turn and the next. At any other time it holds for one turn of theirs.
pub fn begin_event<'g>(
    board: &Board,
    game: &'g mut Game,
    seat: usize,
    mut event: Event,
) -> Result<&'g Event, EventRefused> {
    if game.events.len() >= MAX_EVENTS {
        return Err(EventRefused::TooMany);
    }
    let crossings = event.extent(board)?.crossings;
    for player in &game.players {
        let bridges = player.track.iter().filter(|section| crossings.contains(section));
        event.washed_out.extend(bridges.map(|&section| Bridge { owner: player.name.clone(), section }));
    }
    game.erase(|section| crossings.contains(&section));
    let player = &game.players[seat];
    event.turns = if player.turn.is_some() || player.has_played { 2 } else { 1 };
    game.events.push(event);
    Ok(&game.events[game.events.len() - 1])
}

/// Whether a player's train stands in an area.
pub fn is_train_in(area: &Area, board: &Board, game: &Game, seat: usize) -> Result<bool, EventError> {
    let post = game.players[seat].train.at.and_then(|at| board.post(at));
    let posts = area.posts(board)?;
    Ok(post.is_some_and(|post| posts.contains(&post)))
}

/// The player loses their next whole turn, and a load of their choice.
pub fn derail(game: &mut Game, seat: usize, load: Option<&str>) {
    let player = &mut game.players[seat];
    player.loses_turn = true;
    if let Some(index) = load.and_then(|load| player.aboard.iter().position(|other| is_same_load(other, load))) {
        player.aboard.remove(index);
    }
}
