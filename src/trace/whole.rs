//! From a picture and its clicks to a draft.

use std::cmp::Reverse;

use emath::Pos2;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cities::{self, CityFinder, FoundCity};
use super::clicks::Clicks;
use super::error::TraceError;
use super::flat::Flat;
use super::lattice::{self, Fit};
use super::picture::{Picture, SearchImage};
use super::reading::{self, Reading, SURE_ENOUGH};
use super::rivers::{self, Printed};
use super::sea::Sea;
use crate::board::{Draft, Photo, Water};
use crate::control::Control;
use crate::edit::{self, Margins};
use crate::grid::{Edge, Point};
use crate::money::Money;
use crate::{files, names};

/// Columns and lines of sea left round the mileposts.
const MARGIN: i32 = 4;
const PHOTO_SPACING: u8 = 4;
const MAX_DOUBTS: usize = 80;
/// What a terrain costs until it is given a price.
const STAND_IN_PRICE: Money = Money(1);

#[derive(Clone, Debug)]
pub struct Traced {
    /// With the series' prices and the picture as its photo. Its cities have stand-in names, its rivers have none, and
    /// each strait is a `lake`.
    pub draft: Draft,
    /// The places whose reading is not sure. Those that may have the wrong price come first.
    pub doubts: Vec<Point>,
    /// Where each milepost is in the picture.
    pub pixels: FxHashMap<Point, Pos2>,
    /// The terrains that nobody has given a price.
    pub unpriced: Vec<String>,
}

/// All that was found, in the coordinates of the fit.
struct Found {
    fit: Fit,
    flat: Flat,
    sea: Sea,
    readings: Vec<Reading>,
    cities: Vec<FoundCity>,
}

pub fn trace(picture: &Picture, clicks: &Clicks, control: &Control) -> Result<Traced, TraceError> {
    if let Some(outside) = clicks.all().find(|&at| !picture.bounds().contains(at)) {
        return Err(TraceError::Outside(outside));
    }
    let found = Found::new(picture, clicks, control)?;
    let name = picture.path.file_stem().unwrap_or_default().to_string_lossy();
    let mut draft = Draft::of_series(&names::tidy(&name), clicks.grid);
    let symbols = price_terrains(&mut draft, clicks)?;
    let corner = found.lay_map(&mut draft, &symbols)?;
    draft.photo = Some(found.photo(picture, &draft, corner));
    control.report("Following the water");
    found.add_waters(&mut draft, corner, clicks);
    control.wanted()?;
    let pixels = draft.symbols().map(|(at, _)| (at, found.fit.pixel(at.shifted((corner.x, corner.y))))).collect();
    Ok(Traced { doubts: found.doubts(&draft, &symbols, corner), pixels, unpriced: clicks.unpriced(), draft })
}

fn positions(clicks: &[[f32; 2]]) -> Vec<Pos2> {
    clicks.iter().map(Pos2::from).collect()
}

/// Returns the character of each terrain that has examples.
fn price_terrains(draft: &mut Draft, clicks: &Clicks) -> Result<Vec<char>, TraceError> {
    let terrains = clicks.examples.iter().filter(|(_, clicks)| !clicks.is_empty());
    let symbols =
        terrains.map(|(name, _)| draft.symbol_of(name).map_or_else(|| draft.add_terrain(name, STAND_IN_PRICE), Ok));
    let symbols = symbols.collect::<Result<_, _>>()?;
    // A terrain whose examples were all taken back is on no map, and its price is of no use.
    let is_given_up = |name: &str| clicks.examples.get(name).is_some_and(Vec::is_empty);
    for (name, &price) in &clicks.prices {
        if is_given_up(name) && draft.price_of(name).is_none() {
            continue;
        }
        let index = names::Index::new("terrain, size or water", draft.prices.keys()).whole(name)?;
        draft.prices[index] = price;
    }
    Ok(symbols)
}

/// A point of the fit, on a map whose top left is its `corner`.
fn on_map(at: Point, corner: Point) -> Point {
    Point::ZERO.shifted(corner.offset_to(at))
}

impl Found {
    fn new(picture: &Picture, clicks: &Clicks, control: &Control) -> Result<Self, TraceError> {
        let examples =
            clicks.examples.values().filter(|clicks| !clicks.is_empty()).map(|clicks| positions(clicks)).collect_vec();
        let neighbours = positions(&clicks.neighbours).try_into().map_err(|_| TraceError::Neighbours)?;
        if examples.is_empty() {
            return Err(TraceError::NoExamples);
        }
        let (grid, seed) = (clicks.grid, lattice::Seed::new(clicks.grid, neighbours, picture.bounds())?);
        control.report("Fitting the grid");
        let image = SearchImage::new(picture, seed.pitch());
        let fit = lattice::grow(&image, &seed, control)?;

        control.report("Reading the mileposts");
        let flat = Flat::new(&image, &fit);
        let sea = Sea::new(&flat, &clicks.sea.iter().map(|click| flat.locate(click.into())).collect_vec());
        let is_by_water = |at| sea.share_near(&flat, grid.position(at), 0.4) > 0.03;
        let readings = reading::read(&image, &fit, &examples, &positions(&clicks.sea), is_by_water);
        control.wanted()?;

        control.report("Finding the cities");
        let posts = readings.iter().filter(|reading| reading.terrain.is_some()).map(|reading| reading.at).collect();
        let examples = clicks.cities.iter().flat_map(|(&size, clicks)| clicks.iter().map(move |click| (size, click)));
        let examples =
            examples.map(|(size, click)| FoundCity { at: grid.nearest(flat.locate(click.into()), false), size });
        let finder = CityFinder { flat: &flat, sea: &sea, grid, sites: &fit.sites, posts: &posts };
        let cities = finder.find(&examples.collect_vec());
        Ok(Self { fit, flat, sea, readings, cities })
    }

