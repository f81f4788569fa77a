//! Every sentence and table, made from the typed results of the modules above. Nothing reads one back.

pub mod advice;
mod boards;
mod cell;
mod contents;
mod deck;
pub mod events;
mod findings;
pub mod games;
mod ledger;
mod orders;
pub mod places;
pub mod plan;
mod plan_json;
pub mod playtest;
pub mod prototype;
mod refusals;
pub mod runs;
mod steps;
mod studies;
mod table;
pub mod turn;

pub use boards::board_extent;
pub use cell::Cell;
pub use contents::Report;
pub use deck::{deck_extent, payoffs_changed};
pub use findings::{errors, verdict};
pub use ledger::{ReceiptRow, Subtotal, receipt, subtotals};
pub use orders::{Orders, Stroke, orders};
pub use plan_json::{AnswerJson, no_plan_json};
pub use table::{Highlight, Holds, Table, Topic};
