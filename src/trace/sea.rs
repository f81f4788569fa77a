//! Where the picture shows open water, and the straits: steps between two mileposts that cross some.

use emath::Pos2;
use itertools::Itertools;

use super::colour::LAND;
use super::flat::{DETAIL, Flat, unlikeness};
use super::mask::Mask;
use crate::grid::{Edge, Grid};

/// Of the unlikeness to an example: what is surely sea, and what may be where it is joined to some.
const SURELY: f32 = 0.35;
const PERHAPS: f32 = 0.55;
/// In samples: how far a narrow inlet is followed from broad water.
const INLET_LENGTH: usize = 10;
/// The share of a step that must lie over water.
const LEAST_WET_SHARE: f32 = 0.12;

pub(super) struct Sea {
    /// Wider than any river.
    pub broad: Mask,
    /// With its inlets.
    whole: Mask,
}

impl Sea {
    /// `examples` are positions on the board.
    pub fn new(flat: &Flat, examples: &[Pos2]) -> Self {
        let colours = examples.iter().map(|&at| flat.usual_colour(&flat.around(at, 0.15).collect_vec())).collect_vec();
        let like = |within: f32| {
            let mask = flat.mask(|sample| colours.iter().any(|&sea| unlikeness(flat.colour(sample), sea) < within));
            // The rim of every black letter has the grey of a grey sea.
            mask.without_thin_parts(1)
        };
        let not_land = flat.mask(|sample| (flat.colour(sample) - LAND).norm() > 0.25);
        // The gaps are the names that are printed on the water.
        let broad = like(SURELY).without_gaps(2).and(&not_land).without_thin_parts(2);
        let may_be = like(PERHAPS).or(&broad);
        let whole = (0..INLET_LENGTH).fold(broad.clone(), |sea, _| sea.grown(1).and(&may_be));
        Self { broad, whole }
    }

    pub fn covers(&self, sample: usize) -> bool {
        self.whole.has(sample)
    }

    /// The share of the ground round a position that is water.
    pub fn share_near(&self, flat: &Flat, position: Pos2, radius: f32) -> f32 {
        let samples = flat.around(position, radius).collect_vec();
        samples.iter().filter(|&&sample| self.covers(sample)).count() as f32 / samples.len() as f32
    }

    pub fn lies_across(&self, flat: &Flat, grid: Grid, step: Edge) -> bool {
        wet_share(&self.whole, flat, grid, step) >= LEAST_WET_SHARE
    }

    /// Whether a step is a strait even if a river runs there too.
    pub fn lies_broadly_across(&self, flat: &Flat, grid: Grid, step: Edge) -> bool {
        wet_share(&self.broad, flat, grid, step) > LEAST_WET_SHARE
    }
}

fn wet_share(water: &Mask, flat: &Flat, grid: Grid, step: Edge) -> f32 {
    let [from, to] = step.ends().map(|at| grid.position(at));
    let samples = (0..=DETAIL as usize).map(|index| flat.sample(from.lerp(to, index as f32 / DETAIL)));
    samples.filter(|&sample| water.has(sample)).count() as f32 / (DETAIL + 1.0)
}
