//! The colours of the map. Plan, comparison and warning inks differ in lightness as well as in hue.

use ecolor::Color32;

use crate::game::Crayon;

/// A colour by its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Plan,
    /// A second line beside the plan: a sketch, a rented way, a route as it was.
    Other,
    Highlight,
    Warning,
    Plain,
    Player(Crayon),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub is_dark: bool,
    pub sea: Color32,
    pub shallows: Color32,
    pub coast: Color32,
    /// Lowland, hills and peaks.
    pub land: [Color32; 3],
    /// Land that the map crops.
    pub cropped: Color32,
    pub water: Color32,
    pub mark: Color32,
    pub text: Color32,
    pub paper: Color32,
    pub city: Color32,
    /// The name of a load on a printed board.
    pub load: Color32,
    /// From near to far.
    heat: [Color32; 4],
    plan: Color32,
    other: Color32,
    highlight: Color32,
    warning: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// For a plan, where the usual orange is too like a crayon: a magenta that is like none.
const SPARE_PLAN_ON_LIGHT: Color32 = rgb(0xf000c4);
const SPARE_PLAN_ON_DARK: Color32 = rgb(0xff24e6);
/// The [`difference`] from which two lines are told apart at a glance.
const PLAINLY_DIFFERENT: u32 = 190;

/// How far apart two colours look, from 0 to 765. The eye makes most of green.
fn difference(a: Color32, b: Color32) -> u32 {
    let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    (2 * squared(a.r(), b.r()) + 4 * squared(a.g(), b.g()) + 3 * squared(a.b(), b.b())).isqrt()
}

impl Palette {
    pub const LIGHT: Self = Self {
        is_dark: false,
        sea: rgb(0xb4d5e6),
        shallows: rgb(0xc6e0ec),
        coast: rgb(0x6c9db8),
        land: [rgb(0xfaf5e6), rgb(0xefe5cb), rgb(0xe0d3b7)],
        cropped: rgb(0xdfdfd8),
        water: rgb(0x3f8cc0),
        mark: rgb(0x6b6254),
        text: rgb(0x1f1c18),
        paper: rgb(0xfffdf7),
        city: rgb(0x33475b),
        load: rgb(0xa8400c),
        heat: [rgb(0xfffbe0), rgb(0xd3ecc0), rgb(0x9fd0c7), rgb(0xa9a9d6)],
        plan: rgb(0xd94a0f),
        other: rgb(0x5b3fb5),
        highlight: rgb(0xffd23f),
        warning: rgb(0xb3123c),
    };

    pub const DARK: Self = Self {
        is_dark: true,
        sea: rgb(0x111e2b),
        shallows: rgb(0x172a3b),
        coast: rgb(0x41677f),
        land: [rgb(0x2c2f31), rgb(0x383835), rgb(0x48453d)],
        cropped: rgb(0x212426),
        water: rgb(0x3f8494),
        mark: rgb(0xa29b8d),
        text: rgb(0xf6f1e6),
        paper: rgb(0x1c1e21),
        city: rgb(0xc3d3e2),
        load: rgb(0xffb080),
        heat: [rgb(0x6e6a33), rgb(0x3b6244), rgb(0x254c5a), rgb(0x352c55)],
        plan: rgb(0xff8440),
        other: rgb(0xb7a3ff),
        highlight: rgb(0xc9a100),
        warning: rgb(0xff7391),
    };

    /// For a board that is printed at playing size. The sea and the lowland are bare paper.
    pub const PRINT: Self = Self {
        sea: Color32::WHITE,
        shallows: rgb(0xd9ecf6),
        coast: rgb(0x5b93b3),
        land: [Color32::WHITE, rgb(0xf9f4e6), rgb(0xefe6d0)],
        cropped: rgb(0xf5f5f3),
        mark: rgb(0x4a443a),
        paper: Color32::WHITE,
        ..Self::LIGHT
    };

    pub(super) fn water_name(&self) -> Color32 {
        self.water.lerp_to_gamma(self.text, 0.3)
    }

    /// With marks in a colour that no printed board's have.
    pub(super) fn for_tracing(&self) -> Self {
        Self { mark: self.other, ..*self }
    }

    /// With a plan's ink that cannot be taken for any of these crayons.
    pub fn beside(&self, crayons: &[Crayon]) -> Self {
        let is_apart = |&crayon: &Crayon| difference(self.plan, self.ink(Ink::Player(crayon))) >= PLAINLY_DIFFERENT;
        let spare = if self.is_dark { SPARE_PLAN_ON_DARK } else { SPARE_PLAN_ON_LIGHT };
        Self { plan: if crayons.iter().all(is_apart) { self.plan } else { spare }, ..*self }
    }

    pub fn ink(&self, ink: Ink) -> Color32 {
        match ink {
            Ink::Plan => self.plan,
            Ink::Other => self.other,
            Ink::Highlight => self.highlight,
            Ink::Warning => self.warning,
            Ink::Plain => self.text,
            Ink::Player(Crayon::Black) => self.text,
            // Bright and leaning to violet, where the rivers are dim and lean to green.
            Ink::Player(Crayon::Blue) if self.is_dark => rgb(0x7d9bff),
            Ink::Player(crayon) => {
                let crayons = [
                    0x0b5cc4, 0xb8122e, 0x0a8a5c, 0xdcae00, 0x8a3fb0, 0x000000, 0xf09020, 0x80502a, 0xe277ae, 0x17a5b5,
                    0x80868c, 0x86b817,
                ];
                rgb(crayons[crayon as usize]).lerp_to_gamma(Color32::WHITE, if self.is_dark { 0.25 } else { 0.0 })
            }
        }
    }

    /// The colour of a figure that is `share` of the greatest. Text stays legible on it.
    pub fn heat(&self, share: f32) -> Color32 {
        let along = share.clamp(0.0, 1.0) * 3.0;
        let stop = (along as usize).min(2);
        self.heat[stop].lerp_to_gamma(self.heat[stop + 1], along - stop as f32)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_plan_differs_from_every_crayon_at_the_table_and_blue_from_a_river() {
        for palette in [Palette::LIGHT, Palette::DARK] {
            for crayons in Crayon::ALL.iter().copied().powerset() {
                let plan = palette.beside(&crayons).plan;
                let is_apart =
                    |&crayon: &Crayon| difference(plan, palette.ink(Ink::Player(crayon))) >= PLAINLY_DIFFERENT;
                assert!(crayons.iter().all(is_apart), "{crayons:?}");
            }
        }
        assert!(difference(Palette::DARK.water, Palette::DARK.ink(Ink::Player(Crayon::Blue))) >= PLAINLY_DIFFERENT);
    }
}
