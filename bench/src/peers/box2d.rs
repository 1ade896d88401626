//! Box2D's `b2DynamicTree`, without the physics world around it.

use std::ffi::{c_int, c_void};

use boxdd_sys::ffi::*;

use super::{Bounds, FixedIndex, MovingIndex, Ray};

pub struct Box2d {
    /// Valid from `default` until `drop`, which is what each call below relies on.
    tree: b2DynamicTree,
    proxies: Vec<(c_int, Bounds)>,
}

impl Box2d {
    /// `boxdd-sys` leaves Box2D's asserts on unless `CFLAGS` turns them off, and such a time is not fair.
    pub fn is_optimised() -> bool {
        option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG"))
    }

    /// As Box2D's own step does it: enlarge what moved, then rebuild the enlarged part.
    fn update(&mut self, count: usize, bounds: impl Fn(usize) -> Bounds) {
        let is_new = self.proxies.is_empty();
        for i in 0..count {
            let new = bounds(i);
            if is_new {
                // SAFETY: the tree is valid.
                let proxy = unsafe { b2DynamicTree_CreateProxy(&mut self.tree, aabb(new), 1, i as u64) };
                self.proxies.push((proxy, new));
            }
            let (proxy, old) = &mut self.proxies[i];
            if (old.min, old.max) != (new.min, new.max) {
                *old = new;
                // SAFETY: the proxy is this tree's.
                unsafe { b2DynamicTree_EnlargeProxy(&mut self.tree, *proxy, aabb(new)) };
            }
        }
        // SAFETY: the tree is valid.
        unsafe { b2DynamicTree_Rebuild(&mut self.tree, is_new) };
    }

    fn visit<F: FnMut(u32)>(&self, bounds: Bounds, mut found: F) {
        unsafe extern "C" fn call<F: FnMut(u32)>(_: c_int, item: u64, found: *mut c_void) -> bool {
            // SAFETY: this is the `F` passed below, which outlives the query.
            unsafe { (*found.cast::<F>())(item as u32) };
            true
        }
        // SAFETY: the tree is valid, and the context has the type that the callback expects.
        unsafe { b2DynamicTree_QueryAll(&self.tree, aabb(bounds), Some(call::<F>), (&raw mut found).cast()) };
    }
}

impl Default for Box2d {
    fn default() -> Self {
        // SAFETY: any capacity is allowed; the tree grows.
        Self { tree: unsafe { b2DynamicTree_Create(16) }, proxies: Vec::new() }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the tree is valid, and is not used again.
        unsafe { b2DynamicTree_Destroy(&mut self.tree) };
    }
}

impl MovingIndex for Box2d {
    const NAME: &str = "Box2D";

    fn self_pairs(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        mut found: impl FnMut(u32, u32),
    ) {
        self.update(count, bounds);
        for (&(_, bounds), a) in self.proxies.iter().zip(0..) {
            self.visit(bounds, |b| {
                if a < b {
                    found(a, b);
                }
            });
        }
    }

    fn probe(
        &mut self,
        count: usize,
        bounds: impl Fn(usize) -> Bounds,
        probes: impl Iterator<Item = Bounds>,
        mut found: impl FnMut(u32, u32),
    ) {
        self.update(count, bounds);
        for (i, probe) in probes.enumerate() {
            self.visit(probe, |item| found(i as u32, item));
        }
    }
}

struct Cast<'a> {
    ray: Ray,
    boxes: &'a [Bounds],
    first: Option<(u32, f32)>,
}

impl FixedIndex for Box2d {
    fn build(boxes: &[Bounds]) -> Self {
        let mut index = Self::default();
        index.update(boxes.len(), |i| boxes[i]);
        index
    }

    fn query(&mut self, bounds: Bounds, found: impl FnMut(u32)) {
        self.visit(bounds, found);
    }

    fn cast(&mut self, ray: Ray, boxes: &[Bounds]) -> Option<(u32, f32)> {
        /// Returns the time to clip the ray to, or -1 to leave it as it is.
        unsafe extern "C" fn test(
            input: *const b2RayCastInput,
            _: c_int,
            item: u64,
            cast: *mut c_void,
        ) -> f32 {
            // SAFETY: Box2D passes a live input, and the `Cast` given below, which outlives the query.
            let (limit, cast) = unsafe { ((*input).maxFraction, &mut *cast.cast::<Cast>()) };
            let Some(time) = cast.ray.enters(&cast.boxes[item as usize], limit) else { return -1.0 };
            cast.first = Some((item as u32, time));
            time
        }
        let input =
            b2RayCastInput { origin: vector(ray.start), translation: vector(ray.motion), maxFraction: 1.0 };
        let mut cast = Cast { ray, boxes, first: None };
        // SAFETY: the tree is valid, and the context has the type that the callback expects.
        unsafe { b2DynamicTree_RayCast(&self.tree, &input, u64::MAX, Some(test), (&raw mut cast).cast()) };
        cast.first
    }
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn aabb(bounds: Bounds) -> b2AABB {
    b2AABB { lowerBound: vector(bounds.min), upperBound: vector(bounds.max) }
}
