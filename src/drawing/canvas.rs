//! The few kinds of shape that every picture is made of, in screen coordinates.

use std::sync::Arc;

use ecolor::Color32;
use emath::{Pos2, Rect, TSTransform, Vec2};
use unicode_width::UnicodeWidthChar;

use super::{Raster, Region};

#[derive(Clone, Debug)]
pub enum Shape {
    Region {
        region: Arc<Region>,
        screen_from_board: TSTransform,
        fill: Color32,
    },
    Raster {
        raster: Arc<Raster>,
        area: Rect,
    },
    Box {
        area: Rect,
        rounding: f32,
        fill: Color32,
        outline: Stroke,
    },
    /// Convex, and clockwise.
    Polygon {
        points: Vec<Pos2>,
        fill: Color32,
        outline: Stroke,
    },
    Circle {
        centre: Pos2,
        radius: f32,
        fill: Color32,
        outline: Stroke,
    },
    Line {
        points: Vec<Pos2>,
        stroke: Stroke,
        dash: Option<f32>,
    },
    Text(Text),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub color: Color32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// One line of text, centred vertically on `at`.
#[derive(Clone, Debug)]
pub struct Text {
    pub at: Pos2,
    pub text: String,
    pub size: f32,
    pub color: Color32,
    pub align: Align,
    /// Clockwise about `at`, in radians.
    pub angle: f32,
    pub is_bold: bool,
}

impl Stroke {
    pub const NONE: Self = Self::new(0.0, Color32::TRANSPARENT);

    pub const fn new(width: f32, color: Color32) -> Self {
        Self { width, color }
    }
}

impl Text {
    pub fn new(at: Pos2, text: impl Into<String>, size: f32, color: Color32) -> Self {
        Self { at, text: text.into(), size, color, align: Align::Centre, angle: 0.0, is_bold: false }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}

/// About how wide a text is. Layout needs no font this way, and is the same on screen and in files.
pub fn text_width(text: &str, size: f32) -> f32 {
    let ems = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' => 0.26,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.38,
        'm' | 'w' | 'M' | 'W' => 0.86,
        _ if letter.is_uppercase() => 0.66,
        _ => 0.57 * letter.width().unwrap_or(0) as f32,
    };
    size * text.chars().map(ems).sum::<f32>()
}

/// Shapes from the bottom up.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    pub shapes: Vec<Shape>,
}

impl Canvas {
    pub fn rect(&mut self, area: Rect, rounding: f32, fill: Color32, outline: Stroke) {
        self.shapes.push(Shape::Box { area, rounding, fill, outline });
    }

    /// Paints out all of `whole` but a `window`, as the mat round a picture does.
    pub fn mat(&mut self, whole: Rect, window: Rect, fill: Color32, outline: Stroke) {
        let sides = [
            whole.with_max_x(window.left()),
            whole.with_min_x(window.right()),
            whole.with_max_y(window.top()),
            whole.with_min_y(window.bottom()),
        ];
        for side in sides.map(|side| side.intersect(whole)).into_iter().filter(Rect::is_positive) {
            self.rect(side, 0.0, fill, Stroke::NONE);
        }
        self.rect(window, 0.0, Color32::TRANSPARENT, outline);
    }

    pub fn circle(&mut self, centre: Pos2, radius: f32, fill: Color32, outline: Stroke) {
        self.shapes.push(Shape::Circle { centre, radius, fill, outline });
    }

    pub fn polygon(&mut self, points: Vec<Pos2>, fill: Color32, outline: Stroke) {
        self.shapes.push(Shape::Polygon { points, fill, outline });
    }

    pub fn line(&mut self, points: Vec<Pos2>, stroke: Stroke) {
        self.shapes.push(Shape::Line { points, stroke, dash: None });
    }

    pub fn dashed(&mut self, points: Vec<Pos2>, stroke: Stroke, dash: f32) {
        self.shapes.push(Shape::Line { points, stroke, dash: Some(dash) });
    }

    /// A line with round ends.
    pub fn capped(&mut self, points: Vec<Pos2>, stroke: Stroke) {
        for &end in points.first().into_iter().chain(points.last()) {
            self.circle(end, stroke.width / 2.0, stroke.color, Stroke::NONE);
        }
        self.line(points, stroke);
    }

    pub fn text(&mut self, text: Text) {
        self.shapes.push(Shape::Text(text));
    }

    /// Centred text on a rounded plate.
    pub fn tag(&mut self, text: Text, fill: Color32, outline: Stroke) {
        let area = Rect::from_center_size(text.at, tag_size(&text.text, text.size));
        self.rect(area, area.height() / 2.0, fill, outline);
        self.text(text);
    }
}

pub(super) fn tag_size(text: &str, size: f32) -> Vec2 {
    Vec2::new((text_width(text, size) + 0.7 * size).max(1.35 * size), 1.35 * size)
}

/// The corners of a regular polygon, the first at `turn` of a circle clockwise from east.
pub(super) fn regular(centre: Pos2, radius: f32, corners: usize, turn: f32) -> Vec<Pos2> {
    let angle = |corner: usize| std::f32::consts::TAU * (turn + corner as f32 / corners as f32);
    (0..corners).map(|corner| centre + radius * Vec2::angled(angle(corner))).collect()
}

/// Drops the points of a line that the eye cannot tell from the one before.
pub(super) fn thinned(points: impl IntoIterator<Item = Pos2>) -> Vec<Pos2> {
    let (mut kept, mut dropped) = (Vec::<Pos2>::new(), None);
    for point in points {
        dropped = Some(point).filter(|point| kept.last().is_some_and(|last| last.distance_sq(*point) < 4.0));
        kept.extend(dropped.is_none().then_some(point));
    }
    kept.extend(dropped);
    kept
}

/// Cuts a line's corners `rounds` times. A line that ends where it began stays closed.
pub(super) fn smoothed(mut line: Vec<Pos2>, rounds: usize) -> Vec<Pos2> {
    for _ in 0..rounds {
        let (Some(&first), Some(&last)) = (line.first(), line.last()) else { break };
        let mut cut: Vec<_> = line.windows(2).flat_map(|pair| [0.25, 0.75].map(|t| pair[0].lerp(pair[1], t))).collect();
        if first == last {
            cut.extend(cut.first().copied());
        } else {
            cut.insert(0, first);
            cut.push(last);
        }
        line = cut;
    }
    line
}
