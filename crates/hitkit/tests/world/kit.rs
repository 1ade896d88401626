//! Short names for what the tests share.

use std::fmt::Debug;

use hitkit::{ColliderDef, ColliderId, ErrorKind, Event, EventKind, Result, Shape, World};

pub const SOLID: ColliderDef<'static> = ColliderDef::solid();
pub const DAMAGE: ColliderDef<'static> = ColliderDef::damage();
pub const TRIGGER: ColliderDef<'static> = ColliderDef::trigger();

pub trait Scene {
    fn rect(&mut self, rect: (i32, i32, i32, i32), def: ColliderDef<'_>) -> ColliderId;
    fn circle(&mut self, center: (i32, i32), radius: i32, def: ColliderDef<'_>) -> ColliderId;
    /// The events of a step, with their times to nine places.
    fn happenings(&mut self, dt: f64) -> Vec<(EventKind, ColliderId, ColliderId, f64)>;
    /// Checks that a call is refused with this kind of error, which names `argument`, and changes nothing.
    fn refuses<T: Debug>(
        &mut self,
        kind: ErrorKind,
        argument: &str,
        call: impl FnOnce(&mut World) -> Result<T>,
    );
}

impl Scene for World {
    fn rect(&mut self, (x, y, width, height): (i32, i32, i32, i32), def: ColliderDef<'_>) -> ColliderId {
        let shape = Shape::rect(width.into(), height.into()).unwrap();
        self.add(&shape, (f64::from(x), f64::from(y)), def).unwrap()
    }

    fn circle(&mut self, (x, y): (i32, i32), radius: i32, def: ColliderDef<'_>) -> ColliderId {
        self.add(&Shape::circle(radius.into()).unwrap(), (f64::from(x), f64::from(y)), def).unwrap()
    }

    fn happenings(&mut self, dt: f64) -> Vec<(EventKind, ColliderId, ColliderId, f64)> {
        let brief = |event: &Event| (event.kind, event.a, event.b, (event.time * 1e9).round() / 1e9);
        self.step(dt).unwrap().iter().map(brief).collect()
    }

    #[track_caller]
    fn refuses<T: Debug>(
        &mut self,
        kind: ErrorKind,
        argument: &str,
        call: impl FnOnce(&mut World) -> Result<T>,
    ) {
        let before = self.state_hash();
        let error = call(self).unwrap_err();
        assert!(error.kind() == kind && error.to_string().starts_with(argument), "{error:?}");
        assert_eq!(self.state_hash(), before, "{error:?}");
    }
}
