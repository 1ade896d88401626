//! The options of a world's calls, in the order of `options.ts`.

use hitkit::{ColliderDef, ColliderId, Filter, Role, Vec2};

use crate::fault::{Result, named};
use crate::queue::{Fields, build, take};
use crate::world::Stage;

impl Stage {
    /// `layer` is where the name is kept while the definition borrows it.
    pub(crate) fn take_def<'a>(&self, layer: &'a mut String) -> Result<ColliderDef<'a>> {
        let mut fields: Fields = take();
        let mut def = ColliderDef::new(if fields.has_next() { take_role("role")? } else { Role::default() });
        if fields.has_next() {
            *layer = take();
            def = def.layer(layer);
        }
        build!(def from fields: is_static bool, enabled bool, one_way Vec2, velocity Vec2, max_hits u32);
        if fields.has_next() {
            def = def.parent(self.named("parent", take())?);
        }
        if fields.has_next() {
            def = def.owner(self.named("owner", take())?);
        }
        build!(def from fields: mass f64, restitution f64, friction f64, damping f64);
        build!(def from fields: gravity_scale f64, max_speed f64);
        Ok(def)
    }

    pub(crate) fn take_colliders(&self, argument: &str) -> Result<Vec<ColliderId>> {
        let mut colliders = Vec::new();
        for _ in 0..take::<u32>() {
            colliders.push(self.named(argument, take())?);
        }
        Ok(colliders)
    }

    /// Puts a question with the filter that is queued.
    #[inline(never)]
    pub(crate) fn filtered(&self, ask: &dyn Fn(Filter<'_>) -> Result) -> Result {
        let (mut fields, mut filter) = (take::<Fields>(), Filter::new());
        if fields.is_empty() {
            return ask(filter);
        }
        let (names, mut layers, mut roles, exclude): (Vec<String>, _, _, _);
        if fields.has_next() {
            (names, layers) = (take(), Vec::new());
            names.iter().for_each(|name| layers.push(name.as_str()));
            filter = filter.layers(&layers);
        }
        if fields.has_next() {
            roles = Vec::new();
            for _ in 0..take::<u32>() {
                roles.push(take_role("roles")?);
            }
            filter = filter.roles(&roles);
        }
        if fields.has_next() {
            exclude = self.take_colliders("exclude")?;
            filter = filter.exclude(&exclude);
        }
        ask(filter)
    }
}

fn take_role(argument: &str) -> Result<Role> {
    take::<String>().parse().map_err(|error| named(argument, &error))
}
