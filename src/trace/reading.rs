//! Reading each site: which terrain's mark it is most like, and whether it is a milepost at all.
//!
//! The examples give a first likeness of each mark, which the plainest matches on the whole board then sharpen.
//! A river, a coast or a name only ever adds ink to a mark, so ink that is missing counts for more than ink too much.

use emath::{Pos2, Vec2, vec2};
use itertools::{Itertools, iproduct, izip};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::flat::disc;
use super::lattice::Fit;
use super::picture::SearchImage;
use crate::grid::Point;

/// In distances between mileposts; the other sizes are in these samples.
const SAMPLE: f32 = 0.04;
const RADIUS: i32 = 7;
const MAX_SHIFT: i32 = 5;
const SIDE: i32 = 2 * (RADIUS + MAX_SHIFT) + 1;
const GROUND_RADIUS: i32 = 10;
const RIM: f32 = 1.7;
const SHIFT_COST: f32 = 0.006;
/// Extra ink counts up to this darkness, and then no more.
const MAX_EXTRA_INK: f32 = 0.3;

pub(super) const SURE_ENOUGH: f32 = 0.9;

pub(super) struct Reading {
    pub at: Point,
    /// Of its mark, in distances between mileposts.
    pub radius: f32,
    /// An index into the examples.
    pub terrain: Option<usize>,
    /// What it is if that is wrong: the next best terrain, or with `None` no milepost.
    pub otherwise: Option<usize>,
    /// From 0. Under [`SURE_ENOUGH`], the user is asked.
    pub sureness: f32,
}

/// The picture round one site.
struct Patch {
    /// `SIDE` rows of `SIDE`, from 0 for bare land to 1 for black.
    ink: Vec<f32>,
    /// The shares of the ground round the site that are bare land, and that are sea.
    land: f32,
    sea: f32,
}

/// What one terrain's mark looks like.
struct Likeness {
    /// Of a disc of samples.
    ink: Vec<f32>,
    /// The mark and a thin rim of ground. Little beyond counts, since a coast may run close by.
    reach: f32,
    /// Weights that sum a patch's ink to the strength of this mark in it.
    filter: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Match {
    terrain: usize,
    shift: (i32, i32),
    misfit: f32,
    /// How much worse the next terrain fits, as a share of this one's misfit.
    lead: f32,
    runner_up: Option<usize>,
    radius: f32,
    /// How strong the mark is here against its likeness, and how well the two correlate.
    strength: f32,
    correlation: f32,
    /// The correlation on whichever half of the mark is clearest.
    best_side: f32,
}

impl Patch {
    fn new(image: &SearchImage, fit: &Fit, at: Point, seas: &[[f32; 3]]) -> Self {
        let (centre, [east, south], paper) = (fit.pixel(at), fit.axes(at), fit.paper_at(fit.grid.position(at)));
        let pixel = |(x, y): (i32, i32)| centre + SAMPLE * (x as f32 * east + y as f32 * south);
        let white = 0.2126 * paper[0] + 0.7152 * paper[1] + 0.0722 * paper[2];
        let span = -SIDE / 2..=SIDE / 2;
        let ink = iproduct!(span.clone(), span).map(|(y, x)| (1.0 - image.grey(pixel((x, y))) / white).max(0.0));
        // Each sample is taken for the nearest of land, ink and the seas.
        let kind = |offset| {
            let colour = relative(image.colour(pixel(offset)), paper);
            let gap = |other: &[f32; 3]| (0..3).map(|channel| (colour[channel] - other[channel]).powi(2)).sum::<f32>();
            let to_sea = seas.iter().map(gap).fold(f32::MAX, f32::min);
            (gap(&[1.0; 3]) < to_sea.min(0.25), to_sea < gap(&[1.0; 3]).min(0.1))
        };
        let kinds = disc(GROUND_RADIUS).map(kind).collect_vec();
        let share = |is: fn(&&(bool, bool)) -> bool| kinds.iter().filter(is).count() as f32 / kinds.len() as f32;
        Self { ink: ink.collect(), land: share(|kind| kind.0), sea: share(|kind| kind.1) }
    }

    fn under<'a>(&'a self, disc: &'a [i32], shift: (i32, i32)) -> impl Iterator<Item = f32> + 'a {
        let centre = (SIDE / 2 + shift.1) * SIDE + SIDE / 2 + shift.0;
        disc.iter().map(move |offset| self.ink[(centre + offset) as usize])
    }

