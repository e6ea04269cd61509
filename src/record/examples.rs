//! Runs the `example`s of a rules file.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::log::Viewer;
use super::moves::{Miss, Move, names, needed};
use super::narrator::Narrator;
use crate::check::Rules;
use crate::check::model::{Example, ExampleLine};
use crate::check::types::RuleId;
use crate::compile::program::ExampleCode;
use crate::compile::{Driver, Program, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Location, words};
use crate::engine::{Nobody, Pause, Reasons, Spelling, State};
use crate::files::Shelf;
use crate::syntax::tree::{Feed, Pick};
use crate::track::Track;

/// How many of the last lines of the log a failure shows.
const LINES_SHOWN: usize = 12;
/// A set-up that is still asking after this many first answers will never end on them.
const SETUP_MOVES: usize = 100_000;

/// How one example went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExampleResult {
    /// The text after `example`.
    pub title: String,
    /// Where it stands.
    pub location: Location,
    /// Absent if it passed.
    pub failure: Option<Diagnostics>,
}

/// Runs each example of the game's own file and its companion. Tracks are found on `shelf`.
pub fn run_examples(rules: &Rules, shelf: &dyn Shelf) -> Vec<ExampleResult> {
    run_examples_without(rules, shelf, None)
}

/// Runs the examples with one rule switched off, to see whether any of them depends on it.
pub fn run_examples_without(rules: &Rules, shelf: &dyn Shelf, dropped: Option<&str>) -> Vec<ExampleResult> {
    let mut work = 0;
    let choices = rules.under_each_choice();
    let mut results: Vec<_> =
        choices.iter().flat_map(|rules| run_all(rules, shelf, dropped, &mut work)).collect();
    results.sort_by_key(|result| (result.location.source != rules.sources()[0], result.location.range.start));
    results
}

fn run_all(rules: &Rules, shelf: &dyn Shelf, dropped: Option<&str>, work: &mut usize) -> Vec<ExampleResult> {
    let model = &rules.model;
    let mut tracks = BTreeMap::new();
    let results = model.examples.iter().map(|example| {
        let name = example.track.as_ref().or(model.track.as_ref());
        let track = name.map(|name| {
            tracks
                .entry((name.span.file, &name.text))
                .or_insert_with(|| rules.track_named(name, shelf))
                .clone()
        });
        let failure = if *work < rules.budgets.work_in_a_game {
            track.transpose().and_then(|track| run(rules, track, example, dropped, work)).err()
        } else {
            let error = model.error(example.title.span, "this example was not run");
            Some(error.hint("those before it have taken too much working out").into())
        };
        ExampleResult {
            title: example.title.text.clone(),
            location: model.location(example.title.span),
            failure,
        }
    });
    results.collect()
}

/// Adds to `work` what it has done.
fn run(
    rules: &Rules,
    track: Option<Arc<Track>>,
    example: &Example,
    dropped: Option<&str>,
    work: &mut usize,
) -> Result<(), Diagnostics> {
    let mut setup =
        Setup::new(example.players.map_or(rules.usual_players(), |players| players as usize), Driver::Human);
    for (name, value) in &example.settings {
        setup.settings.insert(name.text.clone(), *value);
        setup
            .resolve(rules, None)
            .map_err(|error| Diagnostic { location: Some(rules.model.location(name.span)), ..error })?;
    }
    setup.settings.extend(dropped.map(|rule| (rule.to_owned(), 0)));
    // A game that cannot even be set out leaves nothing to count.
    let mut give_up = |errors: Diagnostics| {
        *work += rules.budgets.work_between_decisions / 10;
        errors
    };
    let program = Program::with_example(rules, track, &setup, Some(example)).map_err(&mut give_up)?;
    let mut runner = Runner {
        program: &program,
        state: State::new(&program).map_err(|error| give_up(error.into()))?,
        narrator: Narrator::new(&program),
        pause: None,
        fed: Vec::new(),
    };
    let result = runner.run(example);
    *work += runner.state.work_done() + runner.narrator.work() + program.size();
    Ok(result.map_err(|failure| runner.with_log(failure))?)
}

struct Runner<'a> {
    program: &'a Program,
    state: State,
    narrator: Narrator,
    /// Absent while the game has yet to run on.
    pause: Option<Pause>,
    fed: Vec<(Feed, VecDeque<&'a Pick>)>,
}

