//! Names that every system takes for a file.

/// Whether Windows takes a file of this name for a device, as it does `con` and `Aux.toml`.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number));
    is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem.as_str())
}

/// `name` without what Windows refuses, so that a project made on any system opens on all.
pub fn portable_name(name: &str) -> String {
    let name = name.replace(|letter: char| letter.is_control() || "<>:\"/\\|?*".contains(letter), "");
    match name.trim_end_matches([' ', '.']) {
        "" => "untitled".to_owned(),
        name if is_device_name(name) => format!("my-{name}"),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::portable_name;

    #[test]
    fn only_what_windows_refuses_is_changed() {
        let changed = ["con", "NUL.old", "Com1", "lpt²", "what? why.", "?"].map(portable_name);
        assert_eq!(changed, ["my-con", "my-NUL.old", "my-Com1", "my-lpt²", "what why", "untitled"]);
        let kept = ["contest", "com", "com12", "Zoë's race"];
        assert_eq!(kept.map(portable_name), kept);
    }
}
