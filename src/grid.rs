//! Coordinates, neighbours, headings, and where a milepost stands on the page.

use std::fmt;
use std::str::FromStr;

use emath::{Pos2, Vec2, pos2, vec2};
use schemars::JsonSchema;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::keywords::keywords;

/// A place on the map: its character's column and line, from 0. Written `x,y`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema,
)]
#[schemars(with = "String")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// Two points, in no particular direction. Written `x,y x,y`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema,
)]
#[schemars(with = "String")]
pub struct Edge(Point, Point);

/// An edge in the direction of drawing. It is written as an edge is.
#[derive(Clone, Copy, Debug, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Drawn {
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CoordinateError {
    #[error("\"{0}\" is not a milepost; write its column and line, as in \"12,4\"")]
    Point(String),
    #[error("\"{0}\" is not an edge; write two mileposts, as in \"12,4 13,5\"")]
    Edge(String),
}

/// Far beyond any map, and small enough that sums of coordinates cannot overflow.
const MAX_COORDINATE: i32 = 100_000_000;

fn points<const N: usize>(text: &str) -> Option<[Point; N]> {
    let mut numbers = text
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|part| !part.is_empty())
        .map(|part| part.parse().ok().filter(|n| (-MAX_COORDINATE..=MAX_COORDINATE).contains(n)));
    let mut points = [Point::new(0, 0); N];
    for point in &mut points {
        *point = Point::new(numbers.next()??, numbers.next()??);
    }
    (numbers.next().is_none() && text.matches(',').count() == N).then_some(points)
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub fn offset_to(self, other: Self) -> (i32, i32) {
        (other.x - self.x, other.y - self.y)
    }

    pub fn is_odd(self) -> bool {
        (self.x + self.y) & 1 == 1
    }
}

impl Edge {
    pub fn new(a: Point, b: Point) -> Self {
        Self(a.min(b), a.max(b))
    }

    pub fn ends(self) -> [Point; 2] {
        [self.0, self.1]
    }

    pub fn touches(self, point: Point) -> bool {
        self.0 == point || self.1 == point
    }

    pub fn shifted(self, by: (i32, i32)) -> Self {
        Self(self.0.shifted(by), self.1.shifted(by))
    }

    /// The edges between consecutive points.
    pub fn along(line: &[Point]) -> impl Iterator<Item = Edge> {
        line.windows(2).map(|pair| Edge::new(pair[0], pair[1]))
    }
}

impl Drawn {
    pub fn edge(self) -> Edge {
        Edge::new(self.from, self.to)
    }

    /// Some sections in order, cut into *strokes*: lines that are drawn without lifting the crayon.
    pub fn strokes(sections: &[Self]) -> impl Iterator<Item = &[Self]> {
        sections.chunk_by(|a, b| a.to == b.from)
    }
}

impl FromStr for Drawn {
    type Err = CoordinateError;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        points(text).map(|[from, to]| Self { from, to }).ok_or_else(|| CoordinateError::Edge(text.into()))
    }
}

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.from, self.to)
    }
}

impl FromStr for Point {
    type Err = CoordinateError;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        points(text).map(|[point]| point).ok_or_else(|| CoordinateError::Point(text.into()))
    }
}

impl FromStr for Edge {
    type Err = CoordinateError;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        points(text).map(|[a, b]| Edge::new(a, b)).ok_or_else(|| CoordinateError::Edge(text.into()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

keywords! {
    /// Which mileposts are neighbours.
    Grid { HexRows = "hex-rows", HexColumns = "hex-columns", Square = "square", SquareDiagonal = "square-diagonal" }
}

keywords! {
    /// A point of the compass; north is the top of the map.
    Heading { E = "E", SE = "SE", S = "S", SW = "SW", W = "W", NW = "NW", N = "N", NE = "NE" }
}

impl Heading {
    pub fn in_words(self) -> &'static str {
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"][self as usize]
    }
}

/// The same step, so many times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub step: (i32, i32),
    pub count: u32,
}

impl Stretch {
    pub fn end(self, start: Point) -> Point {
        start.shifted((self.step.0 * self.count as i32, self.step.1 * self.count as i32))
    }
}

/// Where the cells of three (hex) or four (square) mileposts meet, in sixths of a coordinate.
/// Coasts and rivers run from corner to corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Corner(i32, i32);

const HEX_PITCH: f32 = 0.866_025_4;

impl Grid {
    pub fn is_hex(self) -> bool {
        matches!(self, Self::HexRows | Self::HexColumns)
    }

