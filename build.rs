//! Cargo cannot see that `rust_i18n::i18n!` reads the locale files.

fn main() {
    println!("cargo::rerun-if-changed=assets/locales");
}
