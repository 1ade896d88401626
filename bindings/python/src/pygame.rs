//! The loops of `hitkit.pygame` that are too slow in Python. They know pygame's objects only by their attributes.

use hitkit::{Mask, Rect};
use pyo3::buffer::{Element, PyUntypedBuffer};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::args::{Arg, arg, wrong};
use crate::error::Result;

/// More than pygame can lose by truncating a rect's corner and size, and again when it inflates one.
const TRUNCATION: f64 = 4.0;
/// More than an `FRect` can lose to rounding, as a share of a coordinate.
const ROUNDING: f64 = 1.0 / (1 << 20) as f64;

/// Finds the box outside which a sprite cannot collide by one of pygame's callbacks.
struct Reach<'a, 'py> {
    test: Test,
    ratio: f64,
    collided: Arg<'a, 'py>,
    /// `Rect`, and then `FRect` if there is one.
    rect_types: &'a [Bound<'py, PyAny>],
    /// Whether the boxes so far are whole-numbered rects, whose overlap is pygame's very answer.
    is_exact: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Rect,
    Circle,
    Mask,
}

impl Reach<'_, '_> {
    fn of(&mut self, sprite: Arg) -> Result<Rect> {
        let (py, rect) = (sprite.py(), sprite.getattr(intern!(sprite.py(), "rect"))?);
        match self.rect_types.iter().position(|class| class.as_ptr().cast() == rect.get_type_ptr()) {
            Some(class) => self.is_exact &= class == 0,
            None => return Err(wrong("rect", "a plain Rect or FRect", &rect)),
        }
        let pair = |value: Bound<PyAny>| value.extract::<(f64, f64)>();
        // On whole numbers, asking for a float would make one.
        let number = |name| {
            let value = rect.getattr(name)?;
            if self.is_exact { value.extract::<i64>().map(|it| it as f64) } else { value.extract() }
        };
        Ok(match self.test {
            Test::Rect => {
                let (x, y) = (number(intern!(py, "x"))?, number(intern!(py, "y"))?);
                let (w, h) = (number(intern!(py, "w"))?, number(intern!(py, "h"))?);
                let (scaled_w, scaled_h) = (w * self.ratio, h * self.ratio);
                Rect::new(x - (scaled_w - w) / 2.0, y - (scaled_h - h) / 2.0, scaled_w, scaled_h)
            }
            Test::Circle => {
                let radius = sprite.getattr(intern!(py, "radius")).or_else(|_| {
                    // pygame works out the radius, and keeps it on the sprite.
                    self.collided.call1((sprite, sprite))?;
                    sprite.getattr(intern!(py, "radius"))
                });
                let radius = (radius?.extract::<f64>()? * self.ratio).abs();
                let (x, y) = pair(rect.getattr(intern!(py, "center"))?)?;
                Rect::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius)
            }
            Test::Mask => {
                let pixels = match sprite.getattr_opt(intern!(py, "mask"))? {
                    Some(mask) => mask,
                    None => sprite.getattr(intern!(py, "image"))?,
                };
                let (w, h) = pair(pixels.call_method0(intern!(py, "get_size"))?)?;
                Rect::new(number(intern!(py, "x"))?, number(intern!(py, "y"))?, w, h)
            }
        })
    }

    fn of_all(&mut self, sprites: &Bound<PyTuple>) -> Result<Vec<Rect>> {
        sprites.iter_borrowed().map(|sprite| self.of(&sprite)).collect()
    }
}

