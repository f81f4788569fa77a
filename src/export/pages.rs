//! Text, tables and maps, laid out on pages.

use ecolor::Color32;
use emath::{Pos2, Rangef, Rect, Vec2, pos2, vec2};
use itertools::Itertools;

use super::paper::Paper;
use crate::drawing::{Align, Atlas, Backdrop, Canvas, Overlay, Palette, Stroke, Text, View, text_width};
use crate::report::{Holds, Orders, Report, Table};

/// The most pages that a printed board takes, and likewise its cards and its chips.
pub(super) const MAX_SHEETS: usize = 100;
pub(super) const INK: Color32 = Palette::LIGHT.text;
/// Between tables that stand side by side, and kept for the turn beside its strokes.
const GUTTER: f32 = 18.0;
const ORDERS_INDENT: f32 = 90.0;
/// The most that a table's heading and note take.
const TABLE_HEAD: f32 = 70.0;
/// Between columns, and the height of a row, in sizes of the text.
const COLUMN_GAP: f32 = 0.9;
const ROW_HEIGHT: f32 = 1.45;

pub(super) struct Pages {
    pub paper: Paper,
    pub pages: Vec<Canvas>,
    /// How far down the last page is written.
    pub y: f32,
    /// Where lines start and end.
    column: Rangef,
    /// What the last tables left free at their right.
    beside: Option<Rect>,
}

impl Pages {
    pub fn new(paper: Paper) -> Self {
        let body = paper.body();
        Self { paper, pages: vec![Canvas::default()], y: body.top(), column: body.x_range(), beside: None }
    }

    pub fn canvas(&mut self) -> &mut Canvas {
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }

    /// Starts a page that has nothing on it but a line above its body. Returns its index.
    pub fn start_sheet(&mut self, caption: String) -> usize {
        self.make_room(f32::INFINITY);
        let at = self.paper.body().min - vec2(0.0, 24.0);
        self.canvas().text(Text::new(at, caption, 10.0, INK).aligned(Align::Left));
        self.pages.len() - 1
    }

    /// Turns the page unless there is this much room left on it.
    fn make_room(&mut self, height: f32) {
        if self.y + height > self.paper.body().bottom() {
            self.pages.push(Canvas::default());
            self.y = self.paper.body().top();
        }
    }

    pub fn band(&mut self, height: f32) -> Rect {
        self.make_room(height);
        self.y += height;
        Rect::from_x_y_ranges(self.column, self.y - height..=self.y)
    }

    pub fn paragraph(&mut self, text: &str, size: f32, is_bold: bool) {
        let room = self.column.span();
        let fits = |line: &String| text_width(line, size) <= room;
        let words = text.split_whitespace().map(String::from);
        for line in words.coalesce(|line, word| Some(format!("{line} {word}")).filter(fits).ok_or((line, word))) {
            let at = self.band(ROW_HEIGHT * size).left_center();
            self.canvas().text(Text { is_bold, ..Text::new(at, line, size, INK).aligned(Align::Left) });
        }
        self.y += 3.0;
    }

    pub fn title(&mut self, report: &Report) {
        self.paragraph(&report.title, 20.0, true);
        report.summary.iter().for_each(|line| self.paragraph(line, 11.5, false));
        self.y += 4.0;
    }

    pub fn heading(&mut self, text: &str) {
        self.y += 8.0;
        self.make_room(TABLE_HEAD + 20.0);
        self.paragraph(text, 14.0, true);
    }

    /// A map goes under what is on its page, with its overflow painted out.
    pub fn map(&mut self, page_index: usize, atlas: &Atlas, view: &View, palette: &Palette, overlay: &Overlay) {
        let (mut map, frame) = (atlas.draw(view, palette, overlay, Backdrop::Map), view.screen);
        let page = Rect::from_min_size(Pos2::ZERO, self.paper.size()).expand(2.0);
        map.mat(page, frame, Color32::WHITE, Stroke::new(0.6, INK));
        self.pages[page_index].shapes.splice(0..0, map.shapes);
    }

    /// The turn at the left, and a line for each stroke.
    pub fn orders(&mut self, orders: &Orders) {
        const SIZE: f32 = 11.5;
        self.make_room(2.0 * SIZE);
        let at = pos2(self.paper.body().left(), self.y + ROW_HEIGHT * SIZE / 2.0);
        self.canvas().text(Text::new(at, orders.heading(), SIZE, INK).bold().aligned(Align::Left));
        self.column.min += ORDERS_INDENT.max(text_width(&orders.heading(), SIZE) + GUTTER);
        orders.lines().for_each(|line| self.paragraph(&line, SIZE, false));
        self.column = self.paper.body().x_range();
    }

