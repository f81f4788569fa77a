//! Pointing at a photograph, and seeing what is read from it.

use egui::{CentralPanel, Color32, Painter, Pos2, Rect, ScrollArea, Sense, Stroke, Ui};
use rustc_hash::FxHashMap;

use super::camera::Camera;
use super::context::ViewContext;
use super::widgets::{self, hint, primary};
use super::{paint, theme};
use crate::app::action::Action;
use crate::app::model::{Opened, ReviewStep, Target, Tracing, TracingEdit};
use crate::board::CitySize;
use crate::drawing::{Ink, Palette};
use crate::game::Crayon;
use crate::grid::Grid;
use crate::trace::Traced;
use crate::words::{self, count};

/// In pixels of the screen: a right click this near a click takes it back.
const TAKE_BACK_REACH: f32 = 14.0;

#[derive(Default)]
pub struct Tracer {
    camera: Camera,
    new_terrain: String,
}

fn color(target: Target) -> Color32 {
    const CRAYONS: [Crayon; 7] =
        [Crayon::Green, Crayon::Orange, Crayon::Purple, Crayon::Lime, Crayon::Teal, Crayon::Pink, Crayon::Brown];
    Palette::LIGHT.ink(Ink::Player(match target {
        Target::Neighbours => Crayon::Red,
        Target::Terrain(index) => CRAYONS[index % CRAYONS.len()],
        Target::Sea | Target::River => Crayon::Blue,
        Target::City(CitySize::Small) => Crayon::Pink,
        Target::City(CitySize::Medium) => Crayon::Teal,
        Target::City(CitySize::Major) => Crayon::Brown,
    }))
}

impl Tracer {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, tracing: &Tracing) {
        theme::side_panel(ui, false)
            .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.steps_ui(ui, cx, tracing)));
        CentralPanel::no_frame().show(ui, |ui| self.picture_ui(ui, cx, tracing));
    }

    fn steps_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, tracing: &Tracing) {
        ui.heading("Trace a photograph");
        hint(ui, "Zoom in with the wheel, and click. A right click takes a click back.");
        widgets::heading(ui, "1. The grid");
        let mut grid = tracing.clicks.grid;
        if ui.horizontal(|ui| widgets::choice(ui, &mut grid, Grid::ALL.iter().map(|&grid| (grid, grid)))).inner {
            cx.act(TracingEdit::ChooseGrid(grid));
        }
        hint(ui, "Click three plain mileposts that make a small triangle, in open country.");
        target_ui(ui, cx, tracing, Target::Neighbours, "Three neighbours");
        widgets::heading(ui, "2. Examples");
        hint(
            ui,
            "Choose each terrain that the board has and click three or four of it, far apart. Then click some empty sea.",
        );
        for (index, terrain) in tracing.clicks.examples.keys().enumerate() {
            target_ui(ui, cx, tracing, Target::Terrain(index), terrain);
        }
        target_ui(ui, cx, tracing, Target::Sea, "empty sea");
        let field = widgets::text(ui, "Another terrain", &mut self.new_terrain, 160.0);
        if widgets::was_entered(ui, &field) && !self.new_terrain.trim().is_empty() {
            cx.act(TracingEdit::AddTerrain(std::mem::take(&mut self.new_terrain)));
        }
        widgets::heading(ui, "3. Cities and rivers");
        hint(ui, "Click the middle of one city of each size, and two or three spots on a river. The rest are found.");
        for &size in CitySize::ALL {
            target_ui(ui, cx, tracing, Target::City(size), &format!("{size} city"));
        }
        target_ui(ui, cx, tracing, Target::River, "river");
        widgets::heading(ui, "4. The reading");
        reading_ui(ui, cx, tracing);
    }

    fn picture_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, tracing: &Tracing) {
        let (bounds, photos) = (tracing.picture.bounds(), &cx.derived.photos);
        // The camera's unit is about one milepost.
        let unit = bounds.size().max_elem() / 80.0;
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (area, whole) = (area.accessible_name("Photograph"), Rect::from_min_max(Pos2::ZERO, bounds.max / unit));
        let view = self.camera.steer(ui, cx, &area, whole, true);
        let to_screen = |pixel: Pos2| view.to_screen(pixel / unit);
        painter.rect_filled(area.rect, 0.0, ui.visuals().faint_bg_color);
        if let Some(photo) = photos.being_traced() {
            painter.image(photo.texture.id(), view.screen_from_board * whole, paint::WHOLE_TEXTURE, Color32::WHITE);
        }
        if let Some(Ok(traced)) = photos.reading() {
            paint_reading(&painter, tracing, traced, 0.33 * view.scale(), to_screen);
        }
        for target in tracing.targets() {
            for click in tracing.clicks_at(target) {
                painter.circle_stroke(to_screen(click.into()), 9.0, Stroke::new(5.0, Color32::WHITE));
                painter.circle_stroke(to_screen(click.into()), 10.0, Stroke::new(3.0, color(target)));
            }
        }
        let Some(pixel) = area.interact_pointer_pos().map(|at| view.to_board(at) * unit) else { return };
        if area.secondary_clicked() {
            cx.act(TracingEdit::TakeBack { near: pixel, radius: TAKE_BACK_REACH / view.scale() * unit });
        } else if area.clicked() && bounds.contains(pixel) {
            cx.act(TracingEdit::Click(pixel));
        }
    }
}

