//! Shapes on a page of a PDF.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::paint::{self, Fill, FillRule, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};

use super::font;
use crate::drawing::{Align, Raster, Shape, Stroke, Text};
use crate::names;

/// A curve is a quarter of a circle if its control points lie this share of the way to the corner that it cuts.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

pub(super) struct Painter {
    /// The same font, to embed and to set text with.
    embedded: krilla::text::Font,
    shaping: harfrust::Font,
}

impl Painter {
    pub fn new() -> Result<Self, &'static str> {
        let fonts = krilla::text::Font::new(font::FILE.into(), 0).zip(harfrust::Font::new(font::FILE, 0));
        fonts.map(|(embedded, shaping)| Self { embedded, shaping }).ok_or("the font cannot be read")
    }

    pub fn paint(&self, shape: &Shape, surface: &mut Surface) {
        let mut path = PathBuilder::new();
        let (fill, stroke) = match shape {
            Shape::Text(text) => return self.write(text, surface),
            Shape::Raster { raster, area } => return paint_raster(raster, *area, surface),
            Shape::Region { region, screen_from_board, fill } => {
                for ring in &region.rings {
                    trace(ring.iter().map(|&at| *screen_from_board * at), &mut path);
                }
                (fill_of(*fill), None)
            }
            Shape::Box { area, rounding, fill, outline } => {
                trace_rounded(*area, *rounding, &mut path);
                (fill_of(*fill), stroke_of(*outline, None))
            }
            Shape::Circle { centre, radius, fill, outline } => {
                trace_rounded(Rect::from_center_size(*centre, Vec2::splat(2.0 * radius)), *radius, &mut path);
                (fill_of(*fill), stroke_of(*outline, None))
            }
            Shape::Polygon { points, fill, outline } => {
                trace(points.iter().copied(), &mut path);
                path.close();
                (fill_of(*fill), stroke_of(*outline, None))
            }
            Shape::Line { points, stroke, dash } => {
                trace(points.iter().copied(), &mut path);
                (None, stroke_of(*stroke, *dash))
            }
        };
        // With neither, the library would fill it in black.
        if let Some(path) = path.finish().filter(|_| fill.is_some() || stroke.is_some()) {
            surface.set_fill(fill);
            surface.set_stroke(stroke);
            surface.draw_path(&path);
        }
    }

    fn write(&self, text: &Text, surface: &mut Surface) {
        let words = names::printable(&text.text);
        let glyphs = self.glyphs(&words);
        if glyphs.is_empty() {
            return;
        }
        let width = text.size * glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>();
        let left = match text.align {
            Align::Left => 0.0,
            Align::Centre => -width / 2.0,
            Align::Right => -width,
        };
        let (sin, cos) = text.angle.sin_cos();
        surface.push_transform(&Transform::from_row(cos, sin, -sin, cos, text.at.x, text.at.y));
        surface.set_fill(fill_of(text.color));
        surface.set_stroke(stroke_of(font::outline(text), None));
        let start = Point::from_xy(left, font::baseline(text));
        surface.draw_glyphs(start, &glyphs, self.embedded.clone(), &words, text.size, false);
        surface.pop();
    }

    /// From left to right. Each knows the letters that it stands for, so that the text can be found and copied.
    fn glyphs(&self, words: &str) -> Vec<KrillaGlyph> {
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(words);
        buffer.guess_segment_properties();
        let shaped =
            harfrust::shape(&harfrust::ShaperFont::new(&self.shaping), &mut buffer, harfrust::ShapeOptions::new());
        if shaped.is_err() {
            return Vec::new();
        }
        let (infos, in_ems) = (buffer.glyph_infos(), |units: i32| units as f32 / self.embedded.units_per_em());
        let starts = || infos.iter().map(|info| info.cluster as usize);
        let glyph = |(info, place): (&harfrust::GlyphInfo, &harfrust::GlyphPosition)| {
            let start = info.cluster as usize;
            let letters = start..starts().filter(|&other| other > start).min().unwrap_or(words.len());
            let [advance, right, up] = [place.x_advance, place.x_offset, place.y_offset].map(in_ems);
            KrillaGlyph::new(GlyphId::new(info.glyph_id), advance, right, up, 0.0, letters, None)
        };
        infos.iter().zip(buffer.glyph_positions()).map(glyph).collect()
    }
}

fn paint_raster(raster: &Raster, area: Rect, surface: &mut Surface) {
    let Some(size) = Size::from_wh(area.width(), area.height()) else { return };
    let rgba = raster.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    surface.push_transform(&Transform::from_translate(area.left(), area.top()));
    surface.draw_image(Image::from_rgba8(rgba, raster.size[0] as u32, raster.size[1] as u32), size);
    surface.pop();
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

/// A colour and its opacity, unless it cannot be seen.
fn ink(color: Color32) -> Option<(Paint, NormalizedF32)> {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    let opacity = NormalizedF32::new(f32::from(alpha) / 255.0).filter(|_| alpha > 0)?;
    Some((rgb::Color::new(red, green, blue).into(), opacity))
}

fn fill_of(color: Color32) -> Option<Fill> {
    ink(color).map(|(paint, opacity)| Fill { paint, opacity, rule: FillRule::EvenOdd })
}

fn stroke_of(Stroke { width, color }: Stroke, dash: Option<f32>) -> Option<paint::Stroke> {
    let (paint, opacity) = ink(color)?;
    let dash = dash.map(|length| StrokeDash { array: vec![length; 2], offset: 0.0 });
    Some(paint::Stroke { paint, opacity, width, dash, line_join: LineJoin::Round, ..paint::Stroke::default() })
}
