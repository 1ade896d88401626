//! Short names for a module's exports.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use walrus::{ExportItem, Module};

/// Renames the module's exported functions, and gives the glue that goes with that.
///
/// One import is named for the glue as it was, so a module still refuses the glue of another release.
pub fn shorten(module: &mut Module, glue: &str) -> Result<String> {
    let (mut short, mut hasher) = (HashMap::new(), DefaultHasher::new());
    let exports = module.exports.iter_mut().filter(|export| matches!(export.item, ExportItem::Function(_)));
    for (number, export) in exports.enumerate() {
        let name = format!("f{number}");
        short.insert(format!("wasm.{}", export.name), format!("wasm.{name}"));
        export.name = name;
    }
    glue.hash(&mut hasher);
    let name = format!("glue_{:x}", hasher.finish());
    let import = module.imports.iter_mut().find(|import| import.name.starts_with("__wbg_"));
    let import = import.context("the module imports nothing from its glue")?;
    short.insert(std::mem::replace(&mut import.name, name.clone()), name);

    let is_break = |letter: char| !(letter.is_alphanumeric() || "_.".contains(letter));
    let renamed = |stretch: &str| {
        let word = stretch.trim_end_matches(is_break);
        short.get(word).map_or(word, String::as_str).to_owned() + &stretch[word.len()..]
    };
    Ok(glue.split_inclusive(is_break).map(renamed).collect())
}
