//! Sequential impulses (Catto, "Iterative Dynamics with Temporal Coherence"), four constraints at a time.
//!
//! Bodies do not rotate, so a constraint is one normal n and one tangent. It asks for an impulse λ ≥ 0 such that
//!
//! ```text
//! n · (v_a − v_b) ≥ target        where v_a gains n λ / m_a, and v_b loses n λ / m_b
//! ```
//!
//! and for a friction impulse of at most μ λ against the slip. A *sweep* meets each constraint in turn. That carries
//! news by one body, so a row of N bodies takes N² sweeps, and heavy on light as many as the ratio of their masses.
//! Nesterov's momentum brings both down to their square roots: after k sweeps in one direction, the next starts
//! k / (k + 1) of the last step farther on. It restarts when a sweep turns against it (O'Donoghue and Candès).
//!
//! There are four lanes on every machine, and they are added up in one order, so the bits are the same everywhere.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2, f64x4};

use crate::math::{Vec2, clamp};

const LANES: usize = 4;
type Lanes = [f64; LANES];

/// The index of the level among the velocities. Its inverse mass is zero, as is that of an empty lane.
pub(super) const LEVEL: u32 = 0;

/// The square of the share of a tolerance that is only rounding.
const ROUNDING: f64 = 1e-20;
/// No island gets more than this many times its effort.
const MOST_EFFORT: f64 = 3.0;

/// One constraint, between two of the velocities.
pub(super) struct Row {
    pub ends: [u32; 2],
    pub inverse_masses: [f64; 2],
    pub normal: Vec2,
    pub friction: f64,
    /// The most of its normal impulse that counts for friction.
    pub most_load: f64,
    /// Along the normal and its `perp`.
    pub targets: [f64; 2],
    pub impulses: [f64; 2],
}

/// What four rows ask along their normals, or along their tangents.
#[derive(Clone, Copy, Default)]
struct Axis {
    target: Lanes,
    impulse: Lanes,
    /// What the sweep before the last left.
    previous: Lanes,
}

/// Four rows that share no body.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bundle {
    ends: [[u32; LANES]; 2],
    inverse_masses: [Lanes; 2],
    normal: [Lanes; 2],
    /// 1 / (1/m_a + 1/m_b).
    mass: Lanes,
    along: Axis,
}

/// Their tangents.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Friction {
    coefficient: Lanes,
    most_load: Lanes,
    across: Axis,
}

/// Where a row has been put.
#[derive(Clone, Copy)]
pub(super) struct Lane(u32);

impl Lane {
    #[inline(always)]
    fn split(self) -> (usize, usize) {
        (self.0 as usize / LANES, self.0 as usize % LANES)
    }
}

/// When to stop.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// After so many sweeps, it is enough that the last changed the velocities by `tolerance`, as a root mean square
    /// by mass. Sooner the test is stricter and later laxer, by the sixth power, so what is cheap is solved exactly.
    pub sweeps: f64,
    pub tolerance: f64,
}

/// The rows of one island.
pub(super) struct System {
    simd: Level,
    bundles: Vec<Bundle>,
    /// One for each bundle, or none if the island has no friction.
    frictions: Vec<Friction>,
    has_friction: bool,
    /// The lanes in use in the last bundle.
    filled: usize,
    total_mass: f64,
    pub velocities: Vec<[f64; 2]>,
    previous: Vec<[f64; 2]>,
}

impl Default for System {
    fn default() -> Self {
        let (bundles, frictions, velocities, previous) = Default::default();
        Self {
            simd: Level::new(),
            bundles,
            frictions,
            has_friction: false,
            filled: LANES,
            total_mass: 0.0,
            velocities,
            previous,
        }
    }
}

impl System {
    pub fn clear(&mut self, has_friction: bool) {
        self.bundles.clear();
        self.frictions.clear();
        (self.has_friction, self.filled, self.total_mass) = (has_friction, LANES, 0.0);
    }

    /// The index of the bundle that is being filled.
    #[inline(always)]
    pub fn open_bundle(&self) -> u32 {
        self.bundles.len() as u32
    }

