//! What an import read, with its links to confirm beside a map.

use egui::{ScrollArea, Sense, Ui, vec2};

use super::context::ViewContext;
use super::link_form;
use super::paint::Textures;
use super::widgets::{self, hint};
use crate::board::{Draft, Link};
use crate::drawing::{Atlas, Backdrop, Ink, Line, Overlay, Style, View};
use crate::import::{Edition, Imported};
use crate::{report, words};

const LINKS_WIDTH: f32 = 490.0;

pub struct ImportForm {
    /// The imported board, with its links as the user has confirmed them.
    pub draft: Draft,
    /// Drawing is prepared again only when these links differ from the draft's.
    drawn_links: Vec<Link>,
    atlas: Atlas,
    textures: Textures,
    edition: Edition,
    /// The link that the map shows.
    in_view: usize,
    /// Why the last edition that was chosen could not be had.
    refusal: Option<String>,
}

impl ImportForm {
    pub fn new(imported: &Imported) -> Self {
        let draft = imported.draft.clone();
        Self {
            drawn_links: draft.links.clone(),
            atlas: Atlas::new(&draft),
            textures: Textures::default(),
            draft,
            edition: Edition::Older,
            in_view: 0,
            refusal: None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &ViewContext, imported: &Imported) {
        ui.heading(format!("Read {}", report::board_extent(&self.draft)));
        if imported.has_editions() {
            ui.horizontal_wrapped(|ui| self.edition_ui(ui, imported));
        }
        let height = (ui.ctx().content_rect().height() - 230.0).min(440.0);
        ui.horizontal_top(|ui| {
            self.map_ui(ui, cx, height);
            ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(ui, |ui| {
                ui.vertical(|ui| {
                    if !self.draft.links.is_empty() {
                        hint(ui, "Hold these against your board. Point at one to see it.");
                    }
                    self.links_ui(ui);
                    widgets::heading(ui, "Notes");
                    imported.notes.iter().for_each(|note| hint(ui, note));
                });
            });
        });
    }

    fn edition_ui(&mut self, ui: &mut Ui, imported: &Imported) {
        ui.label("Which edition is on your table?");
        for (edition, label) in
            [(Edition::Older, "Older, with a ferry at Dover"), (Edition::Of2009, "2009, with the Channel Tunnel")]
        {
            if ui.radio(self.edition == edition, label).clicked() {
                match imported.clone().of_edition(edition) {
                    Ok(imported) => (self.edition, self.draft) = (edition, imported.draft),
                    Err(cause) => self.refusal = Some(words::sentence(cause)),
                }
            }
        }
        self.refusal.iter().for_each(|cause| widgets::warning(ui, cause));
    }

    fn map_ui(&mut self, ui: &mut Ui, cx: &ViewContext, height: f32) {
        let (area, painter) =
            ui.allocate_painter(vec2((ui.available_width() - LINKS_WIDTH).max(0.0), height), Sense::hover());
        if self.drawn_links != self.draft.links {
            (self.drawn_links, self.atlas) = (self.draft.links.clone(), Atlas::new(&self.draft));
        }
        let (atlas, link) = (&self.atlas, self.draft.links.get(self.in_view).map(|link| link.ends));
        let near = link.map_or(atlas.bounds(), |link| atlas.around(link.ends()).expand(8.0));
        let overlay =
            Overlay { lines: vec![Line::new(link, Ink::Plan, Style::Track)], hides_legend: true, ..Overlay::default() };
        self.textures
            .paint(&painter, atlas.draw(&View::fitting(area.rect, near), &cx.palette, &overlay, Backdrop::Map));
    }

    fn links_ui(&mut self, ui: &mut Ui) {
        let mut index = 0;
        self.draft.links.retain_mut(|link| {
            let row = ui.push_id(index, |ui| link_form::ui(ui, link));
            if ui.rect_contains_pointer(row.response.rect) && self.in_view != index {
                self.in_view = index;
                ui.ctx().request_repaint();
            }
            index += 1;
            row.inner
        });
    }
}
