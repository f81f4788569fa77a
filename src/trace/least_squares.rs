//! The unknowns that best meet many linear equations.

/// Kept as one row for each unknown, whatever the number of equations.
pub(super) struct LeastSquares<const N: usize> {
    rows: [[f64; N]; N],
    targets: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    pub fn new() -> Self {
        Self { rows: [[0.0; N]; N], targets: [0.0; N] }
    }

    /// Asks that the unknowns, each times its term, add up to `value`.
    pub fn add(&mut self, terms: [f64; N], value: f64) {
        for (index, &term) in terms.iter().enumerate() {
            self.add_to_row(index, term, terms, value);
        }
    }

    /// Holds one unknown towards zero.
    pub fn stiffen(&mut self, unknown: usize, stiffness: f64) {
        self.rows[unknown][unknown] += stiffness;
    }

    /// By Gauss-Jordan elimination, which needs no swapping for rows of this kind. `None` if the equations leave
    /// something open.
    pub fn solve(mut self) -> Option<[f64; N]> {
        for unknown in 0..N {
            let (row, target) = (self.rows[unknown], self.targets[unknown]);
            let pivot = Some(row[unknown]).filter(|&pivot| pivot > 0.0)?;
            for other in (0..N).filter(|&other| other != unknown) {
                self.add_to_row(other, -self.rows[other][unknown] / pivot, row, target);
            }
        }
        Some(std::array::from_fn(|unknown| self.targets[unknown] / self.rows[unknown][unknown]))
    }

    fn add_to_row(&mut self, row: usize, factor: f64, terms: [f64; N], value: f64) {
        self.rows[row].iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
        self.targets[row] += factor * value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_fitted_through_three_points_but_not_through_one() {
        let fit = |points: &[(f64, f64)]| {
            let mut line = LeastSquares::new();
            points.iter().for_each(|&(x, y)| line.add([x, 1.0], y));
            line.solve()
        };
        let [slope, start] = fit(&[(0.0, 1.0), (1.0, 6.0), (2.0, 5.0)]).unwrap();
        assert!((slope - 2.0).abs() < 1e-12 && (start - 2.0).abs() < 1e-12);
        assert_eq!(fit(&[(1.0, 1.0)]), None);
    }
}
