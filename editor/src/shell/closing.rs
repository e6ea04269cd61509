//! What must go on while the window is minimised or covered, when no frame is drawn: closing, the autosave, and
//! listening to an online table.

use egui::{Context, ViewportCommand};

use super::Editor;
use super::prompts::Prompt;
use crate::command::{Command, Work};

/// How soon to look again at work that has changed, in case the window is hidden by then.
const LOOK_AGAIN_SECONDS: f32 = 1.0;

impl Editor {
    /// Runs before each frame, and in place of frames while the window is hidden.
    pub fn between_frames(&mut self, ctx: &Context) {
        // Not every system says that a window is hidden, but then the last call led to no frame.
        let missed_a_frame = std::mem::replace(&mut self.shell.expects_frame, true);
        let is_hidden = missed_a_frame || ctx.input(|input| input.viewport().visible() == Some(false));
        if self.is_autosave_behind() {
            // The window's time stands still while it is hidden, so the usual delay would never end.
            if is_hidden {
                self.write_autosave();
            } else {
                ctx.request_repaint_after_secs(LOOK_AGAIN_SECONDS);
            }
        }
        self.table.keep_online(ctx, &mut self.workshop);
        self.retitle(ctx);
        if ctx.input(|input| input.viewport().close_requested()) && !self.shell.is_closing {
            self.ask_before_closing(ctx);
        }
    }

    fn ask_before_closing(&mut self, ctx: &Context) {
        if Work::ALL.into_iter().all(|work| self.unsaved(work).is_none()) {
            return self.quit(ctx);
        }
        for command in
            [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus]
        {
            ctx.send_viewport_cmd(command);
        }
        self.shell.prompts.retain(|prompt| !matches!(prompt, Prompt::Unsaved { .. }));
        self.shell.file_dialog = None;
        if !self.workshop.has_queued(|command| matches!(command, Command::Quit)) {
            self.workshop.send(Command::Quit);
        }
    }

    /// Whatever is still unsaved has been given up.
    pub(super) fn quit(&mut self, ctx: &Context) {
        self.shell.is_closing = true;
        self.shell.autosave.end();
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
