//! egui's triangles as pixels, with no graphics card.

use std::collections::HashMap;

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, ColorImage, ImageData, Pos2, Rect, TextureId, TexturesDelta, Vec2, pos2};
use image::RgbaImage;
use itertools::iproduct;

#[derive(Default)]
pub struct Renderer {
    textures: HashMap<TextureId, ColorImage>,
}

impl egui_kittest::TestRenderer for Renderer {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(patch) = change.image;
                let Some([left, top]) = change.pos else {
                    self.textures.insert(id, ColorImage::clone(&patch));
                    continue;
                };
                let texture = self.textures.get_mut(&id).unwrap();
                for (y, x) in iproduct!(0..patch.height(), 0..patch.width()) {
                    texture[(left + x, top + y)] = patch[(x, y)];
                }
            }
        }
        delta.clear();
    }

    fn render(&mut self, ctx: &egui::Context, output: &egui::FullOutput) -> Result<RgbaImage, String> {
        let screen = ctx.content_rect();
        let mut picture = RgbaImage::from_pixel(screen.width() as u32, screen.height() as u32, [0, 0, 0, 255].into());
        for clipped in ctx.tessellate(output.shapes.clone(), 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            for triangle in mesh.triangles() {
                let corners = triangle.map(|index| mesh.vertices[index as usize]);
                fill(&mut picture, clipped.clip_rect.intersect(screen), corners, &self.textures[&mesh.texture_id]);
            }
        }
        Ok(picture)
    }
}

fn fill(picture: &mut RgbaImage, clip: Rect, corners: [Vertex; 3], texture: &ColorImage) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let area = |p: Pos2, q: Pos2, r: Pos2| (q - p).rot90().dot(r - p);
    let bounds = Rect::from_points(&[a, b, c]).intersect(clip);
    let pixels = |from: f32, to: f32| from.round() as u32..to.round() as u32;
    for (y, x) in iproduct!(pixels(bounds.top(), bounds.bottom()), pixels(bounds.left(), bounds.right())) {
        // A little off the pixel's centre, so that it is never on the edge between two triangles.
        let at = pos2(x as f32 + 0.503, y as f32 + 0.507);
        let weights = [area(at, b, c), area(a, at, c), area(a, b, at)].map(|part| part / area(a, b, c));
        if !weights.iter().all(|weight| (0.0..=1.0).contains(weight)) {
            continue;
        }
        let mix = |of: &dyn Fn(&Vertex) -> f32| {
            corners.iter().zip(weights).map(|(corner, weight)| weight * of(corner)).sum::<f32>()
        };
        let texel = sample(texture, Vec2::new(mix(&|corner| corner.uv.x), mix(&|corner| corner.uv.y)));
        let ink = [0, 1, 2, 3].map(|channel| mix(&|corner| corner.color[channel].into()) * texel[channel] / 255.0);
        for (under, over) in picture[(x, y)].0.iter_mut().zip(ink).take(3) {
            *under = (over + f32::from(*under) * (1.0 - ink[3] / 255.0)).round() as u8;
        }
    }
}

/// Between the four nearest texels.
fn sample(texture: &ColorImage, uv: Vec2) -> [f32; 4] {
    let last = Vec2::new(texture.width() as f32 - 1.0, texture.height() as f32 - 1.0);
    let at = (uv * (last + Vec2::splat(1.0)) - Vec2::splat(0.5)).clamp(Vec2::ZERO, last);
    let across = |y: f32| -> Color32 {
        let [left, right] = [at.x.floor(), at.x.ceil()].map(|x| texture[(x as usize, y as usize)]);
        left.lerp_to_gamma(right, at.x.fract())
    };
    across(at.y.floor()).lerp_to_gamma(across(at.y.ceil()), at.y.fract()).to_array().map(f32::from)
}
