//! The window's font and no other, so that a file looks the same wherever it is made.

use std::ops::Range;
use std::rc::Rc;

use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use rustc_hash::FxHashMap;
use tiny_skia::{Path, PathBuilder, Transform};

use crate::drawing::{Align, Stroke, Text};
use crate::names;

pub(super) const FILE: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;
pub(super) const UNREADABLE: &str = "the font cannot be read";

/// How far the line that a text stands on is below its middle.
pub(super) fn baseline(text: &Text) -> f32 {
    0.35 * text.size
}

/// The font has one weight, so bold is an outline.
pub(super) fn outline(text: &Text) -> Stroke {
    if text.is_bold { Stroke::new(text.size / 26.0, text.color) } else { Stroke::NONE }
}

/// One sign of the font in its place. Distances are in ems, which are shares of the text's size.
pub(super) struct Glyph {
    pub id: u32,
    pub advance: f32,
    pub right: f32,
    pub up: f32,
    /// The bytes of the words that it stands for, so that they can be found and copied.
    pub letters: Range<usize>,
}

pub(super) struct SetLine {
    pub words: String,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
}

impl SetLine {
    /// How far right of a text's place its first glyph starts.
    pub fn left(&self, text: &Text) -> f32 {
        let width = text.size * self.glyphs.iter().map(|glyph| glyph.advance).sum::<f32>();
        match text.align {
            Align::Left => 0.0,
            Align::Centre => -width / 2.0,
            Align::Right => -width,
        }
    }
}

pub(super) struct Typeface {
    font: harfrust::Font,
    /// A table has the same few figures again and again.
    lines: FxHashMap<String, Rc<SetLine>>,
}

impl Typeface {
    pub fn new() -> Result<Self, &'static str> {
        Ok(Self { font: harfrust::Font::new(FILE, 0).ok_or(UNREADABLE)?, lines: FxHashMap::default() })
    }

    pub fn set(&mut self, text: &str) -> Rc<SetLine> {
        if !self.lines.contains_key(text) {
            let words = names::printable(text);
            self.lines.insert(text.into(), SetLine { glyphs: self.glyphs(&words), words }.into());
        }
        self.lines[text].clone()
    }

    /// In ems from the glyph's start, with y downward. A space has none.
    pub fn path(&self, glyph: u32) -> Option<Path> {
        let (mut elements, mut path) = (Vec::new(), PathBuilder::new());
        let outlines = self.font.outline_glyphs();
        outlines.get(glyph.into())?.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut elements).ok()?;
        for element in elements {
            match element {
                PathElement::MoveTo { x, y } => path.move_to(x, y),
                PathElement::LineTo { x, y } => path.line_to(x, y),
                PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(cx0, cy0, x, y),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => path.cubic_to(cx0, cy0, cx1, cy1, x, y),
                PathElement::Close => path.close(),
            }
        }
        path.finish()?.transform(Transform::from_scale(self.in_ems(1.0), self.in_ems(-1.0)))
    }

    fn in_ems(&self, units: f32) -> f32 {
        units / f32::from(self.font.metrics().units_per_em)
    }

    fn glyphs(&self, words: &str) -> Vec<Glyph> {
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(words);
        buffer.guess_segment_properties();
        let shaped =
            harfrust::shape(&harfrust::ShaperFont::new(&self.font), &mut buffer, harfrust::ShapeOptions::new());
        if shaped.is_err() {
            return Vec::new();
        }
        let infos = buffer.glyph_infos();
        let starts = || infos.iter().map(|info| info.cluster as usize);
        let glyph = |(info, place): (&harfrust::GlyphInfo, &harfrust::GlyphPosition)| {
            let start = info.cluster as usize;
            let letters = start..starts().filter(|&other| other > start).min().unwrap_or(words.len());
            let [advance, right, up] =
                [place.x_advance, place.x_offset, place.y_offset].map(|units| self.in_ems(units as f32));
            Glyph { id: info.glyph_id, advance, right, up, letters }
        };
        infos.iter().zip(buffer.glyph_positions()).map(glyph).collect()
    }
}
