//! Fitting the grid to the picture.
//!
//! From three mileposts, a perspective fit predicts where those a little further out stand. Each that shows a lone
//! dark mark there joins the fit, and the circle widens. What perspective leaves over, from the lens or the seams
//! of a folding board, is spread from each mark to the sites round it.

use emath::{Pos2, Rect, Vec2, vec2};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::error::TraceError;
use super::least_squares::LeastSquares;
use super::picture::SearchImage;
use crate::control::Control;
use crate::grid::{Grid, Point};

const MAX_SITES: usize = 30_000;
const MIN_PITCH: f32 = 10.0;
const GROWTH: f32 = 1.4;
/// These four are in distances between mileposts.
const SEARCH_RADIUS: f32 = 0.24;
const MARK_RADIUS: f32 = 0.3;
const NEIGHBOURS_AGREE: f32 = 0.09;
const SPREAD: f32 = 2.0;
/// How much darker than all round it a mark must be.
const MIN_CONTRAST: f32 = 0.05;
/// Keeps a few marks from claiming a steep perspective.
const STIFFNESS: f64 = 100.0;

/// The three clicks, with the coordinates that they must have.
pub(super) struct Seed {
    grid: Grid,
    clicks: [(Point, Pos2); 3],
}

impl Seed {
    pub fn new(grid: Grid, clicks: [Pos2; 3], picture: Rect) -> Result<Self, TraceError> {
        // On a square grid, only the click in the corner is beside both the others.
        let reach = |&index: &usize| clicks.iter().map(|click| click.distance(clicks[index]) as u32).sum::<u32>();
        let first = (0..3).min_by_key(reach).unwrap_or(0);
        let [origin, a, b] = [0, 1, 2].map(|index| clicks[(first + index) % 3]);
        let (arms, sides) = ([a - origin, b - origin], grid.side_offsets());
        let direction = |side: usize| grid.position(Point::new(0, 0).shifted(sides[side % sides.len()])).to_vec2();
        let is_clockwise = arms[0].x * arms[1].y > arms[0].y * arms[1].x;
        let corner = arms[0].normalized().dot(arms[1].normalized()).clamp(-1.0, 1.0).acos();
        let apart = (corner / std::f32::consts::TAU * sides.len() as f32).round() as usize;
        if !(0.6..1.67).contains(&(arms[0].length() / arms[1].length())) || apart == 0 || 2 * apart >= sides.len() {
            return Err(TraceError::Neighbours);
        }
        let second = |side: usize| if is_clockwise { side + apart } else { side + sides.len() - apart };
        let likeness = |&side: &usize| direction(side).dot(arms[0]) + direction(second(side)).dot(arms[1]);
        let side = (0..sides.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0);
        let at = |side: usize| Point::new(0, 0).shifted(sides[side % sides.len()]);
        let seed = Self { grid, clicks: [(Point::new(0, 0), origin), (at(side), a), (at(second(side)), b)] };
        match seed.pitch() {
            pitch if pitch < MIN_PITCH => Err(TraceError::TooSmall(pitch.floor())),
            pitch if picture.area() / (pitch * pitch) > MAX_SITES as f32 => Err(TraceError::TooLarge),
            _ => Ok(seed),
        }
    }

    /// Pixels between neighbouring mileposts.
    pub fn pitch(&self) -> f32 {
        let [(_, origin), (_, a), (_, b)] = self.clicks;
        (origin.distance(a) + origin.distance(b)) / 2.0
    }
}

/// A lone dark mark at a site.
#[derive(Clone, Copy)]
struct Mark {
    at: Point,
    pixel: Pos2,
    /// From where perspective alone puts it.
    offset: Vec2,
    /// The colour round it.
    paper: [f32; 3],
}

pub(super) struct Fit {
    pub grid: Grid,
    /// Every site in the picture.
    pub sites: Vec<Point>,
    origin: Pos2,
    pitch: f32,
    /// From the board to the picture, both measured from the first click in distances between mileposts.
    perspective: [f32; 8],
    marks: Vec<Mark>,
}

impl Fit {
    fn projected(&self, on_board: Pos2) -> Pos2 {
        let ([a, b, c, d, e, f, g, h], Pos2 { x, y }) = (self.perspective, on_board);
        self.origin + self.pitch * vec2(a * x + b * y + c, d * x + e * y + f) / (g * x + h * y + 1.0).max(0.05)
    }

    /// A weighted mean over the marks: local where they are dense, and far-reaching across a sea.
    fn spread<const N: usize>(&self, centre: Pos2, value: impl Fn(&Mark) -> [f32; N]) -> [f32; N] {
        let (mut sums, mut weights) = ([0.0; N], f32::MIN_POSITIVE);
        for mark in &self.marks {
            let weight = (SPREAD * SPREAD + centre.distance_sq(self.grid.position(mark.at))).powi(-3);
            sums.iter_mut().zip(value(mark)).for_each(|(sum, value)| *sum += weight * value);
            weights += weight;
        }
        sums.map(|sum| sum / weights)
    }

    pub fn pixel(&self, at: Point) -> Pos2 {
        self.pixel_at(self.grid.position(at))
    }

    pub fn pixel_at(&self, on_board: Pos2) -> Pos2 {
        self.projected(on_board) + Vec2::from(self.spread(on_board, |mark| mark.offset.into()))
    }

    /// The colour of bare land in the light that falls on a place.
    pub fn paper_at(&self, on_board: Pos2) -> [f32; 3] {
        self.spread(on_board, |mark| mark.paper).map(|channel| channel.max(1.0))
    }

    /// One milepost's distance east and south at a site, in pixels.
    pub fn axes(&self, at: Point) -> [Vec2; 2] {
        let centre = self.grid.position(at);
        [Vec2::X, Vec2::Y].map(|axis| self.projected(centre + axis / 2.0) - self.projected(centre - axis / 2.0))
    }

