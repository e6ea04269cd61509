//! The light and dark themes.

use std::sync::Arc;

use chicane::picture::system_fonts_for;
use chicane::picture::{Paint, Weight};
use chicane::track::Colour;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::style::WidgetVisuals;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};
use serde::{Deserialize, Serialize};

/// Which theme the user has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    System,
    Light,
    Dark,
}

impl From<Appearance> for egui::ThemePreference {
    fn from(appearance: Appearance) -> Self {
        match appearance {
            Appearance::System => Self::System,
            Appearance::Light => Self::Light,
            Appearance::Dark => Self::Dark,
        }
    }
}

/// The colours of one theme, by what they are for.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// Bars and side panels.
    pub panel: Color32,
    /// Cards, menus and dialogs, which lie on a panel.
    pub card: Color32,
    /// Text fields and the rules pane.
    pub well: Color32,
    /// What lies behind a board.
    pub canvas: Color32,
    /// A button at rest.
    pub button: Color32,
    /// Borders and separators.
    pub line: Color32,
    pub text: Color32,
    /// Text that matters less.
    pub faint: Color32,
    /// The selection, and the one button that leads on.
    pub accent: Color32,
    /// The accent where it must be read as text.
    pub accent_text: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
}

/// A colour written as `0xRRGGBB`.
pub const fn rgb(value: u32) -> Color32 {
    Color32::from_rgb((value >> 16) as u8, (value >> 8) as u8, value as u8)
}

/// A mark's colour as the window takes it.
pub fn colour_of(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A colour of a board, which may be see-through.
pub fn paint_colour(paint: Paint) -> Color32 {
    colour_of(paint.colour).gamma_multiply_u8(paint.opacity)
}

/// A seat's colour as the window takes it.
pub fn seat_colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    panel: rgb(0x1b1e24),
    card: rgb(0x252932),
    well: rgb(0x131519),
    canvas: rgb(0x14171b),
    button: rgb(0x303540),
    line: rgb(0x343a45),
    text: rgb(0xe4e7ec),
    faint: rgb(0x969eac),
    accent: rgb(0x2f74f0),
    accent_text: rgb(0x8dbaff),
    good: rgb(0x55cc8a),
    warning: rgb(0xf2b94b),
    error: rgb(0xff7a70),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf6f6f4),
    card: rgb(0xffffff),
    well: rgb(0xffffff),
    canvas: rgb(0xe9eae5),
    button: rgb(0xe7e8e7),
    line: rgb(0xd7d9da),
    text: rgb(0x1c2028),
    faint: rgb(0x636b78),
    accent: rgb(0x2166e0),
    accent_text: rgb(0x1652bd),
    good: rgb(0x177e48),
    warning: rgb(0x9c6200),
    error: rgb(0xc62d25),
};

impl Palette {
    /// The palette that `ui` is drawn in.
    pub fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { DARK } else { LIGHT }
    }

    /// A background with a hint of `colour`, on which text stays legible.
    pub fn tint(&self, colour: Color32) -> Color32 {
        self.card.lerp_to_gamma(colour, 0.17)
    }
}

const BOLD: &str = "bold";

/// The font of headings and figures.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The font of a board's lettering, which is the one that it is printed in.
pub fn board_font(size: f32, weight: Weight) -> FontId {
    FontId::new(size, board_family(weight))
}

/// Adds the fonts of this computer that `text` needs, such as one for Japanese. They take effect from the next frame.
pub fn add_fonts_for(ctx: &Context, text: &str) {
    for (file, index) in system_fonts_for(text) {
        let name = format!("System {:p}", file.as_ptr());
        let is_new = ctx
            .data_mut(|data| !std::mem::replace(data.get_temp_mut_or_default(egui::Id::unique(&name)), true));
        if is_new {
            let families = ctx.fonts(|fonts| fonts.families()).into_iter();
            let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            ctx.add_font(FontInsert::new(
                &name,
                FontData { index, ..FontData::from_static(file) },
                families.collect(),
            ));
            ctx.request_repaint();
        }
    }
}

fn board_family(weight: Weight) -> FontFamily {
    FontFamily::Name(if weight == Weight::Bold { "board bold" } else { "board" }.into())
}

/// Sets the fonts and both themes. The fonts take effect from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, LIGHT));
    // Ctrl with plus and minus zooms the board instead.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut fallbacks = fonts.families[&FontFamily::Proportional].clone();
    fallbacks.extend(fonts.families[&FontFamily::Monospace].first().cloned());
    let faces: [(FontFamily, &str, &'static [u8]); 4] = [
        (board_family(Weight::Regular), "Board", Weight::Regular.font_file()),
        (board_family(Weight::Bold), "Board Bold", Weight::Bold.font_file()),
        (FontFamily::Proportional, "Inter", include_bytes!("../../assets/Inter-Regular.otf")),
        (FontFamily::Name(BOLD.into()), "Inter SemiBold", include_bytes!("../../assets/Inter-SemiBold.otf")),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}

fn restyle(style: &mut Style, palette: Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, bold(18.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(9.0, 4.0);
    spacing.interact_size = vec2(40.0, 24.0);
    spacing.icon_spacing = 7.0;
    spacing.icon_width = 16.0;
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(16);
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 420.0;

    let visuals = &mut style.visuals;
    let widget = |fill: Color32, border: Stroke| WidgetVisuals {
        // Check boxes and rails are small, and need more contrast than a button.
        bg_fill: fill.lerp_to_gamma(palette.text, 0.09),
        weak_bg_fill: fill,
        bg_stroke: border,
        corner_radius: CornerRadius::same(5),
        fg_stroke: Stroke::new(1.4, palette.text),
        expansion: 0.0,
    };
    let line = Stroke::new(1.0, palette.line);
    let lit = palette.button.lerp_to_gamma(palette.text, 0.08);
    visuals.widgets.noninteractive = widget(palette.panel, line);
    visuals.widgets.inactive = widget(palette.button, line);
    visuals.widgets.hovered = widget(lit, Stroke::new(1.0, palette.line.lerp_to_gamma(palette.text, 0.2)));
    visuals.widgets.active = widget(lit, Stroke::new(1.0, palette.accent));
    visuals.widgets.open = widget(lit, line);
    visuals.selection.bg_fill = palette.card.lerp_to_gamma(palette.accent, 0.24);
    visuals.selection.stroke = Stroke::new(1.0, palette.accent_text);
    visuals.weak_text_color = Some(palette.faint);
    visuals.hyperlink_color = palette.accent_text;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.card;
    visuals.extreme_bg_color = palette.well;
    visuals.faint_bg_color = palette.panel.lerp_to_gamma(palette.text, 0.04);
    visuals.window_stroke = line;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 100 } else { 34 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: shade };
    visuals.window_shadow = Shadow { offset: [0, 10], blur: 32, spread: 0, color: shade };
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent_text);
    // A blinking cursor would repaint an idle window twice a second.
    visuals.text_cursor.blink = false;
}
