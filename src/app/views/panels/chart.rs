//! What the charts share.

use egui::Ui;
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

/// A small chart that stays put, with whole numbers on its axes.
pub fn chart<'a>(ui: &Ui, name: &str, across: &str, up: &str, height: f32) -> Plot<'a> {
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
pub fn pointed_at(chart: &egui_plot::PlotResponse<()>, points: &[[f64; 2]]) -> Option<usize> {
    let pointer = chart.response.hover_pos()?;
    let gaps = points.iter().map(|&point| chart.transform.position_from_point(&point.into()).distance(pointer));
    gaps.enumerate().filter(|(_, gap)| *gap < 16.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
