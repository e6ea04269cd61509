//! The page's canvas, as the editor's window.

use chicane::diagnostic::Diagnostic;
use egui::{Context, FullOutput, RawInput, Ui};
use wasm_bindgen::closure::Closure;

use super::mirror::{self, Mirror};
use super::script;

/// Starts the program that `start` makes, and returns at once. It runs for as long as the page is open. A failure
/// comes later, and the page shows it.
pub fn open_window<A: eframe::App + 'static>(
    start: impl FnOnce(&Context) -> A + 'static,
) -> Result<(), Diagnostic> {
    let runner = eframe::WebRunner::new();
    let log_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        script::show_failure(&panic.to_string());
        log_panic(panic);
    }));
    let create: eframe::AppCreator<'static> = Box::new(|creation| {
        let ctx = creation.egui_ctx.clone();
        ctx.enable_accesskit();
        let app = start(&ctx);
        script::on_wake(Closure::<dyn Fn()>::new(move || ctx.request_repaint()).into_js_value());
        Ok(Box::new(InPage { app, mirror: Mirror::default() }))
    });
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(failure) = runner.start(script::canvas(), eframe::WebOptions::default(), create).await {
            script::show_failure(&failure.as_string().unwrap_or_else(|| format!("{failure:?}")));
        }
    });
    Ok(())
}

/// It works in a hidden tab too, where no frame is drawn.
pub fn set_title(_ctx: &Context, title: &str) {
    script::set_title(title);
}

/// A program, with what eframe leaves undone in a page: its accessibility tree.
struct InPage<A> {
    app: A,
    mirror: Mirror,
}

impl<A: eframe::App> eframe::App for InPage<A> {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.app.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.app.save(storage);
    }

    fn raw_input_hook(&mut self, _ctx: &Context, input: &mut RawInput) {
        // These have only their names yet. They come by `page::take_arrivals` once they are read.
        input.dropped_files.clear();
        input.events.extend(mirror::take_requests());
    }

    fn output_hook(&mut self, _ctx: &Context, output: &mut FullOutput) {
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.mirror.show(&tree);
        }
        script::note_frame();
    }
}
