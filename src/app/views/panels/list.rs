//! Entries that read as a few lines each, where a table's row would be too wide.

use crate::app::model::BoardEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use egui::{Color32, Frame, Label, Margin, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo};

pub const MAX_ENTRIES: usize = 100;

#[derive(Default)]
pub struct Entry {
    pub title: String,
    /// Stands at the right of the title.
    pub figure: String,
    /// Each gets a bullet.
    pub lines: Vec<String>,
    /// In small print.
    pub detail: String,
    pub color: Option<Color32>,
    pub is_selected: bool,
}

impl Entry {
    pub fn ui(self, ui: &mut Ui) -> Response {
        let name = format!("{} {}", self.title, self.figure);
        let contents = |ui: &mut Ui| {
            let (response, visuals) = (ui.response(), ui.visuals());
            let fill = match () {
                _ if self.is_selected => visuals.selection.bg_fill,
                _ if response.contains_pointer() || response.has_focus() => visuals.widgets.inactive.bg_fill,
                _ => visuals.faint_bg_color,
            };
            Frame::new().fill(fill).corner_radius(6).inner_margin(Margin::symmetric(9, 5)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let color = self.color.unwrap_or(ui.visuals().text_color());
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                    ui.label(RichText::new(self.figure).color(color));
                    ui.vertical(|ui| ui.add(Label::new(self.title).wrap()));
                });
                self.lines.into_iter().for_each(|line| widgets::bullet(ui, line));
                if !self.detail.is_empty() {
                    widgets::hint(ui, self.detail);
                }
            });
        };
        let response = ui.scope_builder(UiBuilder::new().sense(Sense::click()), contents).response;
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name.trim()));
        response
    }
}

/// The tick box before a finding. One that cannot be accepted leaves its room empty.
pub fn accept_ui(ui: &mut Ui, cx: &mut ViewContext, key: String, mut is_accepted: bool, is_acceptable: bool) {
    let tick = ui.add_visible(is_acceptable, egui::Checkbox::without_text(&mut is_accepted));
    if tick.accessible_name(format!("Accept {key}")).on_hover_text("Accept it as intended").changed() {
        cx.act(BoardEdit::Accept { key, is_accepted });
    }
}

/// Says how many of a long list are not shown.
pub fn rest_ui(ui: &mut Ui, all: usize) {
    if all > MAX_ENTRIES {
        widgets::hint(ui, format!("An export has the other {}.", all - MAX_ENTRIES));
    }
}
