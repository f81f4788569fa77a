//! Cost against length, as a chart and a list to pick from.

use egui::Ui;
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, Points};
use itertools::Itertools;

use super::Lit;
use super::list::Entry;
use crate::app::action::Desk;
use crate::app::results::Results;
use crate::app::widgets::{self, hint};
use crate::drawing::Ink;
use crate::report::{self, Topic};
use crate::words::count;

/// A small chart that stays put, with whole numbers on its axes.
pub(super) fn chart<'a>(ui: &Ui, name: &str, across: &str, up: &str, height: f32) -> Plot<'a> {
    let axis = |hints: AxisHints<'a>, label: &str| {
        vec![hints.label(label).label_spacing(0.0..=1.0).formatter(|mark, _| mark.value.to_string())]
    };
    let round_marks = |input: GridInput| {
        let mut steps = (0..15).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let step_size = steps.find(|step| (input.bounds.1 - input.bounds.0) / step <= 6.0).unwrap_or(f64::MAX);
        let marks = (input.bounds.0 / step_size).ceil() as i64..=(input.bounds.1 / step_size).floor() as i64;
        marks.map(|mark| GridMark { value: mark as f64 * step_size, step_size }).collect()
    };
    let plot = Plot::new(name)
        .height(height)
        .grid_color(ui.visuals().widgets.noninteractive.bg_stroke.color)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks);
    let plot = plot
        .custom_x_axes(axis(AxisHints::new_x(), across))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(26.0), up));
    plot.allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false)
        .set_margin_fraction(egui::vec2(0.1, 0.18))
}

/// The point of a chart that the pointer is on.
pub(super) fn pointed_at(chart: &egui_plot::PlotResponse<()>, points: &[[f64; 2]]) -> Option<usize> {
    let pointer = chart.response.hover_pos()?;
    let gaps = points.iter().map(|&point| chart.transform.position_from_point(&point.into()).distance(pointer));
    gaps.enumerate().filter(|(_, gap)| *gap < 16.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

pub(super) fn ui(ui: &mut Ui, desk: &mut Desk, results: &mut Results, lit: &mut Lit) {
    let found = match results.alternatives.settled() {
        None => return hint(ui, "Looking…"),
        Some(Err(_)) => return hint(ui, "The search for shorter ways was stopped."),
        Some(Ok(found)) if found.choices.len() < 2 && found.of.trips.is_some() => {
            return hint(ui, "No network near this price was found that shortens the trips.");
        }
        Some(Ok(found)) if found.choices.len() < 2 => return hint(ui, "No way is shorter, at any price."),
        Some(Ok(found)) => found,
    };
    let is_picked = |shown| results.picked.as_ref().is_some_and(|picked| std::sync::Arc::ptr_eq(picked, shown));
    let current = found.choices.iter().position(|(_, shown)| is_picked(shown)).unwrap_or(0);
    let points =
        found.choices.iter().map(|(other, _)| [other.mileposts as f64, other.plan.total.0 as f64]).collect_vec();
    let unit = if found.of.trips.is_some() { "mileposts of all trips" } else { "mileposts" };
    let chart = chart(ui, "alternatives", unit, "$M", 150.0).show(ui, |plot| {
        if found.of.trips.is_none() {
            plot.line(Line::new("", points.clone()).color(desk.palette.mark));
        }
        plot.points(Points::new("", points.clone()).radius(5.0).color(desk.palette.ink(Ink::Other)));
        plot.points(Points::new("", points[current]).radius(7.0).color(desk.palette.ink(Ink::Plan)));
    });
    let mut hovered = pointed_at(&chart, &points);
    let mut clicked = hovered.filter(|_| chart.response.accessible_name("Cost against length").clicked());
    for (index, (other, _)) in found.choices.iter().enumerate() {
        let ferries =
            if other.ferries > 0 { format!(", {}", count(other.ferries, "ferry crossing")) } else { String::new() };
        let (title, figure, detail) = (
            report::advice::trade(other, &found.of.plan, found.of.position.board()),
            other.plan.total.to_string(),
            format!("{} {unit}{ferries}", other.mileposts),
        );
        let entry = Entry { title, figure, detail, is_selected: index == current, ..Entry::default() }.ui(ui);
        hovered = hovered.or(entry.hovered().then_some(index));
        clicked = clicked.or(entry.clicked().then_some(index));
    }
    lit.from_panel.extend(hovered.iter().flat_map(|&index| found.choices[index].0.plan.edges()));
    widgets::export_menu(ui, desk, &found.report, Some(Topic::Alternatives));
    if let Some(index) = clicked {
        results.picked = (index > 0).then(|| found.choices[index].1.clone());
        ui.ctx().request_repaint();
    }
}
