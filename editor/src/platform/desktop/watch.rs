//! Hears when another program changes an open file.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::timer;

/// Other programs often save in several writes; this is how long they get to finish.
const SETTLE_SECONDS: f64 = 0.15;

#[derive(Default)]
pub struct Watch {
    files: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    stirred: Arc<AtomicBool>,
    settled_at: Option<f64>,
}

impl Watch {
    /// Watches these files and no others.
    pub fn follow(&mut self, ctx: &egui::Context, files: Vec<PathBuf>) {
        if files != self.files {
            self.files = files;
            // Without a watcher, files are still compared when the window gets the focus and before saving.
            self.watcher = if self.files.is_empty() { None } else { self.start(ctx.clone()) };
        }
    }

    /// Folders are watched, because most editors save by replacing the file.
    fn start(&self, ctx: egui::Context) -> Option<RecommendedWatcher> {
        let files: Vec<PathBuf> =
            self.files.iter().map(|file| file.canonicalize().unwrap_or_else(|_| file.clone())).collect();
        let names: Vec<OsString> = files.iter().filter_map(|file| Some(file.file_name()?.into())).collect();
        let stirred = Arc::clone(&self.stirred);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
                stirred.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            }
        })
        .ok()?;
        for folder in files.iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive).ok();
        }
        Some(watcher)
    }

    /// Whether it is time to compare the files with what is open.
    pub fn is_due(&mut self, ctx: &egui::Context) -> bool {
        let refocused = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if self.stirred.swap(false, Ordering::Relaxed) || refocused {
            self.settled_at = Some(ctx.time() + SETTLE_SECONDS);
        }
        timer::has_rung(ctx, &mut self.settled_at)
    }
}
