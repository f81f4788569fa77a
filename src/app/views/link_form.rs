//! The fields of one link, for the editor and for an import.

use egui::Ui;

use super::widgets;
use crate::board::{Link, LinkKind};

/// A link's name, kind and price in a row. Returns whether it is kept.
pub fn ui(ui: &mut Ui, link: &mut Link) -> bool {
    let row = |ui: &mut Ui| {
        widgets::optional_text(ui, "Name of the link", &mut link.name, (ui.available_width() - 245.0).max(120.0));
        ui.menu_button(link.kind.word(), |ui| {
            let mut kind = link.kind;
            if widgets::choice(ui, &mut kind, LinkKind::ALL.iter().map(|&kind| (kind, kind))) {
                *link = link.with_kind(kind);
            }
        });
        let label = link.label();
        if let Some(price) = &mut link.price {
            widgets::money(ui, &format!("Price of {label}"), price);
        }
        if link.kind == LinkKind::Ferry {
            let has_own_rules = link.players.is_some() || link.stops.is_some() || link.needs_level.is_some();
            let config =
                egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            let button = egui::Button::new("Own rules").selected(has_own_rules);
            egui::containers::menu::MenuButton::from_button(button)
                .config(config)
                .ui(ui, |ui| ferry_rules_ui(ui, link));
        }
        !widgets::remove_button(ui, &label)
    };
    ui.horizontal(row).inner
}

fn ferry_rules_ui(ui: &mut Ui, ferry: &mut Link) {
    // Room for the numbers, so that the menu stays put as they appear.
    ui.set_min_width(260.0);
    let counts =
        [("Its own limit on players", &mut ferry.players, 1), ("Lowest level of train", &mut ferry.needs_level, 2)];
    for (name, count, usual) in counts {
        ui.horizontal(|ui| {
            widgets::optional(ui, name, count, usual, |ui, name, count| widgets::number(ui, name, count, 1..=12))
        });
    }
    let mut runs_through = !ferry.stops_trains();
    if ui.checkbox(&mut runs_through, "Trains cross without stopping").changed() {
        ferry.stops = runs_through.then_some(false);
    }
}
