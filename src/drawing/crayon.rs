//! A plan as a bold crayon line: arrowheads in the direction of drawing, prices, and where lines meet and turns end.

use emath::{Pos2, Rect};
use itertools::Itertools;

use super::atlas::Scene;
use super::canvas::{regular, tag_size};
use super::chains::chains;
use super::{Ink, Stroke, Text};
use crate::plan::{Plan, Step, StepKind};

/// In pixels between mileposts.
const MIN_SCALE_FOR_PRICES: f32 = 22.0;
const PIXELS_PER_ARROW: f32 = 30.0;

fn width(scene: &Scene) -> f32 {
    scene.size(0.24, 3.2, 9.0)
}

fn ends(step: &Step, scene: &Scene) -> Option<[Pos2; 2]> {
    Some([scene.at(step.from), scene.at(step.to)]).filter(|ends| scene.shows(ends))
}

pub(super) fn draw(plan: &Plan, scene: &mut Scene) {
    let (ink, paper, width) = (scene.palette.ink(Ink::Plan), scene.palette.paper, width(scene));
    // The player's own track shows itself.
    let drawn = || plan.steps.iter().filter(|step| step.kind != StepKind::Own);
    let steps = |is_built| drawn().filter(move |step| (step.kind == StepKind::Build) == is_built);
    let [built, free] = [true, false]
        .map(|is_built| scene.on_screen(&chains(&steps(is_built).map(|step| [step.from, step.to]).collect_vec())));
    for chain in free {
        scene.canvas.dashed(chain, Stroke::new(0.55 * width, ink), width);
    }
    for stroke in [Stroke::new(width + 2.5, paper), Stroke::new(width, ink)] {
        built.iter().for_each(|chain| scene.canvas.capped(chain.clone(), stroke));
    }
    let spacing = (PIXELS_PER_ARROW / scene.view.scale()).round().max(1.0) as usize;
    for (index, step) in steps(true).enumerate() {
        let Some([from, to]) = ends(step, scene) else { continue };
        if scene.view.scale() > 4.0 || index % spacing == 0 {
            [from.lerp(to, 0.5), to].into_iter().for_each(|at| scene.labels.claim_around(at, 0.5 * width));
        }
        if index % spacing == spacing / 2 {
            let turn = (to - from).angle() / std::f32::consts::TAU;
            scene.canvas.polygon(regular(from.lerp(to, 0.5), 1.15 * width + 1.5, 3, turn), ink, Stroke::NONE);
        }
    }
    for step in steps(true).filter(|step| step.meets) {
        scene.canvas.polygon(regular(scene.at(step.to), width + 3.0, 4, 0.0), paper, Stroke::new(2.0, ink));
    }
}

pub(super) fn annotate(plan: &Plan, scene: &mut Scene) {
    let (ink, paper, width) = (scene.palette.ink(Ink::Plan), scene.palette.paper, width(scene));
    let turn_ends = plan.sections().tuple_windows().filter(|(step, next)| step.turn != next.turn).map(|(step, _)| step);
    for step in turn_ends.filter(|_| scene.view.scale() > 4.0) {
        let Some(([_, to], turn)) = ends(step, scene).zip(step.turn) else { continue };
        if !step.meets {
            scene.canvas.circle(to, 0.6 * width + 1.5, paper, Stroke::new(2.0, ink));
        }
        scene.labels.beside(Text::new(to, format!("end of turn {turn}"), 10.5, paper).bold(), width, ink, true);
    }
    if scene.view.scale() < MIN_SCALE_FOR_PRICES {
        return;
    }
    for step in plan.steps.iter().filter(|step| step.kind == StepKind::Build) {
        let Some([from, to]) = ends(step, scene) else { continue };
        let (price, size) = (step.cost.0.to_string(), scene.size(0.38, 11.0, 16.0));
        let aside = (to - from).normalized().rot90() * (1.1 * width + 0.75 * size);
        let mut places = [aside, -aside].into_iter().map(|aside| from.lerp(to, 0.5) + aside);
        if let Some(at) = places.find(|&at| scene.labels.take(Rect::from_center_size(at, 0.9 * tag_size(&price, size))))
        {
            scene.labels.canvas.tag(Text::new(at, price, size, ink).bold(), paper.gamma_multiply(0.85), Stroke::NONE);
        }
    }
}
