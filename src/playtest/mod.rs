//! Whole games, in which every player follows the advice, and what many of them show about a board.

mod dealer;
mod game;
mod imbalance;
mod record;
mod results;
mod run;
mod shift;
mod statistics;

pub use game::{Match, PlayError, Played, PlayedAction, PlayedTurn, play_game};
pub use imbalance::Imbalance;
pub use record::{DemandId, PlayerRecord, Record, Upgrade, Use};
pub use results::{Part, Results};
pub use run::{MAX_GAMES, MOST_ROUNDS, Playtest, PlaytestError, Round, Trial, playtest};
pub use shift::{Figure, Shift};
pub use statistics::{Estimate, Share};
