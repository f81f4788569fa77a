//! A report as pages: a build sheet to take to the table, or a board to print and tape together.

use std::error::Error;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::Itertools;
use pdf_writer::{Chunk, Content, Name, Pdf, Ref, TextStr};
use rayon::prelude::*;
use resvg::usvg;

use super::picture;
use crate::board::Draft;
use crate::control::Control;
use crate::drawing::{Align, Atlas, Backdrop, Canvas, Overlay, Palette, Stroke, Text, View, text_width};
use crate::report::{Report, Table};

/// A4, in pixels of 1/96 inch. Within the margin, it fits US Letter too.
const PAGE: Vec2 = vec2(794.0, 1123.0);
const MARGIN: Vec2 = vec2(44.0, 56.0);
const POINTS_PER_PIXEL: f32 = 0.75;
/// 10 mm between mileposts, about as on a published board.
const PLAYING_SCALE: f32 = 37.8;
const MAX_TILES: usize = 100;
const MAX_CELLS: usize = 200_000;
const INK: Color32 = Palette::LIGHT.text;

fn body() -> Rect {
    Rect::from_min_size(Pos2::ZERO, PAGE).shrink2(MARGIN)
}

#[derive(Default)]
struct Pages {
    pages: Vec<Canvas>,
    /// How far down the last page is written.
    y: f32,
}

