//! How fast the player's train is.

use crate::plan::Position;

pub const USUAL_SPEED: u32 = 9;

/// The mileposts that the player's train runs in a turn.
pub fn train_speed(position: &Position) -> usize {
    let own = position.player().and_then(|player| player.speed);
    own.or(position.board().rules().train_speed).unwrap_or(USUAL_SPEED).max(1) as usize
}