    fn refit(&mut self, marks: Vec<Mark>) -> Result<(), TraceError> {
        let mut equations = LeastSquares::new();
        [6, 7].into_iter().for_each(|tilt| equations.stiffen(tilt, STIFFNESS));
        for mark in &marks {
            let (Pos2 { x, y }, seen) = (self.grid.position(mark.at), (mark.pixel - self.origin) / self.pitch);
            let across = [x, y, 1.0, 0.0, 0.0, 0.0, -x * seen.x, -y * seen.x];
            let down = [0.0, 0.0, 0.0, x, y, 1.0, -x * seen.y, -y * seen.y];
            equations.add(across.map(f64::from), seen.x.into());
            equations.add(down.map(f64::from), seen.y.into());
        }
        self.perspective = equations.solve().ok_or(TraceError::NoLattice)?.map(|unknown| unknown as f32);
        let with_offset =
            |mark: Mark| Mark { offset: mark.pixel - self.projected(self.grid.position(mark.at)), ..mark };
        self.marks = marks.into_iter().map(with_offset).collect();
        Ok(())
    }
}

/// The lone dark mark near a pixel, if there is one.
fn find_mark(image: &SearchImage, at: Point, near: Pos2, pitch: f32) -> Option<Mark> {
    let darkest = |centre: Pos2, radius: f32| {
        let around = iproduct!(-4..=4, -4..=4).map(|(x, y)| centre + radius / 4.0 * vec2(x as f32, y as f32));
        around.map(|pixel| (image.blurred(pixel), pixel)).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (ink, darkest) = darkest(near, SEARCH_RADIUS * pitch)?;
    // The middle of the ink, since an open mark is darkest on its rim.
    let middle = |centre: Pos2| {
        let around = iproduct!(-5..=5, -5..=5).map(|(x, y)| 0.04 * pitch * vec2(x as f32, y as f32));
        let greys = around.map(|offset| (offset, image.blurred(centre + offset))).collect_vec();
        let level = (ink + greys.iter().map(|(_, grey)| *grey).fold(0.0, f32::max)) / 2.0;
        let weights = greys.iter().map(|&(offset, grey)| (offset, (level - grey).max(0.0)));
        let (sum, weight) =
            weights.fold((Vec2::ZERO, 1e-3), |(sum, all), (offset, weight)| (sum + weight * offset, all + weight));
        centre + sum / weight
    };
    let pixel = middle(darkest);
    let ring =
        (0..12).map(|hour| pixel + MARK_RADIUS * pitch * Vec2::angled(hour as f32 * std::f32::consts::TAU / 12.0));
    let ring = ring.map(|pixel| (image.blurred(pixel), pixel)).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
    let (dimmest, brightest) = (ring[0].0, ring[11].0);
    let stands_alone = dimmest - ink > MIN_CONTRAST * brightest && dimmest - ink > brightest - dimmest;
    stands_alone.then(|| Mark { at, pixel, offset: pixel - near, paper: image.colour(ring[8].1) })
}

pub(super) fn grow(image: &SearchImage, seed: &Seed, control: &Control) -> Result<Fit, TraceError> {
    let (grid, pitch) = (seed.grid, seed.pitch());
    let mut fit =
        Fit { grid, sites: Vec::new(), origin: seed.clicks[0].1, pitch, perspective: [0.0; 8], marks: Vec::new() };
    let snapped = |&(at, click): &(Point, Pos2)| {
        find_mark(image, at, click, pitch).unwrap_or(Mark { at, pixel: click, offset: Vec2::ZERO, paper: [255.0; 3] })
    };
    fit.refit(seed.clicks.iter().map(snapped).collect())?;
    let whole = 1.5 * image.bounds.size().length() / pitch;
    let mut rounds_at_rest = 0;
    for radius in std::iter::successors(Some(2.1), |radius: &f32| Some(radius * GROWTH)).map(|radius| radius.min(whole))
    {
        control.wanted()?;
        let span = |pitch: f32| -(radius / pitch) as i32..=(radius / pitch) as i32;
        let sites = iproduct!(span(grid.pitch().y), span(grid.pitch().x)).map(|(y, x)| Point::new(x, y));
        let is_in_reach = |&at: &Point| {
            let position = grid.position(at);
            grid.on_lattice(at, false)
                && position.to_vec2().length() <= radius
                && image.bounds.contains(fit.projected(position))
        };
        let sites = sites.filter(is_in_reach).take(2 * MAX_SITES).collect_vec();
        let search = |&at: &Point| find_mark(image, at, fit.pixel(at), fit.axes(at)[0].length());
        let found: Vec<_> = sites.par_iter().filter_map(search).collect();
        // A letter or an ornament may look like a mark, but its neighbours are not off their sites the same way.
        let offsets: FxHashMap<_, _> = found.iter().map(|mark| (mark.at, mark.offset)).collect();
        let is_vouched_for = |mark: &Mark| {
            let beside = grid.side_offsets().iter().filter_map(|&side| offsets.get(&mark.at.shifted(side)));
            beside.filter(|&&offset| (offset - mark.offset).length() < NEIGHBOURS_AGREE * pitch).count() >= 2
        };
        rounds_at_rest += usize::from(sites.len() <= fit.sites.len() + fit.sites.len() / 50);
        fit.sites = sites;
        fit.refit(found.into_iter().filter(is_vouched_for).collect())?;
        if fit.marks.len() < 4 {
            return Err(TraceError::NoLattice);
        }
        if rounds_at_rest == 2 || radius == whole && rounds_at_rest > 0 {
            break;
        }
    }
    Ok(fit)
}
