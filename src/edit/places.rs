//! Cities and links.

use super::EditError;
use crate::board::{City, CitySize, Draft, Link, LinkKind};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::names;

impl Draft {
    /// The city that covers a point.
    pub fn city_at(&self, at: Point) -> Option<usize> {
        let covers = |city: &City| city.size == CitySize::Major && self.grid.are_adjacent(city.at, at);
        self.cities.iter().position(|city| city.at == at).or_else(|| self.cities.iter().position(covers))
    }

    /// Adds a city with a stand-in name, and returns its index. It gets a milepost to stand on, if it has none.
    pub fn add_city(&mut self, at: Point, size: CitySize) -> Result<usize, EditError> {
        self.make_posts(&[at])?;
        let mut names = (self.cities.len() + 1..).map(|number| format!("City {number}"));
        let name = names.find(|name| self.cities.iter().all(|city| city.name != *name)).unwrap_or_default();
        self.cities.push(City { name, size, at, loads: Vec::new() });
        Ok(self.cities.len() - 1)
    }

    /// The cards follow the new name, unless another city has the old one too.
    pub fn rename_city(&mut self, city: usize, name: &str) {
        let old = names::fold(&std::mem::replace(&mut self.cities[city].name, name.into()));
        if self.cities.iter().enumerate().all(|(index, other)| index == city || names::fold(&other.name) != old) {
            let demands = self.cards.iter_mut().flatten().filter(|demand| names::fold(&demand.to) == old);
            demands.for_each(|demand| demand.to = name.into());
        }
    }

    /// Adds a link at a usual price, and returns its index.
    pub fn add_link(&mut self, ends: Edge, kind: LinkKind) -> Result<usize, EditError> {
        self.make_posts(&ends.ends())?;
        self.links.push(Link { name: None, kind, ends, price: (kind != LinkKind::Seam).then_some(Money(4)) });
        Ok(self.links.len() - 1)
    }
}
