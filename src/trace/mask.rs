//! A yes or no for each sample of a picture.

/// Samples are numbered line by line.
#[derive(Clone)]
pub(super) struct Mask {
    width: usize,
    samples: Vec<bool>,
}

impl Mask {
    pub fn new(width: usize, samples: Vec<bool>) -> Self {
        Self { width, samples }
    }

    pub fn has(&self, sample: usize) -> bool {
        self.samples[sample]
    }

    pub fn set(&mut self, sample: usize, value: bool) {
        self.samples[sample] = value;
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        (0..self.samples.len()).filter(|&sample| self.samples[sample])
    }

    pub fn inverted(mut self) -> Self {
        self.samples.iter_mut().for_each(|sample| *sample = !*sample);
        self
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.samples.iter_mut().zip(&other.samples).for_each(|(sample, other)| *sample &= other);
        self
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.samples.iter_mut().zip(&other.samples).for_each(|(sample, other)| *sample |= other);
        self
    }

    pub fn without(self, other: &Self) -> Self {
        self.and(&other.clone().inverted())
    }

    /// With everything that lies within `radius` across and down. The margin of a picture is never read, so it does not
    /// matter that the end of one line touches the start of the next.
    pub fn grown(mut self, radius: usize) -> Self {
        for step in [1, self.width].repeat(radius) {
            let before = self.samples.clone();
            self.samples.iter_mut().skip(step).zip(&before).for_each(|(sample, other)| *sample |= other);
            self.samples.iter_mut().zip(before.iter().skip(step)).for_each(|(sample, other)| *sample |= other);
        }
        self
    }

    /// Without the parts that are too thin for a square of this radius.
    pub fn without_thin_parts(self, radius: usize) -> Self {
        self.inverted().grown(radius).inverted().grown(radius)
    }

    /// With the gaps filled that are too thin for a square of this radius.
    pub fn without_gaps(self, radius: usize) -> Self {
        self.inverted().without_thin_parts(radius).inverted()
    }

    /// The members that touch a sample, at a side or a corner, each with whether it is at a corner.
    pub fn beside(&self, sample: usize) -> impl Iterator<Item = (usize, bool)> {
        let line = self.width as isize;
        let steps = [-1, 1, -line, line, -line - 1, -line + 1, line - 1, line + 1].into_iter().enumerate();
        let others = steps.filter_map(move |(index, step)| Some((sample.checked_add_signed(step)?, index >= 4)));
        others.filter(|&(other, _)| self.samples.get(other) == Some(&true))
    }

    /// The members, in groups that touch.
    pub fn pieces(&self) -> Vec<Vec<usize>> {
        let (mut left, mut pieces) = (self.clone(), Vec::new());
        for first in self.members() {
            if !left.has(first) {
                continue;
            }
            left.set(first, false);
            let (mut piece, mut next) = (vec![first], 0);
            while let Some(&sample) = piece.get(next) {
                for (other, _) in self.beside(sample) {
                    if std::mem::replace(&mut left.samples[other], false) {
                        piece.push(other);
                    }
                }
                next += 1;
            }
            pieces.push(piece);
        }
        pieces
    }
}
