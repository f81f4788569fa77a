//! A photograph, and the copy of it that is searched.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use emath::{Pos2, Rect, pos2};
use image::{GrayImage, ImageFormat, RgbImage, imageops};

use super::decode::decode;
use crate::files::{self, FileError};

/// Pixels between mileposts; more add time and nothing else.
const FINEST_PITCH: f32 = 44.0;
/// In distances between mileposts: about a dot's radius.
const BLUR: f32 = 0.07;

/// Upright, as its EXIF says.
#[derive(Clone, Debug)]
pub struct Picture {
    pub path: PathBuf,
    pub pixels: RgbImage,
}

impl Picture {
    /// Whether a file is named as a picture, of a kind that opens or not.
    pub fn is_named_so(path: &Path) -> bool {
        let is_heic = |extension: &OsStr| ["heic", "heif"].iter().any(|heic| extension.eq_ignore_ascii_case(heic));
        ImageFormat::from_path(path).is_ok() || path.extension().is_some_and(is_heic)
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let pixels = decode(&files::read(path)?).map_err(|cause| FileError::content(path, cause))?;
        Ok(Self { path: path.into(), pixels })
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_min_max(Pos2::ZERO, pos2(self.pixels.width() as f32, self.pixels.height() as f32))
    }

    /// A copy at most `share` as wide and as high.
    pub fn shrunk(&self, share: f32) -> RgbImage {
        let size = (self.bounds().size() * share).floor().max(emath::Vec2::splat(1.0));
        if share < 1.0 { imageops::thumbnail(&self.pixels, size.x as u32, size.y as u32) } else { self.pixels.clone() }
    }

    /// From 0 for black to 1 for white.
    pub(super) fn lightness(&self, at: Pos2) -> Option<f32> {
        let pixel = self.pixels.get_pixel_checked(at.x as u32, at.y as u32).filter(|_| self.bounds().contains(at))?;
        Some(pixel.0.map(f32::from).iter().sum::<f32>() / (3.0 * 255.0))
    }
}

/// The picture at a size fit to search. Positions are still in the picture's own pixels.
pub(super) struct SearchImage {
    pub bounds: Rect,
    colours: RgbImage,
    greys: GrayImage,
    blurred: GrayImage,
}

impl SearchImage {
    pub fn new(picture: &Picture, pitch: f32) -> Self {
        let share = (FINEST_PITCH / pitch).min(1.0);
        let colours = picture.shrunk(share);
        let greys = imageops::grayscale(&colours);
        Self { bounds: picture.bounds(), blurred: imageops::fast_blur(&greys, BLUR * pitch * share), colours, greys }
    }

    /// The pixel before a position, and how far on from its centre the position is.
    fn locate(&self, at: Pos2) -> ([u32; 2], [f32; 2]) {
        let along = |at: f32, whole: f32, pixels: u32| {
            (at / whole * pixels as f32 - 0.5).clamp(0.0, (pixels as f32 - 1.001).max(0.0))
        };
        let (x, y) = (
            along(at.x, self.bounds.width(), self.greys.width()),
            along(at.y, self.bounds.height(), self.greys.height()),
        );
        ([x as u32, y as u32], [x.fract(), y.fract()])
    }

    fn sample(&self, image: &GrayImage, at: Pos2) -> f32 {
        let ([x, y], [across, down]) = self.locate(at);
        let pixel = |x, y| image.get_pixel_checked(x, y).map_or(0.0, |pixel| f32::from(pixel[0]));
        let row = |y| emath::lerp(pixel(x, y)..=pixel(x + 1, y), across);
        emath::lerp(row(y)..=row(y + 1), down)
    }

    pub fn grey(&self, at: Pos2) -> f32 {
        self.sample(&self.greys, at)
    }

    pub fn blurred(&self, at: Pos2) -> f32 {
        self.sample(&self.blurred, at)
    }

    /// As [`Self::colour`], blended between pixels.
    #[inline]
    pub fn smooth_colour(&self, at: Pos2) -> [f32; 3] {
        let ([x, y], [across, down]) = self.locate(at);
        let pixel = |x, y| self.colours.get_pixel_checked(x, y).map_or([0; 3], |pixel| pixel.0).map(f32::from);
        let blend = |a: [f32; 3], b: [f32; 3], share| {
            std::array::from_fn(|channel| emath::lerp(a[channel]..=b[channel], share))
        };
        let row = |y| blend(pixel(x, y), pixel(x + 1, y), across);
        blend(row(y), row(y + 1), down)
    }

    pub fn colour(&self, at: Pos2) -> [f32; 3] {
        let ([x, y], _) = self.locate(at);
        self.colours.get_pixel(x, y).0.map(f32::from)
    }
}