impl<'a> Runner<'a> {
    fn run(&mut self, example: &'a Example) -> Result<(), Diagnostic> {
        if !example.from_setup {
            self.skip_setup(example)?;
        }
        let mut lines = example.lines.iter().zip(&self.program.tables.example);
        lines.try_for_each(|(line, code)| self.line(line, code.as_ref()))?;
        self.use_up()
    }

    /// Takes each first outcome and option, up to the first round.
    fn skip_setup(&mut self, example: &Example) -> Result<(), Diagnostic> {
        let (program, state) = (self.program, &mut self.state);
        for _ in 0..SETUP_MOVES {
            match state.advance(program, &mut Nobody).map_err(|fault| fault.explain(program, state))? {
                Pause::Decision { .. } => state.choose(program, 0, &mut Nobody),
                Pause::Chance => state.settle(program, state.outcome_at(program, 0), &mut Nobody),
                Pause::Round | Pause::Over => return Ok(()),
            }
        }
        let error = program
            .model()
            .error(example.title.span, "the set-up does not end when each first outcome is taken");
        Err(error.hint("add `from setup` after the title, and script it"))
    }

    fn line(&mut self, line: &'a ExampleLine, code: Option<&ExampleCode>) -> Result<(), Diagnostic> {
        match (line, code) {
            (ExampleLine::Feed(feed, pick), _) => {
                match self.fed.iter_mut().find(|(known, _)| known == feed) {
                    Some((_, queue)) => queue.push_back(pick),
                    None => self.fed.push((*feed, VecDeque::from([pick]))),
                }
                Ok(())
            }
            (ExampleLine::Given(_), Some(code)) => {
                self.use_up()?;
                self.evaluate(code).map(drop)
            }
            (ExampleLine::Expect(condition), Some(code)) => {
                self.run_on()?;
                if self.evaluate(code)? > 0 {
                    return Ok(());
                }
                let sides: Vec<String> =
                    code.sides.iter().map(|side| self.state.position(self.program).message(*side)).collect();
                Err(self
                    .program
                    .model()
                    .error(condition.span, "this does not hold")
                    .hint(words::join(sides, "and")))
            }
            (ExampleLine::Allowed(pick), _) => match self.at_decision(pick)?.is_allowed(pick) {
                true => Ok(()),
                false => self.find(pick).map(drop),
            },
            (ExampleLine::Forbidden(pick, rule), _) => self.at_decision(pick)?.forbidden(pick, *rule),
            _ => Ok(()),
        }
    }

    fn evaluate(&mut self, code: &ExampleCode) -> Result<i32, Diagnostic> {
        self.state
            .evaluate(self.program, code.formula)
            .map_err(|fault| fault.explain(self.program, &self.state))
    }

    fn unused(&self) -> Option<(Feed, &'a Pick)> {
        self.fed
            .iter()
            .filter_map(|(feed, queue)| Some((*feed, *queue.front()?)))
            .min_by_key(|(_, pick)| pick.span)
    }

    /// Runs the game only if there is something to feed it, so that the first `given`s come before its first step.
    fn use_up(&mut self) -> Result<(), Diagnostic> {
        if self.unused().is_some() { self.run_on() } else { Ok(()) }
    }

    /// Runs until all that was fed is used up and the game next needs something.
    fn run_on(&mut self) -> Result<(), Diagnostic> {
        let program = self.program;
        loop {
            while matches!(self.pause, None | Some(Pause::Round)) {
                self.pause = Some(
                    self.state
                        .advance(program, &mut self.narrator)
                        .map_err(|fault| fault.explain(program, &self.state))?,
                );
                self.narrator.paused(program, &self.state)?;
            }
            let Some((_, unused)) = self.unused() else { return Ok(()) };
            let feed = needed(program, &self.state);
            let queue =
                self.fed.iter_mut().find(|(known, _)| *known == feed && self.pause != Some(Pause::Over));
            let Some(pick) = queue.and_then(|(_, queue)| queue.pop_front()) else {
                return Err(self.out_of_step(unused, "this is never used"));
            };
            let made = self.find(pick)?;
            self.narrator.count(made.weight(program, &self.state));
            made.apply(program, &mut self.state, &mut self.narrator);
            self.pause = None;
        }
    }

