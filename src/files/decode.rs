//! Turns bytes, as Notepad, Word or a spreadsheet saves them, into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The text of a file, in the encoding of its byte order mark if it has one. Line ends stay as they are.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { legacy_encoding(bytes) };
    encoding.decode(bytes).0.into_owned()
}

fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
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
        ];
        for bytes in forms {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn ansi_files_are_read_in_the_language_of_their_windows() {
        use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
        let titles = [
            (WINDOWS_1252, "“Zoë’s Café” – 5 €"),
            (WINDOWS_1252, "Autódromo José Carlos Pace, São Paulo"),
            (WINDOWS_1250, "Wyścig dookoła Łodzi"),
            (WINDOWS_1251, "Гонка в Сочи"),
            (SHIFT_JIS, "鈴鹿サーキット"),
        ];
        for (encoding, title) in titles {
            let text = format!("language 1\r\ngame \"{title}\"\r\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
