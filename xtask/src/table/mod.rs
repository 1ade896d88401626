//! Repeats the core's table in the files of the two packages that no Rust macro can reach.
//!
//! This file reads the rows. [`python`] and [`typescript`] each give the text of their files, in the layout that Ruff
//! and Prettier want.

mod python;
#[path = "../../../crates/hitkit/src/table.rs"]
#[allow(unused, reason = "only some sections are read here")]
mod rows;
mod typescript;

use anyhow::{Result, ensure};

use crate::process::root;

const ORIGIN: &str = "`cargo xtask table` writes this file from `crates/hitkit/src/table.rs`.";

struct Row {
    name: &'static str,
    /// As Rust spells it, without any `Option`.
    kind: &'static str,
    /// Whether it may be `None`.
    is_optional: bool,
    setter: Option<&'static str>,
    /// The lines of its comment, each after a space.
    doc: &'static [&'static str],
}

impl Row {
    fn new(name: &'static str, kind: &'static str, doc: &'static [&'static str]) -> Self {
        let inner = kind.strip_prefix("Option").map(|rest| rest.trim_matches(['<', ' ', '>']));
        let name = name.strip_prefix("is_").unwrap_or(name);
        Self { name, kind: inner.unwrap_or(kind), is_optional: inner.is_some(), setter: None, doc }
    }
}

macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty = $value:expr;)*) => {
        /// Each with its value, as both languages can read it.
        fn limits() -> Vec<(Row, String)> {
            vec![$((Row::new(stringify!($name), stringify!($type), &[$($doc),+]), {
                let value: $type = $value;
                format!("{value:?}")
            })),*]
        }
    };
}

macro_rules! options {
    ($($(#[doc = $doc:literal])+ $name:ident: $type:ty $(= $default:expr)?;)*) => {
        fn options() -> Vec<Row> {
            vec![$(Row {
                is_optional: stringify!($($default)?).is_empty(),
                ..Row::new(stringify!($name), stringify!($type), &[$($doc),+])
            }),*]
        }
    };
}

macro_rules! properties {
    ($($(#[doc = $doc:literal])+ $name:ident $(, $setter:ident)?: $type:ty;)*) => {
        fn properties() -> Vec<Row> {
            vec![$(Row {
                setter: Some(stringify!($($setter)?)).filter(|setter| !setter.is_empty()),
                ..Row::new(stringify!($name), stringify!($type), &[$($doc),+])
            }),*]
        }
    };
}

rows::limit_rows!(limits);
rows::option_rows!(options);
rows::property_rows!(properties);

fn files() -> Result<[(&'static str, String); 4]> {
    Ok([
        ("bindings/js/src/limits.ts", typescript::limits()),
        ("bindings/js/src/table.ts", typescript::collider()?),
        ("bindings/python/hitkit/limits.py", python::limits()),
        ("bindings/python/hitkit/_table.pyi", python::collider()?),
    ])
}

/// Writes the files afresh.
pub fn write() -> Result<()> {
    for (path, text) in files()? {
        crate::files::write(&root().join(path), text)?;
    }
    Ok(())
}

/// Fails if a file is not what the table gives.
pub fn test() -> Result<()> {
    for (path, text) in files()? {
        ensure!(
            crate::files::has_text(&root().join(path), &text)?,
            "{path} differs from the table: run `cargo xtask table`"
        );
    }
    Ok(())
}
