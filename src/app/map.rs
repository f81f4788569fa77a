//! The map: its camera, and one frame of it.

use std::sync::Arc;

use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, TextureHandle, Ui, Vec2};

use super::action::{Action, Desk};
use super::job::Job;
use super::state::Mode;
use super::tools::Pointer;
use super::{App, paint};
use crate::drawing::{Atlas, Backdrop, Palette, View};
use crate::grid::Point;
use crate::plan::Plan;
use crate::trace::Picture;

/// Pans and zooms over an area. Until it is moved, it keeps all of the area in view.
#[derive(Default)]
pub(super) struct Camera {
    /// The centre and the scale.
    moved_to: Option<(Pos2, f32)>,
}

impl Camera {
    pub fn set(&mut self, view: Option<View>) {
        self.moved_to = view.map(|view| (view.visible().center(), view.scale()));
    }

    /// Follows the wheel, the keys, and any drag but the primary button's unless that `drags` too.
    pub fn steer(&mut self, ui: &Ui, desk: &Desk, area: &Response, whole: Rect, drags: bool) -> View {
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
            .filter(|&(key, _)| is_free && desk.pressed(ui, key))
            .fold(Vec2::ZERO, |sum, (_, way)| sum + 80.0 * way);
        if area.dragged() && (drags || !area.dragged_by(PointerButton::Primary)) {
            shift += area.drag_delta();
        }
        let keys = [(Key::Plus, 1.4), (Key::Equals, 1.4), (Key::Minus, 1.0 / 1.4)];
        let mut factor: f32 =
            keys.into_iter().filter(|&(key, _)| desk.pressed(ui, key)).map(|(_, factor)| factor).product();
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

#[derive(Default)]
pub(super) struct Map {
    camera: Camera,
    view: Option<View>,
    wanted: Option<Vec<Point>>,
    /// The plan that was drawn last.
    plan: Option<Arc<Plan>>,
    textures: paint::Textures,
    pub hides_photo: bool,
    photo: Job<String, Result<(TextureHandle, Vec2), String>>,
}

impl Map {
    pub fn view(&self) -> Option<View> {
        self.view
    }

    pub fn look_at(&mut self, points: Vec<Point>) {
        self.wanted = Some(points);
    }

    pub fn trouble(&self) -> Option<&String> {
        self.photo.latest()?.as_ref().err()
    }

    /// Laid out from the right.
    pub fn fit_buttons_ui(&self, ui: &mut Ui, desk: &mut Desk) {
        if ui.button("Fit board").on_hover_text("Home").clicked() || desk.pressed(ui, Key::Home) {
            desk.act(Action::LookAt(Vec::new()));
        }
        let button = ui.add_enabled(self.plan.is_some(), egui::Button::new("Fit plan")).on_hover_text("End");
        if let Some(plan) = self.plan.as_ref().filter(|_| button.clicked() || desk.pressed(ui, Key::End)) {
            desk.act(Action::LookAt(plan.points().collect()));
        }
    }

    fn turn_to_wanted(&mut self, screen: Rect, atlas: &Atlas) {
        if let Some(points) = self.wanted.take() {
            let area = atlas.around(points.iter().copied());
            let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(14.0)));
            self.camera.set((!points.is_empty()).then(|| View::fitting(screen, area)));
        }
    }
}

impl App {
    pub(super) fn map_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let area = area.accessible_name("Map");
        let photo = desk.state.draft.photo.clone().filter(|_| !self.map.hides_photo);
        let ctx = ui.ctx().clone();
        self.map.photo.ask(ui.ctx(), photo.as_ref().map(|photo| photo.file.clone()), move |file, _| {
            let picture =
                Picture::open(file.as_ref()).map_err(|cause| format!("The board's photo is not shown: {cause}"))?;
            Ok((paint::load_picture(&ctx, &picture), picture.bounds().size()))
        });
        let Some(atlas) = self.results.atlas.latest() else { return };
        self.map.turn_to_wanted(area.rect, atlas);
        let is_panning =
            self.tools.leaves_dragging() || desk.takes_keys && ui.input(|input| input.key_down(Key::Space));
        let view = self.map.camera.steer(ui, desk, &area, atlas.bounds(), is_panning);
        self.map.view = Some(view);
        let pointer = Pointer::new(ui, &area, &view, atlas, is_panning);
        self.tools.respond(ui, desk, &self.results, pointer.as_ref());
        let overlay = super::overlay::compose(ui, desk, &self.results, &self.tools, &mut self.panels, pointer.as_ref());
        let texture = self.map.photo.latest().and_then(|texture| texture.as_ref().ok());
        let backdrop = photo.zip(texture).map_or(Backdrop::Map, |(photo, texture)| {
            painter.rect_filled(area.rect, 0.0, desk.palette.sea);
            painter.add(paint::photo_mesh(&photo, desk.state.draft.grid, &view, texture));
            if desk.mode == Mode::Design { Backdrop::Tracing } else { Backdrop::Photo }
        });
        // A printed board is light, whatever the theme.
        let palette = if backdrop == Backdrop::Map { desk.palette } else { Palette::LIGHT };
        self.map.textures.paint(&painter, atlas.draw(&view, &palette, &overlay, backdrop));
        self.tools.paint(&painter, desk, &view, atlas);
        self.map.plan = overlay.plan;
    }
}
