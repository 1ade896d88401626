//! The plugins, and when their systems run.

use bevy_app::PluginGroupBuilder;
use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetTrackingSystems, Assets};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::Vec2;
use bevy_transform::TransformSystems;

use crate::character::{self, Character, CharacterState};
use crate::collider::Collider;
use crate::components::*;
use crate::faults::{self, Faults};
use crate::ground::{self, AwaitsGround};
use crate::level::{self, LevelAsset, LevelLoader, LevelPiece, LevelReady, LevelReloaded, LevelRoot};
use crate::overlay::HitkitOverlayPlugin;
use crate::pixels::{self, PixelCollider};
use crate::world::{self, CollisionWorld, Gravity};
use crate::{events, sync};

/// [`HitkitPlugin`], [`HitkitAssetPlugin`] and [`HitkitOverlayPlugin`]. Add it after `DefaultPlugins`.
///
/// For a game seen from above, add `HitkitPlugins.set(HitkitPlugin::top_down())`.
pub struct HitkitPlugins;

impl PluginGroup for HitkitPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(HitkitPlugin::default())
            .add(HitkitAssetPlugin)
            .add(HitkitOverlayPlugin)
    }
}

/// What happens in each fixed step, in this order, in `FixedPostUpdate`. A game's own systems go in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HitkitSystems {
    /// Colliders are made, changed, moved and removed as their entities say.
    Prepare,
    /// Each [`Character`] moves.
    MoveCharacters,
    /// Platforms, bodies and bullets move.
    Step,
    /// `Transform`, [`Position`] and [`LinearVelocity`] are written.
    Writeback,
    /// Messages are written, and observers run.
    Report,
    /// This one is in `PostUpdate`, before transforms are propagated. Colliders follow what `Update` has done, and
    /// riders their platforms. A camera that follows a hero goes after it.
    Sync,
}

/// Colliders, characters, bodies, events and queries. It needs only `MinimalPlugins`, so a server can add it alone.
#[derive(Default)]
pub struct HitkitPlugin {
    top_down: bool,
}

impl HitkitPlugin {
    /// For a game seen from above: there is no gravity, every side is a wall, and nothing rides on anything.
    pub fn top_down() -> Self {
        Self { top_down: true }
    }
}

macro_rules! register {
    ($app:ident: $($type:ty),* $(,)?) => { $($app.register_type::<$type>();)* };
}

impl Plugin for HitkitPlugin {
    fn build(&self, app: &mut App) {
        use HitkitSystems::*;

        register!(app: Collider, Position, ColliderRole, IsStatic, CollisionLayer, OneWay, ColliderDisabled);
        register!(app: ColliderOwner, MaxHits, Spent, LinearVelocity, AngularVelocity, Body, Friction);
        register!(app: Restitution, SurfaceVelocity, NoInterpolation, Character, CharacterState, Gravity);
        let gravity = if self.top_down { Gravity(Vec2::ZERO) } else { Gravity::default() };
        app.world_mut().get_resource_or_insert_with(|| gravity);
        app.insert_resource(CollisionWorld::new(self.top_down))
            .init_resource::<Faults>()
            .init_resource::<AwaitsGround>()
            .init_resource::<events::Unreported>()
            .init_resource::<events::StepSeconds>()
            .init_resource::<events::SpentBullets>();
        events::add_messages(app);
        sync::add_schedule(app);

        let has_ground = || resource_equals(AwaitsGround(false));
        let sets =
            (Prepare, MoveCharacters.run_if(has_ground()), Step.run_if(has_ground()), Writeback, Report);
        app.configure_sets(FixedPostUpdate, sets.chain());
        app.add_systems(
            FixedPostUpdate,
            (
                (world::apply_gravity, events::despawn_spent, sync::in_step).chain().in_set(Prepare),
                character::move_characters.in_set(MoveCharacters),
                events::step.in_set(Step),
                sync::in_step.in_set(Writeback),
                (events::report, events::note_reported).chain().in_set(Report),
            ),
        );
        let (before, steps, after) = {
            use RunFixedMainLoopSystems::*;
            (BeforeFixedMainLoop, FixedMainLoop, AfterFixedMainLoop)
        };
        app.add_systems(RunFixedMainLoop, sync::before_steps.after(before).before(steps))
            .add_systems(FixedFirst, sync::begin_step)
            .add_systems(RunFixedMainLoop, sync::after_steps.after(steps).before(after))
            .configure_sets(PostUpdate, Sync.before(TransformSystems::Propagate))
            .add_systems(PostUpdate, sync::between_steps.in_set(Sync))
            .add_systems(Last, (events::note_seen, (check_shapeless, faults::log_faults).chain()));
    }
}

type NewMover = Or<(Added<Body>, Added<Character>, Added<LinearVelocity>, Added<AngularVelocity>)>;
type Shapeless = (Without<Collider>, Without<PixelCollider>);
type HasShape = Or<(With<Collider>, With<PixelCollider>)>;
type IsBlocked = Or<(With<Body>, With<Character>)>;

/// In other engines a body takes its shape from its children. Here it would only hang in the air.
fn check_shapeless(
    movers: Query<Entity, (NewMover, Shapeless)>,
    children: Query<&Children>,
    (shaped, blocked): (Query<(), HasShape>, Query<(), IsBlocked>),
    mut faults: ResMut<Faults>,
) {
    for mover in movers.iter().filter(|&it| children.iter_descendants(it).any(|it| shaped.contains(it))) {
        if blocked.contains(mover) {
            let problem =
                "it needs a Collider of its own, since a child never blocks it; see Collider::compound";
            faults.report(mover, "Body or Character", problem);
        } else {
            let problem =
                "it needs a Collider of its own; to move the colliders below it, write its Transform";
            faults.report(mover, "LinearVelocity or AngularVelocity", problem);
        }
    }
}

/// [`LevelRoot`] and [`PixelCollider`]. It needs Bevy's `AssetPlugin`, and the latter `ImagePlugin` too.
#[derive(Default)]
pub struct HitkitAssetPlugin;

impl Plugin for HitkitAssetPlugin {
    fn build(&self, app: &mut App) {
        register!(app: LevelRoot, LevelPiece, PixelCollider);
        app.init_asset::<LevelAsset>().init_asset_loader::<LevelLoader>().init_resource::<pixels::Pixels>();
        app.add_message::<LevelReady>().add_message::<LevelReloaded>();
        app.add_systems(PreUpdate, (level::clear_levels, level::spawn_levels).after(AssetTrackingSystems));
        app.add_systems(FixedPostUpdate, ground::note_loading.in_set(HitkitSystems::Prepare));
        let pixels = (pixels::note_changes, pixels::make_colliders).chain();
        let pixels = pixels.run_if(resource_exists::<Assets<Image>>).before(sync::SyncSystems);
        app.add_systems(sync::SyncSchedule, pixels);
    }
}
