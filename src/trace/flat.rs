//! The picture as the board would look from straight above, in even light.

use emath::{Pos2, Rect, Vec2, vec2};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::colour::{Colour, LAND};
use super::lattice::Fit;
use super::mask::Mask;
use super::picture::SearchImage;

/// Samples from one milepost to the next.
pub(super) const DETAIL: f32 = 24.0;
/// The fit is asked at every so many samples, and is taken as straight in between.
const MESH: usize = 32;
/// In distances between mileposts.
const MARGIN: f32 = 2.0;
/// The stored value of a channel that is as bright as bare land.
const LAND_LEVEL: f32 = 160.0;

pub(super) struct Flat {
    /// The part of the board that it shows.
    area: Rect,
    width: usize,
    colours: Vec<[u8; 3]>,
    /// Line by line, where every [`MESH`]th sample lies in the picture.
    pixels: Vec<Vec<Pos2>>,
}

impl Flat {
    pub fn new(image: &SearchImage, fit: &Fit) -> Self {
        let area = Rect::from_points(&fit.sites.iter().map(|&at| fit.grid.position(at)).collect_vec()).expand(MARGIN);
        let (width, height) = ((area.width() * DETAIL) as usize, (area.height() * DETAIL) as usize);
        let knot = |x: usize, y: usize| {
            let position = area.min + vec2(x as f32, y as f32) * MESH as f32 / DETAIL;
            (fit.pixel_at(position), Colour(fit.paper_at(position)))
        };
        let line_of_knots = |y| (0..width / MESH + 2).map(|x| knot(x, y)).collect_vec();
        let knots: Vec<_> = (0..height / MESH + 2).into_par_iter().map(line_of_knots).collect();
        let colour = |sample: usize| {
            let (x, y) = (sample % width, sample / width);
            let share = |along: usize, far: usize| {
                let towards_far = (along % MESH) as f32 / MESH as f32;
                if far == 1 { towards_far } else { 1.0 - towards_far }
            };
            let (mut pixel, mut paper) = (Pos2::ZERO, Colour::default());
            for (right, down) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let (weight, knot) = (share(x, right) * share(y, down), knots[y / MESH + down][x / MESH + right]);
                pixel += weight * knot.0.to_vec2();
                paper = paper + knot.1 * weight;
            }
            let seen = image.smooth_colour(pixel);
            std::array::from_fn(|channel| (seen[channel] / paper.0[channel] * LAND_LEVEL).round() as u8)
        };
        let colours = (0..width * height).into_par_iter().map(colour).collect();
        let pixels = knots.iter().map(|line| line.iter().map(|knot| knot.0).collect()).collect();
        Self { area, width, colours, pixels }
    }

    #[inline]
    pub fn colour(&self, sample: usize) -> Colour {
        Colour(self.colours[sample].map(f32::from)) / LAND_LEVEL
    }

    /// The middle of each channel over some samples.
    pub fn usual_colour(&self, samples: &[usize]) -> Colour {
        Colour::from_fn(|channel| median(samples.iter().map(|&sample| self.colour(sample).0[channel])))
    }

    /// The sample at a position on the board.
    #[inline]
    pub fn sample(&self, position: Pos2) -> usize {
        let along = ((position - self.area.min) * DETAIL).round();
        (along.y as usize * self.width + (along.x as usize).min(self.width - 1)).min(self.colours.len() - 1)
    }

    pub fn position(&self, sample: usize) -> Pos2 {
        self.area.min + vec2((sample % self.width) as f32, (sample / self.width) as f32) / DETAIL
    }

    /// The position on the board that a pixel of the picture shows.
    pub fn locate(&self, pixel: Pos2) -> Pos2 {
        let knots = iproduct!(0..self.pixels[0].len() - 1, 0..self.pixels.len() - 1);
        let gap = |&(x, y): &(usize, usize)| self.pixels[y][x].distance_sq(pixel);
        let (x, y) = knots.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
        let corner = self.pixels[y][x];
        let (east, south, rest) = (self.pixels[y][x + 1] - corner, self.pixels[y + 1][x] - corner, pixel - corner);
        let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
        let within = vec2(cross(rest, south), cross(east, rest)) / cross(east, south);
        self.area.min + (vec2(x as f32, y as f32) + within) * MESH as f32 / DETAIL
    }

    /// The sample that is so many across and down from another.
    #[inline]
    pub fn shifted(&self, sample: usize, (across, down): (i32, i32)) -> usize {
        let shifted = sample.saturating_add_signed(across as isize + down as isize * self.width as isize);
        shifted.min(self.colours.len() - 1)
    }

    /// The samples within a radius of a position, both in distances between mileposts.
    pub fn around(&self, position: Pos2, radius: f32) -> impl Iterator<Item = usize> {
        let centre = self.sample(position);
        disc((radius * DETAIL).round() as i32).map(move |offset| self.shifted(centre, offset))
    }

    pub fn mask(&self, holds: impl Fn(usize) -> bool + Sync + Send) -> Mask {
        Mask::new(self.width, (0..self.colours.len()).into_par_iter().map(holds).collect())
    }

    /// All but the rim, where the end of one line of samples would touch the start of the next.
    pub fn inside(&self) -> Mask {
        self.mask(|sample| self.area.shrink(MARGIN / 2.0).contains(self.position(sample)))
    }

    /// Discs, each given by its centre and its radius.
    pub fn discs(&self, discs: impl IntoIterator<Item = (Pos2, f32)>) -> Mask {
        let mut mask = Mask::new(self.width, vec![false; self.colours.len()]);
        for (centre, radius) in discs {
            self.around(centre, radius).for_each(|sample| mask.set(sample, true));
        }
        mask
    }
}

/// The offsets across and down that lie within a radius, line by line.
pub(super) fn disc(radius: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    iproduct!(-radius..=radius, -radius..=radius)
        .filter(move |(y, x)| x * x + y * y <= radius * (radius + 1))
        .map(|(y, x)| (x, y))
}

/// 0 for no values.
pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let sorted = values.into_iter().sorted_by(f32::total_cmp).collect_vec();
    sorted.get(sorted.len() / 2).map_or(0.0, |upper| (upper + sorted[(sorted.len() - 1) / 2]) / 2.0)
}

/// How far a colour is from an ink, as a share of how far bare land is from it.
#[inline]
pub(super) fn unlikeness(colour: Colour, ink: Colour) -> f32 {
    (colour - ink).norm() / (LAND - ink).norm().max(0.05)
}
