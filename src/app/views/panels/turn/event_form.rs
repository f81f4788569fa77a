//! Entering an event card.

use std::sync::Arc;

use egui::Ui;
use itertools::Itertools;

use crate::app::action::Action;
use crate::app::model::{GameEdit, TurnEdit};
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets::{self, hint};
use crate::board::{Board, Water};
use crate::drawing::{Overlay, Zone};
use crate::game::{Area, AreaOrigin, Event, EventKind, MAX_REACH};
use crate::money::Money;
use crate::words;

#[derive(Clone, Copy, PartialEq)]
enum Card {
    Lasting(EventKind),
    Derailment,
    Tax,
    Bonus,
}

pub struct EventForm {
    card: Card,
    /// All that a lasting event may need, whatever its kind.
    event: Event,
    area: Area,
    /// The load that a derailment would cost.
    load: Option<String>,
    amount: Money,
    /// The last event that was shown on the map, and where it lies.
    preview: Option<(Event, Result<Arc<Zone>, String>)>,
}

impl Default for EventForm {
    fn default() -> Self {
        Self {
            card: Card::Lasting(EventKind::Flood),
            event: Event::flood(""),
            area: Area { within: 3, of: AreaOrigin::City(String::new()) },
            load: None,
            amount: Money(10),
            preview: None,
        }
    }
}

impl EventForm {
    /// Returns whether it stays open.
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, board: &Board, lit: &mut Lit) -> bool {
        widgets::boxed(ui, ui.visuals().faint_bg_color, |ui| {
            self.kind_ui(ui);
            self.details_ui(ui, cx, board);
            let is_ready = matches!(self.card, Card::Tax | Card::Bonus) || self.preview_ui(ui, board, lit);
            let buttons = |ui: &mut Ui| {
                let is_applied = ui.add_enabled(is_ready, widgets::primary("Apply the event", cx)).clicked();
                if is_applied {
                    self.apply(cx);
                }
                !ui.button("Cancel").clicked() && !is_applied
            };
            ui.horizontal(buttons).inner
        })
    }

    fn kind_ui(&mut self, ui: &mut Ui) {
        let lasting = EventKind::ALL.iter().map(|&kind| (Card::Lasting(kind), words::capitalized(kind.word())));
        let at_once = [(Card::Derailment, "Derailment"), (Card::Tax, "Tax"), (Card::Bonus, "Bonus")];
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 6.0;
            widgets::choice(ui, &mut self.card, lasting.chain(at_once.map(|(card, name)| (card, name.into()))));
        });
    }

    fn details_ui(&mut self, ui: &mut Ui, cx: &ViewContext, board: &Board) {
        if !matches!(self.card, Card::Lasting(EventKind::Flood) | Card::Tax | Card::Bonus) {
            area_ui(ui, &mut self.area, board);
        }
        ui.horizontal_wrapped(|ui| match self.card {
            Card::Lasting(EventKind::Flood) => river_ui(ui, self.event.river.get_or_insert_default(), board),
            Card::Lasting(EventKind::Strike) => _ = ui.checkbox(&mut self.event.outside, "Everywhere but in that area"),
            Card::Lasting(_) => {
                ui.checkbox(&mut self.event.stops_building, "No building");
                ui.checkbox(&mut self.event.closes_mountains, "Mountains closed");
                ui.checkbox(&mut self.event.closes_ferries, "Ferries closed");
            }
            Card::Derailment => {
                let aboard = &cx.state.player().aboard;
                self.load = self.load.take().filter(|load| aboard.contains(load)).or(aboard.first().cloned());
                ui.weak(if aboard.is_empty() { "You have no load to lose." } else { "The load to lose:" });
                widgets::choice(ui, &mut self.load, aboard.iter().map(|load| (Some(load.clone()), load)));
            }
            Card::Tax | Card::Bonus => {
                ui.weak(if self.card == Card::Tax { "You pay" } else { "You get" });
                widgets::money(ui, "Amount", &mut self.amount);
            }
        });
    }

    /// The event as it is entered, with only the fields of its kind. A derailment shows as a strike does.
    fn entered(&self) -> Event {
        let in_area = |kind| Event::in_area(kind, self.area.clone());
        let Event { stops_building, closes_mountains, closes_ferries, outside, .. } = self.event;
        match self.card {
            Card::Lasting(EventKind::Flood) => Event::flood(self.event.river.clone().unwrap_or_default()),
            Card::Lasting(EventKind::Strike) => Event { outside, ..in_area(EventKind::Strike) },
            Card::Lasting(weather) => Event { stops_building, closes_mountains, closes_ferries, ..in_area(weather) },
            Card::Derailment | Card::Tax | Card::Bonus => in_area(EventKind::Strike),
        }
    }

    /// Shows on the map where the event would lie. Returns whether that is known.
    fn preview_ui(&mut self, ui: &mut Ui, board: &Board, lit: &mut Lit) -> bool {
        let mut event = self.entered();
        let mut names = event.area.iter_mut().flat_map(|area| area.of.cities_mut()).chain(&mut event.river);
        if names.any(|name| name.trim().is_empty()) {
            return false;
        }
        self.preview.take_if(|(shown, _)| *shown != event);
        let (_, zone) = self.preview.get_or_insert_with(|| {
            let zone = event.extent(board).map(|extent| Zone::new(board, &event, &extent).unlabelled().into());
            (event, zone.map_err(words::sentence))
        });
        match zone {
            Ok(zone) => lit.marks.push(Overlay { zones: vec![zone.clone()], ..Overlay::default() }),
            Err(cause) => hint(ui, cause.as_str()),
        }
        zone.is_ok()
    }

    fn apply(&self, cx: &mut ViewContext) {
        match (self.card, cx.state.player().cash) {
            (Card::Lasting(_), _) => cx.play(TurnEdit::BeginEvent(self.entered())),
            (Card::Derailment, _) => cx.play(TurnEdit::Derail(self.area.clone(), self.load.clone())),
            (Card::Tax, Some(cash)) => cx.act(GameEdit::SetCash(cash.saturating_sub(self.amount))),
            (Card::Bonus, Some(cash)) => cx.act(GameEdit::SetCash(cash + self.amount)),
            (_, None) => cx.act(Action::refuse("type your cash first")),
        }
    }
}

