//! The key to the map's signs, with their prices.

use emath::{Pos2, vec2};
use itertools::Itertools;

use super::atlas::Scene;
use super::marks::{self, Mark};
use super::{Align, Atlas, Overlay, Stroke, Text, text_width};
use crate::board::CitySize;

const SIZE: f32 = 11.5;
const ROW: f32 = 17.0;
const PADDING: f32 = 9.0;
const MAX_ROWS: usize = 16;

enum Sign {
    Terrain(Mark),
    City(CitySize),
    Water,
}

impl Atlas {
    pub(super) fn draw_legend(&self, overlay: &Overlay, scene: &mut Scene) {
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
            Some((label, price, sign))
        };
        let entries = terrains.chain(cities).chain(waters).filter_map(entry).take(MAX_ROWS).collect_vec();
        let widest = entries
            .iter()
            .map(|(label, price, _)| text_width(label, SIZE) + text_width(price, SIZE))
            .fold(0.0, f32::max);
        let size = vec2(widest + 38.0 + 2.0 * PADDING, entries.len() as f32 * ROW + PADDING);
        let area = self.emptiest.align_size_within_rect(size, scene.view.screen.shrink(10.0));
        let is_in_the_way = size.y > 0.45 * scene.view.screen.height();
        if overlay.hides_legend || is_in_the_way || entries.is_empty() || !scene.labels.take(area) {
            return;
        }
        let palette = scene.palette;
        scene.labels.canvas.rect(area, 6.0, palette.paper, Stroke::new(1.0, palette.coast));
        for (row, (label, price, sign)) in entries.into_iter().enumerate() {
            let at = |x| Pos2::new(x, area.top() + PADDING / 2.0 + (row as f32 + 0.5) * ROW);
            let (centre, water) = (at(area.left() + PADDING + 7.0), Self::water_stroke(&label, scene));
            let canvas = &mut scene.labels.canvas;
            match sign {
                Sign::Terrain(mark) => mark.draw(centre, 26.0, palette, canvas),
                Sign::City(size) => marks::city(size, centre, 5.5, palette, canvas),
                Sign::Water => {
                    let wave = [(-7.0, 2.0), (-2.5, -2.0), (2.5, 2.0), (7.0, -2.0)].map(|(x, y)| centre + vec2(x, y));
                    canvas.line(
                        super::canvas::smoothed(wave.into(), 2),
                        Stroke { width: water.width.clamp(1.5, 4.0), ..water },
                    );
                }
            }
            canvas.text(Text::new(at(area.left() + PADDING + 22.0), label, SIZE, palette.text).aligned(Align::Left));
            canvas.text(Text::new(at(area.right() - PADDING), price, SIZE, palette.text).aligned(Align::Right).bold());
        }
    }
}
