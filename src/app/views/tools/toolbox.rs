//! The tool in hand, and the tools that ask for plans and enter track.

use std::sync::Arc;

use egui::{Key, Painter, Ui};

use super::drag::Drag;
use super::editing::Editor;
use super::pointer::Pointer;
use super::tool::Tool;
use crate::app::action::Action;
use crate::app::model::{Change, CheapestLine, GameEdit, Mode, Navigation, Preview};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::board::Board;
use crate::drawing::{Atlas, Ink, Line, Overlay, Pin, Style, View};
use crate::grid::Point;
use crate::plan::{Avoid, Stop};

#[derive(Default)]
pub struct Tools {
    tool: Tool,
    /// The mode that the tool was taken in.
    mode: Option<Mode>,
    /// What is under the pointer, in words.
    place: String,
    /// The first of two clicks.
    anchor: Option<Point>,
    drag: Drag,
    /// The seat whose track is being entered.
    pen: usize,
    pub editor: Editor,
}

impl Tools {
    /// Each mode starts with the Stops tool.
    pub fn follow_mode(&mut self, mode: Mode) {
        if self.mode.replace(mode) != Some(mode) {
            self.take(Tool::Stops);
        }
    }

    fn take(&mut self, tool: Tool) {
        (self.tool, self.anchor, self.drag) = (tool, None, Drag::default());
        self.editor.selection = None;
    }

    pub fn leaves_dragging(&self) -> bool {
        self.tool.leaves_dragging()
    }

