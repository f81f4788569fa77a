//! Placing names so that they cover neither each other nor what matters.

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::canvas::tag_size;
use super::{Canvas, Shape, Stroke, Text};

/// The side of the squares that claimed areas are filed under, in pixels.
const BIN: f32 = 48.0;

/// Areas of the screen, filed by where they are.
#[derive(Default)]
pub(super) struct Areas(FxHashMap<(i32, i32), Vec<Rect>>);

fn bins(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |from: f32, to: f32| (from / BIN) as i32..=(to / BIN) as i32;
    itertools::iproduct!(span(area.min.x, area.max.x), span(area.min.y, area.max.y))
}

impl Areas {
    pub fn add(&mut self, area: Rect) {
        bins(area).for_each(|bin| self.0.entry(bin).or_default().push(area));
    }

    /// How many it touches.
    pub fn count(&self, area: Rect) -> usize {
        let touched = bins(area).filter_map(|bin| self.0.get(&bin)).flatten().filter(|other| other.intersects(area));
        touched.unique_by(|other| [other.min.x, other.min.y].map(f32::to_bits)).count()
    }

    pub fn touch(&self, area: Rect) -> bool {
        bins(area).filter_map(|bin| self.0.get(&bin)).flatten().any(|other| other.intersects(area))
    }
}

/// First come, first placed. A name with no room is left out.
pub(super) struct Labels {
    screen: Rect,
    claimed: Areas,
    /// Covered only for want of another place.
    spared: Areas,
    /// Drawn over everything else.
    pub canvas: Canvas,
}

impl Labels {
    pub fn new(screen: Rect) -> Self {
        Self { screen, claimed: Areas::default(), spared: Areas::default(), canvas: Canvas::default() }
    }

    fn around(&self, at: Pos2, radius: f32) -> Rect {
        Rect::from_center_size(at, Vec2::splat(2.0 * radius)).intersect(self.screen)
    }

    pub fn claim_around(&mut self, at: Pos2, radius: f32) {
        self.claimed.add(self.around(at, radius));
    }

    pub fn spare(&mut self, at: Pos2, radius: f32) {
        self.spared.add(self.around(at, radius));
    }

    fn is_free(&self, area: Rect) -> bool {
        self.screen.contains_rect(area) && !self.claimed.touch(area)
    }

    /// Claims an area if it is on the screen and free.
    pub fn take(&mut self, area: Rect) -> bool {
        let is_free = self.is_free(area);
        if is_free {
            self.claimed.add(area);
        }
        is_free
    }

    /// Puts a tag on whichever side of `text.at` has room, `gap` away. One that `insists` takes any side.
    pub fn beside(&mut self, text: Text, gap: f32, fill: Color32, insists: bool) {
        let gaps = if insists { &[gap, gap + 4.0, gap + 10.0][..] } else { &[gap] };
        if let Some(at) = self.take_place(&text, gaps) {
            self.canvas.tag(Text { at, ..text }, fill, Stroke::NONE);
        }
    }

    /// As [`Self::beside`], for a tag on a stalk. That says which place it is for, and so it may stand further off.
    pub fn near(&mut self, text: Text, gap: f32, fill: Color32, outline: Stroke) {
        let close = self.take_place(&text, &[gap + 3.0, gap + 7.0]);
        let Some(at) = close.or_else(|| self.take_place(&text, &[gap + 14.0, gap + 24.0])) else { return };
        let color = if outline == Stroke::NONE { fill } else { outline.color };
        let points = vec![text.at + 4.0 * (at - text.at).normalized(), at];
        // Under every other tag.
        self.canvas.shapes.insert(0, Shape::Line { points, stroke: Stroke::new(1.2, color), dash: None });
        self.canvas.tag(Text { at, ..text }, fill, outline);
    }

    /// Claims room for a tag on some side of `text.at`, at one of some distances.
    fn take_place(&mut self, text: &Text, gaps: &[f32]) -> Option<Pos2> {
        let size = tag_size(&text.text, text.size) - vec2(2.0, 2.0);
        let sides =
            [(1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (-1.0, 0.0), (0.8, -1.0), (0.8, 1.0), (-0.8, -1.0), (-0.8, 1.0)];
        let centre = |gap: f32, (x, y)| text.at + vec2(x, y) * (size / 2.0 + Vec2::splat(gap + 1.0));

        let mut places: Vec<_> = gaps.iter().flat_map(|&gap| sides.map(|side| centre(gap, side))).collect();
        places.sort_by_cached_key(|&at| self.spared.touch(Rect::from_center_size(at, size).intersect(self.screen)));
        places.into_iter().find(|&at| self.take(Rect::from_center_size(at, size)))
    }

    /// Writes a name beside the first of some stretches of line that has room.
    pub fn along(&mut self, text: Text, stretches: impl IntoIterator<Item = [Pos2; 2]>) {
        let half = tag_size(&text.text, text.size) / 2.0;
        for ([a, b], side) in itertools::iproduct!(stretches, [1.0, -1.0]) {
            let forward = if a.x < b.x { b - a } else { a - b }.normalized();
            let at = a.lerp(b, 0.5) + side * forward.rot90() * (half.y + 0.06 * a.distance(b) + 1.0);
            // A row of squares, since one box round a slanting name would be mostly empty.
            let reach = (half.x / half.y).round() as i32 - 1;
            let square =
                |step: i32| Rect::from_center_size(at + forward * half.y * step as f32, Vec2::splat(1.2 * half.y));
            if (-reach..=reach).map(square).all(|square| self.is_free(square)) {
                (-reach..=reach).map(square).for_each(|square| self.claimed.add(square));
                return self.canvas.text(Text { at, angle: forward.angle(), ..text });
            }
        }
    }
}
