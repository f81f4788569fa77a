//! The key to the map's signs, with their prices.

use emath::{Pos2, Rect, Vec2, vec2};
use itertools::Itertools;

use super::atlas::Scene;
use super::canvas::smoothed;
use super::marks::{self, Mark};
use super::{Align, Atlas, Canvas, Overlay, Palette, Stroke, Text, rivers, text_width};
use crate::board::CitySize;

const SIZE: f32 = 11.5;
const ROW: f32 = 17.0;
const PADDING: f32 = 9.0;
const MAX_ROWS: usize = 16;
const MAX_ROWS_ON_A_PAGE: usize = 50;

enum Sign {
    Terrain(Mark),
    City(CitySize),
    Water,
}

struct Entry {
    label: String,
    price: String,
    sign: Sign,
}

impl Atlas {
    fn legend_entries(&self, overlay: &Overlay) -> Vec<Entry> {
        let terrains = self.terrains.iter().map(|(name, mark)| (name.as_str(), Sign::Terrain(*mark)));
        let cities =
            self.cities.iter().rev().map(|(city, _)| city.size).dedup().map(|size| (size.word(), Sign::City(size)));
        let waters = self.waters.iter().map(|water| water.kind.as_str()).unique().map(|kind| (kind, Sign::Water));
        let entry = |(name, sign): (&str, Sign)| {
            let price = overlay.price(name).or(self.prices.get(name).copied())?.0;
            let (label, price) = match sign {
                Sign::Terrain(_) => (name.to_owned(), price.to_string()),
                Sign::City(_) => (format!("{name} city"), price.to_string()),
                Sign::Water => (name.to_owned(), format!("+{price}")),
            };
            Some(Entry { label, price, sign })
        };
        terrains.chain(cities).chain(waters).filter_map(entry).collect()
    }

    pub(super) fn draw_legend(&self, overlay: &Overlay, scene: &mut Scene) {
        let mut entries = self.legend_entries(overlay);
        entries.truncate(MAX_ROWS);
        let (size, screen, framed) = (size_of(&entries), scene.view.screen, self.land.framed(scene.view));
        // With a wide margin, it stands out there and hides nothing.
        let is_margin_wide = screen.width() - framed.width() > 2.0 * size.x + 40.0;
        let room = if is_margin_wide || !framed.is_positive() { screen } else { framed };
        let area = self.emptiest.align_size_within_rect(size, room.shrink(10.0));
        let is_in_the_way = area.height() > 0.45 * scene.view.screen.height();
        if !overlay.hides_legend && !is_in_the_way && !entries.is_empty() && scene.labels.take(area) {
            draw(entries, area, scene.view.scale(), scene.palette, &mut scene.labels.canvas);
        }
    }

    /// The legend by itself, for a printed board of this `scale`. `place` is given its size, and says where it goes.
    pub fn printed_legend(&self, overlay: &Overlay, scale: f32, place: impl FnOnce(Vec2) -> Pos2) -> Canvas {
        let (mut entries, mut canvas) = (self.legend_entries(overlay), Canvas::default());
        entries.truncate(MAX_ROWS_ON_A_PAGE);
        let size = size_of(&entries);
        draw(entries, Rect::from_min_size(place(size), size), scale, &Palette::PRINT, &mut canvas);
        canvas
    }
}

fn size_of(entries: &[Entry]) -> Vec2 {
    let widths = entries.iter().map(|entry| text_width(&entry.label, SIZE) + text_width(&entry.price, SIZE));
    vec2(widths.fold(0.0, f32::max) + 38.0 + 2.0 * PADDING, entries.len() as f32 * ROW + PADDING)
}

fn draw(entries: Vec<Entry>, area: Rect, scale: f32, palette: &Palette, canvas: &mut Canvas) {
    canvas.rect(area, 6.0, palette.paper, Stroke::new(1.0, palette.coast));
    for (row, Entry { label, price, sign }) in entries.into_iter().enumerate() {
        let at = |x| Pos2::new(x, area.top() + PADDING / 2.0 + (row as f32 + 0.5) * ROW);
        let centre = at(area.left() + PADDING + 7.0);
        match sign {
            Sign::Terrain(mark) => mark.draw(centre, 26.0, palette, canvas),
            Sign::City(size) => marks::city(size, centre, 5.5, palette, canvas),
            Sign::Water => {
                let wave = [(-7.0, 2.0), (-2.5, -2.0), (2.5, 2.0), (7.0, -2.0)].map(|(x, y)| centre + vec2(x, y));
                let water = rivers::stroke(&label, scale, palette);
                canvas.line(smoothed(wave.into(), 2), Stroke { width: water.width.clamp(1.5, 7.0), ..water });
            }
        }
        canvas.text(Text::new(at(area.left() + PADDING + 22.0), label, SIZE, palette.text).aligned(Align::Left));
        canvas.text(Text::new(at(area.right() - PADDING), price, SIZE, palette.text).aligned(Align::Right).bold());
    }
}
