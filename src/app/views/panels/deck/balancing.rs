//! The controls that generate a deck and make its payoffs fair.

use egui::{Button, Ui};

use crate::app::action::Action;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;
use crate::audit::Rate;
use crate::balance::{Chosen, Recipe};
use crate::deck::MAX_CARD_NUMBER;

#[derive(Default)]
pub struct Balancing {
    recipe: Recipe,
}

impl Balancing {
    /// `card` is the number of the card that the cursor is on.
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, card: usize) {
        let (board, cards) = (cx.derived.setup.board(), cx.state.draft.cards.len());
        ui.horizontal_wrapped(|ui| {
            let generate = ui.add_enabled(board.is_some(), Button::new("Generate"));
            let generate = generate.on_hover_text("A new deck in place of this one. Undo brings it back.");
            if let Some(board) = board.filter(|_| generate.clicked()) {
                cx.act(Action::GenerateDeck(board.clone(), self.recipe));
                self.recipe.seed += 1;
            }
            widgets::number(ui, "Cards to generate", &mut self.recipe.cards, 1..=MAX_CARD_NUMBER);
            ui.label("cards paying");
            let mut per_cent = self.recipe.rate.per_cent();
            widgets::number(ui, "Payoffs in per cent of cost", &mut per_cent, 1..=Rate::MOST_PER_CENT);
            self.recipe.rate = Rate::of_per_cent(per_cent);
            ui.label("% of cost");
            let Some(board) = board.filter(|_| cards > 0) else { return };
            ui.menu_button("Make fair", |ui| {
                let mut offer = |label: &str, chosen, rate| {
                    if ui.button(label).clicked() {
                        cx.act(Action::MakeFair(board.clone(), chosen, rate));
                    }
                };
                offer("The outliers", Chosen::Outliers, None);
                if card <= cards {
                    offer(&format!("Card {card}"), Chosen::Cards(Vec::from_iter(Some(card..=card))), None);
                }
                offer("All, at the deck's own rate", Chosen::All, None);
                offer(&format!("All, at {per_cent}% of cost"), Chosen::All, Some(self.recipe.rate));
            });
        });
    }
}
