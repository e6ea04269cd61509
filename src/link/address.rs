//! A link as text: `SITE#game1.LETTERS`, and how to find one again in what a chat program has made of it.
//!
//! The letters are base64url of the length of the packed bytes, their checksum, the bytes, and some zeros.

use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::{Link, LinkKind};
use crate::diagnostic::{Diagnostic, words};

const VERSION: &str = "1";
/// The length and the checksum.
const HEADER_BYTES: usize = 8;
const ASK_AGAIN: &str = "copy all of it again, or ask its sender to send it in another way";

impl LinkKind {
    fn word(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Race => "race",
        }
    }
}

/// The address of a page that runs Chicane, without a fragment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

impl FromStr for Site {
    type Err = &'static str;

    /// Takes it as people type it, or a whole link to that site.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let page = typed.split('#').next().unwrap_or_default().trim();
        let (scheme, rest) = page.split_once("://").unwrap_or(("https", page));
        let host = rest.split(['/', '?']).next().unwrap_or_default();
        let is_on_the_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        let has_host = host.starts_with(|letter: char| letter.is_alphanumeric() || letter == '[')
            && (page.contains("://") || host.contains('.'));
        if is_on_the_web && has_host && !host.contains(char::is_whitespace) && words::printable(rest) == rest
        {
            Ok(Self(format!("{scheme}://{}", rest.replace(' ', "%20"))))
        } else {
            Err("write the address of a Chicane site, such as https://example.org/chicane/")
        }
    }
}

/// Whether `text` has the fragment of a game or a race in it, whole or not, and of whichever version.
pub fn is_link(text: &str) -> bool {
    Fragment::within(text).is_some()
}

impl Link {
    /// The link as it is sent. With no site, only the command and the editor can open it.
    pub fn address(&self, site: Option<&Site>) -> String {
        format!("{}#{}", site.map_or("chicane", |site| &site.0), self.fragment())
    }

    /// What stands after the `#`.
    pub fn fragment(&self) -> String {
        let length = self.packed.len() as u32;
        let checksum = crc32fast::hash(&self.packed);
        let mut bytes = [&length.to_be_bytes(), &checksum.to_be_bytes(), &self.packed[..]].concat();
        bytes.resize(padded(self.packed.len()), 0);
        format!("{}{VERSION}.{}", self.kind.word(), URL_SAFE_NO_PAD.encode(bytes))
    }

    /// Finds a link in `text`, whatever stands before or after it, and however its lines have been broken.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let Some(Fragment { kind, version, letters }) = Fragment::within(text) else {
            return Err(Diagnostic::error("this address holds no game").hint(
                "a link to a game goes on after a `#`, with `game1.` or `race1.` and many more letters",
            ));
        };
        if version != VERSION {
            return Err(Diagnostic::error("this link was made by a newer Chicane")
                .hint("update Chicane, or open the link at the site that it names"));
        }
        let decoded = |count: usize| URL_SAFE_NO_PAD.decode(letters.get(..count)?).ok();
        let Some(&[l0, l1, l2, l3, c0, c1, c2, c3, _]) = decoded(letters_for(0)).as_deref() else {
            return Err(Diagnostic::error("this link is cut short").hint(ASK_AGAIN));
        };
        let length = u32::from_be_bytes([l0, l1, l2, l3]) as usize;
        // No link is that long, and the sums below must not overflow.
        if length > crate::limits::LINK_LETTERS {
            return Err(damaged());
        }
        let Some(bytes) = decoded(letters_for(length)) else {
            let missing = words::count(letters_for(length) - letters.len(), "letter");
            return Err(Diagnostic::error(format!("this link is cut short by {missing}")).hint(ASK_AGAIN));
        };
        let packed = bytes[HEADER_BYTES..][..length].to_vec();
        if crc32fast::hash(&packed) != u32::from_be_bytes([c0, c1, c2, c3]) {
            return Err(damaged());
        }
        Ok(Self { kind, packed })
    }
}

pub(super) fn damaged() -> Diagnostic {
    Diagnostic::error("this link is damaged: some of its letters are missing or have been changed")
        .hint(ASK_AGAIN)
}

/// Whole groups of three bytes that end in a zero, and so in an `A`: a final `-` or `_` would be taken for punctuation.
fn padded(packed_bytes: usize) -> usize {
    (HEADER_BYTES + packed_bytes + 1).next_multiple_of(3)
}

/// How many letters it takes to write so many packed bytes.
pub(super) fn letters_for(packed_bytes: usize) -> usize {
    padded(packed_bytes) / 3 * 4
}

struct Fragment {
    kind: LinkKind,
    version: String,
    /// Only those of base64url, and with any that follow the link.
    letters: String,
}

impl Fragment {
    /// The longest, since a message may also show the link in short.
    fn within(text: &str) -> Option<Self> {
        let text = percent_decode_str(text).decode_utf8_lossy();
        text.split('#').skip(1).filter_map(Self::beginning).max_by_key(|fragment| fragment.letters.len())
    }

    fn beginning(text: &str) -> Option<Self> {
        // This leaves out line breaks, the `>` of a quoted mail, the `\` of Markdown, and what cannot be seen.
        let letters = |text: &str| -> String {
            text.chars().filter(|letter| letter.is_ascii_alphanumeric() || "-_".contains(*letter)).collect()
        };
        let (label, rest) = text.split_once('.')?;
        let label = letters(label);
        let kind =
            [LinkKind::Game, LinkKind::Race].into_iter().find(|kind| label.starts_with(kind.word()))?;
        let version = label[kind.word().len()..].to_owned();
        version.parse::<u32>().is_ok().then(|| Self { kind, version, letters: letters(rest) })
    }
}
