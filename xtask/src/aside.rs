//! Running a task beside the others, so that no core waits for a step that uses only one.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Stdio};

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::process::{command, root};

/// A task of this program in a process of its own, whose output is kept until it ends.
pub struct Aside {
    task: &'static str,
    child: Child,
    log: PathBuf,
}

impl Aside {
    pub fn start(task: &'static str) -> Result<Self> {
        let folder = root().join("target");
        let log = folder.join(format!("{task}.log"));
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&log));
        let file = file.with_context(|| format!("cannot write {}", log.display()))?;
        eprintln!("$ cargo xtask {task} (meanwhile, into {})", log.display());
        let mut program = command(env::current_exe()?, task);
        program.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
        let child = program.spawn().with_context(|| format!("cannot start `cargo xtask {task}`"))?;
        Ok(Self { task, child, log })
    }

    /// Waits for it, shows all that it printed, and fails if it did.
    pub fn finish(mut self) -> Result<()> {
        eprintln!("Waiting for `cargo xtask {}`", self.task);
        let status = self.child.wait()?;
        let printed = files::read(&self.log)?;
        eprint!("{}", String::from_utf8_lossy(&printed));
        ensure!(
            status.success(),
            "`cargo xtask {}` failed ({status}): see {}",
            self.task,
            self.log.display()
        );
        Ok(())
    }
}
