//! Words as a shell takes them, for the commands that Chicane suggests and those in golden transcripts.

/// `word` in quotes, if it needs them.
pub(super) fn quote(word: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "-_./:".contains(letter) || cfg!(windows) && letter == '\\'
    };
    if word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) || !word.contains(['"', '\\', '$', '`', '!']) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', "'\"'\"'"))
    }
}

/// The words of a command. A backslash is an ordinary letter, since it may be part of a Windows path.
pub(super) fn split(command: &str) -> Vec<String> {
    let (mut words, mut open) = (vec![String::new()], None);
    for letter in command.chars() {
        match (open, letter) {
            (None, '"' | '\'') => open = Some(letter),
            (Some(quote), _) if letter == quote => open = None,
            (None, _) if letter.is_whitespace() => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(letter)),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::{quote, split};

    #[test]
    fn quoted_words_split_into_themselves() {
        let words = ["gear-race", "Rain & shine", "Zoë's race", "it's $5!", "my\\games"];
        assert_eq!(split(&words.map(quote).join("  ")), words);
        assert_eq!(words.map(quote)[..2], ["gear-race", "\"Rain & shine\""]);
    }
}
