//! Payoff against build cost, as a chart with its outliers named.

use egui::Ui;
use itertools::Itertools;

use super::chart;
use crate::app::action::Action;
use crate::app::views::context::ViewContext;
use crate::audit::Deck;
use crate::balance::Chosen;
use crate::drawing::Ink;
use crate::words;

const MAX_NAMED_OUTLIERS: usize = 6;

/// Returns the index of the payoff that was clicked.
pub fn ui(ui: &mut Ui, cx: &mut ViewContext, deck: &Deck) -> Option<usize> {
    let points =
        deck.payoffs.iter().map(|payoff| [payoff.haul.usual_cost.0 as f64, payoff.demand.pays.0 as f64]).collect_vec();
    let outliers = deck.payoffs.iter().zip(&points).filter(|(payoff, _)| deck.is_outlier(payoff)).collect_vec();
    if let Some(board) = cx.derived.setup.board().filter(|_| !outliers.is_empty() && cx.state.what_if.is_empty())
        && ui.button(format!("Make {} fair", words::count(outliers.len(), "outlier"))).clicked()
    {
        cx.act(Action::MakeFair(board.clone(), Chosen::Outliers, None));
    }
    let dearest = points.iter().map(|point| point[0]).fold(1.0, f64::max);
    let chart = chart::chart(ui, "payoffs", "build cost", "payoff", 290.0).show(ui, |plot| {
        plot.line(egui_plot::Line::new("", vec![[0.0, 0.0], [dearest, deck.rate.0 * dearest]]).color(cx.palette.mark));
        plot.points(egui_plot::Points::new("", points.clone()).radius(2.5).color(cx.palette.water));
        plot.points(
            egui_plot::Points::new("", outliers.iter().map(|(_, point)| **point).collect_vec())
                .radius(4.0)
                .color(cx.palette.ink(Ink::Plan)),
        );
    });
    let mut taken = Vec::<egui::Rect>::new();
    for (payoff, point) in outliers {
        let galley =
            ui.painter().layout_no_wrap(payoff.demand.to_string(), egui::FontId::proportional(11.0), cx.palette.text);
        let at = chart.transform.position_from_point(&(*point).into());
        let sides =
            [egui::Align2::RIGHT_BOTTOM, egui::Align2::LEFT_TOP, egui::Align2::LEFT_BOTTOM, egui::Align2::RIGHT_TOP];
        let mut areas = sides.into_iter().map(|side| side.anchor_size(at - 3.0 * side.to_sign(), galley.size()));
        let is_free = |area: &egui::Rect| {
            chart.transform.frame().contains_rect(*area) && taken.iter().all(|other| !other.intersects(*area))
        };
        if let Some(area) = areas.find(is_free).filter(|_| taken.len() < MAX_NAMED_OUTLIERS) {
            ui.painter().galley(area.min, galley, cx.palette.text);
            taken.push(area);
        }
    }
    let pointed = chart::pointed_at(&chart, &points);
    let response = chart.response.accessible_name("Payoff against build cost");
    let index = pointed?;
    let payoff = &deck.payoffs[index];
    let text = format!("{} pays {}; fair would be {}", payoff.demand, payoff.demand.pays, deck.fair(payoff));
    response.on_hover_text_at_pointer(text).clicked().then_some(index)
}
