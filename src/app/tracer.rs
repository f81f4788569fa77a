//! Pointing at a photograph, and seeing what is read from it.

use std::sync::Arc;

use egui::{CentralPanel, Color32, Pos2, Rect, ScrollArea, Sense, Stroke, TextureHandle, Ui};

use super::action::{Action, Desk};
use super::job::{Job, Progress};
use super::map::Camera;
use super::opening::Opened;
use super::widgets::{self, hint, primary};
use super::{paint, theme};
use crate::drawing::{Ink, Palette};
use crate::game::Crayon;
use crate::grid::Grid;
use crate::names::{self};
use crate::trace::{self, Clicks, Picture, TraceError, Traced};
use crate::words::{self, count};

/// What the next click points at.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Neighbours,
    Terrain(usize),
    Sea,
}

pub(super) struct Tracer {
    picture: Arc<Picture>,
    texture: TextureHandle,
    camera: Camera,
    clicks: Clicks,
    /// The clicks as they were before each change.
    earlier: Vec<Clicks>,
    target: Target,
    new_terrain: String,
    reading: Job<Clicks, Result<Traced, TraceError>>,
}

fn color(target: Target) -> Color32 {
    const CRAYONS: [Crayon; 7] =
        [Crayon::Green, Crayon::Orange, Crayon::Purple, Crayon::Teal, Crayon::Pink, Crayon::Brown, Crayon::Lime];
    Palette::LIGHT.ink(Ink::Player(match target {
        Target::Neighbours => Crayon::Red,
        Target::Terrain(index) => CRAYONS[index % CRAYONS.len()],
        Target::Sea => Crayon::Blue,
    }))
}

impl Tracer {
    pub fn new(ctx: &egui::Context, picture: Picture) -> Self {
        let examples = ["clear", "mountain", "alpine"].map(|terrain| (terrain.into(), Vec::new())).into();
        Self {
            texture: paint::load_picture(ctx, &picture),
            picture: picture.into(),
            camera: Camera::default(),
            clicks: Clicks { grid: Grid::HexRows, neighbours: Vec::new(), examples, sea: Vec::new() },
            earlier: Vec::new(),
            target: Target::Neighbours,
            new_terrain: String::new(),
            reading: Job::default(),
        }
    }

    pub fn progress(&self) -> Option<Progress> {
        self.reading.progress()
    }

    pub fn has_clicks(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(clicks) = self.earlier.pop() {
            self.clicks = clicks;
            self.target = Some(self.target)
                .filter(|target| self.clicks.neighbours.len() == 3 && self.targets().contains(target))
                .unwrap_or(Target::Neighbours);
        }
    }

    fn clicks(&mut self, target: Target) -> &mut Vec<[f32; 2]> {
        match target {
            Target::Neighbours => &mut self.clicks.neighbours,
            Target::Terrain(index) => &mut self.clicks.examples[index],
            Target::Sea => &mut self.clicks.sea,
        }
    }

