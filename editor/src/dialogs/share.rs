//! The dialog that makes a link, and the one that opens one.

use chicane::diagnostic::{Diagnostic, Diagnostics, words};
use chicane::link::{Link, LinkKind, Shared, Site};
use chicane::play::{Match, Waiting};
use egui::{Context, Key, Label, RichText, TextEdit, Ui};

use crate::command::Command;
use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::messages::{foremost, in_words, place_of, sentence, with_code};
use crate::look::widgets::{caption, primary_button};
use crate::look::{Icon, Palette};
use crate::platform::page;
use crate::workshop::Workshop;

const WIDTH: f32 = 480.0;
/// The longest message that every common chat program takes.
const SURE_TO_FIT: usize = 2_000;

pub struct ShareDialog {
    /// The game, and then the race if there is one.
    offers: Vec<Offer>,
    chosen: usize,
    /// As it is typed. A page has its own.
    site: String,
    asks_for_site: bool,
}

struct Offer {
    label: &'static str,
    about: String,
    shared: Result<Shared, Diagnostic>,
}

impl Offer {
    fn of_game(game: Result<Match, Diagnostics>) -> Self {
        let about = game.as_ref().map_or(String::new(), |play| {
            format!(
                "Whoever opens this link gets {}, with these options, ready to race.",
                title_of_match(play)
            )
        });
        let link = |play: Match| Link::to_game(play.game().rules(), &play.tracks(), play.game().setup());
        Self { label: "The game", about, shared: game.and_then(link).map_err(foremost) }
    }

    fn of_race(play: &Match) -> Self {
        let (label, can) = match play.waiting() {
            Waiting::Nothing => ("This finished race", "sees the result, and can go through every move"),
            _ => ("This position", "can play on from this move"),
        };
        let about = format!("Whoever opens this link {can} in {}.", title_of_match(play));
        Self { label, about, shared: Link::to_race(play).map_err(foremost) }
    }
}

/// Such as "Gear Race at Monza".
pub fn title_of_match(play: &Match) -> String {
    let place = play.game().track().map(|track| format!(" at {}", track.name()));
    format!("{}{}", play.game().rules().title(), place.unwrap_or_default())
}

impl ShareDialog {
    pub fn new(kind: LinkKind, game: Result<Match, Diagnostics>, race: Option<&Match>, site: &str) -> Self {
        let own_site = page::address();
        Self {
            offers: [Offer::of_game(game)].into_iter().chain(race.map(Offer::of_race)).collect(),
            chosen: usize::from(kind == LinkKind::Race && race.is_some()),
            asks_for_site: own_site.is_none(),
            site: own_site.unwrap_or_else(|| site.to_owned()),
        }
    }

    /// Gives whether the dialog stays open.
    pub fn show(&mut self, ctx: &Context, workshop: &mut Workshop) -> bool {
        let (stays, escaped) = dialog(ctx, "Share", WIDTH, |ui| {
            if self.offers.len() > 1 {
                ui.horizontal(|ui| {
                    for (index, offer) in self.offers.iter().enumerate() {
                        ui.selectable_value(&mut self.chosen, index, offer.label);
                    }
                });
                ui.add_space(4.0);
            }
            let address = self.contents(ui);
            dialog_buttons(ui, |ui| {
                let copy =
                    ui.add_enabled_ui(address.is_some(), |ui| primary_button(ui, "Copy the link")).inner;
                let Some(address) = address.filter(|_| copy.clicked()) else {
                    return !ui.button("Close").clicked();
                };
                ctx.copy_text(address);
                workshop.send(Command::Say("The link is copied. Paste it into a message.".to_owned()));
                if self.asks_for_site {
                    let site = self.site.split('#').next().unwrap_or_default().trim();
                    workshop.send(Command::RememberSite(site.to_owned()));
                }
                false
            })
        });
        stays && !escaped
    }

    /// Gives the link, if there is one.
    fn contents(&mut self, ui: &mut Ui) -> Option<String> {
        let offer = &self.offers[self.chosen];
        let shared = offer.shared.as_ref().inspect_err(|failure| remark(ui, failure)).ok()?;
        ui.label(&offer.about);
        if self.asks_for_site {
            ask_for_site(ui, &mut self.site);
        }
        let typed = Some(self.site.trim()).filter(|typed| !typed.is_empty());
        let site = typed.map(str::parse::<Site>).transpose();
        let site = site.inspect_err(|how| remark(ui, &Diagnostic::error(sentence(how)))).ok()?;
        let address = shared.link.address(site.as_ref());

        caption(ui, "Link");
        let mut read_only = address.as_str();
        ui.add(TextEdit::singleline(&mut read_only).desired_width(f32::INFINITY)).accessible_name("Link");
        let length = words::count(address.len(), "character");
        let note = match address.len() > SURE_TO_FIT {
            true => format!("{length}, which is too long for some chat programs. A mail will take it."),
            false => format!("{length}. Everything is in the link itself, and no server keeps it."),
        };
        ui.label(RichText::new(note).weak());
        shared.cautions.iter().for_each(|caution| remark(ui, caution));
        Some(address)
    }
}

fn ask_for_site(ui: &mut Ui, site: &mut String) {
    caption(ui, "Site");
    let field = TextEdit::singleline(site).hint_text("https://example.org/chicane/");
    ui.add(field.desired_width(f32::INFINITY)).accessible_name("Address of the site");
    if site.trim().is_empty() {
        let note = "Type the address of a site that runs Chicane, and it is remembered. Without one, your friends \
                    need Chicane on their computer to open the link.";
        ui.label(RichText::new(note).weak());
    }
}

fn remark(ui: &mut Ui, diagnostic: &Diagnostic) {
    let palette = Palette::of(ui);
    ui.add_space(6.0);
    ui.horizontal_top(|ui| {
        match diagnostic.is_error() {
            true => Icon::ERROR.show(ui, palette.error),
            false => Icon::WARNING.show(ui, palette.warning),
        }
        ui.add(Label::new(with_code(ui, &(place_of(diagnostic, None) + &in_words(diagnostic)))).wrap());
    });
}

#[derive(Default)]
pub struct OpenLinkDialog {
    pasted: String,
}

impl OpenLinkDialog {
    /// Gives whether the dialog stays open.
    pub fn show(&mut self, ctx: &Context, workshop: &mut Workshop) -> bool {
        let (stays, escaped) = dialog(ctx, "Open a link", WIDTH, |ui| {
            ui.label("Paste the link that you were sent. Your own work stays as it is.");
            let is_entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
            let field = ui.add(TextEdit::singleline(&mut self.pasted).desired_width(f32::INFINITY));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            field.accessible_name("Link");
            dialog_buttons(ui, |ui| {
                let has_text = !self.pasted.trim().is_empty();
                let open = ui.add_enabled_ui(has_text, |ui| primary_button(ui, "Open")).inner;
                if open.clicked() || is_entered && has_text {
                    workshop.send(Command::OpenLink(std::mem::take(&mut self.pasted)));
                    return false;
                }
                !ui.button("Cancel").clicked()
            })
        });
        stays && !escaped
    }
}
