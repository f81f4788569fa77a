//! The signs for terrains and cities.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};

use super::canvas::regular;
use super::{Canvas, Palette, Stroke};
use crate::board::CitySize;

/// The radii of the usual marks, in distances between mileposts.
const DOT: f32 = 0.065;
const MOUNTAIN: f32 = 0.2;
const ALPINE: f32 = 0.23;
/// The strokes of the marks for invented terrains, in tenths of the distance between mileposts: a plus, a wave, two bars,
/// a diamond, a tuft, a cup, a T and an hourglass. None is a triangle, a ring or a square, as peaks and cities are.
const GLYPHS: [&[&[(i8, i8)]]; 8] = [
    &[&[(-2, 0), (2, 0)], &[(0, -2), (0, 2)]],
    &[&[(-2, 1), (-1, -1), (1, 1), (2, -1)]],
    &[&[(-2, -1), (2, -1)], &[(-2, 1), (2, 1)]],
    &[&[(0, -2), (2, 0), (0, 2), (-2, 0), (0, -2)]],
    &[&[(-2, -1), (0, 2), (2, -1)], &[(0, 2), (0, -2)]],
    &[&[(-2, -1), (-1, 2), (1, 2), (2, -1)]],
    &[&[(-2, -1), (2, -1)], &[(0, -1), (0, 2)]],
    &[&[(-1, -2), (1, -2), (-1, 2), (1, 2), (-1, -2)]],
];
/// One fewer than the marks, so that the two come round together only after 56 terrains.
const TINTS: [[u8; 3]; 7] =
    [[70, 160, 70], [230, 180, 30], [150, 100, 210], [30, 170, 170], [220, 100, 160], [140, 100, 60], [120, 130, 150]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Dot,
    Mountain,
    Alpine,
    /// A terrain that the series lacks, numbered within its board.
    Invented(u8),
    /// A place that cannot be entered.
    Cross,
}

impl Mark {
    /// The mark of a terrain, which if the series does not have it is the board's `invented`th of its own.
    pub fn of(terrain: &str, invented: &mut usize) -> Self {
        match terrain {
            "clear" => Self::Dot,
            "mountain" => Self::Mountain,
            "alpine" => Self::Alpine,
            _ => {
                *invented += 1;
                Self::Invented((*invented - 1) as u8)
            }
        }
    }

    /// 1 on lowland, 2 on hills, 3 on peaks.
    pub fn height(self) -> u8 {
        match self {
            Self::Mountain => 2,
            Self::Alpine | Self::Cross => 3,
            _ => 1,
        }
    }

    /// The room that its ink takes, with a pixel to spare.
    pub fn extent(self, at: Pos2, scale: f32) -> Rect {
        let square = |radius: f32| Rect::from_center_size(at, Vec2::splat(2.0 * radius * scale));
        let peak = |radius: f32| Rect::from_points(&regular(at, radius * scale, 3, 0.75));
        let ink = match self {
            Self::Dot => square(DOT),
            Self::Mountain => peak(MOUNTAIN),
            Self::Alpine => peak(ALPINE),
            Self::Invented(_) | Self::Cross => square(0.2),
        };
        ink.expand(1.0)
    }

    pub fn draw(self, at: Pos2, scale: f32, palette: &Palette, canvas: &mut Canvas) {
        let (scale, ink) = (scale.min(56.0), palette.mark);
        let pen = Stroke::new((0.04 * scale).max(0.8), ink);
        let peak = |radius: f32| regular(at, radius * scale, 3, 0.75);
        match self {
            Self::Dot => canvas.circle(at, (DOT * scale).max(0.8), ink, Stroke::NONE),
            Self::Mountain => canvas.polygon(peak(MOUNTAIN), ink, Stroke::NONE),
            Self::Alpine => canvas.polygon(peak(ALPINE), palette.paper, pen),
            Self::Invented(number) => {
                let [red, green, blue] = TINTS[usize::from(number) % TINTS.len()];
                canvas.circle(at, 0.46 * scale, Color32::from_rgba_unmultiplied(red, green, blue, 90), Stroke::NONE);
                for stroke in GLYPHS[usize::from(number) % GLYPHS.len()] {
                    let points = stroke.iter().map(|&(x, y)| at + 0.1 * scale * emath::vec2(x.into(), y.into()));
                    canvas.line(points.collect(), Stroke { width: 1.4 * pen.width, ..pen });
                }
            }
            Self::Cross => cross(at, 0.14 * scale, Stroke { color: ink.gamma_multiply(0.5), ..pen }, canvas),
        }
    }
}

pub(super) fn cross(at: Pos2, radius: f32, stroke: Stroke, canvas: &mut Canvas) {
    let ends = regular(at, radius, 4, 0.125);
    canvas.line(vec![ends[0], ends[2]], stroke);
    canvas.line(vec![ends[1], ends[3]], stroke);
}

pub(super) fn city_radius(scale: f32) -> f32 {
    (0.33 * scale).clamp(2.5, 15.0)
}

/// A small city's circle, a medium city's square, or the hexagon at the centre of a major city.
pub(super) fn city(size: CitySize, at: Pos2, radius: f32, palette: &Palette, canvas: &mut Canvas) {
    let rim = Stroke::new((radius / 6.0).min(1.5), palette.paper);
    match size {
        CitySize::Small => canvas.circle(at, radius, palette.city, rim),
        CitySize::Medium => canvas.polygon(regular(at, 1.35 * radius, 4, 0.125), palette.city, rim),
        CitySize::Major => canvas.polygon(regular(at, 1.25 * radius, 6, 0.0), palette.city, rim),
    }
    canvas.circle(at, 0.25 * radius, palette.paper, Stroke::NONE);
}

/// The tint of a major city's ground.
pub(super) fn major_fill(palette: &Palette) -> Color32 {
    palette.land[0].lerp_to_gamma(palette.city, 0.28)
}
