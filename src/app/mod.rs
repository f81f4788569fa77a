//! The window, in three layers: the [`model`], what is [`derived`] from it, and the [`views`] of both.
//!
//! Data goes one way. Each frame, the derived layer starts whatever jobs the model now needs. The views read both and
//! return named [actions](action), and the [controller](control) carries those out on the model.

mod action;
mod by_address;
mod control;
mod derived;
mod job;
mod model;
mod views;
mod window;

pub use window::{App, Options, run};
