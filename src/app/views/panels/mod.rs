//! The side panel of each mode.

mod advice;
mod alternatives;
mod board;
mod building;
mod cards;
mod chart;
mod design;
mod hand;
mod list;
mod payoffs;
mod players;
mod prices;
mod receipt;
mod review;
mod side_panel;
mod stops;
mod study;
mod train;
mod why;

pub use side_panel::SidePanel;
