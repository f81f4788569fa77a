//! A level for each milepost, drawn as nested smooth regions: land and hills, or the bands of a heat map.
//!
//! Regions are traced for a window round the view and kept until the view leaves it. When too many mileposts are
//! in view, the layer is one cached raster instead.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ecolor::Color32;
use emath::{Pos2, Rect, pos2};
use lyon_tessellation as lyon;
use rustc_hash::FxHashSet;

use super::canvas::{smoothed, thinned};
use super::{Canvas, Shape, Stroke, View};
use crate::board::{Board, PostId, Rows};
use crate::grid::{Grid, Point};

/// The most mileposts that are drawn one by one.
const MAX_IN_DETAIL: f32 = 9_000.0;
const MAX_RASTER_SIDE: i32 = 2048;

/// Where mileposts can stand on a map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub grid: Grid,
    pub odd: bool,
    /// Columns and lines.
    pub size: (i32, i32),
}

impl Lattice {
    pub fn bounds(&self) -> Rect {
        Rect::from_two_pos(Pos2::ZERO, self.grid.position(Point::new(self.size.0 - 1, self.size.1 - 1))).expand(1.0)
    }

    /// Whether a place has a neighbour off the map.
    pub fn is_on_edge(&self, at: Point) -> bool {
        let is_off_map = |at: Point| !(0..self.size.0).contains(&at.x) || !(0..self.size.1).contains(&at.y);
        self.grid.side_offsets().iter().any(|&offset| is_off_map(at.shifted(offset)))
    }

    /// How many times the most that is drawn in detail lies within `area`.
    pub fn crowding(&self, area: Rect) -> f32 {
        let size = area.intersect(self.bounds()).size().max(emath::Vec2::ZERO);
        size.x * size.y / MAX_IN_DETAIL
    }

    pub fn points_in(&self, area: Rect) -> impl Iterator<Item = Point> + use<> {
        let Self { grid, odd, size } = *self;
        let (min, max) = ((area.min.to_vec2() / grid.pitch()).ceil(), area.max.to_vec2() / grid.pitch());
        let columns = (min.x as i32).max(0)..=(max.x as i32).min(size.0 - 1);
        let lines = (min.y as i32).max(0)..=(max.y as i32).min(size.1 - 1);
        lines
            .flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
            .filter(move |&at| grid.on_lattice(at, odd))
    }
}

/// An area of the board, holes and all.
#[derive(Debug, Default)]
pub struct Region {
    /// Each ends where it began. A point is inside if an odd number of them go round it.
    pub rings: Vec<Vec<Pos2>>,
    triangles: OnceLock<(Vec<Pos2>, Vec<u32>)>,
}

impl Region {
    /// Corners, and three indices into them for each triangle.
    pub fn triangles(&self) -> &(Vec<Pos2>, Vec<u32>) {
        self.triangles.get_or_init(|| {
            let mut path = lyon::path::Path::builder();
            for ring in &self.rings {
                let points: Vec<_> = ring[1..].iter().map(|at| lyon::math::point(at.x, at.y)).collect();
                path.add_polygon(lyon::path::Polygon { points: &points, closed: true });
            }
            let mut mesh = lyon::VertexBuffers::new();
            let corner = |vertex: lyon::FillVertex| pos2(vertex.position().x, vertex.position().y);
            let options = lyon::FillOptions::even_odd().with_tolerance(0.001);
            let mut output = lyon::BuffersBuilder::new(&mut mesh, corner);
            let filled = lyon::FillTessellator::new().tessellate_path(&path.build(), &options, &mut output);
            filled.map(|()| (mesh.vertices, mesh.indices)).unwrap_or_default()
        })
    }

    fn outline(&self, view: &View, stroke: Stroke, canvas: &mut Canvas) {
        for ring in &self.rings {
            canvas.line(thinned(ring.iter().map(|&at| view.to_screen(at))), stroke);
        }
    }
}

#[derive(Debug)]
pub struct Raster {
    pub size: [usize; 2],
    pub pixels: Vec<Color32>,
}

/// How one level is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Band {
    pub fill: Color32,
    /// Drawn round the band, under it.
    pub halo: Stroke,
    pub outline: Stroke,
}

impl Band {
    pub fn plain(fill: Color32) -> Self {
        Self { fill, halo: Stroke::NONE, outline: Stroke::NONE }
    }
}

#[derive(Debug)]
pub(super) struct Layer {
    lattice: Lattice,
    /// 0 is nothing. A milepost of level n lies in the first n bands.
    levels: Rows<u8>,
    cache: Mutex<Cache>,
}

#[derive(Debug, Default)]
struct Cache {
    regions: Option<(Rect, Vec<Arc<Region>>)>,
    raster: Option<(Vec<Color32>, Arc<Raster>)>,
}

impl Layer {
    pub fn new(lattice: Lattice, levels: Rows<u8>) -> Self {
        Self { lattice, levels, cache: Mutex::default() }
    }

