//! Shapes as pixels.

use std::error::Error;

use ecolor::Color32;
use emath::{Rect, Vec2};
use image::RgbaImage;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use tiny_skia::{
    FillRule, FilterQuality, LineJoin, Paint, Path, Pixmap, PixmapPaint, PixmapRef, StrokeDash, Transform,
};

use super::figure::Figure;
use super::font::{self, Typeface};
use crate::drawing::{Canvas, Raster, Shape, Stroke, Text};

const NO_SIZE: &str = "the picture has no size";

/// A picture of a canvas, with `density` pixels to each of its units.
pub fn rasterize(canvas: &Canvas, size: Vec2, density: f32) -> Result<RgbaImage, Box<dyn Error>> {
    let [width, height] = [size.x, size.y].map(|side| (side * density).round() as u32);
    let mut painter = Painter {
        pixels: Pixmap::new(width, height).ok_or(NO_SIZE)?,
        scale: Transform::from_scale(density, density),
        typeface: Typeface::new()?,
        glyph_paths: FxHashMap::default(),
    };
    canvas.shapes.iter().for_each(|shape| painter.paint(shape));
    Ok(RgbaImage::from_raw(width, height, painter.pixels.take_demultiplied()).ok_or(NO_SIZE)?)
}

struct Painter {
    pixels: Pixmap,
    scale: Transform,
    typeface: Typeface,
    glyph_paths: FxHashMap<u32, Option<Path>>,
}

impl Painter {
    fn paint(&mut self, shape: &Shape) {
        match shape {
            Shape::Text(text) => self.write(text),
            Shape::Raster { raster, area } => self.paint_raster(raster, *area),
            _ => Figure::of(shape).iter().for_each(|figure| self.paint_figure(figure, FillRule::EvenOdd)),
        }
    }

    fn paint_figure(&mut self, figure: &Figure, rule: FillRule) {
        if let Some(paint) = ink(figure.fill) {
            self.pixels.fill_path(&figure.path, &paint, rule, self.scale, None);
        }
        let Stroke { width, color } = figure.stroke;
        if let Some(paint) = ink(color) {
            let dash = figure.dash.and_then(|length| StrokeDash::new(vec![length; 2], 0.0));
            let stroke = tiny_skia::Stroke { width, dash, line_join: LineJoin::Round, ..tiny_skia::Stroke::default() };
            self.pixels.stroke_path(&figure.path, &paint, &stroke, self.scale, None);
        }
    }

    fn paint_raster(&mut self, raster: &Raster, area: Rect) {
        let (bytes, [width, height]) = (raster.pixels.iter().flat_map(Color32::to_array).collect_vec(), raster.size);
        let Some(picture) = PixmapRef::from_bytes(&bytes, width as u32, height as u32) else { return };
        let in_place = self.scale.pre_translate(area.left(), area.top());
        let stretched = in_place.pre_scale(area.width() / width as f32, area.height() / height as f32);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixels.draw_pixmap(0, 0, picture, &paint, stretched, None);
    }

    fn write(&mut self, text: &Text) {
        let line = self.typeface.set(&text.text);
        let turned = Transform::from_translate(text.at.x, text.at.y).pre_rotate(text.angle.to_degrees());
        let mut pen = turned.pre_translate(line.left(text), font::baseline(text)).pre_scale(text.size, text.size);
        for glyph in &line.glyphs {
            let path = self.glyph_paths.entry(glyph.id).or_insert_with(|| self.typeface.path(glyph.id)).clone();
            if let Some(path) = path.and_then(|path| path.transform(pen.pre_translate(glyph.right, -glyph.up))) {
                let figure = Figure { path, fill: text.color, stroke: font::outline(text), dash: None };
                self.paint_figure(&figure, FillRule::Winding);
            }
            pen = pen.pre_translate(glyph.advance, 0.0);
        }
    }
}

/// `None` for a colour that cannot be seen.
fn ink(color: Color32) -> Option<Paint<'static>> {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    (alpha > 0).then_some(paint)
}
