//! Pulling a freehand stroke onto the line that is printed under it.

use emath::{Pos2, Vec2, vec2};
use itertools::Itertools;

use super::picture::Picture;
use crate::board::{Draft, Photo};
use crate::grid::Grid;

/// These three are in distances between mileposts: from one point of the result to the next, from one place that is
/// tried beside the stroke to the next, and the radius of a milepost's own mark.
const STEP: f32 = 0.1;
const LANE_WIDTH: f32 = 0.04;
const MARK_RADIUS: f32 = 0.2;
/// On each side of the stroke.
const LANES: usize = 11;
/// Against darkness, which is from 0 to 1: for each lane off the stroke, and for each that is changed in a step.
const STRAYING_COST: f32 = 0.006;
const SWERVING_COST: f32 = 0.04;
const MAX_STEPS: usize = 20_000;

/// The darkest smooth line near a stroke. Where nothing is printed, that is the stroke itself.
pub fn follow_print(stroke: &[Pos2], draft: &Draft, picture: &Picture) -> Vec<Pos2> {
    let (Some(photo), points) = (&draft.photo, evenly_spaced(stroke)) else { return stroke.into() };
    if !(2..MAX_STEPS).contains(&points.len()) {
        return stroke.into();
    }
    let (grid, odd) = (draft.grid, draft.is_odd());
    let off_stroke = |lane: usize| lane as f32 - LANES as f32;
    let place = |step: usize, lane: usize| {
        let ahead = points[(step + 3).min(points.len() - 1)] - points[step.saturating_sub(3)];
        points[step] + ahead.normalized().rot90() * off_stroke(lane) * LANE_WIDTH
    };
    let cost = |step: usize, lane: usize| {
        let at = place(step, lane);
        let is_on_mark = grid.position(grid.nearest(at, odd)).distance(at) < MARK_RADIUS;
        let lightness = pixel_at(photo, grid, at).filter(|_| !is_on_mark).and_then(|pixel| picture.lightness(pixel));
        lightness.unwrap_or(1.0) + STRAYING_COST * off_stroke(lane).abs()
    };
    let lanes = || 0..=2 * LANES;
    let best_before = |totals: &[f32], lane: usize| {
        let with_swerve = lanes().map(|from| (totals[from] + SWERVING_COST * from.abs_diff(lane) as f32, from));
        with_swerve.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    };
    // The least cost of a line to each lane of each step.
    let mut totals = vec![lanes().map(|lane| cost(0, lane)).collect_vec()];
    for step in 1..points.len() {
        totals.push(lanes().map(|lane| best_before(&totals[step - 1], lane).0 + cost(step, lane)).collect());
    }
    let (mut lane, mut line) = (LANES, Vec::new());
    for step in (0..points.len()).rev() {
        lane = best_before(&totals[step], lane).1;
        line.push(place(step, lane));
    }
    line.reverse();
    line
}

fn evenly_spaced(stroke: &[Pos2]) -> Vec<Pos2> {
    let mut points = Vec::from_iter(stroke.first().copied());
    for &target in stroke {
        while let Some(&last) = points.last().filter(|last| last.distance(target) >= STEP && points.len() < MAX_STEPS) {
            points.push(last + STEP * (target - last).normalized());
        }
    }
    points
}

/// Where a position on the board is in its photo.
fn pixel_at(photo: &Photo, grid: Grid, position: Pos2) -> Option<Pos2> {
    let in_mesh = (position - grid.position(photo.origin)) / grid.pitch() / f32::from(photo.spacing);
    let (x, y) = (usize::try_from(in_mesh.x.floor() as i64).ok()?, usize::try_from(in_mesh.y.floor() as i64).ok()?);
    let knot = |x: usize, y: usize| Some(Pos2::from(photo.pixels.get(y)?.get(x)?.map(|along| along as f32)));
    let share: Vec2 = in_mesh - vec2(x as f32, y as f32);
    let along_line = |y| Some(knot(x, y)?.lerp(knot(x.checked_add(1)?, y)?, share.x));
    Some(along_line(y)?.lerp(along_line(y + 1)?, share.y))
}
