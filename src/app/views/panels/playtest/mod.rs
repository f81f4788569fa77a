//! The Playtest page of Design mode.

mod form;
mod page;
mod replay;

pub use page::PlaytestPage;
