//! The My turn page.

mod by_hand;
mod event_form;
mod events;
mod hand;
mod new_game;
mod page;
mod runs;
mod scoreboard;
mod steps;
mod train;

pub use page::TurnPage;
