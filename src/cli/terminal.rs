//! A game in the terminal, for people.

use std::io::{self, IsTerminal, Write};

use super::host::{Answer, Host, read_line};
use super::{Outcome, dashboard};
use crate::diagnostic::words;
use crate::record::{Championship, Decision, Game, Standing, Viewer};

const HELP: &str = "Type an option's number or its words. Or: odds N, why, table, rules, undo, quit.";

pub(super) struct Terminal<'a, W> {
    out: &'a mut W,
    told: usize,
    has_helped: bool,
    /// The last person who was shown their secrets.
    watching: Option<usize>,
}

impl<'a, W: Write> Terminal<'a, W> {
    pub fn new(out: &'a mut W) -> Self {
        Self { out, told: 0, has_helped: false, watching: None }
    }

    fn ask(&mut self) -> Outcome<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let line = read_line()?;
        if !io::stdin().is_terminal() {
            writeln!(self.out, "{}", line.as_deref().unwrap_or_default())?;
        }
        Ok(line)
    }

    /// People who share a screen must not see one another's cards.
    fn hand_over(&mut self, game: &Game, seat: usize) -> Outcome {
        let is_shared = game.screen_viewer() == Viewer::Onlooker
            && io::stdin().is_terminal()
            && io::stdout().is_terminal();
        if self.watching.replace(seat) == Some(seat) || !is_shared || !game.has_secrets() {
            return Ok(());
        }
        // Clears the screen and what has scrolled off it, then shows again what everybody knows.
        write!(self.out, "\x1b[2J\x1b[3J\x1b[H")?;
        let log = game.log(Viewer::Onlooker);
        log[log.len().saturating_sub(20)..].iter().try_for_each(|line| writeln!(self.out, "{line}"))?;
        writeln!(self.out, "\nPass to {}, and press Enter.", game.setup().seats[seat].name)?;
        self.ask().map(drop)
    }

    fn question(&mut self, game: &Game, decision: &Decision) -> Outcome {
        writeln!(self.out, "\n{}\n{}", dashboard::of_chooser(game, decision), decision.prompt)?;
        for (index, option) in decision.options.iter().enumerate() {
            writeln!(self.out, "  {}) {}", index + 1, option.label)?;
        }
        for forbidden in game.forbidden().iter().filter(|forbidden| forbidden.square.is_none()).take(10) {
            writeln!(self.out, "  -  {}: {}", forbidden.label, forbidden.reasons[0].sentence)?;
        }
        if !std::mem::replace(&mut self.has_helped, true) {
            writeln!(self.out, "{HELP}")?;
        }
        Ok(())
    }

    /// Answers a question about the game. Says whether `words` was one.
    fn explain(&mut self, game: &Game, decision: &Decision, typed: &str) -> Outcome<bool> {
        let lines: Vec<String> = match typed.split_once(' ').unwrap_or((typed, "")) {
            ("why", _) => {
                let reasons = game.forbidden().into_iter().flat_map(|forbidden| {
                    forbidden.reasons.into_iter().map(move |reason| {
                        format!("Not {}: {} [{}]", forbidden.label, reason.sentence, reason.rule)
                    })
                });
                reasons.chain(["No rule forbids anything else here.".to_owned()]).collect()
            }
            ("odds", option) => {
                match find(decision, option).and_then(|option| crate::odds::odds(game, option)) {
                    Some(odds) => odds.to_string().lines().map(str::to_owned).collect(),
                    None => vec!["Say which option, as in `odds 1`.".to_owned()],
                }
            }
            ("rules", _) => game
                .program()
                .rule_summaries()
                .into_iter()
                .filter(|(_, in_force)| *in_force)
                .map(|(rule, _)| rule.sentence)
                .collect(),
            ("table", _) => dashboard::of_table(game, Viewer::Seat(decision.seat)),
            _ => return Ok(false),
        };
        lines.iter().try_for_each(|line| writeln!(self.out, "  {line}"))?;
        Ok(true)
    }

    fn rows(&mut self, title: &str, rows: &[Standing]) -> Outcome {
        writeln!(self.out, "\n{title}")?;
        for row in rows {
            let points: Vec<String> = row.points.iter().map(i64::to_string).collect();
            writeln!(
                self.out,
                "  {:>4} {:14}{:>5}  ({})",
                words::ordinal(row.rank),
                row.name,
                row.total,
                points.join(", ")
            )?;
        }
        Ok(())
    }
}

impl<W: Write> Host for Terminal<'_, W> {
    fn catch_up(&mut self, game: &Game) -> Outcome {
        let (lines, told) = game.log_from(game.screen_viewer(), self.told);
        self.told = told;
        Ok(lines.iter().try_for_each(|line| writeln!(self.out, "{line}"))?)
    }

    fn choose(&mut self, game: &Game) -> Outcome<Answer> {
        let Some(decision) = game.decision() else { return Ok(Answer::Quit) };
        self.hand_over(game, decision.seat)?;
        self.question(game, &decision)?;
        while let Some(typed) = self.ask()?.map(|typed| typed.to_lowercase()) {
            match (find(&decision, &typed), typed.as_str()) {
                (Some(option), _) => return Ok(Answer::Index(option)),
                (_, "undo") => return Ok(Answer::Undo),
                (_, "quit" | "q") => return Ok(Answer::Quit),
                _ if self.explain(game, &decision, &typed)? => {}
                _ => writeln!(self.out, "{HELP}")?,
            }
        }
        Ok(Answer::EndOfInput)
    }

    fn roll(&mut self, game: &Game) -> Outcome<Answer> {
        let Some(chance) = game.chance().filter(|chance| chance.is_roll) else { return Ok(Answer::Seeded) };
        let faces: Vec<&str> = chance.outcomes.iter().map(|outcome| outcome.label.as_str()).collect();
        loop {
            writeln!(self.out, "{}. Type what it shows: {}.", chance.prompt, words::join_some(&faces, "or"))?;
            let Some(typed) = self.ask()? else { return Ok(Answer::EndOfInput) };
            match (faces.iter().position(|face| face.to_lowercase() == typed.to_lowercase()), typed.as_str())
            {
                (Some(face), _) => return Ok(Answer::Index(face)),
                (_, "undo") => return Ok(Answer::Undo),
                (_, "quit" | "q") => return Ok(Answer::Quit),
                _ => {}
            }
        }
    }

    fn start_over(&mut self, game: &Game, undone: bool) -> Outcome {
        if self.told > 0 {
            writeln!(self.out, "{}", if undone { "Back to the last choice." } else { "" })?;
        }
        self.told = if undone { game.log_from(Viewer::Onlooker, usize::MAX).1 } else { 0 };
        Ok(())
    }

    fn conclude(&mut self, _game: &Game) -> Outcome {
        Ok(())
    }

    fn standings(&mut self, championship: &Championship) -> Outcome {
        self.rows(
            &format!("Standings after {}", words::join(championship.races(), "and")),
            &championship.players(),
        )?;
        let pieces = championship.pieces();
        if pieces.len() > championship.players().len() { self.rows("By piece", &pieces) } else { Ok(()) }
    }
}

/// The option with this number, or else the only one with these words.
fn find(decision: &Decision, typed: &str) -> Option<usize> {
    if let Some(number) = typed.parse().ok().filter(|number| (1..=decision.options.len()).contains(number)) {
        return Some(number - 1);
    }
    let is_named = |index: &usize| {
        [&decision.options[*index].label, &decision.options[*index].name]
            .iter()
            .any(|name| name.to_lowercase() == typed)
    };
    let mut named = (0..decision.options.len()).filter(is_named);
    named.next().filter(|_| named.next().is_none())
}
