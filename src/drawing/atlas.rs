//! A draft, prepared for drawing. It need not be a valid board.

use std::cmp::Reverse;

use ecolor::Color32;
use emath::{Align2, Pos2, Rect, Vec2};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::canvas::thinned;
use super::labels::Labels;
use super::land::{self, Land};
use super::layer::{Band, Lattice};
use super::marks::{self, Mark};
use super::rivers::{self, Course};
use super::{Canvas, Ink, Overlay, Palette, Stroke, Text, View};
use crate::board::{City, CitySize, Draft, Link, LinkKind, Rows};
use crate::grid::{Grid, Point};
use crate::money::Money;
use crate::names;

/// Below this many pixels between mileposts, their marks would only be grey.
const MIN_SCALE_FOR_MARKS: f32 = 5.0;

/// What lies under the lines and marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    /// Sea, land and rivers.
    Map,
    /// Nothing, because the caller has put a photograph of the board there.
    Photo,
    /// As `Photo`, with the draft's own marks and rivers on it, so that they can be held against it.
    Tracing,
}

#[derive(Debug)]
pub struct Atlas {
    pub(super) lattice: Lattice,
    pub(super) land: Land,
    marks: Rows<Option<Mark>>,
    /// The terrains that the map uses.
    pub(super) terrains: Vec<(String, Mark)>,
    pub(super) prices: FxHashMap<String, Money>,
    /// The largest first, each with the corners of its ground.
    pub(super) cities: Vec<(City, Vec<Point>)>,
    pub(super) waters: Vec<Water>,
    barriers: Course,
    pub(super) links: Vec<Link>,
    /// The corner of the map with the least land, where the legend goes.
    pub(super) emptiest: Align2,
}

#[derive(Debug)]
pub(super) struct Water {
    pub name: Option<String>,
    pub kind: String,
    pub course: Course,
}

/// One picture in the making.
pub(super) struct Scene<'a> {
    pub grid: Grid,
    pub view: &'a View,
    pub palette: &'a Palette,
    pub canvas: Canvas,
    pub labels: Labels,
}

impl Scene<'_> {
    pub fn at(&self, point: Point) -> Pos2 {
        self.view.to_screen(self.grid.position(point))
    }

    pub fn shows(&self, points: &[Pos2]) -> bool {
        self.view.screen.expand(self.view.scale() + 16.0).intersects(Rect::from_points(points))
    }

    /// The lines that are in view, and more than a speck.
    pub fn on_screen(&self, lines: &[Vec<Point>]) -> Vec<Vec<Pos2>> {
        let lines = lines.iter().map(|line| thinned(line.iter().map(|&at| self.at(at))));
        lines
            .filter(|line| self.shows(line) && (line.len() > 2 || line[0].distance_sq(line[line.len() - 1]) > 2.0))
            .collect()
    }

    /// A size that is `share` of the distance between mileposts, within limits in pixels.
    pub fn size(&self, share: f32, least: f32, most: f32) -> f32 {
        (share * self.view.scale()).clamp(least, most)
    }
}

