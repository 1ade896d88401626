//! Prints the public items of the crates in the given folders, one a line, with no build of them.

mod entries;
mod macros;
mod modules;

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    for folder in env::args().skip(1) {
        let folder = Path::new(&folder);
        let name = folder.file_name().context("a crate's folder has no name")?.to_string_lossy();
        let read = |file: &str| fs::read_to_string(folder.join("src").join(file)).ok();
        for entry in entries::list(&name.replace('-', "_"), &modules::Crate::read(&read)?)? {
            println!("{entry}");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_user_can_reach_is_listed() {
        let read = |file: &str| {
            match file {
            "lib.rs" => Some("mod a; mod b; pub use a::Seen as Shown; pub mod c { pub const N: u8 = 1; }"),
            "a/mod.rs" => Some(
                "#[derive(Clone)] #[non_exhaustive] pub struct Seen { pub x: u8, y: u8 }
                 pub struct Unseen;
                 macro_rules! getters { ($($name:ident: $type:ty),*) => {$(pub fn $name(&self) -> $type {})*} }
                 impl Seen {
                     getters!(one: Map<u8, u8>, two: u8);
                     pub(crate) fn inner() {}
                     #[doc(hidden)] pub fn hidden() {}
                 }
                 impl From<Unseen> for Seen {}",
            ),
            "b.rs" => Some(
                "pub struct Seen; impl Seen { pub fn namesake() {} }
                 impl crate::a::Seen { pub fn far(mut self, mut n: &[u8]) {} }",
            ),
            _ => None,
        }
        };
        let source = modules::Crate::read(&|file| read(file).map(String::from)).unwrap();
        assert_eq!(
            entries::list("k", &source).unwrap(),
            [
                "k::Shown: #[non_exhaustive] struct { .. }",
                "k::Shown: impl Clone",
                "k::Shown::far: fn(self, n: &[u8])",
                "k::Shown::one: fn(&self) -> Map<u8, u8>",
                "k::Shown::two: fn(&self) -> u8",
                "k::Shown::x: field u8",
                "k::c::N: const u8",
            ]
        );
    }
}
