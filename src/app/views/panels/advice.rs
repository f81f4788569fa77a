//! This turn's actions, and the runs and demands to compare them with.

use egui::{RichText, Ui};

use super::list::Entry;
use super::study;
use crate::app::derived::{AdviceView, Details};
use crate::app::model::GameEdit;
use crate::app::views::context::ViewContext;
use crate::app::views::lit::Lit;
use crate::app::views::widgets::{self, hint};
use crate::report::Topic;
use crate::words;

#[derive(Default)]
pub struct AdvicePage {
    lists_each_demand: bool,
}

impl AdvicePage {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, lit: &mut Lit) {
        let Some(study) = study::or_else_ui(ui, cx) else { return };
        let Details::Advice(advice) = &study.details else { return };
        turn_ui(ui, cx, advice);
        ui.separator();
        let topic = if self.lists_each_demand { Topic::Demands } else { Topic::Runs };
        ui.horizontal(|ui| {
            widgets::choice(ui, &mut self.lists_each_demand, [(false, "Best runs"), (true, "Each demand")]);
            widgets::at_right(ui, |ui| {
                widgets::export_menu(ui, cx, &study.report, Some(topic), cx.derived.studies.is_study_current())
            });
        });
        let mut pointed_at = None;
        for run in if self.lists_each_demand { &advice.demands } else { &advice.runs } {
            let entry = Entry {
                title: run.title.clone(),
                figure: run.figure.clone(),
                detail: run.detail.clone(),
                color: run.is_over_cash.then_some(ui.visuals().error_fg_color),
                ..Entry::default()
            };
            let response = entry.ui(ui);
            if response.contains_pointer() || response.has_focus() {
                pointed_at = Some(run);
            }
        }
        lit.advice = match pointed_at {
            Some(run) => vec![run.overlay.clone()],
            None => {
                advice.runs.first().map(|best| &best.overlay).into_iter().chain([&advice.building]).cloned().collect()
            }
        };
    }
}

fn turn_ui(ui: &mut Ui, cx: &mut ViewContext, advice: &AdviceView) {
    ui.horizontal(|ui| {
        widgets::heading(ui, "This turn");
        let button = widgets::primary("Play this turn", cx);
        if widgets::at_right(ui, |ui| ui.add_enabled(cx.derived.studies.is_study_current(), button)).clicked() {
            cx.act(GameEdit::PlayTurn { board: advice.board.clone(), actions: advice.actions.clone() });
        }
    });
    if advice.steps.is_empty() {
        ui.label("There is nothing to do.");
    }
    for step in &advice.steps {
        ui.label(RichText::new(words::sentence(step)).strong());
    }
    hint(ui, advice.reasons.join(" "));
    if cx.state.player().cash.is_none() {
        hint(ui, "Your cash is not counted, so the advice takes it to be enough. Tick Count cash under Players.");
    }
}
