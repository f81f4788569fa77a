//! A photograph that is being traced, and the clicks on it so far.

use std::sync::Arc;

use emath::Pos2;

use crate::board::CitySize;
use crate::grid::Grid;
use crate::money::Money;
use crate::names;
use crate::trace::{Clicks, Picture};

/// How many neighbouring mileposts fix the grid.
const NEIGHBOURS: usize = 3;

/// What the next click points at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Neighbours,
    /// An index into the clicks' examples.
    Terrain(usize),
    Sea,
    City(CitySize),
    River,
}

pub struct Tracing {
    pub picture: Arc<Picture>,
    pub clicks: Clicks,
    pub target: Target,
    /// The clicks as they were before each change.
    earlier: Vec<Clicks>,
}

/// Positions are in the picture's pixels.
#[derive(Clone, Debug)]
pub enum TracingEdit {
    ChooseGrid(Grid),
    Aim(Target),
    AddTerrain(String),
    SetPrice(String, Money),
    Click(Pos2),
    TakeBack { near: Pos2, radius: f32 },
}

impl Tracing {
    pub fn new(picture: Arc<Picture>) -> Self {
        let examples = ["clear", "mountain", "alpine"].map(|terrain| (terrain.into(), Vec::new())).into();
        let clicks = Clicks { examples, ..Clicks::new(Grid::HexRows) };
        Self { picture, clicks, target: Target::Neighbours, earlier: Vec::new() }
    }

    pub fn has_clicks(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_be_read(&self) -> bool {
        self.has_grid() && self.clicks.examples.values().any(|clicks| !clicks.is_empty())
    }

    fn has_grid(&self) -> bool {
        self.clicks.neighbours.len() == NEIGHBOURS
    }

    pub fn targets(&self) -> Vec<Target> {
        [Target::Neighbours, Target::Sea, Target::River]
            .into_iter()
            .chain(CitySize::ALL.iter().copied().map(Target::City))
            .chain((0..self.clicks.examples.len()).map(Target::Terrain))
            .collect()
    }

    pub fn clicks_at(&self, target: Target) -> &[[f32; 2]] {
        match target {
            Target::Neighbours => &self.clicks.neighbours,
            Target::Terrain(index) => &self.clicks.examples[index],
            Target::Sea => &self.clicks.sea,
            Target::City(size) => self.clicks.cities.get(&size).map_or(&[], Vec::as_slice),
            Target::River => &self.clicks.rivers,
        }
    }

    pub fn undo(&mut self) {
        let Some(clicks) = self.earlier.pop() else { return };
        self.clicks = clicks;
        if !self.has_grid() || !self.targets().contains(&self.target) {
            self.target = Target::Neighbours;
        }
    }

    pub fn apply(&mut self, edit: TracingEdit) {
        match edit {
            TracingEdit::ChooseGrid(grid) => self.clicks.grid = grid,
            TracingEdit::Aim(target) => self.target = target,
            TracingEdit::AddTerrain(name) => {
                let entry = self.clicks.examples.entry(names::key(&name));
                self.target = Target::Terrain(entry.index());
                entry.or_default();
            }
            TracingEdit::SetPrice(terrain, price) => _ = self.clicks.prices.insert(terrain, price),
            TracingEdit::Click(pixel) => {
                self.earlier.push(self.clicks.clone());
                match self.target {
                    Target::Neighbours => self.click_neighbour(pixel),
                    Target::Terrain(index) => self.clicks.examples[index].push(pixel.into()),
                    Target::Sea => self.clicks.sea.push(pixel.into()),
                    Target::City(size) => self.clicks.cities.entry(size).or_default().push(pixel.into()),
                    Target::River => self.clicks.rivers.push(pixel.into()),
                }
            }
            TracingEdit::TakeBack { near, radius } => {
                self.earlier.push(self.clicks.clone());
                let Clicks { neighbours, examples, sea, cities, rivers, .. } = &mut self.clicks;
                for clicks in examples.values_mut().chain(cities.values_mut()).chain([neighbours, sea, rivers]) {
                    clicks.retain(|click| near.distance(click.into()) >= radius);
                }
            }
        }
    }

    fn click_neighbour(&mut self, pixel: Pos2) {
        if self.has_grid() {
            self.clicks.neighbours.clear();
        }
        self.clicks.neighbours.push(pixel.into());
        if self.has_grid() {
            self.clicks.grid = self.clicks.likely_grid();
            self.target = Target::Terrain(0);
        }
    }
}
