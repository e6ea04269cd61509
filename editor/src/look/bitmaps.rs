//! An author's own pictures on screen, each with one texture.

use std::sync::Arc;

use chicane::picture::Bitmap;
use chicane::tasks::Pixels;
use egui::epaint::Vertex;
use egui::{Color32, Context, Id, Mesh, Painter, Pos2, TextureHandle, TextureId, TextureOptions, pos2};

/// A larger picture is shrunk to this before it becomes a texture.
const LONGEST_SIDE: usize = 4096;

/// The most pixels that a picture's texture has each way.
pub fn longest_side(ctx: &Context) -> usize {
    ctx.input(|input| input.max_texture_side).min(LONGEST_SIDE)
}

/// Paints a picture between its corners, which go round from the top left.
pub fn paint(painter: &Painter, bitmap: &Arc<Bitmap>, corners: [Pos2; 4]) {
    paint_texture(painter, texture(painter.ctx(), bitmap), corners, Color32::WHITE);
}

pub fn paint_texture(painter: &Painter, texture: TextureId, corners: [Pos2; 4], color: Color32) {
    let mut mesh = Mesh::with_texture(texture);
    let whole = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
    mesh.vertices.extend(corners.into_iter().zip(whole).map(|(pos, uv)| Vertex { pos, uv, color }));
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    painter.add(mesh);
}

fn texture(ctx: &Context, bitmap: &Arc<Bitmap>) -> TextureId {
    type Textures = Vec<(std::sync::Weak<Bitmap>, TextureHandle)>;
    let key = Id::unique("textures of bitmaps");
    let mut textures: Textures = ctx.data(|data| data.get_temp(key)).unwrap_or_default();
    if let Some((_, texture)) = textures.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(bitmap)) {
        return texture.id();
    }
    let image = super::colour_image(&Pixels::of(&bitmap.pixels, longest_side(ctx)));
    let texture = ctx.load_texture("picture", image, TextureOptions::LINEAR);
    let id = texture.id();
    textures.retain(|(known, _)| known.strong_count() > 0);
    textures.push((Arc::downgrade(bitmap), texture));
    ctx.data_mut(|data| data.insert_temp(key, textures));
    id
}
