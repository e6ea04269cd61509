//! Reads an author's own pictures, each once for as long as it stays the same.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use chicane::limits;
use chicane::picture::Bitmap;

use crate::platform::{Stopwatch, files};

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
