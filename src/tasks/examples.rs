//! Running a game's examples.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Environment, Task};
use crate::check::Rules;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::{FileKind, Shelf};
use crate::record::examples::{ExampleResult, run_examples};

#[derive(Serialize, Deserialize)]
pub struct RunExamples {
    #[serde(with = "crate::wire")]
    rules: Rules,
    tracks: Vec<NamedTrack>,
}

/// What a shelf had for a name in one of the rules' files.
#[derive(Serialize, Deserialize)]
struct NamedTrack {
    name: String,
    #[serde(with = "crate::wire")]
    named_in: Arc<Source>,
    found: Result<Found, Diagnostic>,
}

#[derive(Serialize, Deserialize)]
struct Found(#[serde(with = "crate::wire")] Arc<Source>);

impl RunExamples {
    /// Takes along from `shelf` each track that the examples are played on.
    pub fn new(rules: &Rules, shelf: &dyn Shelf) -> Self {
        let mut names = BTreeSet::new();
        for Rules { model, .. } in rules.under_each_choice() {
            let named = model.examples.iter().filter_map(|it| it.track.as_ref().or(model.track.as_ref()));
            names.extend(named.map(|name| (name.span.file as usize, name.text.clone())));
        }
        let tracks = names.into_iter().map(|(file, name)| {
            let named_in = Arc::clone(&rules.files()[file]);
            let found = shelf.find(FileKind::Track, &name, Some(&named_in)).map(Found);
            NamedTrack { name, named_in, found }
        });
        Self { rules: rules.clone(), tracks: tracks.collect() }
    }
}

impl Shelf for RunExamples {
    fn find(&self, _: FileKind, name: &str, from: Option<&Source>) -> Result<Arc<Source>, Diagnostic> {
        let track = self.tracks.iter().find(|track| track.name == name && from == Some(&*track.named_in));
        let found = &track.expect("every track that an example names has been taken along").found;
        found.as_ref().map(|Found(source)| Arc::clone(source)).map_err(Diagnostic::clone)
    }
}

impl Task for RunExamples {
    type Progress = ();
    type Output = Vec<ExampleResult>;

    fn run(self, _: &Environment<'_, ()>) -> Vec<ExampleResult> {
        run_examples(&self.rules, &self)
    }
}
