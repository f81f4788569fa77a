//! The whole audit of a board.

use super::deck::Deck;
use super::majors::{self, Chokepoint, WinningNetworks};
use super::matrix::Matrix;
use super::traffic::{Traffic, UnusedLink};
use crate::control::{Control, Stopped};
use crate::plan::Position;

#[derive(Clone, Debug)]
pub struct Audit {
    pub traffic: Traffic,
    pub unused_links: Vec<UnusedLink>,
    pub chokepoints: Vec<Chokepoint>,
    pub winning_networks: WinningNetworks,
    pub deck: Deck,
}

pub fn audit(position: &Position, control: &Control) -> Result<Audit, Stopped> {
    let traffic = Traffic::new(position, control)?;
    Ok(Audit {
        deck: Deck::new(position, &Matrix::new(position, control)?),
        unused_links: traffic.unused_links(position, control)?,
        chokepoints: majors::chokepoints(position, control)?,
        winning_networks: majors::winning_networks(position, control)?,
        traffic,
    })
}