    /// How one terrain's mark fits here, at the shift where it stands out most.
    fn fit(&self, offsets: &[i32], terrain: usize, likeness: &Likeness) -> Match {
        let response = |shift: (i32, i32)| {
            let strength: f32 =
                self.under(offsets, shift).zip(&likeness.filter).map(|(ink, weight)| ink * weight).sum();
            strength - SHIFT_COST * (shift.0 * shift.0 + shift.1 * shift.1) as f32
        };
        let shifts = disc(MAX_SHIFT).map(|shift| (response(shift), shift));
        let (_, shift) = shifts.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let samples = izip!(disc(RADIUS), self.under(offsets, shift), &likeness.ink);
        let samples = samples.map(|((x, y), ink, &like)| (vec2(x as f32, y as f32), ink, like)).collect_vec();
        let misfit = samples.iter().map(|(_, ink, like)| (ink - like).min(MAX_EXTRA_INK).powi(2)).sum();
        let on_side = |side: Vec2| {
            let within =
                samples.iter().filter(|(offset, ..)| offset.length() <= likeness.reach && offset.dot(side) > -0.5);
            regress(&within.map(|&(_, ink, like)| (ink, like)).collect_vec())
        };
        let sides = (0..8).map(|eighth| on_side(Vec2::angled(eighth as f32 * std::f32::consts::FRAC_PI_4)));
        let best_side =
            sides.filter(|(strength, _)| *strength > 0.6).map(|(_, correlation)| correlation).fold(0.0, f32::max);
        let (strength, correlation) = on_side(Vec2::ZERO);
        Match {
            terrain,
            shift,
            misfit,
            lead: f32::MAX,
            runner_up: None,
            radius: (likeness.reach - 0.5) * SAMPLE,
            strength,
            correlation,
            best_side,
        }
    }

    /// Of the marks that show here, or else of all, the one that leaves least unexplained.
    fn best_match(&self, offsets: &[i32], likenesses: &[Likeness]) -> Match {
        let mut fits =
            likenesses.iter().enumerate().map(|(terrain, likeness)| self.fit(offsets, terrain, likeness)).collect_vec();
        if fits.iter().any(Match::shows) {
            fits.retain(Match::shows);
        }
        fits.sort_by(|a, b| a.misfit.total_cmp(&b.misfit));
        Match {
            runner_up: fits.get(1).map(|next| next.terrain),
            lead: fits.get(1).map_or(f32::MAX, |next| next.misfit / fits[0].misfit.max(1e-3) - 1.0),
            ..fits[0]
        }
    }
}

impl Likeness {
    fn new(ink: Vec<f32>) -> Self {
        let (peak, distances) = (
            ink.iter().copied().fold(0.0, f32::max),
            disc(RADIUS).map(|(x, y)| (x as f32).hypot(y as f32)).collect_vec(),
        );
        let inked = distances.iter().zip(&ink).filter(|(_, ink)| **ink > peak / 2.0);
        let reach = inked.map(|(distance, _)| *distance).fold(0.0, f32::max) + RIM;
        let within = || distances.iter().zip(&ink).map(|(distance, ink)| (*distance <= reach).then_some(*ink));
        let mean = within().flatten().sum::<f32>() / within().flatten().count() as f32;
        let energy = within().flatten().map(|ink| (ink - mean).powi(2)).sum::<f32>().max(1e-6);
        Self { filter: within().map(|ink| ink.map_or(0.0, |ink| (ink - mean) / energy)).collect(), reach, ink }
    }
}

/// The slope of the first of each pair on the second, and their correlation.
fn regress(pairs: &[(f32, f32)]) -> (f32, f32) {
    let mean = |of: &dyn Fn(f32, f32) -> f32| pairs.iter().map(|&(a, b)| of(a, b)).sum::<f32>() / pairs.len() as f32;
    let (mean_a, mean_b) = (mean(&|a, _| a), mean(&|_, b| b));
    let (shared, own) = (mean(&|a, b| (a - mean_a) * (b - mean_b)), mean(&|_, b| (b - mean_b).powi(2)).max(1e-8));
    (shared / own, shared / (own * mean(&|a, _| (a - mean_a).powi(2))).sqrt().max(1e-8))
}

fn relative(colour: [f32; 3], paper: [f32; 3]) -> [f32; 3] {
    std::array::from_fn(|channel| colour[channel] / paper[channel])
}

impl Match {
    fn shows(&self) -> bool {
        self.strength > 0.5 && self.correlation > 0.7 || self.best_side > 0.92
    }

    /// In samples, from where the grid has the site.
    fn distance(&self) -> f32 {
        (self.shift.0 as f32).hypot(self.shift.1 as f32)
    }

    /// A coast spoils one side of a mark. The coast itself may look like half a mark, but seldom just where one is due.
    fn is_half_seen_in_place(&self, patch: &Patch) -> bool {
        self.distance() < 2.5 && self.strength > 0.55 && self.best_side > 0.8 && patch.land > 0.2
    }

