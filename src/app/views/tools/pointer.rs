//! The pointer over the map.

use egui::{PointerButton, Pos2, Response, Ui};

use crate::board::Board;
use crate::drawing::{Atlas, View};
use crate::grid::Point;
use crate::plan::Position;

/// In pixels: zoomed out, a click this near a city is meant for it.
const CITY_REACH: f32 = 9.0;

/// The pointer over the map, this frame.
pub struct Pointer {
    /// In board coordinates.
    pub position: Pos2,
    /// The nearest place for a milepost.
    pub at: Point,
    /// Where it has been since the last frame, with the button down, ending at `position`.
    pub path: Vec<Pos2>,
    scale: f32,
    pub clicked: bool,
    pub right_clicked: bool,
}

impl Pointer {
    pub fn new(ui: &Ui, area: &Response, view: &View, atlas: &Atlas, is_panning: bool) -> Option<Self> {
        let now = area.interact_pointer_pos().or(area.hover_pos())?;
        let is_held = area.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let is_drawing = !is_panning && (is_held || area.clicked() || area.drag_stopped_by(PointerButton::Primary));
        let mut path = Vec::new();
        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| is_drawing) {
            match event {
                egui::Event::PointerButton { pos, pressed: true, .. } => path = vec![pos],
                egui::Event::PointerMoved(pos) => path.push(pos),
                _ => {}
            }
        }
        let path = path.into_iter().chain(is_drawing.then_some(now)).map(|at| view.to_board(at)).collect();
        let (position, clicked, right_clicked) = (view.to_board(now), area.clicked(), area.secondary_clicked());
        Some(Self { position, at: atlas.nearest(position), path, scale: view.scale(), clicked, right_clicked })
    }

    /// The milepost that is meant: a city's, if one is close by.
    pub fn post(&self, board: &Board) -> Option<Point> {
        let gap = |at: &Point| board.grid().position(*at).distance(self.position) * self.scale;
        let city =
            board.cities().iter().map(|city| city.at).filter(|at| gap(at) < CITY_REACH.min(self.scale * 0.8).max(3.0));
        city.min_by(|a, b| gap(a).total_cmp(&gap(b))).or(board.post(self.at).map(|_| self.at))
    }

    /// The milepost that is meant, if there was a click.
    pub fn clicked_post(&self, board: &Board) -> Option<Point> {
        self.clicked.then(|| self.post(board))?
    }

    /// What is under the pointer, in words.
    pub fn describe(&self, position: &Position) -> Option<String> {
        let board = position.board();
        let at = self.post(board)?;
        let post = board.post(at)?;
        let mut parts = Vec::new();
        if let Some(city) = board.city_at(at) {
            let loads = if city.loads.is_empty() { String::new() } else { format!(" ({})", city.loads.join(", ")) };
            parts.push(format!("{}{loads}", city.name));
        }
        let paid_for = board.ferry_at(post).map_or(board.terrain(post), |ferry| position.prices().of_link(ferry));
        parts.extend([at.to_string(), format!("{} {}", position.prices().name(paid_for), position.post_price(post).0)]);
        parts.extend(position.closed(post).map(|why| format!("closed: {why}")));
        Some(parts.join("  ·  "))
    }
}