    /// Gives the draft its mileposts and cities. Returns the point of the fit at the map's top left.
    fn lay_map(&self, draft: &mut Draft, symbols: &[char]) -> Result<Point, TraceError> {
        let posts =
            self.readings.iter().filter_map(|reading| Some((reading.at, symbols[reading.terrain?]))).collect_vec();
        let all = posts.iter().map(|&(at, _)| at).chain(self.cities.iter().map(|city| city.at)).collect_vec();
        let least = |of: fn(&Point) -> i32| all.iter().map(of).min().ok_or(TraceError::NoLattice);
        let corner = Point::new(least(|at| at.x)? - MARGIN, least(|at| at.y)? - MARGIN);
        // A city stands on plain ground, whatever its sign was taken for.
        let under_cities = self.cities.iter().map(|city| (city.at, '.'));
        draft.set_map(
            &posts.into_iter().chain(under_cities).map(|(at, symbol)| (on_map(at, corner), symbol)).collect_vec(),
        )?;
        draft.resize(Margins { right: MARGIN, bottom: MARGIN, ..Margins::default() })?;
        for city in &self.cities {
            let index = draft.add_city(on_map(city.at, corner), city.size)?;
            draft.fill_city(index);
        }
        draft.rules.majors_to_win = draft.usual_majors_to_win();
        Ok(corner)
    }

    fn photo(&self, picture: &Picture, draft: &Draft, corner: Point) -> Photo {
        let (columns, lines) = draft.size();
        let mesh = |count: i32| (0..count + i32::from(PHOTO_SPACING)).step_by(PHOTO_SPACING.into());
        let pixel = |x, y| <[f32; 2]>::from(self.fit.pixel(corner.shifted((x, y)))).map(|along| along.round() as i32);
        let pixels = mesh(lines).map(|y| mesh(columns).map(|x| pixel(x, y)).collect()).collect();
        Photo { file: files::reference(&picture.path, None), origin: Point::ZERO, spacing: PHOTO_SPACING, pixels }
    }

    fn add_waters(&self, draft: &mut Draft, corner: Point, clicks: &Clicks) {
        let (grid, flat, sea) = (draft.grid, &self.flat, &self.sea);
        let in_fit = |step: Edge| step.shifted((corner.x, corner.y));
        let mut rivers = self.river_steps(draft, corner, clicks);
        rivers.retain(|&step| !sea.lies_broadly_across(flat, grid, in_fit(step)));

        let posts: FxHashSet<_> = draft.symbols().map(|(at, _)| at).collect();
        let steps =
            posts.iter().flat_map(|&at| grid.neighbours(at, |to| posts.contains(&to)).map(move |to| Edge::new(at, to)));
        let is_in_city = |step: &Edge| {
            step.ends().map(|at| draft.city_at(at)).into_iter().all_equal_value().is_ok_and(|city| city.is_some())
        };
        let straits = steps
            .filter(|step| sea.lies_across(flat, grid, in_fit(*step)) && !rivers.contains(step) && !is_in_city(step));
        let straits = edit::stretches(grid, &straits.collect_vec());

        let water = |kind: &str, edges| Water { name: None, kind: kind.into(), edges };
        draft.waters.extend(edit::reaches(grid, &rivers).into_iter().map(|edges| water("river", edges)));
        draft.waters.extend(straits.into_iter().map(|edges| water("lake", edges)));
    }

    fn river_steps(&self, draft: &Draft, corner: Point, clicks: &Clicks) -> Vec<Edge> {
        let (grid, flat) = (draft.grid, &self.flat);
        let marks = self.readings.iter().filter(|reading| reading.terrain.is_some());
        let marks = flat.discs(marks.map(|reading| (grid.position(reading.at), reading.radius)));
        let cities = flat.discs(self.cities.iter().map(|city| cities::ground(city, grid)));
        let clicks = clicks.rivers.iter().map(|click| flat.locate(click.into())).collect_vec();
        let lines = rivers::find(flat, &Printed { sea: &self.sea, marks, cities }, &clicks);
        let crossed = |line: Vec<Pos2>| {
            let on_map = line.into_iter().map(|at| at - grid.position(corner).to_vec2());
            edit::crossed_edges(draft, &on_map.collect_vec())
        };
        lines.into_iter().flat_map(crossed).collect()
    }

    fn doubts(&self, draft: &Draft, symbols: &[char], corner: Point) -> Vec<Point> {
        let (columns, lines) = draft.size();
        let price = |terrain: usize| draft.price_of_symbol(symbols[terrain]).unwrap_or_default();
        let price_gap = |reading: &Reading| {
            reading.terrain.zip(reading.otherwise).map_or(0, |(read, other)| price(read).minus(price(other)).abs())
        };
        let is_open =
            |at: Point| (0..columns).contains(&at.x) && (0..lines).contains(&at.y) && draft.city_at(at).is_none();
        let doubts = self
            .readings
            .iter()
            .filter(|reading| reading.sureness < SURE_ENOUGH && is_open(on_map(reading.at, corner)));
        let doubts = doubts.sorted_by_key(|reading| (Reverse(price_gap(reading)), (1e3 * reading.sureness) as i32));
        doubts.take(MAX_DOUBTS).map(|reading| on_map(reading.at, corner)).collect()
    }
}
