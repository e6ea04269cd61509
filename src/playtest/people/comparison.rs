//! People's figures beside the bots', in words and tables, for the terminal, the web page and the editor alike.

use super::{Games, People, cautious_estimate};
use crate::compile::Driver;
use crate::diagnostic::words;
use crate::playtest::statistics::{USUAL_WIDTH, width_for};
use crate::playtest::{ChoiceCount, Figure, Measure, Report, Table};

/// That any difference is called clear although people play just as the bots do.
const CHANCE_OF_A_FALSE_DIFFERENCE: f64 = 0.05;
/// Fewer games than this get a warning that they are few.
const MANY_GAMES: usize = 50;
const MOST_OPTIONS: usize = 12;

#[derive(Clone, Copy)]
pub struct PeopleBeside<'a> {
    pub people: &'a People,
    pub bots: &'a Report,
}

impl PeopleBeside<'_> {
    pub const HEADING: &'static str = "People's games";
    pub const LEFT_OUT: &'static str = "Saves that are left out";

    /// How many games there are, and how little so few can show.
    pub fn introduction(&self) -> String {
        let People { alone, with_bots, left_out, .. } = self.people;
        let games = self.people.games();
        let counted = match (alone.names.len(), with_bots.names.len()) {
            (0, 0) if left_out.is_empty() => return "There are no saved games to read.".to_owned(),
            (0, 0) => return "None of the saved games counts for this playtest.".to_owned(),
            (_, 0) => format!("{} with a person in every seat", words::count(games, "game")),
            (0, _) => format!("{} with people and bots at the table", words::count(games, "game")),
            (alone, with_bots) => {
                format!(
                    "{games} games: {alone} with a person in every seat, and {with_bots} with bots at the table"
                )
            }
        };
        let more = match left_out.len() {
            0 => String::new(),
            1 => " 1 more is left out.".to_owned(),
            more => format!(" {} more are left out.", words::thousands(more)),
        };
        let caution = match games {
            ..MANY_GAMES => " With so few that count, only a large difference can show: go by the intervals.",
            _ => "",
        };
        format!("{counted}.{more}{caution}")
    }

    /// A sentence for each figure in which people differ from the bots by more than luck would explain.
    pub fn differences(&self) -> Vec<String> {
        let comparisons: usize = self.groups().map(|(_, games)| self.shared(games).count()).sum();
        let width = width_for(CHANCE_OF_A_FALSE_DIFFERENCE / comparisons.max(1) as f64);
        let mut sentences = Vec::new();
        for (who, games) in self.groups() {
            for figure in self.shared(games).filter(|figure| self.differs(games, figure, width)) {
                let show = |value| figure.measure.show(value);
                let own = games.figure(figure.measure).map(|own| show(own.value)).unwrap_or_default();
                let (label, bots) = (figure.full_label(), show(figure.estimate.value));
                sentences
                    .push(format!("{label}: {own} for {}, and {bots} for the bots.", who.to_lowercase()));
            }
        }
        sentences
    }

    /// What to say if there are games, but no such figure.
    pub fn lack_of_differences(&self) -> Option<&'static str> {
        (self.people.games() > 0 && self.differences().is_empty())
            .then_some("No figure clearly differs from the bots'. That does not show them to be alike.")
    }

    fn differs(&self, games: &Games, bots: &Figure, width: f64) -> bool {
        let Some(sums) = games.sums(bots.measure) else { return false };
        let (own, theirs) = (cautious_estimate(bots.measure, sums, width), bots.estimate);
        let reach = (theirs.high - theirs.low) / 2.0 * width / USUAL_WIDTH;
        // A few games can agree by luck, so they must also lie beyond where as few of the bots' games would.
        let reach_of_as_few = reach * (1.0 + self.bots.finished() as f64 / sums.games as f64).sqrt();
        (own.low > theirs.value + reach || own.high < theirs.value - reach)
            && (own.value - theirs.value).abs() > reach_of_as_few
            && bots.measure.show(own.value) != bots.measure.show(theirs.value)
    }

    fn groups(&self) -> impl Iterator<Item = (&'static str, &Games)> {
        [("People alone", &self.people.alone), ("People with bots", &self.people.with_bots)].into_iter()
    }

    /// The bots' figures that these games have too.
    pub(super) fn shared(&self, games: &Games) -> impl Iterator<Item = &Figure> {
        self.bots.figures.iter().filter(|figure| games.sums(figure.measure).is_some())
    }

    /// Those that have any rows.
    pub fn tables(&self) -> Vec<Table> {
        let figures = self.groups().map(|(who, games)| self.table_of_figures(who, games));
        let choices = self.people.choices.iter().map(|choice| self.table_of_choice(choice));
        figures.chain([self.table_of_wins()]).chain(choices).filter(|table| !table.rows.is_empty()).collect()
    }

    fn table_of_figures(&self, who: &str, games: &Games) -> Table {
        let rows = self.shared(games).filter_map(|bots| {
            let (measure, own) = (bots.measure, games.figure(bots.measure)?);
            let [people, bots_value] = [own.value, bots.estimate.value].map(|value| measure.show(value));
            Some(vec![bots.full_label(), people, measure.show_interval(own), bots_value])
        });
        let heading = format!("{who}, in {}", words::count(games.names.len(), "game"));
        Table::new(&[&heading, "people", "95% interval", "bots"], rows)
    }

    fn table_of_wins(&self) -> Table {
        let wins = Measure::Seat(0);
        let fair = wins.show(1.0 / self.bots.program.seats() as f64);
        let rows = self.people.wins.iter().map(|it| {
            let who = match it.driver {
                Driver::Human => "A person".to_owned(),
                bot => words::label_from_name(&words::with_article(&format!("{bot} bot"))),
            };
            let (seats, share) = (words::thousands(it.seats as usize), it.share());
            vec![who, seats, wins.show(share.value), wins.show_interval(share), fair.clone()]
        });
        Table::new(&["Wins of people against bots", "seats", "wins", "95% interval", "fair"], rows)
    }

    /// The options that either picked most, in their own order. Picks within a game hang together, so they get no interval.
    fn table_of_choice(&self, people: &ChoiceCount) -> Table {
        let bots = self.bots.choices.iter().find(|choice| choice.name == people.name);
        let picks = |choice: Option<&ChoiceCount>, label: &str| {
            let option = choice.and_then(|choice| choice.options.iter().find(|(other, _)| other == label));
            (option.map_or(0, |(_, picks)| *picks), choice.map_or(0, ChoiceCount::total))
        };
        let is_bots_own =
            |(label, _): &&(String, u64)| people.options.iter().all(|(other, _)| other != label);
        let options = people.options.iter().chain(bots.iter().flat_map(|it| &it.options).filter(is_bots_own));
        let mut rows: Vec<_> =
            options.map(|(label, _)| (label, picks(Some(people), label), picks(bots, label))).collect();
        let share = |(picks, total): (u64, u64)| picks as f64 / total.max(1) as f64;
        let mut weights: Vec<f64> = rows.iter().map(|(_, own, bots)| share(*own).max(share(*bots))).collect();
        weights.sort_by(|one, other| other.total_cmp(one));
        let least = weights.get(MOST_OPTIONS - 1).copied().unwrap_or(0.0);
        let options = rows.len();
        rows.retain(|(_, own, bots)| share(*own).max(share(*bots)) >= least);
        rows.truncate(MOST_OPTIONS);
        let more = (options > rows.len()).then(|| {
            let mut row = vec![String::new(); 4];
            row[0] = format!("and {} more", words::thousands(options - rows.len()));
            row
        });
        let rows = rows.into_iter().map(|(label, (own, own_total), (bots, bots_total))| {
            let shares = [Table::share(own, own_total), Table::share(bots, bots_total)];
            [label.clone(), words::thousands(own as usize)].into_iter().chain(shares).collect()
        });
        let heading = format!("People's choice of {}", people.name);
        Table::new(&[&heading, "picks", "people", "bots"], rows.chain(more))
    }

    /// A line for each save that does not count, with the reason.
    pub fn left_out(&self) -> Vec<String> {
        self.people.left_out.iter().map(|it| format!("{}: {}", it.name, it.text)).collect()
    }
}
