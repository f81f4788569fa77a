//! The player's demand cards side by side, and the search for a new one.

use egui::{Label, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo};

use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::panels::cards;
use crate::app::views::panels::list::Entry;
use crate::app::views::widgets::{self, hint};
use crate::board::{Board, Card, Demand};
use crate::drawing::Ink;
use crate::game::{HAND_SIZE, MAX_CARDS, MAX_DEMANDS};
use crate::{names, words};

const MAX_OFFERS: usize = 6;
/// A card this wide has each demand on one line.
const WIDE_CARD: f32 = 180.0;

/// Of a card's contents. An empty place is as tall, so that nothing below it moves.
fn card_height(ui: &Ui) -> f32 {
    if ui.available_width() < WIDE_CARD { 112.0 } else { 72.0 }
}

#[derive(Default)]
pub struct Hand {
    search: String,
    /// The index of the card that is open for typing.
    open: Option<usize>,
    /// How many cards there were in the last frame.
    last_count: Option<usize>,
    /// A place is showing for one card more than is usual.
    has_extra_place: bool,
    /// The search is to take the cursor in the next frame.
    wants_cursor: bool,
}

impl Hand {
    /// Puts the cursor back in the search, if a card is missing.
    pub fn take_cursor(&mut self) {
        self.wants_cursor = true;
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        let held = &cx.state.player().hand;
        let mut hand = held.clone();
        let has_changed = self.last_count.replace(held.len()).is_some_and(|last| last != held.len());
        self.has_extra_place &= !has_changed;
        let places = held.len().max(HAND_SIZE + usize::from(self.has_extra_place));
        let (mut is_entered, takes_cursor) = (false, std::mem::take(&mut self.wants_cursor) || has_changed);
        ui.columns(places, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                if let Some(card) = held.get(index) {
                    self.card_ui(ui, cx, index, card, &mut hand);
                } else {
                    widgets::boxed(ui, ui.visuals().faint_bg_color, |ui| {
                        ui.set_min_height(card_height(ui));
                        if index == held.len() {
                            is_entered = self.search_ui(ui, cx, &mut hand, takes_cursor);
                        }
                    });
                }
            }
        });
        if held.len() < places {
            self.offers_ui(ui, cx, &mut hand, is_entered);
        }
        self.editor_ui(ui, cx, &mut hand);
        if let Some(board) = cx.derived.setup.board().filter(|_| self.open.is_none()) {
            held.iter().flatten().filter_map(|demand| slip(demand, board)).for_each(|slip| widgets::warning(ui, slip));
        }
        if hand != *held {
            cx.act(GameEdit::SetHand(hand));
        }
    }

    fn card_ui(&mut self, ui: &mut Ui, cx: &ViewContext, index: usize, card: &Card, hand: &mut Vec<Card>) {
        let number = cx.state.draft.cards.iter().position(|other| other == card);
        let served = cx.derived.studies.advice().map_or(&[][..], |advice| &advice.served);
        let fill = if self.open == Some(index) {
            ui.visuals().selection.bg_fill
        } else {
            ui.visuals().widgets.inactive.bg_fill
        };
        let contents = |ui: &mut Ui| {
            ui.set_min_height(card_height(ui));
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().button_padding = egui::vec2(3.0, 0.0);
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(number.map_or("Card".into(), |number| format!("Card {}", number + 1))).small().weak(),
                );
                if widgets::at_right(ui, |ui| widgets::remove_button(ui, &format!("card {}", index + 1))) {
                    hand.remove(index);
                    self.open = None;
                }
            });
            let is_wide = ui.available_width() >= WIDE_CARD;
            for demand in card.iter().filter(|demand| !demand.is_blank()) {
                let color = cx.palette.ink(if served.contains(demand) { Ink::Plan } else { Ink::Plain });
                ui.add_space(2.0);
                ui.horizontal(|ui| {
                    widgets::at_right(ui, |ui| {
                        ui.label(RichText::new(demand.pays.0.to_string()).color(color));
                        let text = if is_wide { demand.to_string() } else { demand.load.clone() };
                        ui.vertical(|ui| ui.add(Label::new(RichText::new(text).color(color)).truncate()));
                    })
                });
                if !is_wide {
                    ui.add(Label::new(RichText::new(format!("to {}", demand.to)).size(12.5).weak()).truncate());
                }
            }
        };
        let response =
            ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| widgets::boxed(ui, fill, contents)).response;
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Change {}", cards::describe(card))));
        if response.clicked() {
            self.open = (self.open != Some(index)).then_some(index);
        }
    }

    /// Returns whether Enter was pressed in it.
    fn search_ui(&mut self, ui: &mut Ui, cx: &ViewContext, hand: &mut Vec<Card>, takes_cursor: bool) -> bool {
        let mut is_entered = false;
        if !cx.state.draft.cards.is_empty() {
            let field = widgets::text(ui, "Card's number", &mut self.search, ui.available_width());
            is_entered = widgets::was_entered(ui, &field);
            if takes_cursor && self.open.is_none() || is_entered {
                field.request_focus();
            }
            if ui.available_width() < WIDE_CARD {
                hint(ui, "or a load or a city that is on it");
            }
        }
        if ui.button("Type a card").clicked() {
            self.open = Some(hand.len());
            hand.push(vec![cards::blank_demand(); 3]);
        }
        is_entered
    }

    /// The deck's cards that match the search. Enter takes the first.
    fn offers_ui(&mut self, ui: &mut Ui, cx: &ViewContext, hand: &mut Vec<Card>, is_entered: bool) {
        let (deck, typed) = (&cx.state.draft.cards, names::fold(self.search.trim().trim_start_matches('#')));
        if typed.is_empty() {
            return;
        }
        let matches = |&(number, card): &(usize, &Card)| match typed.parse::<usize>() {
            Ok(wanted) => wanted == number,
            Err(_) => {
                let text = names::fold(&cards::describe(card));
                typed.split(' ').all(|word| text.contains(word))
            }
        };
        let offers: Vec<_> =
            (1..).zip(deck).filter(|(_, card)| !card.is_empty()).filter(matches).take(MAX_OFFERS).collect();
        if offers.is_empty() {
            widgets::warning(ui, format!("None of the deck's {} cards matches that.", deck.len()));
        }
        for (place, (number, card)) in offers.into_iter().enumerate() {
            if let Some(holder) = holder(card, cx) {
                widgets::warning(ui, format!("Card {number} is in {holder}'s hand already."));
                continue;
            }
            let entry = Entry { title: cards::describe(card), figure: format!("#{number}"), ..Entry::default() };
            if entry.ui(ui).clicked() || is_entered && place == 0 {
                hand.push(card.iter().take(MAX_DEMANDS).cloned().collect());
                self.search.clear();
            }
        }
    }

    fn editor_ui(&mut self, ui: &mut Ui, cx: &ViewContext, hand: &mut [Card]) {
        let has_room = (HAND_SIZE..MAX_CARDS).contains(&hand.len());
        let Some((index, card)) = self.open.and_then(|index| Some((index, hand.get_mut(index)?))) else {
            self.open = None;
            return;
        };
        ui.push_id(index, |ui| cards::card_ui(ui, card, &cx.state.draft));
        ui.horizontal(|ui| {
            if ui.button("Done").clicked() {
                self.open = None;
            }
            if has_room && ui.button("Hold a fourth card").clicked() {
                (self.open, self.has_extra_place) = (None, true);
            }
        });
    }
}

/// Who holds a card, if every copy of it in the deck is in a hand.
fn holder<'a>(card: &Card, cx: &ViewContext<'a>) -> Option<&'a str> {
    let copies = cx.state.draft.cards.iter().filter(|other| *other == card).count();
    let players = cx.state.game.players.iter();
    let mut holders =
        players.flat_map(|player| player.hand.iter().filter(|held| *held == card).map(|_| player.name.as_str()));
    holders.nth(copies.checked_sub(1)?)
}

/// Why the advice must pass a typed demand over.
fn slip(demand: &Demand, board: &Board) -> Option<String> {
    let cause = board.city_names().whole(&demand.to).err().or(board.find_load(&demand.load).err());
    cause.filter(|_| !demand.is_blank()).map(|cause| words::sentence(format!("{demand}: {cause}")))
}
