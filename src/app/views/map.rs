//! One frame of the map.

use std::sync::Arc;

use egui::{Key, Rect, Sense, Ui, Vec2};

use super::camera::Camera;
use super::context::ViewContext;
use super::lit::Lit;
use super::tools::{Pointer, Tools};
use super::{overlay, paint};
use crate::app::model::{Mode, Navigation};
use crate::drawing::{Atlas, Backdrop, Palette, View};
use crate::grid::Point;
use crate::plan::Plan;

/// In distances between mileposts: the least that is brought into view.
const LEAST_IN_VIEW: f32 = 14.0;

#[derive(Default)]
pub struct Map {
    camera: Camera,
    view: Option<View>,
    /// The serial number of the last wish to look somewhere that has been met.
    looked_at: u64,
    /// The plan that was drawn last.
    plan: Option<Arc<Plan>>,
    /// The mileposts of the run that was drawn last.
    run: Vec<Point>,
    textures: paint::Textures,
}

impl Map {
    pub fn view(&self) -> Option<View> {
        self.view
    }

    /// Laid out from the right.
    pub fn fit_buttons_ui(&self, ui: &mut Ui, cx: &mut ViewContext) {
        if ui.button("Fit board").on_hover_text("Home").clicked() || cx.pressed(ui, Key::Home) {
            cx.act(Navigation::LookAt(Vec::new()));
        }
        let has_plan = self.plan.is_some() || !self.run.is_empty();
        let button = ui.add_enabled(has_plan, egui::Button::new("Fit plan")).on_hover_text("End");
        if has_plan && (button.clicked() || cx.pressed(ui, Key::End)) {
            let planned = self.plan.iter().flat_map(|plan| plan.points());
            cx.act(Navigation::LookAt(planned.chain(self.run.iter().copied()).collect()));
        }
    }

    fn look_at(&mut self, points: &[Point], screen: Rect, atlas: &Atlas) {
        let area = atlas.around(points.iter().copied());
        let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(LEAST_IN_VIEW)));
        self.camera.set((!points.is_empty()).then(|| View::fitting(screen, area)));
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, tools: &mut Tools, lit: &mut Lit) {
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let area = area.accessible_name("Map");
        let Some(atlas) = cx.derived.setup.atlas() else { return };
        let wish = &cx.showing.look_at;
        if std::mem::replace(&mut self.looked_at, wish.serial) != wish.serial {
            self.look_at(&wish.points, area.rect, atlas);
        }
        if let Some(view) = self.view.filter(|_| area.contains_pointer()) {
            tools.take_hold(ui, cx, &view);
        }
        let is_panning = tools.leaves_dragging() || cx.takes_keys && ui.input(|input| input.key_down(Key::Space));
        let view = self.camera.steer(ui, cx, &area, atlas.bounds(), is_panning);
        self.view = Some(view);
        let pointer = Pointer::new(ui, &area, &view, atlas, is_panning);
        tools.respond(ui, cx, atlas, pointer.as_ref());
        let mut overlay = overlay::compose(ui, cx, lit, pointer.as_ref());
        tools.add_to(&mut overlay, cx, pointer.as_ref());

        let (draft, mut backdrop) = (&cx.state.draft, Backdrop::Map);
        if let (Some(photo), Some(Ok(texture))) = (&draft.photo, cx.derived.photos.under_board()) {
            painter.rect_filled(area.rect, 0.0, cx.palette.sea);
            painter.add(paint::photo_mesh(photo, draft.grid, &view, texture));
            // A review asks what is printed, which the drawn marks would cover.
            let is_editing = cx.mode == Mode::Design && cx.showing.review_step().is_none();
            backdrop = if is_editing { Backdrop::Tracing } else { Backdrop::Photo };
        }
        // A printed board is light, whatever the theme.
        let palette = if backdrop == Backdrop::Map { cx.palette } else { Palette::LIGHT };
        self.textures.paint(&painter, atlas.draw(&view, &palette, &overlay, backdrop));
        tools.paint(&painter, cx, &view, atlas);
        (self.plan, self.run) = (overlay.plan, std::mem::take(&mut lit.run));
    }
}
