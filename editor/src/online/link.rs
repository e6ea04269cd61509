//! Links to a table: `SITE/#table1.TABLE` invites anybody, and `SITE/#table1.TABLE.private.KEY` is one person's own.
//!
//! Where the page and the server are in different places, `@SERVER` follows. A browser sends no fragment to any server.

use chicane::Diagnostic;
use chicane_protocol::Token;

use super::ServerAddress;

const WORD: &str = "table";
const VERSION: &str = "1";
const BEFORE_KEY: &str = ".private.";
/// What a sentence or a mail program may leave round a link.
const WRAPPING: [char; 9] = ['<', '>', '(', ')', '"', '.', ',', '!', '?'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableLink {
    pub server: ServerAddress,
    pub table: Token,
    /// Whoever has it plays as its owner.
    pub key: Option<Token>,
}

impl TableLink {
    /// Whether a text has a link to a table in it, whole or not.
    pub fn is_in(text: &str) -> bool {
        find(text).is_some()
    }

    /// `text` is a link, a message that has one in it, or a `#` and a fragment that belong to `page`.
    pub fn parse(text: &str, page: Option<&str>) -> Result<Self, Diagnostic> {
        let damaged = || {
            Diagnostic::error("this link to a table has been cut short or changed")
                .hint("copy the whole of it, or ask for it again")
        };
        let (site, fragment) = find(text).ok_or_else(damaged)?;
        let site = Some(site).filter(|site| !site.is_empty()).or(page);
        let (fragment, server) = fragment.split_once('@').map_or((fragment, site), |(it, at)| (it, Some(at)));
        let (version, tokens) =
            fragment.strip_prefix(WORD).and_then(|rest| rest.split_once('.')).ok_or_else(damaged)?;
        if version != VERSION {
            return Err(Diagnostic::error("this link to a table was made by a newer Chicane")
                .hint("update yours, or open the link in a browser"));
        }
        let (table, key) = tokens.split_once(BEFORE_KEY).map_or((tokens, None), |(it, key)| (it, Some(key)));
        Ok(Self {
            server: ServerAddress::parse(server.ok_or_else(damaged)?).map_err(|_| damaged())?,
            table: table.parse().map_err(|_| damaged())?,
            key: key.map(str::parse).transpose().map_err(|_| damaged())?,
        })
    }

    /// What follows the `#` in the address of `page`.
    pub fn fragment(&self, page: Option<&ServerAddress>) -> String {
        let key = self.key.map(|key| format!("{BEFORE_KEY}{}", key.reveal())).unwrap_or_default();
        let is_elsewhere = page.is_some_and(|page| *page != self.server);
        let server = if is_elsewhere { format!("@{}", self.server) } else { String::new() };
        format!("{WORD}{VERSION}.{}{key}{server}", self.table.reveal())
    }

    /// The whole link. It leads to the page that is in use, which is known to work, and else to the server's own.
    pub fn text(&self, page: Option<&ServerAddress>) -> String {
        format!("{}/#{}", page.unwrap_or(&self.server), self.fragment(page))
    }
}

/// What stands before and after the `#` of the first word that is meant as a link to a table.
fn find(text: &str) -> Option<(&str, &str)> {
    let mut links = text.split_whitespace().filter_map(|word| word.trim_matches(WRAPPING).split_once('#'));
    links.find(|(_, fragment)| {
        fragment
            .strip_prefix(WORD)
            .is_some_and(|version| version.starts_with(|first: char| first.is_ascii_digit()))
    })
}
