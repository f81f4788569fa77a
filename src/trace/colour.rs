//! Colours that can be added, scaled and compared.

use std::ops::{Add, Div, Mul, Sub};

/// Red, green and blue as shares of those of bare land, which is [`LAND`].
#[derive(Clone, Copy, Default)]
pub(super) struct Colour(pub [f32; 3]);

pub(super) const LAND: Colour = Colour([1.0; 3]);

impl Colour {
    /// From what each channel is, by its index.
    pub fn from_fn(channel: impl FnMut(usize) -> f32) -> Self {
        Self(std::array::from_fn(channel))
    }

    pub fn mean(self) -> f32 {
        self.dot(LAND) / 3.0
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn norm_squared(self) -> f32 {
        self.dot(self)
    }

    pub fn norm(self) -> f32 {
        self.norm_squared().sqrt()
    }
}

impl Add for Colour {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_fn(|channel| self.0[channel] + other.0[channel])
    }
}

impl Sub for Colour {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_fn(|channel| self.0[channel] - other.0[channel])
    }
}

impl Mul<f32> for Colour {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|channel| channel * factor))
    }
}

impl Div<f32> for Colour {
    type Output = Self;

    fn div(self, divisor: f32) -> Self {
        Self(self.0.map(|channel| channel / divisor))
    }
}
