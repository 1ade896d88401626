//! Doing a list of named jobs, all of them whatever happens to one, and saying how each ended.

use std::ffi::OsString;
use std::fmt;

use anyhow::{Result, bail, ensure};

/// A name for the command line, and the work, which says what it has shown.
pub type Job = (&'static str, fn() -> Result<String>);

/// The context of an error in setting up, which tells nothing about hitkit.
#[derive(Debug)]
pub struct NotRun;

impl fmt::Display for NotRun {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("NOT RUN")
    }
}

/// The jobs with these names, or all of them if there are no names.
pub fn choose(jobs: &[Job], names: &[OsString]) -> Result<Vec<Job>> {
    if let Some(unknown) = names.iter().find(|&name| jobs.iter().all(|job| job.0 != name)) {
        let known: Vec<&str> = jobs.iter().map(|job| job.0).collect();
        bail!("there is no {unknown:?}; the names are {}", known.join(", "));
    }
    Ok(jobs
        .iter()
        .copied()
        .filter(|job| names.is_empty() || names.iter().any(|name| name == job.0))
        .collect())
}

/// Fails unless every job was run and passed.
pub fn run(jobs: &[Job]) -> Result<()> {
    let (mut lines, mut unfinished) = (Vec::new(), Vec::new());
    for &(name, work) in jobs {
        eprintln!("\n== {name}");
        let verdict = work().unwrap_or_else(|error| {
            unfinished.push(name);
            if error.is::<NotRun>() { format!("{error:#}") } else { format!("FAILED: {error:#}") }
        });
        eprintln!("{verdict}");
        lines.push(format!("{name:<14}{verdict}"));
    }
    println!("\n{}", lines.join("\n"));
    ensure!(unfinished.is_empty(), "these failed or were not run: {}", unfinished.join(" "));
    Ok(())
}
