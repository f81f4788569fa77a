//! A shape as a path to fill and to stroke, for PDF and PNG alike.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use tiny_skia::{Path, PathBuilder};

use crate::drawing::{Shape, Stroke};

/// A curve is a quarter of a circle if its control points lie this share of the way to the corner that it cuts.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

pub(super) struct Figure {
    /// A point is inside if an odd number of its rings go round it.
    pub path: Path,
    pub fill: Color32,
    pub stroke: Stroke,
    pub dash: Option<f32>,
}

impl Figure {
    /// `None` for a text, a raster, or a shape with nothing in it.
    pub fn of(shape: &Shape) -> Option<Self> {
        let mut path = PathBuilder::new();
        let (fill, stroke, dash) = match *shape {
            Shape::Text(_) | Shape::Raster { .. } => return None,
            Shape::Region { ref region, screen_from_board, fill } => {
                for ring in &region.rings {
                    trace(ring.iter().map(|&at| screen_from_board * at), &mut path);
                }
                (fill, Stroke::NONE, None)
            }
            Shape::Box { area, rounding, fill, outline } => {
                trace_rounded(area, rounding, &mut path);
                (fill, outline, None)
            }
            Shape::Circle { centre, radius, fill, outline } => {
                trace_rounded(Rect::from_center_size(centre, Vec2::splat(2.0 * radius)), radius, &mut path);
                (fill, outline, None)
            }
            Shape::Polygon { ref points, fill, outline } => {
                trace(points.iter().copied(), &mut path);
                path.close();
                (fill, outline, None)
            }
            Shape::Line { ref points, stroke, dash } => {
                trace(points.iter().copied(), &mut path);
                (Color32::TRANSPARENT, stroke, dash)
            }
        };
        Some(Self { path: path.finish()?, fill, stroke, dash })
    }
}

fn trace(mut points: impl Iterator<Item = Pos2>, path: &mut PathBuilder) {
    points.next().into_iter().for_each(|at| path.move_to(at.x, at.y));
    points.for_each(|at| path.line_to(at.x, at.y));
}

fn trace_rounded(area: Rect, rounding: f32, path: &mut PathBuilder) {
    let corners = [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()];
    // Clockwise, the way in which each corner is left.
    let headings = [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP];
    let rounding = rounding.min(area.size().min_elem() / 2.0);
    for (index, (corner, heading)) in corners.into_iter().zip(headings).enumerate() {
        let (from, to) = (corner - rounding * heading.rot90(), corner + rounding * heading);
        if index == 0 {
            path.move_to(from.x, from.y)
        } else {
            path.line_to(from.x, from.y)
        }
        if rounding > 0.0 {
            let [first, second] = [from, to].map(|end| end.lerp(corner, QUARTER_CIRCLE));
            path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        }
    }
    path.close();
}
