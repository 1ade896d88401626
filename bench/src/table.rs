//! Formats records as a table, for the terminal and as Markdown.

use crate::featured;
use crate::record::{Goal, Record, Unit};

const HEADINGS: [&str; 8] = ["workload", "hitkit", "1 in 100", "against", "ratio", "goal", "", "notes"];

pub const LEGEND: &str = "\
hitkit: median CPU time for a frame, or for one call where the row says so.  1 in 100: its slowest frames.
ratio: how many times faster hitkit is; or, as \"cost\", how many times dearer than the yardstick.";

pub fn header() -> String {
    padded(HEADINGS.map(String::from))
}

pub fn line(record: &Record) -> String {
    padded(cells(record))
}

pub fn remark(name: &str, text: &str) -> String {
    format!("{name:<28}{text}")
}

/// Every row with its goal. The figures of a featured one stand in the manual alone.
pub fn markdown(records: &[Record]) -> String {
    let row = |record: &Record| {
        let mut cells = cells(record);
        if featured::has(record) {
            cells[1] = "[manual](../docs/performance.md)".into();
            cells[3..5].fill(String::new());
        }
        markdown_row(&cells)
    };
    let rule = "|---|--:|--:|--:|--:|--:|---|---|\n".to_owned();
    [markdown_row(&HEADINGS.map(String::from)), rule].into_iter().chain(records.iter().map(row)).collect()
}

pub fn for_users(rows: &[(&str, &Record)]) -> String {
    let row = |&(title, record): &(&str, &Record)| {
        let [name, ours, _, peer, ..] = cells(record);
        let ratio = record.ratio().unwrap_or(1.0);
        let verdict = if ratio >= 1.0 {
            format!("{}× as fast", three_digits(ratio))
        } else {
            format!("**{}× as slow**", three_digits(1.0 / ratio))
        };
        markdown_row(&[title.into(), ours, peer, verdict, format!("`{name}`")])
    };
    let head = "| job | hitkit | the fastest peer | hitkit is | row |\n|---|--:|--:|--:|---|\n".to_owned();
    [head].into_iter().chain(rows.iter().map(row)).collect()
}

fn markdown_row(cells: &[String]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

fn padded([name, ours, slowest, peer, ratio, goal, verdict, notes]: [String; 8]) -> String {
    let line = format!("{name:<28}{ours:>9}{slowest:>10}{peer:>26}{ratio:>12}{goal:>8} {verdict:<6} {notes}");
    line.trim_end().into()
}

fn cells(record: &Record) -> [String; 8] {
    let amount = |value: f64| amount(value, record.unit);
    let best = record.best_peer();
    let ratio = record.ratio().map(|ratio| match record.goal {
        Some(Goal::Faster(_)) => format!("{}×", three_digits(ratio)),
        None if ratio >= 1.0 => format!("{}×", three_digits(ratio)),
        _ => format!("{}× cost", three_digits(1.0 / ratio)),
    });
    let goal = record.goal.map(|goal| match goal {
        Goal::Faster(least) => format!("{least}×"),
        Goal::Within(most) => format!("≤ {most}×"),
    });
    let others = record.peers.iter().filter(|peer| best.is_none_or(|best| best.0 != peer.0));
    let notes = (record.skipped.iter().map(|reason| format!("skipped: {reason}")))
        .chain(record.hits.map(|hits| format!("{hits} hits")))
        .chain((!record.note.is_empty()).then(|| record.note.clone()))
        .chain(others.map(|(name, &value)| format!("{name} {}", amount(value))));
    [
        Some(record.name.clone()),
        record.skipped.is_none().then(|| amount(record.hitkit)),
        record.slowest.map(amount),
        best.map(|(name, value)| format!("{name} {}", amount(value))),
        ratio,
        goal,
        best.and(record.meets_goal()).map(|met| if met { "met" } else { "SHORT" }.into()),
        Some(notes.collect::<Vec<_>>().join("; ")),
    ]
    .map(Option::unwrap_or_default)
}

fn amount(value: f64, unit: Unit) -> String {
    let (scale, unit) = match (unit, value) {
        (Unit::Bytes, _) => (1.0, "B"),
        (_, ..1e-6) => (1e9, "ns"),
        (_, ..1e-3) => (1e6, "µs"),
        _ => (1e3, "ms"),
    };
    format!("{} {unit}", three_digits(value * scale))
}

pub fn three_digits(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_names_the_fastest_peer_and_notes_the_rest() {
        let peers = [("broccoli".into(), 5e-3), ("parry2d".into(), 4e-3)].into();
        let record = Record { name: "row".into(), hitkit: 2e-3, peers, hits: Some(7), ..Record::default() };
        let words = |goal| {
            line(&Record { goal: Some(goal), ..record.clone() })
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(
            words(Goal::Faster(3.0)),
            "row 2.00 ms parry2d 4.00 ms 2.00× 3× SHORT 7 hits; broccoli 5.00 ms"
        );
        assert!(words(Goal::Within(2.0)).contains("0.500× cost ≤ 2× met"));
    }
}
