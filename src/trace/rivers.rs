//! Following the printed rivers, from a few clicks on one.
//!
//! The clicks give the rivers' ink. Each piece of the picture in that ink is followed from its furthest ends, over
//! small gaps and under cities, and a line that is long and hardly broken is a river.

use std::cmp::Reverse;

use emath::Pos2;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::colour::{Colour, LAND};
use super::flat::{DETAIL, Flat, disc, median};
use super::mask::Mask;
use super::sea::Sea;
use crate::plan::Search;

/// In distances between mileposts: how far off a river a click may be, and the least length of a river and of a branch.
const CLICK_REACH: f32 = 0.3;
const LEAST_LENGTH: f32 = 1.5;
const LEAST_BRANCH: f32 = 1.0;
/// The share of a river that is in its ink, outside cities. A word has more gaps.
const LEAST_INKED: f32 = 0.85;
/// These three are in samples: the least speck that counts, half of the widest gap, and half of the widest river.
const LEAST_SPECK: usize = 14;
const GAP_RADIUS: usize = 2;
const BANK: i32 = 4;
/// As shares of the ink's. A thin river is paler than the rest, and a JPEG takes most of its hue.
const LEAST_DARKNESS: f32 = 0.5;
const LEAST_STRENGTH: f32 = 0.25;
/// An ink with less of a hue than this is grey.
const LEAST_HUE: f32 = 0.03;

/// What else is printed on the land.
pub(super) struct Printed<'a> {
    pub sea: &'a Sea,
    pub marks: Mask,
    pub cities: Mask,
}

fn darkness(flat: &Flat, sample: usize) -> f32 {
    1.0 - flat.colour(sample).mean()
}

/// A colour less its grey. A JPEG keeps hues only coarsely, so this is over the samples round about.
fn hue(flat: &Flat, sample: usize) -> Colour {
    let round_about = disc(1).map(|offset| flat.colour(flat.shifted(sample, offset)));
    let colour = round_about.fold(Colour::default(), |sum, colour| sum + colour) / 9.0;
    colour - LAND * colour.mean()
}

#[derive(Clone, Copy)]
struct Ink {
    darkness: f32,
    /// Of the darkest river that was clicked. One that carries a border is darker than the rest.
    darkest: f32,
    hue: Colour,
}

impl Ink {
    /// Of the darkest samples near each click.
    fn new(flat: &Flat, printed: &Printed, clicks: &[Pos2]) -> Self {
        let darkest = |&click: &Pos2| {
            let open = flat
                .around(click, CLICK_REACH)
                .filter(|&sample| !printed.marks.has(sample) && !printed.cities.has(sample));
            open.k_largest_by(15, |&a, &b| darkness(flat, a).total_cmp(&darkness(flat, b)))
        };
        let by_click = clicks.iter().map(|click| darkest(click).collect_vec()).collect_vec();
        let samples = by_click.concat();
        let darkness_of = |samples: &Vec<usize>| median(samples.iter().map(|&sample| darkness(flat, sample)));
        Self {
            darkness: darkness_of(&samples).max(0.1),
            darkest: by_click.iter().map(darkness_of).fold(0.1, f32::max),
            hue: Colour::from_fn(|channel| median(samples.iter().map(|&sample| hue(flat, sample).0[channel]))),
        }
    }

    fn mask(&self, flat: &Flat, printed: &Printed) -> Mask {
        let dark = flat.mask(|sample| darkness(flat, sample) > LEAST_DARKNESS * self.darkness);
        let inked = if self.hue.norm() > LEAST_HUE {
            let strength = |sample| hue(flat, sample).dot(self.hue) / self.hue.norm_squared();
            // Over a city, the river's hue only weakens the city's.
            let of_cities = median(printed.cities.members().step_by(7).map(strength)).min(0.0);
            let is_over_city = |sample| printed.cities.has(sample) && !printed.marks.has(sample);
            flat.mask(|sample| {
                dark.has(sample)
                    && strength(sample) > LEAST_STRENGTH * if is_over_city(sample) { of_cities } else { 1.0 }
            })
        } else {
            let black =
                flat.mask(|sample| darkness(flat, sample) > (1.4 * self.darkness).max(1.25 * self.darkest)).grown(1);
            dark.without(&black).without(&printed.marks).without(&printed.cities)
        };
        let mut inked = inked.without(&printed.sea.broad.clone().grown(2));
        let specks = inked.pieces().into_iter().filter(|piece| piece.len() < LEAST_SPECK);
        specks.flatten().for_each(|sample| inked.set(sample, false));
        inked
    }
}

