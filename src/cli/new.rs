//! `chicane new`: a folder with a variant, a track and a test, all of which work.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Fallible, golden, link, shell};
use crate::check::Rules;
use crate::diagnostic::{Diagnostic, words};
use crate::files::{Disk, FileKind, disk, portable_name};
use crate::record::variant_of;

/// Start a project: a variant of a game, a track and a test
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chicane new my-game\n  chicane new rain-race --from gear-race")]
pub(super) struct Arguments {
    /// The folder to make, in quotes if it has spaces. The game is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game to start from. A link is unpacked
    #[arg(long, value_name = "GAME", default_value = crate::files::starter())]
    from: String,
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    // A variant can only extend a file.
    if let Some(link) = link::named(&arguments.from)? {
        return link::unpack(&link, &arguments.folder, out);
    }
    let (folder, base) = (&arguments.folder, Rules::open(&arguments.from, &Disk)?);
    let whole_path = std::path::absolute(folder).map_err(|error| disk::failure("make", folder, &error))?;
    let folder_name = whole_path.file_name().map_or("my-game".into(), |name| name.to_string_lossy());
    let name = portable_name(&folder_name);
    let in_folder = |kind: FileKind| folder.join(kind.folder()).join(format!("{name}.{}", kind.extension()));
    let (rules_path, golden_path) = (in_folder(FileKind::Rules), folder.join("tests").join("race.snap"));

    let track = base.default_track(&Disk)?;
    // A game on disk is named by its whole path, since the variant lies in another folder.
    let extends = base.sources()[0].path().and_then(|path| std::path::absolute(path).ok());
    let extends = extends.map_or(arguments.from.clone(), |path| path.to_string_lossy().replace('\\', "/"));
    let title = words::label_from_name(&name.replace('-', " "));
    let mut files = vec![
        (
            rules_path.clone(),
            variant_of(&base, track.clone(), &title, &extends, track.as_ref().map(|_| &*name))?,
        ),
        (golden_path.clone(), format!("chicane play {} --seats random --seed 1\n", shell::quote(&name))),
    ];
    files.extend(track.map(|track| (in_folder(FileKind::Track), track.source().text().to_owned())));

    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::error(format!("`{}` is there already", disk::shown(path)))
            .hint("name a new folder")
            .into());
    }
    for (path, text) in &files {
        let parent = path.parent().unwrap_or(Path::new("."));
        disk::make_folder(parent)?;
        disk::write(path, text.as_bytes())?;
        writeln!(out, "Wrote {}", disk::shown(path))?;
    }
    golden::record(&golden_path)?;
    let (folder, name) = (shell::quote(&folder.to_string_lossy()), shell::quote(&name));
    Ok(writeln!(
        out,
        "\nNext:\n  cd {folder}\n  chicane play {name}\n  chicane test .\n  chicane simulate {name}\n  chicane-editor {}",
        shell::quote(&rules_path.strip_prefix(&arguments.folder).unwrap_or(&rules_path).to_string_lossy())
    )?)
}
