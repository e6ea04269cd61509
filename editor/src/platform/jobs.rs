//! Work that goes on while the window answers: on a thread of its own, or in a browser's worker.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use chicane::diagnostic::Diagnostic;
use chicane::tasks::Task;
use egui::Context;

use super::system::work::{self, Worker};

/// A task that is being done. Dropping the job stops it.
pub struct Job<T: Task> {
    messages: Receiver<Message<T>>,
    _worker: Worker,
}

pub(super) enum Message<T: Task> {
    Progress(T::Progress),
    End(Result<T::Output, Diagnostic>),
}

impl<T: Task> Job<T> {
    /// The window is woken whenever there is news of the task.
    pub fn start(ctx: &Context, task: T) -> Self {
        let (sender, messages) = mpsc::channel();
        let ctx = ctx.clone();
        let send = move |message| {
            sender.send(message).ok();
            ctx.request_repaint();
        };
        Self { messages, _worker: Worker::start(task, send) }
    }

    /// The result of the job in `slot` once there is one, which empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T::Output, Diagnostic>> {
        Self::follow(slot, drop)
    }

    /// The same, but first `listen` gets all that the task has told since the last call, in order.
    pub fn follow(
        slot: &mut Option<Self>,
        mut listen: impl FnMut(T::Progress),
    ) -> Option<Result<T::Output, Diagnostic>> {
        let result = loop {
            match slot.as_ref()?.messages.try_recv() {
                Ok(Message::Progress(progress)) => listen(progress),
                Ok(Message::End(result)) => break result,
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break Err(stopped()),
            }
        };
        *slot = None;
        Some(result)
    }
}

/// Work that no worker could take over, since it reads the user's files or makes what the window itself must hold.
///
/// The desktop does it on a thread, and a browser at once, so it must be short. Dropping it throws the result away.
pub struct Chore<T>(Receiver<T>);

impl<T: Send + 'static> Chore<T> {
    /// The window is woken when it is done.
    pub fn start(ctx: &Context, chore: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        work::do_aside(move || {
            sender.send(chore()).ok();
            ctx.request_repaint();
        });
        Self(receiver)
    }

    /// The result of the chore in `slot` once there is one, which empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Diagnostic>> {
        let result = match slot.as_ref()?.0.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received.map_err(|_| stopped()),
        };
        *slot = None;
        Some(result)
    }
}

fn stopped() -> Diagnostic {
    Diagnostic::error("the work stopped before it was done")
}

/// For a task that has panicked, or run out of memory.
pub(super) fn crashed(cause: &str) -> Diagnostic {
    stopped().hint(format!("this is a fault in Chicane, and your files are as they were ({cause})"))
}
