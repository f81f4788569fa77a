//! Demand cards and load chips, in rows and columns with cutting marks.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2, vec2};
use itertools::{Itertools, iproduct};

use crate::board::{Card, Demand};
use crate::drawing::{Align, Canvas, Palette, Stroke, Text, text_width};
use crate::export::pages::{INK, Pages};
use crate::export::paper::Paper;
use crate::names;

/// 45 by 60 mm, and 20 mm square.
pub(super) const CARD: Vec2 = vec2(170.0, 227.0);
pub(super) const CHIP: Vec2 = vec2(75.6, 75.6);
const PADDING: f32 = 12.0;
const CUTTING_MARK: Stroke = Stroke::new(0.6, INK);

/// How many pieces of a size fit across and down a page.
fn grid(paper: Paper, size: Vec2) -> (usize, usize) {
    let counts = paper.body().size() / size;
    (counts.x as usize, counts.y as usize)
}

pub(super) fn page_count(paper: Paper, size: Vec2, pieces: usize) -> usize {
    let (columns, rows) = grid(paper, size);
    pieces.div_ceil(columns * rows)
}

pub(super) fn print<T>(pages: &mut Pages, title: &str, size: Vec2, pieces: &[T], draw: fn(&T, Rect, &mut Canvas)) {
    let ((columns, rows), body) = (grid(pages.paper, size), pages.paper.body());
    let origin = pos2(body.center().x - size.x * columns as f32 / 2.0, body.top());
    let corner = |column: usize, row: usize| origin + size * vec2(column as f32, row as f32);
    let page_count = page_count(pages.paper, size, pieces.len());
    for (number, pieces) in (1..).zip(pieces.chunks(columns * rows)) {
        pages.start_sheet(format!("{title}, page {number} of {page_count}. Cut from mark to mark."));
        for (index, piece) in pieces.iter().enumerate() {
            draw(piece, Rect::from_min_size(corner(index % columns, index / columns), size), pages.canvas());
        }
        let (last_column, last_row) = (columns.min(pieces.len()), pieces.len().div_ceil(columns));
        for (column, row) in iproduct!(0..=last_column, 0..=last_row) {
            // Long in the margins, where the ruler is laid, and short between the pieces.
            let arm = |is_outer: bool| if is_outer { 14.0 } else { 3.0 };
            let (at, canvas) = (corner(column, row), pages.canvas());
            canvas
                .line(vec![at - vec2(arm(column == 0), 0.0), at + vec2(arm(column == last_column), 0.0)], CUTTING_MARK);
            canvas.line(vec![at - vec2(0.0, arm(row == 0)), at + vec2(0.0, arm(row == last_row))], CUTTING_MARK);
        }
    }
}

/// In smaller type, if it would be wider than its `room`.
fn fitted(at: Pos2, text: &str, size: f32, room: f32, color: Color32) -> Text {
    let text = names::tidy(text);
    let size = size.min(room / text_width(&text, 1.0));
    Text::new(at, text, size, color)
}

/// A card with its number in the deck.
pub(super) fn card((number, card): &(usize, &Card), area: Rect, canvas: &mut Canvas) {
    let (palette, inner) = (Palette::PRINT, area.shrink(PADDING));
    canvas.text(
        Text::new(inner.right_bottom() - vec2(0.0, 3.0), number.to_string(), 11.0, palette.mark).aligned(Align::Right),
    );
    let demands = card.iter().filter(|demand| !demand.is_blank()).collect_vec();
    let height = (inner.height() - 14.0) / demands.len().max(3) as f32;
    for (index, demand) in demands.into_iter().enumerate() {
        let band = Rect::from_min_size(inner.min + vec2(0.0, height * index as f32), vec2(inner.width(), height));
        if index > 0 {
            canvas.line(vec![band.left_top(), band.right_top()], Stroke::new(0.5, palette.mark));
        }
        demand_in(band, demand, canvas);
    }
}

/// The payoff at the left, and the load over the city beside it.
fn demand_in(band: Rect, demand: &Demand, canvas: &mut Canvas) {
    const PAYOFF_WIDTH: f32 = 44.0;
    let (size, room) = ((band.height() / 3.0).min(15.5), band.width() - PAYOFF_WIDTH);
    let payoff = fitted(band.left_center(), &demand.pays.0.to_string(), 1.8 * size, PAYOFF_WIDTH - 8.0, INK);
    let line = |offset: f32| band.left_center() + vec2(PAYOFF_WIDTH, offset * size);
    let load = fitted(line(-0.65), &demand.load, size, room, Palette::PRINT.load);
    let city = fitted(line(0.65), &demand.to, size, room, INK);
    [payoff, load, city].into_iter().for_each(|text| canvas.text(text.bold().aligned(Align::Left)));
}

pub(super) fn chip(load: &&str, area: Rect, canvas: &mut Canvas) {
    let (color, radius) = (Palette::PRINT.load, 0.44 * area.width());
    canvas.circle(area.center(), radius, Color32::TRANSPARENT, Stroke::new(1.5, color));
    canvas.text(fitted(area.center(), load, 14.0, 1.75 * radius, color).bold());
}
