//! What the window lays over the map in each mode.

use egui::Ui;

use super::action::Desk;
use super::panels::Panels;
use super::results::Results;
use super::state::Mode;
use super::tools::{Pointer, Tools};
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::plan::Stop;

/// How near, in distances between mileposts, the pointer must be to the middle of a step to light it.
const STEP_REACH: f32 = 0.6;

pub(super) fn compose(
    ui: &Ui,
    desk: &Desk,
    results: &Results,
    tools: &Tools,
    panels: &mut Panels,
    pointer: Option<&Pointer>,
) -> Overlay {
    let mut overlay = results.position_overlay().cloned().unwrap_or_default();
    overlay.heat_map = results.heat_map.latest().cloned().flatten();
    if desk.mode == Mode::Design && add_studies(&mut overlay, results) {
        tools.add_to(&mut overlay, desk, pointer);
        return overlay;
    }
    let rentals = results.rentals.latest().into_iter().flatten();
    overlay.lines.splice(0..0, rentals.map(|(rental, _)| Line::through(&rental.line, Ink::Other, Style::Glow)));
    if desk.mode != Mode::Design {
        overlay.lines.push(Line::through(&desk.state.sketch, Ink::Other, Style::Track));
    }
    let board = results.position().map(|position| position.board());
    if let Some((shown, board)) = results.shown().zip(board) {
        overlay = overlay.with_plan(shown.plan.clone(), board);
        if desk.mode == Mode::Design {
            overlay = overlay.with_total(board);
        }
    } else if let Some(board) = board {
        let place = |stop: &Stop| match stop {
            Stop::Post(at) => Some(*at),
            Stop::City(name) => Some(board.cities()[board.city_names().whole(name).ok()?].at),
            _ => None,
        };
        let stops = desk.state.question.stops.iter().enumerate();
        overlay.pins.extend(stops.filter_map(|(index, stop)| Some((place(stop)?, Pin::Stop(index + 1)))));
    }
    let steps = overlay.plan.iter().flat_map(|plan| plan.edges());
    let gap = |edge: &crate::grid::Edge| {
        let [a, b] = edge.ends().map(|at| desk.state.draft.grid.position(at));
        pointer.map_or(f32::MAX, |pointer| a.lerp(b, 0.5).distance(pointer.position))
    };
    let under_pointer = steps.filter(|edge| gap(edge) < STEP_REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    if std::mem::replace(&mut panels.lit.on_map, under_pointer) != under_pointer {
        ui.ctx().request_repaint();
    }
    let lit = std::mem::take(&mut panels.lit.from_panel).into_iter().chain(under_pointer);
    overlay.lines.insert(0, Line::new(lit, Ink::Highlight, Style::Glow));
    tools.add_to(&mut overlay, desk, pointer);
    overlay
}

/// Returns whether they take the place of the plan.
fn add_studies(overlay: &mut Overlay, results: &Results) -> bool {
    let studies = &results.studies;
    overlay.pins.extend(studies.findings.latest().iter().flat_map(|findings| findings.report.overlay.pins.clone()));
    let (study, spotlight) = (studies.study.latest().and_then(|study| study.as_ref().ok()), studies.spotlight.latest());
    if let Some(study) = study.filter(|_| spotlight.is_none_or(|spotlight| spotlight.overlay.plan.is_none())) {
        overlay.lines.extend(study.report.overlay.lines.clone());
    }
    if let Some(spotlight) = spotlight {
        overlay.lines.extend(spotlight.overlay.lines.clone());
        overlay.pins.extend(spotlight.overlay.pins.clone());
        overlay.plan.clone_from(&spotlight.overlay.plan);
    }
    study.is_some() || overlay.plan.is_some()
}
