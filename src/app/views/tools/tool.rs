//! The tools of each mode.

use egui::Key;

use crate::app::model::{Mode, Showing};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Stops,
    Train,
    Sketch,
    Avoid,
    Draw,
    Line,
    Erase,
    Brush,
    Fill,
    City,
    Water,
    Barrier,
    Link,
}

impl Tool {
    pub fn of_mode(mode: Mode) -> &'static [Self] {
        match mode {
            Mode::Plan => &[Self::Stops, Self::Sketch, Self::Avoid],
            Mode::Game => &[Self::Train, Self::Stops, Self::Line, Self::Draw, Self::Erase, Self::Sketch, Self::Avoid],
            Mode::Design => {
                &[Self::Stops, Self::Brush, Self::Fill, Self::City, Self::Water, Self::Barrier, Self::Link, Self::Erase]
            }
        }
    }

    /// The tool that is in hand until another is taken.
    pub fn at_rest(showing: &Showing) -> Self {
        if showing.is_my_turn() { Self::Train } else { Self::Stops }
    }

    pub fn key(self) -> Key {
        match self {
            Self::Stops => Key::S,
            Self::Train => Key::T,
            Self::Sketch => Key::K,
            Self::Avoid => Key::A,
            Self::Draw => Key::D,
            Self::Line | Self::Link => Key::L,
            Self::Erase => Key::E,
            Self::Brush => Key::B,
            Self::Fill => Key::F,
            Self::City => Key::C,
            Self::Water => Key::W,
            Self::Barrier => Key::R,
        }
    }

    /// Whether a drag is free to pan the map.
    pub fn leaves_dragging(self) -> bool {
        matches!(self, Self::Stops | Self::Train | Self::Avoid | Self::Line | Self::Fill | Self::Link)
    }

    /// `has_anchor` says that the first of two clicks has been made.
    pub fn hint(self, mode: Mode, has_anchor: bool) -> &'static str {
        match self {
            Self::Stops => "Click to add a stop, and again to remove it. Drag to pan; the wheel zooms.",
            Self::Train => "Drag your train to run it yourself. Drag elsewhere to pan; the wheel zooms.",
            Self::Sketch => {
                "Drag a line of your own across the mileposts, to see it priced. Start at its end to go on with it."
            }
            Self::Avoid => {
                "Click a milepost to keep plans away from it, or a port for its ferry. Click again to allow it."
            }
            Self::Draw => "Drag across the mileposts to draw track; back up to take a section off. Hold Space to pan.",
            Self::Line if has_anchor => {
                "Click where the line ends. To start it somewhere else, right-click there first. Esc lets go."
            }
            Self::Link if has_anchor => "Now click the other end. Esc lets go.",
            Self::Line => "Click two mileposts to draw the cheapest line between them.",
            Self::Erase if mode == Mode::Game => "Drag along track, or click a section, to rub it out.",
            Self::Erase => "Drag over water and barriers to rub them out. To remove mileposts, brush them with sea.",
            Self::Brush => "Drag to paint. A right click takes the terrain under the pointer. Hold Space to pan.",
            Self::Fill => "Click to fill a stretch of one terrain.",
            Self::City => "Click to place a city, or to choose one. Drag a city to move it.",
            Self::Water => {
                "Draw the river or lake in one stroke, between the mileposts. Every step that it crosses is marked."
            }
            Self::Barrier => "Draw a stroke between the mileposts. No step that it crosses can be built.",
            Self::Link => "Click the two ends of a link, or the end of one to choose it.",
        }
    }
}
