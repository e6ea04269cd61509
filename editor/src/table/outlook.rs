//! What may come of the option that is pointed at, on a card at the edge of the board.
//!
//! A tooltip would cover the question or the squares that it speaks of, and a finger would cover the tooltip.

use std::slice::from_ref;

use chicane::diagnostic::words::count;
use chicane::odds::Topic;
use chicane::{Consequence, Landing, Odds, Precision, Preview, Reach};
use egui::text::LayoutJob;
use egui::{Align2, Area, Color32, FontId, Id, Label, Rect, RichText, TextFormat, TextWrapMode, Ui, vec2};

use super::landings;
use super::question::OpenQuestion;
use crate::look::Palette;
use crate::look::props::INK;
use crate::look::theme::bold;
use crate::look::widgets::{card_frame, is_narrow};

const MOST_DISTANCES: usize = 8;
const MOST_DISTANCES_IF_NARROW: usize = 4;
const MOST_CHANCES: usize = 5;
/// Rules take a line each.
const MOST_RULES: usize = 5;
const MOST_RULES_IF_NARROW: usize = 2;
const AS_GOOD_AS_CERTAIN: f64 = 0.98;
const WIDEST: f32 = 640.0;

/// It lies at the foot of `room`, unless it would hide one of `keep_clear` there and fewer at the head.
pub fn show(ui: &Ui, room: Rect, question: &OpenQuestion, keep_clear: &[egui::Pos2]) {
    let Some(option) = question.pointed_at else { return };
    let (most, most_rules) = match is_narrow(ui.ctx()) {
        true => (MOST_DISTANCES_IF_NARROW, MOST_RULES_IF_NARROW),
        false => (MOST_DISTANCES, MOST_RULES),
    };
    let (distances, are_all) = question.preview().map(|preview| distances(preview, most)).unwrap_or_default();
    let chances = question.odds().map(|odds| worth_telling(odds, most_rules)).unwrap_or_default();
    if distances.is_empty() && chances.is_empty() {
        return;
    }
    let (id, room) = (Id::unique("outlook"), room.shrink(8.0));
    let size = ui.memory(|memory| memory.area_rect(id)).map_or(vec2(WIDEST, 80.0), |rect| rect.size());
    let hidden = |corner: &Align2| {
        let card = corner.align_size_within_rect(size, room).expand(14.0);
        keep_clear.iter().filter(|point| card.contains(**point)).count()
    };
    let corner = [Align2::LEFT_BOTTOM, Align2::RIGHT_TOP].into_iter().min_by_key(hidden);
    let corner = corner.unwrap_or(Align2::LEFT_BOTTOM);
    let area = Area::new(id).pivot(corner).fixed_pos(corner.pos_in_rect(&room));
    area.interactable(false).fade_in(false).constrain_to(room).show(ui.ctx(), |ui| {
        card_frame(ui).inner_margin(vec2(10.0, 7.0)).show(ui, |ui| {
            ui.set_max_width((room.width() - 22.0).min(WIDEST));
            ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(&question.labels[option]).font(bold(13.0)));
                for (text, colour) in &distances {
                    let text =
                        RichText::new(format!(" {text} ")).size(12.0).color(INK).background_color(*colour);
                    ui.add(Label::new(text).wrap_mode(TextWrapMode::Extend));
                }
                if !are_all && !distances.is_empty() {
                    ui.weak("and others");
                }
            });
            show_chances(ui, &chances);
            let caveats = caveats(question.preview(), question.odds().filter(|_| !chances.is_empty()));
            if !caveats.is_empty() && !is_narrow(ui.ctx()) {
                ui.label(RichText::new(caveats.join(" ")).small().weak());
            }
        });
    });
}