    fn targets(&self) -> Vec<Target> {
        [Target::Neighbours, Target::Sea]
            .into_iter()
            .chain((0..self.clicks.examples.len()).map(Target::Terrain))
            .collect()
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let is_enough =
            self.clicks.neighbours.len() == 3 && self.clicks.examples.values().any(|clicks| !clicks.is_empty());
        let picture = self.picture.clone();
        self.reading.ask(ui.ctx(), is_enough.then(|| self.clicks.clone()), move |clicks, worker| {
            trace::trace(&picture, &clicks, &worker.control)
        });
        theme::side_panel(ui)
            .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.steps_ui(ui, desk)));
        CentralPanel::no_frame().show(ui, |ui| self.picture_ui(ui, desk));
    }

    fn target_ui(&mut self, ui: &mut Ui, target: Target, label: &str) {
        ui.horizontal(|ui| {
            widgets::swatch(ui, color(target));
            ui.selectable_value(&mut self.target, target, label);
            ui.weak(count(self.clicks(target).len(), "click"));
        });
    }

    fn steps_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.heading("Trace a photograph");
        hint(ui, "Zoom in with the wheel, and click. A right click takes a click back.");
        widgets::heading(ui, "1. The grid");
        ui.horizontal(|ui| widgets::choice(ui, &mut self.clicks.grid, Grid::ALL.iter().map(|&grid| (grid, grid))));
        hint(ui, "Click three plain mileposts that make a small triangle, in open country.");
        self.target_ui(ui, Target::Neighbours, "Three neighbours");
        widgets::heading(ui, "2. Examples");
        hint(
            ui,
            "Choose each terrain that the board has and click three or four of it, far apart. Then click some empty sea.",
        );
        for (index, terrain) in self.clicks.examples.keys().cloned().enumerate().collect::<Vec<_>>() {
            self.target_ui(ui, Target::Terrain(index), &terrain);
        }
        self.target_ui(ui, Target::Sea, "empty sea");
        let field = widgets::text(ui, "Another terrain", &mut self.new_terrain, 160.0);
        if widgets::was_entered(ui, &field) && !self.new_terrain.trim().is_empty() {
            let entry = self.clicks.examples.entry(names::key(&std::mem::take(&mut self.new_terrain)));
            self.target = Target::Terrain(entry.index());
            entry.or_default();
        }
        widgets::heading(ui, "3. The reading");
        match self.reading.latest() {
            None => hint(ui, "It appears on the photograph as soon as there is an example."),
            Some(Err(cause)) => widgets::warning(ui, words::sentence(cause)),
            Some(Ok(traced)) => {
                ui.label(format!("{} read. Add examples where it is wrong.", count(traced.marks.len(), "milepost")));
            }
        }
        ui.horizontal(|ui| {
            let traced = self.reading.settled().and_then(|traced| traced.as_ref().ok());
            if ui.add_enabled(traced.is_some(), primary("Use this board", desk)).clicked()
                && let Some(traced) = traced
            {
                desk.act(
                    Opened { doubts: Some(traced.doubts.clone()), ..Opened::new(traced.draft.clone(), None) }.install(),
                );
            }
            if ui.button("Give up").clicked() {
                desk.act(Action::Trace(None));
            }
        });
    }

    fn picture_ui(&mut self, ui: &mut Ui, desk: &Desk) {
        // The camera's unit is about one milepost.
        let unit = self.picture.bounds().size().max_elem() / 80.0;
        let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (area, whole) =
            (area.accessible_name("Photograph"), Rect::from_min_max(Pos2::ZERO, self.picture.bounds().max / unit));
        let view = self.camera.steer(ui, desk, &area, whole, true);
        let to_screen = |pixel: Pos2| view.to_screen(pixel / unit);
        painter.rect_filled(area.rect, 0.0, ui.visuals().faint_bg_color);
        painter.image(self.texture.id(), view.screen_from_board * whole, paint::WHOLE_TEXTURE, Color32::WHITE);
        if let Some(Ok(traced)) = self.reading.latest() {
            let colors: rustc_hash::FxHashMap<_, _> = (self.clicks.examples.keys().enumerate())
                .filter_map(|(index, terrain)| {
                    Some((traced.draft.symbol_of(terrain)?, color(Target::Terrain(index)).gamma_multiply(0.55)))
                })
                .collect();
            for (pixel, symbol) in traced.marks.iter().filter(|(pixel, _)| area.rect.contains(to_screen(*pixel))) {
                painter.circle_filled(
                    to_screen(*pixel),
                    0.33 * view.scale(),
                    colors.get(symbol).copied().unwrap_or_default(),
                );
            }
        }
        let pointer = area.interact_pointer_pos();
        if area.clicked() || area.secondary_clicked() {
            self.earlier.push(self.clicks.clone());
        }
        for target in self.targets() {
            let is_taken_back = |click: &[f32; 2]| {
                area.secondary_clicked() && pointer.is_some_and(|at| at.distance(to_screen(click.into())) < 14.0)
            };
            self.clicks(target).retain(|click| !is_taken_back(click));
            for click in self.clicks(target).iter() {
                painter.circle_stroke(to_screen(click.into()), 9.0, Stroke::new(5.0, Color32::WHITE));
                painter.circle_stroke(to_screen(click.into()), 10.0, Stroke::new(3.0, color(target)));
            }
        }
        if let Some(pixel) = pointer
            .map(|at| view.to_board(at) * unit)
            .filter(|&pixel| area.clicked() && self.picture.bounds().contains(pixel))
        {
            if self.target == Target::Neighbours && self.clicks.neighbours.len() == 3 {
                self.clicks.neighbours.clear();
            }
            self.clicks(self.target).push(pixel.into());
            if self.target == Target::Neighbours && self.clicks.neighbours.len() == 3 {
                self.clicks.grid = self.clicks.likely_grid();
                self.target = Target::Terrain(0);
            }
            ui.ctx().request_repaint();
        }
    }
}
