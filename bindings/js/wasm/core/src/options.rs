//! Options objects, as `options.ts` has checked and copied them. What is left out keeps the core's default.

use hitkit::{ColliderDef, Filter, Role, Vec2};
use wasm_bindgen::prelude::*;

use crate::fault::Result;
use crate::world::{Handle, RawWorld};

/// Declares a JavaScript object whose fields may each be missing.
macro_rules! fields {
    ($object:ident { $($field:ident $name:literal: $type:ty,)* }) => {
        #[wasm_bindgen]
        extern "C" {
            pub type $object;
            $(
                #[wasm_bindgen(method, getter, js_name = $name)]
                fn $field(this: &$object) -> Option<$type>;
            )*
        }
    };
}

/// Calls the builder's method for each field that is there.
macro_rules! build {
    ($builder:ident from $options:ident: $($field:ident),*) => {$(
        if let Some(value) = $options.$field() {
            $builder = $builder.$field(value);
        }
    )*};
}

pub(crate) use {build, fields};

#[wasm_bindgen]
extern "C" {
    pub type Point;

    #[wasm_bindgen(method, getter)]
    fn x(this: &Point) -> f64;

    #[wasm_bindgen(method, getter)]
    fn y(this: &Point) -> f64;
}

impl From<Point> for Vec2 {
    #[inline(never)]
    fn from(point: Point) -> Self {
        Self::new(point.x(), point.y())
    }
}

fields!(DefOptions {
    role "role": String,
    layer "layer": String,
    is_static "static": bool,
    enabled "enabled": bool,
    one_way "oneWay": Point,
    velocity "velocity": Point,
    max_hits "maxHits": u32,
    parent "parent": Handle,
    owner "owner": Handle,
    mass "mass": f64,
    restitution "restitution": f64,
    friction "friction": f64,
    damping "damping": f64,
    gravity_scale "gravityScale": f64,
    max_speed "maxSpeed": f64,
});

fields!(FilterOptions {
    layers "layers": Vec<String>,
    roles "roles": Vec<String>,
    exclude "exclude": Vec<f64>,
});

impl RawWorld {
    /// `layer` is where the name is kept while the definition borrows it.
    pub(crate) fn def<'a>(
        &self,
        options: &DefOptions,
        layer: &'a mut Option<String>,
    ) -> Result<ColliderDef<'a>> {
        let mut def = ColliderDef::new(options.role().map_or(Ok(Role::default()), |role| role.parse())?);
        *layer = options.layer();
        if let Some(layer) = layer {
            def = def.layer(layer);
        }
        if let Some(parent) = options.parent() {
            def = def.parent(self.named("parent", parent)?);
        }
        if let Some(owner) = options.owner() {
            def = def.owner(self.named("owner", owner)?);
        }
        build!(def from options: is_static, enabled, one_way, velocity, max_hits);
        build!(def from options: mass, restitution, friction, damping, gravity_scale, max_speed);
        Ok(def)
    }

    #[inline(never)]
    pub(crate) fn filtered(
        &self,
        options: Option<FilterOptions>,
        ask: &dyn Fn(Filter<'_>) -> hitkit::Result<usize>,
    ) -> Result<usize> {
        let mut filter = Filter::new();
        let Some(options) = options else { return Ok(ask(filter)?) };
        let names = options.layers();
        let layers: Vec<&str> = names.iter().flatten().map(String::as_str).collect();
        if names.is_some() {
            filter = filter.layers(&layers);
        }
        let mut roles = Vec::new();
        if let Some(names) = options.roles() {
            for name in names {
                roles.push(name.parse()?);
            }
            filter = filter.roles(&roles);
        }
        let exclude = self.all_named("exclude", &options.exclude().unwrap_or_default())?;
        Ok(ask(filter.exclude(&exclude))?)
    }
}