    pub fn hint(&self, mode: Mode) -> &'static str {
        self.tool.hint(mode, self.anchor.is_some())
    }

    pub fn place(&self) -> &str {
        &self.place
    }

    fn pen_seat(&self, cx: &ViewContext) -> usize {
        self.pen.min(cx.state.game.players.len() - 1)
    }

    fn pen_ink(&self, cx: &ViewContext) -> Ink {
        Ink::Player(cx.state.game.crayon(self.pen_seat(cx)))
    }

    pub fn bar_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for &tool in Tool::of_mode(cx.mode) {
                let key = egui::RichText::new(tool.key().name()).size(10.5);
                let button = egui::Button::selectable(self.tool == tool, format!("{tool:?}")).shortcut_text(key);
                if ui.add(button).accessible_name(format!("{tool:?} tool")).clicked() || cx.pressed(ui, tool.key()) {
                    self.take(tool);
                }
            }
        });
        // The second row keeps its height, so that the map does not jump between tools.
        match cx.mode {
            Mode::Plan => {}
            Mode::Game => _ = ui.horizontal_wrapped(|ui| self.pen_ui(ui, cx)),
            Mode::Design => _ = ui.horizontal_wrapped(|ui| self.editor.options_ui(ui, cx, self.tool)),
        }
    }

    fn pen_ui(&mut self, ui: &mut Ui, cx: &ViewContext) {
        let (game, is_drawing) = (&cx.state.game, matches!(self.tool, Tool::Draw | Tool::Line));
        ui.weak("Draw for");
        ui.spacing_mut().item_spacing.x = 1.0;
        for (seat, player) in game.players.iter().enumerate() {
            ui.add_space(12.0);
            widgets::swatch(ui, cx.palette.ink(Ink::Player(game.crayon(seat))));
            let button = ui.selectable_label(is_drawing && seat == self.pen_seat(cx), &player.name);
            if button.accessible_name(format!("Draw for {}", player.name)).clicked()
                || cx.pressed_number(ui) == Some(seat)
            {
                self.pen = seat;
                self.take(if is_drawing { self.tool } else { Tool::Draw });
            }
        }
    }

    /// Turns this frame's keys, clicks and drag into actions.
    pub fn respond(&mut self, ui: &Ui, cx: &mut ViewContext, atlas: &Atlas, pointer: Option<&Pointer>) {
        let position = cx.derived.setup.position();
        let place =
            pointer.zip(position).and_then(|(pointer, position)| pointer.describe(position)).unwrap_or_default();
        if std::mem::replace(&mut self.place, place) != self.place {
            ui.ctx().request_repaint();
        }
        if cx.pressed(ui, Key::Escape) && self.anchor.take().is_none() {
            self.take(Tool::Stops);
        }
        if self.tool == Tool::Stops && cx.pressed(ui, Key::Backspace) {
            cx.act(Change::RemoveLastStop);
        }
        let is_button_down = ui.input(|input| input.pointer.primary_down());
        self.drag.advance(pointer.map_or(&[], |pointer| &pointer.path), is_button_down);
        if cx.mode == Mode::Design && self.tool != Tool::Stops {
            self.editor.respond(cx, self.tool, atlas, pointer, &self.drag, &mut self.anchor);
        } else if let Some(board) = cx.derived.setup.board() {
            self.use_on_board(cx, board, pointer.and_then(|pointer| pointer.clicked_post(board)));
        }
        if !is_button_down {
            self.drag = Drag::default();
        }
        let preview =
            pointer.zip(position).and_then(|(pointer, position)| self.preview(cx, pointer.post(position.board())?));
        if preview != cx.showing.preview {
            cx.act(Navigation::Preview(preview));
        }
    }

    fn preview(&self, cx: &ViewContext, at: Point) -> Option<Preview> {
        match self.tool {
            Tool::Stops => Some(Preview::Stop(at)),
            Tool::Line => Some(Preview::Line(CheapestLine { seat: self.pen_seat(cx), from: self.anchor?, to: at })),
            _ => None,
        }
    }

    /// The tools that need a valid board.
    fn use_on_board(&mut self, cx: &mut ViewContext, board: &Arc<Board>, clicked: Option<Point>) {
        let seat = self.pen_seat(cx);
        match (self.tool, clicked) {
            (Tool::Stops, Some(at)) => cx.act(Change::ToggleStop(Stop::at(at, board))),
            (Tool::Avoid, Some(at)) => {
                let link = board.links().iter().find(|link| link.ends.touches(at));
                cx.act(Change::ToggleAvoid(link.map_or(Avoid::Post(at), |link| Avoid::Link(link.ends))));
            }
            (Tool::Sketch, _) => {
                if let Some(line) = self.drag.follow_posts(board) {
                    cx.act(Change::Sketch(line));
                }
            }
            (Tool::Draw, _) => {
                if let Some(line) = self.drag.follow_posts(board) {
                    cx.act(GameEdit::Draw { board: board.clone(), seat, line });
                }
            }
            (Tool::Line, Some(to)) => match self.anchor.take() {
                Some(from) => cx.act(Action::DrawCheapestLine(board.clone(), CheapestLine { seat, from, to })),
                None => self.anchor = Some(to),
            },
            (Tool::Erase, _) => {
                let rubbed =
                    self.drag.rubbed(board.grid(), cx.state.game.players.iter().flat_map(|player| &player.track));
                if !rubbed.is_empty() {
                    cx.act(GameEdit::Erase(rubbed));
                }
            }
            _ => {}
        }
    }

    pub fn add_to(&self, overlay: &mut Overlay, cx: &ViewContext, pointer: Option<&Pointer>) {
        let ink = if self.tool == Tool::Sketch { Ink::Other } else { self.pen_ink(cx) };
        overlay.lines.push(Line::through(&self.drag.trail, ink, Style::Track));
        overlay.pins.extend(self.anchor.map(|at| (at, Pin::Ring(Ink::Plan))));
        if let Some(previewed) = cx.derived.previews.latest() {
            let (at, ink) = match previewed.of {
                Preview::Stop(at) => (at, Ink::Plan),
                Preview::Line(line) => (line.to, self.pen_ink(cx)),
            };
            overlay.lines.push(Line::new(previewed.plan.edges(), ink, Style::Dashed));
            overlay.pins.push((at, Pin::Tag(previewed.plan.total.to_string(), ink)));
        }
        self.editor.add_to(overlay, cx, self.tool, pointer);
    }

    /// A freehand stroke in the making, and the edge of a map that is being edited.
    pub fn paint(&self, painter: &Painter, cx: &ViewContext, view: &View, atlas: &Atlas) {
        if cx.mode == Mode::Design && self.tool != Tool::Stops {
            let frame = view.screen_from_board * atlas.bounds().shrink(0.4);
            painter.rect_stroke(frame, 0.0, (1.0, cx.palette.coast), egui::StrokeKind::Middle);
        }
        if matches!(self.tool, Tool::Water | Tool::Barrier) {
            let color = if self.tool == Tool::Water { cx.palette.water } else { cx.palette.text };
            painter.line(self.drag.stroke.iter().map(|&at| view.to_screen(at)).collect(), (3.0, color));
        }
    }
}
