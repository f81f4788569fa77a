//! A table on the screen. Only the cells in view are painted, so that its size does not matter.

use std::sync::{Mutex, PoisonError};

use egui::{Pos2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use itertools::Itertools;

use super::paint::text_shapes;
use crate::drawing::{Align, Ink, Palette, Text, text_width};
use crate::table::Table;

const SIZE: f32 = 13.0;
const ROW: f32 = 21.0;
const PADDING: f32 = 4.0;
const MIN_HEIGHT: f32 = 200.0;
/// Text columns give up width down to this before the table scrolls sideways.
const MIN_TEXT_WIDTH: f32 = 64.0;

/// A table, measured.
pub(super) struct MeasuredTable {
    pub table: Table,
    widths: Vec<f32>,
    is_numeric: Vec<bool>,
    hottest: Option<f64>,
    /// The rows in the order last asked for.
    sorted: Mutex<(Sorting, Vec<usize>)>,
}

/// The column sorted by, and whether downward.
type Sorting = Option<(usize, bool)>;

/// How a table is shown this frame.
#[derive(Default)]
pub(super) struct TableOptions<'a> {
    pub is_sortable: bool,
    /// Marked, and scrolled to if it is new.
    pub lit: Option<usize>,
    /// Rows that sum up others.
    pub is_subtotal: Option<&'a dyn Fn(usize) -> bool>,
}

/// A row and a column.
#[derive(Default)]
pub(super) struct Pointed {
    pub hovered: Option<(usize, usize)>,
    pub clicked: Option<(usize, usize)>,
}

impl MeasuredTable {
    pub fn new(table: &Table) -> Self {
        let table = table.without_empty_columns();
        let width = |column: usize| {
            let cells = table.column(column).take(5000).map(|cell| text_width(&cell.to_string(), SIZE));
            cells.fold(text_width(&table.columns[column], SIZE), f32::max) + 2.0 * PADDING
        };
        Self {
            widths: (0..table.columns.len()).map(width).collect(),
            is_numeric: (0..table.columns.len()).map(|column| table.is_numeric(column)).collect(),
            hottest: table.hottest(),
            sorted: Mutex::new((None, (0..table.rows.len()).collect())),
            table,
        }
    }

    /// Where each column starts, and the last one ends. The widest columns of text give or take what is over.
    fn edges(&self, room: f32) -> Vec<f32> {
        let mut widths = self.widths.clone();
        let texts = (0..widths.len()).filter(|&column| !self.is_numeric[column] && !self.table.heat).collect_vec();
        while widths.iter().sum::<f32>() > room
            && let Some(&widest) = texts
                .iter()
                .filter(|&&column| widths[column] > MIN_TEXT_WIDTH)
                .max_by(|&&a, &&b| widths[a].total_cmp(&widths[b]))
        {
            widths[widest] -= (0.03 * widths[widest]).max(2.0);
        }
        let spare = (room - widths.iter().sum::<f32>()).max(0.0) / widths.len().max(1) as f32;
        let ends = widths.into_iter().scan(0.0, |edge, width| {
            *edge += width + spare;
            Some(*edge)
        });
        std::iter::once(0.0).chain(ends).collect()
    }

