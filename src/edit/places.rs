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

    /// Gives a major city all of its mileposts. A tracing finds none under its sign.
    pub fn fill_city(&mut self, city: usize) {
        let area = self.cities[city].area(self.grid, |_| true);
        // At the edge of the map, the city stays cut short.
        self.make_posts(&area).ok();
    }

    /// The series' rule for the winning network, on a board with enough major cities to have a choice.
    pub fn usual_majors_to_win(&self) -> Option<u32> {
        let majors = self.cities.iter().filter(|city| city.size == CitySize::Major).count() as u32;
        (majors > 2).then(|| majors - 1)
    }

    /// The cards follow the new name. While it is another city's too, as it may be halfway through being typed, their
    /// demands are marked so that they can still be told apart. Returns what they said, and what they now say.
    pub fn rename_city(&mut self, city: usize, name: &str) -> [String; 2] {
        let on_cards = |draft: &Self| {
            let name = &draft.cities[city].name;
            let is_shared = draft.cities.iter().filter(|other| names::key(&other.name) == names::key(name)).count() > 1;
            if is_shared { format!("{name} ({})", draft.cities[city].at) } else { name.clone() }
        };
        let (old, index) = (on_cards(self), names::Index::new("city", self.cities.iter().map(|city| &city.name)));
        self.cities[city].name = name.into();
        let new = on_cards(self);
        let is_its = |to: &str| to == old || index.whole(to) == Ok(city);
        self.cards
            .iter_mut()
            .flatten()
            .filter(|demand| is_its(&demand.to))
            .for_each(|demand| demand.to.clone_from(&new));
        [old, new]
    }

    /// Adds a link at a usual price, and returns its index.
    pub fn add_link(&mut self, ends: Edge, kind: LinkKind) -> Result<usize, EditError> {
        self.make_posts(&ends.ends())?;
        self.links.push(Link::new(kind, ends, Money(4)));
        Ok(self.links.len() - 1)
    }
}
