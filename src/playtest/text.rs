//! A report as plain text.

use super::{Figure, Report};

/// The first report in full.
pub fn to_text(reports: &[Report]) -> String {
    let Some(report) = reports.first() else { return String::new() };
    let mut text = format!("{}\n{}\n", report.title(), report.conditions());
    let rows = |figures: Vec<&Figure>| -> Vec<Vec<String>> {
        let row = |it: &Figure| {
            vec![it.label.clone(), it.measure.show(it.estimate.value), it.measure.show_interval(it.estimate)]
        };
        figures.into_iter().map(row).collect()
    };
    text += &table(&["The game", "mean", "95% interval"], rows(report.general()));
    text += &table(&["Wins by seat", "share", "95% interval"], rows(report.seats()));
    text += &table(&["Wins by grid position", "share", "95% interval"], rows(report.grid()));
    let rules = report.rules.iter().map(|rule| vec![rule.rule.name.clone(), report.per_game(rule.total())]);
    text + &table(&["Rules", "times a game"], rules.collect())
}

/// The first column is set to the left and the others to the right.
fn table(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut lines = vec![headings.iter().map(|heading| heading.to_string()).collect::<Vec<_>>()];
    lines.extend(rows.into_iter().map(|mut row| {
        row[0].insert_str(0, "  ");
        row
    }));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let mut text = "\n".to_owned();
    for line in &lines {
        let cells = line.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
            0 => format!("{cell:width$}"),
            _ => format!("   {cell:>width$}"),
        });
        text += cells.collect::<String>().trim_end();
        text.push('\n');
    }
    text
}
