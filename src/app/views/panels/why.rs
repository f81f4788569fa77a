//! Why this route: what the search looked at, and what everywhere else costs.

use egui::Ui;

use crate::app::model::{Navigation, Tint};
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets::{self, hint};
use crate::grid::Edge;
use crate::report;

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
    let Some(position) = cx.derived.setup.position() else { return };
    let explored = cx.derived.plans.cheapest().map(|shown| shown.plan.search.explored.len());
    let mut tint = if explored.is_some() { cx.showing.tint } else { Tint::Costs };
    let tints = explored
        .map(|_| (Tint::Explored, "Mileposts explored"))
        .into_iter()
        .chain([(Tint::Costs, "Cost from the first stop")]);
    if ui.horizontal(|ui| widgets::choice(ui, &mut tint, tints)).inner {
        cx.act(Navigation::Tint(tint));
    }
    let board = position.board();
    if let (Tint::Explored, Some(explored)) = (tint, explored) {
        ui.label(format!("The search explored {explored} of {} mileposts, tinted on the map.", board.post_count()));
        hint(
            ui,
            "It always steps on from the milepost with the least cost so far plus an estimate of the cost to go. The estimate is the distance times the cheapest possible step, so it is never too high.",
        );
        if ui.label(report::plan::cheapest_step(position)).hovered() {
            lit.from_panel.extend(position.estimate().cheapest_at().map(|[a, b]| Edge::new(a, b)));
        }
    } else {
        let rings = board
            .rules()
            .turn_budget
            .map_or("Rings mark equal cost".into(), |budget| format!("A ring marks each turn's {budget}"));
        ui.label(format!("The map is tinted by the cost from the first stop, yellow near and violet far. {rings}."));
        hint(ui, "Where the bands crowd together, the ground is dear.");
    }
}