    fn out_of_step(&self, pick: &Pick, message: &str) -> Diagnostic {
        let position = self.state.position(self.program);
        let hint = match (needed(self.program, &self.state), self.state.choice(self.program)) {
            _ if self.pause == Some(Pause::Over) => "the game is over by then".to_owned(),
            (_, Some(choice)) => {
                format!("the game first needs a pick for \"{}\"", position.message(choice.prompt))
            }
            (Feed::Rolls, _) => "the game first needs one more in `rolls`".to_owned(),
            _ => "the game first needs one more in `draws`".to_owned(),
        };
        self.program
            .model()
            .error(pick.span, message)
            .hint(hint)
            .note("a choice with only one legal option takes no pick")
    }

    /// A square may be written in any way that its track knows it by, such as without the letter of its only lane.
    fn spelling(&self, pick: &Pick) -> Spelling {
        let written = Spelling { name: pick.name.clone(), with: pick.with.clone() };
        let is_meant = Move::all(self.program, &self.state).any(|made| names(&written, &made.spelling));
        let Some(track) = self.program.track().filter(|_| !is_meant) else { return written };
        let square =
            |name: &str| track.find(name).map_or(name, |square| track.square_name(square)).to_owned();
        let in_full = |name: &str| match name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(items) => format!("[{}]", items.split(", ").map(square).collect::<Vec<_>>().join(", ")),
            None => square(name),
        };
        let with = written.with.iter().map(|(tally, value)| (tally.clone(), in_full(value)));
        Spelling { name: in_full(&written.name), with: with.collect() }
    }

    fn find(&self, pick: &Pick) -> Result<Move, Diagnostic> {
        Move::named(self.program, &self.state, &self.spelling(pick)).map_err(|miss| {
            let message = match (&miss, self.forbidders(pick).first()) {
                (Miss::Several(_), _) => "this could be any of several ways".to_owned(),
                (_, Some(rule)) => {
                    format!("the rule `{}` forbids this", self.program.model().rules[*rule].name)
                }
                _ if let Some(choice) = self.state.choice(self.program) => {
                    format!(
                        "this is no answer to \"{}\"",
                        self.state.position(self.program).message(choice.prompt)
                    )
                }
                _ => "this is not possible here".to_owned(),
            };
            self.program.model().error(pick.span, message).hint(miss.hint())
        })
    }

    fn at_decision(&mut self, pick: &Pick) -> Result<&Self, Diagnostic> {
        self.run_on()?;
        match self.pause {
            Some(Pause::Decision { .. }) => Ok(self),
            _ => Err(self.out_of_step(pick, "nobody is choosing here")),
        }
    }

    fn is_allowed(&self, pick: &Pick) -> bool {
        let wanted = self.spelling(pick);
        Move::all(self.program, &self.state).any(|made| names(&wanted, &made.spelling))
    }

    fn forbidders(&self, pick: &Pick) -> Vec<RuleId> {
        let reasons = Reasons::of(self.program, &self.state);
        let wanted = [Spelling { name: pick.name.clone(), with: pick.with.clone() }, self.spelling(pick)];
        let options = reasons
            .options
            .iter()
            .filter(|option| wanted.iter().any(|wanted| names(wanted, &option.spelling)))
            .map(|option| &option.rules);
        let square = self.program.track().and_then(|track| track.find(&pick.name));
        options.chain(square.and_then(|square| reasons.squares.get(&square))).flatten().copied().collect()
    }

    fn forbidden(&self, pick: &Pick, rule: Option<RuleId>) -> Result<(), Diagnostic> {
        let (model, forbidders) = (self.program.model(), self.forbidders(pick));
        let (message, hint) = match forbidders.first() {
            _ if self.is_allowed(pick) => ("this is allowed".to_owned(), "no rule forbids it here"),
            None => ("no rule forbids this".to_owned(), "it would not be on offer without the rules either"),
            Some(_) if rule.is_none_or(|rule| forbidders.contains(&rule)) => return Ok(()),
            Some(other) => (
                format!("this is forbidden by `{}`", model.rules[*other].name),
                "that is not the rule expected",
            ),
        };
        Err(model.error(pick.span, message).hint(hint))
    }

    fn with_log(&self, failure: Diagnostic) -> Diagnostic {
        let (lines, _) = self.narrator.read(Viewer::Referee, 1);
        let last: Vec<String> =
            lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().map(ToString::to_string).collect();
        if last.is_empty() { failure } else { failure.note(format!("the game so far:\n{}", last.join("\n"))) }
    }
}
