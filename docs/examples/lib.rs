//! Runs the Rust examples of the README and the manual as doctests, in this folder.
//!
//! It is a crate apart so that the published ones refer to no file outside themselves.

macro_rules! pages {
    ($($page:ident)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", stringify!($page), ".md"))]
            mod $page {}
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$(stringify!($page)),*];
    };
}

pages!(baking choosing debugging geometry hitboxes levels limits masks moving saving shapes turning world);

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[test]
fn every_rust_example_is_run() -> std::io::Result<()> {
    for entry in std::fs::read_dir("..")? {
        let path = entry?.path();
        let Some(page) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".md")) else {
            continue;
        };
        // `examples/bevy-headless` runs those, so that the rest need not wait for Bevy to build.
        if page == "bevy" {
            continue;
        }
        for fence in std::fs::read_to_string(&path)?.lines().filter(|line| line.starts_with("```rust")) {
            assert!(fence == "```rust" && PAGES.contains(&page), "{page}.md has an example that is not run");
        }
    }
    Ok(())
}
