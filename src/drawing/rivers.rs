//! Waters and barriers as unbroken lines that run between the mileposts.

use emath::{Pos2, Rect};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::canvas::{smoothed, thinned};
use super::chains::chains;
use super::{Canvas, Palette, Stroke, View};
use crate::grid::{Corner, Edge, Grid};

/// The most points in one piece of a line, so that the parts out of view can be skipped.
const PIECE: usize = 128;
/// Enough places for a name that some are in view and clear of the cities.
const MAX_REACHES: usize = 80;

#[derive(Debug)]
pub(super) struct Course {
    pieces: Vec<(Rect, Vec<Pos2>)>,
    /// Straight stretches where its name could stand, the best first.
    pub reaches: Vec<[Pos2; 2]>,
}

impl Course {
    pub fn new(grid: Grid, edges: &[Edge]) -> Self {
        let lines = lines(grid, edges);
        let stretches = lines.iter().flat_map(|line| line.windows(6).map(|points| [points[0], points[5]]));
        let straightest = |[a, b]: &[Pos2; 2]| -((a.distance(*b) + 0.3 * (a.x - b.x).abs()) * 100.0) as i32;
        let reaches = stretches.k_smallest_by_key(MAX_REACHES, straightest).collect();
        let pieces = lines.into_iter().map(|line| smoothed(line, 2)).flat_map(|line| {
            let piece = |start: usize| line[start..line.len().min(start + PIECE + 1)].to_vec();
            (0..line.len() - 1).step_by(PIECE).map(piece).collect_vec()
        });
        Self { pieces: pieces.map(|piece| (Rect::from_points(&piece), piece)).collect(), reaches }
    }

    pub fn points(&self) -> impl Iterator<Item = Pos2> {
        self.pieces.iter().flat_map(|(_, piece)| piece).copied()
    }

    pub fn draw(&self, view: &View, stroke: Stroke, canvas: &mut Canvas) {
        let (visible, speck) = (view.visible().expand(1.0), 1.5 / view.scale());
        for (_, piece) in
            self.pieces.iter().filter(|(area, _)| area.intersects(visible) && area.size().max_elem() > speck)
        {
            let points = thinned(piece.iter().map(|&at| view.to_screen(at)));
            if stroke.width > 2.0 { canvas.capped(points, stroke) } else { canvas.line(points, stroke) }
        }
    }
}

/// How a kind of water is drawn, with `scale` pixels between mileposts.
pub(super) fn stroke(kind: &str, scale: f32, palette: &Palette) -> Stroke {
    let river = |color| Stroke::new((0.11 * scale).clamp(0.8, 4.5), color);
    match kind {
        "river" => river(palette.water),
        _ if kind.contains("river") => river(palette.water.lerp_to_gamma(palette.land[2], 0.55)),
        _ => {
            let share_of_sea = if palette.is_dark { 0.3 } else { 0.55 };
            Stroke::new((0.26 * scale).clamp(1.2, 14.0), palette.water.lerp_to_gamma(palette.sea, share_of_sea))
        }
    }
}

/// Chains the cell sides that the edges cross, from fork to fork, through the middle of each.
fn lines(grid: Grid, edges: &[Edge]) -> Vec<Vec<Pos2>> {
    let (sides, crossings): (Vec<_>, Vec<_>) = edges.iter().unique().partition_map(|&edge| match grid.side(edge) {
        Some(side) => itertools::Either::Left(side),
        None => itertools::Either::Right(edge.ends().map(|at| grid.position(at))),
    });
    let through_middles = |corners: Vec<Corner>| {
        let corners = corners.into_iter().map(|corner| grid.corner_position(corner)).collect_vec();
        let middles = corners.windows(2).map(|side| side[0].lerp(side[1], 0.5));
        corners.first().copied().into_iter().chain(middles).chain(corners.last().copied()).collect_vec()
    };
    let mut lines = chains(&sides).into_iter().map(through_middles).collect_vec();
    // A diagonal crosses no side. It gets a tick, unless the water passes through its corner anyway.
    let cell = |at: Pos2| (at.x.floor() as i32, at.y.floor() as i32);
    let passed: FxHashSet<_> = sides.iter().flatten().map(|&corner| cell(grid.corner_position(corner))).collect();
    let ticks = crossings.into_iter().map(|[a, b]| (a.lerp(b, 0.5), 0.3 * (b - a).normalized().rot90()));
    lines.extend(
        ticks
            .filter(|(middle, _)| !passed.contains(&cell(*middle)))
            .map(|(middle, arm)| vec![middle - arm, middle + arm]),
    );
    lines
}
