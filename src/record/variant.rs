//! Writes a first variant of a game, for an author to go on from.

use std::sync::Arc;

use super::moves::quoted;
use super::{Game, Status};
use crate::check::Rules;
use crate::compile::{Driver, Setup};
use crate::diagnostic::Diagnostics;
use crate::track::Track;

/// A set-up that takes more moves than this would make the example too long to learn from.
const LONGEST_OPENING: usize = 30;

impl Rules {
    /// The first lines of a file that extends this game.
    pub(crate) fn variant_heading(&self, title: &str, extends: &str, track_name: Option<&str>) -> String {
        let mut text = format!("language 2\ngame {} extends {}\n", quoted(title), quoted(extends));
        text.extend(self.about().map(|about| format!("about {}\n", quoted(about))));
        if let Some(name) = track_name {
            text += &format!(
                "{}track {}\n",
                if self.model.track.is_some() { "replace " } else { "" },
                quoted(name)
            );
        }
        text
    }
}

/// A rules file that extends `base` as it is, shows how to change it, and has an example that passes.
///
/// `extends` and `track_name` are what the new file should call the base game and `track`.
pub fn variant_of(
    base: &Rules,
    track: Option<Arc<Track>>,
    title: &str,
    extends: &str,
    track_name: Option<&str>,
) -> Result<String, Diagnostics> {
    let mut text = base.variant_heading(title, extends, track_name);
    text += &format!(
        "\n# This plays just like {}. To change something, take the # off its line.\n",
        base.title()
    );
    for setting in base.settings().iter().filter(|setting| !setting.is_house_rule) {
        let value = match setting.bounds {
            Some((low, high)) => format!("{} from {low} to {high}", setting.default),
            None => (setting.default != 0).to_string(),
        };
        let counts_laps =
            base.model.options.iter().any(|option| option.name == setting.name && option.counts_laps);
        let meaning = if counts_laps { ", means laps" } else { "" };
        text += &format!("# replace option {} = {value} {}{meaning}\n", setting.name, quoted(&setting.label));
    }
    text += "\n";
    for rule in base.rules().iter().filter(|rule| !rule.optional) {
        text += &format!("# drop rule {:16}# {}\n", format!("{} ", rule.name), rule.sentence);
    }
    text += "\n# A rule of your own has a name, a sentence, and a line that says when it acts:\n";
    text += "# rule time_limit \"The game ends after 50 rounds\"\n# after round when round_number == 50 { end }\n";

    let mut game = Game::new(base, track, &Setup::new(base.usual_players(), Driver::Human))?;
    while game.status() == Status::Chance && game.moves_made() < LONGEST_OPENING {
        game.roll()?;
    }
    let position = game.state.position(&game.program);
    let example = game.example_expecting(
        "The game begins",
        None,
        vec![format!("round_number == {}", position.round())],
    );
    Ok(format!(
        "{text}\n# An example is a test: `chicane test` plays it, and checks what it expects.\n{example}"
    ))
}
