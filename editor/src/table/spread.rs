//! The dice and cards that were last laid on the table.

use egui::{Color32, Rect, Sense, Ui, Vec2, vec2};

use super::stage::Prop;
use crate::look::props::{card, inscribe, look_of_die, paint_die_as, place};

/// The last of the dice and cards that fit in one row, as large as they can be.
pub fn show(ui: &mut Ui, props: &[Prop], largest: f32) {
    const GAP: f32 = 5.0;
    let (room, now) = (ui.available_width() + GAP, ui.time());
    let side = (room / props.len().max(1) as f32 - GAP).clamp(largest * 0.5, largest).floor();
    let hidden = props.len().saturating_sub((room / (side + GAP)) as usize);
    let mut names =
        props.iter().filter_map(|prop| if let Prop::Die { name, .. } = prop { Some(name) } else { None });
    let are_dice_unlike = names.next().is_some_and(|first| names.any(|name| name != first));
    ui.spacing_mut().item_spacing.x = GAP;
    for prop in &props[hidden..] {
        match prop {
            Prop::Card(label) => card(ui, label, side * 0.9),
            Prop::Die { name, face, lands_at } => {
                let response = place(ui, Vec2::splat(side), &format!("Die {face}"), Sense::hover());
                // A blank die hops until it lands, since made-up faces could be taken for the roll.
                let flight = (lands_at - now).max(0.0) as f32;
                let hop = vec2(-flight * 0.9, -(flight * 21.0).sin().abs() * flight.min(0.3)) * side;
                paint_die_as(
                    look_of_die(ui.ctx(), name),
                    ui.painter(),
                    response.rect.translate(hop),
                    if flight > 0.0 { "" } else { face },
                    false,
                );
                if are_dice_unlike {
                    let below = Rect::from_min_size(response.rect.left_bottom(), vec2(side, 16.0));
                    inscribe(
                        ui.painter(),
                        below,
                        &name.replace(' ', "\u{a0}"),
                        11.0,
                        Color32::from_gray(150),
                    );
                }
                response.on_hover_text(format!("{name}: {face}"));
            }
        }
    }
}
