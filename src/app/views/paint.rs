//! The drawing module's shapes, and photographs, as egui shapes.

use std::sync::Arc;

use egui::epaint::{CircleShape, PathShape, RectShape, TextShape, Vertex};
use egui::{
    Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, StrokeKind, TextureHandle, TextureOptions, emath::Rot2,
    vec2,
};
use itertools::Itertools;

use crate::app::derived::PhotoTexture;
use crate::board::Photo;
use crate::drawing::{Align, Canvas, Raster, Shape, Stroke, Text, View};
use crate::grid::Grid;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// The rasters of the last frame, which are uploaded once.
#[derive(Default)]
pub struct Textures(Vec<(Arc<Raster>, TextureHandle)>);

fn stroke(stroke: Stroke) -> egui::Stroke {
    egui::Stroke::new(stroke.width, stroke.color)
}

impl Textures {
    pub fn paint(&mut self, painter: &Painter, canvas: Canvas) {
        let (mut shapes, kept) = (Vec::with_capacity(canvas.shapes.len()), std::mem::take(&mut self.0));
        for shape in canvas.shapes {
            match shape {
                Shape::Region { region, screen_from_board, fill } => {
                    let (corners, indices) = region.triangles();
                    let vertices = corners.iter().map(|&at| Vertex {
                        pos: screen_from_board * at,
                        uv: egui::epaint::WHITE_UV,
                        color: fill,
                    });
                    shapes.push(
                        Mesh { indices: indices.clone(), vertices: vertices.collect(), ..Mesh::default() }.into(),
                    );
                }
                Shape::Raster { raster, area } => {
                    let upload = || {
                        painter.ctx().load_texture(
                            "layer",
                            ColorImage::new(raster.size, raster.pixels.clone()),
                            TextureOptions::LINEAR,
                        )
                    };
                    let texture = kept
                        .iter()
                        .find(|(other, _)| Arc::ptr_eq(other, &raster))
                        .map_or_else(upload, |(_, texture)| texture.clone());
                    shapes.push(egui::Shape::image(texture.id(), area, WHOLE_TEXTURE, Color32::WHITE));
                    self.0.push((raster, texture));
                }
                Shape::Box { area, rounding, fill, outline } => {
                    shapes.push(RectShape::new(area, rounding, fill, stroke(outline), StrokeKind::Middle).into())
                }
                Shape::Polygon { points, fill, outline } => {
                    shapes.push(PathShape::convex_polygon(points, fill, stroke(outline)).into())
                }
                Shape::Circle { centre, radius, fill, outline } => {
                    shapes.push(CircleShape { center: centre, radius, fill, stroke: stroke(outline) }.into())
                }
                Shape::Line { points, stroke: pen, dash: None } => shapes.push(egui::Shape::line(points, stroke(pen))),
                Shape::Line { points, stroke: pen, dash: Some(dash) } => {
                    // A long link, zoomed in, would be more dashes than there are pixels.
                    let length: f32 = points.iter().tuple_windows().map(|(a, b)| a.distance(*b)).sum();
                    let dash = dash.max(length / 4000.0);
                    egui::Shape::dashed_line_many(&points, stroke(pen), dash, dash, &mut shapes);
                }
                Shape::Text(text) => shapes.extend(text_shapes(painter, text)),
            }
        }
        painter.extend(shapes);
    }
}

/// The font has one weight, so bold is the same text twice.
pub fn text_shapes(painter: &Painter, text: Text) -> impl Iterator<Item = egui::Shape> + use<> {
    // Whole sizes, so that zooming does not fill the font atlas.
    let galley = painter.layout_no_wrap(text.text, FontId::proportional(text.size.round()), text.color);
    let share = match text.align {
        Align::Left => 0.0,
        Align::Centre => 0.5,
        Align::Right => 1.0,
    };
    let corner = text.at - Rot2::from_angle(text.angle) * (galley.size() * vec2(share, 0.5));
    std::iter::repeat_n(
        TextShape::new(corner, galley, text.color).with_angle(text.angle).into(),
        1 + usize::from(text.is_bold),
    )
}

/// The photograph, bent so that its mileposts lie on the board's.
pub fn photo_mesh(photo: &Photo, grid: Grid, view: &View, PhotoTexture { texture, picture }: &PhotoTexture) -> Mesh {
    let (mut mesh, width) = (Mesh::with_texture(texture.id()), photo.pixels.iter().map(Vec::len).min().unwrap_or(0));
    let vertex = |(x, y): (usize, usize)| {
        let on_board = grid.position(photo.origin) + vec2(x as f32, y as f32) * f32::from(photo.spacing) * grid.pitch();
        let uv = (egui::Vec2::from(photo.pixels[y][x].map(|along| along as f32)) / picture.bounds().size()).to_pos2();
        Vertex { pos: view.to_screen(on_board), uv, color: Color32::WHITE }
    };
    for (y, x) in (1..photo.pixels.len()).cartesian_product(1..width) {
        let corners = within_picture([(x, y), (x - 1, y), (x - 1, y - 1), (x, y - 1)].map(vertex).into());
        let first = mesh.vertices.len() as u32;
        (2..corners.len() as u32).for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
        mesh.vertices.extend(corners);
    }
    mesh
}

/// A polygon, cut off at each side of the picture in turn.
fn within_picture(mut corners: Vec<Vertex>) -> Vec<Vertex> {
    let sides: [fn(Pos2) -> f32; 4] = [|uv| uv.x, |uv| uv.y, |uv| 1.0 - uv.x, |uv| 1.0 - uv.y];
    for depth_inside in sides {
        let mut kept = Vec::new();
        for (from, to) in corners.iter().circular_tuple_windows() {
            let (start, end) = (depth_inside(from.uv), depth_inside(to.uv));
            kept.extend((start >= 0.0).then_some(*from));
            if (start >= 0.0) != (end >= 0.0) {
                let share = start / (start - end);
                kept.push(Vertex { pos: from.pos.lerp(to.pos, share), uv: from.uv.lerp(to.uv, share), ..*from });
            }
        }
        corners = kept;
    }
    corners
}
