//! A report's tables, one at a time, with rows that show on the map.

use std::sync::Arc;

use egui::Ui;

use crate::app::derived::MeasuredTable;
use crate::app::model::Navigation;
use crate::app::views::context::ViewContext;
use crate::app::views::table::{CellIndex, TableOptions, table_ui};
use crate::app::views::widgets::{self, hint};
use crate::report::{Highlight, Report, Table, Topic};

#[derive(Default)]
pub struct Tables {
    /// The table that was last chosen.
    pub topic: Option<Topic>,
    /// The cell that was last clicked.
    clicked: Option<CellIndex>,
}

fn highlight_of(table: &Table, cell: CellIndex) -> Option<Highlight> {
    (cell.row < table.row_count()).then(|| table.highlight(cell.row, cell.column))?
}

/// What must be known to read a table, and the menu that exports its report.
pub fn note_ui(ui: &mut Ui, cx: &mut ViewContext, report: &Arc<Report>, table: &Table, is_current: bool) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        widgets::export_menu(ui, cx, report, Some(table.topic), is_current);
        ui.vertical(|ui| hint(ui, &table.note));
    });
}

impl Tables {
    /// A tab for each table, if there are several. Returns the one that is open.
    pub fn choose<'a>(&mut self, ui: &mut Ui, tables: &'a [MeasuredTable]) -> &'a MeasuredTable {
        let open = tables.iter().find(|measured| Some(measured.table.topic) == self.topic).unwrap_or(&tables[0]);
        if tables.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
                let mut topic = open.table.topic;
                if widgets::choice(ui, &mut topic, tables.iter().map(|other| (other.table.topic, other.table.topic))) {
                    self.topic = Some(topic);
                }
            });
        }
        open
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut ViewContext, measured: &MeasuredTable) {
        let (table, shown) = (&measured.table, &cx.showing.highlight);
        let is_lit = |cell: &CellIndex| !table.heat && shown.is_some() && highlight_of(table, *cell) == *shown;
        let lit = self.clicked.filter(is_lit).map(|cell| cell.row);
        let options = TableOptions { is_sortable: true, lit, ..TableOptions::default() };
        if let Some(cell) = table_ui(ui, measured, &cx.palette, options).clicked {
            self.toggle(cx, table, cell);
        }
    }

    /// Shows on the map what a cell is about, or lets it go.
    pub fn toggle(&mut self, cx: &mut ViewContext, table: &Table, cell: CellIndex) {
        if let Some(highlight) = highlight_of(table, cell) {
            self.clicked = Some(cell);
            cx.act(Navigation::ToggleHighlight(highlight));
        }
    }
}
