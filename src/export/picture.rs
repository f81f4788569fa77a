//! A report's picture, as SVG or PNG.

use std::error::Error;
use std::fmt::Write;
use std::io::Cursor;

use base64::Engine;
use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};
use itertools::Itertools;

use super::{font, heat, pixels};
use crate::board::Draft;
use crate::drawing::{Align, Atlas, Backdrop, Canvas, Palette, Raster, Shape, Stroke, Text, View};
use crate::names::printable;
use crate::report::Report;

const LONG_SIDE: f32 = 1400.0;
const TITLE_HEIGHT: f32 = 44.0;
/// PNG pixels to one of the SVG's.
const DENSITY: f32 = 1.5;

fn map(report: &Report, draft: &Draft) -> (Canvas, Vec2) {
    let atlas = Atlas::new(draft);
    let area = atlas.around(report.focus.iter().copied());
    let size = (area.size() * (LONG_SIDE / area.size().max_elem()).min(48.0)).max(vec2(640.0, 420.0)).round();
    let map = Rect::from_min_size(Pos2::new(0.0, TITLE_HEIGHT), size);
    (atlas.draw(&View::fitting(map, area), &Palette::LIGHT, &report.overlay, Backdrop::Map), map.max.to_vec2())
}

/// The shapes, and the size of the whole.
fn titled(report: &Report, draft: &Draft) -> Result<(Canvas, Vec2), Box<dyn Error>> {
    let (mut canvas, size) = match report.tables.first().filter(|table| table.heat) {
        Some(matrix) => heat::draw(matrix, TITLE_HEIGHT)?,
        None => map(report, draft),
    };
    canvas.rect(Rect::from_min_size(Pos2::ZERO, vec2(size.x, TITLE_HEIGHT)), 0.0, Palette::LIGHT.paper, Stroke::NONE);
    let title = Text::new(Pos2::new(14.0, TITLE_HEIGHT / 2.0), &report.title, 20.0, Palette::LIGHT.text);
    canvas.text(title.aligned(Align::Left).bold());
    Ok((canvas, size))
}

pub(super) fn svg(report: &Report, draft: &Draft) -> Result<String, Box<dyn Error>> {
    let (canvas, size) = titled(report, draft)?;
    to_svg(&canvas, size)
}

pub(super) fn png(report: &Report, draft: &Draft) -> Result<Vec<u8>, Box<dyn Error>> {
    let (canvas, size) = titled(report, draft)?;
    let picture = pixels::rasterize(&canvas, size, DENSITY)?;
    encode_png(&picture, picture.width(), picture.height())
}

fn encode_png(rgba: &[u8], width: u32, height: u32) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut file = Cursor::new(Vec::new());
    image::write_buffer_with_format(&mut file, rgba, width, height, image::ColorType::Rgba8, image::ImageFormat::Png)?;
    Ok(file.into_inner())
}

fn paint(attribute: &str, color: Color32) -> String {
    match color.to_srgba_unmultiplied() {
        [.., 0] => format!(r#" {attribute}="none""#),
        [red, green, blue, 255] => format!(r##" {attribute}="#{red:02x}{green:02x}{blue:02x}""##),
        [.., alpha] => {
            format!(r#"{} {attribute}-opacity="{:.2}""#, paint(attribute, color.to_opaque()), f32::from(alpha) / 255.0)
        }
    }
}

fn style(fill: Color32, stroke: Stroke) -> String {
    match stroke {
        Stroke::NONE => paint("fill", fill),
        Stroke { width, color } => {
            format!(r#"{}{} stroke-width="{width:.2}""#, paint("fill", fill), paint("stroke", color))
        }
    }
}

fn points(points: impl IntoIterator<Item = Pos2>) -> String {
    points.into_iter().format_with(" ", |at, write| write(&format_args!("{:.1},{:.1}", at.x, at.y))).to_string()
}

fn frame(area: &Rect) -> String {
    format!(r#"x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}""#, area.left(), area.top(), area.width(), area.height())
}

fn to_svg(canvas: &Canvas, size: Vec2) -> Result<String, Box<dyn Error>> {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" stroke-linejoin="round" font-family="Ubuntu, sans-serif" font-weight="300">"#,
        size.x, size.y
    );
    for shape in &canvas.shapes {
        svg.push('\n');
        match shape {
            Shape::Region { region, screen_from_board, fill } => {
                let rings = region
                    .rings
                    .iter()
                    .map(|ring| format!("M{}Z", points(ring.iter().map(|&at| *screen_from_board * at))));
                write!(svg, r#"<path fill-rule="evenodd" d="{}"{}/>"#, rings.format(""), paint("fill", *fill))?;
            }
            Shape::Raster { raster, area } => {
                write!(svg, r#"<image {} preserveAspectRatio="none" href="{}"/>"#, frame(area), data_url(raster)?)?;
            }
            Shape::Box { area, rounding, fill, outline } => {
                write!(svg, r#"<rect {} rx="{rounding:.1}"{}/>"#, frame(area), style(*fill, *outline))?;
            }
            Shape::Polygon { points: corners, fill, outline } => {
                write!(svg, r#"<polygon points="{}"{}/>"#, points(corners.iter().copied()), style(*fill, *outline))?;
            }
            Shape::Circle { centre, radius, fill, outline } => {
                write!(
                    svg,
                    r#"<circle cx="{:.1}" cy="{:.1}" r="{radius:.2}"{}/>"#,
                    centre.x,
                    centre.y,
                    style(*fill, *outline)
                )?;
            }
            Shape::Line { points: line, stroke, dash } => {
                let dash = dash.map(|dash| format!(r#" stroke-dasharray="{dash:.1}""#)).unwrap_or_default();
                write!(
                    svg,
                    r#"<polyline points="{}"{}{dash}/>"#,
                    points(line.iter().copied()),
                    style(Color32::TRANSPARENT, *stroke)
                )?;
            }
            Shape::Text(text) => svg += &text_element(text),
        }
    }
    Ok(svg + "\n</svg>\n")
}

fn text_element(whole: &Text) -> String {
    let Text { at, text, size, color, align, angle, .. } = whole;
    let anchor = match align {
        Align::Left => "start",
        Align::Centre => "middle",
        Align::Right => "end",
    };
    let turn = if *angle == 0.0 {
        String::new()
    } else {
        format!(r#" transform="rotate({:.1} {:.1} {:.1})""#, angle.to_degrees(), at.x, at.y)
    };
    let style = style(*color, font::outline(whole));
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        r#"<text x="{:.1}" y="{:.1}" font-size="{size:.1}" text-anchor="{anchor}"{turn}{style}>{text}</text>"#,
        at.x,
        at.y + font::baseline(whole)
    )
}

fn data_url(raster: &Raster) -> Result<String, Box<dyn Error>> {
    let rgba = raster.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect_vec();
    let png = encode_png(&rgba, raster.size[0] as u32, raster.size[1] as u32)?;
    Ok(format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(png)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_raster_that_is_seen_through_keeps_its_colour() {
        let raster = Raster { size: [1, 1], pixels: vec![Color32::from_rgba_unmultiplied(255, 0, 0, 51)] };
        let url = data_url(&raster).unwrap();
        let png = base64::engine::general_purpose::STANDARD.decode(url.split_once(',').unwrap().1).unwrap();
        assert_eq!(image::load_from_memory(&png).unwrap().as_bytes(), [255, 0, 0, 51]);
    }
}
