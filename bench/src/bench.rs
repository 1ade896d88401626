//! Picks the rows to run, races each one and prints it.

use std::num::NonZeroUsize;

use crate::guest::Guest;
use crate::race::{self, Scene, Side};
use crate::record::{Goal, Record};
use crate::{Result, table};

#[derive(Clone, Default)]
pub struct Options {
    pub guests: Vec<Guest>,
    pub check: bool,
    pub write: bool,
    pub filters: Vec<String>,
    pub alone: bool,
    pub list: bool,
    pub rounds: Option<NonZeroUsize>,
}

/// One line of the table, and how long to measure it.
pub struct Row {
    name: String,
    goal: Option<Goal>,
    rounds: usize,
    frames: usize,
    calls: usize,
}

impl Row {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), goal: None, rounds: 15, frames: race::FRAMES_PER_ROUND, calls: 1 }
    }

    /// The least ratio of the fastest peer's time to hitkit's that we aim for.
    pub fn goal(self, ratio: impl Into<Option<f64>>) -> Self {
        Self { goal: ratio.into().map(Goal::Faster), ..self }
    }

    /// The most that hitkit may cost, in multiples of the other side.
    pub fn within(self, factor: f64) -> Self {
        Self { goal: Some(Goal::Within(factor)), ..self }
    }

    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// Shortens a round, for rows where no side has periodic upkeep that a short round would miss.
    pub fn frames(self, frames: usize) -> Self {
        Self { frames, ..self }
    }

    /// Reports the time of one call, of which a frame makes this many.
    pub fn per_call(self, calls: usize) -> Self {
        Self { calls, ..self }
    }
}

/// Names a function that builds the peers' sides, and stands for "none" in a build without them.
macro_rules! peers {
    ($sides:expr) => {{
        #[cfg(feature = "peers")]
        let sides = $sides;
        #[cfg(not(feature = "peers"))]
        let sides = $crate::bench::no_peers;
        sides
    }};
}
pub(crate) use peers;

pub fn no_peers<S: Scene>(_: &S) -> Result<Vec<Side<S>>> {
    Ok(Vec::new())
}

/// What a workload hands its rows to.
pub struct Bench {
    /// `None` when only the names are wanted.
    options: Option<Options>,
    names: Vec<String>,
    records: Vec<Record>,
    failed: Vec<String>,
}

impl Bench {
    pub fn listing() -> Self {
        Self { options: None, names: Vec::new(), records: Vec::new(), failed: Vec::new() }
    }

    pub fn timing(options: Options) -> Self {
        Self { options: Some(options), ..Self::listing() }
    }

    /// Whether the peers are to be left out.
    pub fn is_alone(&self) -> bool {
        self.options.as_ref().is_some_and(|options| options.alone)
    }

    pub fn rounds_of(&self, row: &Row) -> usize {
        self.options.as_ref().and_then(|options| options.rounds).map_or(row.rounds, usize::from)
    }

    /// Races hitkit against the peers, if the row is wanted. Nothing is built for a row that is not.
    pub fn run<S: Scene>(
        &mut self,
        row: Row,
        scene: impl FnOnce() -> Result<S>,
        ours: impl FnOnce(&S) -> Result<Side<S>>,
        peers: impl FnOnce(&S) -> Result<Vec<Side<S>>>,
    ) {
        let (alone, rounds, frames, calls) = (self.is_alone(), self.rounds_of(&row), row.frames, row.calls);
        self.measure(row, || {
            let scene = scene()?;
            let ours = ours(&scene)?;
            let peers = if alone { Vec::new() } else { peers(&scene)? };
            race::run(scene, ours, peers, rounds, frames).map(|record| per_call(record, calls))
        });
    }

    pub fn skip(&mut self, row: Row, reason: &str) {
        self.measure(row, || Ok(Record { skipped: Some(reason.into()), ..Record::default() }));
    }

    /// Adds the rows of other processes.
    pub fn host(&mut self, guests: &[Guest]) -> Result {
        for guest in guests {
            for name in guest.names()? {
                self.measure(Row::new(&name), || guest.measure(&name));
            }
        }
        Ok(())
    }

    /// Measures a row in any way, if it is wanted.
    pub fn measure(&mut self, row: Row, measure: impl FnOnce() -> Result<Record>) {
        self.names.push(row.name.clone());
        if !self.options.as_ref().is_some_and(|options| any_picks(&options.filters, &row.name)) {
            return;
        }
        match measure() {
            Ok(record) => {
                let record = Record { name: row.name, goal: row.goal.or(record.goal), ..record };
                println!("{}", table::line(&record));
                self.records.push(record);
            }
            Err(error) => {
                println!("{}", table::remark(&row.name, &format!("FAILED: {error}")));
                self.failed.push(row.name);
            }
        }
    }

    /// The names seen so far that the filters pick. A filter that picks nothing is an error.
    pub fn names_picked_by(self, filters: &[String]) -> Result<Vec<String>> {
        if let Some(idle) = filters.iter().find(|filter| !self.names.iter().any(|name| picks(filter, name))) {
            return Err(format!("no row is named {idle:?}; --list prints the names").into());
        }
        Ok(self.names.into_iter().filter(|name| any_picks(filters, name)).collect())
    }

    pub fn finish(self) -> Result<Vec<Record>> {
        if self.failed.is_empty() {
            Ok(self.records)
        } else {
            Err(format!("{} failed", self.failed.join(", ")).into())
        }
    }
}

/// The slowest of many calls is lost in their sum, so it is left out.
fn per_call(mut record: Record, calls: usize) -> Record {
    if calls > 1 {
        record.peers.values_mut().chain([&mut record.hitkit]).for_each(|seconds| *seconds /= calls as f64);
        record.slowest = None;
        record.note = format!("one call of {calls}; {}", record.note).trim_end_matches("; ").into();
    }
    record
}

fn any_picks(filters: &[String], name: &str) -> bool {
    filters.is_empty() || filters.iter().any(|filter| picks(filter, name))
}

fn picks(filter: &str, name: &str) -> bool {
    format!("/{name}/").to_lowercase().contains(&format!("/{}/", filter.trim_matches('/').to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_picks_whole_parts_of_a_name() {
        assert!(picks("swarm", "swarm/10k") && picks("10k", "swarm/10k") && picks("swarm/1m", "swarm/1M"));
        assert!(!picks("swarm/1", "swarm/10k") && !picks("ray", "rays"));
    }

    #[test]
    fn a_filter_that_picks_nothing_is_refused() {
        let mut bench = Bench::listing();
        bench.skip(Row::new("rays"), "");
        let error = bench.names_picked_by(&["rays".into(), "rasy".into()]).unwrap_err();
        assert!(error.to_string().contains("rasy"));
    }
}
