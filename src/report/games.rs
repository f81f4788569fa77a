//! What is said about a game as it is opened.

use crate::game::Followed;

/// What happened to the track of a game whose board has been resized, if anything.
pub fn followed(followed: Followed) -> Option<&'static str> {
    Some(match followed {
        Followed::Stayed => return None,
        Followed::Moved => "The board has been resized since the game was saved, and the track has moved with the map.",
        Followed::Guessed { as_before: true } => {
            "The board has been resized, and the game has no \"shift\". Its track suits the earlier map, and has moved with it."
        }
        Followed::Guessed { as_before: false } => {
            "The board has been resized, and the game has no \"shift\". Its track is read as written; if it is from before, add \"shift\": \"0,0\"."
        }
    })
}
