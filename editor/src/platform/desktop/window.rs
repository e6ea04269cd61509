//! The system's window.

use chicane::diagnostic::Diagnostic;

/// Runs the program that `start` makes, until its window closes.
pub fn open_window<A: eframe::App>(start: impl FnOnce(&egui::Context) -> A) -> Result<(), Diagnostic> {
    let no_window = |why: &str| {
        Diagnostic::error(format!("cannot open a window: {why}"))
            .hint("`chicane play` runs a game in the terminal, and needs no display")
    };
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(no_window("there is no display"));
    }
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("chicane")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size([360.0, 560.0]);
    let options = eframe::NativeOptions { viewport, event_loop_builder: event_loop(), ..Default::default() };
    eframe::run_native("Chicane", options, Box::new(|creation| Ok(Box::new(start(&creation.egui_ctx)))))
        .map_err(|error| no_window(&error.to_string()))
}

/// The Quit of the menu that winit makes ends the program without a question. With no such menu, Cmd+Q arrives as
/// a key, and is the editor's own Quit.
#[cfg(target_os = "macos")]
fn event_loop() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| _ = builder.with_default_menu(false)))
}

#[cfg(not(target_os = "macos"))]
fn event_loop() -> Option<eframe::EventLoopBuilderHook> {
    None
}

pub fn set_title(ctx: &egui::Context, title: &str) {
    ctx.send_viewport_cmd(egui::ViewportCommand::Title(title.to_owned()));
}
