//! A report as plain text.

use super::{ChoiceCount, Finding, PeopleBeside, Report, Table, baseline_first};
use crate::diagnostic::words;

/// A choice with more options than this shows only the commonest, and a list of games only the first.
const MOST_ROWS: usize = 12;

/// One version in full; or several side by side, with the findings of each.
pub fn to_text(reports: &[Report]) -> String {
    let Some(first) = reports.first() else { return String::new() };
    let mut text = format!("{}\n{}\n", first.title(), first.conditions());
    text += &format!("{}\n", first.skill.in_words);
    if reports.len() == 1 {
        return text
            + &findings("Findings", first)
            + &details(first)
            + &first.people_beside().map(people).unwrap_or_default();
    }
    let reports = &*baseline_first(reports);
    let differences = Finding::differences(reports);
    text += &list("Differences", differences.map(Finding::in_full).collect(), Finding::none_in(first));
    text += &table(Table::of_comparison(reports));
    for report in reports.iter().filter(|report| Finding::own(report).next().is_some()) {
        text += &findings(&format!("Findings for {}", report.label), report);
        if report.first_failure.is_some() {
            text += &table(shortened(Table::of_games(report)));
        }
    }
    text
}

fn findings(heading: &str, report: &Report) -> String {
    let own = Finding::own(report);
    list(heading, own.map(Finding::in_full).collect(), Finding::none_in(report))
}

fn list(heading: &str, items: Vec<String>, otherwise: &str) -> String {
    let lines: String = items.iter().map(|item| format!("  - {item}\n")).collect();
    format!("\n{heading}\n{}", if items.is_empty() { format!("  {otherwise}\n") } else { lines })
}

fn details(report: &Report) -> String {
    let mut text = table(Table::of_figures("The game", &report.general()));
    text.extend(report.lengths_in_words().map(|words| format!("  {words}\n")));
    let tables = [
        Table::of_figures("Wins by seat", &report.seats()),
        Table::of_figures("Wins by grid position", &report.grid()),
    ];
    let tables =
        tables.into_iter().chain(report.telling_factors().map(|factor| shortened(Table::of_factor(factor))));
    let tables = tables.chain([Table::of_rules(report)]);
    let choices = report.choices.iter().map(choice);
    let rest = [Table::of_heat_maps(report), shortened(Table::of_games(report))];
    text.extend(tables.chain(choices).chain(rest).map(table));
    text
}

fn people(people: PeopleBeside<'_>) -> String {
    let mut text = format!("\n{}\n  {}\n", PeopleBeside::HEADING, people.introduction());
    text.extend(people.differences().iter().map(|difference| format!("  - {difference}\n")));
    text.extend(people.lack_of_differences().map(|sentence| format!("  {sentence}\n")));
    text.extend(people.tables().into_iter().map(table));
    if !people.left_out().is_empty() {
        text += &list(PeopleBeside::LEFT_OUT, people.left_out(), "");
    }
    text
}

fn choice(choice: &ChoiceCount) -> Table {
    let (total, options) = (choice.total(), choice.commonest(MOST_ROWS).into_iter());
    let rows = options
        .map(|(label, count)| vec![label, words::thousands(count as usize), Table::share(count, total)]);
    let headings = vec![format!("Choice of {}", choice.name), "picks".to_owned(), "share".to_owned()];
    Table { headings, rows: rows.collect() }
}

fn shortened(mut table: Table) -> Table {
    if table.rows.len() > MOST_ROWS {
        let more = table.rows.split_off(MOST_ROWS).len();
        table.rows.push(vec![format!("and {} more", words::thousands(more))]);
    }
    table
}

pub(super) fn table(Table { headings, mut rows }: Table) -> String {
    if rows.is_empty() {
        return String::new();
    }
    rows.iter_mut().for_each(|row| row[0].insert_str(0, "  "));
    rows.insert(0, headings);
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = "\n".to_owned();
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.chars().count());
            text.extend(if column == 0 { [cell, &*padding, ""] } else { ["   ", &*padding, cell] });
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text
}