    pub fn ui(&self, ui: &mut Ui, palette: &Palette, options: TableOptions) -> Pointed {
        let (table, id, mut pointed) = (&self.table, ui.make_persistent_id(&self.table.title), Pointed::default());
        if table.rows.is_empty() {
            ui.weak("None.");
            return pointed;
        }
        let mut sorting =
            ui.data(|data| data.get_temp::<Sorting>(id)).flatten().filter(|&(column, _)| column < self.widths.len());
        let mut sorted = self.sorted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((column, is_down)) = sorting.filter(|_| sorted.0 != sorting) {
            let compare = |a: usize, b: usize| table.rows[a][column].order(&table.rows[b][column]);
            sorted.1.sort_by(|&a, &b| if is_down { compare(b, a) } else { compare(a, b) });
            sorted.0 = sorting;
        }
        let (order, edges) = (&sorted.1, self.edges(ui.available_width() - 10.0));
        let height = (ui.clip_rect().bottom() - ui.cursor().top() - 4.0).max(MIN_HEIGHT);
        let whole = vec2(edges[edges.len() - 1], ROW * (order.len() + 1) as f32);
        let was_lit =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Option<usize>>(id), options.lit));
        ScrollArea::both().id_salt(id).max_height(height).min_scrolled_height(height).show_viewport(
            ui,
            |ui, viewport| {
                let origin = ui.allocate_space(whole).1.min;
                let seen = viewport.translate(origin.to_vec2());
                let band = |top: f32| Rect::from_min_size(pos2(origin.x, top), vec2(whole.x, ROW));
                let row_band = |place: usize| band(origin.y + ROW * (place + 1) as f32);
                if let Some(row) = options.lit.filter(|_| was_lit != options.lit && !options.is_sortable) {
                    ui.scroll_to_rect(row_band(row).expand2(vec2(0.0, ROW)), None);
                }
                // The first column of a heat table stays put, and is painted last.
                let is_seen = |&column: &usize| edges[column + 1] > viewport.left() && edges[column] < viewport.right();
                let columns = (1..self.widths.len()).filter(is_seen).chain([0]).collect_vec();
                let cell = |band: Rect, column: usize| {
                    let left = if column == 0 && table.heat { seen.left() } else { origin.x + edges[column] };
                    Rect::from_min_size(pos2(left, band.top()), vec2(edges[column + 1] - edges[column], ROW))
                };
                let column_at = |band: Rect, at: Pos2| {
                    columns.iter().rev().copied().find(|&column| cell(band, column).x_range().contains(at.x))
                };
                let first = (viewport.top() / ROW) as usize;
                for (place, &row) in order.iter().enumerate().skip(first).take((viewport.height() / ROW) as usize + 1) {
                    let (band, cells) = (row_band(place), &table.rows[row]);
                    let response = ui.interact(band, id.with(row), Sense::click());
                    let describe = || {
                        columns
                            .iter()
                            .sorted()
                            .map(|&column| cells[column].to_string())
                            .filter(|text| !text.is_empty())
                            .join(", ")
                    };
                    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, describe()));
                    let column = response.hover_pos().and_then(|at| column_at(band, at));
                    let is_pointed = response.hovered() || response.has_focus();
                    pointed.hovered = pointed.hovered.or(is_pointed.then_some((row, column.unwrap_or(0))));
                    pointed.clicked = pointed.clicked.or(response.clicked().then_some((row, column.unwrap_or(0))));
                    let is_subtotal = options.is_subtotal.is_some_and(|is_subtotal| is_subtotal(row));
                    let fill = match () {
                        _ if is_pointed || options.lit == Some(row) => {
                            palette.paper.lerp_to_gamma(palette.ink(Ink::Highlight), 0.45)
                        }
                        _ if is_subtotal => ui.visuals().widgets.hovered.bg_fill,
                        _ if place % 2 == 0 => ui.visuals().faint_bg_color,
                        _ => palette.paper,
                    };
                    for &index in &columns {
                        let heat = self.hottest.zip(cells[index].number()).filter(|_| column != Some(index));
                        let fill = heat.map_or(fill, |(hottest, number)| palette.heat((number / hottest) as f32));
                        let text = Text {
                            is_bold: is_subtotal,
                            ..Text::new(Pos2::ZERO, cells[index].to_string(), SIZE, palette.text)
                        };
                        self.paint_cell(ui, cell(band, index), index, fill, text);
                    }
                    if let Some(column) = column
                        .filter(|&column| text_width(&cells[column].to_string(), SIZE) > cell(band, column).width())
                    {
                        response.on_hover_text_at_pointer(cells[column].to_string());
                    }
                }
                let header = band(seen.top());
                for &column in &columns {
                    let is_sorted = sorting.is_some_and(|(sorted, _)| sorted == column);
                    let text = Text::new(
                        Pos2::ZERO,
                        &table.columns[column],
                        SIZE - 1.0,
                        if is_sorted { palette.ink(Ink::Plan) } else { palette.mark },
                    );
                    self.paint_cell(ui, cell(header, column), column, palette.paper, text.bold());
                    let response = ui.interact(
                        cell(header, column),
                        id.with(("sort", column)),
                        if options.is_sortable { Sense::click() } else { Sense::hover() },
                    );
                    response.widget_info(|| {
                        WidgetInfo::labeled(
                            if options.is_sortable { Role::Button } else { Role::Label },
                            true,
                            &table.columns[column],
                        )
                    });
                    if response.clicked() {
                        sorting = Some((column, sorting == Some((column, false))));
                        ui.data_mut(|data| data.insert_temp::<Sorting>(id, sorting));
                        ui.ctx().request_repaint();
                    }
                }
                ui.painter().hline(header.x_range(), header.bottom(), ui.visuals().widgets.noninteractive.bg_stroke);
            },
        );
        pointed
    }

    fn paint_cell(&self, ui: &Ui, area: Rect, column: usize, fill: egui::Color32, mut text: Text) {
        ui.painter().rect_filled(area, 0.0, fill);
        let inner = area.shrink2(vec2(PADDING, 0.0));
        if text_width(&text.text, text.size) > area.width() {
            while text_width(&text.text, text.size) > inner.width() - SIZE && text.text.pop().is_some() {}
            text.text.push('…');
        }
        let (at, align) = if self.is_numeric[column] {
            (inner.right_center(), Align::Right)
        } else {
            (inner.left_center(), Align::Left)
        };
        ui.painter().extend(text_shapes(ui.painter(), Text { at, align, ..text }));
    }
}
