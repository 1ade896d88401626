//! The draw list: pictures as plain numbers, which any renderer can show.

mod camera;
mod color;
mod pen;

use std::fmt;

pub use camera::Camera;
pub(crate) use camera::Lens;
pub use color::Color;
pub(crate) use pen::{Pen, Stroke};

use crate::math::{Rect, Vec2};

/// One thing to draw, in screen pixels. Blend it over what came before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive<'a> {
    /// A filled upright rectangle on whole pixels. Level and upright lines come as these too.
    Rect {
        /// Where it is.
        rect: Rect,
        /// Its colour.
        color: Color,
    },
    /// A filled convex polygon, in either winding.
    Polygon {
        /// Three or more, as `[x, y]`.
        points: &'a [[f64; 2]],
        /// Its colour.
        color: Color,
    },
    /// A filled circle.
    Disc {
        /// Where it is.
        center: Vec2,
        /// Its size.
        radius: f64,
        /// Its colour.
        color: Color,
    },
    /// The outline of a circle.
    Ring {
        /// Where it is.
        center: Vec2,
        /// To the middle of the line.
        radius: f64,
        /// Of the line.
        width: f64,
        /// Its colour.
        color: Color,
    },
    /// A straight line with flat ends.
    Line {
        /// One end.
        from: Vec2,
        /// The other.
        to: Vec2,
        /// Half of it lies on each side.
        width: f64,
        /// Its colour.
        color: Color,
    },
}

/// What the overlay and the effects draw into. Keep one, and [`clear`](Self::clear) it each frame.
///
/// Read it with [`iter`](Self::iter), or as two flat arrays: [`commands`](Self::commands) and
/// [`numbers`](Self::numbers). Nothing in it lies far outside the screen.
#[derive(Clone, Default, PartialEq)]
pub struct DrawList {
    commands: Vec<[u32; 3]>,
    numbers: Vec<f64>,
}

impl DrawList {
    /// The command for rects: `x, y, width, height` for each.
    pub const RECTS: u32 = 0;
    /// The command for one polygon: `x, y` for each point.
    pub const POLYGON: u32 = 1;
    /// The command for discs: `x, y, radius` for each.
    pub const DISCS: u32 = 2;
    /// The command for rings: `x, y, radius, width` for each.
    pub const RINGS: u32 = 3;
    /// The command for lines: `x0, y0, x1, y1, width` for each.
    pub const LINES: u32 = 4;

    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.numbers.clear();
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.commands.is_empty()
    }

    /// Three numbers for each run of like primitives: its kind, such as [`RECTS`](Self::RECTS); its colour, as
    /// `0xRRGGBBAA`; and how many of the [`numbers`](Self::numbers) it takes.
    pub fn commands(&self) -> &[u32] {
        self.commands.as_flattened()
    }

    /// The coordinates of every command, one command after another.
    pub fn numbers(&self) -> &[f64] {
        &self.numbers
    }

    /// The primitives, in the order to draw them.
    pub fn iter(&self) -> impl Iterator<Item = Primitive<'_>> {
        let mut rest = &self.numbers[..];
        self.commands.iter().flat_map(move |&[kind, color, count]| {
            let run;
            (run, rest) = rest.split_at(count as usize);
            let each = match kind {
                Self::POLYGON => run.len(),
                Self::DISCS => 3,
                Self::LINES => 5,
                _ => 4,
            };
            run.chunks_exact(each).map(move |numbers| Self::decode(kind, color.into(), numbers))
        })
    }

    fn decode(kind: u32, color: Color, n: &[f64]) -> Primitive<'_> {
        let first = Vec2::new(n[0], n[1]);
        match kind {
            Self::RECTS => Primitive::Rect { rect: Rect::new(n[0], n[1], n[2], n[3]), color },
            Self::POLYGON => Primitive::Polygon { points: n.as_chunks().0, color },
            Self::DISCS => Primitive::Disc { center: first, radius: n[2], color },
            Self::RINGS => Primitive::Ring { center: first, radius: n[2], width: n[3], color },
            _ => Primitive::Line { from: first, to: Vec2::new(n[2], n[3]), width: n[4], color },
        }
    }

    #[inline]
    fn push(&mut self, kind: u32, color: Color, numbers: impl IntoIterator<Item = f64>) {
        if color.alpha() == 0 {
            return;
        }
        let (before, color) = (self.numbers.len(), u32::from(color));
        self.numbers.extend(numbers);
        let count = (self.numbers.len() - before) as u32;
        match self.commands.last_mut() {
            Some(last) if last[..2] == [kind, color] && kind != Self::POLYGON && last[2] < 1 << 30 => {
                last[2] += count;
            }
            _ => self.commands.push([kind, color, count]),
        }
    }

    /// Moves all of `other` to the end of this list.
    pub(crate) fn append(&mut self, other: &mut Self) {
        self.commands.append(&mut other.commands);
        self.numbers.append(&mut other.numbers);
    }
}

impl fmt::Debug for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DrawList({} commands, {} numbers)", self.commands.len(), self.numbers.len())
    }
}
