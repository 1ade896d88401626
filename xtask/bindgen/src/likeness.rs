//! An order for byte strings that puts alike ones together, since gzip sees only 32 kB back.

use std::collections::HashMap;

/// Strings are compared by their runs of this many bytes.
const RUN: usize = 5;

/// How far back, in bytes, a string counts as a neighbour.
const WINDOW: usize = 28_000;

/// A run that more strings than this share is in every window anyway.
const COMMON: usize = 60;

/// Indices into `strings`. Each in turn is the one with the largest share of its runs in the window before it.
pub fn order(strings: &[&[u8]]) -> Vec<usize> {
    let (mut ids, mut owners) = (HashMap::new(), Vec::<Vec<usize>>::new());
    let mut runs = vec![Vec::new(); strings.len()];
    for (index, string) in strings.iter().enumerate() {
        for run in string.windows(RUN) {
            let id = *ids.entry(run).or_insert(owners.len());
            owners.resize(ids.len(), Vec::new());
            if owners[id].last() != Some(&index) {
                owners[id].push(index);
                runs[index].push(id);
            }
        }
    }
    let (mut scores, mut in_window) = (vec![0.0; strings.len()], vec![0; owners.len()]);
    let mut count = |string: usize, change: i32, scores: &mut [f64]| {
        for &run in runs[string].iter().filter(|&&run| owners[run].len() <= COMMON) {
            in_window[run] += change;
            if in_window[run] == change.max(0) {
                let weight = f64::from(change) / (owners[run].len() as f64).sqrt();
                owners[run].iter().for_each(|&owner| scores[owner] += weight);
            }
        }
    };
    let (mut left, mut order): (Vec<usize>, _) = ((0..strings.len()).collect(), Vec::new());
    let (mut oldest, mut bytes) = (0, 0);
    loop {
        let share = |at: usize| scores[left[at]] / (runs[left[at]].len() + 8) as f64;
        let Some(best) = (0..left.len()).max_by(|&a, &b| share(a).total_cmp(&share(b))) else { return order };
        let next = left.swap_remove(best);
        order.push(next);
        count(next, 1, &mut scores);
        bytes += strings[next].len();
        while bytes > WINDOW {
            count(order[oldest], -1, &mut scores);
            bytes -= strings[order[oldest]].len();
            oldest += 1;
        }
    }
}
