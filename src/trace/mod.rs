//! Reading a board's mileposts from a photograph.
//!
//! [`lattice`] grows the grid outward from three clicked mileposts, and [`reading`] holds the spot at each of its
//! sites against the examples that the user pointed at.

mod decode;
mod lattice;
mod picture;
mod reading;

use std::path::Path;

use emath::Pos2;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use picture::Picture;

use crate::board::{Draft, Photo};
use crate::control::{Control, Stopped};
use crate::edit::EditError;
use crate::files::{self, FileError};
use crate::grid::{Grid, Point};
use crate::money::Money;
use crate::{json, names};

/// Columns and lines of sea left round the mileposts.
const MARGIN: i32 = 4;
const PHOTO_SPACING: u8 = 4;
const MAX_DOUBTS: usize = 80;

/// What the user points at, in pixels of the upright picture.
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
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TraceError {
    #[error("point at three mileposts that stand side by side, not in a line, on a picture that is about upright")]
    Neighbours,
    #[error("point at an example of at least one terrain")]
    NoExamples,
    #[error("the click at {:.0},{:.0} is outside the picture", .0.x, .0.y)]
    Outside(Pos2),
    #[error("the mileposts stand {0:.0} pixels apart; use a picture in which they stand 10 or more apart")]
    TooSmall(f32),
    #[error("the picture is over the limit of 30,000 places for mileposts; crop it")]
    TooLarge,
    #[error("no grid of marks grows from the three mileposts; check the kind of grid, and pick three clear ones")]
    NoLattice,
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

#[derive(Clone, Debug)]
pub struct Traced {
    /// The map, with the series' prices and the picture as its photo.
    pub draft: Draft,
    /// The places whose reading is least sure, the least first.
    pub doubts: Vec<Point>,
    /// Where each milepost is in the picture, with its character.
    pub marks: Vec<(Pos2, char)>,
}

impl Clicks {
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

pub fn trace(picture: &Picture, clicks: &Clicks, control: &Control) -> Result<Traced, TraceError> {
    let all = clicks.neighbours.iter().chain(clicks.examples.values().flatten()).chain(&clicks.sea);
    if let Some(outside) = all.map(Pos2::from).find(|&at| !picture.bounds().contains(at)) {
        return Err(TraceError::Outside(outside));
    }
    let positions = |clicks: &Vec<[f32; 2]>| clicks.iter().map(Pos2::from).collect_vec();
    let terrains = clicks.examples.iter().filter(|(_, clicks)| !clicks.is_empty());
    let (terrains, examples): (Vec<_>, Vec<_>) = terrains.map(|(name, clicks)| (name, positions(clicks))).unzip();
    let neighbours = positions(&clicks.neighbours).try_into().map_err(|_| TraceError::Neighbours)?;
    if terrains.is_empty() {
        return Err(TraceError::NoExamples);
    }
    let seed = lattice::Seed::new(clicks.grid, neighbours, picture.bounds())?;
    control.report("Fitting the grid");
    let image = picture::SearchImage::new(picture, seed.pitch());
    let fit = lattice::grow(&image, &seed, control)?;
    control.report("Reading the mileposts");
    let readings = reading::read(&image, &fit, &examples, &positions(&clicks.sea));
    control.wanted()?;

    let name = picture.path.file_stem().unwrap_or_default().to_string_lossy();
    let mut draft = Draft::of_series(&names::tidy(&name), clicks.grid);
    let symbols =
        terrains.iter().map(|name| draft.symbol_of(name).map_or_else(|| draft.add_terrain(name, Money(1)), Ok));
    let symbols = symbols.collect::<Result<Vec<_>, _>>()?;
    let posts = readings.iter().filter_map(|reading| Some((reading.at, symbols[reading.terrain?]))).collect_vec();
    let range =
        |of: fn(Point) -> i32| posts.iter().map(|(at, _)| of(*at)).minmax().into_option().ok_or(TraceError::NoLattice);
    let ((left, right), (top, bottom)) = (range(|at| at.x)?, range(|at| at.y)?);
    let (corner, far) = (Point::new(left - MARGIN, top - MARGIN), Point::new(right + MARGIN, bottom + MARGIN));
    let shifted = |at: Point| at.shifted((-corner.x, -corner.y));
    draft.set_map(&posts.iter().map(|&(at, symbol)| (shifted(at), symbol)).collect_vec())?;
    draft.resize(crate::edit::Margins { right: MARGIN, bottom: MARGIN, ..Default::default() })?;
    let mesh = |from: i32, to: i32| (from..to + i32::from(PHOTO_SPACING)).step_by(PHOTO_SPACING.into());
    let pixel = |x, y| <[f32; 2]>::from(fit.pixel(Point::new(x, y))).map(|along| along.round() as i32);
    let pixels = mesh(corner.y, far.y).map(|y| mesh(corner.x, far.x).map(|x| pixel(x, y)).collect()).collect();
    let file = files::reference(&picture.path, None);
    draft.photo = Some(Photo { file, origin: Point::new(0, 0), spacing: PHOTO_SPACING, pixels });
    let is_on_map = |at: Point| (corner.x..=far.x).contains(&at.x) && (corner.y..=far.y).contains(&at.y);
    let doubts = readings.iter().filter(|reading| reading.sureness < 1.0 && is_on_map(reading.at));
    let doubts = doubts.sorted_by(|a, b| a.sureness.total_cmp(&b.sureness)).take(MAX_DOUBTS);
    let marks = readings.iter().filter_map(|reading| Some((reading.pixel, symbols[reading.terrain?]))).collect();
    Ok(Traced { draft, marks, doubts: doubts.map(|reading| shifted(reading.at)).collect() })
}
