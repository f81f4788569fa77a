//! What the pointer does on the map, and the bar that chooses it.

mod editing;
mod planning;
mod track;

use egui::{Key, Painter, PointerButton, Pos2, Response, Ui};

pub(super) use editing::{Editor, Selection};

use super::action::Desk;
use super::map::Map;
use super::results::Results;
use super::state::Mode;
use crate::board::Board;
use crate::drawing::{Atlas, Ink, Line, Overlay, Pin, Style, View};
use crate::grid::{Edge, Point};
use crate::plan::Position;

/// How near, in distances between mileposts, a drag must pass a milepost to take it in.
const TRAIL_REACH: f32 = 0.42;
/// In pixels: zoomed out, a click this near a city is meant for it.
const CITY_REACH: f32 = 9.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tool {
    #[default]
    Stops,
    Sketch,
    Avoid,
    Draw,
    Line,
    Erase,
    Brush,
    Fill,
    City,
    Water,
    Barrier,
    Link,
}

impl Tool {
    fn of_mode(mode: Mode) -> &'static [Self] {
        match mode {
            Mode::Plan => &[Self::Stops, Self::Sketch, Self::Avoid],
            Mode::Game => &[Self::Stops, Self::Draw, Self::Line, Self::Erase, Self::Sketch, Self::Avoid],
            Mode::Design => {
                &[Self::Stops, Self::Brush, Self::Fill, Self::City, Self::Water, Self::Barrier, Self::Link, Self::Erase]
            }
        }
    }

    fn key(self) -> Key {
        match self {
            Self::Stops => Key::S,
            Self::Sketch => Key::K,
            Self::Avoid => Key::A,
            Self::Draw => Key::D,
            Self::Line | Self::Link => Key::L,
            Self::Erase => Key::E,
            Self::Brush => Key::B,
            Self::Fill => Key::F,
            Self::City => Key::C,
            Self::Water => Key::W,
            Self::Barrier => Key::R,
        }
    }
}

/// The pointer over the map, this frame.
pub(super) struct Pointer {
    /// In board coordinates.
    pub position: Pos2,
    /// The nearest place for a milepost.
    pub at: Point,
    /// Where it has been since the last frame, with the button down, ending at `position`.
    path: Vec<Pos2>,
    scale: f32,
    clicked: bool,
    right_clicked: bool,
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
    fn post(&self, board: &Board) -> Option<Point> {
        let gap = |at: &Point| board.grid().position(*at).distance(self.position) * self.scale;
        let city =
            board.cities().iter().map(|city| city.at).filter(|at| gap(at) < CITY_REACH.min(self.scale * 0.8).max(3.0));
        city.min_by(|a, b| gap(a).total_cmp(&gap(b))).or(board.post(self.at).map(|_| self.at))
    }
}

#[derive(Default)]
pub(super) struct Tools {
    tool: Tool,
    /// What is under the pointer, in words.
    pub place: String,
    /// The first of two clicks.
    anchor: Option<Point>,
    /// The drag so far, freehand and as mileposts.
    stroke: Vec<Pos2>,
    trail: Vec<Point>,
    preview: planning::Preview,
    pen: track::Pen,
    pub editor: editing::Editor,
}

impl Tools {
    pub fn reset(&mut self) {
        self.take(Tool::Stops);
    }

    fn take(&mut self, tool: Tool) {
        (self.tool, self.anchor, self.stroke, self.trail, self.editor.selection) =
            (tool, None, Vec::new(), Vec::new(), None);
    }

    /// Whether a drag is free to pan the map.
    pub fn leaves_dragging(&self) -> bool {
        matches!(self.tool, Tool::Stops | Tool::Avoid | Tool::Line | Tool::Fill | Tool::Link)
    }

