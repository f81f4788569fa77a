//! How fast the player's train is.

use crate::game::Player;
use crate::plan::Position;
use crate::play;

pub const USUAL_SPEED: u32 = 9;

/// The mileposts that the player's train runs in a turn.
pub fn train_speed(position: &Position) -> usize {
    let nobody = Player::default();
    let train = play::train_of(position.board(), position.player().unwrap_or(&nobody));
    train.map_or(USUAL_SPEED, |train| train.speed) as usize
}
