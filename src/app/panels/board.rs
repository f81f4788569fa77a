//! The forms for what is not drawn on the map: prices, rules, the map's size, cities, links, waters and the deck.

use egui::{CollapsingHeader, Ui};

use super::{cards, list};
use crate::app::action::Desk;
use crate::app::tools::{Editor, Selection};
use crate::app::widgets::{self, hint};
use crate::board::{CitySize, Link, LinkKind};
use crate::edit::Margins;
use crate::money::Money;

#[derive(Default)]
pub(super) struct Forms {
    new_price: String,
    /// In mileposts: left, top, right and bottom.
    margins: [i32; 4],
    card: usize,
}

fn optional_name(ui: &mut Ui, label: &str, name: &mut Option<String>) {
    let mut text = name.clone().unwrap_or_default();
    if widgets::text(ui, label, &mut text, 200.0).changed() {
        *name = Some(text).filter(|text| !text.is_empty());
    }
}

/// A link's name, kind and price in a row. Returns whether it is kept.
pub(in crate::app) fn link_ui(ui: &mut Ui, link: &mut Link) -> bool {
    optional_name(ui, "Name of the link", &mut link.name);
    ui.menu_button(link.kind.word(), |ui| {
        let mut kind = link.kind;
        if widgets::choice(ui, &mut kind, LinkKind::ALL.iter().map(|&kind| (kind, kind))) {
            *link = link.with_kind(kind);
        }
    });
    let name = format!("Price of {}", link.label());
    link.price.iter_mut().for_each(|price| _ = widgets::money(ui, &name, price));
    !widgets::remove_button(ui, &link.label())
}

fn link_row_ui(ui: &mut Ui, desk: &mut Desk, index: usize) -> bool {
    let Some(mut link) = desk.state.draft.links.get(index).cloned() else { return false };
    let is_kept = ui.push_id(("link", index), |ui| ui.horizontal(|ui| link_ui(ui, &mut link)).inner).inner;
    if !is_kept || link != desk.state.draft.links[index] {
        desk.change_draft(move |draft| _ = draft.links.splice(index..=index, is_kept.then_some(link)));
    }
    is_kept
}

/// The city or link that was clicked on the map.
pub(super) fn selection_ui(ui: &mut Ui, desk: &mut Desk, editor: &mut Editor) {
    let is_kept = match editor.selection {
        None => return,
        Some(Selection::Link(index)) => link_row_ui(ui, desk, index),
        Some(Selection::City(index)) => city_ui(ui, desk, index, std::mem::take(&mut editor.is_new)),
    };
    editor.selection.take_if(|_| !is_kept);
    ui.separator();
}

fn city_ui(ui: &mut Ui, desk: &mut Desk, index: usize, is_new: bool) -> bool {
    let Some(mut city) = desk.state.draft.cities.get(index).cloned() else { return false };
    let head = |ui: &mut Ui| {
        let field = widgets::text(ui, "Name of the city", &mut city.name, 170.0);
        if is_new {
            widgets::focus_and_select(&field);
        }
        widgets::choice(ui, &mut city.size, CitySize::ALL.iter().map(|&size| (size, size)));
        !widgets::remove_button(ui, "the city")
    };
    let is_kept = ui.horizontal(head).inner;
    city.loads = widgets::name_list(ui, "Loads, with commas between", &city.loads, f32::INFINITY).unwrap_or(city.loads);
    if !is_kept {
        desk.change_draft(move |draft| _ = draft.cities.remove(index));
    } else if city != desk.state.draft.cities[index] {
        desk.change(move |state| {
            state.rename_city(index, &city.name);
            std::sync::Arc::make_mut(&mut state.draft).cities[index] = city;
        });
    }
    is_kept
}

