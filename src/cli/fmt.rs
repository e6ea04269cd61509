//! `chicane fmt`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::test::gather;
use super::{Failure, Fallible, tell};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, words};
use crate::files::{FileKind, decode, disk};
use crate::syntax;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Tidy rules files: indents, spaces and tables
#[derive(clap::Args)]
#[command(after_help = "\
Words, comments and line breaks stay as they are. A file with a syntax error is left alone.

Examples:
  chicane fmt wet.rules
  chicane fmt --check .")]
pub(super) struct Arguments {
    /// Rules files, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let mut files = Vec::new();
    for path in &arguments.paths {
        gather(path, &[FileKind::Rules.extension()], &mut files)?;
    }
    if files.is_empty() {
        return Err(Diagnostic::error("there are no rules files here")
            .hint("name a rules file, or your project's folder")
            .into());
    }
    let mut tidy = 0;
    let mut has_failed = false;
    for path in &files {
        match format_file(path, arguments.check) {
            Ok(None) => tidy += 1,
            Ok(Some(news)) => {
                has_failed |= arguments.check;
                writeln!(out, "{news}")?;
            }
            Err(errors) => {
                has_failed = true;
                tell(format_args!("{errors}\n"));
                writeln!(out, "Left {} as it is", disk::shown(path))?;
            }
        }
    }
    if tidy > 0 {
        writeln!(
            out,
            "{} {} tidy already",
            words::count(tidy, "file"),
            if tidy == 1 { "is" } else { "are" }
        )?;
    }
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Says what was done, unless there was nothing to do.
fn format_file(path: &Path, only_check: bool) -> Result<Option<String>, Diagnostics> {
    let bytes = disk::read_bytes(path, FileKind::Rules.byte_limit())?;
    let source = Source::at_path(path, decode(&bytes));
    let formatted = syntax::format(&source)?;
    if formatted == source.text() {
        return Ok(None);
    }
    if only_check {
        return Ok(Some(format!("Would format {}", disk::shown(path))));
    }
    let mark = if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
    disk::write(path, format!("{mark}{formatted}").as_bytes())?;
    let was_utf8 = bytes[mark.len()..] == *source.text().as_bytes();
    Ok(Some(format!(
        "Formatted {}{}",
        disk::shown(path),
        if was_utf8 { "" } else { ", and saved it as UTF-8" }
    )))
}