/// For each sprite of `a` that may collide with some of `b`, a list of those, in order; and whether they surely do.
///
/// `test` is `"rect"`, `"circle"` or `"mask"`.
#[pyfunction]
pub fn _near_sprites<'py>(
    a: &Bound<'py, PyTuple>,
    b: &Bound<'py, PyTuple>,
    test: &str,
    ratio: f64,
    collided: Arg<'_, 'py>,
    rect_types: Vec<Bound<'py, PyAny>>,
) -> Result<(Bound<'py, PyDict>, bool)> {
    let test = match test {
        "circle" => Test::Circle,
        "mask" => Test::Mask,
        _ => Test::Rect,
    };
    let is_exact = test == Test::Rect && ratio == 1.0;
    let mut reach = Reach { test, ratio, collided, rect_types: &rect_types, is_exact };
    let (mut boxes_a, mut boxes_b) = (reach.of_all(a)?, reach.of_all(b)?);
    if !reach.is_exact {
        for rect in boxes_a.iter_mut().chain(&mut boxes_b) {
            let extent = rect.left().abs() + rect.top().abs() + rect.width() + rect.height();
            let growth = 2.0 * (TRUNCATION + ROUNDING * extent);
            *rect = rect.inflated(growth, growth);
        }
    }
    let near = PyDict::new(a.py());
    for run in hitkit::rect_pairs(&boxes_a, &boxes_b)?.chunk_by(|first, second| first.0 == second.0) {
        let others = run.iter().map(|&(_, j)| b.get_borrowed_item(j)).collect::<PyResult<Vec<_>>>()?;
        near.set_item(a.get_borrowed_item(run[0].0)?, PyList::new(a.py(), others)?)?;
    }
    Ok((near, reach.is_exact))
}

/// A word of a `pygame.mask.Mask`, which is a C `unsigned long`. Its memory holds one column of words after another.
trait Word: Element + Into<u64> {
    const BITS: usize = 8 * size_of::<Self>();

    fn low_bits(word: u64) -> Self;
}

impl Word for u32 {
    fn low_bits(word: u64) -> Self {
        word as Self
    }
}

impl Word for u64 {
    fn low_bits(word: u64) -> Self {
        word
    }
}

/// For each word of pygame's in turn, the index of the word of ours that holds its bits, and their shift.
fn places<W: Word>(width: u32, height: u32) -> impl Iterator<Item = (usize, usize)> {
    let (width, height) = (width as usize, height as usize);
    let lefts = (0..width).step_by(W::BITS);
    lefts.flat_map(move |x| (0..height).map(move |y| (y * width.div_ceil(64) + x / 64, x % 64)))
}

fn read<W: Word>(py: Python, buffer: &PyUntypedBuffer, width: u32, height: u32) -> Result<Mask> {
    let mut words = vec![0; (width.div_ceil(64) * height) as usize];
    for ((index, shift), word) in places::<W>(width, height).zip(buffer.as_typed::<W>()?.to_vec(py)?) {
        words[index] |= word.into() << shift;
    }
    Ok(Mask::from_words(&words, width, height)?)
}

fn write<W: Word>(py: Python, buffer: &PyUntypedBuffer, mask: &Mask) -> Result<()> {
    let (ours, places) = (mask.words().collect::<Vec<_>>(), places::<W>(mask.width(), mask.height()));
    let theirs: Vec<W> = places.map(|(index, shift)| W::low_bits(ours[index] >> shift)).collect();
    Ok(buffer.as_typed()?.copy_from_slice(py, &theirs)?)
}

/// The mask in a buffer that is laid out as pygame's.
#[pyfunction]
pub fn _read_pygame_mask(py: Python, source: Arg, w: Arg, h: Arg) -> Result<crate::mask::Mask> {
    let (w, h) = crate::mask::size(w, h)?;
    let buffer = PyUntypedBuffer::get(source)?;
    let read = if buffer.item_size() == 4 { read::<u32> } else { read::<u64> };
    Ok(read(py, &buffer, w, h)?.into())
}

/// Writes a mask into a buffer that is laid out as pygame's.
#[pyfunction]
pub fn _write_pygame_mask(py: Python, mask: Arg, target: Arg) -> Result<()> {
    let buffer = PyUntypedBuffer::get(target)?;
    let write = if buffer.item_size() == 4 { write::<u32> } else { write::<u64> };
    write(py, &buffer, &arg!(mask))
}
