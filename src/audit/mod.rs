//! A designer's questions: what is wrong with a board, and what its prices do.

mod check;
mod compare;
mod deck;
mod majors;
mod matrix;
mod routes;
mod traffic;
mod waters;

pub use check::{Finding, Severity, check};
pub use compare::{Change, Comparison, compare};
pub use deck::{Deck, Payoff};
pub use matrix::Matrix;
pub use traffic::Traffic;

use crate::control::{Control, Stopped};
use crate::plan::Position;
use crate::table::Table;

#[derive(Clone, Debug)]
pub struct Audit {
    pub traffic: Traffic,
    pub deck: Deck,
    /// Corridors, unused links, chokepoints, winning networks and payoffs.
    pub tables: Vec<Table>,
}

pub fn audit(position: &Position, control: &Control) -> Result<Audit, Stopped> {
    let traffic = Traffic::new(position, control)?;
    let deck = Deck::new(position.board(), &Matrix::new(position, control)?);
    let tables = vec![
        traffic.corridors(position.board()),
        traffic.unused_links(position, control)?,
        majors::chokepoints(position, control)?,
        majors::winning_networks(position, control)?,
        deck.table(),
    ];
    Ok(Audit { traffic, deck, tables })
}
