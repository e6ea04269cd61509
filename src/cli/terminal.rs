//! A game in the terminal, for people.

use std::io::{self, IsTerminal, Write};

use super::host::{Answer, Host, Table, read_line};
use super::{Fallible, dashboard};
use crate::diagnostic::words;
use crate::play::{Action, Citation, MatchView, Menu, Question};
use crate::record::{Championship, ChanceEvent, Line, Standing, Viewer};

const HELP: &str = "Type an option's number or its words. Or: odds N, why, table, rules, undo, quit.";

pub(super) struct Terminal<'a, W> {
    out: &'a mut W,
    has_helped: bool,
    shows_teams: bool,
}

impl<'a, W: Write> Terminal<'a, W> {
    pub fn new(out: &'a mut W, shows_teams: bool) -> Self {
        Self { out, has_helped: false, shows_teams }
    }

    /// The next line, in small letters.
    fn ask(&mut self) -> Fallible<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let line = read_line()?;
        if is_script() {
            writeln!(self.out, "{}", line.as_deref().unwrap_or_default())?;
        }
        Ok(line.map(|line| line.to_lowercase()))
    }

    fn list(&mut self, table: &Table<'_>, question: &Question, menu: &Menu) -> Fallible {
        let decision = &question.decision;
        writeln!(self.out, "\n{}\n{}", dashboard::of_chooser(table, decision), decision.prompt)?;
        for (key, option) in menu.keys.iter().zip(&decision.options) {
            writeln!(self.out, "  {key}) {}", option.label)?;
        }
        let forbidden = question
            .forbidden
            .iter()
            .filter(|forbidden| forbidden.square.is_none() && question.is_worth_showing(forbidden));
        for forbidden in forbidden.take(10) {
            writeln!(self.out, "  -  {}: {}", forbidden.label, forbidden.reasons[0].sentence)?;
        }
        if !std::mem::replace(&mut self.has_helped, true) {
            writeln!(self.out, "{HELP}")?;
        }
        Ok(())
    }

    /// What `undo` and `quit` answer with, at any question.
    fn leave(&mut self, typed: &str, can_undo: bool) -> Fallible<Option<Answer>> {
        match typed {
            "undo" if can_undo => {
                writeln!(self.out, "Back to the last choice.")?;
                Ok(Some(Answer::Act(Action::Undo)))
            }
            "quit" | "q" => Ok(Some(Answer::Quit)),
            _ => Ok(None),
        }
    }

    fn rows(&mut self, title: &str, rows: &[Standing]) -> Fallible {
        writeln!(self.out, "\n{title}")?;
        let width = rows.iter().map(|row| row.name.chars().count()).fold(14, usize::max);
        for row in rows {
            let points: Vec<String> = row.points.iter().map(i64::to_string).collect();
            let rank = words::ordinal(row.rank);
            writeln!(self.out, "  {rank:>4} {:width$}{:>5}  ({})", row.name, row.total, points.join(", "))?;
        }
        Ok(())
    }
}

impl<W: Write> Host for Terminal<'_, W> {
    fn reader(&self, audience: Viewer) -> Viewer {
        audience
    }

    fn tell_line(&mut self, line: &Line<Citation>) -> Fallible {
        Ok(writeln!(self.out, "{line}")?)
    }

    fn hand_over(&mut self, view: &MatchView, seat: usize) -> Fallible {
        if is_script() || !io::stdout().is_terminal() {
            return Ok(());
        }
        self.out.flush()?;
        clear_screen()?;
        self.tell(&view.log[view.log.len().saturating_sub(20)..])?;
        writeln!(self.out, "\nPass to {}, and press Enter.", view.seats[seat].name)?;
        self.ask().map(drop)
    }

    fn choose(&mut self, table: &Table<'_>, question: &Question) -> Fallible<Answer> {
        let menu = Menu::new(question);
        self.list(table, question, &menu)?;
        while let Some(typed) = self.ask()? {
            if let Some(option) = menu.find(&question.decision, &typed, is_script()) {
                return Ok(Answer::Act(Action::Choose(option)));
            }
            if let Some(answer) = self.leave(&typed, table.view.can_undo)? {
                return Ok(answer);
            }
            match explain(table, question, &menu, &typed) {
                Some(lines) => lines.iter().try_for_each(|line| writeln!(self.out, "  {line}"))?,
                None => writeln!(self.out, "{HELP}")?,
            }
        }
        Ok(Answer::EndOfInput)
    }

    fn roll(&mut self, chance: &ChanceEvent, can_undo: bool) -> Fallible<Answer> {
        let faces: Vec<&str> = chance.outcomes.iter().map(|outcome| outcome.label.as_str()).collect();
        loop {
            writeln!(self.out, "{}. Type what it shows: {}.", chance.prompt, words::join_some(&faces, "or"))?;
            let Some(typed) = self.ask()? else { return Ok(Answer::EndOfInput) };
            if let Some(face) = faces.iter().position(|face| face.to_lowercase() == typed) {
                return Ok(Answer::Act(Action::Enter(face)));
            }
            if let Some(answer) = self.leave(&typed, can_undo)? {
                return Ok(answer);
            }
        }
    }

    fn standings(&mut self, championship: &Championship) -> Fallible {
        let players = championship.players();
        self.rows(&format!("Standings after {}", words::join(championship.races(), "and")), &players)?;
        if self.shows_teams && championship.has_teams_to_show() {
            self.rows("By team", &championship.teams())?;
        }
        let pieces = championship.pieces();
        if pieces.len() > players.len() { self.rows("By piece", &pieces) } else { Ok(()) }
    }

    fn begin_next_race(&mut self) -> Fallible {
        Ok(writeln!(self.out)?)
    }
}

fn is_script() -> bool {
    !io::stdin().is_terminal()
}

/// Clears the screen, and what has scrolled off it.
fn clear_screen() -> io::Result<()> {
    let screen = console::Term::stdout();
    screen.clear_screen()?;
    screen.write_str("\x1b[3J")?;
    screen.flush()?;
    // A Windows console may print escapes instead of obeying them.
    if cfg!(windows) {
        std::process::Command::new("cmd").args(["/D", "/C", "cls"]).status()?;
    }
    Ok(())
}

/// The answer to a question about the game, if `typed` is one.
fn explain(table: &Table<'_>, question: &Question, menu: &Menu, typed: &str) -> Option<Vec<String>> {
    Some(match typed.split_once(' ').unwrap_or((typed, "")) {
        ("why", _) => {
            let reasons = question.forbidden.iter().flat_map(|forbidden| {
                let reasons = forbidden.reasons.iter();
                reasons
                    .map(|reason| format!("Not {}: {} [{}]", forbidden.label, reason.sentence, reason.rule))
            });
            reasons.chain(["No rule forbids anything else here.".to_owned()]).collect()
        }
        ("odds", option) => {
            match menu.find(&question.decision, option, is_script()).and_then(|option| table.odds(option)) {
                Some(odds) => odds.to_string().lines().map(str::to_owned).collect(),
                None => vec![format!("Say which option, as in `odds {}`.", menu.keys[0])],
            }
        }
        ("rules", _) => table.rules_in_force(),
        ("table", _) => dashboard::of_table(table),
        ("undo", "") => vec!["There is nothing to take back.".to_owned()],
        _ => return None,
    })
}
