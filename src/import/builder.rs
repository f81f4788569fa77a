//! What the importers share: gathering a board's parts, matching names, and noting all that is not taken as it stood.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::ferries;
use super::imported::Imported;
use crate::board::{Board, City, CitySize, Demand, Draft, Link, LinkKind, Water};
use crate::files::{self, FileError};
use crate::grid::{Edge, Grid, Point};
use crate::money::Money;
use crate::words::{count, list};
use crate::{edit, json, names};

pub(super) struct Builder {
    folder: PathBuf,
    sources: Vec<PathBuf>,
    draft: Draft,
    posts: BTreeMap<Point, char>,
    /// The mileposts that the files give to each major city.
    majors: BTreeMap<String, Vec<Point>>,
    waters: BTreeMap<(&'static str, Option<String>), BTreeSet<Edge>>,
    notes: IndexSet<String>,
}

impl Builder {
    pub fn new(folder: &Path, name: &str, grid: Grid) -> Self {
        Self {
            folder: folder.into(),
            sources: Vec::new(),
            draft: Draft::of_series(name, grid),
            posts: BTreeMap::new(),
            majors: BTreeMap::new(),
            waters: BTreeMap::new(),
            notes: IndexSet::new(),
        }
    }

    pub fn has(&self, file: &str) -> bool {
        self.folder.join(file).exists()
    }

    pub fn read<T: DeserializeOwned>(&mut self, file: &str) -> Result<T, FileError> {
        self.sources.push(self.folder.join(file));
        json::parse(&files::read_text(&self.folder.join(file))?).map_err(|cause| self.blame(cause))
    }

    /// `None`, with a note of what the board then lacks, if there is no such file.
    pub fn read_optional<T: DeserializeOwned>(&mut self, file: &str, holds: &str) -> Result<Option<T>, FileError> {
        if self.has(file) {
            return self.read(file).map(Some);
        }
        self.note(format!("There is no {file}, so the board lacks its {holds}."));
        Ok(None)
    }

    /// An error in the file that was read last.
    pub fn blame(&self, cause: impl ToString) -> FileError {
        FileError::content(self.sources.last().unwrap_or(&self.folder), cause)
    }

    pub fn note(&mut self, note: String) {
        self.notes.insert(note);
    }

    pub fn post(&mut self, at: Point, terrain: &str) {
        if self.posts.insert(at, self.draft.symbol_of(terrain).unwrap_or('.')).is_some() {
            self.note(format!("The files have two mileposts at {at}; the last was taken."));
        }
    }

    pub fn price(&mut self, name: &str, price: Money) {
        self.draft.prices.insert(name.into(), price);
    }

    /// A city by its centre, whose milepost the files should have given already.
    pub fn city_on_post(&mut self, at: Point, name: &str, size: CitySize) {
        if self.posts.insert(at, '.').is_none() {
            self.note(format!("The map had no milepost for {name}, at {at}, and was given one."));
        }
        self.draft.cities.push(City { name: names::tidy(name), size, at, loads: Vec::new() });
    }

    /// A small or medium city, or one of a major city's mileposts.
    pub fn city(&mut self, at: Point, name: Option<&str>, size: CitySize) {
        self.post(at, "clear");
        match name.map(names::tidy) {
            None => self.note(format!("The city at {at} has no name, and was taken as a clear milepost.")),
            Some(name) if size == CitySize::Major => self.majors.entry(name).or_default().push(at),
            Some(name) => self.draft.cities.push(City { name, size, at, loads: Vec::new() }),
        }
    }

    /// Once every milepost is in: a major city's centre is the milepost that its others stand round.
    pub fn centre_majors(&mut self) {
        for (name, posts) in std::mem::take(&mut self.majors) {
            let reach = |at: &Point| posts.iter().filter(|&&other| self.draft.grid.are_adjacent(*at, other)).count();
            let Some(at) = posts.iter().copied().rev().max_by_key(reach) else { continue };
            let city = City { name, size: CitySize::Major, at, loads: Vec::new() };
            let area = city.area(self.draft.grid, |at| self.posts.contains_key(&at));
            if area.iter().sorted().ne(posts.iter().sorted()) {
                let listed = count(posts.len(), "milepost");
                self.note(format!(
                    "The files give {} {listed}; it was taken as {at} and all its neighbours.",
                    city.name
                ));
            }
            self.draft.cities.push(city);
        }
    }

    pub fn water(&mut self, edge: Edge, kind: &'static str, name: Option<&str>) {
        self.waters.entry((kind, name.map(names::tidy))).or_default().insert(edge);
    }

    /// Neighbours that the files do not join.
    pub fn barrier(&mut self, edge: Edge) {
        if !self.draft.barriers.contains(&edge) {
            self.draft.barriers.push(edge);
        }
    }

