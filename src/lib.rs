//! Milepost finds the track that costs the least money on a crayon-rail board, and itemizes every step.
//!
//! Start at [`plan`]. `docs/architecture.md` says how the modules depend on each other.

pub mod advice;
pub mod app;
pub mod audit;
pub mod balance;
pub mod board;
pub mod cli;
pub mod control;
pub mod deck;
pub mod document;
pub mod drawing;
pub mod edit;
pub mod export;
pub mod files;
pub mod game;
pub mod grid;
pub mod import;
pub mod json;
mod keywords;
mod memory;
pub mod money;
pub mod names;
pub mod plan;
pub mod play;
pub mod playtest;
pub mod report;
pub mod trace;
pub mod words;
mod workers;
