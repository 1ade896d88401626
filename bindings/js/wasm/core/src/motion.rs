//! Moves, steps and the clock.

use hitkit::{Clock, Move, MoveOptions, Platformer};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::options::{build, fields};
use crate::reply::{Address, List, reply};
use crate::shape::points;
use crate::world::{Handle, RawWorld};

fields!(Rules {
    max_slope "maxSlope": f64,
    snap "snap": f64,
    step "step": f64,
    corner "corner": f64,
});

fields!(Manner {
    response "response": String,
    rules "platformer": Rules,
    dry_run "dryRun": bool,
    drop "drop": bool,
    whole_pixels "wholePixels": bool,
});

fn platformer(rules: &Rules) -> Platformer {
    let mut platformer = Platformer::new();
    build!(platformer from rules: max_slope, snap, step, corner);
    platformer
}

#[wasm_bindgen]
pub fn check_platformer(rules: &Rules) -> Result {
    Ok(platformer(rules).checked().map(drop)?)
}

/// `Move::slide` from what [`RawWorld::move_by`] replied, so that a move leaves nothing behind to free.
#[wasm_bindgen]
pub fn slide_along(x: f64, y: f64, normals: &[f64], up: &[f64], on_floor: bool) -> Address {
    reply(Move::slide_along((x, y).into(), &points(normals), points(up).pop(), on_floor))
}

#[wasm_bindgen]
impl RawWorld {
    pub fn move_by(&mut self, handle: Handle, x: f64, y: f64, manner: Option<Manner>) -> Result<Address> {
        let mut options = MoveOptions::new();
        if let Some(manner) = manner {
            if let Some(response) = manner.response() {
                options = options.response(response.parse()?);
            }
            if let Some(rules) = manner.rules() {
                options = options.platformer(platformer(&rules));
            }
            build!(options from manner: dry_run, drop, whole_pixels);
        }
        let moved = self.world.move_with(self.id(handle)?, (x, y), options)?;
        let flags = (moved.on_floor, moved.on_wall, moved.on_ceiling, moved.started_inside);
        let floor = (moved.floor.map(|floor| self.handle(floor)), moved.floor_normal);
        let (normals, up) = moved.blockers();
        Ok(reply((moved.position, self.hits(&moved.hits), flags, floor, (List(normals), List(up)))))
    }

    pub fn move_solid(&mut self, handle: Handle, x: f64, y: f64) -> Result<Address> {
        let moved = self.world.move_solid(self.id(handle)?, (x, y))?;
        Ok(reply((self.handles(&moved.carried), self.handles(&moved.pushed), self.handles(&moved.crushed))))
    }

    /// `moves` holds a handle, an x and a y for each.
    pub fn move_each_to(&mut self, moves: &[f64]) -> Result {
        let each = moves
            .as_chunks()
            .0
            .iter()
            .map(|&[handle, x, y]| Ok((self.named("moves", handle)?, (x, y).into())));
        Ok(self.world.move_each_to(&each.collect::<Result<Vec<_>>>()?)?)
    }

    pub fn separate(&mut self, handles: &[f64]) -> Result<usize> {
        Ok(self.world.separate(&self.all_named("colliders", handles)?)?)
    }

    pub fn step(&mut self, dt: f64) -> Result<Address> {
        self.world.step_into(dt, &mut self.events)?;
        Ok(reply(List(self.events.iter().map(|event| {
            let who = (event.kind as u32, self.handle(event.a), self.handle(event.b));
            (who, event.time, (event.point, event.normal, event.velocity), event.part)
        }))))
    }
}

#[wasm_bindgen]
pub struct RawClock(Clock);

#[wasm_bindgen]
impl RawClock {
    pub fn with(rate: f64, max_steps: Option<u32>) -> Result<Self> {
        let clock = Clock::new(rate)?;
        Ok(Self(match max_steps {
            Some(max_steps) => clock.with_max_steps(max_steps)?,
            None => clock,
        }))
    }

    pub fn advance(&mut self, elapsed: f64) -> Result<u32> {
        Ok(self.0.advance(elapsed)?)
    }

    pub fn rate(&self) -> f64 {
        self.0.rate()
    }

    pub fn dt(&self) -> f64 {
        self.0.dt()
    }

    pub fn alpha(&self) -> f64 {
        self.0.alpha()
    }
}
