//! Typing in a demand card, for a hand.

use egui::Ui;
use itertools::Itertools;

use crate::app::views::widgets;
use crate::board::{Card, Demand, Draft};
use crate::game::MAX_DEMANDS;
use crate::money::Money;

pub fn describe(card: &Card) -> String {
    card.iter().map(|demand| format!("{demand} {}", demand.pays.0)).join("; ")
}

/// One row for each demand: load, city and payoff. A row that is left blank is no demand.
pub fn card_ui(ui: &mut Ui, card: &mut Card, draft: &Draft) {
    let width = (ui.available_width() - 100.0) / 2.0;
    for (row, demand) in (1..).zip(card.iter_mut()) {
        let fields = |ui: &mut Ui| {
            let (_, has_load) = widgets::type_ahead(ui, &format!("Load {row}"), &mut demand.load, width, || {
                draft.supplied_loads().map(String::from).collect()
            });
            let (city, has_city) = widgets::type_ahead(ui, &format!("City {row}"), &mut demand.to, width, || {
                draft.cities.iter().map(|city| city.name.clone()).collect()
            });
            let payoff = widgets::money(ui, &format!("Payoff {row}"), &mut demand.pays);
            if payoff.gained_focus() {
                widgets::focus_and_select(&payoff);
            }
            has_load.then_some(city).or(has_city.then_some(payoff)).iter().for_each(widgets::focus_and_select);
        };
        ui.horizontal(fields);
    }
    if card.len() < MAX_DEMANDS && ui.button("Add a demand").clicked() {
        card.push(blank_demand());
    }
}

pub fn blank_demand() -> Demand {
    Demand { load: String::new(), to: String::new(), pays: Money(10) }
}
