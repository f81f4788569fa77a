//! The integration tests, one module for each topic.

mod advice;
mod audit;
mod balance;
mod cases;
mod check;
mod commands;
mod deck;
mod editing;
mod events;
mod exports;
mod importing;
mod oracles;
mod playtest;
mod prices;
mod random;
mod reading;
mod replacing;
mod runs;
mod searches;
mod support;
mod tracing;
mod tracing_whole;
mod turns;
mod window;
