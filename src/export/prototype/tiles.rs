//! The board at playing size, on as few sheets as hold its mileposts.

use std::collections::BTreeSet;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};
use itertools::{Itertools, iproduct};

use crate::drawing::{Atlas, Canvas, Ink, Lettering, Overlay, Palette, Stroke, Text, View};
use crate::export::pages::{MAX_SHEETS, Pages};
use crate::export::paper::Paper;

/// 10 mm between mileposts, about as on a published board.
pub(super) const PLAYING_SCALE: f32 = 37.8;
/// Neighbouring sheets share this many mileposts, for the tape.
const OVERLAP: f32 = 1.0;
/// The sheets are tried in this many positions across and down.
const POSITIONS_TRIED: u8 = 12;

/// A sheet's place among the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    row: i32,
    column: i32,
}

pub(super) struct Tiles {
    /// On the board: the corner of the first row and column, and the distance from one sheet to the next.
    origin: Pos2,
    stride: Vec2,
    /// Of the sheets with a milepost, in reading order.
    places: Vec<Place>,
}

impl Tiles {
    pub fn new(atlas: &Atlas, paper: Paper) -> Self {
        let (posts, stride) = (atlas.post_positions(), paper.body().size() / PLAYING_SCALE - Vec2::splat(OVERLAP));
        let laid_from = |(across, down): (u8, u8)| {
            let origin = atlas.bounds().min - stride * vec2(across.into(), down.into()) / f32::from(POSITIONS_TRIED);
            let bare = Self { origin, stride, places: Vec::new() };
            let places: BTreeSet<_> = posts.iter().map(|&at| bare.place_of(at)).dedup().collect();
            Self { places: places.into_iter().collect(), ..bare }
        };
        // A board far over the limit is not worth the search.
        let tries = if laid_from((0, 0)).count() > 2 * MAX_SHEETS { 1 } else { POSITIONS_TRIED };
        iproduct!(0..tries, 0..tries).map(laid_from).min_by_key(Self::count).unwrap_or_else(|| laid_from((0, 0)))
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    fn place_of(&self, at: Pos2) -> Place {
        let cell = ((at - self.origin) / self.stride).floor();
        Place { row: cell.y as i32, column: cell.x as i32 }
    }

    /// Without the overlap.
    fn area(&self, place: Place) -> Rect {
        Rect::from_min_size(self.origin + self.stride * vec2(place.column as f32, place.row as f32), self.stride)
    }

    /// From 1.
    fn number(&self, place: Place) -> Option<usize> {
        self.places.binary_search(&place).ok().map(|index| index + 1)
    }

    /// The sheets' outlines and numbers, over a small map.
    pub fn outline(&self, view: &View, canvas: &mut Canvas) {
        let ink = Palette::PRINT.ink(Ink::Other);
        for (number, &place) in (1..).zip(&self.places) {
            let area = (view.screen_from_board * self.area(place)).intersect(view.screen);
            canvas.rect(area, 0.0, Color32::TRANSPARENT, Stroke::new(0.8, ink));
            let text = Text::new(area.min + Vec2::splat(12.0), format!("{number}"), 11.0, Color32::WHITE);
            canvas.tag(text.bold(), ink, Stroke::NONE);
        }
    }

    pub fn print(&self, pages: &mut Pages, atlas: &Atlas, overlay: &Overlay) {
        let is_printed =
            |at: Pos2| self.places.iter().any(|&place| self.area(place).expand(OVERLAP / 2.0).contains(at));
        let lettering = Lettering::new(atlas, overlay, PLAYING_SCALE, &is_printed);
        let overlay = Overlay { hides_legend: true, lettering: Some(lettering.into()), ..overlay.clone() };
        for (number, &place) in (1..).zip(&self.places) {
            let sides = [("left", 0, -1), ("right", 0, 1), ("above", -1, 0), ("below", 1, 0)];
            let neighbours = sides.into_iter().filter_map(|(side, down, across)| {
                let other = self.number(Place { row: place.row + down, column: place.column + across })?;
                Some(format!("  ·  {side}: {other}"))
            });
            let page = pages.start_sheet(format!("Sheet {number} of {}{}", self.count(), neighbours.format("")));
            let view = View::centred(pages.paper.body(), self.area(place).center(), PLAYING_SCALE);
            pages.map(page, atlas, &view, &Palette::PRINT, &overlay);
        }
    }
}
