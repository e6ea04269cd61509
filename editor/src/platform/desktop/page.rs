//! A window on the desktop is no web page, so it has no address.

pub fn address() -> Option<String> {
    None
}

pub fn take_fragment() -> Option<String> {
    None
}

pub fn set_fragment(_fragment: &str) {}
