//! An author's own pictures on screen, each with one texture.

use std::sync::Arc;

use chicane::picture::Bitmap;
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, TextureHandle, TextureId, TextureOptions, pos2,
};

/// A larger picture is shrunk to this before it becomes a texture.
const LONGEST_SIDE: usize = 4096;

/// Its pixels, shrunk to fit a texture of at most `side` each way.
pub fn for_texture(bitmap: &Bitmap, side: usize) -> ColorImage {
    let (width, height) = bitmap.pixels.dimensions();
    let shrink = (side.min(LONGEST_SIDE) as f64 / f64::from(width.max(height))).min(1.0);
    let [width, height] = [width, height].map(|side| ((f64::from(side) * shrink) as u32).max(1));
    super::colour_image(image::imageops::thumbnail(&bitmap.pixels, width, height).into())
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
    let image = for_texture(bitmap, ctx.input(|input| input.max_texture_side));
    let texture = ctx.load_texture("picture", image, TextureOptions::LINEAR);
    let id = texture.id();
    textures.retain(|(known, _)| known.strong_count() > 0);
    textures.push((Arc::downgrade(bitmap), texture));
    ctx.data_mut(|data| data.insert_temp(key, textures));
    id
}