/// Such as "4 to 6 squares: 17% each, tyre wear 1", in the colour of those squares. Neighbours that read alike share one.
///
/// If that makes many, so do those that cost the same things. Of too many, those that may be free, then the likeliest and then
/// the furthest are kept. Also says whether all are.
fn distances(preview: &Preview, most: usize) -> (Vec<(String, Color32)>, bool) {
    let note = |run: &[Landing]| (landings::chances(preview, run), landings::cost(run));
    let read_alike = |near: &Landing, far: &Landing| note(from_ref(near)) == note(from_ref(far));
    let runs_of = |are_alike: &dyn Fn(&Landing, &Landing) -> bool| -> Vec<&[Landing]> {
        preview.by_steps.chunk_by(|near, far| near.steps + 1 == far.steps && are_alike(near, far)).collect()
    };
    let mut runs = runs_of(&read_alike);
    if runs.len() > most {
        runs = runs_of(&landings::cost_the_same_things);
    }
    let are_all = runs.len() <= most;
    let worth = |run: &[Landing]| {
        f64::from(landings::may_be_free(&run[0])) + (100.0 * run[0].probability).round() / 100.0
    };
    runs.reverse();
    runs.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
    runs.truncate(most);
    runs.sort_by_key(|run| run[0].steps);
    let worded = runs.into_iter().map(|run| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let from = if run.len() > 1 { format!("{} to ", first.steps) } else { String::new() };
        let (chance, cost) = note(run);
        let notes: Vec<String> =
            chance.into_iter().chain(Some(cost).filter(|cost| !cost.is_empty())).collect();
        let colon = if notes.is_empty() { "" } else { ": " };
        (format!("{from}{}{colon}{}", count(last.steps, "square"), notes.join(", ")), landings::colour(first))
    });
    (worded.collect(), are_all)
}

/// The weightiest first. A number that is sure to change mostly is the choice itself, while a rule that is sure to fire is its price.
fn worth_telling(odds: &Odds, most_rules: usize) -> Vec<&Consequence> {
    let is_sure = |chance: &Consequence| chance.probability > AS_GOOD_AS_CERTAIN;
    let mut chances: Vec<&Consequence> =
        odds.chances.iter().filter(|chance| chance.topic != Topic::Setting || !is_sure(chance)).collect();
    chances.sort_by_key(|chance| (chance.topic, is_sure(chance) != (chance.topic == Topic::Rule)));
    let about =
        |is_wanted: fn(Topic) -> bool| chances.iter().copied().filter(move |chance| is_wanted(chance.topic));
    let figures = about(|topic| topic < Topic::Rule).take(MOST_CHANCES);
    figures.chain(about(|topic| topic == Topic::Rule).take(most_rules)).collect()
}

fn show_chances(ui: &mut Ui, chances: &[&Consequence]) {
    let palette = Palette::of(ui);
    let worded = |chance: &Consequence| {
        let whole = chance.to_string();
        let (percent, words) = whole.split_at(whole.len() - chance.text.len());
        let (strong, plain) = match chance.topic {
            Topic::Result => (palette.warning, palette.warning),
            Topic::Number | Topic::Setting | Topic::Rule | Topic::NextQuestion => {
                (palette.accent_text, palette.text)
            }
        };
        let mut job = LayoutJob::single_section(percent.to_owned(), TextFormat::simple(bold(12.5), strong));
        let amount = chance.amount.as_ref().map(|amount| format!(" ({amount})")).unwrap_or_default();
        job.append(&format!("{words}{amount}"), 0.0, TextFormat::simple(FontId::proportional(12.5), plain));
        job
    };
    let (figures, rules) = chances.split_at(chances.partition_point(|chance| chance.topic < Topic::Rule));
    if !figures.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            figures.iter().for_each(|chance| _ = ui.add(Label::new(worded(chance)).extend()));
        });
    }
    rules.iter().for_each(|chance| _ = ui.add(Label::new(worded(chance)).truncate()));
}

fn caveats(preview: Option<&Preview>, odds: Option<&Odds>) -> Vec<&'static str> {
    let is_estimate = preview.is_some_and(|preview| preview.is_estimate)
        || odds.is_some_and(|odds| odds.precision != Precision::Exact);
    let overlap = |preview: &Preview| {
        preview.by_steps.iter().any(|landing| landings::chance(preview, landing).is_some())
            && preview.by_steps.iter().map(|landing| landing.probability).sum::<f64>() > 1.02
    };
    let caveats = [
        (preview.is_some_and(overlap), "You have more to choose: a distance's chance is for aiming at it."),
        (odds.is_some_and(|odds| odds.assumes_best_play), "If you go on as well as you can."),
        (odds.is_some_and(|odds| odds.reach == Reach::OthersChoose), "The others have yet to choose."),
        (odds.is_some_and(|odds| odds.reach == Reach::PartOfTurn), "Your turn may go on beyond this."),
        (is_estimate, "These are estimates."),
    ];
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, caveat)| caveat).collect()
}
