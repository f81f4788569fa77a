//! The names, loads and prices of a board that is printed to be played on.
//!
//! They are set once for the whole board, so that its sheets agree. Each takes the nearest gap between the mileposts.
//! Where there is no gap wide enough, it runs under their marks.

use emath::{Pos2, Rect, Vec2, vec2};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::labels::Areas;
use super::{Atlas, Canvas, Overlay, Palette, Text, View, marks, text_width};
use crate::board::{City, CitySize, LinkKind};
use crate::grid::Edge;
use crate::names;

/// A text is tried at every few pixels, as far as this many mileposts from its place.
const STEP: usize = 2;
const REACH: f32 = 1.7;
/// What speaks against a gap, in pixels of further distance.
const FOR_A_MARK: f32 = 45.0;
const FOR_A_LINE: f32 = 22.0;
const FOR_SMALLER_TYPE: f32 = 14.0;
const SMALLER_TYPE: f32 = 0.82;
/// In mileposts: a long river is named again after this far.
const RIVER_NAMES_APART: f32 = 13.0;

/// In pixels from the board's origin, at the scale that it was set for.
#[derive(Debug)]
pub struct Lettering(Vec<Text>);

struct Typesetter<'a> {
    scale: f32,
    marks: Areas,
    lines: Areas,
    /// By cities, ports and other texts.
    taken: Areas,
    is_printed: &'a dyn Fn(Pos2) -> bool,
    texts: Vec<Text>,
}

impl Lettering {
    /// `is_printed` says whether a position on the board is on some sheet.
    pub fn new(atlas: &Atlas, overlay: &Overlay, scale: f32, is_printed: &dyn Fn(Pos2) -> bool) -> Self {
        let (mut typesetter, palette) = (Typesetter::new(atlas, scale, is_printed), Palette::PRINT);
        let pixel = |at| atlas.position(at) * scale;
        let names = atlas.cities.iter().map(|(city, _)| typesetter.set(name(city, pixel(city.at)), None)).collect_vec();
        for ((city, _), mut last_line) in atlas.cities.iter().zip(names) {
            for load in &city.loads {
                let text = Text::new(pixel(city.at), names::tidy(load), 11.5, palette.load).bold();
                last_line = typesetter.set(text, last_line).or(last_line);
            }
        }
        for link in &atlas.links {
            let price = overlay.price(&link.label()).or(link.price);
            let words = price.map_or(link.kind.to_string(), |price| format!("{} {}", link.kind, price.0));
            for end in link.ends.ends().into_iter().filter(|_| link.kind != LinkKind::Seam) {
                typesetter.set(Text::new(pixel(end), &words, 10.5, palette.city).bold(), None);
            }
        }
        for water in &atlas.waters {
            let (Some(name), mut named_at) = (&water.name, Vec::<Pos2>::new()) else { continue };
            for &[at, _] in &water.course.reaches {
                if named_at.iter().all(|other| other.distance(at) >= RIVER_NAMES_APART) {
                    named_at.push(at);
                    typesetter.set(Text::new(at * scale, name, 11.0, palette.water_name()), None);
                }
            }
        }
        Self(typesetter.texts)
    }

    pub(super) fn draw(&self, view: &View, canvas: &mut Canvas) {
        let texts = self.0.iter().map(|text| Text { at: text.at + view.screen_from_board.translation, ..text.clone() });
        texts.filter(|text| view.screen.intersects(extent(text))).for_each(|text| canvas.text(text));
    }
}

fn name(city: &City, at: Pos2) -> Text {
    let color = Palette::PRINT.text;
    match city.size {
        CitySize::Major => Text::new(at, city.name.to_uppercase(), 15.0, color).bold(),
        _ => Text::new(at, &city.name, 13.5, color).bold(),
    }
}

/// From the tops of its capitals to a little under the line.
fn extent(text: &Text) -> Rect {
    Rect::from_center_size(text.at, vec2(text_width(&text.text, text.size) + 2.0, 0.86 * text.size))
}

fn square(centre: Pos2, radius: f32) -> Rect {
    Rect::from_center_size(centre, Vec2::splat(2.0 * radius))
}

/// Points along the rivers, the coast, the links and the outlines of major cities.
fn points_on_lines(atlas: &Atlas) -> Vec<Pos2> {
    let (grid, mut straights) = (atlas.lattice.grid, Vec::new());
    let land: FxHashSet<_> = atlas.marks_in(atlas.bounds()).map(|(at, _)| at).collect();
    for (&at, &offset) in
        iproduct!(&land, grid.side_offsets()).filter(|&(at, &offset)| !land.contains(&at.shifted(offset)))
    {
        straights.extend(
            grid.side(Edge::new(at, at.shifted(offset))).map(|side| side.map(|corner| grid.corner_position(corner))),
        );
    }
    straights.extend(atlas.links.iter().map(|link| link.ends.ends().map(|end| grid.position(end))));
    for (_, area) in &atlas.cities {
        let sides = iproduct!(&area[1..], &area[1..]).filter(|&(&a, &b)| a < b && grid.are_adjacent(a, b));
        straights.extend(sides.map(|(&a, &b)| [a, b].map(|at| grid.position(at))));
    }
    let along = |[a, b]: [Pos2; 2]| {
        let steps = (6.0 * a.distance(b)).ceil().max(1.0);
        (0..=steps as u32).map(move |step| a.lerp(b, step as f32 / steps))
    };
    straights.into_iter().flat_map(along).chain(atlas.waters.iter().flat_map(|water| water.course.points())).collect()
}

