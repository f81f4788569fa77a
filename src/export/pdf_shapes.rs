//! Shapes on a page of a PDF.

use ecolor::Color32;
use emath::Rect;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::paint::{self, Fill, FillRule, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use tiny_skia::PathSegment;

use super::figure::Figure;
use super::font::{self, Glyph, Typeface};
use crate::drawing::{Raster, Shape, Stroke, Text};

pub(super) struct Painter {
    /// The same font, to embed and to set text with.
    embedded: krilla::text::Font,
    typeface: Typeface,
}

impl Painter {
    pub fn new() -> Result<Self, &'static str> {
        let embedded = krilla::text::Font::new(font::FILE.into(), 0).ok_or(font::UNREADABLE)?;
        Ok(Self { embedded, typeface: Typeface::new()? })
    }

    pub fn paint(&mut self, shape: &Shape, surface: &mut Surface) {
        match shape {
            Shape::Text(text) => self.write(text, surface),
            Shape::Raster { raster, area } => paint_raster(raster, *area, surface),
            _ => Figure::of(shape).iter().for_each(|figure| paint_figure(figure, surface)),
        }
    }

    fn write(&mut self, text: &Text, surface: &mut Surface) {
        let line = self.typeface.set(&text.text);
        if line.glyphs.is_empty() {
            return;
        }
        let for_pdf = |glyph: &Glyph| {
            let (id, letters) = (GlyphId::new(glyph.id), glyph.letters.clone());
            KrillaGlyph::new(id, glyph.advance, glyph.right, glyph.up, 0.0, letters, None)
        };
        let glyphs: Vec<_> = line.glyphs.iter().map(for_pdf).collect();
        let (sin, cos) = text.angle.sin_cos();
        surface.push_transform(&Transform::from_row(cos, sin, -sin, cos, text.at.x, text.at.y));
        surface.set_fill(fill_of(text.color));
        surface.set_stroke(stroke_of(font::outline(text), None));
        let start = Point::from_xy(line.left(text), font::baseline(text));
        surface.draw_glyphs(start, &glyphs, self.embedded.clone(), &line.words, text.size, false);
        surface.pop();
    }
}

fn paint_raster(raster: &Raster, area: Rect, surface: &mut Surface) {
    let Some(size) = Size::from_wh(area.width(), area.height()) else { return };
    let rgba = raster.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    surface.push_transform(&Transform::from_translate(area.left(), area.top()));
    surface.draw_image(Image::from_rgba8(rgba, raster.size[0] as u32, raster.size[1] as u32), size);
    surface.pop();
}

fn paint_figure(figure: &Figure, surface: &mut Surface) {
    let mut path = PathBuilder::new();
    for segment in figure.path.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => path.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(first, second, to) => path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    let (fill, stroke) = (fill_of(figure.fill), stroke_of(figure.stroke, figure.dash));
    // With neither, the library would fill it in black.
    if let Some(path) = path.finish().filter(|_| fill.is_some() || stroke.is_some()) {
        surface.set_fill(fill);
        surface.set_stroke(stroke);
        surface.draw_path(&path);
    }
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
