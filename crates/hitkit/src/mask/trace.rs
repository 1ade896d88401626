//! Following the boundary of a mask along the edges of its pixels.

use super::marks::Marks;
use super::{Border, Mask};
use crate::error::{Result, check};
use crate::limits::MAX_LISTED_POINTS;
use crate::math::Vec2;

impl Mask {
    /// The exact boundary of the set pixels, as rings of pixel corners: one round each
    /// [component](Self::components), clockwise on screen, and one round each hole, anticlockwise. A ring does
    /// not repeat its first point. It touches itself where pixels meet only at a corner.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_LISTED_POINTS`] corners in all.
    pub fn outlines(&self) -> Result<Vec<Vec<Vec2>>> {
        check::count("mask", self.corner_count() as u64, MAX_LISTED_POINTS, "points in its outlines")?;
        Ok(self.rings())
    }

    /// The [`outlines`](Self::outlines), for a caller that has counted their corners.
    pub(crate) fn rings(&self) -> Vec<Vec<Vec2>> {
        // Every ring has a stretch with set pixels below it and clear ones above.
        let tops = Self::from_fn_words(self.width(), self.height(), |x, y| {
            self.window(x.into(), y.into()) & !self.window(x.into(), i64::from(y) - 1)
        });
        let (mut rings, mut traced) = (Vec::new(), Marks::default());
        for run in tops.runs(tops.cells()) {
            if !traced.contains(run.left, run.top) {
                rings.push(self.trace((run.left as i32, run.top as i32), &mut traced));
            }
        }
        rings
    }

    /// How many points [`outlines`](Self::outlines) has, without the memory for them.
    pub(crate) fn corner_count(&self) -> usize {
        let in_word = |x: i64, y: i64| {
            let [a, b, c, d] = [(1, 1), (0, 1), (1, 0), (0, 0)].map(|(dx, dy)| self.window(x - dx, y - dy));
            // One or three of the pixels round a point make a corner; two that are opposite make two.
            ((a ^ b ^ c ^ d).count_ones() + 2 * ((a ^ b) & (c ^ d) & (a ^ c)).count_ones()) as usize
        };
        let strip = |x: u32| (0..=self.height()).map(move |y| in_word(x.into(), y.into()));
        (0..=self.width()).step_by(64).flat_map(strip).sum()
    }

    /// Walks with the set pixels on the right hand, and notes where each later rightward stretch starts.
    fn trace(&self, (x, y): (i32, i32), traced: &mut Marks) -> Vec<Vec2> {
        let start = Border { x, y, dx: 1, dy: 0 };
        let (mut ring, mut last) = (vec![start.start()], start);
        loop {
            let border = self.border_after(last);
            if border == start {
                return ring;
            }
            if border.dx != last.dx {
                ring.push(border.start());
                if border.dx == 1 {
                    traced.insert(border.x as u32, border.y as u32);
                }
            }
            last = border;
        }
    }
}
