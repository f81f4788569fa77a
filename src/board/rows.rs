//! A value for each character of a map.

use crate::grid::Point;

/// Rows keep their own lengths, so that a ragged map takes no more room than its text.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    starts: Vec<u32>,
    cells: Vec<T>,
}

impl<T> Rows<T> {
    pub fn new(map: &[String], mut value: impl FnMut(Point, char) -> T) -> Self {
        let mut cells = Vec::with_capacity(map.iter().map(String::len).sum());
        let mut starts = vec![0];
        for (y, row) in map.iter().enumerate() {
            cells.extend(row.chars().enumerate().map(|(x, symbol)| value(Point::new(x as i32, y as i32), symbol)));
            starts.push(cells.len() as u32);
        }
        Self { starts, cells }
    }

    pub fn row(&self, y: i32) -> &[T] {
        match usize::try_from(y).ok().and_then(|y| self.starts.get(y..y + 2)) {
            Some(&[start, end]) => &self.cells[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn get(&self, at: Point) -> Option<&T> {
        self.row(at.y).get(usize::try_from(at.x).ok()?)
    }
}
