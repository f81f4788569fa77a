//! The window's font and no other, so that a file looks the same wherever it is made.

use resvg::usvg::{Font, FontData, FontKey, FontResolver};

use crate::drawing::{Stroke, Text};

pub(super) const FILE: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;

/// How far the line that a text stands on is below its middle.
pub(super) fn baseline(text: &Text) -> f32 {
    0.35 * text.size
}

/// The font has one weight, so bold is an outline.
pub(super) fn outline(text: &Text) -> Stroke {
    if text.is_bold { Stroke::new(text.size / 26.0, text.color) } else { Stroke::NONE }
}

pub(super) struct OnlyFont;

impl FontResolver for OnlyFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(FILE, 0))
    }
}