    /// The offsets to every neighbour.
    pub fn offsets(self) -> &'static [(i32, i32)] {
        match self {
            Self::SquareDiagonal => &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)],
            _ => self.side_offsets(),
        }
    }

    /// The offsets to the neighbours whose cells share a side, clockwise.
    pub fn side_offsets(self) -> &'static [(i32, i32)] {
        match self {
            Self::HexRows => &[(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)],
            Self::HexColumns => &[(1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)],
            Self::Square | Self::SquareDiagonal => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
        }
    }

    pub fn are_adjacent(self, a: Point, b: Point) -> bool {
        self.offsets().contains(&a.offset_to(b))
    }

    /// Whether a step between two neighbours is one that pays `diagonal`.
    pub fn is_diagonal(self, a: Point, b: Point) -> bool {
        self == Self::SquareDiagonal && a.x != b.x && a.y != b.y
    }

    /// The neighbours of `at` among the points for which `is_post` holds. A diagonal may not clip a corner.
    pub fn neighbours(self, at: Point, is_post: impl Fn(Point) -> bool) -> impl Iterator<Item = Point> {
        self.offsets().iter().map(move |&offset| at.shifted(offset)).filter(move |&to| {
            is_post(to)
                && (!self.is_diagonal(at, to) || is_post(Point::new(at.x, to.y)) && is_post(Point::new(to.x, at.y)))
        })
    }

    /// The fewest steps between two points on an open grid.
    pub fn distance(self, a: Point, b: Point) -> u32 {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        match self {
            Self::HexRows => dy + dx.saturating_sub(dy) / 2,
            Self::HexColumns => dx + dy.saturating_sub(dx) / 2,
            Self::Square => dx + dy,
            Self::SquareDiagonal => dx.max(dy),
        }
    }

    /// The size on the page of one column and one line, where neighbours stand 1 apart.
    pub fn pitch(self) -> Vec2 {
        match self {
            Self::HexRows => vec2(0.5, HEX_PITCH),
            Self::HexColumns => vec2(HEX_PITCH, 0.5),
            Self::Square | Self::SquareDiagonal => vec2(1.0, 1.0),
        }
    }

    /// The columns from one milepost to the next across the map, and the lines to the next down it.
    pub fn stride(self) -> (i32, i32) {
        (1 + i32::from(self == Self::HexRows), 1 + i32::from(self == Self::HexColumns))
    }

    pub fn position(self, point: Point) -> Pos2 {
        (vec2(point.x as f32, point.y as f32) * self.pitch()).to_pos2()
    }

    pub fn middle(self, edge: Edge) -> Pos2 {
        self.position(edge.0).lerp(self.position(edge.1), 0.5)
    }

    /// Whether a milepost could stand at `point`, on a map whose hex mileposts have odd (or even) x + y.
    pub fn on_lattice(self, point: Point, odd: bool) -> bool {
        !self.is_hex() || point.is_odd() == odd
    }

    /// The lattice point whose cell holds `position`.
    pub fn nearest(self, position: Pos2, odd: bool) -> Point {
        let limit = Vec2::splat(MAX_COORDINATE as f32);
        let cell = (position.to_vec2() / self.pitch()).floor().clamp(-limit, limit);
        let origin = Point::new(cell.x as i32, cell.y as i32);
        let gap = |point: &Point| self.position(*point).distance_sq(position);
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|offset| origin.shifted(offset))
            .into_iter()
            .filter(|&point| self.on_lattice(point, odd))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(origin)
    }

    /// The straightest chain of neighbours from `from` to `to`, both included. They must share a lattice.
    pub fn line(self, from: Point, to: Point) -> Vec<Point> {
        let (start, along) = (self.position(from), self.position(to) - self.position(from));
        let stray = |point: &Point| (self.position(*point) - start).dot(along.rot90()).abs();
        std::iter::successors(Some(from), |&at| {
            self.neighbours(at, |_| true)
                .filter(|&next| self.distance(next, to) < self.distance(at, to))
                .min_by(|a, b| stray(a).total_cmp(&stray(b)))
        })
        .collect()
    }

    /// A shortest way between two points as one straight stretch, or two with the longer first. They must share a
    /// lattice.
    pub fn stretches(self, from: Point, to: Point) -> Vec<Stretch> {
        let mut left = self.distance(from, to);
        let (mut at, mut stretches) = (from, Vec::new());
        while left > 0 {
            let longest_by = |&step: &(i32, i32)| {
                let is_on_the_way = |&count: &u32| {
                    let end = Stretch { step, count }.end(at);
                    // With diagonals a zigzag is as short as a straight line, so a stretch could run past the goal's row or column.
                    let is_past = step.0 * (to.x - end.x) < 0 || step.1 * (to.y - end.y) < 0;
                    self.distance(end, to) + count == left && !(self == Self::SquareDiagonal && is_past)
                };
                Stretch { step, count: (1..=left).take_while(is_on_the_way).count() as u32 }
            };
            let longest = self.offsets().iter().map(longest_by).max_by_key(|stretch| stretch.count);
            let Some(stretch) = longest.filter(|stretch| stretch.count > 0) else { break };
            (at, left) = (stretch.end(at), left - stretch.count);
            stretches.push(stretch);
        }
        stretches
    }

    pub fn heading(self, from: Point, to: Point) -> Heading {
        let eighths = (self.position(to) - self.position(from)).angle() / std::f32::consts::FRAC_PI_4;
        Heading::ALL[(eighths.round() as i32).rem_euclid(8) as usize]
    }

    /// The heading of a step that leaves the map at one side and comes in at the other.
    pub fn heading_round_the_back(self, from: Point, to: Point) -> Heading {
        let (span, (dx, dy)) = ((self.position(to) - self.position(from)).abs(), from.offset_to(to));
        let step = if span.x >= span.y { (-dx.signum(), dy.signum()) } else { (dx.signum(), -dy.signum()) };
        self.heading(from, from.shifted(step))
    }

    /// The corner of a cell that lies clockwise of its side number `side`.
    pub fn corner(self, at: Point, side: usize) -> Corner {
        let offsets = self.side_offsets();
        let (a, b) = (offsets[side % offsets.len()], offsets[(side + 1) % offsets.len()]);
        let sixths = if self.is_hex() { 2 } else { 3 };
        Corner(6 * at.x + sixths * (a.0 + b.0), 6 * at.y + sixths * (a.1 + b.1))
    }

    /// The cell side that an edge crosses. A diagonal or a long link crosses none.
    pub fn side(self, edge: Edge) -> Option<[Corner; 2]> {
        let offsets = self.side_offsets();
        let side = offsets.iter().position(|&offset| offset == edge.0.offset_to(edge.1))?;
        Some([self.corner(edge.0, side + offsets.len() - 1), self.corner(edge.0, side)])
    }

    pub fn corner_position(self, corner: Corner) -> Pos2 {
        pos2(corner.0 as f32 / 6.0 * self.pitch().x, corner.1 as f32 / 6.0 * self.pitch().y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coordinates_forgive_spaces_and_nothing_else() {
        assert_eq!(" 3 , 4 ".parse(), Ok(Point::new(3, 4)));
        assert_eq!("5, 1  3,1".parse(), Ok(Edge::new(Point::new(3, 1), Point::new(5, 1))));
        for wrong in ["3 4", "3,4,5", "3,", "a,b", "3.5,1", "99999999999,0"] {
            assert!(wrong.parse::<Point>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn positions_sides_and_lines_agree_on_every_grid() {
        for &grid in Grid::ALL {
            let lattice = (-6..6).flat_map(|x| (-6..6).map(move |y| Point::new(x, y)));
            for at in lattice.filter(|&at| grid.on_lattice(at, false)) {
                assert_eq!(grid.nearest(grid.position(at) + vec2(0.3, -0.3), false), at);
                let line = grid.line(Point::new(0, 0), at);
                assert_eq!(line.len() as u32, grid.distance(Point::new(0, 0), at) + 1);
                assert_eq!(line.last(), Some(&at));
                let stretches = grid.stretches(Point::ZERO, at);
                assert!(stretches.len() <= 2);
                assert_eq!(stretches.iter().fold(Point::ZERO, |from, stretch| stretch.end(from)), at);
                for &offset in grid.side_offsets() {
                    let to = at.shifted(offset);
                    let [a, b] = grid.side(Edge::new(at, to)).unwrap().map(|corner| grid.corner_position(corner));
                    assert!(a.lerp(b, 0.5).distance(grid.position(at).lerp(grid.position(to), 0.5)) < 1e-4);
                }
            }
        }
    }
}
