//! Carrying out actions. Nothing else changes the model.

mod choosing;
mod controller;
mod exporting;
mod opening;
mod saving;
mod watcher;

pub use controller::Controller;
