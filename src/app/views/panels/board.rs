//! The forms for what is not drawn on the map: prices, rules, the map's size, cities, links and waters.

use egui::{CollapsingHeader, Ui};

use super::list;
use crate::app::model::{BoardEdit, Navigation, ReviewStep};
use crate::app::views::context::ViewContext;
use crate::app::views::link_form;
use crate::app::views::tools::{Editor, Selection};
use crate::app::views::widgets::{self, hint};
use crate::board::CitySize;
use crate::board::Rules;
use crate::edit::Margins;
use crate::money::Money;

#[derive(Default)]
pub struct Forms {
    new_price: String,
    /// In mileposts: left, top, right and bottom.
    margins: [i32; 4],
}

fn link_ui(ui: &mut Ui, cx: &mut ViewContext, index: usize) -> bool {
    let Some(old) = cx.state.draft.links.get(index) else { return false };
    let mut link = old.clone();
    let is_kept = ui.push_id(("link", index), |ui| link_form::ui(ui, &mut link)).inner;
    if !is_kept {
        cx.act(BoardEdit::RemoveLink(index));
    } else if link != *old {
        cx.act(BoardEdit::SetLink(index, link));
    }
    is_kept
}

/// The city or link that was clicked on the map.
pub fn selection_ui(ui: &mut Ui, cx: &mut ViewContext, editor: &mut Editor) {
    let is_kept = match editor.selection {
        None => return,
        Some(Selection::Link(index)) => link_ui(ui, cx, index),
        Some(Selection::City(index)) => city_ui(ui, cx, index, std::mem::take(&mut editor.is_new)) != CityForm::Removed,
    };
    editor.selection.take_if(|_| !is_kept);
    ui.separator();
}

#[derive(Clone, Copy, PartialEq)]
pub enum CityForm {
    Open,
    /// Enter was pressed in its last field.
    Entered,
    Removed,
}

pub fn city_ui(ui: &mut Ui, cx: &mut ViewContext, index: usize, is_new: bool) -> CityForm {
    let Some(mut city) = cx.state.draft.cities.get(index).cloned() else { return CityForm::Removed };
    let head = |ui: &mut Ui| {
        let field = widgets::text(ui, "Name of the city", &mut city.name, 170.0);
        widgets::choice(ui, &mut city.size, CitySize::ALL.iter().map(|&size| (size, size)));
        (field, widgets::remove_button(ui, "the city"))
    };
    let (name, is_removed) = ui.horizontal(head).inner;
    let loads = widgets::name_list(ui, "Loads, with commas between", &mut city.loads, f32::INFINITY);
    let is_entered = widgets::was_entered(ui, &loads);
    if is_new {
        widgets::focus_and_select(&name);
    } else if widgets::was_entered(ui, &name) {
        widgets::focus_and_select(&loads);
    }
    if is_removed {
        cx.act(BoardEdit::RemoveCity(index));
        return CityForm::Removed;
    }
    if city != cx.state.draft.cities[index] {
        cx.act(BoardEdit::SetCity(index, city));
    }
    if is_entered { CityForm::Entered } else { CityForm::Open }
}

impl Forms {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let draft = &cx.state.draft;
        let mut name = draft.name.clone();
        if widgets::text(ui, "Name of the board", &mut name, f32::INFINITY).changed() {
            cx.act(BoardEdit::Rename(name));
        }
        ui.horizontal(|ui| {
            if ui.add_enabled(!draft.cities.is_empty(), egui::Button::new("Walk the cities")).clicked() {
                cx.act(Navigation::StartReview(ReviewStep::of_cities(draft)));
            }
            if ui.add_enabled(!draft.waters.is_empty(), egui::Button::new("Walk the waters")).clicked() {
                cx.act(Navigation::StartReview(ReviewStep::of_waters(draft)));
            }
        });
        CollapsingHeader::new("Prices and terrains").default_open(true).show(ui, |ui| self.prices_ui(ui, cx));
        ui.collapsing("Rules", |ui| rules_ui(ui, cx));
        ui.collapsing("Grow or crop the map", |ui| self.margins_ui(ui, cx));
        ui.collapsing("Waters", |ui| waters_ui(ui, cx));
        ui.collapsing("Links", |ui| {
            (0..draft.links.len().min(list::MAX_ENTRIES)).for_each(|index| _ = link_ui(ui, cx, index))
        });
        if draft.photo.is_some() && ui.button("Forget the photo").clicked() {
            cx.act(BoardEdit::ForgetPhoto);
        }
    }

    fn prices_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        egui::Grid::new("board prices").striped(true).show(ui, |ui| {
            for (index, (name, mut price)) in
                cx.state.draft.prices.clone().into_iter().enumerate().take(list::MAX_ENTRIES)
            {
                ui.label(&name);
                if widgets::money(ui, &format!("Board price of {name}"), &mut price).changed() {
                    cx.act(BoardEdit::SetPrice(name.clone(), price));
                }
                if widgets::remove_button(ui, &name) {
                    cx.act(BoardEdit::RemovePrice(name));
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
                cx.act(BoardEdit::AddTerrain(name));
            }
            if ui.button("Add water or size").clicked() {
                let name = std::mem::take(&mut self.new_price);
                cx.act(BoardEdit::AddPrice(name));
            }
        });
    }

    fn margins_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        hint(
            ui,
            "Mileposts of sea to add on each side; a negative number crops. Coordinates shift if the left or top changes, and saved games follow them.",
        );
        ui.horizontal_wrapped(|ui| {
            for (margin, side) in self.margins.iter_mut().zip(["Left", "Top", "Right", "Bottom"]) {
                ui.label(side);
                widgets::number(ui, &format!("Mileposts at the {}", side.to_lowercase()), margin, -5000..=5000);
            }
        });
        if ui.add_enabled(self.margins != [0; 4], egui::Button::new("Resize")).clicked() {
            let ([left, top, right, bottom], (across, down)) = (self.margins, cx.state.draft.grid.stride());
            let margins =
                Margins { left: left * across, top: top * down, right: right * across, bottom: bottom * down };
            cx.act(BoardEdit::Resize(margins));
            self.margins = [0; 4];
        }
    }
}

