//! What a question is asked of, beside the board: a game, changed prices, and places to avoid.

use std::sync::Arc;

use crate::board::{Board, PriceChanges, PriceError};
use crate::game::Game;
use crate::grid::{Edge, Point};
use crate::names::{self, NameError};

/// Everything but the board that a position is made from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting {
    /// The game, and the seat of the player to advise.
    pub game: Option<(Arc<Game>, usize)>,
    /// Changes on top of the board's prices and the player's own.
    pub prices: PriceChanges,
    pub avoid: Vec<Avoid>,
}

impl Setting {
    /// A game as the player in one seat sees it.
    pub fn of_player(game: Arc<Game>, seat: usize) -> Self {
        Self { game: Some((game, seat)), ..Self::default() }
    }
}

/// Something that plans keep away from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Avoid {
    Post(Point),
    /// The ferry, tunnel or seam with these ends.
    Link(Edge),
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingError {
    Price(PriceError),
    Name(NameError),
    /// A name in the game.
    LongName(names::TooLong),
    /// The player's kind of train.
    Train(NameError),
    /// A milepost to avoid that is not there.
    NoPost(Point),
}

impl Avoid {
    pub fn link(self) -> Option<Edge> {
        if let Self::Link(ends) = self { Some(ends) } else { None }
    }

    /// A milepost as `x,y`, a link by name, or every milepost of a city.
    pub fn parse(text: &str, board: &Board) -> Result<Vec<Self>, SettingError> {
        if let Ok(at) = text.parse() {
            return board.post(at).map(|_| vec![Self::Post(at)]).ok_or(SettingError::NoPost(at));
        }
        let names =
            board.cities().iter().map(|city| city.name.clone()).chain(board.links().iter().map(|link| link.label()));
        let found = names::Index::new("city or link", names).find(text).map_err(SettingError::Name)?;
        Ok(match found.checked_sub(board.cities().len()) {
            Some(link) => vec![Self::Link(board.links()[link].ends)],
            None => board.area(found).iter().map(|&post| Self::Post(board.point(post))).collect(),
        })
    }
}
