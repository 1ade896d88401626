//! Finding the example with which a package is tried.

use anyhow::{Context, Result};

use crate::files;
use crate::process::root;

/// The first block of a page that is in this language.
pub fn first(page: &str, language: &str) -> Result<String> {
    let text = String::from_utf8(files::read(&root().join(page))?)?;
    let block = text.split_once(&format!("\n```{language}\n")).and_then(|(_, rest)| rest.split_once("\n```"));
    Ok(block.with_context(|| format!("{page} has no example in {language}"))?.0.to_owned())
}