    pub fn of_board(board: &Board, level: impl Fn(PostId) -> u8) -> Self {
        let draft = board.draft();
        let lattice = Lattice { grid: draft.grid, odd: board.is_odd(), size: draft.size() };
        Self::new(lattice, Rows::new(&draft.map, |at, _| board.post(at).map_or(0, &level)))
    }

    fn level(&self, at: Point) -> u8 {
        self.levels.get(at).copied().unwrap_or(0)
    }

    pub fn draw(&self, view: &View, bands: &[Band], canvas: &mut Canvas) {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let (bounds, needed) = (self.lattice.bounds(), view.visible().expand(1.5).intersect(self.lattice.bounds()));
        if self.lattice.crowding(view.visible()) > 1.0 {
            let fills: Vec<_> = bands.iter().map(|band| band.fill).collect();
            cache.raster.take_if(|(cached, _)| *cached != fills);
            let (_, raster) = cache.raster.get_or_insert_with(|| (fills.clone(), self.raster(&fills).into()));
            let half = self.lattice.grid.pitch() / 2.0;
            let area = view.screen_from_board * bounds.shrink(1.0).expand2(half);
            return canvas.shapes.push(Shape::Raster { raster: raster.clone(), area });
        }
        if !needed.is_positive() {
            return;
        }
        cache.regions.take_if(|(window, _)| {
            !window.contains_rect(needed) || window.area() > 12.0 * view.visible().expand(1.5).area()
        });
        let (_, regions) = cache.regions.get_or_insert_with(|| {
            let window = needed.expand2(needed.size() / 5.0).intersect(bounds);
            (window, self.regions(window, bands.len()))
        });
        for (region, band) in regions.iter().zip(bands) {
            if band.halo != Stroke::NONE {
                region.outline(view, band.halo, canvas);
            }
            let screen_from_board = view.screen_from_board;
            canvas.shapes.push(Shape::Region { region: region.clone(), screen_from_board, fill: band.fill });
        }
        for (region, band) in regions.iter().zip(bands).filter(|(_, band)| band.outline != Stroke::NONE) {
            region.outline(view, band.outline, canvas);
        }
    }

    /// Each ring runs through the middles of the edges that leave its band.
    fn regions(&self, window: Rect, bands: usize) -> Vec<Arc<Region>> {
        let (grid, sides) = (self.lattice.grid, self.lattice.grid.side_offsets());
        let level = |at| if window.contains(grid.position(at)) { usize::from(self.level(at)).min(bands) } else { 0 };
        let rounds = match self.lattice.crowding(window) {
            ..0.1 => 3,
            ..0.8 => 2,
            _ => 1,
        };
        let (mut regions, mut traced) = (Vec::from_iter((0..bands).map(|_| Region::default())), FxHashSet::default());
        for first in self.lattice.points_in(window).flat_map(|at| (0..sides.len()).map(move |side| (at, side))) {
            let (outside, inside) = (level(first.0.shifted(sides[first.1])), level(first.0));
            for (band, region) in regions.iter_mut().enumerate().take(inside).skip(outside) {
                let (mut ring, (mut at, mut side)) = (Vec::new(), first);
                while traced.insert((band, at, side)) {
                    ring.push(grid.position(at).lerp(grid.position(at.shifted(sides[side])), 0.5));
                    // Turn about the side's clockwise corner, cell by cell, to the next side that leaves the band.
                    side = (side + 1) % sides.len();
                    while level(at.shifted(sides[side])) > band {
                        (at, side) = (at.shifted(sides[side]), (side + sides.len() / 2 + 1) % sides.len());
                    }
                }
                if let Some(&start) = ring.first() {
                    ring.push(start);
                    region.rings.push(smoothed(ring, rounds));
                }
            }
        }
        regions.into_iter().map(Arc::new).collect()
    }

    fn raster(&self, fills: &[Color32]) -> Raster {
        let Lattice { grid, odd, size: (columns, lines) } = self.lattice;
        let (width, height) = (columns.clamp(1, MAX_RASTER_SIDE), lines.clamp(1, MAX_RASTER_SIDE));
        let along =
            |pixel: i32, pixels: i32, cells: i32| (i64::from(pixel) * i64::from(cells) / i64::from(pixels)) as i32;
        let pixel = |x, y| {
            let at = Point::new(along(x, width, columns), along(y, height, lines));
            let beside = if grid == Grid::HexRows { (-1, 0) } else { (0, -1) };
            let level = self.level(if grid.on_lattice(at, odd) { at } else { at.shifted(beside) });
            usize::from(level)
                .min(fills.len())
                .checked_sub(1)
                .and_then(|band| fills.get(band))
                .copied()
                .unwrap_or(Color32::TRANSPARENT)
        };
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
        Raster { size: [width as usize, height as usize], pixels }
    }
}
