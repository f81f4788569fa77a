//! The tools that ask: stops, a sketch, places to avoid, and the preview under the pointer.

use std::sync::Arc;

use super::{Drag, Pointer, Tool, Tools};
use crate::app::action::Desk;
use crate::app::job::{ByAddress, Job};
use crate::app::results::Results;
use crate::app::state::Mode;
use crate::board::Board;
use crate::control::DEFAULT_TIME_LIMIT;
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::grid::Point;
use crate::plan::{self, Avoid, Plan, Position, Question, Stop};

/// The plan that a click would make, and where the pointer is.
pub(super) type Preview = Job<(ByAddress<Position>, Question, Point), Option<(Arc<Plan>, Point)>>;

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|other| *other == item) {
        Some(index) => _ = list.remove(index),
        None => list.push(item),
    }
}

impl Tools {
    pub(super) fn plan_with(&mut self, desk: &mut Desk, board: &Board, pointer: Option<&Pointer>, drag: &Drag) {
        let clicked = pointer.filter(|pointer| pointer.clicked).and_then(|pointer| pointer.post(board));
        match (self.tool, clicked) {
            (Tool::Stops, Some(at)) => {
                let stop = Stop::at(at, board);
                desk.change(|state| toggle(&mut state.question.stops, stop));
            }
            (Tool::Avoid, Some(at)) => {
                let link = board.links().iter().find(|link| link.ends.touches(at));
                let avoid = link.map_or(Avoid::Post(at), |link| Avoid::Link(link.ends));
                desk.change(move |state| toggle(&mut state.avoid, avoid));
            }
            (Tool::Sketch, _) => {
                self.extend_trail(board, drag);
                if drag.is_released && self.trail.len() > 1 {
                    let trail = self.trail.clone();
                    desk.change(move |state| match state.sketch.last() == trail.first() {
                        true => state.sketch.extend(&trail[1..]),
                        false => state.sketch = trail,
                    });
                }
            }
            _ => {}
        }
    }

    pub(super) fn ask_for_preview(
        &mut self,
        ctx: &egui::Context,
        desk: &Desk,
        results: &Results,
        pointer: Option<&Pointer>,
    ) {
        self.pen.prepare(ctx, desk, results, self.tool == Tool::Line);
        let question = desk.state.question(desk.mode);
        let asked = results.position().zip(pointer).and_then(|(position, pointer)| {
            let (board, at) = (position.board(), pointer.post(position.board())?);
            let (stop, has_track) =
                (Stop::at(at, board), desk.mode == Mode::Game && position.has_track() && !question.detached);
            match (self.tool, &question.stops[..]) {
                (Tool::Line, _) => Some((self.pen.position()?, super::track::line_question(self.anchor?, at), at)),
                (Tool::Stops, []) if has_track => Some((position.clone(), Question::joining([stop]), at)),
                (Tool::Stops, [first]) if *first != stop && !has_track && !matches!(first, Stop::Majors(_)) => Some((
                    position.clone(),
                    Question { stops: vec![first.clone(), stop], budget: None, ..question.clone() },
                    at,
                )),
                _ => None,
            }
        });
        self.preview.ask(ctx, asked, |(position, question, at), worker| {
            Some((
                plan::cheapest_plan(&position, &question, &worker.control.within(DEFAULT_TIME_LIMIT)).ok()?.into(),
                at,
            ))
        });
    }

    pub(super) fn add_preview(&self, overlay: &mut Overlay, desk: &Desk) {
        if let Some(Some((plan, at))) = self.preview.latest() {
            let ink = if self.tool == Tool::Line { self.pen.ink(desk) } else { Ink::Plan };
            overlay.lines.push(Line::new(plan.edges(), ink, Style::Dashed));
            overlay.pins.push((*at, Pin::Tag(plan.total.to_string(), ink)));
        }
    }

    /// The price of the preview, for those who cannot see the map.
    pub fn previewed(&self) -> Option<&Plan> {
        self.preview.latest()?.as_ref().map(|(plan, _)| &**plan).filter(|_| self.tool == Tool::Stops)
    }
}