impl Pages {
    fn canvas(&mut self) -> &mut Canvas {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    /// Turns the page unless there is this much room left on it.
    fn make_room(&mut self, height: f32) {
        if self.pages.is_empty() || self.y + height > body().bottom() {
            self.pages.push(Canvas::default());
            self.y = body().top();
        }
    }

    fn band(&mut self, height: f32) -> Rect {
        self.make_room(height);
        self.y += height;
        Rect::from_x_y_ranges(body().x_range(), self.y - height..=self.y)
    }

    fn paragraph(&mut self, text: &str, size: f32, is_bold: bool) {
        let fits = |line: &String| text_width(line, size) <= body().width();
        let words = text.split_whitespace().map(String::from);
        for line in words.coalesce(|line, word| Some(format!("{line} {word}")).filter(fits).ok_or((line, word))) {
            let at = self.band(1.45 * size).left_center();
            self.canvas().text(Text { is_bold, ..Text::new(at, line, size, INK).aligned(Align::Left) });
        }
        self.y += 3.0;
    }

    fn heading(&mut self, text: &str) {
        self.y += 12.0;
        self.make_room(90.0);
        self.paragraph(text, 15.0, true);
    }

    /// A map goes under what is on its page, with its overflow painted out.
    fn map(&mut self, atlas: &Atlas, view: &View, overlay: &Overlay) {
        let (mut map, frame) = (atlas.draw(view, &Palette::LIGHT, overlay, Backdrop::Map), view.screen);
        let page = Rect::from_min_size(Pos2::ZERO, PAGE);
        let sides = [
            page.with_max_x(frame.left()),
            page.with_min_x(frame.right()),
            page.with_max_y(frame.top()),
            page.with_min_y(frame.bottom()),
        ];
        sides.into_iter().for_each(|side| map.rect(side, 0.0, Color32::WHITE, Stroke::NONE));
        map.rect(frame, 0.0, Color32::TRANSPARENT, Stroke::new(0.6, INK));
        self.canvas().shapes.splice(0..0, map.shapes);
    }

    fn tiles(&mut self, atlas: &Atlas, overlay: &Overlay) {
        // Neighbouring pages share one milepost's width, for the tape.
        let (bounds, stride) = (atlas.bounds(), body().size() / PLAYING_SCALE - Vec2::splat(1.0));
        let counts = ((bounds.size() - Vec2::splat(1.0)) / stride).ceil();
        let (columns, rows) = (counts.x as usize, counts.y as usize);
        if columns * rows > MAX_TILES {
            return self.paragraph(
                &format!("At playing size this board is over the limit of {MAX_TILES} pages."),
                12.0,
                false,
            );
        }
        self.paragraph(
            &format!("The board follows at playing size, {columns} across and {rows} down. Print at 100%."),
            12.0,
            false,
        );
        let overlay = Overlay { hides_legend: true, ..overlay.clone() };
        for (row, column) in (0..rows).cartesian_product(0..columns) {
            let centre = bounds.min + stride * vec2(column as f32, row as f32) + body().size() / PLAYING_SCALE / 2.0;
            self.make_room(f32::INFINITY);
            self.map(atlas, &View::centred(body(), centre, PLAYING_SCALE), &overlay);
            let place = format!("Row {}, column {}", row + 1, column + 1);
            self.canvas().text(Text::new(body().min - vec2(0.0, 10.0), place, 10.0, INK).aligned(Align::Left));
        }
    }

    /// A heat table that is too wide goes in parts, each with the first column. Others shrink to fit.
    fn table(&mut self, table: &Table) {
        const GAP: f32 = 0.9;
        self.heading(table.topic.word());
        self.paragraph(if table.row_count() == 0 { "None." } else { &table.note }, 10.5, false);
        let (table, holds) = table.for_people();
        let (rows, hottest) = (table.rows().collect_vec(), table.hottest());
        let mut lines = vec![table.columns.clone()];
        lines.extend(rows.iter().map(|row| row.iter().map(ToString::to_string).collect()));
        let ems = |column: usize| lines.iter().map(|line| text_width(&line[column], 1.0)).fold(0.0, f32::max) + GAP;
        let ems = (0..holds.len()).map(ems).collect_vec();
        let size = if table.heat { 8.5 } else { (body().width() / ems.iter().sum::<f32>()).min(11.0) };
        let mut parts = vec![Vec::new()];
        for column in 0..ems.len() {
            let last = parts.len() - 1;
            let width: f32 = parts[last].iter().chain([&column]).map(|&column| ems[column] * size).sum();
            if table.heat && width > body().width() { parts.push(vec![0, column]) } else { parts[last].push(column) }
        }
        let height = 1.6 * size;
        for part in parts {
            let write_row = |pages: &mut Self, row: usize| {
                let band = pages.band(height);
                let mut left = band.left();
                for &column in &part {
                    let cell = Rect::from_min_size(pos2(left, band.top()), vec2(ems[column] * size, height));
                    let heat =
                        hottest.filter(|_| row > 0).and_then(|hottest| Some(rows[row - 1][column].number()? / hottest));
                    let stripe = (row % 2 == 1).then_some(Palette::LIGHT.land[0]);
                    if let Some(fill) = heat.map(|heat| Palette::LIGHT.heat(heat as f32)).or(stripe) {
                        pages.canvas().rect(cell, 0.0, fill, Stroke::NONE);
                    }
                    let inner = cell.shrink2(vec2(GAP * size / 2.0, 0.0));
                    let (at, align) = if holds[column].numbers {
                        (inner.right_center(), Align::Right)
                    } else {
                        (inner.left_center(), Align::Left)
                    };
                    pages.canvas().text(Text {
                        is_bold: row == 0,
                        ..Text::new(at, &lines[row][column], size, INK).aligned(align)
                    });
                    left = cell.right();
                }
            };
            for row in 1..lines.len() {
                if row == 1 || self.y + height > body().bottom() {
                    self.make_room(3.0 * height);
                    write_row(self, 0);
                }
                write_row(self, row);
            }
            self.y += height;
        }
    }
}

pub(super) fn pdf(report: &Report, draft: &Draft, control: &Control) -> Result<Vec<u8>, Box<dyn Error>> {
    if report.cell_count() > MAX_CELLS {
        return Err("its tables are over the limit of 200,000 cells; use CSV".into());
    }
    let (atlas, mut pages) = (Atlas::new(draft), Pages::default());
    pages.paragraph(&report.title, 22.0, true);
    report.summary.iter().for_each(|line| pages.paragraph(line, 12.0, false));
    let area = atlas.around(report.focus.iter().copied());
    pages.y += 6.0;
    let frame = pages.band(
        (body().width() / area.aspect_ratio()).clamp(260.0, if report.orders.is_empty() { 760.0 } else { 480.0 }),
    );
    pages.map(&atlas, &View::fitting(frame, area), &report.overlay);
    pages.y += 6.0;
    if report.tables.is_empty() {
        pages.tiles(&atlas, &report.overlay);
    }
    if !report.orders.is_empty() {
        pages.heading("Drawing orders");
        for orders in &report.orders {
            pages.paragraph(&orders.heading(), 12.0, true);
            orders.lines().for_each(|line| pages.paragraph(&line, 12.0, false));
        }
    }
    report.tables.iter().for_each(|table| pages.table(table));
    let options = picture::options();
    let convert = |page: &Canvas| -> Result<_, Box<dyn Error>> {
        control.wanted()?;
        let tree = usvg::Tree::from_str(&picture::to_svg(page, PAGE)?, &options)?;
        Ok(svg2pdf::to_chunk(&tree, svg2pdf::ConversionOptions::default()).map_err(|cause| cause.to_string())?)
    };
    let chunks: Result<Vec<_>, _> =
        pages.pages.par_iter().map(|page| convert(page).map_err(|cause| cause.to_string())).collect();
    Ok(bind(&report.title, &chunks?))
}

/// One page for each picture.
fn bind(title: &str, pictures: &[(Chunk, Ref)]) -> Vec<u8> {
    let (mut pdf, mut next, mut page_ids) = (Pdf::new(), Ref::new(1), Vec::new());
    let (catalog, tree, size, name) = (next.bump(), next.bump(), PAGE * POINTS_PER_PIXEL, Name(b"Page"));
    for (chunk, picture) in pictures {
        let mut ids = rustc_hash::FxHashMap::default();
        pdf.extend(&chunk.renumber(|old| *ids.entry(old).or_insert_with(|| next.bump())));
        let (page_id, content_id, mut content) = (next.bump(), next.bump(), Content::new());
        content.transform([size.x, 0.0, 0.0, size.y, 0.0, 0.0]).x_object(name);
        pdf.stream(content_id, &content.finish());
        let mut page = pdf.page(page_id);
        page.parent(tree).media_box(pdf_writer::Rect::new(0.0, 0.0, size.x, size.y)).contents(content_id);
        page.resources().x_objects().pair(name, ids[picture]);
        page_ids.push(page_id);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.document_info(next.bump()).title(TextStr(title));
    pdf.finish()
}
