//! A table on the screen. Only the cells in view are painted, so that its size does not matter.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Color32, Id, Pos2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use itertools::Itertools;

use super::paint::text_shapes;
use crate::app::derived::MeasuredTable;
use crate::app::job::Job;
use crate::drawing::{Align, Ink, Palette, Text, text_width};
use crate::names;
use crate::report::Table;

const ROW: f32 = 21.0;
const PADDING: f32 = 4.0;
const HEAT_ROW: f32 = 16.0;
const HEAT_PADDING: f32 = 1.0;
const TITLE_SIZE: f32 = 12.0;
const MIN_HEIGHT: f32 = 200.0;
/// Text columns give up width down to this before the table scrolls sideways.
const MIN_TEXT_WIDTH: f32 = 64.0;

/// How a table is shown this frame.
#[derive(Default)]
pub struct TableOptions<'a> {
    pub is_sortable: bool,
    /// A row to mark, and to scroll to if it is new.
    pub lit: Option<usize>,
    /// Rows that sum up others.
    pub is_subtotal: Option<&'a dyn Fn(usize) -> bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct CellIndex {
    pub row: usize,
    pub column: usize,
}

#[derive(Default)]
pub struct Pointed {
    pub hovered: Option<CellIndex>,
    pub clicked: Option<CellIndex>,
}

#[derive(Clone, Copy, PartialEq)]
struct Sorting {
    column: usize,
    is_downward: bool,
}

/// The rows of the table with a serial number, in one order. It is kept from frame to frame.
type SortJob = Arc<Mutex<Job<(u64, Sorting), Arc<[usize]>>>>;

/// Numbers by size, then text by the alphabet.
fn sorted_rows(table: &Table, sorting: Sorting) -> Arc<[usize]> {
    let cells = table.rows().map(|mut row| row.swap_remove(sorting.column));
    let keys = cells.map(|cell| cell.number().ok_or_else(|| names::fold(&cell.into_text()))).collect_vec();
    let compare = |a: usize, b: usize| keys[a].partial_cmp(&keys[b]).unwrap_or(std::cmp::Ordering::Equal);
    (0..keys.len()).sorted_by(|&a, &b| if sorting.is_downward { compare(b, a) } else { compare(a, b) }).collect()
}

/// `None` while a large table is still being sorted.
fn order(ui: &Ui, id: Id, measured: &MeasuredTable, sorting: Sorting) -> Option<Arc<[usize]>> {
    let job = ui.data_mut(|data| data.get_temp_mut_or_default::<SortJob>(id).clone());
    let (mut job, table) = (job.lock().unwrap_or_else(PoisonError::into_inner), measured.table.clone());
    job.ask(ui.ctx(), Some((measured.serial, sorting)), move |_, _| sorted_rows(&table, sorting));
    job.current().cloned()
}

/// The room that a table gives its cells.
#[derive(Clone, Copy)]
struct Spacing {
    header: f32,
    row: f32,
    padding: f32,
}

impl Spacing {
    fn of(measured: &MeasuredTable) -> Self {
        match measured.upright_titles {
            Some(longest) => Self { header: longest + 2.0 * PADDING, row: HEAT_ROW, padding: HEAT_PADDING },
            None => Self { header: ROW, row: ROW, padding: PADDING },
        }
    }
}

/// Where each column starts, and the last one ends. The widest columns of text give or take what is over.
fn column_edges(measured: &MeasuredTable, room: f32) -> Vec<f32> {
    let mut widths = measured.widths.iter().map(|width| width + 2.0 * Spacing::of(measured).padding).collect_vec();
    let texts = (0..widths.len()).filter(|&column| !measured.is_numeric[column] && !measured.table.heat).collect_vec();
    while widths.iter().sum::<f32>() > room {
        let narrowable = texts.iter().copied().filter(|&column| widths[column] > MIN_TEXT_WIDTH);
        let Some(widest) = narrowable.max_by(|&a, &b| widths[a].total_cmp(&widths[b])) else { break };
        widths[widest] -= (0.03 * widths[widest]).max(2.0);
    }
    let spare = (room - widths.iter().sum::<f32>()).max(0.0) / widths.len().max(1) as f32;
    let mut edges = vec![0.0];
    for width in widths {
        edges.push(edges[edges.len() - 1] + width + spare);
    }
    edges
}

