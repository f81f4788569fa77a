//! What a question is asked of, beside the board: a game, changed prices, and places to avoid.

use std::sync::Arc;

use itertools::Itertools;

use crate::board::{Board, Link, PriceChanges, PriceError};
use crate::game::{EventError, Game};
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
    /// The link with these ends.
    Link(Edge),
    /// One step, such as a crossing of a river.
    Step(Edge),
}

#[derive(Clone, Debug, PartialEq)]
pub enum SettingError {
    Price(PriceError),
    Name(NameError),
    /// A name in the game.
    LongName(names::TooLong),
    /// The player's kind of train.
    Train(NameError),
    Event(EventError),
    /// A milepost to avoid that is not there.
    NoPost(Point),
}

impl Avoid {
    pub fn link(self) -> Option<Edge> {
        if let Self::Link(ends) = self { Some(ends) } else { None }
    }

    pub fn shifted(self, by: (i32, i32)) -> Self {
        match self {
            Self::Post(at) => Self::Post(at.shifted(by)),
            Self::Link(ends) => Self::Link(ends.shifted(by)),
            Self::Step(step) => Self::Step(step.shifted(by)),
        }
    }

    /// A milepost as `x,y`, a link by name, every milepost of a city, or every crossing of a river.
    pub fn parse(text: &str, board: &Board) -> Result<Vec<Self>, SettingError> {
        if let Ok(at) = text.parse() {
            return board.post(at).map(|_| vec![Self::Post(at)]).ok_or(SettingError::NoPost(at));
        }
        let (cities, links) = (board.cities(), board.links());
        let mut all = cities.iter().map(|city| city.name.clone()).chain(links.iter().map(Link::label)).collect_vec();
        let places = names::Index::new("city or link", &all);
        all.extend(board.water_names());
        // A city or a link goes before a river whose name is the same, or starts the same.
        let with_rivers = names::Index::new("city, link or river", &all);
        let found = with_rivers.whole(text).or_else(|_| places.find(text)).or_else(|_| with_rivers.find(text));
        let found = found.map_err(SettingError::Name)?;
        Ok(if found < cities.len() {
            board.area(found).iter().map(|&post| Self::Post(board.point(post))).collect()
        } else if let Some(link) = links.get(found - cities.len()) {
            vec![Self::Link(link.ends)]
        } else {
            board.waters_called(&all[found]).flat_map(|water| board.crossings(water)).map(Self::Step).collect()
        })
    }
}
