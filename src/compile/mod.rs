//! Checked rules to bytecode: binds the track, the options and the seats, and inlines hooks and `define`s.

mod actions;
mod assembler;
pub(crate) mod board;
mod choices;
mod conditions;
mod constants;
mod examples;
mod fusing;
mod layout;
mod lists;
mod marks;
mod members;
pub(crate) mod op;
mod outline;
mod pieces;
mod piles;
pub(crate) mod program;
mod routes;
pub(crate) mod secrets;
mod setup;
mod statements;
mod tabulating;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use program::Program;
pub use setup::{Driver, Seat, Setup};

use self::assembler::Assembler;
use self::board::Board;
use self::op::{Label, Slot};
use self::program::{Layout, Tables};
use crate::check::Rules;
use crate::check::model::{Example, Model};
use crate::check::types::{DefineId, LocalId};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::syntax::tree::Span;
use crate::track::Track;

static PROGRAMS_MADE: AtomicU64 = AtomicU64::new(0);

impl Program {
    /// Binds rules to a track and a set-up.
    pub fn new(rules: &Rules, track: Option<Arc<Track>>, setup: &Setup) -> Result<Self, Diagnostics> {
        Self::with_example(&rules.switched(&setup.settings)?, track, setup, None)
    }

    pub(crate) fn with_example(
        rules: &Rules,
        track: Option<Arc<Track>>,
        setup: &Setup,
        example: Option<&Example>,
    ) -> Result<Self, Diagnostics> {
        let model = &*rules.model;
        let (options, in_force) = setup.resolve(rules, track.as_deref())?;
        if let (Some(span), None) = (model.needs_track, &track) {
            let hint =
                "name one after the rules on the command line, or add a line like `track \"test-oval\"`";
            return Err(model.error(span, "this needs a track, but the game has none").hint(hint).into());
        }
        let mut warnings = track.as_ref().map(|track| track.check_marks(&model.marks)).unwrap_or_default();
        if warnings.iter().any(Diagnostic::is_error) {
            return Err(Diagnostics(warnings));
        }

        let mut compiler = Compiler::new(model, track.as_deref(), setup, &options, &in_force);
        compiler.lay_out();
        compiler.stop_if_wrong()?;
        compiler.whole_game(example);
        compiler.stop_if_wrong()?;

        let Compiler { mut out, layout, tables, warnings: doubts, .. } = compiler;
        warnings.extend(doubts.into_values());
        let (code, origins, labels) = out.finish();
        Ok(Self {
            identity: PROGRAMS_MADE.fetch_add(1, Ordering::Relaxed),
            board: track.as_ref().map(|track| Board::new(track, model)).unwrap_or_default(),
            fused_code: fusing::fuse(&code, &out.constants()),
            rules: rules.clone(),
            setup: setup.clone(),
            data: out.data,
            heap: out.heap,
            slots: out.slots,
            track,
            options,
            in_force,
            warnings,
            code,
            origins,
            labels,
            layout,
            tables,
        })
    }
}

struct Compiler<'a> {
    model: &'a Model,
    track: Option<&'a Track>,
    setup: &'a Setup,
    options: &'a [i32],
    in_force: &'a [bool],

    out: Assembler,
    layout: Layout,
    tables: Tables,
    error: Option<Diagnostic>,
    /// At most one for each place, however often that is compiled.
    warnings: BTreeMap<Span, Diagnostic>,
    /// Formulas compiled so far. Inlining can make this grow much faster than the file.
    visited: usize,

    /// The slot that each name stands for just now.
    locals: Vec<Slot>,
    /// The names of the action being compiled that are known just now.
    in_scope: Vec<LocalId>,
    /// The value of each `define` that is known before play, and the slot of each other one that never changes.
    define_constants: Vec<Option<i32>>,
    fixed_defines: Vec<Option<FixedDefine>>,
    /// Each `define` that has been tried as a column, and how much more of such trying is allowed.
    tabulated: BTreeMap<DefineId, Option<tabulating::Tabulated>>,
    formulas_left: usize,
    columns: BTreeMap<members::DataColumn, u32>,
    text_numbers: BTreeMap<String, i32>,
    /// The values of the names in a formula that is worked out before play.
    known_names: BTreeMap<LocalId, i32>,
    secrets: secrets::SecretScope,
    calls: actions::Calls,
    exits: Exits,
    /// The route whose step is being compiled, and so has all its slots of `step` filled in.
    stepping: Option<usize>,
    /// How many instructions that take heap have been emitted.
    allocations: usize,
}

/// A `define` that is worked out once, before play.
#[derive(Clone, Copy)]
struct FixedDefine {
    value: Slot,
    is_ready: Slot,
    /// Code that stops the game for the reason that it is not ready.
    fault: Label,
}

/// Where each way out of the code being compiled leads.
#[derive(Clone, Copy, Default)]
struct Exits {
    on_break: Label,
    on_return: Label,
    /// Where `return` notes how far the action got, if an `after` rule needs to know.
    reached: Option<Slot>,
    on_stop: Label,
    /// The slots of the route whose step is being compiled.
    step: Slot,
    on_end: Label,
    on_next_race: Label,
}

impl<'a> Compiler<'a> {
    fn new(
        model: &'a Model,
        track: Option<&'a Track>,
        setup: &'a Setup,
        options: &'a [i32],
        in_force: &'a [bool],
    ) -> Self {
        Self {
            model,
            track,
            setup,
            options,
            in_force,
            out: Assembler::default(),
            layout: Layout::default(),
            tables: Tables::default(),
            error: None,
            warnings: BTreeMap::new(),
            visited: 0,
            locals: vec![Slot::default(); model.locals.len()],
            in_scope: Vec::new(),
            define_constants: Vec::new(),
            fixed_defines: vec![None; model.defines.len()],
            tabulated: BTreeMap::new(),
            formulas_left: tabulating::FORMULAS,
            columns: BTreeMap::new(),
            text_numbers: BTreeMap::new(),
            known_names: BTreeMap::new(),
            secrets: secrets::SecretScope::default(),
            calls: actions::Calls::default(),
            exits: Exits::default(),
            stepping: None,
            allocations: 0,
        }
    }

    fn fail(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.error.get_or_insert_with(|| self.model.error(span, message).hint(hint));
    }

    /// Counts one more formula, and says whether compiling should go on.
    fn has_room(&mut self, span: Span) -> bool {
        self.visited += 1;
        if self.visited > limits::INSTRUCTIONS {
            self.fail(
                span,
                "these rules are too large",
                "a `define` counts in full each time that it is used",
            );
        }
        self.error.is_none() && self.out.too_large.is_none()
    }

    fn stop_if_wrong(&mut self) -> Result<(), Diagnostic> {
        if let Some(origin) = self.out.too_large {
            self.fail(
                origin.span,
                "this game has too much to keep track of",
                "use fewer fields, piles, marks or squares",
            );
        }
        self.error.take().map_or(Ok(()), Err)
    }

    fn seats(&self) -> usize {
        self.setup.seats.len()
    }

    fn squares(&self) -> &'a [crate::track::Square] {
        self.track.map_or(&[], Track::squares)
    }

    /// Faults in the instructions that `compile` emits will point at `span`.
    fn at<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.out.origin.span, span);
        let result = compile(self);
        self.out.origin.span = outer;
        result
    }
}
