//! What is said about a game: as it is opened, and as track is built.

use super::places::city_or_landmark;
use crate::board::Board;
use crate::game::{Followed, Game, Player};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::play::{NotEnoughCash, PassedOver};
use crate::words::{count, list};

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

/// "3 sections for Blue, $5M; $12M this turn; $6M is left." `player` has built them already.
pub fn built(player: &Player, sections: usize, cost: Money, budget: Option<Money>) -> String {
    if sections == 0 {
        return format!("That is no new track for {}.", player.name);
    }
    let spent = match player.spent() {
        Some(spent) if let Some(budget) = budget.filter(|&budget| spent > budget) => {
            format!("; {spent} this turn, which is over the {budget} allowed")
        }
        Some(spent) if spent > cost => format!("; {spent} this turn"),
        _ => String::new(),
    };
    let left = player.cash.map(|cash| format!("; {cash} is left")).unwrap_or_default();
    format!("{} for {}, {cost}{spent}{left}.", count(sections, "section"), player.name)
}

/// What to say once some actions have been played. `done` has them in words.
pub fn played(player: &Player, done: &[String], has_ended: bool) -> String {
    let done = if done.is_empty() { String::new() } else { format!("Done: {}. ", done.join("; ")) };
    let end = if has_ended { "The turn is over." } else { "The turn goes on." };
    let cash = player.cash.map(|cash| format!(" {} has {cash}.", player.name)).unwrap_or_default();
    format!("{done}{end}{cash}")
}

pub fn not_enough_cash(what: &str, player: &Player, NotEnoughCash { cost, cash }: NotEnoughCash) -> String {
    format!("{what} costs {cost}, and {} has {cash}.", player.name)
}

pub fn passed_over(steps: &[PassedOver], game: &Game, board: &Board) -> Option<String> {
    let section = |edge: &Edge| format!("the section at {}", city_or_landmark(edge.ends()[0], board));
    let cause = |step: &PassedOver| match step {
        PassedOver::Taken(edge, owner) => format!("{} has {}", game.players[*owner].name, section(edge)),
        PassedOver::Impossible(edge, fault) => format!("{} cannot be drawn: {fault}", section(edge)),
    };
    (!steps.is_empty()).then(|| format!("Passed over: {}.", list(steps.iter().map(cause), "and")))
}

/// "Your track is in 2 pieces: the one at Lyon is not joined to the rest." `whose` starts the sentence.
pub fn loose_pieces(whose: &str, pieces: &[Point], board: &Board) -> Option<String> {
    let places = list(pieces.iter().map(|&at| city_or_landmark(at, board)), "and");
    let which = if pieces.len() == 1 { format!("the one at {places} is") } else { format!("those at {places} are") };
    (!pieces.is_empty())
        .then(|| format!("{whose} track is in {} pieces: {which} not joined to the rest.", pieces.len() + 1))
}