    pub fn hint(&self, mode: Mode) -> &'static str {
        match self.tool {
            Tool::Stops => "Click to add a stop, and again to remove it. Drag to pan; the wheel zooms.",
            Tool::Sketch => {
                "Drag a line of your own across the mileposts, to see it priced. Start at its end to go on with it."
            }
            Tool::Avoid => {
                "Click a milepost to keep plans away from it, or a port for its ferry. Click again to allow it."
            }
            Tool::Draw => "Drag across the mileposts to draw track; back up to take a section off. Hold Space to pan.",
            Tool::Line | Tool::Link if self.anchor.is_some() => "Now click the other end. Esc lets go.",
            Tool::Line => "Click two mileposts to draw the cheapest line between them.",
            Tool::Erase if mode == Mode::Game => "Drag along track, or click a section, to rub it out.",
            Tool::Erase => "Drag over water and barriers to rub them out. To remove mileposts, brush them with sea.",
            Tool::Brush => "Drag to paint. A right click takes the terrain under the pointer. Hold Space to pan.",
            Tool::Fill => "Click to fill a stretch of one terrain.",
            Tool::City => "Click to place a city, or to choose one. Drag a city to move it.",
            Tool::Water => {
                "Draw the river or lake in one stroke, between the mileposts. Every step that it crosses is marked."
            }
            Tool::Barrier => "Draw a stroke between the mileposts. No step that it crosses can be built.",
            Tool::Link => "Click the two ends of a link, or the end of one to choose it.",
        }
    }

    pub fn bar_ui(&mut self, ui: &mut Ui, desk: &mut Desk, map: &Map) {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            map.fit_buttons_ui(ui, desk);
            ui.vertical(|ui| self.rows_ui(ui, desk));
        });
    }

    fn rows_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for &tool in Tool::of_mode(desk.mode) {
                let button = egui::Button::selectable(self.tool == tool, format!("{tool:?}"))
                    .shortcut_text(egui::RichText::new(tool.key().name()).size(10.5));
                if ui.add(button).accessible_name(format!("{tool:?} tool")).clicked() || desk.pressed(ui, tool.key()) {
                    self.take(tool);
                }
            }
        });
        // The second row keeps its height, so that the map does not jump between tools.
        if desk.mode != Mode::Plan {
            ui.horizontal_wrapped(|ui| match desk.mode {
                Mode::Game => self.pen_ui(ui, desk),
                _ => self.editor.options_ui(ui, desk, self.tool),
            });
        }
    }

    pub fn respond(&mut self, ui: &Ui, desk: &mut Desk, results: &Results, pointer: Option<&Pointer>) {
        let position = results.position().map(|position| &**position);
        let place = pointer.zip(position).map(|(pointer, position)| describe(pointer, position)).unwrap_or_default();
        if std::mem::replace(&mut self.place, place) != self.place {
            ui.ctx().request_repaint();
        }
        if desk.pressed(ui, Key::Escape) && self.anchor.take().is_none() {
            self.reset();
        }
        if self.tool == Tool::Stops && desk.pressed(ui, Key::Backspace) {
            desk.change(|state| _ = state.question.stops.pop());
        }
        let drawn = self.stroke.len().saturating_sub(1);
        self.stroke.extend(pointer.iter().flat_map(|pointer| &pointer.path));
        self.stroke.dedup();
        let is_released = !ui.input(|input| input.pointer.primary_down());
        let drag = Drag {
            fresh: densified(&self.stroke[drawn..]),
            is_first: drawn == 0,
            is_released: is_released && !self.stroke.is_empty(),
        };
        self.ask_for_preview(ui.ctx(), desk, results, pointer);
        match (self.tool, desk.mode, results.board()) {
            (Tool::Stops | Tool::Sketch | Tool::Avoid, _, Some(board)) => self.plan_with(desk, board, pointer, &drag),
            (Tool::Draw | Tool::Line | Tool::Erase, Mode::Game, Some(board)) => {
                self.lay_track(desk, board, pointer, &drag)
            }
            (_, Mode::Design, _) => {
                results.atlas.latest().into_iter().for_each(|atlas| self.edit(desk, atlas, pointer, &drag))
            }
            _ => {}
        }
        if is_released {
            (self.stroke, self.trail) = Default::default();
        }
    }

    /// Takes in the mileposts that a drag has passed. Backing up takes the last one off.
    fn extend_trail(&mut self, board: &Board, drag: &Drag) {
        let (grid, odd) = (board.grid(), board.is_odd());
        for &position in &drag.fresh {
            let at = grid.nearest(position, odd);
            match self.trail[..] {
                _ if board.post(at).is_none() => {}
                [] => self.trail.push(at),
                [.., last] if last == at || grid.position(at).distance(position) > TRAIL_REACH => {}
                [.., before, _] if before == at => _ = self.trail.pop(),
                [.., last] if board.ends(Edge::new(last, at)).is_some() => self.trail.push(at),
                [.., last] => self.trail.extend(&grid.line(last, at)[1..]),
            }
        }
    }

    pub fn add_to(&self, overlay: &mut Overlay, desk: &Desk, pointer: Option<&Pointer>) {
        let ink = if self.tool == Tool::Sketch { Ink::Other } else { self.pen.ink(desk) };
        overlay.lines.push(Line::through(&self.trail, ink, Style::Track));
        overlay.pins.extend(self.anchor.map(|at| (at, Pin::Ring(Ink::Plan))));
        self.add_preview(overlay, desk);
        self.editor.add_to(overlay, desk, self.tool, pointer);
    }

    /// A freehand stroke in the making, and the edge of a map that is being edited.
    pub fn paint(&self, painter: &Painter, desk: &Desk, view: &View, atlas: &Atlas) {
        if desk.mode == Mode::Design && self.tool != Tool::Stops {
            let frame = view.screen_from_board * atlas.bounds().shrink(0.4);
            painter.rect_stroke(frame, 0.0, (1.0, desk.palette.coast), egui::StrokeKind::Middle);
        }
        if matches!(self.tool, Tool::Water | Tool::Barrier) {
            let color = if self.tool == Tool::Water { desk.palette.water } else { desk.palette.text };
            painter.line(self.stroke.iter().map(|&at| view.to_screen(at)).collect(), (3.0, color));
        }
    }
}