impl Atlas {
    pub fn new(draft: &Draft) -> Self {
        let lattice = Lattice { grid: draft.grid, odd: draft.is_odd(), size: draft.size() };
        let (mut terrains, mut invented) = (Vec::<(String, Mark)>::new(), 0);
        let mut by_symbol = FxHashMap::default();
        let used: rustc_hash::FxHashSet<_> = draft.map.iter().flat_map(|row| row.chars()).collect();
        for (&symbol, terrain) in draft.legend.iter().filter(|(symbol, _)| **symbol != ' ') {
            let mark = terrain.as_deref().map(names::key).map_or(Mark::Cross, |name| {
                let known = terrains.iter().find(|(other, _)| *other == name).map(|&(_, mark)| mark);
                let mark = known.unwrap_or_else(|| Mark::of(&name, &mut invented));
                terrains.extend((known.is_none() && used.contains(&symbol)).then_some((name, mark)));
                mark
            });
            by_symbol.insert(symbol, mark);
        }
        let cropped = land::cropped_places(draft, lattice);
        let marks =
            Rows::new(&draft.map, |at, symbol| by_symbol.get(&symbol).copied().filter(|_| !cropped.contains(&at)));
        let mark = |at| marks.get(at).copied().flatten();
        let cities = draft.cities.iter().sorted_by_key(|city| Reverse(city.size)).map(|city| {
            let area = city.area(draft.grid, |at| mark(at).is_some_and(|mark| mark != Mark::Cross));
            (City { name: names::tidy(&city.name), ..city.clone() }, area)
        });
        let waters = draft.waters.iter().map(|water| Water {
            name: water.name.as_deref().map(names::tidy),
            kind: names::key(&water.kind),
            course: Course::new(draft.grid, &water.edges),
        });
        let land_near = |corner: &Align2| {
            let area =
                corner.align_size_within_rect((lattice.bounds().size() / 5.0).min(Vec2::splat(20.0)), lattice.bounds());
            lattice.points_in(area).filter_map(mark).count()
        };
        let corners = [Align2::LEFT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_BOTTOM];
        Self {
            emptiest: corners.into_iter().min_by_key(land_near).unwrap_or(Align2::LEFT_BOTTOM),
            lattice,
            land: Land::new(draft, lattice, &marks, &cropped),
            terrains,
            prices: draft.prices.iter().map(|(name, &price)| (names::key(name), price)).collect(),
            cities: cities.collect(),
            waters: waters.collect(),
            barriers: Course::new(draft.grid, &draft.barriers),
            links: draft.links.clone(),
            marks,
        }
    }

    /// The whole map, in board coordinates.
    pub fn bounds(&self) -> Rect {
        self.lattice.bounds()
    }

    /// The area round some mileposts, with room for their names.
    pub fn around(&self, points: impl IntoIterator<Item = Point>) -> Rect {
        let positions = points.into_iter().map(|at| self.position(at)).collect_vec();
        let area = Rect::from_points(&positions);
        if positions.is_empty() { self.bounds() } else { area.expand(3.0 + 0.06 * area.size().max_elem()) }
    }

    pub fn position(&self, point: Point) -> Pos2 {
        self.lattice.grid.position(point)
    }

    /// The place for a milepost that is nearest to a position, whether or not one stands there.
    pub fn nearest(&self, position: Pos2) -> Point {
        self.lattice.grid.nearest(position, self.lattice.odd)
    }

    pub(super) fn marks_in(&self, area: Rect) -> impl Iterator<Item = (Point, Mark)> {
        self.lattice.points_in(area).filter_map(|at| Some((at, (*self.marks.get(at)?)?)))
    }

    /// Where the mileposts are.
    pub fn post_positions(&self) -> Vec<Pos2> {
        self.marks_in(self.bounds()).filter(|&(_, mark)| mark != Mark::Cross).map(|(at, _)| self.position(at)).collect()
    }

    pub fn draw(&self, view: &View, palette: &Palette, overlay: &Overlay, backdrop: Backdrop) -> Canvas {
        let palette = palette.beside(&overlay.crayons);
        let palette = &if backdrop == Backdrop::Tracing { palette.for_tracing() } else { palette };
        let mut scene = Scene {
            grid: self.lattice.grid,
            view,
            palette,
            canvas: Canvas::default(),
            labels: Labels::new(view.screen),
        };
        self.draw_legend(overlay, &mut scene);
        let legend = std::mem::take(&mut scene.labels.canvas);
        match backdrop {
            Backdrop::Map => self.draw_land(&mut scene),
            Backdrop::Tracing => self.veil_land(&mut scene),
            Backdrop::Photo => {}
        }
        overlay.draw_heat_map(&mut scene);
        overlay.zones.iter().for_each(|zone| zone.draw(&mut scene));
        if backdrop != Backdrop::Photo {
            self.draw_majors(&mut scene);
            self.draw_waters(&mut scene);
            overlay.lettering.iter().for_each(|lettering| lettering.draw(view, &mut scene.canvas));
            self.draw_marks(&mut scene);
            self.draw_links(overlay, &mut scene);
        }
        overlay.draw_lines(&mut scene);
        if backdrop != Backdrop::Photo {
            self.draw_cities(&mut scene);
        }
        overlay.draw_pins(&mut scene);
        let shows_names = backdrop != Backdrop::Photo && !overlay.hides_names && overlay.lettering.is_none();
        if shows_names {
            self.name_cities(&mut scene);
        }
        overlay.draw_tags(&mut scene);
        if shows_names {
            self.name_waters(&mut scene);
        }
        Canvas {
            shapes: [scene.canvas.shapes, scene.labels.canvas.shapes, legend.shapes].into_iter().flatten().collect(),
        }
    }

