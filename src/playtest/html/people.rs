//! People's figures beside the bots', on the web page.

use super::{card, columns, element, note, table};
use crate::playtest::PeopleBeside;

pub(super) fn cards(people: PeopleBeside<'_>) -> String {
    let mut opening = element("p", &people.introduction()) + &list(&people.differences());
    opening.extend(people.lack_of_differences().map(note));
    let tables = people.tables().into_iter().map(|mut shown| {
        let heading = std::mem::take(&mut shown.headings[0]);
        card(&heading, &table(&shown, |_| None))
    });
    let left_out = card(PeopleBeside::LEFT_OUT, &list(&people.left_out()));
    card(PeopleBeside::HEADING, &opening) + &columns("pair", tables.chain([left_out]))
}

fn list(items: &[String]) -> String {
    let items: String = items.iter().map(|item| element("li", item)).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>") }
}
