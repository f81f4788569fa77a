//! Cost against time, as a chart and a list to pick from.

use std::sync::Arc;

use egui::Ui;
use egui_plot::{Line, Points};
use itertools::Itertools;

use super::chart::{chart, pointed_at};
use super::list::Entry;
use crate::app::by_address::ByAddress;
use crate::app::derived::Standing;
use crate::app::model::Navigation;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets::{self, hint};
use crate::drawing::Ink;
use crate::report::Topic;
use crate::words::count;

pub fn ui(ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
    let plans = &cx.derived.plans;
    let is_network = plans.cheapest().is_some_and(|shown| shown.trips.is_some());
    let found = match plans.alternatives() {
        None => return hint(ui, "Looking…"),
        Some(Err(_)) => return hint(ui, "The search for shorter ways was stopped."),
        Some(Ok(found)) if found.offers.len() > 1 => found,
        Some(Ok(_)) if is_network => return hint(ui, "No network near this price was found that shortens the trips."),
        Some(Ok(_)) => return hint(ui, "No way is quicker, at any price."),
    };
    let offers = &found.offers;
    let current = offers
        .iter()
        .position(|offer| plans.shown().is_some_and(|shown| Arc::ptr_eq(shown, &offer.shown)))
        .unwrap_or(0);
    let speed = f64::from(offers[0].shown.position.train().speed);
    let points = offers
        .iter()
        .map(|offer| [offer.alternative.time as f64 / speed, offer.shown.plan.total.0 as f64])
        .collect_vec();
    let of_all = if is_network { " of all trips" } else { "" };
    let chart = chart(ui, "alternatives", &format!("turns{of_all}"), "$M", 150.0).show(ui, |plot| {
        if !is_network {
            plot.line(Line::new("", points.clone()).color(cx.palette.mark));
        }
        plot.points(Points::new("", points.clone()).radius(5.0).color(cx.palette.ink(Ink::Other)));
        plot.points(Points::new("", points[current]).radius(7.0).color(cx.palette.ink(Ink::Plan)));
    });
    let mut hovered = pointed_at(&chart, &points);
    let is_chart_clicked = chart.response.accessible_name("Cost against time").clicked();
    let mut clicked = hovered.filter(|_| is_chart_clicked);
    for (index, offer) in offers.iter().enumerate() {
        let other = &offer.alternative;
        let ferries =
            if other.ferries > 0 { format!(", {}", count(other.ferries, "ferry crossing")) } else { String::new() };
        let entry = Entry {
            title: offer.trade.clone(),
            figure: other.plan.total.to_string(),
            detail: format!(
                "{} and {:.1} turns{of_all}{ferries}",
                count(other.mileposts, "milepost"),
                other.time as f64 / speed
            ),
            is_selected: index == current,
            ..Entry::default()
        };
        let response = entry.ui(ui);
        hovered = hovered.or(response.hovered().then_some(index));
        clicked = clicked.or(response.clicked().then_some(index));
    }
    lit.from_panel.extend(hovered.iter().flat_map(|&index| offers[index].shown.plan.edges()));
    widgets::export_menu(ui, cx, &found.report, Some(Topic::Alternatives), plans.standing() == Standing::Final);
    if let Some(index) = clicked {
        cx.act(Navigation::Pick((index > 0).then(|| ByAddress(offers[index].shown.plan.clone()))));
    }
}