impl<'a> Typesetter<'a> {
    fn new(atlas: &Atlas, scale: f32, is_printed: &'a dyn Fn(Pos2) -> bool) -> Self {
        let (mut signs, mut lines, mut taken) = (Areas::default(), Areas::default(), Areas::default());
        let pixel = |at| atlas.position(at) * scale;
        for (at, mark) in atlas.marks_in(atlas.bounds()) {
            signs.add(mark.extent(pixel(at), scale));
        }
        for at in points_on_lines(atlas) {
            lines.add(square(at * scale, 2.0));
        }
        for (city, _) in &atlas.cities {
            taken.add(square(pixel(city.at), marks::city_radius(scale) + 1.0));
        }
        for end in atlas.links.iter().flat_map(|link| link.ends.ends()) {
            taken.add(square(pixel(end), 0.25 * scale));
        }
        Self { scale, marks: signs, lines, taken, is_printed, texts: Vec::new() }
    }

    /// Sets a text near the place that it has, and if it can, just `under` another. Returns the room that it took.
    fn set(&mut self, text: Text, under: Option<Rect>) -> Option<Rect> {
        let smaller = Text { size: SMALLER_TYPE * text.size, ..text.clone() };
        let sizes = [(text, 0.0), (smaller, FOR_SMALLER_TYPE)].into_iter().filter_map(|(text, trouble)| {
            let (more_trouble, at) = self.best_gap(&text, under)?;
            Some((trouble + more_trouble, Text { at, ..text }))
        });
        let (_, best) = sizes.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let room = extent(&best);
        self.taken.add(room.expand2(vec2(3.0, 1.0)));
        self.texts.push(best);
        Some(room)
    }

    /// What speaks against the best gap, and its centre.
    fn best_gap(&self, text: &Text, under: Option<Rect>) -> Option<(f32, Pos2)> {
        let size = extent(text).size();
        let reach = Vec2::splat(REACH * self.scale) + size / 2.0;
        let steps = |reach: f32| (-reach as i32..=reach as i32).step_by(STEP).map(|step| step as f32);
        let mut best: Option<(f32, Pos2)> = None;
        for (x, y) in iproduct!(steps(reach.x), steps(reach.y)) {
            let room = Rect::from_center_size(text.at + vec2(x, y), size);
            let from_place = room.distance_to_pos(text.at) + 0.2 * room.center().distance(text.at);
            let distance = under
                .map_or(from_place, |line| 0.5 * from_place + line.center_bottom().distance(room.center_top()) * 0.6);
            if best.is_some_and(|(least, _)| distance >= least) || self.taken.touch(room) {
                continue;
            }
            let on_line = if self.lines.touch(room) { FOR_A_LINE } else { 0.0 };
            let trouble = distance + on_line + FOR_A_MARK * self.marks.count(room) as f32;
            let is_printed = || {
                [room.min, room.max, room.left_bottom(), room.right_top()]
                    .into_iter()
                    .all(|corner| (self.is_printed)(corner / self.scale))
            };
            if best.is_none_or(|(least, _)| trouble < least) && is_printed() {
                best = Some((trouble, room.center()));
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Source;

    #[test]
    fn every_name_and_load_is_set_and_none_touches_a_milepost() {
        for board in ["europe", "north-america"] {
            let (draft, scale) = (Source::Bundled(board).draft().unwrap(), 37.8);
            let atlas = Atlas::new(&draft);
            let Lettering(texts) = Lettering::new(&atlas, &Overlay::default(), scale, &|_| true);
            for city in &draft.cities {
                let is_near = |text: &&Text| text.at.distance(atlas.position(city.at) * scale) < 3.5 * scale;
                let near = texts.iter().filter(is_near).map(|text| text.text.to_uppercase()).collect_vec();
                assert!(city.loads.iter().chain([&city.name]).all(|word| near.contains(&word.to_uppercase())));
            }
            let marks = Typesetter::new(&atlas, scale, &|_| true).marks;
            let touching = texts.iter().filter(|text| marks.touch(extent(text))).map(|text| &text.text).collect_vec();
            assert!(touching.is_empty(), "{board}: {touching:?}");
        }
    }
}
