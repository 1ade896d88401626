//! One row's figures, and whether they meet its goal. A guest process prints these as JSON.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub name: String,
    pub unit: Unit,
    /// hitkit's median.
    pub hitkit: f64,
    /// hitkit's slowest frame in a hundred.
    pub slowest: Option<f64>,
    /// The median of each peer, or of whatever else hitkit is held against.
    pub peers: BTreeMap<String, f64>,
    pub goal: Option<Goal>,
    /// Pairs or hits in a frame, on average.
    pub hits: Option<usize>,
    pub note: String,
    /// Why the row has no figures.
    pub skipped: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    #[default]
    Seconds,
    Bytes,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The fastest peer's time over hitkit's is at least this.
    Faster(f64),
    /// hitkit's cost over the yardstick's is at most this.
    Within(f64),
}

impl Record {
    pub fn best_peer(&self) -> Option<(&str, f64)> {
        self.peers.iter().map(|(name, &value)| (name.as_str(), value)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The best peer's figure over hitkit's.
    pub fn ratio(&self) -> Option<f64> {
        self.best_peer().map(|(_, value)| value / self.hitkit)
    }

    /// `None` for a row with no goal. A goal that was not measured is not met.
    pub fn meets_goal(&self) -> Option<bool> {
        self.goal.map(|goal| {
            self.ratio().is_some_and(|ratio| match goal {
                Goal::Faster(least) => ratio >= least,
                Goal::Within(most) => 1.0 / ratio <= most,
            })
        })
    }
}

/// The line that a run ends on, and whether every goal was met.
pub fn count_goals(records: &[Record]) -> (String, bool) {
    let goals = records.iter().filter(|record| record.goal.is_some()).count();
    let short: Vec<_> =
        records.iter().filter(|record| record.meets_goal() == Some(false)).map(|it| &*it.name).collect();
    let names = if short.is_empty() { String::new() } else { format!("; not met: {}", short.join(", ")) };
    (format!("{} of {goals} goals met{names}", goals - short.len()), short.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(name: &str, rest: &str) -> Record {
        serde_json::from_str(&format!(r#"{{"name": "{name}", "hitkit": 2.0, {rest}}}"#)).unwrap()
    }

    #[test]
    fn goals_are_held_against_the_fastest_peer() {
        let records = [
            record("a", r#""peers": {"x": 9, "y": 6}, "goal": {"faster": 3}"#),
            record("b", r#""peers": {"x": 9, "y": 5}, "goal": {"faster": 3}"#),
            record("c", r#""peers": {"x": 1}, "goal": {"within": 2}"#),
            record("d", r#""peers": {"x": 0.9}, "goal": {"within": 2}"#),
            record("e", r#""skipped": "no data", "goal": {"faster": 1}"#),
            record("f", r#""peers": {"x": 1}"#),
        ];
        assert_eq!(count_goals(&records), ("2 of 5 goals met; not met: b, d, e".into(), false));
        assert_eq!(count_goals(&records[..1]), ("1 of 1 goals met".into(), true));
    }
}