    fn draw_land(&self, scene: &mut Scene) {
        let palette = scene.palette;
        scene.canvas.rect(scene.view.screen, 0.0, palette.sea, Stroke::NONE);
        let halo = Stroke::new(scene.size(0.55, 2.0, 22.0), palette.shallows);
        let coast =
            Band { fill: palette.cropped, halo, outline: Stroke::new(scene.size(0.06, 1.0, 2.0), palette.coast) };
        self.land.draw(scene.view, coast, &palette.land.map(Band::plain), &mut scene.canvas);
        self.land.draw_frame(scene.view, palette, &mut scene.canvas);
    }

    /// Pales the photograph where the draft has mileposts, so that a missing one shows as a hole.
    fn veil_land(&self, scene: &mut Scene) {
        let outline = Stroke::new(1.5, scene.palette.ink(Ink::Other));
        let veil = Band::plain(scene.palette.paper.gamma_multiply(0.55));
        self.land.draw(scene.view, Band { outline, ..Band::plain(Color32::TRANSPARENT) }, &[veil], &mut scene.canvas);
    }

    fn draw_marks(&self, scene: &mut Scene) {
        let (visible, scale) = (scene.view.visible().expand(0.5), scene.view.scale());
        if scale < MIN_SCALE_FOR_MARKS || self.lattice.crowding(visible) > 2.0 {
            return;
        }
        let in_cities: rustc_hash::FxHashSet<_> = self.cities.iter().flat_map(|(_, area)| area).collect();
        for (at, mark) in self.marks_in(visible) {
            let mark = if mark != Mark::Dot && in_cities.contains(&at) { Mark::Dot } else { mark };
            mark.draw(scene.at(at), scale, scene.palette, &mut scene.canvas);
        }
    }

    fn draw_waters(&self, scene: &mut Scene) {
        // Far out, a large board's rivers would hide the land.
        if scene.view.scale() < 2.0 && self.lattice.crowding(scene.view.visible()) > 1.0 {
            return;
        }
        for water in &self.waters {
            water.course.draw(
                scene.view,
                rivers::stroke(&water.kind, scene.view.scale(), scene.palette),
                &mut scene.canvas,
            );
        }
        self.barriers.draw(scene.view, Stroke::new(scene.size(0.14, 1.0, 6.0), scene.palette.text), &mut scene.canvas);
    }

