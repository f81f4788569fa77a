//! Walking through the readings that a tracing is least sure of.

use egui::{Key, Ui};

use crate::app::action::{Action, Desk};
use crate::app::tools::Editor;
use crate::app::widgets::{self, hint, primary};
use crate::grid::Point;

#[derive(Default)]
pub(in crate::app) struct Review {
    pub doubts: Vec<Point>,
    done: usize,
}

impl Review {
    pub fn current(&self) -> Option<Point> {
        self.doubts.get(self.done).copied()
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (Some(at), before) = (self.current(), self.done) else { return };
        ui.heading(format!("What is in the ring? {} of {}", self.done + 1, self.doubts.len()));
        hint(
            ui,
            "These are the least sure readings. The lit one is how it was read; a city or a port counts as clear. Press a number, or Enter if it is right.",
        );
        ui.horizontal_wrapped(|ui| {
            for (index, (symbol, name)) in Editor::paints(&desk.state.draft).into_iter().enumerate() {
                let label = format!("{}  {}", index + 1, if symbol == ' ' { "no milepost" } else { &name });
                if ui.selectable_label(desk.state.draft.symbol(at) == symbol, label).clicked()
                    || desk.pressed_number(ui) == Some(index)
                {
                    desk.change_draft(move |draft| draft.paint(&[at], symbol));
                    self.done += 1;
                }
            }
        });
        let is_entered = desk.pressed(ui, Key::Enter) && ui.memory(|memory| memory.focused().is_none());
        ui.horizontal(|ui| {
            self.done += usize::from(ui.add(primary("It is right", desk)).clicked() || is_entered);
            self.done -= usize::from(ui.add_enabled(self.done > 0, egui::Button::new("Back")).clicked());
            if widgets::at_right(ui, |ui| ui.button("Finish").clicked()) {
                self.done = self.doubts.len();
            }
        });
        if self.done != before {
            desk.act(Action::LookAt(self.current().into_iter().collect()));
        }
        ui.separator();
    }
}
