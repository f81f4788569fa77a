//! Painting terrain.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::EditError;
use crate::board::{Draft, Rows, check_map_size};
use crate::grid::{Edge, Point};
use crate::names;

impl Draft {
    pub(super) fn symbol_rows(&self) -> Rows<char> {
        Rows::new(&self.map, |_, symbol| symbol)
    }

    pub fn symbol(&self, at: Point) -> char {
        let row = usize::try_from(at.y).ok().and_then(|y| self.map.get(y));
        row.and_then(|row| row.chars().nth(usize::try_from(at.x).ok()?)).unwrap_or(' ')
    }

    /// Puts the legend's first terrain on those points that are no mileposts yet.
    pub(super) fn make_posts(&mut self, points: &[Point]) -> Result<(), EditError> {
        let is_missing = |draft: &Self, at: Point| !draft.is_post(draft.symbol(at));
        if let Some(symbol) = self.legend.keys().copied().find(|&symbol| self.is_post(symbol)) {
            self.paint(&points.iter().copied().filter(|&at| is_missing(self, at)).collect_vec(), symbol);
        }
        points.iter().find(|&&at| is_missing(self, at)).map_or(Ok(()), |&at| Err(EditError::OffMap(at)))
    }

    /// The mileposts that cities and links stand on, with their names.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = (Point, String)> {
        let ports = self.links.iter().flat_map(|link| link.ends.ends().map(|at| (at, link.label())));
        self.cities.iter().map(|city| (city.at, city.name.clone())).chain(ports)
    }

    /// Writes the map from its mileposts, which must have no negative coordinates.
    pub fn set_map(&mut self, posts: &[(Point, char)]) -> Result<(), EditError> {
        let extent = |of: fn(Point) -> i32| posts.iter().map(|(at, _)| of(*at) as usize + 1).max().unwrap_or(0);
        let (columns, lines) = (extent(|at| at.x), extent(|at| at.y));
        check_map_size(columns.saturating_mul(lines))?;
        let mut rows = vec![vec![' '; columns]; lines];
        posts.iter().for_each(|&(at, symbol)| rows[at.y as usize][at.x as usize] = symbol);
        self.map = rows.into_iter().map(|row| String::from_iter(row).trim_end().into()).collect();
        Ok(self.within_limits()?)
    }

    /// Sets the points within the map to a legend character, or to a space for sea. Sea takes water and barriers
    /// with it, and spares the mileposts of cities and links.
    pub fn paint(&mut self, points: &[Point], symbol: char) {
        let (size, is_post) = (self.size(), self.is_post(symbol));
        let spared: FxHashSet<_> = self.fixtures().filter(|_| !is_post).map(|(at, _)| at).collect();
        let is_open = |at: &&Point| (0..size.0).contains(&at.x) && (0..size.1).contains(&at.y) && !spared.contains(at);
        let points: FxHashSet<_> = points.iter().filter(is_open).copied().collect();
        for (y, points) in points.iter().into_group_map_by(|at| at.y as usize) {
            let mut row = self.map[y].chars().collect_vec();
            for at in points.into_iter().filter(|at| symbol != ' ' || (at.x as usize) < self.map[y].chars().count()) {
                row.resize(row.len().max(at.x as usize + 1), ' ');
                row[at.x as usize] = symbol;
            }
            self.map[y] = String::from_iter(row);
        }
        if !is_post {
            self.drop_edges(|edge| edge.ends().iter().any(|at| points.contains(at)));
        }
    }

    /// The stretch of one terrain, or of sea, that `start` lies in.
    pub fn stretch(&self, start: Point) -> Vec<Point> {
        let (rows, size) = (self.symbol_rows(), self.size());
        let symbol = |at: Point| {
            ((0..size.0).contains(&at.x) && (0..size.1).contains(&at.y)).then(|| rows.get(at).copied().unwrap_or(' '))
        };
        let (mut found, mut seen) = (Vec::from_iter(symbol(start).map(|_| start)), FxHashSet::from_iter([start]));
        let mut next = 0;
        while let Some(&at) = found.get(next).filter(|_| next < crate::board::MAX_POSTS) {
            let beside = self.grid.side_offsets().iter().map(|&offset| at.shifted(offset));
            found.extend(beside.filter(|&at| symbol(at) == symbol(start) && seen.insert(at)));
            next += 1;
        }
        found
    }

    /// Takes water and barriers off some edges. A water that loses its last edge goes too.
    pub fn drop_edges(&mut self, is_dropped: impl Fn(Edge) -> bool) {
        self.barriers.retain(|&edge| !is_dropped(edge));
        self.waters.retain_mut(|water| {
            let was_empty = water.edges.is_empty();
            water.edges.retain(|&edge| !is_dropped(edge));
            was_empty || !water.edges.is_empty()
        });
    }

    /// The draft without the parts that lie on no milepost.
    pub fn without_strays(&self) -> Self {
        let (mut draft, rows) = (self.clone(), self.symbol_rows());
        let is_post = |at| rows.get(at).is_some_and(|&symbol| self.is_post(symbol));
        draft.drop_edges(|edge| {
            let [a, b] = edge.ends();
            !is_post(a) || !is_post(b) || !self.grid.are_adjacent(a, b)
        });
        draft.cities = self
            .cities
            .iter()
            .filter(|city| is_post(city.at))
            .unique_by(|city| names::key(&city.name))
            .cloned()
            .collect();
        draft.links.retain(|link| link.ends.ends().into_iter().all(is_post));
        draft
    }
}
