//! Where an event is in force: a tinted area, or a swollen river.

use super::atlas::Scene;
use super::layer::{Band, Layer};
use super::rivers::Course;
use super::{Ink, Stroke, Text};
use crate::board::Board;
use crate::game::{Event, EventKind, Extent};
use crate::grid::Point;

#[derive(Debug)]
pub struct Zone {
    kind: EventKind,
    area: Option<Layer>,
    river: Course,
    label: String,
    label_at: Option<Point>,
}

impl Zone {
    pub fn new(board: &Board, event: &Event, extent: &Extent) -> Self {
        let mut is_inside = vec![false; board.post_count()];
        extent.posts.iter().for_each(|&post| is_inside[post] = true);
        let level = |post| u8::from(is_inside[post] != event.outside);
        let in_area = extent.posts.first().map(|&post| board.point(post));
        let on_river = extent.crossings.get(extent.crossings.len() / 2).map(|crossing| crossing.ends()[0]);
        Self {
            kind: event.kind,
            area: event.area.as_ref().map(|_| Layer::of_board(board, level)),
            river: Course::new(board.grid(), &extent.crossings),
            label: if event.outside { format!("no {} here", event.kind) } else { event.kind.to_string() },
            label_at: in_area.or(on_river),
        }
    }

    pub fn unlabelled(self) -> Self {
        Self { label_at: None, ..self }
    }

    fn ink(&self) -> Ink {
        if matches!(self.kind, EventKind::Flood | EventKind::Strike) { Ink::Warning } else { Ink::Other }
    }

    pub(super) fn draw(&self, scene: &mut Scene) {
        let color = scene.palette.ink(self.ink());
        if let Some(area) = &self.area {
            let band = Band { outline: Stroke::new(1.5, color), ..Band::plain(color.gamma_multiply(0.16)) };
            area.draw(scene.view, &[band], &mut scene.canvas);
        }
        let swollen = scene.palette.land[0].lerp_to_gamma(scene.palette.water, 0.6);
        self.river.draw(scene.view, Stroke::new(scene.size(0.75, 9.0, 30.0), swollen), &mut scene.canvas);
    }

    pub(super) fn draw_label(&self, scene: &mut Scene) {
        if let Some(at) = self.label_at {
            let text = Text::new(scene.at(at), &self.label, 11.5, scene.palette.paper).bold();
            scene.labels.beside(text, 4.0, scene.palette.ink(self.ink()), true);
        }
    }
}
