//! The player's demand cards, and what to do about them.

use egui::Ui;

use super::advice::AdvicePage;
use super::cards;
use super::list::Entry;
use super::train::TrainForm;
use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets::{self, hint};
use crate::board::Card;
use crate::game::MAX_CARDS;
use crate::names;

const MAX_OFFERS: usize = 6;

#[derive(Default)]
pub struct Hand {
    search: String,
    /// The card that is open for typing.
    open: Option<usize>,
    train: TrainForm,
    advice: AdvicePage,
}

impl Hand {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
        let mut hand = cx.state.player().hand.clone();
        self.cards_ui(ui, cx, &mut hand);
        if hand != cx.state.player().hand {
            cx.act(GameEdit::SetHand(hand));
        }
        self.train.ui(ui, cx);
        if let Some(aboard) =
            widgets::name_list(ui, "Loads aboard, with commas between", &cx.state.player().aboard, f32::INFINITY)
        {
            cx.act(GameEdit::SetAboard(aboard));
        }
        ui.separator();
        if cx.state.player().hand.iter().all(Vec::is_empty) {
            return hint(ui, "Enter your cards to see what to run, carry and build.");
        }
        self.advice.ui(ui, cx, lit);
    }

    fn cards_ui(&mut self, ui: &mut Ui, cx: &ViewContext, hand: &mut Vec<Card>) {
        let (draft, mut index) = (&cx.state.draft, 0);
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
