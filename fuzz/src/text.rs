//! Changing XML and JSON in ways that leave it well formed, which random bytes seldom do.

use fastrand::Rng;

const WILD: &str = "0 1 2 3 -1 16 0.5 -0.0 1e-320 1e-9 1e-6 255 65536 1048576 99999999 -99999999 1e8 \
    2147483647 -2147483648 2147483649 1610612737 4294967295 1e19 1e308 -1e308";

/// A mutator for libFuzzer: changes a number, copies or drops a line, or leaves it to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let text = &data[..size];
    let changed = match random.u8(..4) {
        0 | 1 => change_number(text, &mut random),
        2 => change_line(text, &mut random),
        _ => None,
    };
    match changed.filter(|changed| changed.len() <= max_size) {
        Some(changed) => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn change_number(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let mut runs: Vec<&[u8]> = text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).collect();
    let numbers: Vec<_> = (0..runs.len()).filter(|&at| runs[at].iter().any(u8::is_ascii_digit)).collect();
    let (at, other) = (*random.choice(&numbers)?, *random.choice(&numbers)?);
    let wild = random.choice(Vec::from_iter(WILD.split_whitespace()))?;
    runs[at] = if random.bool() { wild.as_bytes() } else { runs[other] };
    Some(runs.concat())
}

fn change_line(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let mut lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let at = random.choice(0..lines.len())?;
    match random.u8(..3) {
        0 => _ = lines.remove(at),
        1 => lines.insert(at, lines[at]),
        _ => lines.insert(random.usize(..lines.len()), lines[at]),
    }
    Some(lines.concat())
}
