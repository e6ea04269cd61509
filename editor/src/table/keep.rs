//! "Keep this as a test": adds the game so far to the open rules, as an example.

use chicane::diagnostic::{Diagnostic, Location};
use chicane::files::FileKind;
use chicane::track::Track;
use egui::{Context, Key, TextEdit};

use super::PlayView;
use super::race::Race;
use crate::command::Command;
use crate::look::dialog::{dialog, dialog_buttons};
use crate::look::widgets::primary_button;
use crate::paths;
use crate::platform::Files;
use crate::workshop::Workshop;

pub fn usual_title(race: &Race) -> String {
    let place = race.board.as_ref().map(|board| format!(" at {}", board.track.name())).unwrap_or_default();
    let game = race.seed().map_or("A game".to_owned(), |seed| format!("Seed {seed}"));
    format!("{game}{place}, to round {}", race.view.table.round)
}

/// What an example must call the game's track, unless it is the rules' own. Fails if no example can be written.
pub fn track_name(race: &Race, workshop: &Workshop) -> Result<Option<String>, Diagnostic> {
    let rules = workshop.game.sound().ok().filter(|_| race.sources.has_same_rules(workshop));
    let rules = rules.ok_or_else(|| {
        Diagnostic::error("this game was not played by the rules as they are open now")
            .hint("race with those rules, and keep that game")
    })?;
    let Some(played) = race.whole_match()?.game().track().map(|track| track.source()) else {
        return Ok(None);
    };
    let is_it = |track: &Track| track.source().text() == played.text();
    if rules.default_track(&Files).ok().flatten().is_some_and(|own| is_it(&own)) {
        return Ok(None);
    }
    if let Some(built_in) = workshop.catalogue.tracks.iter().find(|entry| is_it(&entry.track)) {
        return Ok(Some(built_in.name.to_owned()));
    }
    let document = &workshop.track.document;
    let is_open = workshop.track.board().is_some_and(|board| is_it(&board.track));
    let path = if is_open { document.path().filter(|_| !document.is_unsaved()) } else { None };
    let path = path.or_else(|| played.path().filter(|_| !is_open)).ok_or_else(|| {
        Diagnostic::error("a test needs this game's track in a file").hint("save the track, and try again")
    })?;
    Ok(Some(paths::as_named_by(workshop.game.document.path(), path)))
}

fn keep(race: &mut Race, title: &str, workshop: &mut Workshop) -> Result<(), Diagnostic> {
    let example = race.whole_match()?.game().as_example(title, track_name(race, workshop)?.as_deref());
    let document = workshop.document_mut(FileKind::Rules);
    let before = format!("{}\n\n", document.text().trim_end());
    document.change("Keep a test", &format!("{before}{example}"));
    let heading = Location::new(&document.source(), before.len()..before.len() + "example".len());
    workshop.refresh();
    race.sources.accept_rules(workshop);
    workshop.send(Command::ShowLocation(heading));
    workshop.send(Command::Say("The test is at the end of the rules. Save them to keep it.".to_owned()));
    Ok(())
}

impl PlayView {
    pub(super) fn ask_for_test_title(&mut self, ctx: &Context, workshop: &mut Workshop) {
        let (Some(title), Some(race)) = (&mut self.test_title, &mut self.race) else { return };
        race.feed.pause();
        let ((is_kept, is_cancelled), escaped) = dialog(ctx, "Keep this as a test", 420.0, |ui| {
            ui.label("The game so far becomes an example in the rules. It fails if a change to them makes these moves end differently.");
            let field = TextEdit::singleline(title).margin(egui::vec2(6.0, 4.0)).desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Title of the test");
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            dialog_buttons(ui, |ui| {
                (primary_button(ui, "Keep it").clicked() || is_entered, ui.button("Cancel").clicked())
            })
        });
        if is_kept && let Err(failure) = keep(race, title.trim(), workshop) {
            workshop.complain(failure);
        }
        if is_kept || is_cancelled || escaped {
            self.test_title = None;
        }
    }
}
