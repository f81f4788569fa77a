//! The runs and single demands that the player may follow instead.

use egui::Ui;

use crate::advice::Following;
use crate::app::derived::Offered;
use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::panels::list::Entry;
use crate::app::views::widgets::{self, hint};
use crate::report::Topic;

#[derive(Default)]
pub struct Runs {
    lists_each_demand: bool,
}

impl Runs {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
        let studies = &cx.derived.studies;
        let (Some(Ok(study)), Some(advice)) = (studies.study(), studies.advice()) else { return };
        widgets::fade_unless(ui, studies.is_study_current());
        let topic = if self.lists_each_demand { Topic::Demands } else { Topic::Runs };
        ui.horizontal(|ui| {
            widgets::choice(ui, &mut self.lists_each_demand, [(false, "Best runs"), (true, "Each demand")]);
            widgets::at_right(ui, |ui| {
                widgets::export_menu(ui, cx, &study.report, Some(topic), studies.is_study_current());
                if matches!(advice.following, Following::Chosen(_)) && ui.button("Follow the best").clicked() {
                    cx.act(GameEdit::ChooseRun(Vec::new()));
                }
            });
        });
        let followed = advice.runs.get(advice.following.index()).filter(|_| !advice.served.is_empty());
        let offers = if self.lists_each_demand { &advice.demands } else { &advice.runs };
        for (index, offer) in offers.iter().enumerate() {
            let is_followed = followed.is_some_and(|followed| followed.calls == offer.calls);
            let response = entry(ui, offer, is_followed).ui(ui);
            if (response.contains_pointer() || response.has_focus()) && !is_followed {
                lit.advice = Some(offer.text.overlay.clone());
            }
            if response.clicked() && !offer.calls.is_empty() {
                // The best run is left free to change with each new card.
                let is_best = index == 0 && !self.lists_each_demand && followed.is_some();
                cx.act(GameEdit::ChooseRun(if is_best { Vec::new() } else { offer.calls.clone() }));
            }
        }
        if offers.len() > 1 {
            hint(ui, "Point at one to see it, and click to follow it.");
        }
    }
}

fn entry(ui: &Ui, Offered { text, .. }: &Offered, is_followed: bool) -> Entry {
    Entry {
        title: text.title.clone(),
        figure: text.figure.clone(),
        lines: if is_followed { text.calls.clone() } else { Vec::new() },
        detail: text.detail.clone(),
        color: text.is_over_cash.then_some(ui.visuals().error_fg_color),
        is_selected: is_followed,
    }
}