/// This frame's part of a drag.
struct Drag {
    /// Close together, however fast the pointer moved.
    fresh: Vec<Pos2>,
    is_first: bool,
    is_released: bool,
}

fn densified(path: &[Pos2]) -> Vec<Pos2> {
    let between = |pair: &[Pos2]| {
        let (from, to, count) = (pair[0], pair[1], (pair[0].distance(pair[1]) * 6.0).ceil().min(1e4));
        (1..=count as usize).map(move |index| from.lerp(to, index as f32 / count))
    };
    path.first().copied().into_iter().chain(path.windows(2).flat_map(between)).collect()
}

/// The steps whose middles a drag has passed.
fn rubbed(desk: &Desk, drag: &Drag) -> impl Fn(Edge) -> bool + Send + use<> {
    let (grid, path) = (desk.state.draft.grid, drag.fresh.clone());
    move |edge: Edge| {
        let [a, b] = edge.ends().map(|at| grid.position(at));
        path.iter().any(|at| at.distance(a.lerp(b, 0.5)) < 0.3)
    }
}

fn describe(pointer: &Pointer, position: &Position) -> String {
    let board = position.board();
    let Some((at, post)) = pointer.post(board).and_then(|at| Some((at, board.post(at)?))) else { return String::new() };
    let city = board.city_at(at).map(|city| match city.loads.is_empty() {
        true => city.name.clone(),
        false => format!("{} ({})", city.name, city.loads.join(", ")),
    });
    let ground = board.ferry_at(post).map_or(board.terrain(post), |ferry| position.prices().of_link(ferry));
    let price = format!("{} {}", position.prices().name(ground), position.post_price(post).0);
    let closed = position.closed(post).map(|why| format!("closed: {why}"));
    itertools::join(city.into_iter().chain([at.to_string(), price]).chain(closed), "  ·  ")
}
