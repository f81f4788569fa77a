//! Choosing the version of the board that a comparison starts from.

use egui::Ui;

use crate::app::action::{Action, Purpose};
use crate::app::model::{ComparedWith, Navigation};
use crate::app::views::context::ViewContext;
use crate::app::views::widgets;

pub fn ui(ui: &mut Ui, cx: &mut ViewContext) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Start from");
        let mut version = cx.showing.compared_with.clone();
        let versions = [(ComparedWith::AsOpened, "The board as opened"), (ComparedWith::AsItIs, "As it is")];
        if widgets::choice(ui, &mut version, versions) {
            cx.act(Navigation::CompareWith(version));
        }
        let file = if let ComparedWith::File(source) = &cx.showing.compared_with { Some(source) } else { None };
        if ui.selectable_label(file.is_some(), "A file…").clicked() {
            cx.act(Action::Choose(Purpose::Compare));
        }
        file.into_iter().for_each(|source| widgets::hint(ui, source.to_string()));
    });
}
