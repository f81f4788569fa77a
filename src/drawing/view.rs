//! Which part of the board is seen, and how large.

use emath::{Pos2, Rect, TSTransform, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub screen: Rect,
    pub screen_from_board: TSTransform,
}

impl View {
    /// Pixels between neighbouring mileposts.
    const MAX_SCALE: f32 = 160.0;
    const MAX_FIT_SCALE: f32 = 64.0;

    pub fn centred(screen: Rect, centre: Pos2, scale: f32) -> Self {
        let translation = screen.center() - (centre.to_vec2() * scale).to_pos2();
        Self { screen, screen_from_board: TSTransform::new(translation, scale) }
    }

    pub fn fitting(screen: Rect, area: Rect) -> Self {
        let scale = (screen.size() / area.size().max(Vec2::splat(1.0))).min_elem();
        Self::centred(screen, area.center(), scale.clamp(1e-4, Self::MAX_FIT_SCALE))
    }

    /// Keeps `pivot` still, and `whole` no smaller than a quarter of the screen.
    pub fn zoomed(self, factor: f32, pivot: Pos2, whole: Rect) -> Self {
        let least = Self::fitting(self.screen, whole).scale() / 4.0;
        let scale = (self.scale() * factor).clamp(least.min(self.scale()), Self::MAX_SCALE);
        Self::centred(self.screen, self.to_board(pivot) + (self.screen.center() - pivot) / scale, scale)
    }

    pub fn scale(&self) -> f32 {
        self.screen_from_board.scaling
    }

    pub fn to_screen(&self, on_board: Pos2) -> Pos2 {
        self.screen_from_board * on_board
    }

    pub fn to_board(&self, on_screen: Pos2) -> Pos2 {
        self.screen_from_board.inverse() * on_screen
    }

    /// The part of the board on the screen.
    pub fn visible(&self) -> Rect {
        self.screen_from_board.inverse() * self.screen
    }
}