impl Forms {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let draft = desk.state.draft.clone();
        let mut name = draft.name.clone();
        if widgets::text(ui, "Name of the board", &mut name, f32::INFINITY).changed() {
            desk.change_draft(|draft| draft.name = name);
        }
        CollapsingHeader::new("Prices and terrains").default_open(true).show(ui, |ui| self.prices_ui(ui, desk));
        ui.collapsing("Rules", |ui| rules_ui(ui, desk));
        ui.collapsing("Grow or crop the map", |ui| self.margins_ui(ui, desk));
        ui.collapsing("Waters", |ui| waters_ui(ui, desk));
        ui.collapsing("Links", |ui| {
            (0..draft.links.len().min(list::MAX_ENTRIES)).for_each(|index| _ = link_row_ui(ui, desk, index))
        });
        ui.collapsing("Cards", |ui| self.deck_ui(ui, desk));
        if draft.photo.is_some() && ui.button("Forget the photo").clicked() {
            desk.change_draft(|draft| draft.photo = None);
        }
    }

    fn prices_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        egui::Grid::new("board prices").striped(true).show(ui, |ui| {
            for (index, (name, mut price)) in
                desk.state.draft.prices.clone().into_iter().enumerate().take(list::MAX_ENTRIES)
            {
                ui.label(&name);
                if widgets::money(ui, &format!("Board price of {name}"), &mut price).changed() {
                    desk.change_draft(move |draft| draft.prices[index] = price);
                }
                if widgets::remove_button(ui, &name) {
                    desk.try_edit(move |draft| draft.remove_price(&name));
                }
                if index % 2 == 1 {
                    ui.end_row();
                }
            }
        });
        ui.horizontal(|ui| {
            widgets::text(ui, "A new name", &mut self.new_price, 120.0);
            if ui.button("Add terrain").clicked() {
                let name = std::mem::take(&mut self.new_price);
                desk.try_edit(move |draft| draft.add_terrain(&name, Money(2)));
            }
            if ui.button("Add water or size").clicked() {
                let name = std::mem::take(&mut self.new_price);
                desk.try_edit(move |draft| draft.add_price(&name, Money(2)));
            }
        });
    }

    fn margins_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        hint(
            ui,
            "Mileposts of sea to add on each side; a negative number crops. Coordinates shift if the left or top changes, so do this before games are played.",
        );
        ui.horizontal_wrapped(|ui| {
            for (margin, side) in self.margins.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
                ui.label(side);
                widgets::number(ui, side, margin, -5000..=5000);
            }
        });
        if ui.add_enabled(self.margins != [0; 4], egui::Button::new("Resize")).clicked() {
            let ([left, top, right, bottom], (across, down)) = (self.margins, desk.state.draft.grid.stride());
            let margins =
                Margins { left: left * across, top: top * down, right: right * across, bottom: bottom * down };
            desk.try_change(move |state| state.resize(margins));
        }
    }

    fn deck_ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let draft = desk.state.draft.clone();
        let mut number = self.card.clamp(1, draft.cards.len().max(1));
        ui.horizontal(|ui| {
            if !draft.cards.is_empty() {
                ui.label("Card");
                widgets::number(ui, "Card number", &mut number, 1..=draft.cards.len());
                ui.weak(format!("of {}", draft.cards.len()));
            }
            if ui.button("New card").clicked() {
                number = draft.cards.len() + 1;
                desk.change_draft(|draft| draft.cards.push(vec![cards::blank_demand(); 3]));
            }
            if number <= draft.cards.len() && widgets::remove_button(ui, "the card") {
                desk.change_draft(move |draft| _ = draft.cards.remove(number - 1));
            }
        });
        self.card = number;
        if let Some(mut card) = draft.cards.get(number - 1).cloned() {
            ui.push_id(number, |ui| cards::card_ui(ui, &mut card, &draft));
            if card != draft.cards[number - 1] {
                desk.change_draft(move |draft| draft.cards[number - 1] = card);
            }
        }
    }
}

fn rules_ui(ui: &mut Ui, desk: &mut Desk) {
    let mut rules = desk.state.draft.rules;
    hint(ui, "A rule that is not ticked does not apply.");
    for (name, amount, usual) in [
        ("Most to spend in a turn", &mut rules.turn_budget, 20),
        ("Fee for a turn on a rival's track", &mut rules.track_fee, 4),
    ] {
        ui.horizontal(|ui| widgets::optional(ui, name, amount, Money(usual), widgets::money));
    }
    let counts = [
        ("Sections a turn out of major cities", &mut rules.major_city_starts, 2),
        ("Sections a player may have at a city", &mut rules.city_sections, 3),
        ("Players at a small city", &mut rules.players_allowed.small, 2),
        ("Players at a medium city", &mut rules.players_allowed.medium, 3),
        ("Players on a ferry", &mut rules.players_allowed.ferry, 2),
        ("Major cities to win", &mut rules.majors_to_win, 7),
        ("Mileposts a train runs in a turn", &mut rules.train_speed, 9),
    ];
    for (name, count, usual) in counts {
        ui.horizontal(|ui| {
            widgets::optional(ui, name, count, usual, |ui, name, count| widgets::number(ui, name, count, 1..=2000))
        });
    }
    if rules != desk.state.draft.rules {
        desk.change_draft(move |draft| draft.rules = rules);
    }
}

fn waters_ui(ui: &mut Ui, desk: &mut Desk) {
    let draft = desk.state.draft.clone();
    for (index, water) in draft.waters.iter().enumerate().take(list::MAX_ENTRIES) {
        let (mut name, mut kind) = (water.name.clone(), water.kind.clone());
        let row = |ui: &mut Ui| {
            optional_name(ui, "Name of the river or lake", &mut name);
            ui.menu_button(&water.kind, |ui| {
                widgets::choice(ui, &mut kind, draft.water_kinds().into_iter().map(|kind| (kind.clone(), kind)))
            });
            ui.weak(crate::words::count(water.edges.len(), "edge"));
            widgets::remove_button(ui, &water.label())
        };
        if ui.push_id(("water", index), |ui| ui.horizontal(row).inner).inner {
            desk.change_draft(move |draft| _ = draft.waters.remove(index));
        } else if name != water.name || kind != water.kind {
            desk.change_draft(move |draft| (draft.waters[index].name, draft.waters[index].kind) = (name, kind));
        }
    }
}
