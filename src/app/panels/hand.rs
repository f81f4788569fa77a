//! The player's demand cards, and what is worth building for them.

use egui::Ui;

use super::list::{self, Entry};
use super::{cards, receipt};
use crate::app::action::Desk;
use crate::app::results::Results;
use crate::app::widgets::{self, hint};
use crate::board::Card;
use crate::game::MAX_CARDS;
use crate::names;
use crate::plan::Question;
use crate::report::Topic;

const MAX_OFFERS: usize = 6;

#[derive(Default)]
pub(super) struct Hand {
    search: String,
    /// The card that is open for typing.
    open: Option<usize>,
    lists_each_demand: bool,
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
        results.studies.study_ui(ui);
        let Some(Ok(study)) = results.studies.study.latest() else { return };
        let topic = if self.lists_each_demand { Topic::Demands } else { Topic::Combinations };
        ui.horizontal(|ui| {
            widgets::choice(ui, &mut self.lists_each_demand, [(false, "Best combinations"), (true, "Each demand")]);
            widgets::at_right(ui, |ui| widgets::export_menu(ui, desk, &study.report, Some(topic)));
        });
        let choices = if self.lists_each_demand { &study.demands } else { &study.combinations };
        for choice in choices.iter().take(list::MAX_ENTRIES) {
            let is_selected = !choice.stops.is_empty() && choice.stops == desk.state.question.stops;
            let entry = Entry {
                title: choice.title.clone(),
                figure: choice.net.clone(),
                detail: choice.detail.clone(),
                color: choice.is_over_cash.then_some(ui.visuals().error_fg_color),
                is_selected,
            };
            if entry.ui(ui).clicked() {
                let question = Question::joining(choice.stops.clone());
                desk.change(|state| state.question = question);
            }
            if let Some(shown) = results.shown().filter(|_| is_selected) {
                receipt::build_ui(ui, desk, results, &shown.plan);
            }
        }
        list::rest_ui(ui, choices.len());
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
