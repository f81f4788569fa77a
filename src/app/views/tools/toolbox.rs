//! The tool in hand, and the tools that ask for plans and enter track.

use std::sync::Arc;

use egui::{Key, Painter, Ui};

use super::drag::Drag;
use super::editing::Editor;
use super::pointer::Pointer;
use super::tool::Tool;
use super::train::{self, HeldTrain};
use crate::app::action::Action;
use crate::app::model::{Change, CheapestLine, GameEdit, GamePage, Mode, Navigation, Preview};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::board::Board;
use crate::drawing::{Atlas, Ink, Line, Overlay, Pin, Style, View};
use crate::grid::Point;
use crate::plan::{Avoid, Stop};

/// What a tool is kept in hand for.
#[derive(Clone, Copy, PartialEq)]
struct Occasion {
    mode: Mode,
    is_my_turn: bool,
    round: Option<u32>,
    /// A delivery changes it.
    cards: usize,
    is_placing_train: bool,
}

#[derive(Default)]
pub struct Tools {
    tool: Tool,
    /// When the tool was taken.
    occasion: Option<Occasion>,
    /// What is under the pointer, in words.
    place: String,
    /// The first of two clicks.
    anchor: Option<Point>,
    /// The user has not let go of the point that Line carries on from.
    carries_on: bool,
    drag: Drag,
    train: Option<HeldTrain>,
    /// The seat whose track is being entered.
    pen: usize,
    pub editor: Editor,
}

impl Tools {
    /// Each mode, page and round starts with the tool at rest.
    pub fn follow(&mut self, cx: &ViewContext) {
        let now = Occasion {
            mode: cx.mode,
            is_my_turn: cx.showing.is_my_turn(),
            round: cx.state.game.round,
            cards: cx.state.player().hand.len(),
            is_placing_train: cx.showing.is_placing_train,
        };
        if self.occasion.replace(now) != Some(now) {
            self.take(Tool::at_rest(cx.showing));
        }
    }

    fn take(&mut self, tool: Tool) {
        (self.tool, self.anchor, self.drag) = (tool, None, Drag::default());
        (self.carries_on, self.train) = (true, None);
        self.editor.selection = None;
    }

    /// Takes a tool, and turns to the page that shows what it does.
    fn choose(&mut self, cx: &mut ViewContext, tool: Tool) {
        self.take(tool);
        match tool {
            Tool::Train => cx.act(Navigation::GamePage(GamePage::Turn)),
            Tool::Stops | Tool::Sketch if cx.showing.is_my_turn() => {
                cx.act(Navigation::GamePage(GamePage::Plan));
                self.occasion.iter_mut().for_each(|occasion| occasion.is_my_turn = false);
            }
            _ => {}
        }
    }

    /// A press on the train drags it, and not the map.
    pub fn take_hold(&mut self, ui: &Ui, cx: &ViewContext, view: &View) {
        if self.tool == Tool::Train && self.train.is_none() {
            self.train = HeldTrain::take(ui, cx, view);
        }
    }

    pub fn leaves_dragging(&self) -> bool {
        self.tool.leaves_dragging() && self.train.is_none()
    }

    pub fn hint(&self, cx: &ViewContext) -> &'static str {
        self.tool.hint(cx.mode, self.line_start(cx).is_some())
    }

    /// The first of two clicks. Without one, Line carries on from where the player's crayon stopped.
    fn line_start(&self, cx: &ViewContext) -> Option<Point> {
        let carries_on = self.tool == Tool::Line && self.carries_on;
        self.anchor.or_else(|| cx.state.game.players[self.pen_seat(cx)].last_point().filter(|_| carries_on))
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

    pub fn bar_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for &tool in Tool::of_mode(cx.mode) {
                let key = egui::RichText::new(tool.key().name()).size(10.5);
                let button = egui::Button::selectable(self.tool == tool, format!("{tool:?}")).shortcut_text(key);
                if ui.add(button).accessible_name(format!("{tool:?} tool")).clicked() || cx.pressed(ui, tool.key()) {
                    self.choose(cx, tool);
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
        ui.spacing_mut().item_spacing.x = 3.0;
        for (seat, player) in game.players.iter().enumerate() {
            ui.add_space(8.0);
            widgets::swatch(ui, cx.palette.ink(Ink::Player(game.crayon(seat))));
            let button = ui.selectable_label(is_drawing && seat == self.pen_seat(cx), &player.name);
            if button.accessible_name(format!("Draw for {}", player.name)).clicked()
                || cx.pressed_number(ui) == Some(seat)
            {
                self.pen = seat;
                self.take(if is_drawing { self.tool } else { Tool::Line });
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
        if cx.pressed(ui, Key::Escape) {
            match self.line_start(cx) {
                Some(_) => (self.anchor, self.carries_on) = (None, false),
                None => self.take(Tool::at_rest(cx.showing)),
            }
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
            let over = pointer.and_then(|pointer| pointer.post(board));
            if self.tool == Tool::Line && pointer.is_some_and(|pointer| pointer.right_clicked) {
                self.anchor = over;
            }
            if let Some(train) = self.train.take_if(|_| !is_button_down) {
                train.let_go(cx, over.filter(|_| pointer.is_some_and(|pointer| !pointer.clicked)));
            }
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
            Tool::Line => {
                Some(Preview::Line(CheapestLine { seat: self.pen_seat(cx), from: self.line_start(cx)?, to: at }))
            }
            _ => None,
        }
    }

    /// The tools that need a valid board.
    fn use_on_board(&mut self, cx: &mut ViewContext, board: &Arc<Board>, clicked: Option<Point>) {
        let seat = self.pen_seat(cx);
        match (self.tool, clicked) {
            (Tool::Stops, Some(at)) => cx.act(Change::ToggleStop(Stop::at(at, board))),
            (Tool::Train, Some(at)) => train::click(cx, board, at),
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
            (Tool::Line, Some(to)) => match self.line_start(cx).filter(|&from| from != to) {
                Some(from) => {
                    cx.act(Action::DrawCheapestLine(board.clone(), CheapestLine { seat, from, to }));
                    (self.anchor, self.carries_on) = (None, true);
                }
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
        let ring = Pin::Ring(if self.tool == Tool::Line { ink } else { Ink::Plan });
        overlay.pins.extend(self.line_start(cx).map(|at| (at, ring)));
        if let Some((train, board)) = self.train.as_ref().zip(cx.derived.setup.board()) {
            train.add_to(overlay, pointer.and_then(|pointer| pointer.post(board)));
        }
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
