//! The dialog that turns the outline of a real circuit into a track.

use std::path::PathBuf;
use std::sync::Arc;

use chicane::diagnostic::{Diagnostic, Source};
use chicane::files::FileKind;
use chicane::import::{self, FitSettings, Outline};
use chicane::limits;
use chicane::picture::bounds_of;
use chicane::tasks::{FitTrack, ReadOutlines};
use chicane::track::{MarkDeclaration, MarkRole, Track, TrackFile};
use egui::{Align2, ComboBox, Context, Id, TextEdit, Ui, vec2};
use kurbo::{Point, Rect};

use super::{PreviewDialog, SETTINGS_WIDTH};
use crate::board::{Board, BoardView, size_in_words};
use crate::command::{Command, View};
use crate::document::Document;
use crate::look::fields::{field, stepper};
use crate::look::messages::{foremost, in_words};
use crate::look::widgets::{caption, primary_button};
use crate::look::{Palette, theme};
use crate::paths::{file_name, file_stem};
use crate::platform::{Chore, Job, files};
use crate::workshop::Workshop;

pub const OUTLINE_ENDINGS: [&str; 15] = [
    "geojson", "json", "osm", "gpx", "tcx", "kml", "kmz", "svg", "svgz", "nmea", "vbo", "csv", "tsv", "txt",
    "gz",
];

type Fallible<T> = Result<T, Diagnostic>;

pub struct ImportDialog {
    opening: Option<Chore<Fallible<ReadOutlines>>>,
    reading: Option<Job<ReadOutlines>>,
    /// What could not be read.
    warnings: Vec<Diagnostic>,
    outlines: Vec<Outline>,
    chosen: usize,
    name: String,
    settings: FitSettings,
    /// The outline and the settings of the preview, or of the fit that is under way.
    fitted: Option<(usize, FitSettings)>,
    fitting: Option<Job<FitTrack>>,
    preview: Option<Fallible<Arc<Board>>>,
    view: BoardView,
}

/// The game's marks if it says what they stand for, or else those of a built-in motor game.
fn marks_to_place(workshop: &Workshop) -> Vec<MarkDeclaration> {
    let own = workshop.brushes();
    if own.iter().any(|mark| mark.role.is_some()) { own } else { &workshop.catalogue.marks }.to_vec()
}

impl ImportDialog {
    pub fn new(ctx: &Context, path: PathBuf, workshop: &Workshop) -> Self {
        let open = move || {
            let bytes = files::read_bytes(&path, limits::IMPORT_BYTES)?;
            Ok(ReadOutlines { file_name: file_name(&path), bytes })
        };
        Self {
            opening: Some(Chore::start(ctx, open)),
            reading: None,
            warnings: Vec::new(),
            outlines: Vec::new(),
            chosen: 0,
            name: String::new(),
            settings: FitSettings {
                keep_coordinates: false,
                marks: marks_to_place(workshop),
                ..FitSettings::default()
            },
            fitted: None,
            fitting: None,
            preview: None,
            view: BoardView::default(),
        }
    }

    /// Gives whether the dialog stays open.
    pub fn show(&mut self, ctx: &Context, workshop: &mut Workshop) -> bool {
        if let Err(failure) = self.follow_jobs(ctx) {
            workshop.complain(failure);
            return false;
        }
        let stays = self.lay_out(ctx, workshop);
        if self.fitting.is_none() && self.is_stale() {
            ctx.request_repaint();
        }
        stays
    }

    fn is_stale(&self) -> bool {
        let is_fitted =
            |(chosen, settings): &(usize, FitSettings)| *chosen == self.chosen && *settings == self.settings;
        !self.outlines.is_empty() && !self.fitted.as_ref().is_some_and(is_fitted)
    }

    fn follow_jobs(&mut self, ctx: &Context) -> Fallible<()> {
        if let Some(task) = Chore::finish(&mut self.opening) {
            self.reading = Some(Job::start(ctx, task??));
        }
        if let Some(reading) = Job::finish(&mut self.reading) {
            let reading = reading??;
            self.outlines = reading.outlines;
            self.warnings = reading.warnings;
            let obvious = import::choose(&self.outlines, None).ok();
            self.choose(self.outlines.iter().position(|outline| Some(outline) == obvious).unwrap_or(0));
        }
        if let Some(text) = Job::finish(&mut self.fitting) {
            self.preview = Some(text?.and_then(|text| {
                let track = Track::parse(&Source::new("import.toml", text)).map_err(foremost)?;
                Ok(Board::new(Arc::new(track), &self.settings.marks))
            }));
        }
        if self.fitting.is_none() && self.is_stale() {
            let (points, settings) = (self.outlines[self.chosen].points.clone(), self.settings.clone());
            self.fitted = Some((self.chosen, settings.clone()));
            self.fitting = Some(Job::start(ctx, FitTrack { points, settings }));
        }
        Ok(())
    }

    fn choose(&mut self, index: usize) {
        let Some(outline) = self.outlines.get(index) else { return };
        self.chosen = index;
        self.name.clone_from(&outline.name);
        self.settings.closed = outline.closed;
        self.settings.start = None;
        self.settings.squares = None;
        self.view.fit();
    }

    fn board(&self) -> Option<&Arc<Board>> {
        self.preview.as_ref()?.as_ref().ok()
    }
}

