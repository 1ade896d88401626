//! What the tests share: an app, its clock, its files and its log.

use std::path::Path;
use std::sync::{Mutex, Once};
use std::time::Duration;

pub use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
pub use bevy_asset::prelude::*;
use bevy_ecs::component::Mutable;
pub use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
pub use bevy_hitkit::prelude::*;
pub use bevy_math::prelude::*;
pub use bevy_math::{DVec2, dvec2};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;

/// Bevy's default, in seconds.
pub const STEP: f32 = 1.0 / 64.0;

pub struct Game {
    pub app: App,
    files: Dir,
}

impl Game {
    pub fn new() -> Self {
        Self::with(HitkitPlugin::default())
    }

    pub fn with(plugin: HitkitPlugin) -> Self {
        static START_LOG: Once = Once::new();
        START_LOG.call_once(|| {
            log::set_logger(&ErrorLog).unwrap();
            log::set_max_level(log::LevelFilter::Error);
        });
        let (mut app, files) = (App::new(), Dir::default());
        let root = files.clone();
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        app.register_asset_source(AssetSourceId::Default, source);
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, AssetPlugin::default()));
        app.init_asset::<bevy_image::Image>().add_plugins((plugin, HitkitAssetPlugin));
        let mut game = Self { app, files };
        game.frame(0.0);
        game
    }

    /// One frame, as long as so many fixed steps.
    pub fn frame(&mut self, steps: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(steps * STEP)));
        self.app.update();
    }

    pub fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.frame(1.0));
    }

    /// Runs frames of no length until something has loaded.
    #[track_caller]
    pub fn wait(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        assert!((0..60_000).any(|_| {
            self.frame(0.0);
            std::thread::sleep(Duration::from_millis(1));
            is_done(self)
        }));
    }

    pub fn write(&self, path: &str, text: &str) {
        self.files.insert_asset_text(Path::new(path), text);
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn server(&self) -> &AssetServer {
        self.app.world().resource()
    }

    pub fn core(&self) -> &CollisionWorld {
        self.app.world().resource()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    /// A wide floor whose top is at y = 0.
    pub fn floor(&mut self) -> Entity {
        self.spawn((Collider::rectangle(2000.0, 20.0), at(0.0, -10.0)))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.app.world().get_entity(entity).is_ok()
    }

    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    #[track_caller]
    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world().get_mut(entity).unwrap()
    }

    #[track_caller]
    pub fn position(&self, entity: Entity) -> DVec2 {
        self.get::<Position>(entity).0
    }

    #[track_caller]
    pub fn shown(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().truncate()
    }

    /// The left, bottom, right and top of an entity's collider.
    #[track_caller]
    pub fn edges(&self, entity: Entity) -> [f64; 4] {
        let bounds = self.core().bounds(self.core().collider_of(entity).unwrap()).unwrap();
        [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()]
    }

    pub fn query<T>(&mut self, ask: impl FnOnce(SpatialQuery) -> T) -> T {
        let world = self.world();
        ask(SystemState::<SpatialQuery>::new(world).get(world).unwrap())
    }

    pub fn at_point(&mut self, x: f32, y: f32) -> Vec<Entity> {
        self.query(|query| query.query_point(vec2(x, y), &SpatialFilter::default()))
    }

    /// Keeps the messages of a kind from now on, for [`heard`](Self::heard).
    pub fn listen<M: Message + Clone>(&mut self) {
        self.app.insert_resource(Heard::<M>(Vec::new()));
        let keep = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned())
        };
        self.app.add_systems(Update, keep);
    }

    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Heard<M>>().0)
    }
}

#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn block() -> Collider {
    Collider::rectangle(10.0, 10.0)
}

pub fn flying(x: f32, y: f32) -> impl Bundle {
    (block(), ColliderRole::Trigger, LinearVelocity(vec2(x, y)))
}

static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct ErrorLog;

impl log::Log for ErrorLog {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        ERRORS.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// The errors that hold some text. All tests share the log, so each uses names of its own.
pub fn errors(text: &str) -> Vec<String> {
    ERRORS.lock().unwrap().iter().filter(|error| error.contains(text)).cloned().collect()
}