    pub fn ferry(&mut self, name: Option<String>, ends: Edge, price: Money) {
        match self.draft.links.iter().find(|link| link.ends == ends).and_then(|link| link.price) {
            None => self.draft.links.push(Link { name, ..Link::new(LinkKind::Ferry, ends, price) }),
            Some(first) if first != price => {
                self.note(format!("The ferry {ends} is priced {first} and {price}; {first} was taken."))
            }
            Some(_) => {}
        }
    }

    fn find_city(&mut self, name: &str) -> Option<usize> {
        let index = names::Index::new("city", self.draft.cities.iter().map(|city| &city.name));
        index.whole(name).ok().or_else(|| {
            let near = index.near(name).first().copied();
            self.note(match near {
                Some(city) => format!("\"{name}\" was taken for {}.", self.draft.cities[city].name),
                None => format!("There is no city like \"{name}\"; its loads and demands were left out."),
            });
            near
        })
    }

    pub fn supply(&mut self, load: &str, cities: &[String]) {
        for name in cities {
            if let Some(city) = self.find_city(name) {
                self.draft.cities[city].loads.push(names::tidy(load));
            }
        }
    }

    /// The files write the count as a number or as text.
    pub fn chips(&mut self, load: &str, count: &Value) {
        let text = count.as_str().map_or_else(|| count.to_string(), Into::into);
        match text.trim().parse() {
            Ok(chips) => _ = self.draft.chips.insert(names::tidy(load), chips),
            Err(_) if count.is_null() => {}
            Err(_) => self.note(format!("The count of {load} chips, {count}, is no whole number, and was left out.")),
        }
    }

    pub fn card(&mut self, demands: impl IntoIterator<Item = Demand>) {
        let demands = demands.into_iter().filter_map(|demand| {
            let city = self.find_city(&demand.to)?;
            Some(Demand { to: self.draft.cities[city].name.clone(), ..demand })
        });
        let card = demands.collect();
        self.draft.cards.push(card);
    }

    fn is_step(&self, edge: Edge) -> bool {
        let [a, b] = edge.ends();
        self.draft.grid.are_adjacent(a, b) && self.posts.contains_key(&a) && self.posts.contains_key(&b)
    }

    fn note_lost(&mut self, edges: &[Edge], of: &str) {
        if !edges.is_empty() {
            let (number, edges) = (count(edges.len(), "edge"), list(edges, "and"));
            self.note(format!("Left out, as not between neighbouring mileposts: {number} of {of} ({edges})."));
        }
    }

    /// Each is called after the city nearest to its middle, so that a flood can name it.
    fn add_unnamed_rivers(&mut self, edges: &[Edge]) {
        let grid = self.draft.grid;
        for edges in edit::reaches(grid, edges) {
            let remoteness =
                |city: &&City| edges.iter().map(|edge| grid.distance(city.at, edge.ends()[0])).sum::<u32>();
            let plain = self
                .draft
                .cities
                .iter()
                .min_by_key(remoteness)
                .map_or("River".into(), |city| format!("{} river", city.name));
            let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} {number}")));
            let name = names.find(|name| self.draft.waters.iter().all(|water| water.name.as_ref() != Some(name)));
            self.draft.waters.push(Water { name, kind: "river".into(), edges });
            self.note("Rivers with no name are called after a city near them. To name them, choose Walk the waters on Design's Board page.".into());
        }
    }

    pub fn finish(mut self) -> Result<Imported, FileError> {
        for ((kind, name), edges) in std::mem::take(&mut self.waters) {
            let (edges, lost): (Vec<_>, Vec<_>) = edges.into_iter().partition(|&edge| self.is_step(edge));
            let water = Water { name, kind: kind.into(), edges };
            self.note_lost(&lost, &water.label());
            if water.name.is_none() && water.is_river() {
                self.add_unnamed_rivers(&water.edges);
            } else if !water.edges.is_empty() {
                self.draft.waters.push(water);
            }
        }
        let (barriers, lost): (_, Vec<_>) = self.draft.barriers.iter().partition(|&&edge| self.is_step(edge));
        self.draft.barriers = barriers;
        self.note_lost(&lost, "barriers");
        self.draft.rules.majors_to_win = self.draft.usual_majors_to_win();
        self.draft.cities.sort_by_cached_key(|city| names::fold(&city.name));
        if let Some(at) = self.posts.keys().find(|at| at.x < 0 || at.y < 0) {
            return Err(FileError::content(&self.sources[0], format!("the milepost at {at} lies off the map")));
        }
        let posts = self.posts.into_iter().collect_vec();
        self.draft.set_map(&posts).map_err(|cause| FileError::content(&self.sources[0], cause))?;
        // It stays if the map uses it.
        self.draft.remove_price("alpine").ok();
        match Board::new(self.draft.clone()) {
            Ok(board) => {
                self.draft.links.iter_mut().zip(ferries::names(&board)).for_each(|(link, name)| link.name = name)
            }
            Err(faults) => self.notes.extend(faults.0.iter().map(|fault| format!("To mend in Design mode: {fault}."))),
        }
        Ok(Imported { draft: self.draft, notes: self.notes.into_iter().collect(), sources: self.sources })
    }
}
