//! The price list and the legend.

use super::EditError;
use crate::board::{CitySize, Draft};
use crate::money::Money;
use crate::names;

impl Draft {
    pub fn add_price(&mut self, name: &str, price: Money) -> Result<(), EditError> {
        let name = names::key(name);
        if name.is_empty() {
            return Err(EditError::Nameless);
        }
        if self.price_of(&name).is_some() {
            return Err(EditError::Priced(name));
        }
        self.prices.insert(name, price);
        Ok(())
    }

    /// The legend's character for a terrain, if it has one.
    pub fn symbol_of(&self, terrain: &str) -> Option<char> {
        self.symbols_of(terrain).next()
    }

    fn symbols_of(&self, terrain: &str) -> impl Iterator<Item = char> {
        let is_it = |name: &Option<String>| name.as_ref().is_some_and(|name| names::key(name) == names::key(terrain));
        self.legend.iter().filter(move |(_, name)| is_it(name)).map(|(&symbol, _)| symbol)
    }

    pub fn price_of_symbol(&self, symbol: char) -> Option<Money> {
        self.price_of(self.legend.get(&symbol)?.as_ref()?)
    }

    pub fn price_of(&self, name: &str) -> Option<Money> {
        self.prices.iter().find(|(other, _)| names::key(other) == names::key(name)).map(|(_, &price)| price)
    }

    /// Prices a new terrain, and returns the character that the legend gives it: its initial, if that is free.
    pub fn add_terrain(&mut self, name: &str, price: Money) -> Result<char, EditError> {
        self.add_price(name, price)?;
        let initials = names::fold(name).chars().filter(char::is_ascii_alphabetic).collect::<Vec<_>>();
        let mut candidates = initials.into_iter().chain('a'..='z').chain('\u{100}'..);
        let symbol = candidates.find(|symbol| !self.legend.contains_key(symbol)).unwrap_or('?');
        self.legend.insert(symbol, Some(names::key(name)));
        Ok(symbol)
    }

    /// The prices that are neither terrains nor the rules' own, and so are kinds of water.
    pub fn water_kinds(&self) -> Vec<String> {
        let is_other =
            |name: &str| name.parse::<CitySize>().is_ok() || name == "diagonal" || self.symbol_of(name).is_some();
        self.prices.keys().map(|name| names::key(name)).filter(|name| !is_other(name)).collect()
    }

    /// Removes a price that nothing uses, and its characters from the legend.
    pub fn remove_price(&mut self, name: &str) -> Result<(), EditError> {
        let (key, symbols) = (names::key(name), Vec::from_iter(self.symbols_of(name)));
        let mut users =
            self.waters.iter().map(|water| water.kind.as_str()).chain(self.cities.iter().map(|city| city.size.word()));
        if users.any(|user| names::key(user) == key) || self.map.iter().any(|row| row.contains(&symbols[..])) {
            return Err(EditError::InUse(key));
        }
        self.legend.retain(|other, _| !symbols.contains(other));
        self.prices.shift_remove(name);
        Ok(())
    }
}