impl PreviewDialog for ImportDialog {
    const TITLE: &str = "Import a circuit";

    fn preview(&mut self, ui: &mut Ui) {
        let board = self.board().cloned();
        let canvas = self.view.show(ui, board.as_ref());
        let (palette, centre) = (Palette::of(ui), canvas.response.rect.center());
        match (&self.preview, board.zip(canvas.clicked())) {
            (None, _) => drop(canvas.painter.text(
                centre,
                Align2::CENTER_CENTER,
                "Reading…",
                theme::bold(15.0),
                palette.faint,
            )),
            (Some(Err(failure)), _) => {
                let words = canvas.painter.layout(in_words(failure), theme::bold(14.0), palette.error, 360.0);
                canvas.painter.galley(centre - words.size() / 2.0, words, palette.error);
            }
            (_, Some((board, square))) if self.settings.closed => {
                let place = board.centre(square);
                self.settings.start =
                    Some(share_nearest(&self.outlines[self.chosen].points, board.layout.bounds(), place));
            }
            _ => {}
        }
    }

    fn settings(&mut self, ui: &mut Ui) {
        if self.outlines.is_empty() {
            ui.disable();
        }
        if self.outlines.len() > 1 {
            caption(ui, &format!("{} lines in this file", self.outlines.len()));
            let mut chosen = self.chosen;
            let list = ComboBox::from_id_salt("circuit").width(SETTINGS_WIDTH).truncate();
            list.show_index(ui, &mut chosen, self.outlines.len(), |index| self.outlines[index].description())
                .accessible_name("Circuit");
            if chosen != self.chosen {
                self.choose(chosen);
            }
        }
        for warning in &self.warnings {
            ui.colored_label(Palette::of(ui).warning, in_words(warning));
        }
        caption(ui, "Track");
        let name = TextEdit::singleline(&mut self.name).id(Id::unique("import name")).margin(vec2(6.0, 4.0));
        ui.add(name.desired_width(f32::INFINITY)).accessible_name("Name");
        let fitted = self.board().map_or(100, |board| board.track.length() as usize);
        let settings = &mut self.settings;
        let (squares, most) = (settings.squares.unwrap_or(fitted) as i64, limits::IMPORT_SQUARES as i64);
        let squares = field(ui, "Squares", |ui| stepper(ui, "Squares a lap", squares, 10..=most));
        settings.squares = squares.map(|squares| squares as usize).or(settings.squares);
        let lanes = field(ui, "Lanes", |ui| {
            stepper(ui, "Lanes of the import", settings.lanes as i64, 1..=limits::LANES as i64)
        });
        settings.lanes = lanes.map_or(settings.lanes, |lanes| lanes as usize);
        ui.checkbox(&mut settings.closed, "It is a lap");
        ui.checkbox(&mut settings.reverse, "Race the other way round");
        if settings.closed {
            caption(ui, "Finish line");
            ui.weak("Click the road to put it there.");
            if settings.start.is_some() && ui.button("Choose for me").clicked() {
                settings.start = None;
            }
        }
        caption(ui, "Marks");
        let wanted = &mut settings.furnish;
        let roles = [
            (MarkRole::Curve, &mut wanted.curves),
            (MarkRole::Limit, &mut wanted.limits),
            (MarkRole::Line, &mut wanted.line),
            (MarkRole::PitLane, &mut wanted.pit_lane),
        ];
        for (role, is_wanted) in roles {
            if let Some(mark) = settings.marks.iter().find(|mark| mark.role == Some(role)) {
                ui.checkbox(is_wanted, &mark.label);
            }
        }
    }

    fn buttons(&self, ui: &mut Ui, workshop: &mut Workshop) -> bool {
        let ready = self.board().filter(|_| self.fitting.is_none() && !self.is_stale());
        let accepted = ui.add_enabled_ui(ready.is_some(), |ui| primary_button(ui, "Import")).inner.clicked();
        let cancelled = ui.button("Cancel").clicked();
        ui.weak(ready.map_or(String::new(), |board| size_in_words(&board.track)));
        if let Some(board) = ready.filter(|_| accepted) {
            let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(board.track.name());
            let file = TrackFile { name: name.to_owned(), ..board.track.file().clone() };
            let source = Source::new(format!("{}.toml", file_stem(name)), file.to_toml());
            let mut document = Document::new(FileKind::Track, &source);
            document.mark_unsaved();
            workshop.send(Command::Adopt(Box::new(document), Some(View::Draw)));
        }
        !accepted && !cancelled
    }
}

/// The share of the outline's lap at which it passes `place`, a point of a track that fills `bounds`.
fn share_nearest(outline: &[Point], bounds: Rect, place: Point) -> f64 {
    let own = bounds_of(outline.iter().copied());
    let wanted =
        own.center() + (place - bounds.center()) * (own.size().max_side() / bounds.size().max_side());
    let (mut covered, mut best) = (0.0, (f64::INFINITY, 0.0));
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let nearest = kurbo::ParamCurveNearest::nearest(&kurbo::Line::new(*from, *to), wanted, 0.0);
        if nearest.distance_sq < best.0 {
            best = (nearest.distance_sq, covered + nearest.t * from.distance(*to));
        }
        covered += from.distance(*to);
    }
    (best.1 / covered).clamp(0.0, 1.0)
}
