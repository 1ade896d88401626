//! A hash of a world's state, the same on every machine.

use std::fmt;

use rustc_hash::FxHashMap;

use super::links::Link;
use super::{Flags, World};
use crate::contacts::{Contact, ContactFace};
use crate::convex::Convex;
use crate::mask::Mask;
use crate::math::Vec2;
use crate::shape::{Form, Grid, Shape};

/// What [`World::state_hash`] gives. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl From<StateHash> for u64 {
    fn from(hash: StateHash) -> Self {
        hash.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

struct Digest(u64);

/// Each list ends with its length.
impl Digest {
    fn new(kind: u64) -> Self {
        let mut digest = Self(0x243f_6a88_85a3_08d3);
        digest.word(kind);
        digest
    }

    /// Each stage can be undone, so one changed word always changes the result.
    fn word(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        self.0 = (mixed ^ mixed >> 29).wrapping_add(1);
    }

    fn list<T>(&mut self, items: &[T], mut each: impl FnMut(&mut Self, &T)) {
        items.iter().for_each(|item| each(self, item));
        self.word(items.len() as u64);
    }

    fn integers(&mut self, integers: &[u32]) {
        self.list(integers, |digest, &integer| digest.word(integer.into()));
    }

    /// The two zeros hash alike.
    fn numbers(&mut self, numbers: &[f64]) {
        self.list(numbers, |digest, number| digest.word((number + 0.0).to_bits()));
    }

    fn vectors(&mut self, vectors: &[Vec2]) {
        self.list(vectors, |digest, vector| digest.numbers(&[vector.x, vector.y]));
    }

    fn of_contact(
        &Contact { slots: [a, b], faces, is_pressed, foothold, is_dropping, carry }: &Contact,
    ) -> u64 {
        let mut digest = Self::new(u64::from(a) << 32 | u64::from(b));
        digest.integers(&[is_pressed.into(), is_dropping.into()]);
        digest.vectors(foothold.as_slice());
        digest.numbers(&[carry]);
        for ContactFace { normal, impulse } in faces {
            digest.numbers(&[normal.x, normal.y, impulse[0], impulse[1]]);
        }
        digest.0
    }

    fn convex(&mut self, convex: &Convex) {
        self.list(&convex.corners, |digest, corner| {
            digest.numbers(&[corner.point.x, corner.point.y, convex.radius])
        });
    }

    fn cells(&mut self, grid: &Grid, mask: &Mask) {
        self.integers(&[mask.width(), mask.height()]);
        self.vectors(&[grid.origin, grid.cell]);
        for y in 0..mask.height() {
            (0..mask.width().div_ceil(64))
                .for_each(|strip| self.word(mask.window(i64::from(strip) * 64, y.into())));
        }
    }
}

/// Hashes shapes by what they hold; a large one only once, however many share it.
#[derive(Default)]
struct Shapes {
    /// By address, a place in `hashes`.
    known: FxHashMap<u64, u32>,
    hashes: Vec<u64>,
}

impl Shapes {
    fn hash(&mut self, shape: &Shape) -> u64 {
        let address = std::ptr::from_ref(shape.form()).addr() as u64;
        if let Some(&place) = self.known.get(&address) {
            return self.hashes[place as usize];
        }
        let mut digest = Digest::new(0);
        match shape.form() {
            Form::Convex(convex) => {
                digest.convex(convex);
                return digest.0;
            }
            Form::Polygon(polygon) => {
                digest.word(1);
                digest.list(&polygon.rings.0, |digest, ring| digest.vectors(ring));
            }
            Form::Polyline(segments) => {
                digest.word(2);
                digest.list(segments.items(), Digest::convex);
            }
            Form::Compound(compound) => {
                digest.word(3);
                digest.list(compound.1.items(), |digest, member| digest.word(self.hash(member)));
            }
            Form::Pixels(pixels) => {
                digest.word(4);
                digest.cells(&pixels.grid, &pixels.mask);
            }
            Form::Tiles(tiles) => {
                digest.word(5);
                for mask in [&tiles.full, &tiles.special] {
                    digest.cells(&tiles.grid, mask);
                    for run in mask.runs(mask.cells()) {
                        (run.left..run.right).for_each(|x| digest.integers(tiles.get(x, run.top).as_slice()));
                    }
                }
                digest.list(&tiles.kinds, |digest, (number, kind)| {
                    digest.word(u64::from(*number));
                    digest.word(kind.shape.as_ref().map_or(0, |shape| self.hash(shape)));
                    digest.vectors(kind.one_way.as_slice());
                    digest.numbers(kind.friction.as_slice());
                    digest.numbers(kind.restitution.as_slice());
                    digest.vectors(kind.surface_velocity.as_slice());
                });
            }
        }
        self.known.insert(address, self.hashes.len() as u32);
        self.hashes.push(digest.0);
        digest.0
    }
}

impl World {
    /// A hash of the world's state, to check that two machines or a replay agree.
    ///
    /// It leaves out `data`, the broad phase, and the order of the calls since the last step, so compare hashes
    /// just after a step. It is the same on every platform and in every language, within one version.
    pub fn state_hash(&self) -> StateHash {
        let (state, store, mut shapes) = (&self.state, &self.state.store, Shapes::default());
        let mut digest = Digest::new(state.substeps.into());
        digest.vectors(&[state.gravity, state.up]);
        digest.list(&state.layers.table, |digest, &row| digest.word(row));
        digest.integers(&[state.layers.is_closed.into(), state.top_down.into()]);
        for name in state.layers.names.iter() {
            digest.list(name.as_bytes(), |digest, &byte| digest.word(byte.into()));
        }
        for slot in (0..store.hot.len() as u32).filter(|&slot| store.hot(slot).is(Flags::ALIVE)) {
            let (cold, rare, pose) = (store.cold(slot), store.rare(slot), store.own_pose(slot));
            let owner = Some(cold.owner_slot.get()).filter(|&owner| store.holds(owner, cold.owner_serial));
            let (max_slope, step) = rare.footing.rules.unwrap_or((-1.0, -1.0));
            digest.integers(&[slot, store.hot(slot).group.0.into(), cold.enabled.into(), cold.hits_left]);
            digest.word(shapes.hash(store.shape(slot)));
            digest.vectors(&[pose.position(), rare.force, rare.remainder]);
            digest.numbers(&rare.material.numbers());
            digest.numbers(&[pose.angle(), rare.angular_velocity]);
            digest.numbers(&[max_slope, step, rare.footing.reach, store.sleep.idle_time(slot)]);
            digest.vectors(store.velocity(slot).as_slice());
            digest.vectors(rare.one_way.as_slice());
            digest.integers(rare.parent.as_slice());
            digest.integers(owner.as_slice());
            digest.integers(&rare.ignored);
        }
        digest.integers(&store.free);
        digest.integers(&store.held);
        // A sum, since links and contacts are kept in no order.
        let link = |&Link { slots: [a, b], .. }| Digest::new(u64::from(a) << 32 | u64::from(b)).0;
        digest.word(state.links.all().map(link).fold(0, u64::wrapping_add));
        digest.word(state.contacts.all().map(Digest::of_contact).fold(0, u64::wrapping_add));
        digest.word(
            store.sleep.disturbed.iter().map(|&slot| Digest::new(slot.into()).0).fold(0, u64::wrapping_add),
        );
        for event in state.pending.queue.iter().map(|waiting| &waiting.event) {
            digest.integers(&[event.kind as u32, event.a.slot, event.b.slot]);
            digest.vectors(&[event.point, event.normal, event.velocity]);
        }
        StateHash(digest.0)
    }
}