fn rules_ui(ui: &mut Ui, cx: &mut ViewContext) {
    let mut rules = cx.state.draft.rules.clone();
    let count_ui = |ui: &mut Ui, name: &str, count: &mut Option<u32>, usual: u32, least: u32| {
        let edit = |ui: &mut Ui, name: &str, count: &mut u32| widgets::number(ui, name, count, least..=2000);
        ui.horizontal(|ui| widgets::optional(ui, name, count, usual, edit));
    };
    let money_ui = |ui: &mut Ui, name: &str, amount: &mut Option<Money>, usual: Money| {
        ui.horizontal(|ui| widgets::optional(ui, name, amount, usual, widgets::money));
    };
    hint(ui, "A limit that is not ticked does not apply.");
    money_ui(ui, "Most to spend in a turn", &mut rules.turn_budget, Money(20));
    count_ui(ui, "Sections a turn out of major cities", &mut rules.major_city_starts, 2, 1);
    count_ui(ui, "Sections a player may have at a city", &mut rules.city_sections, 3, 1);
    count_ui(ui, "Players at a small city", &mut rules.players_allowed.small, 2, 1);
    count_ui(ui, "Players at a medium city", &mut rules.players_allowed.medium, 3, 1);
    count_ui(ui, "Players on a ferry", &mut rules.players_allowed.ferry, 2, 1);
    count_ui(ui, "Major cities to win", &mut rules.majors_to_win, 7, 1);

    hint(ui, "One of these that is not ticked is as in the series.");
    let series = Rules::default();
    money_ui(ui, "Cash at the start", &mut rules.start_cash, series.start_cash());
    money_ui(ui, "Cash to win", &mut rules.cash_to_win, series.cash_to_win());
    money_ui(ui, "Fee for a turn on a rival's track", &mut rules.track_fee, series.track_fee());
    money_ui(ui, "Price of a better train", &mut rules.upgrade_price, series.upgrade_price());
    count_ui(ui, "Turns for building only", &mut rules.opening_turns, series.opening_turns(), 0);
    count_ui(ui, "Mileposts a train runs in a turn", &mut rules.train_speed, series.first_train().speed, 1);
    let mut is_landing_free = !rules.ferry_landing_counts();
    if ui.checkbox(&mut is_landing_free, "A ferry's far port takes no movement").changed() {
        rules.ferry_landing_counts = is_landing_free.then_some(false);
    }
    if rules != cx.state.draft.rules {
        cx.act(BoardEdit::SetRules(rules));
    }
}

fn waters_ui(ui: &mut Ui, cx: &mut ViewContext) {
    let draft = &cx.state.draft;
    for (index, water) in draft.waters.iter().enumerate().take(list::MAX_ENTRIES) {
        let (mut name, mut kind) = (water.name.clone(), water.kind.clone());
        let row = |ui: &mut Ui| {
            widgets::optional_text(ui, "Name of the river or lake", &mut name, 200.0);
            ui.menu_button(&water.kind, |ui| {
                widgets::choice(ui, &mut kind, draft.water_kinds().into_iter().map(|kind| (kind.clone(), kind)))
            });
            ui.weak(crate::words::count(water.edges.len(), "edge"));
            widgets::remove_button(ui, &water.label())
        };
        if ui.push_id(("water", index), |ui| ui.horizontal(row).inner).inner {
            cx.act(BoardEdit::RemoveWater(index));
        } else if name != water.name || kind != water.kind {
            cx.act(BoardEdit::DescribeWater { water: index, name, kind });
        }
    }
}
