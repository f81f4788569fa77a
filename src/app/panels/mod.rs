//! The side panel of each mode.

mod alternatives;
mod board;
mod cards;
mod design;
mod hand;
mod list;
mod players;
mod prices;
mod receipt;
mod review;
mod stops;
mod why;

use egui::{ScrollArea, Ui};

pub(super) use board::link_ui;

use super::action::Desk;
use super::results::Results;
use super::state::Mode;
use super::studies::Subject;
use super::tools::Tools;
use super::widgets;
use crate::grid::Edge;
use crate::keywords::keywords;

keywords! {
    /// The pages of Game mode.
    GamePage { Plan = "Next build", Cards = "Cards", Players = "Players" }
}

/// The steps that the pointer is on, by way of the map or of a panel.
#[derive(Default)]
pub(super) struct Lit {
    pub on_map: Option<Edge>,
    pub from_panel: Vec<Edge>,
}

#[derive(Default)]
pub(super) struct Panels {
    pub lit: Lit,
    pub design: design::Design,
    game_page: Option<GamePage>,
    stops: stops::Stops,
    receipt: receipt::Receipt,
    hand: hand::Hand,
}

impl Panels {
    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk, results: &mut Results, tools: &mut Tools) {
        let page = self.game_page.get_or_insert(GamePage::Plan);
        let (subject, spot) = match desk.mode {
            Mode::Plan => (None, None),
            Mode::Game => {
                ui.horizontal(|ui| {
                    widgets::choice(ui, page, GamePage::ALL.iter().map(|&page| (page, page)));
                    widgets::at_right(ui, |ui| players::seat_ui(ui, desk));
                });
                ui.separator();
                (
                    (*page == GamePage::Cards && desk.state.player().hand.iter().any(|card| !card.is_empty()))
                        .then_some(Subject::Hand(desk.state.seat)),
                    None,
                )
            }
            Mode::Design => self.design.head_ui(ui, desk, results, tools),
        };
        let is_reviewing = desk.mode == Mode::Design && self.design.review.current().is_some();
        let (page, draft) = (*page, Some(&desk.state.draft).filter(|_| desk.mode == Mode::Design && !is_reviewing));
        results.studies.update(ui.ctx(), results.position().cloned(), subject, draft, spot);
        let tint = results.tint.take();
        ScrollArea::vertical().id_salt((desk.mode, page, self.design.page())).auto_shrink(false).show(ui, |ui| {
            if desk.mode == Mode::Game {
                players::misfits_ui(ui, desk, results);
            }
            match (desk.mode, page) {
                (Mode::Design, _) => self.design.ui(ui, desk, results),
                (Mode::Game, GamePage::Cards) => self.hand.ui(ui, desk, results),
                (Mode::Game, GamePage::Players) => players::ui(ui, desk, results),
                _ => {
                    self.stops.ui(ui, desk, results);
                    self.receipt.ui(ui, desk, results, tools, &mut self.lit);
                }
            }
        });
        if results.tint != tint {
            ui.ctx().request_repaint();
        }
    }
}