    fn draw_links(&self, overlay: &Overlay, scene: &mut Scene) {
        let palette = scene.palette;
        for link in &self.links {
            let ends = link.ends.ends().map(|at| scene.at(at));
            if !scene.shows(&ends) {
                continue;
            }
            let color = if link.kind == LinkKind::Seam { palette.mark.gamma_multiply(0.35) } else { palette.city };
            let (stroke, dash) = (Stroke::new(scene.size(0.07, 1.0, 2.5), color), scene.size(0.25, 3.0, 9.0));
            match link.kind {
                LinkKind::Ferry => scene.canvas.dashed(ends.into(), stroke, dash),
                LinkKind::Tunnel | LinkKind::Seam => scene.canvas.dashed(ends.into(), stroke, dash / 3.0),
                LinkKind::Gate => scene.canvas.line(ends.into(), stroke),
            }
            for end in ends.into_iter().filter(|_| link.kind != LinkKind::Seam) {
                scene.canvas.circle(end, scene.size(0.2, 1.5, 8.0), palette.paper, stroke);
                scene.labels.claim_around(end, scene.size(0.2, 1.5, 8.0));
            }
            if let Some(price) = link.price.filter(|_| scene.view.scale() >= 8.0 && overlay.lettering.is_none()) {
                let price = overlay.price(&link.label()).unwrap_or(price);
                let text = Text::new(
                    ends[0].lerp(ends[1], 0.5),
                    price.0.to_string(),
                    scene.size(0.6, 9.0, 13.0),
                    palette.text,
                );
                scene.labels.claim_around(text.at, 0.7 * text.size);
                scene.labels.canvas.tag(text, palette.paper, Stroke::new(1.0, color));
            }
        }
    }

    fn draw_majors(&self, scene: &mut Scene) {
        for (city, area) in self.cities.iter().filter(|(city, _)| city.size == CitySize::Major) {
            let centre = scene.at(city.at);
            // Clockwise round the city, passing by its centre only where half of it is missing.
            let corners = area[1..]
                .iter()
                .map(|&at| scene.at(at))
                .chain((area.len() <= 1 + scene.grid.offsets().len() / 2).then_some(centre));
            let corners = corners.collect_vec();
            let middle = corners.iter().fold(Pos2::ZERO, |sum, at| sum + at.to_vec2() / corners.len() as f32);
            let corners = corners
                .into_iter()
                .sorted_by(|a, b| (*a - middle).angle().total_cmp(&(*b - middle).angle()))
                .collect_vec();
            if corners.len() > 2 && scene.shows(&corners) {
                let outline = Stroke::new(scene.size(0.07, 1.0, 2.5), scene.palette.city);
                scene.canvas.polygon(corners, marks::major_fill(scene.palette).gamma_multiply(0.9), outline);
            }
        }
    }

    fn draw_cities(&self, scene: &mut Scene) {
        let radius = marks::city_radius(scene.view.scale());
        for (city, _) in &self.cities {
            let at = scene.at(city.at);
            if scene.shows(&[at]) {
                marks::city(city.size, at, radius, scene.palette, &mut scene.canvas);
                scene.labels.claim_around(at, radius);
            }
        }
    }

    fn name_cities(&self, scene: &mut Scene) {
        let (scale, palette) = (scene.view.scale(), scene.palette);
        for (city, _) in self.cities.iter().filter(|(city, _)| scale >= 6.0 || city.size == CitySize::Major) {
            let at = scene.at(city.at);
            if !scene.view.screen.contains(at) {
                continue;
            }
            let (text, gap) = match city.size {
                CitySize::Major => (
                    Text::new(at, city.name.to_uppercase(), scene.size(0.8, 11.5, 17.0), palette.text).bold(),
                    1.05 * scale,
                ),
                _ => (Text::new(at, &city.name, scene.size(0.7, 10.5, 15.0), palette.text).bold(), 0.0),
            };
            scene.labels.beside(
                text,
                gap.max(marks::city_radius(scale)),
                palette.land[0].gamma_multiply(0.8),
                scale >= 6.0,
            );
        }
    }

    fn name_waters(&self, scene: &mut Scene) {
        if scene.view.scale() < 9.0 {
            return;
        }
        let color = scene.palette.water_name();
        for water in &self.waters {
            let reaches = water.course.reaches.iter().map(|reach| reach.map(|at| scene.view.to_screen(at)));
            let reaches = reaches.filter(|reach| scene.shows(reach)).collect_vec();
            if let Some(name) = water.name.as_ref().filter(|_| !reaches.is_empty()) {
                scene.labels.along(Text::new(Pos2::ZERO, name, scene.size(0.6, 10.0, 14.0), color), reaches);
            }
        }
    }
}
