//! What an import read, with its links to confirm beside a map.

use egui::{ScrollArea, Sense, Ui, vec2};

use super::action::Desk;
use super::paint::Textures;
use super::panels::link_ui;
use super::widgets::{self, hint};
use crate::drawing::{Atlas, Backdrop, Ink, Line, Overlay, Style, View};
use crate::import::Imported;

const MAP_WIDTH: f32 = 420.0;

pub(super) fn imported_ui(ui: &mut Ui, desk: &Desk, imported: &mut Imported) {
    ui.heading(format!("Read {}", crate::report::board_extent(&imported.draft)));
    let height = (ui.ctx().content_rect().height() - 200.0).min(440.0);
    let (id, draft) = (ui.make_persistent_id("link in view"), &mut imported.draft);
    let mut in_view = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    ui.horizontal_top(|ui| {
        let (area, painter) = ui.allocate_painter(vec2(MAP_WIDTH, height), Sense::hover());
        let (atlas, link) = (Atlas::new(draft), draft.links.get(in_view).map(|link| link.ends));
        let near = link.map_or(atlas.bounds(), |link| atlas.around(link.ends()).expand(8.0));
        let overlay =
            Overlay { lines: vec![Line::new(link, Ink::Plan, Style::Track)], hides_legend: true, ..Overlay::default() };
        Textures::default()
            .paint(&painter, atlas.draw(&View::fitting(area.rect, near), &desk.palette, &overlay, Backdrop::Map));
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
            ui.vertical(|ui| {
                hint(ui, "Editions differ in their ferries: hold these against your board. Point at one to see it.");
                let mut index = 0;
                draft.links.retain_mut(|link| {
                    let row = ui.push_id(index, |ui| ui.horizontal(|ui| link_ui(ui, link))).inner;
                    in_view = if ui.rect_contains_pointer(row.response.rect) { index } else { in_view };
                    index += 1;
                    row.inner
                });
                widgets::heading(ui, "Notes");
                imported.notes.iter().for_each(|note| hint(ui, note));
            });
        });
    });
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), in_view)) != in_view {
        ui.ctx().request_repaint();
    }
}
