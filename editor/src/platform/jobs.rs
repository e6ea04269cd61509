//! Work that is done on a thread of its own, so that the window goes on answering.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use chicane::diagnostic::Diagnostic;

/// As much as a program's first thread has, for which the library's limits on nesting are made.
const STACK_BYTES: usize = 8 << 20;

/// Dropping a job does not stop its work, but throws the result away.
pub struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    /// Starts `work`. The window is woken when it is done.
    pub fn start(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (ctx, (sender, receiver)) = (ctx.clone(), mpsc::channel());
        let run = move || {
            sender.send(work()).ok();
            ctx.request_repaint();
        };
        // If no thread starts, the sender is dropped, and `finish` reports that.
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).ok();
        Self(receiver)
    }

    /// The result of the job in `slot` once there is one, which empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Diagnostic>> {
        let result = match slot.as_ref()?.0.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received.map_err(|_| Diagnostic::error("the work stopped before it was done")),
        };
        *slot = None;
        Some(result)
    }
}

/// How many jobs can really run at once.
pub fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}
