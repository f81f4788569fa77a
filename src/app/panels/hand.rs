//! The player's demand cards, and what is worth building for them.

use egui::Ui;
use itertools::Itertools;

use super::list::{self, Entry};
use super::{cards, receipt};
use crate::app::action::Desk;
use crate::app::results::Results;
use crate::app::widgets::{self, hint};
use crate::board::Card;
use crate::game::MAX_CARDS;
use crate::names;
use crate::plan::Question;
use crate::table::{Cell, Highlight, Table};
use crate::words;

const MAX_OFFERS: usize = 6;

#[derive(Default)]
pub(super) struct Hand {
    search: String,
    /// The card that is open for typing.
    open: Option<usize>,
    table: usize,
}

impl Hand {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, results: &mut Results) {
        let mut hand = desk.state.player().hand.clone();
        self.cards_ui(ui, desk, &mut hand);
        if hand != desk.state.player().hand {
            desk.change(|state| state.player_mut().hand = hand);
        }
        if let Some(aboard) =
            widgets::name_list(ui, "Loads aboard, with commas between", &desk.state.player().aboard, f32::INFINITY)
        {
            desk.change(|state| state.player_mut().aboard = aboard);
        }
        ui.separator();
        if desk.state.player().hand.iter().all(Vec::is_empty) {
            return hint(ui, "Enter your cards to see what each demand, and each combination of them, would gain.");
        }
        if let Some(cause) = results.obstacle() {
            return widgets::warning(ui, cause);
        }
        let Some(report) = results.studies.study_ui(ui).map(|study| study.report.clone()) else { return };
        ui.horizontal(|ui| {
            widgets::choice(ui, &mut self.table, [(0, "Best combinations"), (1, "Each demand")]);
            widgets::at_right(ui, |ui| {
                widgets::export_menu(ui, desk, &report, Some(&report.tables[1 - self.table].title))
            });
        });
        let table = &report.tables[1 - self.table];
        let stops = desk.state.question.stops.iter().map(ToString::to_string).collect_vec();
        for (row, spot) in table.highlights.iter().enumerate().take(list::MAX_ENTRIES) {
            let Highlight::Network(wanted) = spot else { continue };
            let is_selected = *wanted == stops && !stops.is_empty();
            if (Entry { is_selected, ..entry(ui, table, row) }).ui(ui).clicked()
                && let Some(question) = results.board().and_then(|board| Question::between(wanted, board).ok())
            {
                desk.change(|state| state.question = question);
            }
            if let Some(shown) = results.shown().filter(|_| is_selected) {
                receipt::build_ui(ui, desk, results, &shown.plan);
            }
        }
        list::rest_ui(ui, table.rows.len());
    }

    fn cards_ui(&mut self, ui: &mut Ui, desk: &Desk, hand: &mut Vec<Card>) {
        let (draft, mut index) = (&desk.state.draft, 0);
        hand.retain_mut(|card| {
            index += 1;
            let head = |ui: &mut Ui| {
                let is_kept = !widgets::remove_button(ui, &format!("card {index}"));
                let text = egui::RichText::new(format!("{index}.  {}", cards::describe(card))).size(13.0);
                if ui
                    .add(egui::Button::selectable(self.open == Some(index), text).truncate())
                    .on_hover_text("Click to change it")
                    .clicked()
                {
                    self.open = Some(index).filter(|_| self.open != Some(index));
                }
                is_kept
            };
            let is_kept = ui.horizontal(head).inner;
            if self.open == Some(index) {
                ui.push_id(index, |ui| cards::card_ui(ui, card, draft));
            }
            is_kept
        });
        if hand.len() >= MAX_CARDS {
            return;
        }
        let field = ui.horizontal(|ui| {
            widgets::at_right(ui, |ui| {
                if ui.button("Type a card").clicked() {
                    hand.push(vec![cards::blank_demand(); 3]);
                    self.open = Some(hand.len());
                }
                (!draft.cards.is_empty()).then(|| {
                    widgets::text(ui, "Find a card by number, load or city", &mut self.search, ui.available_width())
                })
            })
        });
        let words = names::fold(&self.search);
        let matches = |&(number, card): &(usize, &Card)| {
            let text = names::fold(&cards::describe(card));
            words == number.to_string()
                || words.parse::<usize>().is_err() && words.split(' ').all(|word| text.contains(word))
        };
        let offers = (1..)
            .zip(&draft.cards)
            .take(if words.is_empty() { 0 } else { usize::MAX })
            .filter(matches)
            .take(MAX_OFFERS);
        for (place, (number, card)) in offers.enumerate() {
            let is_entered = place == 0 && field.inner.as_ref().is_some_and(|field| widgets::was_entered(ui, field));
            if (Entry { title: cards::describe(card), figure: format!("#{number}"), ..Entry::default() })
                .ui(ui)
                .clicked()
                || is_entered
            {
                hand.push(card.iter().take(crate::game::MAX_DEMANDS).cloned().collect());
                self.search.clear();
                field.inner.iter().for_each(egui::Response::request_focus);
            }
        }
    }
}

/// A row of either table of advice, in words.
fn entry(ui: &Ui, table: &Table, row: usize) -> Entry {
    let cell = |title: &str| {
        table
            .columns
            .iter()
            .position(|column| column == title)
            .map(|column| &table.rows[row][column])
            .filter(|cell| **cell != Cell::Empty)
    };
    let turns = |title: &str| cell(title).and_then(Cell::number).map(|turns| words::count(turns as usize, "turn"));
    let parts = [
        cell("Pays").map(|pays| format!("Pays {pays}")),
        cell("Track").map(|track| {
            format!("track {track}{}", turns("Build turns").map(|turns| format!(" in {turns}")).unwrap_or_default())
        }),
        cell("Supplier").map(|supplier| {
            if cell("Mileposts").is_some() { format!("from {supplier}") } else { supplier.to_string() }
        }),
        cell("Mileposts")
            .zip(turns("Train turns"))
            .map(|(mileposts, turns)| format!("a run of {mileposts} mileposts, {turns}")),
        cell("Start from").map(|city| format!("start at {city}")),
        cell("Note").map(Cell::to_string),
    ];
    let is_over_cash = cell("Note").is_some_and(|note| note.to_string().contains(crate::advice::OVER_CASH));
    Entry {
        title: table.rows[row][1].to_string(),
        figure: cell("Net").and_then(Cell::number).map(|net| format!("net {net:+}")).unwrap_or_default(),
        detail: parts.into_iter().flatten().join(" · "),
        color: is_over_cash.then_some(ui.visuals().error_fg_color),
        is_selected: false,
    }
}