pub fn table_ui(ui: &mut Ui, measured: &MeasuredTable, palette: &Palette, options: TableOptions) -> Pointed {
    let (table, mut pointed) = (&measured.table, Pointed::default());
    if table.row_count() == 0 {
        ui.weak("None.");
        return pointed;
    }
    let id = ui.make_persistent_id(table.topic);
    let sorting = ui.data(|data| data.get_temp::<Sorting>(id)).filter(|sorting| sorting.column < table.columns.len());
    let order = sorting.and_then(|sorting| order(ui, id, measured, sorting));
    let edges = column_edges(measured, ui.available_width() - 10.0);
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 4.0).max(MIN_HEIGHT);
    let spacing = Spacing::of(measured);
    let whole = vec2(edges[edges.len() - 1], spacing.header + spacing.row * table.row_count() as f32);
    let was_lit = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Option<usize>>(id), options.lit));
    let area = ScrollArea::both().id_salt(id).max_height(height).min_scrolled_height(height);
    area.show_viewport(ui, |ui, viewport| {
        let origin = ui.allocate_space(whole).1.min;
        // The first column of a heat table stays put, and so is painted last.
        let is_seen = |&column: &usize| edges[column + 1] > viewport.left() && edges[column] < viewport.right();
        let columns = (1..table.columns.len()).filter(is_seen).chain([0]).collect();
        let seen = viewport.translate(origin.to_vec2());
        let layout = Layout { measured, palette, options: &options, id, spacing, edges: &edges, columns, origin, seen };
        if let Some(row) = options.lit.filter(|_| was_lit != options.lit && !options.is_sortable) {
            ui.scroll_to_rect(layout.row_band(row).expand2(vec2(0.0, ROW)), None);
        }
        let first = (viewport.top() / spacing.row) as usize;
        for place in (first..table.row_count()).take((viewport.height() / spacing.row) as usize + 1) {
            layout.row_ui(ui, place, order.as_ref().map_or(place, |order| order[place]), &mut pointed);
        }
        layout.header_ui(ui, sorting);
    });
    pointed
}

/// Where a table's cells are in this frame.
struct Layout<'a> {
    measured: &'a MeasuredTable,
    palette: &'a Palette,
    options: &'a TableOptions<'a>,
    id: Id,
    spacing: Spacing,
    edges: &'a [f32],
    /// Those in view, in the order of painting.
    columns: Vec<usize>,
    origin: Pos2,
    seen: Rect,
}

