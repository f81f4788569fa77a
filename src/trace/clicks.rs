//! What the user points at.

use std::path::Path;

use emath::Pos2;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::board::{CitySize, Draft};
use crate::files::{self, FileError};
use crate::grid::Grid;
use crate::money::Money;
use crate::{json, names};

/// In pixels of the upright picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clicks {
    pub grid: Grid,
    /// Three mileposts side by side, not in a line.
    pub neighbours: Vec<[f32; 2]>,
    /// A few mileposts of each terrain.
    #[serde(deserialize_with = "json::unique_keys")]
    pub examples: IndexMap<String, Vec<[f32; 2]>>,
    /// A few spots of empty sea, or of whatever else is not land.
    #[serde(default)]
    pub sea: Vec<[f32; 2]>,
    /// A city or two of each size.
    #[serde(default, deserialize_with = "json::unique_keys")]
    pub cities: IndexMap<CitySize, Vec<[f32; 2]>>,
    /// A few spots on a river.
    #[serde(default)]
    pub rivers: Vec<[f32; 2]>,
    /// For the terrains that the series lacks, and wherever else the board's key differs from it.
    #[serde(default, deserialize_with = "json::unique_keys")]
    pub prices: IndexMap<String, Money>,
}

impl Clicks {
    /// With nothing pointed at yet.
    pub fn new(grid: Grid) -> Self {
        let (neighbours, examples, sea, cities, rivers, prices) = Default::default();
        Self { grid, neighbours, examples, sea, cities, rivers, prices }
    }

    pub fn all(&self) -> impl Iterator<Item = Pos2> {
        let lists = [&self.neighbours, &self.sea, &self.rivers]
            .into_iter()
            .chain(self.examples.values())
            .chain(self.cities.values());
        lists.flatten().map(Pos2::from)
    }

    /// The terrains with examples that have a price neither here nor in the series.
    pub fn unpriced(&self) -> Vec<String> {
        let series = Draft::of_series("", self.grid);
        let has_price = |name: &str| {
            series.symbol_of(name).is_some() || self.prices.keys().any(|other| names::key(other) == names::key(name))
        };
        self.examples
            .iter()
            .filter(|(name, clicks)| !clicks.is_empty() && !has_price(name))
            .map(|(name, _)| names::key(name))
            .collect()
    }

    /// The kind of hex grid that the three neighbours show, by whether two of them stand level or upright.
    /// A square grid is left as chosen.
    pub fn likely_grid(&self) -> Grid {
        let sides =
            self.neighbours.iter().map(Pos2::from).array_combinations().map(|[a, b]| (a - b).normalized().abs());
        let most = sides.fold(emath::Vec2::ZERO, emath::Vec2::max);
        match self.grid {
            Grid::HexRows | Grid::HexColumns if most.x > most.y => Grid::HexRows,
            Grid::HexRows | Grid::HexColumns => Grid::HexColumns,
            square => square,
        }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        json::parse(&files::read_text(path)?).map_err(|cause| FileError::content(path, cause))
    }
}
