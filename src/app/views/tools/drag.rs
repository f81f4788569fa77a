//! A drag over the map, freehand and as mileposts.

use egui::Pos2;

use crate::board::Board;
use crate::grid::{Edge, Grid, Point};

/// How near, in distances between mileposts, a drag must pass a milepost to take it in.
const TRAIL_REACH: f32 = 0.42;
/// How near it must pass the middle of a step to rub it out.
const RUB_REACH: f32 = 0.3;

#[derive(Default)]
pub struct Drag {
    /// All of it so far.
    pub stroke: Vec<Pos2>,
    /// The mileposts that it has passed, for the tools that want them.
    pub trail: Vec<Point>,
    /// This frame's part, in points close together however fast the pointer moved.
    pub fresh: Vec<Pos2>,
    pub is_first_frame: bool,
    pub is_released: bool,
}

impl Drag {
    /// Takes in where the pointer has been in this frame with the button down.
    pub fn advance(&mut self, path: &[Pos2], is_button_down: bool) {
        let last = self.stroke.len().saturating_sub(1);
        self.stroke.extend(path);
        self.stroke.dedup();
        self.fresh = densified(&self.stroke[last..]);
        self.is_first_frame = last == 0;
        self.is_released = !is_button_down && !self.stroke.is_empty();
    }

    /// Takes in the mileposts passed in this frame; backing up takes the last one off. Returns the line once the
    /// button is let go.
    pub fn follow_posts(&mut self, board: &Board) -> Option<Vec<Point>> {
        let (grid, odd) = (board.grid(), board.is_odd());
        for &position in &self.fresh {
            let at = grid.nearest(position, odd);
            match self.trail[..] {
                _ if board.post(at).is_none() => {}
                [] => self.trail.push(at),
                [.., last] if last == at || grid.position(at).distance(position) > TRAIL_REACH => {}
                [.., before, _] if before == at => _ = self.trail.pop(),
                [.., last] if board.ends(Edge::new(last, at)).is_some() => self.trail.push(at),
                [.., last] => self.trail.extend(&grid.line(last, at)[1..]),
            }
        }
        (self.is_released && self.trail.len() > 1).then(|| self.trail.clone())
    }

    /// Those of `edges` whose middles were passed in this frame.
    pub fn rubbed<'a>(&self, grid: Grid, edges: impl Iterator<Item = &'a Edge>) -> Vec<Edge> {
        let is_rubbed = |edge: &Edge| self.fresh.iter().any(|at| at.distance(grid.middle(*edge)) < RUB_REACH);
        if self.fresh.is_empty() { Vec::new() } else { edges.copied().filter(is_rubbed).collect() }
    }
}

fn densified(path: &[Pos2]) -> Vec<Pos2> {
    let between = |pair: &[Pos2]| {
        let (from, to, count) = (pair[0], pair[1], (pair[0].distance(pair[1]) * 6.0).ceil().min(1e4));
        (1..=count as usize).map(move |index| from.lerp(to, index as f32 / count))
    };
    path.first().copied().into_iter().chain(path.windows(2).flat_map(between)).collect()
}