    /// `is_taken` says that one of its bodies is in the open bundle already.
    #[inline(always)]
    pub fn add(&mut self, row: Row, is_taken: bool) -> Lane {
        if is_taken || self.filled == LANES {
            self.bundles.push(Bundle::default());
            self.frictions.extend(self.has_friction.then(Friction::default));
            self.filled = 0;
        }
        let (last, lane) = (self.bundles.len() - 1, self.filled % LANES);
        let (bundle, mass) = (&mut self.bundles[last], 1.0 / (row.inverse_masses[0] + row.inverse_masses[1]));
        for side in 0..2 {
            (bundle.ends[side][lane], bundle.inverse_masses[side][lane]) =
                (row.ends[side], row.inverse_masses[side]);
        }
        (bundle.normal[0][lane], bundle.normal[1][lane], bundle.mass[lane]) =
            (row.normal.x, row.normal.y, mass);
        (bundle.along.target[lane], bundle.along.impulse[lane]) = (row.targets[0], row.impulses[0]);
        if let Some(Friction { coefficient, most_load, across }) = self.frictions.last_mut() {
            most_load[lane] = row.most_load;
            (coefficient[lane], across.target[lane], across.impulse[lane]) =
                (row.friction, row.targets[1], row.impulses[1]);
        }
        (self.filled, self.total_mass) = (lane + 1, self.total_mass + mass);
        Lane((last * LANES + lane) as u32)
    }

    /// By how much a row's speed along its normal exceeds its target.
    #[inline(always)]
    pub fn excess(&self, lane: Lane) -> f64 {
        let (bundle, lane) = (&self.bundles[lane.split().0], lane.split().1);
        let [a, b] = [0, 1].map(|side| Vec2::from(self.velocities[bundle.ends[side][lane] as usize]));
        (a - b).dot(Vec2::new(bundle.normal[0][lane], bundle.normal[1][lane])) - bundle.along.target[lane]
    }

    #[inline(always)]
    pub fn impulses(&self, lane: Lane) -> [f64; 2] {
        let (bundle, lane) = lane.split();
        [
            self.bundles[bundle].along.impulse[lane],
            self.frictions.get(bundle).map_or(0.0, |it| it.across.impulse[lane]),
        ]
    }

    /// Gives a row another target along its normal and the impulses to start from, and lets all its load count.
    #[inline(always)]
    pub fn reset(&mut self, lane: Lane, target: f64, impulses: [f64; 2]) {
        let (bundle, lane) = lane.split();
        let along = &mut self.bundles[bundle].along;
        (along.target[lane], along.impulse[lane]) = (target, impulses[0]);
        if let Some(friction) = self.frictions.get_mut(bundle) {
            (friction.across.impulse[lane], friction.most_load[lane]) = (impulses[1], f64::MAX);
        }
    }

    /// Takes the [`velocities`](Self::velocities) from what they would be with no impulses to what they are.
    pub fn solve(&mut self, effort: Effort) {
        dispatch!(self.simd, simd => self.solve_by(simd, effort));
    }

    #[inline(always)]
    fn solve_by<S: Simd>(&mut self, simd: S, effort: Effort) {
        self.warm_start(simd);
        let (mut run, mut sweeps) = (0.0, 0.0);
        loop {
            let momentum = run / (run + 1.0);
            for (velocity, previous) in
                self.velocities.as_flattened_mut().iter_mut().zip(self.previous.as_flattened_mut())
            {
                *velocity += (*velocity - std::mem::replace(previous, *velocity)) * momentum;
            }
            let (error, progress) = if self.has_friction {
                self.sweep::<S, true>(simd, momentum)
            } else {
                self.sweep::<S, false>(simd, momentum)
            };
            (run, sweeps) = (if progress < 0.0 { 0.0 } else { run + 1.0 }, sweeps + 1.0);
            let spent = sweeps / effort.sweeps;
            let tolerance = effort.tolerance * (spent * spent * spent) * (spent * spent * spent);
            if error
                <= (tolerance * tolerance + ROUNDING * effort.tolerance * effort.tolerance) * self.total_mass
                || spent >= MOST_EFFORT
            {
                return;
            }
        }
    }