    /// Beside the last table if there is room, and otherwise under it.
    pub fn table(&mut self, table: &Table) {
        let (typeset, below) = (Typeset::new(table, self.paper.body().width()), self.y);
        let (size, page_count) = (typeset.extent(), self.pages.len());
        let beside = self.beside.take().filter(|room| size.x <= room.width() && size.y <= room.height());
        if let Some(room) = beside {
            (self.column, self.y) = (room.x_range(), room.top());
        }
        let top = self.y;
        self.heading(table.topic.word());
        let note = if table.row_count() == 0 { "None." } else { &table.note };
        self.paragraph(note, 10.0, false);
        for part in typeset.parts(self.paper.body().width()) {
            self.table_part(&typeset, &part);
        }
        if self.pages.len() == page_count {
            let left = self.column.min + size.x.max(text_width(note, 10.0)) + GUTTER;
            self.beside = Some(Rect::from_min_max(pos2(left, top), self.paper.body().max));
            self.y = self.y.max(below);
        }
        self.column = self.paper.body().x_range();
    }

    /// Some columns, with their titles again on each page.
    fn table_part(&mut self, typeset: &Typeset, columns: &[usize]) {
        let height = typeset.row_height();
        for line in 1..typeset.lines.len() {
            if line == 1 || self.y + height > self.paper.body().bottom() {
                self.make_room(2.0 * height);
                self.table_line(typeset, columns, 0);
            }
            self.table_line(typeset, columns, line);
        }
        self.y += if typeset.hottest.is_some() { height } else { 0.0 };
    }

    fn table_line(&mut self, typeset: &Typeset, columns: &[usize], line: usize) {
        let band = self.band(typeset.row_height());
        let mut left = band.left();
        for &column in columns {
            let cell = Rect::from_min_size(pos2(left, band.top()), vec2(typeset.widths[column], band.height()));
            let text = &typeset.lines[line][column];
            let heat = typeset.hottest.zip(text.parse::<f64>().ok()).filter(|_| line > 0 && column > 0);
            let heat = heat.map(|(hottest, number)| Palette::LIGHT.heat((number / hottest) as f32));
            if let Some(fill) = heat.or((line % 2 == 1).then_some(Palette::LIGHT.land[0])) {
                self.canvas().rect(cell, 0.0, fill, Stroke::NONE);
            }
            let inner = cell.shrink2(vec2(COLUMN_GAP * typeset.size / 2.0, 0.0));
            let (at, align) = if typeset.holds[column].numbers {
                (inner.right_center(), Align::Right)
            } else {
                (inner.left_center(), Align::Left)
            };
            self.canvas().text(Text { is_bold: line == 0, ..Text::new(at, text, typeset.size, INK).aligned(align) });
            left = cell.right();
        }
    }
}

/// A table's text, at the size that it is printed in.
struct Typeset {
    /// The titles first.
    lines: Vec<Vec<String>>,
    holds: Vec<Holds>,
    hottest: Option<f64>,
    size: f32,
    widths: Vec<f32>,
}

impl Typeset {
    /// A table that is too wide shrinks to fit, unless it is a heat table.
    fn new(table: &Table, room: f32) -> Self {
        let (table, holds) = table.for_people();
        let mut lines = vec![table.columns.clone()];
        lines.extend(table.rows().map(|row| row.into_iter().map(|cell| cell.into_text()).collect()));
        let widest = |column: usize| lines.iter().map(|line| text_width(&line[column], 1.0)).fold(0.0, f32::max);
        let ems = (0..holds.len()).map(|column| widest(column) + COLUMN_GAP).collect_vec();
        let size = if table.heat { 8.5 } else { (room / ems.iter().sum::<f32>()).min(10.0) };
        Self { widths: ems.iter().map(|ems| ems * size).collect(), lines, holds, hottest: table.hottest(), size }
    }

    fn row_height(&self) -> f32 {
        ROW_HEIGHT * self.size
    }

    /// With its heading, and at least as wide as that.
    fn extent(&self) -> Vec2 {
        let width = self.widths.iter().sum::<f32>().max(2.0 * TABLE_HEAD);
        vec2(width, TABLE_HEAD + self.row_height() * self.lines.len().max(3) as f32)
    }

    /// The columns of each part. A heat table that is too wide goes in several, each with the first column.
    fn parts(&self, room: f32) -> Vec<Vec<usize>> {
        let mut parts = vec![Vec::new()];
        for column in 0..self.widths.len() {
            let last = parts.len() - 1;
            let width: f32 = parts[last].iter().chain([&column]).map(|&column| self.widths[column]).sum();
            if self.hottest.is_some() && width > room {
                parts.push(vec![0, column]);
            } else {
                parts[last].push(column);
            }
        }
        parts
    }
}
