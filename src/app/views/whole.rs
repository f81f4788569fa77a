//! One frame of all the views.

use egui::{CentralPanel, Panel, Ui};

use super::context::ViewContext;
use super::dialogs::Dialogs;
use super::lit::Lit;
use super::map::Map;
use super::panels::{SidePanel, deck_grid_id};
use super::tools::Tools;
use super::tracer::Tracer;
use super::{menus, status_bar, theme};
use crate::app::action::{Action, Dialog};
use crate::app::derived::Derived;
use crate::app::job::Status;
use crate::app::model::Model;
use crate::drawing::{Palette, View};

/// All that the views read.
pub struct Inputs<'a> {
    pub model: &'a Model,
    pub derived: &'a Derived,
    /// Each with its serial number. The last is showing.
    pub dialogs: &'a [(u64, Dialog)],
    pub status: Status<'a>,
    pub recovery_trouble: Option<&'a String>,
}

#[derive(Default)]
pub struct Views {
    map: Map,
    tools: Tools,
    side_panel: SidePanel,
    tracer: Tracer,
    dialogs: Dialogs,
    lit: Lit,
    /// A text field had the keyboard in the last frame. Esc leaves a field before the next one starts.
    was_typing: bool,
}

impl Views {
    /// Shows the window, and returns what the user asked for in it.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        Inputs { model, derived, dialogs, status, recovery_trouble }: Inputs,
    ) -> Vec<Action> {
        let cx = &mut ViewContext {
            model,
            state: model.state(),
            showing: &model.showing,
            mode: model.showing.mode,
            derived,
            palette: if ui.visuals().dark_mode { Palette::DARK } else { Palette::LIGHT },
            takes_keys: dialogs.is_empty() && !self.was_typing && !egui::Popup::is_any_open(ui.ctx()),
            actions: Vec::new(),
        };
        if dialogs.is_empty() {
            menus::shortcuts(ui, cx);
            if let Some(dropped) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
            {
                cx.act(Action::open(dropped));
            }
        }
        self.tools.follow(cx);
        Panel::top("menus").frame(theme::bar(ui)).show(ui, |ui| menus::ui(ui, cx));
        Panel::bottom("status")
            .frame(theme::bar(ui))
            .show(ui, |ui| status_bar::ui(ui, cx, &self.tools, status, recovery_trouble));
        if let Some(tracing) = &model.tracing {
            self.tracer.ui(ui, cx, tracing);
        } else {
            self.tracer = Tracer::default();
            theme::side_panel(ui, self.side_panel.is_wide(cx))
                .show(ui, |ui| self.side_panel.ui(ui, cx, &mut self.tools.editor, &mut self.lit));
            Panel::top("tools").frame(theme::bar(ui)).show(ui, |ui| {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                    self.map.fit_buttons_ui(ui, cx);
                    ui.vertical(|ui| self.tools.bar_ui(ui, cx));
                });
            });
            CentralPanel::no_frame().show(ui, |ui| self.map.ui(ui, cx, &mut self.tools, &mut self.lit));
        }
        self.dialogs.ui(ui.ctx(), cx, dialogs);
        self.was_typing = ui.ctx().text_edit_focused() || ui.memory(|memory| memory.has_focus(deck_grid_id()));
        std::mem::take(&mut cx.actions)
    }

    /// Where the map was drawn in the last frame.
    pub fn map_view(&self) -> Option<View> {
        self.map.view()
    }
}