    /// Applies the rows' impulses, scaled by the share θ that leaves the least energy.
    ///
    /// If in full they would add d to the velocities, θ = Σ λ (target − n·v) / Σ λ n·d. So the load of a moment ago,
    /// which may have been a blow, never throws the bodies apart.
    #[inline(always)]
    fn warm_start<S: Simd>(&mut self, simd: S) {
        let Self { bundles, frictions, velocities, previous: added, .. } = self;
        added.clear();
        added.resize(velocities.len(), [0.0; 2]);
        let (zero, none) = (f64x4::splat(simd, 0.0), Axis::default());
        let (mut wanted, mut given) = (zero, zero);
        for (index, bundle) in bundles.iter().enumerate() {
            let (along, across) = (&bundle.along, frictions.get(index).map_or(&none, |it| &it.across));
            let (push, rub, ends) =
                (load(simd, &along.impulse), load(simd, &across.impulse), Ends::gather(simd, bundle, added));
            let (free, slip) = Ends::gather(simd, bundle, velocities).speeds(simd, bundle);
            let (speed, slide) = ends.speeds(simd, bundle);
            wanted += push * (load(simd, &along.target) - free) + rub * (load(simd, &across.target) - slip);
            // Σ λ n·d is Σ m d², which each impulse j raises by 2 j·d + j² / mass.
            given += (push * speed + rub * slide) * 2.0 + (push * push + rub * rub) * bundle.lightness(simd);
            ends.apply(simd, bundle, push, rub, added);
        }
        let share = if sum(given) > 0.0 { clamp(sum(wanted) / sum(given), 0.0, 1.0) } else { 0.0 };
        for axis in
            bundles.iter_mut().map(|it| &mut it.along).chain(frictions.iter_mut().map(|it| &mut it.across))
        {
            axis.impulse = axis.impulse.map(|impulse| impulse * share);
            axis.previous = axis.impulse;
        }
        for (velocity, added) in velocities.as_flattened_mut().iter_mut().zip(added.as_flattened()) {
            *velocity += added * share;
        }
    }

