//! A checksum within each picture and page that Chicane makes, by which it knows one that nobody has worked on since.
//!
//! It stands where the format allows a comment: just before the last tag, chunk or table.

const WORDS: &str = "Made by Chicane, checksum ";

/// `bytes` with their checksum, if they are a PNG, a PDF, an SVG or a web page.
pub fn with_checksum(bytes: &[u8]) -> Option<Vec<u8>> {
    let format = Format::of(bytes)?;
    let (before, after) = bytes.split_at(format.place(bytes)?);
    Some([before, &format.comment(crc32fast::hash(bytes)), after].concat())
}

/// Whether these are just the bytes that [`with_checksum`] gave.
pub fn has_right_checksum(bytes: &[u8]) -> bool {
    let remade = || {
        let format = Format::of(bytes)?;
        let end = format.place(bytes)?;
        let start = end.checked_sub(format.comment(0).len())?;
        with_checksum(&[&bytes[..start], &bytes[end..]].concat())
    };
    remade().is_some_and(|remade| remade == bytes)
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Pdf,
    Markup,
}

impl Format {
    fn of(bytes: &[u8]) -> Option<Self> {
        let beginnings = [(&b"\x89PNG"[..], Self::Png), (b"%PDF", Self::Pdf), (b"<", Self::Markup)];
        beginnings.into_iter().find(|(beginning, _)| bytes.starts_with(beginning)).map(|(_, format)| format)
    }

    fn place(self, bytes: &[u8]) -> Option<usize> {
        let follows: &[u8] = match self {
            Self::Png => b"\0\0\0\0IEND",
            Self::Pdf => b"startxref",
            Self::Markup => b"</",
        };
        bytes.windows(follows.len()).rposition(|window| window == follows)
    }

    fn comment(self, checksum: u32) -> Vec<u8> {
        let text = format!("{WORDS}{checksum:08x}");
        match self {
            Self::Png => {
                let chunk = format!("tEXtSoftware\0{text}").into_bytes();
                let length = (chunk.len() - "tEXt".len()) as u32;
                [&length.to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Self::Pdf => format!("% {text}\n").into_bytes(),
            Self::Markup => format!("<!-- {text} -->").into_bytes(),
        }
    }
}
