//! The side panel of each mode.

mod alternatives;
mod board;
mod building;
mod cards;
mod chart;
mod deck;
mod design;
mod earlier;
mod list;
mod payoffs;
mod players;
mod playtest;
mod prices;
mod receipt;
mod review;
mod side_panel;
mod stops;
mod study;
mod tables;
mod turn;
mod why;

pub use deck::grid_id as deck_grid_id;
pub use side_panel::SidePanel;
