//! Following the boundary of a mask along the edges of its pixels.

use std::collections::BTreeSet;

use super::{Border, Mask};
use crate::math::Vec2;

impl Mask {
    /// The exact boundary of the set pixels, as rings of pixel corners: one round each
    /// [component](Self::components), clockwise on screen, and one round each hole, anticlockwise. A ring does
    /// not repeat its first point. It touches itself where pixels meet only at a corner.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        // Every ring has a stretch with set pixels below it and clear ones above.
        let tops = Self::from_fn_words(self.width(), self.height(), |x, y| {
            self.window(x.into(), y.into()) & !self.window(x.into(), i64::from(y) - 1)
        });
        let mut traced = BTreeSet::new();
        let starts = tops.runs(tops.cells()).map(|run| (run.left as i32, run.top as i32));
        starts.filter_map(|start| (!traced.remove(&start)).then(|| self.trace(start, &mut traced))).collect()
    }

    /// Walks with the set pixels on the right hand, and notes where each later rightward stretch starts.
    fn trace(&self, (x, y): (i32, i32), traced: &mut BTreeSet<(i32, i32)>) -> Vec<Vec2> {
        let start = Border { x, y, dx: 1, dy: 0 };
        let (mut ring, mut last) = (vec![start.start()], start);
        loop {
            let border = self.border_after(last);
            if border == start {
                return ring;
            }
            if border.dx != last.dx {
                ring.push(border.start());
                traced.extend((border.dx == 1).then_some((border.x, border.y)));
            }
            last = border;
        }
    }
}
