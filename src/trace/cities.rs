//! Finding the cities, from an example of each size.
//!
//! A city is a patch of one ink. A major city fills most of the ground between its mileposts. Any other fills its
//! shape and not the rim round that, and is of the size whose shape is most like its own.

use emath::Pos2;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::colour::{Colour, LAND};
use super::flat::{Flat, disc, median, unlikeness};
use super::sea::Sea;
use crate::board::CitySize;
use crate::grid::{Grid, Point};

/// These three are in samples: the radius of a city's sign with its rim, of the dot in its middle, and how far off its
/// milepost it may be printed.
const SIGN_RADIUS: i32 = 11;
const DOT_RADIUS: i32 = 2;
const MAX_SHIFT: i32 = 4;
/// In distances between mileposts.
const MAJOR_RADIUS: f32 = 0.8;
const LEAST_MAJOR_INK: f32 = 0.45;
/// How much more of a sign's shape than of its rim must be in the cities' ink.
const LEAST_CONTRAST: f32 = 0.45;
const REFINEMENTS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct FoundCity {
    pub at: Point,
    pub size: CitySize,
}

pub(super) struct CityFinder<'a> {
    pub flat: &'a Flat,
    pub sea: &'a Sea,
    pub grid: Grid,
    pub sites: &'a [Point],
    /// The sites that have been read as mileposts.
    pub posts: &'a FxHashSet<Point>,
}

/// A small or medium city's sign, by the sample in its middle.
#[derive(Clone, Copy)]
struct Sign {
    at: Point,
    centre: usize,
}

/// For each offset of the sign's disc, how much ink is there, from 0 to 1.
type Shape = Vec<f32>;