impl Layout<'_> {
    fn band(&self, top: f32, height: f32) -> Rect {
        Rect::from_min_size(pos2(self.origin.x, top), vec2(self.edges[self.edges.len() - 1], height))
    }

    fn row_band(&self, place: usize) -> Rect {
        self.band(self.origin.y + self.spacing.header + self.spacing.row * place as f32, self.spacing.row)
    }

    fn cell(&self, band: Rect, column: usize) -> Rect {
        let stays_put = column == 0 && self.measured.table.heat;
        let left = if stays_put { self.seen.left() } else { self.origin.x + self.edges[column] };
        Rect::from_min_size(pos2(left, band.top()), vec2(self.edges[column + 1] - self.edges[column], band.height()))
    }

    /// The table's `row`, which is shown at `place` from the top.
    fn row_ui(&self, ui: &Ui, place: usize, row: usize, pointed: &mut Pointed) {
        let (band, cells, palette) = (self.row_band(place), self.measured.table.row(row), self.palette);
        let response = ui.interact(band, self.id.with(row), Sense::click());
        response.widget_info(|| {
            let texts = self.columns.iter().sorted().map(|&column| cells[column].to_string());
            WidgetInfo::labeled(Role::Button, true, texts.filter(|text| !text.is_empty()).join(", "))
        });
        let column_at =
            |at: Pos2| self.columns.iter().copied().rfind(|&column| self.cell(band, column).x_range().contains(at.x));
        let pointed_column = response.hover_pos().and_then(column_at);
        let is_pointed = response.hovered() || response.has_focus();
        let index = CellIndex { row, column: pointed_column.unwrap_or(0) };
        pointed.hovered = pointed.hovered.or(is_pointed.then_some(index));
        pointed.clicked = pointed.clicked.or(response.clicked().then_some(index));

        let is_subtotal = self.options.is_subtotal.is_some_and(|is_subtotal| is_subtotal(row));
        let row_fill = if is_pointed || self.options.lit == Some(row) {
            palette.paper.lerp_to_gamma(palette.ink(Ink::Highlight), 0.45)
        } else if is_subtotal {
            ui.visuals().widgets.hovered.bg_fill
        } else if place.is_multiple_of(2) {
            ui.visuals().faint_bg_color
        } else {
            palette.paper
        };
        for &column in &self.columns {
            let heat = self.measured.hottest.zip(cells[column].number()).filter(|_| pointed_column != Some(column));
            let fill = heat.map_or(row_fill, |(hottest, number)| palette.heat((number / hottest) as f32));
            let text = Text::new(Pos2::ZERO, cells[column].to_string(), self.measured.text_size, palette.text);
            self.paint_cell(ui, band, column, fill, Text { is_bold: is_subtotal, ..text });
        }
        if let Some(column) = pointed_column
            && text_width(&cells[column].to_string(), self.measured.text_size) > self.cell(band, column).width()
        {
            response.on_hover_text_at_pointer(cells[column].to_string());
        }
    }

    fn header_ui(&self, ui: &Ui, sorting: Option<Sorting>) {
        let (band, palette) = (self.band(self.seen.top(), self.spacing.header), self.palette);
        let (sense, role) =
            if self.options.is_sortable { (Sense::click(), Role::Button) } else { (Sense::hover(), Role::Label) };
        for &column in &self.columns {
            let title = &self.measured.table.columns[column];
            let is_sorted = sorting.is_some_and(|sorting| sorting.column == column);
            let color = if is_sorted { palette.ink(Ink::Plan) } else { palette.mark };
            let text = Text::new(Pos2::ZERO, title, self.measured.text_size.min(TITLE_SIZE), color).bold();
            if self.measured.upright_titles.is_some() && column > 0 {
                self.paint_upright(ui, self.cell(band, column), text);
            } else {
                self.paint_cell(ui, band, column, palette.paper, text);
            }
            let response = ui.interact(self.cell(band, column), self.id.with(("sort", column)), sense);
            response.widget_info(|| WidgetInfo::labeled(role, true, title));
            if response.clicked() {
                let is_downward = sorting == Some(Sorting { column, is_downward: false });
                ui.data_mut(|data| data.insert_temp(self.id, Sorting { column, is_downward }));
                ui.ctx().request_repaint();
            }
        }
        ui.painter().hline(band.x_range(), band.bottom(), ui.visuals().widgets.noninteractive.bg_stroke);
    }

    fn paint_upright(&self, ui: &Ui, area: Rect, text: Text) {
        ui.painter().rect_filled(area, 0.0, self.palette.paper);
        let (at, angle) = (area.center_bottom() - vec2(0.0, PADDING), -std::f32::consts::FRAC_PI_2);
        ui.painter().extend(text_shapes(ui.painter(), Text { at, angle, ..text.aligned(Align::Left) }));
    }

    fn paint_cell(&self, ui: &Ui, band: Rect, column: usize, fill: Color32, mut text: Text) {
        let area = self.cell(band, column);
        ui.painter().rect_filled(area, 0.0, fill);
        let inner = area.shrink2(vec2(self.spacing.padding, 0.0));
        if text_width(&text.text, text.size) > area.width() {
            while text_width(&text.text, text.size) > inner.width() - text.size && text.text.pop().is_some() {}
            text.text.push('…');
        }
        let (at, align) = if self.measured.is_numeric[column] {
            (inner.right_center(), Align::Right)
        } else {
            (inner.left_center(), Align::Left)
        };
        ui.painter().extend(text_shapes(ui.painter(), Text { at, align, ..text }));
    }
}
