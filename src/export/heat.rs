//! A matrix as a picture.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::drawing::{Align, Canvas, Palette, Stroke, Text, text_width};
use crate::report::Table;

const SIZE: f32 = 11.0;
const ROW: f32 = 18.0;
const MARGIN: f32 = 14.0;
const MAX_ROWS: usize = 150;

/// The table from `top` down, with its columns' names upright, and the size of the whole picture.
pub(super) fn draw(table: &Table, top: f32) -> Result<(Canvas, Vec2), String> {
    if table.row_count() > MAX_ROWS {
        return Err(format!("the matrix is over the limit of {MAX_ROWS} cities for a picture; use XLSX or CSV"));
    }
    let (palette, mut canvas, hottest) = (Palette::LIGHT, Canvas::default(), table.hottest().unwrap_or(1.0));
    let names = table.columns.iter().map(|name| text_width(name, SIZE)).fold(0.0, f32::max) + 8.0;
    let (corner, cell) =
        (pos2(MARGIN + names, top + names), vec2(text_width(&format!("{hottest:.1}"), SIZE) + 2.0, ROW));
    let whole = corner.to_vec2()
        + cell * vec2(table.columns.len() as f32 - 1.0, table.row_count() as f32 + 2.0)
        + Vec2::splat(MARGIN);
    let whole = whole.max(vec2(text_width(&table.note, SIZE) + 2.0 * MARGIN, 0.0)).ceil();
    canvas.rect(Rect::from_min_size(Pos2::ZERO, whole), 0.0, palette.paper, Stroke::NONE);
    let text = |at, text: &dyn ToString| Text::new(at, text.to_string(), SIZE, palette.text);
    let area = |column: usize, row: usize| Rect::from_min_size(corner + cell * vec2(column as f32, row as f32), cell);
    for (column, name) in table.columns[1..].iter().enumerate() {
        let upright = text(area(column, 0).center_top() - vec2(0.0, 4.0), name).aligned(Align::Left).bold();
        canvas.text(Text { angle: -std::f32::consts::FRAC_PI_2, ..upright });
    }
    for (row, cells) in table.rows().enumerate() {
        canvas.text(text(area(0, row).left_center() - vec2(4.0, 0.0), &cells[0]).aligned(Align::Right).bold());
        for (column, value) in cells[1..].iter().enumerate() {
            let fill = value.number().map_or(palette.paper, |number| palette.heat((number / hottest) as f32));
            canvas.rect(area(column, row), 0.0, fill, Stroke::NONE);
            canvas.text(text(area(column, row).center(), value));
        }
    }
    canvas.text(text(pos2(MARGIN, whole.y - MARGIN - ROW / 2.0), &table.note).aligned(Align::Left));
    Ok((canvas, whole))
}