    /// A very close match is plain even on ground that is as dark as the sea.
    fn is_plain(&self, patch: &Patch) -> bool {
        self.correlation > 0.85 && self.strength > 0.55 && patch.land > 0.08
            || self.correlation > 0.94 && self.strength > 0.8
    }
}

pub(super) fn read(
    image: &SearchImage,
    fit: &Fit,
    examples: &[Vec<Pos2>],
    sea: &[Pos2],
    is_by_water: impl Fn(Point) -> bool,
) -> Vec<Reading> {
    let pixels: Vec<_> = fit.sites.par_iter().map(|&at| fit.pixel(at)).collect();
    let site_at = |click: &Pos2| {
        pixels.iter().position_min_by(|a, b| a.distance_sq(*click).total_cmp(&b.distance_sq(*click))).unwrap_or(0)
    };
    let seas = sea
        .iter()
        .map(|click| relative(image.colour(*click), fit.paper_at(fit.grid.position(fit.sites[site_at(click)]))))
        .collect_vec();
    let patches: Vec<_> = fit.sites.par_iter().map(|&at| Patch::new(image, fit, at, &seas)).collect();
    let offsets = disc(RADIUS).map(|(x, y)| y * SIDE + x).collect_vec();
    let mean = |members: &[(usize, (i32, i32))]| {
        let mut likeness = vec![0.0; offsets.len()];
        for &(site, shift) in members {
            likeness
                .iter_mut()
                .zip(patches[site].under(&offsets, shift))
                .for_each(|(sum, ink)| *sum += ink / members.len() as f32);
        }
        Likeness::new(likeness)
    };
    let examples =
        examples.iter().map(|clicks| clicks.iter().map(|click| (site_at(click), (0, 0))).collect_vec()).collect_vec();
    let match_all = |members: &[Vec<_>]| {
        let likenesses = members.iter().map(|members| mean(members)).collect_vec();
        patches.par_iter().map(|patch| patch.best_match(&offsets, &likenesses)).collect::<Vec<_>>()
    };
    let mut members = examples.clone();
    for (site, found) in match_all(&examples).iter().enumerate() {
        if found.is_plain(&patches[site]) && found.lead > 0.5 {
            members[found.terrain].push((site, found.shift));
        }
    }
    decide(fit, &patches, &match_all(&members), is_by_water)
}

/// A plain mark with another beside it is a milepost. A smudged one needs more company, and a site that a city or a
/// name covers must be nearly surrounded.
fn decide(fit: &Fit, patches: &[Patch], matches: &[Match], is_by_water: impl Fn(Point) -> bool) -> Vec<Reading> {
    let company = |posts: &FxHashSet<Point>, site: usize| {
        fit.grid.side_offsets().iter().filter(|&&side| posts.contains(&fit.sites[site].shifted(side))).count()
    };
    let sides = fit.grid.side_offsets().len();
    let is_smudged = |site: usize| {
        let (found, patch) = (&matches[site], &patches[site]);
        let may_be_coast = patch.sea > 0.1 && (found.strength < 0.5 || found.distance() > 4.5);
        found.shows() && patch.land > 0.05 && !may_be_coast
    };
    let is_covered =
        |site: usize| patches[site].sea < 0.15 && patches[site].land < 0.85 && !is_by_water(fit.sites[site]);
    let wanted = |site: usize| match () {
        _ if matches[site].is_plain(&patches[site]) || matches[site].is_half_seen_in_place(&patches[site]) => 1,
        _ if is_smudged(site) => 2,
        _ if is_covered(site) => sides / 2 + 1,
        _ => usize::MAX,
    };
    let sites = || 0..fit.sites.len();
    let plain: FxHashSet<_> =
        sites().filter(|&site| matches[site].is_plain(&patches[site])).map(|site| fit.sites[site]).collect();
    let is_lone_island =
        |site: usize| matches[site].correlation > 0.83 && matches[site].distance() < 2.5 && patches[site].sea > 0.05;
    let mut posts: FxHashSet<_> = sites()
        .filter(|&site| wanted(site) == 1 && (company(&plain, site) > 0 || is_lone_island(site)))
        .map(|site| fit.sites[site])
        .collect();
    for _ in 0..4 {
        posts.extend(
            sites().filter(|&site| company(&posts, site) >= wanted(site)).map(|site| fit.sites[site]).collect_vec(),
        );
    }
    let commonest = matches
        .iter()
        .zip(patches)
        .filter(|(found, patch)| found.is_plain(patch))
        .map(|(found, _)| found.terrain)
        .counts();
    let commonest =
        commonest.into_iter().max_by_key(|&(terrain, count)| (count, terrain)).map_or(0, |(terrain, _)| terrain);
    let reading = |site: usize| {
        let (at, found) = (fit.sites[site], matches[site]);
        let (terrain, sureness) = match posts.contains(&at) {
            true if wanted(site) <= 2 => (
                Some(found.terrain),
                (found.lead / 0.25).min(found.correlation / 0.85).min(0.5 + company(&posts, site) as f32 / 2.0),
            ),
            true => (Some(commonest), 0.7),
            // A lone mark is more often a letter or a sign in the board's key than an island.
            false if company(&posts, site) == 0 => (None, if wanted(site) == 1 { SURE_ENOUGH - 0.01 } else { 1.0 }),
            false => (None, 1.9 - 2.0 * found.strength.min(found.correlation + 0.2) + 0.05 * found.distance()),
        };
        // A blot may pass for any mark that is larger than the commonest.
        let plainer = Some(commonest).filter(|&plain| plain != found.terrain && found.correlation < 0.85);
        let otherwise = if terrain.is_some() {
            found.runner_up.filter(|_| found.lead < 0.25).or(plainer)
        } else {
            Some(found.terrain)
        };
        Reading { at, radius: found.radius, terrain, otherwise, sureness }
    };
    sites().map(reading).collect()
}