fn river_ui(ui: &mut Ui, river: &mut String, board: &Board) {
    let rivers = board.waters().iter().filter(|water| water.is_river()).filter_map(Water::given_name);
    let rivers = rivers.unique().collect_vec();
    if rivers.is_empty() {
        return hint(ui, "This board's rivers have no names. Name them in Design mode, or erase the bridges yourself.");
    }
    let label = if river.is_empty() { "Choose the river" } else { river.as_str() }.to_owned();
    ui.menu_button(label, |ui| widgets::pick(ui, rivers).into_iter().for_each(|picked| *river = picked));
}

fn area_ui(ui: &mut Ui, area: &mut Area, board: &Board) {
    ui.horizontal_wrapped(|ui| {
        ui.weak("Within");
        widgets::number(ui, "Mileposts", &mut area.within, 0..=MAX_REACH);
        ui.weak("of");
        let origins = [
            (AreaOrigin::City(String::new()), "a city"),
            (AreaOrigin::Coast, "any coast"),
            (AreaOrigin::CoastBetween(Default::default()), "part of a coast"),
        ];
        for (origin, label) in origins {
            let is_chosen = std::mem::discriminant(&origin) == std::mem::discriminant(&area.of);
            if ui.selectable_label(is_chosen, label).clicked() && !is_chosen {
                area.of = origin;
            }
        }
    });
    ui.horizontal(|ui| {
        for (city, name) in area.of.cities_mut().iter_mut().zip(["City", "City at its other end"]) {
            widgets::type_ahead(ui, name, city, 150.0, || {
                board.cities().iter().map(|city| city.name.clone()).collect()
            });
        }
    });
}