    /// Gives Σ Δλ² / mass, which is twice the energy of what it changed, and how far that went the way of the
    /// momentum.
    #[inline(always)]
    fn sweep<S: Simd, const FRICTION: bool>(&mut self, simd: S, momentum: f64) -> (f64, f64) {
        let (zero, velocities) = (f64x4::splat(simd, 0.0), &mut self.velocities[..]);
        let (mut error, mut progress) = (zero, zero);
        for (index, bundle) in self.bundles.iter_mut().enumerate() {
            let (ends, mass) = (Ends::gather(simd, bundle, velocities), load(simd, &bundle.mass));
            // With no rotation, neither impulse changes the speed that the other is about.
            let ((speed, slide), lightness) = (ends.speeds(simd, bundle), bundle.lightness(simd));
            let (start, wanted) = bundle.along.begin(simd, momentum, mass, speed);
            let impulse = wanted.max(zero);
            let (push, step) = (impulse - start, bundle.along.end(simd, impulse));
            let (mut rub, mut changed, mut along) = (zero, push * push, push * step);
            if FRICTION {
                let Friction { coefficient, most_load, across } = &mut self.frictions[index];
                let ((start, wanted), grip) = (
                    across.begin(simd, momentum, mass, slide),
                    load(simd, coefficient) * impulse.min(load(simd, most_load)),
                );
                // Of two zeros, processors differ in which is the greater. The sum makes it positive on all.
                let impulse = wanted.min(grip).max(-grip) + zero;
                rub = impulse - start;
                (changed, along) = (changed + rub * rub, along + rub * across.end(simd, impulse));
            }
            (error, progress) = (error + changed * lightness, progress + along * lightness);
            if FRICTION {
                ends.apply(simd, bundle, push, rub, velocities)
            } else {
                ends.push(simd, bundle, push, velocities)
            }
        }
        (sum(error), sum(progress))
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f64x4<S> {
    f64x4::from_slice(simd, lanes)
}

#[inline(always)]
fn sum<S: Simd>(lanes: f64x4<S>) -> f64 {
    (lanes[0] + lanes[1]) + (lanes[2] + lanes[3])
}

impl Bundle {
    /// 1 / mass.
    #[inline(always)]
    fn lightness<S: Simd>(&self, simd: S) -> f64x4<S> {
        load(simd, &self.inverse_masses[0]) + load(simd, &self.inverse_masses[1])
    }
}

impl Axis {
    /// The impulse that the momentum has brought it to, and the one that would meet its target from `speed`.
    #[inline(always)]
    fn begin<S: Simd>(
        &self,
        simd: S,
        momentum: f64,
        mass: f64x4<S>,
        speed: f64x4<S>,
    ) -> (f64x4<S>, f64x4<S>) {
        let impulse = load(simd, &self.impulse);
        let start = impulse + (impulse - load(simd, &self.previous)) * momentum;
        (start, start + mass * (load(simd, &self.target) - speed))
    }

    /// Takes a new impulse, and gives the step from the last.
    #[inline(always)]
    fn end<S: Simd>(&mut self, simd: S, impulse: f64x4<S>) -> f64x4<S> {
        self.previous = std::mem::replace(&mut self.impulse, impulse.into());
        impulse - load(simd, &self.previous)
    }
}

/// The velocities of a bundle's first bodies and of its second, as x and y.
struct Ends<S: Simd>([[f64x4<S>; 2]; 2]);

impl<S: Simd> Ends<S> {
    #[inline(always)]
    fn gather(simd: S, bundle: &Bundle, velocities: &[[f64; 2]]) -> Self {
        Self([gather(simd, &bundle.ends[0], velocities), gather(simd, &bundle.ends[1], velocities)])
    }

    /// The first's less the second's, along the normal and along its `perp`.
    #[inline(always)]
    fn speeds(&self, simd: S, bundle: &Bundle) -> (f64x4<S>, f64x4<S>) {
        let ([[ax, ay], [bx, by]], nx, ny) =
            (self.0, load(simd, &bundle.normal[0]), load(simd, &bundle.normal[1]));
        ((ax - bx) * nx + (ay - by) * ny, (ay - by) * nx - (ax - bx) * ny)
    }

    /// Adds impulses along the normal and its `perp`.
    #[inline(always)]
    fn apply(self, simd: S, bundle: &Bundle, push: f64x4<S>, rub: f64x4<S>, velocities: &mut [[f64; 2]]) {
        let (nx, ny) = (load(simd, &bundle.normal[0]), load(simd, &bundle.normal[1]));
        self.add(simd, bundle, [nx * push - ny * rub, ny * push + nx * rub], velocities);
    }

    #[inline(always)]
    fn push(self, simd: S, bundle: &Bundle, push: f64x4<S>, velocities: &mut [[f64; 2]]) {
        self.add(
            simd,
            bundle,
            [load(simd, &bundle.normal[0]) * push, load(simd, &bundle.normal[1]) * push],
            velocities,
        );
    }

    #[inline(always)]
    fn add(self, simd: S, bundle: &Bundle, [x, y]: [f64x4<S>; 2], velocities: &mut [[f64; 2]]) {
        let ([[ax, ay], [bx, by]], [first, second]) = (self.0, &bundle.inverse_masses);
        let (first, second) = (load(simd, first), load(simd, second));
        scatter([ax + x * first, ay + y * first], &bundle.ends[0], velocities);
        scatter([bx - x * second, by - y * second], &bundle.ends[1], velocities);
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, &[a, b, c, d]: &[u32; LANES], velocities: &[[f64; 2]]) -> [f64x4<S>; 2] {
    let (a, b) =
        (f64x2::from_slice(simd, &velocities[a as usize]), f64x2::from_slice(simd, &velocities[b as usize]));
    let (c, d) =
        (f64x2::from_slice(simd, &velocities[c as usize]), f64x2::from_slice(simd, &velocities[d as usize]));
    [a.zip_low(b).combine(c.zip_low(d)), a.zip_high(b).combine(c.zip_high(d))]
}

#[inline(always)]
fn scatter<S: Simd>([x, y]: [f64x4<S>; 2], &[a, b, c, d]: &[u32; LANES], velocities: &mut [[f64; 2]]) {
    let ((low_x, high_x), (low_y, high_y)) = (x.split(), y.split());
    velocities[a as usize] = low_x.zip_low(low_y).into();
    velocities[b as usize] = low_x.zip_high(low_y).into();
    velocities[c as usize] = high_x.zip_low(high_y).into();
    velocities[d as usize] = high_x.zip_high(high_y).into();
}
