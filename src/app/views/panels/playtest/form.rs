//! What to play, and the button that starts it.

use egui::{Button, ProgressBar, Ui};

use crate::app::action::Action;
use crate::app::by_address::ByAddress;
use crate::app::model::{DesignPage, Earlier, Navigation, PlaytestRequest};
use crate::app::views::context::ViewContext;
use crate::app::views::panels::{earlier, prices};
use crate::app::views::widgets::{self, warning};
use crate::game::MAX_PLAYERS;
use crate::playtest::{MAX_GAMES, PlaytestError, Trial};
use crate::words;

#[derive(Default)]
pub struct Form {
    trial: Trial,
    against: Against,
}

/// What else is played on the same shuffles, to see what moved.
#[derive(Clone, Copy, Default, PartialEq)]
enum Against {
    #[default]
    Nothing,
    LastPlayed,
    Earlier,
}

impl Form {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext) {
        if let Some(cause) = cx.derived.obstacle() {
            return warning(ui, cause);
        }
        let (playtests, board) = (&cx.derived.playtests, cx.derived.setup.board());
        if let Some((activity, asked)) = playtests.activity().zip(cx.showing.playtest.as_ref()) {
            let (played, all) = (playtests.tested().map_or(0, |tested| tested.games), asked.trial.games);
            ui.horizontal(|ui| {
                if ui.add(Button::new("Cancel")).accessible_name("Cancel the playtest").clicked() {
                    cx.act(Action::CancelWork(activity.control.clone()));
                }
                ui.add(ProgressBar::new(played as f32 / all as f32).text(format!("{played} of {all} games")));
            });
            return;
        }
        let unfit = board.and_then(|board| self.trial.check(board).err());
        let earlier = match self.against {
            Against::Nothing => None,
            Against::LastPlayed => playtests.tested().map(|tested| Earlier::Board(ByAddress(tested.board.clone()))),
            Against::Earlier => Some(cx.model.earlier()),
        };
        ui.horizontal(|ui| {
            let play = ui.add_enabled(board.is_some() && unfit.is_none(), widgets::primary("Play", cx));
            if let Some(board) = board.filter(|_| play.accessible_name("Play the games").clicked()) {
                cx.act(Navigation::StartPlaytest(PlaytestRequest {
                    trial: self.trial,
                    board: ByAddress(board.clone()),
                    what_if: cx.state.what_if.clone(),
                    earlier,
                }));
            }
            widgets::number(ui, "Games to play", &mut self.trial.games, 1..=MAX_GAMES);
            ui.label("games of");
            widgets::number(ui, "Players in a game", &mut self.trial.players, 1..=MAX_PLAYERS);
            ui.label("players, with the seed");
            widgets::number(ui, "Seed", &mut self.trial.seed, 0..=u32::MAX.into());
        });
        match unfit {
            Some(PlaytestError::TooFewCards { cards, needed, .. }) => {
                warning(ui, format!("The deck has {cards} of the {needed} cards that this many players need."));
                if ui.button("Make a deck").clicked() {
                    cx.act(Navigation::DesignPage(DesignPage::Deck));
                }
            }
            Some(cause) => warning(ui, words::sentence(cause)),
            None => playtests.refusal().into_iter().for_each(|cause| warning(ui, cause)),
        }
        ui.collapsing("What-if prices", |ui| prices::ui(ui, cx));
        ui.horizontal_wrapped(|ui| {
            ui.label("Compare with");
            let last = playtests.tested().map(|_| (Against::LastPlayed, "The board last played"));
            let choices =
                [(Against::Nothing, "Nothing")].into_iter().chain(last).chain([(Against::Earlier, "Another")]);
            widgets::choice(ui, &mut self.against, choices);
        });
        if self.against == Against::Earlier {
            earlier::ui(ui, cx);
        }
    }
}
