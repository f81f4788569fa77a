//! What the window lays over the map in each mode.

use egui::Ui;

use super::context::ViewContext;
use super::lit::Lit;
use super::tools::Pointer;
use crate::app::derived::{Derived, Standing};
use crate::app::model::{Mode, ReviewStep};
use crate::board::Board;
use crate::drawing::{Ink, Line, Overlay, Pin, Style};
use crate::grid::{Edge, Grid};
use crate::plan::{Plan, Stop};

/// How near, in distances between mileposts, the pointer must be to the middle of a step to light it.
const STEP_REACH: f32 = 0.6;

pub fn compose(ui: &Ui, cx: &ViewContext, lit: &mut Lit, pointer: Option<&Pointer>) -> Overlay {
    let Derived { setup, plans, .. } = cx.derived;
    let mut overlay = setup.overlay().cloned().unwrap_or_default();
    overlay.heat_map = plans.heat_map().cloned();
    overlay.hides_names = cx.showing.hides_names;
    if let Some(step) = cx.showing.review_step() {
        overlay.hides_legend = true;
        overlay.lines.push(Line::new(step.edges().iter().copied(), Ink::Plan, Style::Track));
        if let ReviewStep::Doubt(at) | ReviewStep::City(at) = *step {
            overlay.pins.push((at, Pin::Ring(Ink::Plan)));
        }
        return overlay;
    }
    if cx.showing.is_playtest() && add_playtest(&mut overlay, cx) {
        return overlay;
    }
    if cx.mode == Mode::Design && add_studies(&mut overlay, cx.derived) {
        return overlay;
    }
    if cx.showing.is_my_turn() {
        overlay.trade = setup.trade();
        lit.advice.take().into_iter().chain(lit.marks.drain(..)).for_each(|shown| overlay.add(&shown));
        return overlay;
    }
    overlay.lines.splice(0..0, plans.rides().iter().map(|ride| Line::through(&ride.line, Ink::Other, Style::Glow)));
    if cx.mode != Mode::Design {
        overlay.lines.push(Line::through(&cx.state.sketch, Ink::Other, Style::Track));
    }
    if let Some(shown) = plans.shown() {
        let board = shown.position.board();
        overlay = overlay.with_plan(shown.plan.clone(), board);
        if cx.mode == Mode::Design && plans.standing() != Standing::Outdated {
            overlay = overlay.with_total(board);
        }
    } else if let Some(position) = setup.position() {
        add_stops(&mut overlay, &cx.state.question.stops, position.board());
    }
    let under_pointer =
        overlay.plan.as_ref().zip(pointer).and_then(|(plan, pointer)| step_under(pointer, plan, cx.state.draft.grid));
    if std::mem::replace(&mut lit.on_map, under_pointer) != under_pointer {
        ui.ctx().request_repaint();
    }
    let steps = std::mem::take(&mut lit.from_panel).into_iter().chain(under_pointer);
    overlay.lines.insert(0, Line::new(steps, Ink::Highlight, Style::Glow));
    overlay
}

/// Pins for those stops that are one place, while there is no plan to say where the others are met.
fn add_stops(overlay: &mut Overlay, stops: &[Stop], board: &Board) {
    let place = |stop: &Stop| match stop {
        Stop::Post(at) => Some(*at),
        Stop::City(name) => Some(board.cities()[board.city_names().whole(name).ok()?].at),
        _ => None,
    };
    overlay.pins.extend((1..).zip(stops).filter_map(|(number, stop)| Some((place(stop)?, Pin::Stop(number)))));
}

fn step_under(pointer: &Pointer, plan: &Plan, grid: Grid) -> Option<Edge> {
    let gap = |edge: &Edge| grid.middle(*edge).distance(pointer.position);
    plan.edges().filter(|edge| gap(edge) < STEP_REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// Returns whether they take the place of the plan.
fn add_studies(overlay: &mut Overlay, Derived { studies, .. }: &Derived) -> bool {
    overlay.pins.extend(studies.findings().iter().flat_map(|findings| findings.report.overlay.pins.clone()));
    let (study, highlight) = (studies.study().and_then(|study| study.as_ref().ok()), studies.highlight());
    if let Some(study) = study.filter(|_| highlight.is_none_or(|highlight| highlight.plan.is_none())) {
        overlay.lines.extend(study.report.overlay.lines.clone());
    }
    if let Some(highlight) = highlight {
        overlay.lines.extend(highlight.lines.clone());
        overlay.pins.extend(highlight.pins.clone());
        overlay.plan.clone_from(&highlight.plan);
    }
    study.is_some() || overlay.plan.is_some()
}

/// A round of the game that is replayed, or else where track is built. Returns whether there is either.
fn add_playtest(overlay: &mut Overlay, cx: &ViewContext) -> bool {
    let Derived { playtests, studies, .. } = cx.derived;
    let is_in_place =
        cx.showing.playtest.as_ref().is_some_and(|asked| asked.board.draft().shift == cx.state.draft.shift);
    let Some(tested) = playtests.tested().filter(|_| is_in_place) else { return false };
    match playtests.replay().get(cx.showing.replayed_round) {
        Some(round) => overlay.add(&round.overlay),
        None => overlay.add(&tested.report.overlay),
    }
    overlay.pins.extend(studies.highlight().iter().flat_map(|highlight| highlight.pins.clone()));
    true
}