fn target_ui(ui: &mut Ui, cx: &mut ViewContext, tracing: &Tracing, target: Target, label: &str) {
    ui.horizontal(|ui| {
        widgets::swatch(ui, color(target));
        if ui.selectable_label(tracing.target == target, label).clicked() {
            cx.act(TracingEdit::Aim(target));
        }
        ui.weak(count(tracing.clicks_at(target).len(), "click"));
        let (price, is_unpriced) =
            (tracing.clicks.prices.get(label).copied(), tracing.clicks.unpriced().contains(&label.into()));
        if matches!(target, Target::Terrain(_)) && (price.is_some() || is_unpriced) {
            ui.label("costs");
            match widgets::cash(ui, &format!("Price of {label}"), price) {
                Some(Ok(price)) => cx.act(TracingEdit::SetPrice(label.into(), price)),
                Some(Err(cause)) => cx.act(Action::refuse(cause)),
                None => {}
            }
        }
    });
}

fn reading_ui(ui: &mut Ui, cx: &mut ViewContext, tracing: &Tracing) {
    let photos = &cx.derived.photos;
    match photos.reading() {
        None => hint(ui, "It appears on the photograph as soon as there is an example."),
        Some(Err(cause)) => widgets::warning(ui, words::sentence(cause)),
        Some(Ok(traced)) => {
            let draft = &traced.draft;
            let found = [
                count(traced.pixels.len(), "milepost"),
                count(draft.cities.len(), "city"),
                count(draft.waters.len(), "water"),
            ];
            ui.label(format!("{} read. Add examples where it is wrong.", words::list(found, "and")));
        }
    }
    if photos.reading().is_some() && tracing.clicks.sea.is_empty() {
        widgets::warning(ui, "If the board has sea or lakes, click some. Until then, a step over water costs nothing.");
    }
    let unpriced = tracing.clicks.unpriced();
    if !unpriced.is_empty() {
        widgets::warning(
            ui,
            format!("What does it cost to build to {}? Type it in above.", words::list(&unpriced, "and")),
        );
    }
    ui.horizontal(|ui| {
        let traced = photos
            .reading()
            .and_then(|traced| traced.as_ref().ok())
            .filter(|_| photos.is_reading_current() && unpriced.is_empty());
        if ui.add_enabled(traced.is_some(), primary("Use this board", cx)).clicked()
            && let Some(traced) = traced
        {
            let doubts = traced.doubts.iter().copied().map(ReviewStep::Doubt).collect();
            cx.act(Action::install(Opened {
                review: Some(
                    [ReviewStep::of_cities(&traced.draft), ReviewStep::of_waters(&traced.draft), doubts].concat(),
                ),
                ..Opened::new_board(traced.draft.clone())
            }));
        }
        if ui.button("Give up").clicked() {
            cx.act(Action::StopTracing(None));
        }
    });
}

/// A dot on each milepost that was read, in the colour of its terrain, a ring round each city, and each wet step.
fn paint_reading(painter: &Painter, tracing: &Tracing, traced: &Traced, radius: f32, to_screen: impl Fn(Pos2) -> Pos2) {
    let mut colors = FxHashMap::default();
    for (index, terrain) in tracing.clicks.examples.keys().enumerate() {
        colors.extend(
            traced.draft.symbol_of(terrain).map(|symbol| (symbol, color(Target::Terrain(index)).gamma_multiply(0.55))),
        );
    }
    for (at, symbol) in traced.draft.symbols() {
        painter.circle_filled(to_screen(traced.pixels[&at]), radius, colors.get(&symbol).copied().unwrap_or_default());
    }
    for water in &traced.draft.waters {
        let pen = Stroke::new(
            (0.4 * radius).max(1.5),
            color(if water.is_river() { Target::River } else { Target::Neighbours }),
        );
        for edge in &water.edges {
            painter.line_segment(edge.ends().map(|at| to_screen(traced.pixels[&at])), pen);
        }
    }
    for city in &traced.draft.cities {
        let (scale, pen) =
            (if city.size == CitySize::Major { 4.0 } else { 1.9 }, Stroke::new(2.5, color(Target::City(city.size))));
        painter.circle_stroke(to_screen(traced.pixels[&city.at]), scale * radius, pen);
    }
}
