//! Writing results: to standard output, or to a file that is either complete or untouched.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

/// A path that could be written when it was checked.
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Checks `path` without changing it, so that a mistake shows before a long run.
    pub fn check(path: &Path) -> Result<Self> {
        stage(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Replaces the file in one step.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let replace = || -> Result<()> {
            let (mut staged, target) = stage(&self.0)?;
            staged.as_file_mut().write_all(bytes)?;
            staged.persist(target).map_err(|failure| failure.error)?;
            Ok(())
        };
        replace().with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// Prints `text`. A reader that has had enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// An empty temporary file, and the file beside it that it is to replace.
fn stage(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    let (target, permissions) = match fs::metadata(path) {
        Ok(existing) => {
            ensure!(!existing.is_dir(), "it is a folder");
            ensure!(existing.is_file(), "it is not an ordinary file");
            ensure!(!existing.permissions().readonly(), "it is read-only");
            // A symbolic link is written through, not replaced.
            (path.canonicalize()?, Some(existing.permissions()))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => bail!(error),
    };
    ensure!(!target.to_string_lossy().ends_with(std::path::is_separator), "it names a folder");
    let folder = target.parent().context("it names no file")?;
    ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());
    // Opened here because `tempfile` would make it readable by its owner alone.
    let open = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    let staged = tempfile::Builder::new().prefix(".hitkit").make_in(folder, open)?;
    if let Some(permissions) = permissions {
        staged.as_file().set_permissions(permissions)?;
    }
    Ok((staged, target))
}
