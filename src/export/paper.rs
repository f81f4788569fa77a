//! The sizes of a PDF's pages, in pixels of 1/96 inch.

use emath::{Pos2, Rect, Vec2, vec2};

use crate::keywords::keywords;

const MARGIN: Vec2 = vec2(44.0, 56.0);

keywords! {
    Paper { A4 = "A4", Letter = "Letter" }
}

impl Paper {
    pub(super) fn size(self) -> Vec2 {
        match self {
            Self::A4 => vec2(794.0, 1123.0),
            Self::Letter => vec2(816.0, 1056.0),
        }
    }

    /// The page within its margins.
    pub(super) fn body(self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size()).shrink2(MARGIN)
    }
}
