//! `masks`: a miss with overlapping bounds, an overlap's area, and a mask from RGBA. hitkit alone.

use std::hint::black_box;
use std::rc::Rc;

use hitkit::Mask;

use crate::Result;
use crate::bench::{Bench, Row, no_peers};
use crate::check;
use crate::race::{Scene, Side};

/// Pixels handled in a frame, so that even the smallest masks take far longer than reading the clock.
const PIXELS_PER_FRAME: usize = 1 << 22;

/// A square picture of a disc, and what counting its pixels one by one says each call must give.
#[derive(Clone)]
struct Disc {
    side: i32,
    rgba: Rc<[u8]>,
    /// Of a second such disc. A frame's calls take them in turn.
    offsets: Vec<(i32, i32)>,
    expected: Vec<u64>,
}

impl Disc {
    fn new(side: i32, offsets: Vec<(i32, i32)>) -> Self {
        let solid = |x: i32, y: i32| (2 * x + 1 - side).pow(2) + (2 * y + 1 - side).pow(2) <= side * side;
        let pixels = || (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
        let area =
            |&(dx, dy): &(i32, i32)| pixels().filter(|&(x, y)| solid(x, y) && solid(x - dx, y - dy)).count();
        Self {
            side,
            rgba: pixels().flat_map(|(x, y)| [200, 120, 40, 255 * u8::from(solid(x, y))]).collect(),
            expected: offsets.iter().map(|offset| area(offset) as u64).collect(),
            offsets,
        }
    }

    /// The second disc lies on each diagonal in turn, `fraction` of a side away on both axes. The added
    /// pixel keeps it off the boundaries of words.
    fn with_neighbours(side: i32, fraction: f64) -> Self {
        let d = (f64::from(side) * fraction) as i32 + 1;
        Self::new(side, vec![(d, d), (-d, d), (d, -d), (-d, -d)])
    }

    fn mask(&self) -> Result<Mask> {
        Ok(Mask::from_rgba(&self.rgba, self.side as u32, self.side as u32, 127)?)
    }
}

impl Scene for Disc {
    /// A number of pixels.
    type Item = u64;

    fn verify(&self, ours: &[u64]) -> Result {
        let expected: Vec<_> = self.expected.iter().copied().cycle().take(ours.len().max(1)).collect();
        self.compare(ours, &expected)
    }

    fn compare(&self, ours: &[u64], theirs: &[u64]) -> Result {
        check::each(ours, theirs, |_, ours, theirs| ours == theirs)
    }

    fn hits(answer: &[u64]) -> usize {
        answer.iter().filter(|&&pixels| pixels > 0).count()
    }
}

pub fn run(bench: &mut Bench) {
    for job in ["miss", "area", "rgba"] {
        for side in [32, 64, 256, 1024] {
            let calls = (PIXELS_PER_FRAME / (side * side) as usize).max(16);
            let row = Row::new(format!("masks/{job}/{side}")).frames(2).per_call(calls);
            match job {
                // Discs clear each other on a diagonal from 0.71 of a side.
                "miss" => {
                    let miss =
                        |disc: &Disc| pairwise(disc, calls, |a, b, offset| a.overlaps(b, offset).into());
                    bench.run(row, || Ok(Disc::with_neighbours(side, 0.72)), miss, no_peers);
                }
                "area" => {
                    let area = |disc: &Disc| pairwise(disc, calls, |a, b, offset| a.overlap_area(b, offset));
                    bench.run(row, || Ok(Disc::with_neighbours(side, 0.25)), area, no_peers);
                }
                _ => bench.run(row, || Ok(Disc::new(side, vec![(0, 0)])), |_| Ok(from_rgba(calls)), no_peers),
            }
        }
    }
}

fn pairwise(
    disc: &Disc,
    calls: usize,
    query: impl Fn(&Mask, &Mask, (i32, i32)) -> u64 + 'static,
) -> Result<Side<Disc>> {
    let (a, b) = (disc.mask()?, disc.mask()?);
    Ok(Side::new("hitkit", move |disc: &Disc, out: &mut Vec<u64>| {
        let offsets = disc.offsets.iter().cycle().take(calls);
        out.extend(offsets.map(|&offset| query(black_box(&a), black_box(&b), offset)));
        Ok(())
    }))
}

/// Only a frame's last mask is counted for the check, so that counting adds little to the time.
fn from_rgba(calls: usize) -> Side<Disc> {
    Side::new("hitkit", move |disc: &Disc, out: &mut Vec<u64>| {
        for _ in 1..calls {
            black_box(black_box(disc).mask()?);
        }
        out.push(disc.mask()?.count());
        Ok(())
    })
}
