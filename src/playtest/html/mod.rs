//! A report as one web page that needs no other file and runs no script.

mod board;
mod charts;
mod people;

use quick_xml::escape::escape;

use super::{ChoiceCount, Figure, Finding, Report, Table, baseline_first, shared_figures};

const STYLE: &str = include_str!("style.css");
const MOST_OPTIONS: usize = 16;

/// Every version in full, after their comparison if there are several.
pub fn to_html(reports: &[Report]) -> String {
    let Some(first) = reports.first() else { return String::new() };
    let title = escape(first.title());
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n\
         <title>{title}: playtest</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header><p class=\"kicker\">Chicane playtest</p><h1>{title}</h1>{}</header>\n<main>\n",
        element("p", &first.conditions()) + &element("p", &first.skill.in_words)
    );
    let mut boards = board::Boards::default();
    if reports.len() == 1 {
        page += &version(first, &mut boards);
    } else {
        let reports = &*baseline_first(reports);
        page += &comparison(reports);
        for report in reports {
            let (summary, body) = (format!("{} in full", report.label), version(report, &mut boards));
            page += &format!("<details class=\"version\">{}{body}</details>\n", element("summary", &summary));
        }
    }
    page + "</main>\n" + &boards.definitions() + "</body>\n</html>\n"
}

/// All text from a game or a track goes through here or through `escape`.
fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escape(text.replace(char::is_control, " ")))
}

fn card(heading: &str, contents: &str) -> String {
    if contents.is_empty() {
        String::new()
    } else {
        format!("<section>{}{contents}</section>\n", element("h2", heading))
    }
}

fn columns(class: &str, cards: impl IntoIterator<Item = String>) -> String {
    format!("<div class=\"{class}\">\n{}</div>\n", cards.into_iter().collect::<String>())
}

fn note(text: &str) -> String {
    format!("<p class=\"note\">{}</p>", escape(text))
}

fn comparison(reports: &[Report]) -> String {
    let differences = Finding::differences(reports);
    let is_above_zero = |report: &Report, figure: &Figure| {
        report.figure(figure.measure).is_some_and(|own| own.estimate.value > 0.0)
    };
    let plots = shared_figures(reports)
        .into_iter()
        .filter(|figure| reports.len() > 2 && reports.iter().any(|report| is_above_zero(report, figure)))
        .map(|figure| card(&figure.full_label(), &charts::sweep(reports, figure.measure)));
    let side_by_side = card("Side by side", &table(&Table::of_comparison(reports), |_| None));
    card("Differences", &findings(differences, &reports[0])) + &columns("small", plots) + &side_by_side
}

fn version(report: &Report, boards: &mut board::Boards) -> String {
    let own = Finding::own(report);
    let mut opening = findings(own, report);
    opening.extend(report.first_failure.iter().map(|(number, why)| {
        let lines: Vec<_> = why.to_string().lines().map(|line| element("span", line)).collect();
        format!("{}<pre>{}</pre>", note(&format!("Game {number} stopped like this:")), lines.join("\n"))
    }));
    if !report.settings().is_empty() {
        opening += &note(&format!("Played with {}.", report.settings().join(", ")));
    }
    let overview = [
        card("The game", &table(&Table::of_figures("", &report.general()), |_| None)),
        card("Length in rounds", &charts::lengths(report)),
        card("Wins by seat", &wins(&report.seats(), report)),
        card("Wins by grid position", &wins(&report.grid(), report)),
    ];
    let factors = report.telling_factors().map(|factor| {
        let mut wins = Table::of_factor(factor);
        card(&std::mem::take(&mut wins.headings[0]), &table(&wins, |_| None))
    });
    let mut rules = Table::of_rules(report);
    rules.headings[0].clear();
    let mut games = Table::of_games(report);
    games.headings[0].clear();
    let choices = report.choices.iter().map(|it| card(&format!("Choice of {}", it.name), &choice(it)));
    [
        card("Findings", &opening),
        report.people_beside().map(people::cards).unwrap_or_default(),
        columns("pair", overview.into_iter().chain(factors)),
        boards.heat_maps(report),
        card("Rules", &table(&rules, |row| Some(&report.rules[row].rule.sentence))),
        columns("small", choices),
        card("Games to look at", &table(&games, |_| None)),
    ]
    .concat()
}

fn findings<'a>(findings: impl Iterator<Item = &'a Finding>, report: &Report) -> String {
    let item = |finding: &Finding| {
        let text = finding.in_full();
        let parts = text.split('`').zip(["span", "code"].into_iter().cycle());
        format!("<li>{}</li>", parts.map(|(part, tag)| element(tag, part)).collect::<String>())
    };
    let items: String = findings.map(item).collect();
    if items.is_empty() { element("p", Finding::none_in(report)) } else { format!("<ul>{items}</ul>") }
}

fn wins(rivals: &[&Figure], report: &Report) -> String {
    let Some(first) = rivals.first() else { return String::new() };
    let fair = first.measure.show(Figure::fair_share(rivals));
    charts::wins(rivals, report)
        + &note(&format!("With 95% intervals. The broken line is a fair share, {fair}."))
}

fn choice(choice: &ChoiceCount) -> String {
    let (total, options) = (choice.total(), choice.commonest(MOST_OPTIONS));
    let most = options.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let rows = options.iter().map(|(label, count)| {
        let width = 100.0 * *count as f64 / most as f64;
        let bar = format!("<td class=\"bar\"><div style=\"width:{width:.1}%\"></div></td>");
        format!("<tr>{}{bar}{}</tr>", element("td", label), element("td", &Table::share(*count, total)))
    });
    format!("<table class=\"bars\">{}</table>", rows.collect::<String>())
}

/// `remark` gives what to say beside the name of a row.
fn table<'a>(table: &Table, remark: impl Fn(usize) -> Option<&'a str>) -> String {
    if table.rows.is_empty() {
        return String::new();
    }
    let headings: String = table.headings.iter().map(|heading| element("th", heading)).collect();
    let rows = table.rows.iter().enumerate().map(|(index, row)| {
        let remark = remark(index).map(|remark| element("small", remark)).unwrap_or_default();
        let cells: String = row[1..].iter().map(|cell| element("td", cell)).collect();
        format!("<tr><td>{} {remark}</td>{cells}</tr>\n", element("span", &row[0]))
    });
    format!("<table><tr>{headings}</tr>\n{}</table>", rows.collect::<String>())
}
