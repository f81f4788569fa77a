//! The price list, for a what-if or as a player's own.

use egui::Ui;
use itertools::Itertools;

use crate::app::model::{Change, GameEdit, Mode};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};
use crate::board::PriceChanges;
use crate::money::Money;
use crate::names;

const MAX_SHOWN: usize = 80;

pub fn ui(ui: &mut Ui, cx: &mut ViewContext) {
    let (Some(board), mode) = (cx.derived.setup.board(), cx.mode) else { return };
    let current = if mode == Mode::Game { cx.state.player().prices.clone() } else { cx.state.what_if.clone() };
    let mut changed = current.clone();
    hint(
        ui,
        match mode {
            Mode::Game => format!(
                "{}'s own prices, for foremen and house rules. They are saved with the game.",
                cx.state.player().name
            ),
            _ => "Drag or type a price to see what would happen. The board itself is not changed.".into(),
        },
    );
    let prices = board.prices();
    let entries = board
        .changeable_prices()
        .into_iter()
        .map(|id| (prices.name(id), prices.amount(id)))
        .unique_by(|(name, _)| names::key(name))
        .collect_vec();
    let (listed, links) = entries.split_at(prices.entries().count());
    grid_ui(ui, cx, listed, &mut changed);
    if !links.is_empty() {
        ui.collapsing("Ferries and tunnels", |ui| grid_ui(ui, cx, links, &mut changed));
    }
    if !current.is_empty() && ui.button("Back to the board's prices").clicked() {
        changed.clear();
    }
    if changed != current {
        cx.act(if mode == Mode::Game {
            Change::Game(GameEdit::SetOwnPrices(changed))
        } else {
            Change::SetWhatIf(changed)
        });
    }
}

fn grid_ui(ui: &mut Ui, cx: &ViewContext, entries: &[(&str, Money)], changed: &mut PriceChanges) {
    let width = ui.available_width() / 2.0 - 58.0;
    egui::Grid::new("prices").striped(true).show(ui, |ui| {
        for (index, &(name, usual)) in entries.iter().take(MAX_SHOWN).enumerate() {
            let is_it = |other: &String| names::fold(other) == names::fold(name);
            let mut price = changed.iter().find(|(other, _)| is_it(other)).map_or(usual, |(_, &price)| price);
            let label = if price == usual {
                name.into()
            } else {
                egui::RichText::new(format!("{name} (was {})", usual.0))
                    .color(cx.palette.ink(crate::drawing::Ink::Plan))
            };
            if widgets::money(ui, &format!("Price of {name}"), &mut price).changed() {
                changed.retain(|other, _| !is_it(other));
                changed.extend((price != usual).then(|| (name.into(), price)));
            }
            ui.scope(|ui| {
                ui.set_width(width);
                ui.add(egui::Label::new(label).truncate());
            });
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
}
