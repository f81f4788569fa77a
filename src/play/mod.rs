//! The rules of a turn: running a train, handling loads, and building. [`Turn`] carries out each [`Action`].

mod action;
mod broken;
mod build;
mod by_hand;
mod events;
mod journey;
mod pace;
mod rounds;
mod standing;
mod trips;
mod turn;
mod ways;

pub use action::{Action, ends_in_delivery};
pub use broken::Broken;
pub use build::{NotEnoughCash, PricedSection, check_cash, record};
pub use by_hand::{HandDrawn, PassedOver, is_drawn_backwards, price_line};
pub use events::{EventRefused, begin_event, derail, is_train_in};
pub use journey::{Journey, fees_due};
pub use pace::{Clock, Pace, Stride};
pub use rounds::{give_turn, pass_turn, round};
pub use standing::{
    chips_left, ferry_owners, has_won, is_same_load, majors_joined, may_cross, may_turn_round, opening_turns_left,
    pace_of,
};
pub use trips::{Trip, trips};
pub use turn::{Effect, Turn};
pub use ways::{Way, Ways};
