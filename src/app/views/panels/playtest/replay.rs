//! One game of a playtest, round by round.

use std::time::Duration;

use egui::{Label, Slider, Ui};

use crate::app::derived::ReplayedRound;
use crate::app::model::Navigation;
use crate::app::views::context::ViewContext;
use crate::app::views::widgets::{self, hint};
use crate::drawing::Ink;
use crate::report::{Highlight, playtest};

const ROUND_TIME: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Replay {
    /// The game that has been stopped to be looked at.
    paused: Option<usize>,
    /// When the round that is showing came, by the window's clock.
    shown_at: f64,
}

impl Replay {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, number: usize, height: f32) {
        ui.vertical(|ui| {
            ui.set_min_height(height);
            let rounds = cx.derived.playtests.replay();
            ui.horizontal(|ui| {
                ui.heading(format!("Game {number}"));
                if widgets::at_right(ui, |ui| ui.button("Close the replay").clicked()) {
                    cx.act(Navigation::ToggleHighlight(Highlight::Game(number)));
                }
            });
            match rounds.get(cx.showing.replayed_round) {
                Some(round) => {
                    ui.horizontal(|ui| self.controls_ui(ui, cx, number, rounds.len()));
                    players_ui(ui, cx, round);
                }
                None => {
                    self.shown_at = ui.input(|input| input.time);
                    hint(ui, "Playing it again…");
                }
            }
        });
    }

    fn controls_ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, number: usize, last: usize) {
        let (shown, now) = (cx.showing.replayed_round + 1, ui.input(|input| input.time));
        let (mut round, is_running) = (shown, self.paused != Some(number) && shown < last);
        let button = ui.add_sized([62.0, 23.0], egui::Button::new(if is_running { "Pause" } else { "Run" }));
        ui.spacing_mut().slider_width = ui.available_width() - 140.0;
        ui.add(Slider::new(&mut round, 1..=last).show_value(false)).accessible_name("Round");
        ui.label(format!("Round {shown} of {last}"));
        if button.clicked() && !is_running {
            (self.paused, round) = (None, shown % last + 1);
        } else if button.clicked() || round != shown {
            self.paused = Some(number);
        } else if is_running {
            round += usize::from(now - self.shown_at >= ROUND_TIME.as_secs_f64());
            ui.ctx().request_repaint_after(ROUND_TIME / 4);
        }
        if round != shown {
            self.shown_at = now;
            cx.act(Navigation::ReplayRound(round - 1));
        }
    }
}

fn players_ui(ui: &mut Ui, cx: &ViewContext, ReplayedRound { round, .. }: &ReplayedRound) {
    for (seat, player) in round.game.players.iter().enumerate() {
        ui.horizontal(|ui| {
            widgets::swatch(ui, cx.palette.ink(Ink::Player(round.game.crayon(seat))));
            let cash = player.cash.unwrap_or_default();
            ui.add(Label::new(format!("Seat {}, {cash}: {}", seat + 1, playtest::deeds(round, seat))).truncate());
        });
    }
}
