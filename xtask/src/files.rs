//! Files and folders, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Whether a file holds this text, whatever its line ends.
pub fn has_text(path: &Path, text: &str) -> Result<bool> {
    Ok(String::from_utf8(read(path)?)?.lines().eq(text.lines()))
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Makes the folder, or empties it.
pub fn empty_folder(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// The paths in a folder, in order of name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The one thing that a tool has written into an empty folder.
pub fn only_entry(folder: &Path) -> Result<PathBuf> {
    match list(folder)?.as_slice() {
        [path] => Ok(path.clone()),
        paths => bail!("{} should hold one file, but holds {}", folder.display(), paths.len()),
    }
}
