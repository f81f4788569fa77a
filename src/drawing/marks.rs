//! The signs for terrains and cities.

use ecolor::Color32;
use emath::Pos2;

use super::canvas::regular;
use super::{Canvas, Palette, Stroke};
use crate::board::CitySize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Dot,
    /// A regular polygon: its corners, and how far round the first one is, in twelfths.
    Filled(u8, u8),
    Open(u8, u8),
    /// A place that cannot be entered.
    Cross,
}

impl Mark {
    /// The mark of a terrain, which if the series does not have it is the board's `invented`th of its own.
    pub fn of(terrain: &str, invented: &mut usize) -> Self {
        use Mark::{Filled, Open};
        const SPARE: [Mark; 8] =
            [Filled(4, 0), Open(12, 0), Filled(3, 3), Open(4, 0), Open(3, 3), Filled(6, 0), Open(5, 9), Filled(3, 0)];
        match terrain {
            "clear" => Self::Dot,
            "mountain" => Filled(3, 9),
            "alpine" => Open(3, 9),
            _ => {
                *invented += 1;
                SPARE[(*invented - 1) % SPARE.len()]
            }
        }
    }

    /// 1 on lowland, 2 on hills, 3 on peaks.
    pub fn height(self) -> u8 {
        match self {
            Self::Filled(3, 9) => 2,
            Self::Open(3, 9) | Self::Cross => 3,
            _ => 1,
        }
    }

    pub fn draw(self, at: Pos2, scale: f32, palette: &Palette, canvas: &mut Canvas) {
        let (scale, ink) = (scale.min(56.0), palette.mark);
        let pen = Stroke::new((0.04 * scale).max(0.8), ink);
        let shape = |corners: u8, twelfths: u8, radius: f32| {
            let radius = if corners == 3 { radius } else { 0.8 * radius };
            regular(at, radius * scale, corners.into(), f32::from(twelfths) / 12.0)
        };
        match self {
            Self::Dot => canvas.circle(at, (0.065 * scale).max(0.8), ink, Stroke::NONE),
            Self::Filled(corners, turn) => canvas.polygon(shape(corners, turn, 0.2), ink, Stroke::NONE),
            Self::Open(corners, turn) => canvas.polygon(shape(corners, turn, 0.23), palette.paper, pen),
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
