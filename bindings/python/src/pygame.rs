//! The loops of `hitkit.pygame` that are too slow in Python. They know pygame's objects only by their attributes.

use std::iter::from_fn;
use std::mem::take;

use hitkit::limits::MAX_COORDINATE;
use hitkit::{Mask, Rect};
use pyo3::buffer::{Element, PyUntypedBuffer};
use pyo3::exceptions::PyException;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use rustc_hash::FxHashMap;

use crate::args::{Arg, arg, wrong};
use crate::error::{Error, Result};

/// More than pygame can lose by truncating a rect's corner and size, and again when it inflates one.
const TRUNCATION: f64 = 4.0;
/// More than an `FRect` can lose to rounding, as a share of a coordinate.
const ROUNDING: f64 = 1.0 / (1 << 20) as f64;
/// Indexing a box costs as much as testing it against this many.
const INDEXING: usize = 32;

/// A sprite that has been read.
struct Sprite<'a, 'py> {
    object: Arg<'a, 'py>,
    rect: Bound<'py, PyAny>,
    reach: Rect,
}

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

impl<'py> Reach<'_, 'py> {
    fn of<'a>(&mut self, sprite: Arg<'a, 'py>) -> Result<Sprite<'a, 'py>> {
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
        let reach = match self.test {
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
        };
        let numbers = [reach.left(), reach.top(), reach.width(), reach.height()];
        if !numbers.iter().all(|number| number.abs() <= MAX_COORDINATE) {
            return Err(wrong("rect", "within the limits", &rect));
        }
        Ok(Sprite { object: sprite, rect, reach })
    }

    fn of_all<'a>(&mut self, sprites: &'a [Bound<'py, PyAny>]) -> Result<Vec<Sprite<'a, 'py>>> {
        let mut read = Vec::with_capacity(sprites.len());
        for sprite in sprites {
            read.push(self.of(sprite)?);
        }
        Ok(read)
    }

    /// With room for pygame's rounding, if there is any.
    fn loosened(&self, rect: Rect) -> Rect {
        if self.is_exact {
            return rect;
        }
        let extent = rect.left().abs() + rect.top().abs() + rect.width() + rect.height();
        let growth = 2.0 * (TRUNCATION + ROUNDING * extent);
        rect.inflated(growth, growth)
    }
}

/// pygame's loop over two groups, with the kills noted for later.
struct Search<'a, 'py> {
    reach: Reach<'a, 'py>,
    /// Says which of the sprites near one it hits: a function of `_rows.py`. Without one, their rects do.
    row: Option<Arg<'a, 'py>>,
    /// Whether a sprite of `a` is killed as soon as it hits, and one of `b` as soon as it is hit.
    kills: (bool, bool),
    /// `Sprite.kill`.
    plain_kill: Arg<'a, 'py>,
    hits: Bound<'py, PyDict>,
    victims: Vec<Bound<'py, PyAny>>,
    /// How many sprites of `a` have had their turn.
    done: usize,
}