/// 1 in the ink, falling to 0 for colours unlike it.
fn likeness(colour: Colour, ink: Colour) -> f32 {
    (1.0 - (unlikeness(colour, ink) - 0.12) / 0.2).clamp(0.0, 1.0)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

impl CityFinder<'_> {
    /// The examples come back among the cities, with the sizes that they were given.
    pub fn find(&self, examples: &[FoundCity]) -> Vec<FoundCity> {
        let (majors, lesser): (Vec<_>, Vec<_>) = examples.iter().partition(|city| city.size == CitySize::Major);
        let mut cities = self.majors(&majors);
        let is_in_major = |city: &FoundCity| cities.iter().any(|major| self.grid.distance(major.at, city.at) <= 1);
        let lesser = self.lesser(&lesser).into_iter().filter(|city| !is_in_major(city)).collect_vec();
        cities.extend(lesser);
        cities.sort_by_key(|city| (city.at.y, city.at.x));
        cities
    }

    fn ink_of(&self, places: impl Iterator<Item = Point>, radius: f32) -> Colour {
        self.flat.usual_colour(&places.flat_map(|at| self.flat.around(self.grid.position(at), radius)).collect_vec())
    }

    /// How many mileposts stand so far from a site. An ornament or the board's key has none round it.
    fn company(&self, at: Point, distance: i32) -> usize {
        let sides = self.grid.side_offsets().iter();
        sides.filter(|side| self.posts.contains(&at.shifted((distance * side.0, distance * side.1)))).count()
    }

    fn majors(&self, examples: &[FoundCity]) -> Vec<FoundCity> {
        if examples.is_empty() {
            return Vec::new();
        }
        let ink = self.ink_of(examples.iter().map(|city| city.at), 0.6);
        let inked = |at: Point| {
            mean(
                self.flat
                    .around(self.grid.position(at), MAJOR_RADIUS)
                    .map(|sample| likeness(self.flat.colour(sample), ink)),
            )
        };
        let is_example = |at: Point| examples.iter().any(|city| self.grid.distance(city.at, at) <= 1);
        let likely = self.sites.par_iter().filter(|&&at| self.company(at, 2) >= 2 || is_example(at));
        let mut candidates: Vec<_> =
            likely.map(|&at| (inked(at), at)).filter(|(share, _)| *share > LEAST_MAJOR_INK).collect();
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut majors = Vec::<FoundCity>::new();
        for at in candidates.into_iter().map(|(_, at)| at).chain(examples.iter().map(|city| city.at)) {
            if majors.iter().all(|major| self.grid.distance(major.at, at) > 2) {
                majors.push(FoundCity { at, size: CitySize::Major });
            }
        }
        majors
    }

    fn lesser(&self, examples: &[FoundCity]) -> Vec<FoundCity> {
        let mut cities = examples.to_vec();
        // All that the examples find show the ink and the shapes better than the examples alone.
        for _ in 0..REFINEMENTS {
            let ink = self.ink_of(cities.iter().map(|city| city.at), 0.17);
            let sizes = cities.iter().map(|city| city.size).sorted().dedup();
            let usual_shape = |size| {
                let members = cities.iter().filter(|city| city.size == size);
                let shapes = members.map(|city| self.shape(self.centred(city.at, ink), ink)).collect_vec();
                (size, (0..shapes[0].len()).map(|index| median(shapes.iter().map(|shape| shape[index]))).collect_vec())
            };
            let shapes = sizes.map(usual_shape).collect_vec();
            let signs = self.sites.par_iter().filter_map(|&at| self.sign_at(at, ink, &shapes));
            let sized = |sign: Sign| Some(FoundCity { at: sign.at, size: size_of(&self.shape(sign, ink), &shapes)? });
            let found: Vec<_> = signs.filter_map(sized).collect();
            cities = examples.iter().copied().chain(found).unique_by(|city| city.at).collect();
        }
        cities
    }

    /// The sign at a site, by where it has most of its ink.
    fn centred(&self, at: Point, ink: Colour) -> Sign {
        let site = self.flat.sample(self.grid.position(at));
        let inked = |&centre: &usize| {
            let weighted = |(x, y): (i32, i32)| {
                let weight = (8.0 - (x as f32).hypot(y as f32)).clamp(0.0, 3.0);
                weight * (1.0 - unlikeness(self.flat.colour(self.flat.shifted(centre, (x, y))), ink) / 0.8).max(0.0)
            };
            (disc(8).map(weighted).sum::<f32>() * 100.0) as i32
        };
        let centres = disc(MAX_SHIFT).map(|shift| self.flat.shifted(site, shift));
        Sign { at, centre: centres.max_by_key(inked).unwrap_or(site) }
    }

    fn sign_at(&self, at: Point, ink: Colour, shapes: &[(CitySize, Shape)]) -> Option<Sign> {
        let like = |sample| likeness(self.flat.colour(sample), ink);
        if mean(self.flat.around(self.grid.position(at), 0.2).map(like)) < 0.25 || self.company(at, 1) == 0 {
            return None;
        }
        let sign = self.centred(at, ink);
        let contrast = |shape: &Shape| {
            let part = |is_in: fn(f32) -> bool| {
                let offsets = disc(SIGN_RADIUS)
                    .zip(shape)
                    .filter(|&((x, y), &ink)| is_in(ink) && x * x + y * y > DOT_RADIUS * (DOT_RADIUS + 1));
                mean(offsets.map(|(offset, _)| like(self.flat.shifted(sign.centre, offset))))
            };
            part(|ink| ink > 0.95) - part(|ink| ink < 0.15)
        };
        shapes.iter().any(|(_, shape)| contrast(shape) > LEAST_CONTRAST).then_some(sign)
    }

    /// A sign is the same in every mirror. So the middle of its mirror images leaves out a river, a coast or a load's
    /// picture that lies on one side.
    fn shape(&self, sign: Sign, ink: Colour) -> Shape {
        let inked = |offset| {
            let sample = self.flat.shifted(sign.centre, offset);
            let share = (self.flat.colour(sample) - LAND).dot(ink - LAND) / (ink - LAND).norm_squared().max(1e-3);
            (!self.sea.covers(sample)).then(|| (share / 0.8).clamp(0.0, 1.0))
        };
        let mirrored = |(x, y): (i32, i32)| {
            let images = [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)];
            median(images.into_iter().filter_map(inked))
        };
        disc(SIGN_RADIUS).map(mirrored).collect()
    }
}

fn size_of(shape: &Shape, usual: &[(CitySize, Shape)]) -> Option<CitySize> {
    let misfit = |other: &Shape| shape.iter().zip(other).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
    usual.iter().min_by(|a, b| misfit(&a.1).total_cmp(&misfit(&b.1))).map(|(size, _)| *size)
}

/// The ground that a city's sign covers: its centre and its radius.
pub(super) fn ground(city: &FoundCity, grid: Grid) -> (Pos2, f32) {
    (grid.position(city.at), if city.size == CitySize::Major { 1.0 } else { 0.42 })
}
