//! Rows that another process measures, as those of Python and Node are.
//!
//! `COMMAND --list` prints the names of its rows, one a line. `COMMAND NAME` measures that row, checks hitkit's
//! answers against the peers', and prints a [`Record`] as its last line, or exits with an error:
//!
//! ```json
//! {"hitkit": 0.0003, "slowest": 0.0004, "peers": {"pymunk": 0.0034}, "goal": {"faster": 10}, "hits": 1750}
//! ```

use std::process::{Command, Stdio};

use crate::Result;
use crate::record::Record;

/// A program and its arguments, parted by spaces.
#[derive(Clone)]
pub struct Guest(pub String);

impl Guest {
    pub fn names(&self) -> Result<Vec<String>> {
        Ok(self.output("--list")?.split_whitespace().map(String::from).collect())
    }

    pub fn measure(&self, name: &str) -> Result<Record> {
        let output = self.output(name)?;
        let line = output.trim_end().lines().last().unwrap_or_default();
        let record: Record = serde_json::from_str(line).map_err(|error| format!("{error}, in {line:?}"))?;
        if record.skipped.is_none() && record.hitkit <= 0.0 {
            return Err(format!("no time for hitkit in {line:?}").into());
        }
        Ok(Record { name: name.into(), ..record })
    }

    fn output(&self, argument: &str) -> Result<String> {
        let mut words = self.0.split_whitespace();
        let mut command = Command::new(words.next().ok_or("--with needs a command")?);
        let output = command.args(words).arg(argument).stderr(Stdio::inherit()).output();
        let output = output.map_err(|error| format!("`{}`: {error}", self.0))?;
        if !output.status.success() {
            return Err(format!("`{} {argument}` ended with {}", self.0, output.status).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}
