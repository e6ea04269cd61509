//! An author's own pictures on screen: each is read once, and has one texture.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use chicane::limits;
use chicane::picture::Bitmap;
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, TextureHandle, TextureId, TextureOptions, pos2,
};

use crate::platform::{Stopwatch, files};

/// A larger picture is shrunk to this before it becomes a texture.
const LONGEST_SIDE: usize = 4096;
/// A file is not looked at again sooner, since a drag asks for its picture in every frame.
const FRESH_SECONDS: f64 = 3.0;

struct Known {
    since: Stopwatch,
    /// Of the file's bytes.
    hash: u64,
    bitmap: Result<Arc<Bitmap>, String>,
}

/// The picture in a file, or a hint on why there is none.
pub fn open(path: &Path) -> Result<Arc<Bitmap>, String> {
    static KNOWN: LazyLock<Mutex<HashMap<PathBuf, Known>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(old) = known.get(path).filter(|old| old.since.seconds() < FRESH_SECONDS) {
        return old.bitmap.clone();
    }
    let bytes = read(path)?;
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes);
    let old = known.remove(path).filter(|old| old.hash == hash);
    let bitmap = old.map_or_else(|| Bitmap::decode(&bytes).map(Arc::new), |old| old.bitmap);
    known.retain(|_, old| old.bitmap.as_ref().is_ok_and(|bitmap| Arc::strong_count(bitmap) > 1));
    known.insert(path.to_owned(), Known { since: Stopwatch::start(), hash, bitmap: bitmap.clone() });
    bitmap
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    // Somebody else's track could name a pipe, and reading that would never end.
    if !files::is_file(path) {
        return Err("there is no such file".to_owned());
    }
    files::read_bytes(path, limits::IMPORT_BYTES).map_err(|error| error.message)
}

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
