//! The land: lowland, hills and peaks, and the land that the map merely crops.
//!
//! Cropped land is the places that cannot be entered and reach the edge of the map. It is drawn running on under a
//! frame, so that a board of half a continent has no false coast.

use emath::{Rect, TSTransform, Vec2};
use rustc_hash::FxHashSet;

use super::layer::{Band, Lattice, Layer};
use super::marks::Mark;
use super::{Canvas, Palette, Stroke, View};
use crate::board::{Draft, Rows, check_map_size};
use crate::grid::Point;

/// The columns and lines by which land runs on past the map. An even number keeps a hex grid's parity.
const OVERHANG: i32 = 6;

#[derive(Debug)]
pub(super) struct Land {
    layer: Layer,
    /// Only with cropped land.
    frame: Option<Frame>,
}

#[derive(Debug)]
struct Frame {
    area: Rect,
    /// From the layer's corner to the map's.
    overhang: Vec2,
}

pub(super) fn cropped_places(draft: &Draft, lattice: Lattice) -> FxHashSet<Point> {
    let ((columns, lines), is_closed) = (lattice.size, |symbol| draft.legend.get(&symbol) == Some(&None));
    // A ragged map may be far larger as a rectangle.
    if !draft.legend.values().any(Option::is_none) || check_map_size(columns as usize * lines as usize).is_err() {
        return FxHashSet::default();
    }
    let closed: FxHashSet<_> = draft.symbols().filter(|&(_, symbol)| is_closed(symbol)).map(|(at, _)| at).collect();
    spread(closed.iter().copied().filter(|&at| lattice.is_on_edge(at)).collect(), lattice, |at| closed.contains(&at))
}

/// Some places, and all that can be reached from them through those that `is_open` lets in.
fn spread(mut waiting: Vec<Point>, lattice: Lattice, is_open: impl Fn(Point) -> bool) -> FxHashSet<Point> {
    let mut reached: FxHashSet<_> = waiting.iter().copied().collect();
    while let Some(at) = waiting.pop() {
        let beside = lattice.grid.side_offsets().iter().map(|&offset| at.shifted(offset));
        waiting.extend(beside.filter(|&next| is_open(next) && reached.insert(next)));
    }
    reached
}

impl Land {
    pub fn new(draft: &Draft, lattice: Lattice, marks: &Rows<Option<Mark>>, cropped: &FxHashSet<Point>) -> Self {
        let height = |at| marks.get(at).copied().flatten().map_or(0, Mark::height);
        if cropped.is_empty() {
            return Self { layer: Layer::new(lattice, Rows::new(&draft.map, |at, _| height(at))), frame: None };
        }
        let (columns, lines) = lattice.size;
        // Mileposts at the edge run on too, where they join cropped land along it.
        let is_on_edge = |at: Point| height(at) > 0 && lattice.is_on_edge(at);
        let running_on = spread(cropped.iter().copied().collect(), lattice, is_on_edge);
        let is_cropped = |at: Point| {
            // Past the edge, it is as on the edge. On a hex grid that may be between two places.
            let nearest = Point::new(at.x.clamp(0, columns - 1), at.y.clamp(0, lines - 1));
            let is_between = !lattice.grid.on_lattice(nearest, lattice.odd);
            let mut beside = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().map(|offset| nearest.shifted(offset));
            running_on.contains(&nearest) || is_between && beside.any(|at| running_on.contains(&at))
        };
        let level = |at: Point, _| {
            let at = at.shifted((-OVERHANG, -OVERHANG));
            if height(at) > 0 { 1 + height(at) } else { u8::from(is_cropped(at)) }
        };
        let size = (columns + 2 * OVERHANG, lines + 2 * OVERHANG);
        let levels = Rows::new(&vec![" ".repeat(size.0 as usize); size.1 as usize], level);
        let overhang = lattice.grid.position(Point::new(OVERHANG, OVERHANG)).to_vec2();
        Self {
            layer: Layer::new(Lattice { size, ..lattice }, levels),
            frame: Some(Frame { area: lattice.bounds(), overhang }),
        }
    }

    /// `coast` is the band of all land. Its fill shows only where land is cropped.
    pub fn draw(&self, view: &View, coast: Band, heights: &[Band], canvas: &mut Canvas) {
        let Some(frame) = &self.frame else {
            let lowland = Band { fill: heights[0].fill, ..coast };
            return self.layer.draw(view, &[&[lowland], &heights[1..]].concat(), canvas);
        };
        let screen_from_board = view.screen_from_board * TSTransform::from_translation(-frame.overhang);
        self.layer.draw(&View { screen_from_board, ..*view }, &[&[coast], heights].concat(), canvas);
    }

    /// The part of the screen that is inside the frame.
    pub fn framed(&self, view: &View) -> Rect {
        self.frame.as_ref().map_or(view.screen, |frame| (view.screen_from_board * frame.area).intersect(view.screen))
    }

    pub fn draw_frame(&self, view: &View, palette: &Palette, canvas: &mut Canvas) {
        if let Some(frame) = &self.frame {
            canvas.mat(
                view.screen,
                view.screen_from_board * frame.area,
                palette.paper,
                Stroke::new(1.0, palette.coast),
            );
        }
    }
}
