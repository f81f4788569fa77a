//! Panning and zooming.

use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, Vec2};

use super::context::ViewContext;
use crate::drawing::View;

/// Pans and zooms over an area. Until it is moved, it keeps all of the area in view.
#[derive(Default)]
pub struct Camera {
    /// The centre and the scale.
    moved_to: Option<(Pos2, f32)>,
}

impl Camera {
    pub fn set(&mut self, view: Option<View>) {
        self.moved_to = view.map(|view| (view.visible().center(), view.scale()));
    }

    /// Follows the wheel, the keys, and any drag but the primary button's unless that `drags` too.
    pub fn steer(&mut self, ui: &Ui, cx: &ViewContext, area: &Response, whole: Rect, drags: bool) -> View {
        let still = self
            .moved_to
            .map_or(View::fitting(area.rect, whole), |(centre, scale)| View::centred(area.rect, centre, scale));
        let arrows = [
            (Key::ArrowLeft, Vec2::X),
            (Key::ArrowRight, -Vec2::X),
            (Key::ArrowUp, Vec2::Y),
            (Key::ArrowDown, -Vec2::Y),
        ];
        let is_free = ui.memory(|memory| memory.focused().is_none_or(|id| id == area.id));
        let mut shift = arrows
            .into_iter()
            .filter(|&(key, _)| is_free && cx.pressed(ui, key))
            .fold(Vec2::ZERO, |sum, (_, way)| sum + 80.0 * way);
        if area.dragged() && (drags || !area.dragged_by(PointerButton::Primary)) {
            shift += area.drag_delta();
        }
        let keys = [(Key::Plus, 1.4), (Key::Equals, 1.4), (Key::Minus, 1.0 / 1.4)];
        let mut factor: f32 =
            keys.into_iter().filter(|&(key, _)| cx.pressed(ui, key)).map(|(_, factor)| factor).product();
        if area.hovered() {
            factor *= ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 420.0).exp());
        }
        if shift == Vec2::ZERO && factor == 1.0 {
            return still;
        }
        let zoomed = still.zoomed(factor, area.hover_pos().unwrap_or(area.rect.center()), whole);
        let centre = (zoomed.visible().center() - shift / zoomed.scale()).clamp(whole.min, whole.max);
        self.moved_to = Some((centre, zoomed.scale()));
        View::centred(area.rect, centre, zoomed.scale())
    }
}
