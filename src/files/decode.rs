//! Turns bytes, as Notepad, Word or a spreadsheet saves them, into text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte order mark. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> String {
    let guess =
        || utf16_without_mark(bytes).or_else(|| std::str::from_utf8(bytes).err().map(|_| WINDOWS_1252));
    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(guess);
    encoding.unwrap_or(encoding_rs::UTF_8).decode_with_bom_removal(bytes).0.into_owned()
}

/// Text never holds a zero byte, except as half of a Latin letter in UTF-16.
fn utf16_without_mark(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let text = "game \"Nürburgring\"";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            b"game \"N\xfcrburgring\"".to_vec(),
            [&[0xff, 0xfe][..], &little].concat(),
            [&[0xfe, 0xff][..], &big].concat(),
            little,
            big,
        ];
        for bytes in forms {
            assert_eq!(decode(&bytes), text);
        }
    }
}
