//! Waiting without keeping the window busy.

/// Whether the moment `at`, in the window's seconds, has come; it is then cleared. Until then the window
/// sleeps, and is woken for it.
pub fn has_rung(ctx: &egui::Context, at: &mut Option<f64>) -> bool {
    let Some(wait) = at.map(|at| at - ctx.time()) else { return false };
    if wait > 0.0 {
        ctx.request_repaint_after_secs(wait as f32);
    } else {
        *at = None;
    }
    wait <= 0.0
}
