//! A file that is being edited: its text, what is on disk, and every step back.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chicane::diagnostic::Source;
use chicane::files::FileKind;

use crate::paths;

/// The text of a game or a track, with unlimited undo. It touches no file itself.
#[derive(Clone, Debug)]
pub struct Document {
    kind: FileKind,
    /// What it is called until it has a path.
    name: String,
    path: Option<PathBuf>,
    /// Always with bare line feeds if `windows_line_ends` is set.
    text: String,
    windows_line_ends: bool,
    /// The text that would not be lost if the window closed now.
    kept: Option<String>,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// Whether the last step may still grow, as while typing.
    step_is_open: bool,
    revision: u64,
}

/// One replaced stretch, so that a long history of a large file stays small.
#[derive(Clone, Debug)]
struct Step {
    label: String,
    at: usize,
    before: String,
    after: String,
}

impl Document {
    /// A document that holds `source` and nothing unsaved. One with no path, such as a built-in, is a copy.
    pub fn new(kind: FileKind, source: &Source) -> Self {
        let (text, windows_line_ends) = with_bare_line_feeds(source.text());
        Self {
            kind,
            name: source.name().to_owned(),
            path: source.path().map(Path::to_owned),
            kept: Some(text.clone()),
            text,
            windows_line_ends,
            done: Vec::new(),
            undone: Vec::new(),
            step_is_open: false,
            revision: next_revision(),
        }
    }

    pub fn kind(&self) -> FileKind {
        self.kind
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The name of its file, without the folder.
    pub fn file_name(&self) -> String {
        self.path().map_or_else(|| self.name.clone(), paths::file_name)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as it is saved, with the line ends that it came with.
    pub fn file_text(&self) -> String {
        if self.windows_line_ends { self.text.replace('\n', "\r\n") } else { self.text.clone() }
    }

    /// The text under its name, ready to be checked.
    pub fn source(&self) -> Arc<Source> {
        match self.path() {
            Some(path) => Source::at_path(path, self.text.clone()),
            None => Source::new(&self.name, self.text.clone()),
        }
    }

    /// Whether `source` is this file, as it stands or as it once stood.
    pub fn is_file_of(&self, source: &Source) -> bool {
        source.path() == self.path() && (self.path.is_some() || source.name() == self.name)
    }

    /// Differs after every change, and between documents.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether closing it would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.kept.as_ref() != Some(&self.text)
    }

    /// Whether it is a built-in or a blank that nobody has worked on.
    pub fn is_untouched_copy(&self) -> bool {
        self.path.is_none() && !self.is_unsaved()
    }

    /// Replaces the text, as one step that menus call `label`.
    pub fn change(&mut self, label: &str, text: &str) {
        self.finish_step();
        self.continue_step(label, text);
        self.finish_step();
    }

    /// Replaces the text as part of a slide or a run of typing, all of which is undone at once.
    pub fn continue_step(&mut self, label: &str, text: &str) {
        if text == self.text {
            return;
        }
        if self.step_is_open && self.undo_label() == Some(label) {
            self.undo();
            self.undone.pop();
        }
        self.step_is_open = text != self.text;
        if self.step_is_open {
            self.done.push(Step::between(label, &self.text, text));
            self.undone.clear();
            text.clone_into(&mut self.text);
        }
        self.revision = next_revision();
    }

    /// Whether a slide or a run of typing is under way.
    pub fn is_mid_step(&self) -> bool {
        self.step_is_open
    }

    /// Ends the slide or the run of typing.
    pub fn finish_step(&mut self) {
        self.step_is_open = false;
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }

    /// Takes back the last step, and gives the byte at which the restored text ends.
    pub fn undo(&mut self) -> Option<usize> {
        let step = self.done.pop()?;
        let end = self.splice(step.at, &step.after, &step.before);
        self.undone.push(step);
        Some(end)
    }

    /// Does again the step that was last taken back, and gives the byte at which its text ends.
    pub fn redo(&mut self) -> Option<usize> {
        let step = self.undone.pop()?;
        let end = self.splice(step.at, &step.before, &step.after);
        self.done.push(step);
        Some(end)
    }

    fn splice(&mut self, at: usize, old: &str, new: &str) -> usize {
        self.text.replace_range(at..at + old.len(), new);
        self.step_is_open = false;
        self.revision = next_revision();
        at + new.len()
    }

    /// Notes that the text now stands in the file at `path`.
    pub fn saved_at(&mut self, path: &Path) {
        self.path = Some(path.to_owned());
        self.kept = Some(self.text.clone());
        self.step_is_open = false;
        self.revision = next_revision();
    }

    /// Notes that its file now holds the text. A drag or a run of typing goes on undisturbed.
    pub fn mark_kept(&mut self) {
        self.kept = Some(self.text.clone());
    }

    /// Notes that no file holds the text.
    pub fn mark_unsaved(&mut self) {
        self.kept = None;
    }

    /// Whether `file_text` is something other than what was last opened or saved.
    pub fn differs_from_kept(&self, file_text: &str) -> bool {
        self.kept.as_ref() != Some(&with_bare_line_feeds(file_text).0)
    }

    /// Takes the text that another program has written to the file. Undo brings back what was here.
    pub fn reload(&mut self, file_text: &str) {
        let (text, windows_line_ends) = with_bare_line_feeds(file_text);
        self.windows_line_ends = windows_line_ends;
        self.change("Reload", &text);
        self.kept = Some(text);
    }

    /// Keeps the text in spite of what another program has written. Undo shows the other version.
    pub fn keep_over(&mut self, file_text: &str) {
        let ours = self.text.clone();
        self.reload(file_text);
        self.change("Keep my version", &ours);
    }
}

impl Step {
    fn between(label: &str, old: &str, new: &str) -> Self {
        let same = |pair: &(char, char)| pair.0 == pair.1;
        let at: usize = old.chars().zip(new.chars()).take_while(same).map(|pair| pair.0.len_utf8()).sum();
        let (old, new) = (&old[at..], &new[at..]);
        let from_the_end = old.chars().rev().zip(new.chars().rev());
        let tail: usize = from_the_end.take_while(same).map(|pair| pair.0.len_utf8()).sum();
        let middle = |text: &str| text[..text.len() - tail].to_owned();
        Self { label: label.to_owned(), at, before: middle(old), after: middle(new) }
    }
}

/// A file with both kinds of line end is left alone, so that it saves as it came.
fn with_bare_line_feeds(text: &str) -> (String, bool) {
    let pairs = text.matches("\r\n").count();
    let all_windows = pairs > 0 && pairs == text.matches('\n').count();
    (if all_windows { text.replace("\r\n", "\n") } else { text.to_owned() }, all_windows)
}

/// A number that no other state of any work has.
pub(crate) fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