/// Lines on the board. `clicks` are positions on it too.
pub(super) fn find(flat: &Flat, printed: &Printed, clicks: &[Pos2]) -> Vec<Vec<Pos2>> {
    if clicks.is_empty() {
        return Vec::new();
    }
    let clicked = Ink::new(flat, printed, clicks);
    // A click may be beside its river, or on a pale stretch. All that the clicks find shows the ink better.
    let spots = follow(flat, printed, clicked).into_iter().flatten().step_by(DETAIL as usize).collect_vec();
    if spots.is_empty() {
        return Vec::new();
    }
    follow(flat, printed, Ink { darkest: clicked.darkest, ..Ink::new(flat, printed, &spots) })
}

fn follow(flat: &Flat, printed: &Printed, ink: Ink) -> Vec<Vec<Pos2>> {
    let inked = ink.mask(flat, printed).and(&flat.inside());
    let passable = inked.clone().grown(GAP_RADIUS).or(&printed.cities).or(&printed.marks);
    let follower = Follower { flat, printed, ink, inked, passable };
    let pieces = follower.passable.pieces();
    pieces.iter().flat_map(|piece| follower.lines(piece)).collect()
}

struct Follower<'a> {
    flat: &'a Flat,
    printed: &'a Printed<'a>,
    ink: Ink,
    inked: Mask,
    /// Where a river may run, seen or not.
    passable: Mask,
}

impl Follower<'_> {
    /// What a step to a sample costs: least along the middle of a river.
    fn cost(&self, sample: usize, is_diagonal: bool) -> u64 {
        let off_ink = (1.0 - darkness(self.flat, sample) / self.ink.darkness).abs().min(1.0);
        let cost = if self.inked.has(sample) { 1.0 + 2.0 * off_ink } else { 6.0 };
        (cost * if is_diagonal { 14.0 } else { 10.0 }) as u64
    }

    /// The rivers in one piece of passable ground. The search's nodes are indices into the piece.
    fn lines(&self, piece: &[usize]) -> Vec<Vec<Pos2>> {
        let mut ends = (0..piece.len() as u32).filter(|&node| self.inked.has(piece[node as usize])).collect_vec();
        if (ends.len() as f32) < LEAST_LENGTH * DETAIL {
            return Vec::new();
        }
        let nodes: FxHashMap<usize, u32> = piece.iter().copied().zip(0..).collect();
        let mut search = Search::new(piece.len());
        // The furthest sample from any other is an end of the longest line, and the second search starts there.
        for _ in 0..2 {
            search.clear();
            search.start_at(ends[0]);
            search.explore(|search, node| {
                for (sample, is_diagonal) in self.passable.beside(piece[node as usize]) {
                    search.offer(node, nodes[&sample], self.cost(sample, is_diagonal));
                }
            });
            ends.sort_by_key(|&node| Reverse(search.length(node)));
        }
        let (mut is_followed, mut lines) = (vec![false; piece.len()], Vec::new());
        for (index, &end) in ends.iter().enumerate() {
            let new = search.path_back(end).take_while(|&node| !is_followed[node as usize]).count();
            if (new as f32) < LEAST_BRANCH * DETAIL {
                continue;
            }
            // A branch goes on from the bank to the middle of the river that it joins.
            let line =
                search.path_back(end).take(new + 2 * BANK as usize).map(|node| piece[node as usize]).collect_vec();
            for (&sample, offset) in line.iter().cartesian_product(disc(BANK)) {
                nodes
                    .get(&self.flat.shifted(sample, offset))
                    .into_iter()
                    .for_each(|&node| is_followed[node as usize] = true);
            }
            if self.is_river(&line, if index == 0 { LEAST_LENGTH } else { LEAST_BRANCH }) {
                lines.push(line.iter().map(|&sample| self.flat.position(sample)).collect());
            }
        }
        lines
    }

    fn is_river(&self, line: &[usize], least_length: f32) -> bool {
        let inked = line.iter().filter(|&&sample| self.inked.has(sample)).count() as f32;
        let in_sight =
            line.iter().filter(|&&sample| self.inked.has(sample) || !self.printed.cities.has(sample)).count();
        inked > least_length * DETAIL && inked > LEAST_INKED * in_sight as f32
    }
}
