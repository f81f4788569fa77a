//! Why this route: what the search looked at, and what everywhere else costs.

use egui::Ui;

use super::Lit;
use crate::app::results::{Results, Tint};
use crate::app::widgets::{self, hint};
use crate::grid::Edge;

pub(super) struct Why(Tint);

impl Default for Why {
    fn default() -> Self {
        Self(Tint::Explored)
    }
}

impl Why {
    pub fn ui(&mut self, ui: &mut Ui, results: &mut Results, lit: &mut Lit) {
        let Some(position) = results.position().cloned() else { return };
        let explored = results.cheapest().map(|shown| shown.plan.search.explored.len());
        let mut tint = if explored.is_some() { self.0 } else { Tint::Costs };
        let tints = [(Tint::Explored, "Mileposts explored"), (Tint::Costs, "Cost from the first stop")];
        if ui
            .horizontal(|ui| widgets::choice(ui, &mut tint, tints.into_iter().skip(usize::from(explored.is_none()))))
            .inner
        {
            self.0 = tint;
        }

        results.tint = Some(tint);
        let board = position.board();
        match (tint, explored) {
            (Tint::Explored, Some(explored)) => {
                ui.label(format!(
                    "The search explored {explored} of {} mileposts, tinted on the map.",
                    board.post_count()
                ));
                hint(
                    ui,
                    "It always steps on from the milepost with the least cost so far plus an estimate of the cost to go. The estimate is the distance times the cheapest possible step, so it is never too high.",
                );
                if ui.label(crate::report::plan::cheapest_step(&position)).hovered() {
                    lit.from_panel.extend(position.estimate().cheapest_at().map(|[a, b]| Edge::new(a, b)));
                }
            }
            _ => {
                let rings = board
                    .rules()
                    .turn_budget
                    .map_or("Rings mark equal cost".into(), |budget| format!("A ring marks each turn's {budget}"));
                ui.label(format!(
                    "The map is tinted by the cost from the first stop, yellow near and violet far. {rings}."
                ));
                hint(ui, "Where the bands crowd together, the ground is dear.");
            }
        }
    }
}
