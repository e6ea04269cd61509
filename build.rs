//! The built-in games and tracks are embedded, so a new or removed file must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=tracks");
}
