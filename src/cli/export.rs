//! `chicane export`.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;

use super::output::{Output, inputs};
use super::table::{NamedGame, named_track, setting};
use super::{Fallible, link, warn};
use crate::diagnostic::Diagnostic;
use crate::files::disk;
use crate::picture::{CardSize, ExportSettings, Format, Palette, Paper, export_board};

/// Save a board as a PDF to print, or as a picture
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  chicane export harbour-park -o board.pdf
  chicane export jerez -o kit.pdf --rules motogp --paper letter
  chicane export jerez -o kit.pdf --rules motogp --sheets 6 --cards poker
  chicane export my-circuit.toml -o poster.pdf --poster --square-mm 35
  chicane export suzuka -o suzuka.png --pixels 4096")]
pub(super) struct Arguments {
    /// The track; or a link, which also brings its game and its options
    track: String,
    /// The file to write, ending in .pdf, .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The game that the board is for. A PDF then also holds its rules, pieces, dashboards and cards
    #[arg(long)]
    rules: Option<String>,
    /// Print the game with an option set, or a rule switched on or off, as in `--set wet=true`
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting, requires = "rules")]
    options: Vec<(String, i32)>,
    /// The width of a square in millimetres, in a PDF or an SVG [default: 20]
    #[arg(long, value_name = "N")]
    square_mm: Option<f64>,
    /// Fit the board of a PDF on at most this many sheets, turning it and sizing its squares to suit
    #[arg(long, value_name = "N", conflicts_with_all = ["square_mm", "poster"])]
    sheets: Option<usize>,
    /// The paper of a PDF [default: a4]
    #[arg(long, value_name = "a4|a3|letter", value_parser = paper)]
    paper: Option<Paper>,
    /// Put the board of a PDF on one page of its own size
    #[arg(long)]
    poster: bool,
    /// The longer side of a PNG [default: 3000]
    #[arg(long, value_name = "N")]
    pixels: Option<u32>,
    /// The colours
    #[arg(long, default_value = "light", ignore_case = true)]
    look: Look,
    /// Print its number and lane on each square
    #[arg(long)]
    square_names: bool,
    /// The size of the cards [default: mini]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    cards: Option<Cards>,
    /// A spare edge round each card, in millimetres [default: none; neighbours share a cut]
    #[arg(long, value_name = "MM")]
    bleed: Option<f64>,
    /// Leave out the backs of the cards
    #[arg(long)]
    no_backs: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cards {
    /// 44 x 63 mm
    Mini,
    /// 63 x 88 mm
    Poker,
}

#[derive(Clone, Copy, ValueEnum)]
enum Look {
    Light,
    Dark,
    /// On white with no scenery, to save ink
    Plain,
}

fn paper(name: &str) -> Result<Paper, &'static str> {
    Paper::ALL
        .into_iter()
        .find(|paper| paper.name().eq_ignore_ascii_case(name))
        .ok_or("write a4, a3 or letter")
}

pub(super) fn run(arguments: &Arguments, out: &mut impl Write) -> Fallible {
    let is_link = link::named(&arguments.track)?.is_some();
    let mut settings = arguments.settings(is_link || arguments.rules.is_some())?;
    let game = arguments.rules.as_ref().or(is_link.then_some(&arguments.track));
    let game = game.map(|name| NamedGame::open(name)).transpose()?;
    let track = named_track(&arguments.track)?;
    warn(track.warnings());
    if let Some(play) = game.as_ref().and_then(|game| game.linked.as_ref()) {
        for (name, value) in &play.game().setup().settings {
            settings.options.entry(name.clone()).or_insert(*value);
        }
    }
    let rules = game.map(|game| game.rules);
    let mut output = Output::new(&arguments.output, inputs(&rules, [&*track]))?;
    let export = export_board(&track, rules.as_ref(), &settings)?;
    warn(&export.warnings);
    output.write(&export.bytes)?;
    Ok(writeln!(out, "Wrote {}: {}.", disk::shown(&arguments.output), export.summary)?)
}

impl Arguments {
    fn settings(&self, has_rules: bool) -> Fallible<ExportSettings> {
        let format = Format::of_path(&self.output)?;
        let idle = [
            (self.pixels.is_some() && format != Format::Png, "--pixels is for a PNG"),
            (self.poster && format != Format::Pdf, "--poster is for a PDF"),
            (self.paper.is_some() && format != Format::Pdf, "--paper is for a PDF"),
            (self.sheets.is_some() && format != Format::Pdf, "--sheets is for a PDF"),
            (
                (self.cards.is_some() || self.bleed.is_some() || self.no_backs)
                    && (format != Format::Pdf || !has_rules),
                "--cards, --bleed and --no-backs are for a PDF with --rules",
            ),
            (
                self.square_mm.is_some() && format == Format::Png,
                "--square-mm is for a PDF or an SVG; --pixels sizes a PNG",
            ),
        ];
        for (_, why) in idle.into_iter().filter(|(is_idle, _)| *is_idle) {
            warn(&[Diagnostic::warning(why)]);
        }
        let usual = ExportSettings::new(format);
        Ok(ExportSettings {
            format,
            square_mm: self.square_mm.unwrap_or(usual.square_mm),
            paper: self.paper.unwrap_or(usual.paper),
            is_poster: self.poster,
            pixels: self.pixels.unwrap_or(usual.pixels),
            palette: match self.look {
                Look::Light => Palette::LIGHT,
                Look::Dark => Palette::DARK,
                Look::Plain => Palette::PLAIN,
            },
            has_square_names: self.square_names,
            sheets: self.sheets,
            card_size: match self.cards {
                None | Some(Cards::Mini) => CardSize::Mini,
                Some(Cards::Poker) => CardSize::Poker,
            },
            options: self.options.iter().cloned().collect(),
            has_card_backs: !self.no_backs,
            bleed_mm: self.bleed.unwrap_or(usual.bleed_mm),
        })
    }
}
