//! What to show of a collider between two fixed steps.

use std::f64::consts::FRAC_PI_4;

use bevy_math::{BVec3, DVec3};

use super::placement::shortest_turn;

/// A `Transform` that is written farther than this in x, y or angle is shown there at once, and not on the way.
const FARTHEST: DVec3 = DVec3::new(32.0, 32.0, FRAC_PI_4);

/// A collider's x, y and angle before and after the last fixed step.
#[derive(Clone, Copy)]
pub struct Easing {
    from: DVec3,
    to: DVec3,
    /// Those that the game wrote in the last frame, outside the fixed steps. If the next frame showed them late,
    /// a game that adds to them in each `Update` would lose that much each time.
    held: BVec3,
}

impl Easing {
    pub fn at(pose: DVec3) -> Self {
        Self { from: pose, to: pose, held: BVec3::FALSE }
    }

    pub fn begin_step(&mut self) {
        self.from = self.to;
    }

    pub fn end_steps(&mut self) {
        self.from = DVec3::select(std::mem::take(&mut self.held), self.to, self.from);
    }

    /// The world has moved it. Outside a step that is shown at once, as is the platform that carried it.
    pub fn moved(&mut self, pose: DVec3, in_step: bool) {
        if !in_step {
            self.from = pose + (self.from - self.to);
        }
        self.to = pose;
    }

    /// The game has written these `channels` of its `Transform`.
    pub fn written(&mut self, pose: DVec3, channels: BVec3, in_step: bool) {
        let is_far = difference(self.to, pose).abs().cmpgt(FARTHEST);
        let has_jumped = is_far.x || is_far.y;
        self.moved(pose, in_step);
        self.from = DVec3::select(BVec3::new(has_jumped, has_jumped, is_far.z), pose, self.from);
        if !in_step {
            self.from = DVec3::select(channels, pose, self.from);
            self.held |= channels;
        }
    }

    /// `blend` is 0 before the last step, and 1 after it.
    pub fn shown(&self, blend: f64) -> DVec3 {
        self.to - difference(self.from, self.to) * (1.0 - blend)
    }

    pub fn is_still(&self) -> bool {
        self.from == self.to && !self.held.any()
    }
}

fn difference(from: DVec3, to: DVec3) -> DVec3 {
    (to - from).with_z(shortest_turn(to.z - from.z))
}
