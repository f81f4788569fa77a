//! Which page the side panel shows.

use egui::{ScrollArea, Ui};

use super::design::Design;
use super::stops::Stops;
use super::turn::TurnPage;
use super::{players, receipt};
use crate::app::model::{GamePage, Mode, Navigation};
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::tools::Editor;
use crate::app::views::widgets;

#[derive(Default)]
pub struct SidePanel {
    design: Design,
    stops: Stops,
    turn: TurnPage,
}

impl SidePanel {
    /// Whether its page needs the whole width of the window.
    pub fn is_wide(&self, cx: &ViewContext) -> bool {
        cx.mode == Mode::Design && self.design.is_wide(cx)
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, editor: &mut Editor, lit: &mut Lit) {
        match cx.mode {
            Mode::Plan => {}
            Mode::Game => game_head_ui(ui, cx),
            Mode::Design => self.design.head_ui(ui, cx, editor),
        }
        let page = (cx.mode, cx.showing.game_page, cx.showing.design_page);
        ScrollArea::vertical().id_salt(page).auto_shrink(false).show(ui, |ui| {
            if cx.mode == Mode::Game {
                players::misfits_ui(ui, cx);
            }
            match (cx.mode, cx.showing.game_page) {
                (Mode::Design, _) => self.design.ui(ui, cx),
                (Mode::Game, GamePage::Turn) => self.turn.ui(ui, cx, lit),
                (Mode::Game, GamePage::Players) => players::ui(ui, cx),
                (Mode::Game, GamePage::Plan) | (Mode::Plan, _) => {
                    self.stops.ui(ui, cx);
                    receipt::ui(ui, cx, lit);
                }
            }
        });
    }
}

fn game_head_ui(ui: &mut Ui, cx: &mut ViewContext) {
    ui.horizontal(|ui| {
        let mut page = cx.showing.game_page;
        if widgets::choice(ui, &mut page, GamePage::ALL.iter().map(|&page| (page, page))) {
            cx.act(Navigation::GamePage(page));
        }
        widgets::at_right(ui, |ui| players::seat_ui(ui, cx));
    });
    ui.separator();
}