impl<'py> Search<'_, 'py> {
    /// Fails, between two turns, at anything that pygame had better see for itself.
    fn run(&mut self, a: &[Bound<'py, PyAny>], b: &[Bound<'py, PyAny>]) -> Result<()> {
        let ((kills_a, kills_b), b) = (self.kills, self.reach.of_all(b)?);
        let (mut survivors, mut is_gone) = (Vec::from_iter(0..b.len()), vec![false; b.len()]);
        // A sprite may be in both groups.
        let mut places = FxHashMap::default();
        if kills_a {
            places.extend(b.iter().enumerate().map(|(j, other)| (other.object.as_ptr(), j)));
        }
        let (mut ours, mut theirs, mut near) = (Vec::new(), Vec::new(), Vec::with_capacity(b.len()));

        while self.done < a.len() && !survivors.is_empty() {
            // Each round takes as many sprites as all before it, against those of `b` that are left. So it cannot
            // find more pairs than pygame has tested by then, and a heap is over after the first.
            let end = if kills_b { (2 * self.done).clamp(1, a.len()) } else { a.len() };
            let round = self.reach.of_all(&a[self.done..end])?;
            ours.splice(.., round.iter().map(|sprite| self.reach.loosened(sprite.reach)));
            theirs.splice(.., survivors.iter().map(|&j| self.reach.loosened(b[j].reach)));
            let is_indexed = ours.len().saturating_mul(theirs.len()) > INDEXING * (ours.len() + theirs.len());
            let pairs = if is_indexed { hitkit::rect_pairs(&ours, &theirs)? } else { Vec::new() };
            let mut pairs = pairs.into_iter().peekable();

            for (i, sprite) in round.iter().enumerate() {
                near.clear();
                if is_indexed {
                    near.extend(from_fn(|| pairs.next_if(|pair| pair.0 == i)).map(|(_, k)| survivors[k]));
                } else {
                    near.extend(ours[i].all_hits(&theirs).map(|k| survivors[k]));
                }
                near.retain(|&j| !is_gone[j]);
                self.narrow(sprite, &b, &mut near)?;
                if !near.is_empty() {
                    let hit = near.iter().map(|&j| b[j].object);
                    let lost = if kills_b { &near[..] } else { &[] };
                    let victims = hit.clone().take(lost.len()).chain(kills_a.then_some(sprite.object));
                    victims.clone().try_for_each(|victim| self.check_kill(victim))?;
                    self.hits.set_item(sprite.object, PyList::new(self.hits.py(), hit)?)?;
                    self.victims.extend(victims.cloned());
                    lost.iter().chain(places.get(&sprite.object.as_ptr())).for_each(|&j| is_gone[j] = true);
                }
                self.done += 1;
            }
            survivors.retain(|&j| !is_gone[j]);
        }
        self.done = a.len();
        Ok(())
    }

    /// Keeps in `near` the sprites of `b` that are really hit.
    fn narrow(&self, sprite: &Sprite<'_, 'py>, b: &[Sprite<'_, 'py>], near: &mut Vec<usize>) -> PyResult<()> {
        if self.reach.is_exact || near.is_empty() {
            return Ok(());
        }
        let py = self.hits.py();
        if let Some(row) = self.row {
            let others = PyList::new(py, near.iter().map(|&j| b[j].object))?;
            let hit = row.call1((sprite.object, others, self.reach.collided))?.cast_into::<PyList>()?;
            let mut hit = hit.iter().peekable();
            near.retain(|&j| hit.next_if(|other| other.is(b[j].object)).is_some());
        } else {
            let touches = sprite.rect.getattr(intern!(py, "colliderect"))?;
            for j in take(near) {
                near.extend(touches.call1((&b[j].rect,))?.is_truthy()?.then_some(j));
            }
        }
        Ok(())
    }

    /// A `kill` of the game's own may move or add sprites, which pygame would see at its next pair.
    fn check_kill(&self, sprite: Arg) -> Result<()> {
        let kill = sprite.getattr(intern!(sprite.py(), "kill"))?;
        let is_plain = kill.getattr(intern!(sprite.py(), "__func__"))?.is(self.plain_kill);
        if is_plain { Ok(()) } else { Err(Error::new("InvalidError", "kill", "is overridden")) }
    }
}

/// As much of `groupcollide` as can be done here: the hits, the sprites to kill, in order, and how many of `a` are
/// done with. Any others are left to pygame.
///
/// `known` is what `_rows.recognise` gave.
#[pyfunction]
pub fn _collide_groups<'py>(
    a: Vec<Bound<'py, PyAny>>,
    b: Vec<Bound<'py, PyAny>>,
    kills: (bool, bool),
    collided: Arg<'_, 'py>,
    known: (Bound<'py, PyAny>, Bound<'py, PyString>, Bound<'py, PyAny>),
    rect_types: Vec<Bound<'py, PyAny>>,
    plain_kill: Arg<'_, 'py>,
) -> PyResult<(Bound<'py, PyDict>, Vec<Bound<'py, PyAny>>, usize)> {
    let (py, (row, test, ratio)) = (collided.py(), known);
    let test = match test.to_str()? {
        "circle" => Test::Circle,
        "mask" => Test::Mask,
        _ => Test::Rect,
    };
    // A ratio that is no number gives no box within the limits.
    let ratio = ratio.extract().unwrap_or(f64::NAN);
    let is_exact = test == Test::Rect && ratio == 1.0;
    let reach = Reach { test, ratio, collided, rect_types: &rect_types, is_exact };
    let row = (!is_exact).then_some(&row);
    let (hits, victims) = (PyDict::new(py), Vec::new());
    let mut search = Search { reach, row, kills, plain_kill, hits, victims, done: 0 };
    match search.run(&a, &b) {
        Err(Error::Python(interrupt)) if !interrupt.is_instance_of::<PyException>(py) => Err(interrupt),
        _ => Ok((search.hits, search.victims, search.done)),
    }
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
