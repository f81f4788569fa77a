//! A new board, and growing or cropping a map.

use super::EditError;
use crate::board::{Draft, PlayersAllowed, PriceChanges, Rules, check_map_size};
use crate::grid::{Grid, Point};
use crate::money::Money;

/// Columns or lines to add on each side. A negative number crops.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// A name or a key with the coordinates in it moved, as when a link with no name goes by its ends.
pub fn shift_text(text: &str, by: (i32, i32)) -> String {
    let shifted = |word: &str| word.parse::<Point>().map_or(word.into(), |at| at.shifted(by).to_string());
    text.split(' ').map(shifted).collect::<Vec<_>>().join(" ")
}

/// Price changes with the links in them moved.
pub fn shift_prices(prices: &PriceChanges, by: (i32, i32)) -> PriceChanges {
    prices.iter().map(|(name, &price)| (shift_text(name, by), price)).collect()
}

impl Draft {
    /// A board with the series' prices and rules, and no map yet.
    pub fn of_series(name: &str, grid: Grid) -> Self {
        let terrains = [('.', "clear", 1), ('^', "mountain", 2), ('A', "alpine", 5)];
        let others = [("small", 3), ("medium", 3), ("major", 5), ("river", 2), ("lake", 3)];
        let diagonal = (grid == Grid::SquareDiagonal).then_some(("diagonal", 1));
        let prices = terrains.map(|(_, name, price)| (name, price)).into_iter().chain(others).chain(diagonal);
        Self {
            schema: None,
            format: crate::json::FORMAT,
            name: name.into(),
            credit: None,
            grid,
            prices: prices.map(|(name, price)| (name.into(), Money(price))).collect(),
            legend: terrains.map(|(symbol, name, _)| (symbol, Some(name.into()))).into(),
            rules: Rules {
                turn_budget: Some(Money(20)),
                major_city_starts: Some(2),
                city_sections: Some(3),
                players_allowed: PlayersAllowed { small: Some(2), medium: Some(3), ferry: Some(2) },
                ..Rules::default()
            },
            shift: None,
            chips: Default::default(),
            map: Vec::new(),
            cities: Vec::new(),
            waters: Vec::new(),
            barriers: Vec::new(),
            links: Vec::new(),
            cards: Vec::new(),
            accepted: Vec::new(),
            photo: None,
        }
    }

    /// A board of the series, all clear, so many mileposts across and down.
    pub fn blank(name: &str, grid: Grid, across: u16, down: u16) -> Result<Self, EditError> {
        let stride = grid.stride();
        let (columns, lines) = (i32::from(across) * stride.0, i32::from(down) * stride.1);
        room_for(columns.into(), lines.into())?;
        let symbol = |x, y| if grid.on_lattice(Point::new(x, y), false) { '.' } else { ' ' };
        let map = (0..lines).map(|y| (0..columns).map(|x| symbol(x, y)).collect()).collect();
        let draft = Self { map, ..Self::of_series(name, grid) };
        draft.within_limits()?;
        Ok(draft)
    }

    /// Moves everything with the map. Water and barriers go with the mileposts that are cropped.
    pub fn resize(&mut self, margins: Margins) -> Result<(), EditError> {
        let (size, by) = (self.size(), (margins.left, margins.top));
        let columns = i64::from(size.0) + i64::from(margins.left) + i64::from(margins.right);
        let lines = i64::from(size.1) + i64::from(margins.top) + i64::from(margins.bottom);
        room_for(columns, lines)?;
        let is_cut =
            |at: Point| !(0..columns).contains(&(at.x + by.0).into()) || !(0..lines).contains(&(at.y + by.1).into());
        if let Some((_, name)) = self.fixtures().find(|(at, _)| is_cut(*at)) {
            return Err(EditError::InTheWay(name));
        }
        let symbols = self.symbol_rows();
        let symbol = |x, y| symbols.get(Point::new(x - by.0, y - by.1)).copied().unwrap_or(' ');
        self.map = (0..lines as i32).map(|y| (0..columns as i32).map(|x| symbol(x, y)).collect()).collect();
        self.shift = Some(self.shift.unwrap_or(Point::ZERO).shifted(by)).filter(|&shift| shift != Point::ZERO);
        self.cities.iter_mut().for_each(|city| city.at = city.at.shifted(by));
        self.accepted.iter_mut().for_each(|key| *key = shift_text(key, by));
        self.photo.iter_mut().for_each(|photo| photo.origin = photo.origin.shifted(by));
        let waters = self.waters.iter_mut().flat_map(|water| &mut water.edges);
        for edge in waters.chain(&mut self.barriers).chain(self.links.iter_mut().map(|link| &mut link.ends)) {
            *edge = edge.shifted(by);
        }
        self.drop_edges(|edge| edge.ends().into_iter().any(|at| is_cut(at.shifted((-by.0, -by.1)))));
        Ok(())
    }
}

fn room_for(columns: i64, lines: i64) -> Result<(), EditError> {
    if columns < 1 || lines < 1 {
        Err(EditError::NoRoom)
    } else {
        Ok(check_map_size(columns.saturating_mul(lines) as usize)?)
    }
}
