//! The version of the board that a comparison starts from.

use std::error::Error;
use std::sync::Arc;

use crate::app::by_address::ByAddress;
use crate::board::{Board, Draft, Source};

/// As the user chooses it.
#[derive(Clone, Debug, PartialEq)]
pub enum ComparedWith {
    AsOpened,
    /// With every edit, so that only the what-if prices differ.
    AsItIs,
    File(Source),
}

/// As a job reads it.
#[derive(Clone, Debug, PartialEq)]
pub enum Earlier {
    Draft(ByAddress<Draft>),
    Board(ByAddress<Board>),
    File(Source),
}

impl Earlier {
    pub fn board(&self) -> Result<Arc<Board>, Box<dyn Error>> {
        let board = match self {
            Self::Draft(draft) => Board::new(Draft::clone(draft)).map_err(|faults| {
                format!("the board had faults when it was opened, so start from it as it is.\n{faults}")
            })?,
            Self::Board(board) => return Ok(board.0.clone()),
            Self::File(source) => source.board()?,
        };
        Ok(board.into())
    }
}
