//! A report as pages: a build sheet to take to the table, or a board to print and tape together.

use std::error::Error;

use emath::Rect;
use krilla::Document;
use krilla::geom::Transform;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;

use super::pages::Pages;
use super::paper::Paper;
use super::pdf_shapes::Painter;
use super::prototype;
use crate::board::Draft;
use crate::control::Control;
use crate::drawing::{Atlas, Palette, View};
use crate::report::{Report, places};

const POINTS_PER_PIXEL: f32 = 0.75;
const MAX_CELLS: usize = 200_000;
const LEAST_MAP_HEIGHT: f32 = 200.0;
/// No more than this many cells could share a page with a map.
const MAX_CELLS_ON_A_PAGE: usize = 1500;

/// A report's pages, with a frame left empty for its map.
struct Layout {
    pages: Pages,
    map_page: usize,
    map_frame: Rect,
}

impl Layout {
    fn new(report: &Report, paper: Paper, map_height: f32) -> Self {
        let mut pages = Pages::new(paper);
        pages.title(report);
        let (map_frame, map_page) = (pages.band(map_height), pages.pages.len() - 1);
        pages.y += 4.0;
        if !report.orders.is_empty() {
            pages.heading("Drawing orders");
            report.orders.iter().for_each(|orders| pages.orders(orders));
            pages.paragraph(places::HOW_TO_COUNT, 9.0, false);
        }
        report.tables.iter().for_each(|table| pages.table(table));
        Self { pages, map_page, map_frame }
    }

    /// A build sheet's map gives up height, if that brings it all onto one page.
    fn fitted(report: &Report, paper: Paper, map_area: Rect) -> Self {
        let tallest = if report.orders.is_empty() { 760.0 } else { 480.0 };
        let height = (paper.body().width() / map_area.aspect_ratio()).clamp(260.0, tallest);
        if !report.orders.is_empty() && report.cell_count() <= MAX_CELLS_ON_A_PAGE {
            let heights = (LEAST_MAP_HEIGHT as usize..=height as usize).rev().step_by(20);
            let mut layouts = heights.map(|height| Self::new(report, paper, height as f32));
            if let Some(layout) = layouts.find(|layout| layout.pages.pages.len() == 1) {
                return layout;
            }
        }
        Self::new(report, paper, height)
    }
}

fn lay_out(report: &Report, draft: &Draft, paper: Paper) -> Pages {
    let atlas = Atlas::new(draft);
    let area = atlas.around(report.focus.iter().copied());
    let Layout { mut pages, map_page, map_frame } = Layout::fitted(report, paper, area);
    pages.map(map_page, &atlas, &View::fitting(map_frame, area), &Palette::LIGHT, &report.overlay);
    pages
}

pub(super) fn pdf(report: &Report, draft: &Draft, paper: Paper, control: &Control) -> Result<Vec<u8>, Box<dyn Error>> {
    if report.cell_count() > MAX_CELLS {
        return Err("its tables are over the limit of 200,000 cells; use CSV".into());
    }
    let pages =
        if report.tables.is_empty() { prototype::lay_out(report, draft, paper) } else { lay_out(report, draft, paper) };
    let (mut document, mut painter, size) = (Document::new(), Painter::new()?, paper.size() * POINTS_PER_PIXEL);
    document.set_metadata(Metadata::new().title(report.title.clone()));
    for canvas in &pages.pages {
        control.wanted()?;
        let mut page = document.start_page_with(PageSettings::from_wh(size.x, size.y).ok_or("the page has no size")?);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(POINTS_PER_PIXEL, POINTS_PER_PIXEL));
        canvas.shapes.iter().for_each(|shape| painter.paint(shape, &mut surface));
        surface.pop();
    }
    Ok(document.finish()?)
}
