//! Programs from conda-forge, kept in the user's cache.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::process::{command, output, run};

const STAMP: &str = ".finished";

/// The folder of an environment, which is first made from micromamba's `args` unless it has been.
pub fn environment(name: &str, args: &str) -> Result<PathBuf> {
    let prefix = cache()?.join(name);
    if files::read(&prefix.join(STAMP)).is_ok_and(|made_from| made_from == args.as_bytes()) {
        return Ok(prefix);
    }
    ensure!(
        output(&mut command("micromamba", "--version")).is_some(),
        "install micromamba, through which this task fetches {name}"
    );
    // micromamba takes an environment or nothing, and no empty folder.
    std::fs::remove_dir(files::empty_folder(prefix.clone())?)?;
    let mut create = command("micromamba", &format!("create --yes --quiet --channel conda-forge {args}"));
    run(create.arg("--prefix").arg(&prefix).env("MAMBA_ROOT_PREFIX", cache()?.join("mamba")))?;
    files::write(&prefix.join(STAMP), args)?;
    Ok(prefix)
}

pub fn has_environment(name: &str) -> bool {
    cache().is_ok_and(|cache| cache.join(name).join(STAMP).exists())
}

/// This project's folder in the user's cache.
pub fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let base = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("cannot find a cache folder: set HOME or XDG_CACHE_HOME")?.join("hitkit"))
}
