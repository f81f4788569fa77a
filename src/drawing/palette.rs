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
    pub water: Color32,
    pub mark: Color32,
    pub text: Color32,
    pub paper: Color32,
    pub city: Color32,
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

impl Palette {
    pub const LIGHT: Self = Self {
        is_dark: false,
        sea: rgb(0xb4d5e6),
        shallows: rgb(0xc6e0ec),
        coast: rgb(0x6c9db8),
        land: [rgb(0xfaf5e6), rgb(0xefe5cb), rgb(0xe0d3b7)],
        water: rgb(0x3f8cc0),
        mark: rgb(0x6b6254),
        text: rgb(0x1f1c18),
        paper: rgb(0xfffdf7),
        city: rgb(0x33475b),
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
        water: rgb(0x58a5d8),
        mark: rgb(0xa29b8d),
        text: rgb(0xf6f1e6),
        paper: rgb(0x1c1e21),
        city: rgb(0xc3d3e2),
        heat: [rgb(0x6e6a33), rgb(0x3b6244), rgb(0x254c5a), rgb(0x352c55)],
        plan: rgb(0xff8440),
        other: rgb(0xb7a3ff),
        highlight: rgb(0xc9a100),
        warning: rgb(0xff7391),
    };

    /// With marks in a colour that no printed board's have.
    pub(super) fn for_tracing(&self) -> Self {
        Self { mark: self.other, ..*self }
    }

    pub fn ink(&self, ink: Ink) -> Color32 {
        match ink {
            Ink::Plan => self.plan,
            Ink::Other => self.other,
            Ink::Highlight => self.highlight,
            Ink::Warning => self.warning,
            Ink::Plain => self.text,
            Ink::Player(Crayon::Black) => self.text,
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
