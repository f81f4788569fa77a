//! Walking through the readings that a tracing is least sure of.

use egui::{Key, Ui};

use crate::app::model::{BoardEdit, Navigation};
use crate::app::views::context::ViewContext;
use crate::app::views::tools::paints;
use crate::app::views::widgets::{self, hint, primary};

pub fn ui(ui: &mut Ui, cx: &mut ViewContext) {
    let Some(at) = cx.showing.doubt() else { return };
    let (done, all) = (cx.showing.reviewed, cx.showing.doubts.len());
    ui.heading(format!("What is in the ring? {} of {all}", done + 1));
    hint(
        ui,
        "These are the least sure readings. The lit one is how it was read; a city or a port counts as clear. Press a number, or Enter if it is right.",
    );
    ui.horizontal_wrapped(|ui| {
        for (index, (symbol, name)) in paints(&cx.state.draft).into_iter().enumerate() {
            let label = format!("{}  {}", index + 1, if symbol == ' ' { "no milepost" } else { &name });
            if ui.selectable_label(cx.state.draft.symbol(at) == symbol, label).clicked()
                || cx.pressed_number(ui) == Some(index)
            {
                cx.act(BoardEdit::Paint(vec![at], symbol));
                cx.act(Navigation::Review(done + 1));
            }
        }
    });
    let is_entered = cx.pressed(ui, Key::Enter) && ui.memory(|memory| memory.focused().is_none());
    ui.horizontal(|ui| {
        if ui.add(primary("It is right", cx)).clicked() || is_entered {
            cx.act(Navigation::Review(done + 1));
        }
        if ui.add_enabled(done > 0, egui::Button::new("Back")).clicked() {
            cx.act(Navigation::Review(done - 1));
        }
        if widgets::at_right(ui, |ui| ui.button("Finish").clicked()) {
            cx.act(Navigation::Review(all));
        }
    });
    ui.separator();
}
